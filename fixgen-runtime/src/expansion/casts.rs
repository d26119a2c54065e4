//! Casts into and out of fixed point.

use core::mem::ManuallyDrop;

use super::primitive::{Primitive, bits};
use super::probe::{Casts, Routed};
use super::site::Site;
use crate::outcome::Outcome;
use crate::{Fixed, Raw, ops};

/// The casts that are done here. Those between integers are among them, because a type that is
/// still open to inference, as in `|x| x as usize`, may yet become either.
pub trait CastsTo<Target> {}

impl<T: Primitive, I, const F: u32> CastsTo<Fixed<I, F>> for T {}
// These get as far as the message of `Primitive`.
impl<I, const F: u32> CastsTo<Fixed<I, F>> for f32 {}
impl<I, const F: u32> CastsTo<Fixed<I, F>> for f64 {}

impl<Q, const POLICY: u8> Site<'_, Q, POLICY> {
    #[inline(always)]
    #[track_caller]
    const fn convert<T: Primitive, I: Raw, const F: u32>(self, value: T) -> Fixed<I, F> {
        self.resolve(match T::FRAC_BITS {
            Some(frac) => Outcome::fit_wide("to_format", ops::rescale(bits(value) as i64, frac, F)),
            None if T::SIGNED => ops::from_i128(bits(value)),
            None => ops::from_u128(bits(value) as u128),
        })
    }
}

impl<I: Raw, const F: u32, const POLICY: u8> Site<'_, Fixed<I, F>, POLICY> {
    /// `value as f32`.
    #[inline]
    #[track_caller]
    pub const fn cast<T: Primitive>(self, value: T) -> Fixed<I, F> {
        self.convert(value)
    }
}

impl<I: Raw, const F: u32, T, Q, const POLICY: u8>
    Routed<Casts, Fixed<I, F>, T, Site<'_, Q, POLICY>>
{
    /// The value in the format.
    #[inline]
    #[track_caller]
    pub const fn get(self) -> Fixed<I, F>
    where
        T: Primitive,
    {
        ManuallyDrop::into_inner(self.site).convert(ManuallyDrop::into_inner(self.value))
    }
}

macro_rules! integer_targets {
    ($($int:ty)*) => {$(
        impl<T: Primitive> CastsTo<$int> for T {}

        impl<T: Primitive, S> Routed<Casts, $int, T, S> {
            /// The value as an integer. Like a float, a fixed-point one is truncated and saturates.
            #[inline]
            pub const fn get(self) -> $int {
                let bits = bits(ManuallyDrop::into_inner(self.value));
                let Some(frac) = T::FRAC_BITS else { return bits as $int };
                let whole = toward_zero(bits as i64, frac);
                if whole < 0 && (whole as i128) < <$int>::MIN as i128 {
                    <$int>::MIN
                } else if whole > 0 && whole as u128 > <$int>::MAX as u128 {
                    <$int>::MAX
                } else {
                    whole as $int
                }
            }
        }
    )*};
}
integer_targets!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[inline(always)]
const fn toward_zero(raw: i64, frac: u32) -> i64 {
    let lift = if raw < 0 { !(-1 << frac) } else { 0 };
    (raw + lift) >> frac
}
