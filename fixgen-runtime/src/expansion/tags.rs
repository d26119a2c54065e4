//! Tells types apart without needing to know them yet.
//!
//! A [`probe`](super::probe) is answered where it stands, so it cannot ask about a type that
//! inference has yet to find. A trait with a *tag* can. The expansion passes the literal `0` for the
//! tag, which leaves its type open. Every type has the trait for the tag [`Any`], and the types of
//! interest have it for [`Special`] too:
//!
//! - For any other type only one `impl` fits, and the literal becomes an `Any`.
//! - For a special one both fit, until the literal gets the default type of integers, `Special`.
//!
//! The answer comes at the very end of inference, so no other type may depend on it. A type that is
//! itself settled only then must be special, which is why the integers always are.

/// The tag that every type has.
pub type Any = u8;
/// The tag that wins where both fit.
pub type Special = i32;

/// Calls `$callback` with `$prefix` and the integer types.
macro_rules! with_integers {
    ($callback:ident $(, $prefix:tt)*) => {
        $callback!($($prefix)* i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
}
pub(super) use with_integers;
