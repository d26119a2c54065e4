//! The inverse circular functions, all by way of the angle of a point.

use super::ball::Ball;
use super::estimate::Estimate;
use super::polynomial::{horner, piecewise_q30};
use super::root::coarse_root_q30;
use super::{Format, Steps, Wave, staged};
use crate::kernel::Outcome;
use crate::kernel::generated::consts::PI_Q124;
use crate::kernel::generated::fine::ATAN_STEP_Q64;
use crate::kernel::generated::{coarse, fine};
use crate::word::small_core::SHORT_DIVIDE;
use crate::word::{fraction_32, mul_high_64, normalize_64, short_fraction_32};
use crate::{ErrorKind, Fixed, Raw};

/// The angle of the point `(x, y)`.
#[inline]
pub fn atan2<I: Raw, const F: u32>(y: Fixed<I, F>, x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    angle("atan2", Point::new(y, x))
}

/// `atan y`.
#[inline]
pub fn atan<I: Raw, const F: u32>(y: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    angle("atan", Point::above_one(y))
}

/// `asin x`.
#[inline]
pub fn asin<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    on_unit_circle("asin", x, Wave::Sine)
}

/// `acos x`.
#[inline]
pub fn acos<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    on_unit_circle("acos", x, Wave::Cosine)
}

/// A point other than the origin, as magnitudes and signs.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) rise: u64,
    pub(crate) run: u64,
    pub(crate) below: bool,
    pub(crate) behind: bool,
}

impl Point {
    /// The origin becomes `(1, 0)`, which gives it the angle 0.
    #[inline(always)]
    pub(crate) const fn new<I: Raw, const F: u32>(y: Fixed<I, F>, x: Fixed<I, F>) -> Self {
        let (rise, run) = (y.wide().unsigned_abs(), x.wide().unsigned_abs());
        Self {
            rise,
            run: run | (rise == 0) as u64,
            below: y.is_sign_negative(),
            behind: x.is_sign_negative(),
        }
    }

    /// `(1, y)`, also in `Q1_n`.
    #[inline(always)]
    pub(crate) const fn above_one<I: Raw, const F: u32>(y: Fixed<I, F>) -> Self {
        Self {
            rise: y.wide().unsigned_abs(),
            run: 1 << F,
            below: y.is_sign_negative(),
            behind: false,
        }
    }

    /// The rise and run of the point's mirror image in the first octant.
    #[inline(always)]
    pub(crate) fn folded(self) -> (u64, u64) {
        (self.rise.min(self.run), self.rise.max(self.run))
    }

    /// The mirror image's slope, within 1 unit for formats of up to 32 `bits`, else within 3.
    #[inline(always)]
    pub(crate) fn slope_q32(self, bits: u32) -> u32 {
        if bits <= 32 {
            let (rise, run) = (self.rise as u32, self.run as u32);
            return short_fraction_32(rise.min(run), rise.max(run));
        }
        let (rise, run) = self.folded();
        let (mantissa, top_bit) = normalize_64(run);
        fraction_32((rise << (63 - top_bit) >> 32) as u32, (mantissa >> 32) as u32)
    }

    /// The magnitude of the point's angle from that of its mirror image, both with `frac` fraction
    /// bits. The multiple of π/2 adds less than one unit of error.
    #[inline(always)]
    pub(crate) fn unfold(self, image: i64, frac: u32) -> i64 {
        let half_pi = ((PI_Q124 >> (124 - frac)) as i64 + 1) >> 1;
        let mirror = |angle: i64, axis: i64, mirrored: bool| {
            core::hint::select_unpredictable(mirrored, axis - angle, angle)
        };
        mirror(mirror(image, half_pi, self.rise > self.run), 2 * half_pi, self.behind)
    }
}

#[inline(always)]
fn angle<I: Raw, const F: u32>(operation: &'static str, point: Point) -> Outcome<Fixed<I, F>> {
    staged(
        operation,
        || {
            if const { SHORT_DIVIDE } {
                // Without its sign the angle fits in one word.
                let size = coarse_angle(Point { below: false, ..point }, Fixed::<I, F>::BITS);
                let steps = size.settle_unsigned_32(F)? as i32;
                return Some(if point.below { -steps } else { steps }.into());
            }
            coarse_angle(point, Fixed::<I, F>::BITS).settle(F)
        },
        move |format| {
            fine_angle(point)
                .settle(format.frac)
                .map_or_else(|| wide_angle_steps(point, format), Steps::from)
        },
    )
}

#[cold]
fn wide_angle_steps(point: Point, format: Format) -> Steps {
    refine_wide!(format, angle_ball(point))
}

fn angle_ball<const N: usize>(point: Point) -> Ball<N> {
    let side =
        |magnitude: u64, negative: bool| Ball::unsigned(magnitude.into(), 0).negated_if(negative);
    side(point.rise, point.below).atan2(side(point.run, point.behind))
}

/// The angle at which `wave` has the value `x`.
#[inline(always)]
fn on_unit_circle<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    wave: Wave,
) -> Outcome<Fixed<I, F>> {
    let leg = x.wide().clamp(-1 << F, (1u64 << F).min(i64::MAX as u64) as i64);
    let angle = staged(
        operation,
        || coarse_inverse(leg, F, wave).settle(F),
        move |format| inverse_steps(leg, format, wave),
    );
    if leg == x.wide() {
        angle
    } else {
        Outcome::failed(operation, ErrorKind::Domain, angle.saturated)
    }
}

fn inverse_steps(leg: i64, format: Format, wave: Wave) -> Steps {
    refine!(format, inverse_ball(leg, format, wave))
}

/// The other leg is `√(1 - leg²)`, from the exact difference.
pub(super) fn inverse_ball<const N: usize>(leg: i64, format: Format, wave: Wave) -> Ball<N> {
    let square = u128::from(format.one()).pow(2) - u128::from(leg.unsigned_abs()).pow(2);
    let (leg, other) =
        (Ball::fixed(leg, format), Ball::unsigned(square, 2 * format.frac as i32).sqrt());
    match wave {
        Wave::Sine => leg.atan2(other),
        Wave::Cosine => other.atan2(leg),
    }
}

/// Error, in units of 2^-30: 9.7 for the angle, and 8.4 for the other leg.
#[inline(always)]
pub(super) fn coarse_inverse(leg: i64, frac: u32, wave: Wave) -> Estimate {
    let (size, negative) = (leg.unsigned_abs(), leg < 0);
    let other = coarse_root_q30((1 << (2 * frac)) - size * size, 2 * frac + 1) >> frac;
    let point = match wave {
        Wave::Sine => {
            Point { rise: size << (30 - frac), run: other, below: negative, behind: false }
        }
        Wave::Cosine => {
            Point { rise: other, run: size << (30 - frac), below: false, behind: negative }
        }
    };
    Estimate { error: 32, ..coarse_angle(point, 32) }
}

/// Error, in units of 2^-30: the table 5.4 + 2.5, the slope 0.8 and the unfolding 1.
#[inline(always)]
pub(super) fn coarse_angle(point: Point, bits: u32) -> Estimate {
    let image = piecewise_q30(&coarse::ATAN_Q30, point.slope_q32(bits));
    Estimate { value: point.unfold(image.into(), 30), frac: 30, error: 16 }.negated_if(point.below)
}

/// Turns the point back by `atan(j / 128)`, which leaves a slope within 2^-8 of zero.
///
/// Error, in units of 2^-61: the table and its shift 0.75, the series and its shift 1.4, the bit
/// that each side may lose 0.5, and the unfolding 1.
#[inline(always)]
pub(super) fn fine_angle(point: Point) -> Estimate {
    let (rise, run) = point.folded();
    let (mantissa, top_bit) = normalize_64(run);
    let (y, x) = (rise << (63 - top_bit) >> 1, mantissa >> 1);
    let (rough_y, rough_x) = ((y >> 39) as u32, (x >> 39) as u32);
    let j = ((rough_y * 128 + rough_x / 2) / rough_x).min(128);
    // `128·y - j·x` is about `x / 2` at most, so the low words give it exactly.
    let turned_y = (y << 7).wrapping_sub(x.wrapping_mul(j.into())) as i64;
    let turned_x = x + ((u128::from(y) * u128::from(j)) >> 7) as u64;
    let size_q64 = ((u128::from(turned_y.unsigned_abs()) << 63) / u128::from(turned_x)) as i64;
    let u_q64 = size_q64 * (turned_y >> 63 | 1);
    let rest_q64 = mul_high_64(horner(ATAN_STEP_Q64, mul_high_64(u_q64, u_q64)), u_q64);
    let image = (fine::ATAN_Q62[j as usize] >> 1) + (rest_q64 >> 3);
    Estimate { value: point.unfold(image, 61), frac: 61, error: 4 }.negated_if(point.below)
}
