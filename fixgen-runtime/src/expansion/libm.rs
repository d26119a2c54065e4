//! The functions of `libm` that `f32` has no method for, but whose results are exact here.

use super::methods::Operand;
use super::site::Site;
use crate::kernel::Outcome;
use crate::number::ops;
use crate::word::round::wide;
use crate::{Fixed, Raw};

impl<I: Raw, const F: u32, const POLICY: u8> Operand<Fixed<I, F>, Site<'_, Fixed<I, F>, POLICY>> {
    /// `self · 2^n`, rounded once.
    #[inline]
    #[track_caller]
    pub fn ldexp(self, n: i32) -> Fixed<I, F> {
        let raw = self.value.wide();
        // Shifted by 64 bits or more, a word leaves no low bits, and by 65 not even half a step.
        let outcome = match n {
            ..0 => Outcome::fit_wide("ldexp", wide::shift(raw.into(), n.unsigned_abs().min(65))),
            0..64 => Outcome::fit_wide("ldexp", i128::from(raw) << n),
            64.. => Outcome::overflowing("ldexp", 0, raw < 0, raw != 0),
        };
        self.site.resolve(observe!(from_f64(self.value.to_f64() * 2f64.powi(n)) = outcome))
    }

    /// `self - other` if that is positive, and otherwise zero.
    #[inline]
    #[track_caller]
    pub fn fdim(self, other: Fixed<I, F>) -> Fixed<I, F> {
        let larger = self.value.max(other);
        self.site.resolve(observe!(sub(larger, other)))
    }

    /// `self - n · divisor`, for the whole `n` that is nearest to the quotient, ties to even.
    #[inline]
    #[track_caller]
    pub fn remainder(self, divisor: Fixed<I, F>) -> Fixed<I, F> {
        self.remquo(divisor).0
    }

    /// [`Self::remainder`], and the low 31 bits of `n` with its sign.
    #[inline]
    #[track_caller]
    pub fn remquo(self, divisor: Fixed<I, F>) -> (Fixed<I, F>, i32) {
        let (a, b) = (i128::from(self.value.wide()), i128::from(divisor.wide()));
        if b == 0 {
            let outcome = ops::rem(self.value, divisor).named("remainder");
            return (self.site.resolve(observe!(rem(self.value, divisor) = outcome)), 0);
        }
        let size = wide::divide(a.unsigned_abs(), b.unsigned_abs());
        let n = wide::signed(size, (a < 0) != (b < 0));
        // It is at most half the divisor, so it fits.
        (Fixed::wrap((a - n * b) as i64), (n % (1 << 31)) as i32)
    }

    /// The fraction and the whole part, each with the sign of `self`.
    #[inline]
    #[track_caller]
    pub fn modf(self) -> (Fixed<I, F>, Fixed<I, F>) {
        (self.value.fract(), self.value.trunc())
    }

    /// The exponent of the leading bit. Zero gives `i32::MIN`, as it does in `libm`.
    #[inline]
    pub fn ilogb(self) -> i32 {
        self.value
            .wide()
            .unsigned_abs()
            .checked_ilog2()
            .map_or(i32::MIN, |bit| bit as i32 - F as i32)
    }

    /// One step from `self` in the direction of `target`.
    #[inline]
    pub fn nextafter(self, target: Fixed<I, F>) -> Fixed<I, F> {
        Fixed::wrap(self.value.wide() + target.wide().cmp(&self.value.wide()) as i64)
    }
}
