//! Real floats that ported code reads from a crate that stays as it is, such as a parser.

use crate::Fixed;
use crate::word::{Kind, Word};

/// A float, or a wrapper of one, that can be had with the number `Q` in its place.
pub trait Incoming<Q> {
    /// The same with that number.
    type Converted;

    /// Rounds the float.
    #[track_caller]
    fn converted(self) -> Self::Converted;
}

macro_rules! floats {
    ($($float:ident $from:ident),*) => {$(
        impl<I: Word, const F: u32, K: Kind> Incoming<Fixed<I, F, K>> for $float {
            type Converted = Fixed<I, F, K>;

            #[inline]
            fn converted(self) -> Self::Converted {
                Fixed::$from(self)
            }
        }
    )*};
}
floats!(f32 from_f32, f64 from_f64);

/// A converted crate may have a method of the same name.
impl<I: Word, const F: u32, K: Kind> Incoming<Self> for Fixed<I, F, K> {
    type Converted = Self;

    #[inline]
    fn converted(self) -> Self {
        self
    }
}

impl<Q, T: Incoming<Q>> Incoming<Q> for Option<T> {
    type Converted = Option<T::Converted>;

    #[inline]
    fn converted(self) -> Self::Converted {
        Some(self?.converted())
    }
}

impl<Q, T: Incoming<Q>, E> Incoming<Q> for Result<T, E> {
    type Converted = Result<T::Converted, E>;

    #[inline]
    fn converted(self) -> Self::Converted {
        Ok(self?.converted())
    }
}
