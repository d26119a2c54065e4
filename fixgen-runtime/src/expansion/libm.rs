//! The functions of `libm` that `f32` has no method for, but whose results are exact here.

use super::methods::Operand;
use super::site::Site;
use crate::Fixed;
use crate::kernel::Outcome;
use crate::number::ops;
use crate::word::round::wide;
use crate::word::{Kind, Word};

impl<I: Word, const F: u32, K: Kind, const POLICY: u8>
    Operand<Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY>>
{
    /// `self · 2^n`, rounded once.
    #[inline]
    #[track_caller]
    pub fn ldexp(self, n: i32) -> Fixed<I, F, K> {
        if K::IS_EXTENDED && !self.value.is_finite() {
            return self.value;
        }
        let (raw, count) = (self.value.long(), n.unsigned_abs());
        let outcome = match n {
            // Half of the lowest word is a tie at most, which goes to zero.
            ..-127 => Outcome::fit_wide("ldexp", 0),
            -127..0 => {
                let size = wide::divide(raw.unsigned_abs(), 1 << count);
                Outcome::fit_wide("ldexp", wide::signed(size, raw < 0))
            }
            0.. => match raw.unbounded_shl(count) {
                steps if steps.unbounded_shr(count) == raw && (steps != 0 || raw == 0) => {
                    Outcome::fit_wide("ldexp", steps)
                }
                low => Outcome::overflowing("ldexp", low, raw < 0, true),
            },
        };
        self.site.resolve(observe!(from_f64(self.value.to_f64() * 2f64.powi(n)) = outcome))
    }

    /// `self - other` if that is positive, and otherwise zero.
    #[inline]
    #[track_caller]
    pub fn fdim(self, other: Fixed<I, F, K>) -> Fixed<I, F, K> {
        let larger = if self.value.is_nan() { self.value } else { self.value.max(other) };
        if larger.long() == other.long() && !other.is_nan() {
            return Fixed::ZERO;
        }
        self.site.resolve(observe!(sub(larger, other)))
    }

    /// `self - n · divisor`, for the whole `n` that is nearest to the quotient, ties to even.
    #[inline]
    #[track_caller]
    pub fn remainder(self, divisor: Fixed<I, F, K>) -> Fixed<I, F, K> {
        self.remquo(divisor).0
    }

    /// [`Self::remainder`], and the low 31 bits of `n` with its sign.
    #[inline]
    #[track_caller]
    pub fn remquo(self, divisor: Fixed<I, F, K>) -> (Fixed<I, F, K>, i32) {
        let (a, b) = (self.value.long(), divisor.long());
        if b == 0 || K::IS_EXTENDED && !(self.value.is_finite() && divisor.is_finite()) {
            let outcome = ops::rem(self.value, divisor).named("remainder");
            return (self.site.resolve(observe!(rem(self.value, divisor) = outcome)), 0);
        }
        let size = wide::divide(a.unsigned_abs(), b.unsigned_abs());
        let n = wide::signed(size, (a < 0) != (b < 0));
        // It is at most half the divisor, so it fits.
        (Fixed::wrap_long(a.wrapping_sub(n.wrapping_mul(b))), (n % (1 << 31)) as i32)
    }

    /// The fraction and the whole part, each with the sign of `self`.
    #[inline]
    #[track_caller]
    pub fn modf(self) -> (Fixed<I, F, K>, Fixed<I, F, K>) {
        let is_infinite = K::IS_EXTENDED && self.value.is_infinite();
        (if is_infinite { Fixed::ZERO } else { self.value.fract() }, self.value.trunc())
    }

    /// The exponent of the leading bit. As in `libm`, zero and NaN give `i32::MIN`, and an infinity `i32::MAX`.
    #[inline]
    pub fn ilogb(self) -> i32 {
        match self.value.long().unsigned_abs().checked_ilog2() {
            _ if K::IS_EXTENDED && self.value.is_infinite() => i32::MAX,
            Some(bit) if !self.value.is_nan() => bit as i32 - F as i32,
            _ => i32::MIN,
        }
    }

    /// One step from `self` in the direction of `target`.
    #[inline]
    pub fn nextafter(self, target: Fixed<I, F, K>) -> Fixed<I, F, K> {
        match (self.value.long(), target.long()) {
            _ if self.value.is_nan() => self.value,
            _ if target.is_nan() => target,
            (from, to) => Fixed::wrap_long(from + to.cmp(&from) as i128),
        }
    }
}
