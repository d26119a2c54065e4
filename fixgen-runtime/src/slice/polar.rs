//! The length and the angle of a point. As in `guessed.rs`, the FPU guesses a root or a quotient, and
//! an integer remainder proves it.

use super::estimate::{piecewise_q30, rounded};
use super::guessed::root_outcomes;
use super::map::Kernel;
use super::operands::raw;
use super::policy::Outcomes;
use super::simd::{Doubles, Simd, Vector};
use crate::kernel::generated::consts::PI_Q124;
use crate::kernel::generated::vector::ATAN_Q30;
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

/// `√(y² + x²)`.
#[derive(Clone, Copy)]
pub(super) struct Hypot;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 1> for Hypot {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_DOUBLES: bool = true;

    #[inline(always)]
    fn scalar(self, y: Self::First, [x]: [Self::First; 1]) -> Observed<Self::First> {
        observe!(hypot(y, x))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        y: &[Self::First],
        [x]: [&[Self::First]; 1],
    ) -> Outcomes<S::Vector<i32>> {
        let (y, x) = (S::Vector::<i32>::load(raw(y)), S::Vector::<i32>::load(raw(x)));
        let guess = S::Doubles::from_ints(y).square_sum(Doubles::from_ints(x)).sqrt().round();
        root_outcomes(y.mul_low(y).add(x.mul_low(x)), guess, Self::First::BITS)
    }
}

/// Error, in units of 2^-29: the table 1.7, the slope 0.4, the halving 0.5 and the unfolding 1.
const ERROR_Q29: i64 = 4;

/// The angle of the point `(x, y)`.
#[derive(Clone, Copy)]
pub(super) struct Atan2;

impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 1> for Atan2 {
    type First = Fixed<I, F, K>;
    type Lane = i32;
    const NEEDS_DOUBLES: bool = true;
    /// The share of lanes in doubt is `2^(F - 26)`.
    const SERVES_FORMAT: bool = Self::First::NARROW && F <= 21;

    #[inline(always)]
    fn scalar(self, y: Self::First, [x]: [Self::First; 1]) -> Observed<Self::First> {
        observe!(atan2(y, x))
    }

    #[inline(always)]
    fn vector<S: Simd>(
        self,
        y: &[Self::First],
        [x]: [&[Self::First]; 1],
    ) -> Outcomes<S::Vector<i32>> {
        const PI_Q29: i64 = ((PI_Q124 >> 94) as i64 + 1) >> 1;
        let (y, x) = (S::Vector::<i32>::load(raw(y)), S::Vector::<i32>::load(raw(x)));
        let is_steep = y.abs().gt(x.abs());
        let (rise, run) = (is_steep.select(x.abs(), y.abs()), is_steep.select(y.abs(), x.abs()));
        // The factor `2^31 - 1` keeps the slope 1 in the lane.
        let slope_q31 =
            S::Doubles::from_ints(rise).scale(i32::MAX.into()).div(Doubles::from_ints(run)).round();
        let remainder = rise.shl(31).sub(rise).sub(slope_q31.mul_low(run));
        // The origin has no slope, and `MIN` no size.
        let unproved =
            remainder.abs().gt(run.shr(1)).or(rise.or(run.sub(Vector::splat(1))).is_negative());

        let image_q29 = piecewise_q30(&ATAN_Q30, slope_q31.shl(1)).shr(1);
        let ahead_q29 =
            is_steep.select(S::Vector::<i32>::splat(PI_Q29 / 2).sub(image_q29), image_q29);
        let size_q29 =
            x.is_negative().select(S::Vector::<i32>::splat(PI_Q29).sub(ahead_q29), ahead_q29);
        let (size, doubt) = rounded(size_q29, 29 - F, ERROR_Q29);
        Outcomes::estimated(
            size.negate_where(y.is_negative()),
            doubt.or(unproved),
            Self::First::BITS,
        )
    }
}
