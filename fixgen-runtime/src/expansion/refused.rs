//! Float methods that have no meaning in fixed point. Only types can tell them from methods of the
//! same name on integers, so the error comes from a bound.

use crate::Fixed;

/// Never implemented.
#[diagnostic::on_unimplemented(
    message = "a fixed-point number has no IEEE 754 bits; `to_raw` gives the integer behind one",
    label = "this would read a float's bits"
)]
pub trait HasIeeeBits<T> {}

macro_rules! bit_tricks {
    ($($method:ident)*) => {
        /// In scope wherever one of its methods is called.
        pub trait BitTricks: Sized {$(
            /// A compile error.
            fn $method<T>(self) -> T
            where
                Self: HasIeeeBits<T>,
            {
                unreachable!()
            }
        )*}
    };
}
bit_tricks!(to_bits to_be_bytes to_le_bytes to_ne_bytes);

impl<I, const F: u32, K> BitTricks for Fixed<I, F, K> {}
