//! The inverse circular functions, all by way of the angle of a point.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::cubic_angle;
use super::estimate::Estimate;
use super::fine_kernels::fine_angle;
use super::integer_root::position;
use super::phase::Wave;
use super::point::Point;
use super::polynomial::{ROUGHNESS, piecewise_q30};
use super::precise;
use super::stages::{COARSE_MAX_FRAC, Steps, first_or_later, is_narrow, one, staged};
use crate::kernel::generated::coarse;
use crate::kernel::generated::consts::FRAC_PI_2_Q124;
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::small_core::SHORT_DIVIDE;
use crate::word::{Word, mul_high_32};

/// The angle of the point `(x, y)`.
#[inline]
pub(crate) fn atan2<I: Word, const F: u32>(
    y: Scaled<I, F>,
    x: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    angle("atan2", Point::new(y, x))
}

/// `atan y`.
#[inline]
pub(crate) fn atan<I: Word, const F: u32>(y: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    angle("atan", Point::above_one(y))
}

/// `asin x`.
#[inline]
pub(crate) fn asin<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    on_unit_circle("asin", x, Wave::Sine)
}

/// `acos x`.
#[inline]
pub(crate) fn acos<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    on_unit_circle("acos", x, Wave::Cosine)
}

#[inline(always)]
fn angle<I: Word, const F: u32>(operation: &'static str, point: Point) -> Outcome<Scaled<I, F>> {
    let later = move |format| angle_steps(point, format);
    // With a wide division at hand, the fine kernel is about as quick.
    if const { SHORT_DIVIDE && Scaled::<I, F>::NARROW && F > COARSE_MAX_FRAC } {
        return first_or_later(operation, cubic_angle(point).settle(F), later);
    }
    staged(
        operation,
        || {
            if const { SHORT_DIVIDE } {
                // Without its sign the angle fits in one word.
                let size = coarse_angle(Point { below: false, ..point }, Scaled::<I, F>::BITS);
                let steps = size.settle_unsigned_32(F)? as i32;
                return Some(if point.below { -steps } else { steps }.into());
            }
            coarse_angle(point, Scaled::<I, F>::BITS).settle(F)
        },
        later,
    )
}

#[inline(always)]
fn angle_steps(point: Point, format: Format) -> Steps {
    // On a small core the cubic kernel takes less flash, and up to here it leaves few angles in doubt.
    let is_cubic = SHORT_DIVIDE && is_narrow(format) && format.frac_bits <= COARSE_MAX_FRAC;
    let (angle, frac) =
        (if is_cubic { cubic_angle(point) } else { fine_angle(point) }, format.frac_bits);
    match angle.settle(frac) {
        Some(steps) => steps.into(),
        None => {
            last_stage!(format, angle_ball(point), precise::angle(point, angle.floor(frac), frac))
        }
    }
}

pub(super) fn angle_ball<const N: usize>(point: Point) -> Ball<N> {
    let side =
        |magnitude: u64, negative: bool| Ball::unsigned(magnitude.into(), 0).negated_if(negative);
    side(point.rise, point.below).atan2(side(point.run, point.behind))
}

/// The angle at which `wave` has the value `x`.
#[inline(always)]
fn on_unit_circle<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    wave: Wave,
) -> Outcome<Scaled<I, F>> {
    let leg = x.wide().clamp(-1 << F, (1u64 << F).min(i64::MAX as u64) as i64);
    let angle = staged(
        operation,
        // Shared by `asin` and `acos`, it would stay a call that tests `wave`.
        #[inline(always)]
        || coarse_inverse(leg, F, wave).settle(F),
        move |format| inverse_steps(leg, format, wave),
    );
    if leg == x.wide() {
        angle
    } else {
        Scaled::failed(operation, ErrorKind::Domain, angle.saturated)
    }
}

#[inline(always)]
fn inverse_steps(leg: i64, format: Format, wave: Wave) -> Steps {
    refine!(format, inverse_ball(leg, format, wave), |floor| {
        precise::inverse_wave(leg, wave, floor, format.frac_bits)
    })
}

/// The other leg is `√(1 - leg²)`, from the exact difference.
pub(super) fn inverse_ball<const N: usize>(leg: i64, format: Format, wave: Wave) -> Ball<N> {
    let square = u128::from(one(format)).pow(2) - u128::from(leg.unsigned_abs()).pow(2);
    let (leg, other) =
        (Ball::fixed(leg, format), Ball::unsigned(square, 2 * format.frac_bits as i32).sqrt());
    match wave {
        Wave::Sine => leg.atan2(other),
        Wave::Cosine => other.atan2(leg),
    }
}

/// `acos |x|` is `√(1 - |x|)` times a smooth factor, which falls from π/2 to √2.
///
/// Error, in units of 2^-30: the root's table 10.5 times π/2 at most, the factor's 6.5 + 2.5, the
/// product 2, and 1.5 for π/2 in the factor and in the unfolding.
#[inline(always)]
pub(super) fn coarse_inverse(leg: i64, frac: u32, wave: Wave) -> Estimate {
    const HALF_PI_Q30: i64 = ((FRAC_PI_2_Q124 >> 93) as i64 + 1) >> 1;
    let size = leg.unsigned_abs() as u32;
    let drop_q30 = piecewise_q30(&coarse::ACOS_DROP_Q30, size << 1 << (31 - frac));
    let rest = (1 << frac) - size;
    let (position_q32, half_order) = position(rest.max(1).into(), 32, 30 - frac);
    let root_q30 = piecewise_q30(&coarse::SQRT_Q30, position_q32) as u32;
    let angle_q29 = mul_high_32(root_q30, (HALF_PI_Q30 as u32 - drop_q30 as u32) << 1);
    let from_top = if rest == 0 { 0 } else { i64::from(angle_q29 << 1 >> (15 - half_order)) };
    let value = (HALF_PI_Q30 - from_top) * (leg >> 63 | 1);
    let value = if matches!(wave, Wave::Sine) { value } else { HALF_PI_Q30 - value };
    Estimate { value, frac: 30, error: 32 + 3 * ROUGHNESS }
}

/// Error, in units of 2^-30: the table 5.4 + 2.5 + [`ROUGHNESS`], the slope 0.8 and the unfolding 1.
#[inline(always)]
pub(super) fn coarse_angle(point: Point, bits: u32) -> Estimate {
    let image = piecewise_q30(&coarse::ATAN_Q30, point.slope_q32(bits));
    Estimate { value: point.unfold(image.into(), 30), frac: 30, error: 16 }.negated_if(point.below)
}
