//! The inverse circular functions, all by way of the angle of a point.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::circular::Wave;
use super::estimate::Estimate;
use super::fine_kernels::fine_angle;
use super::integer_root::coarse_root_q30;
use super::point::Point;
use super::polynomial::piecewise_q30;
use super::stages::{Steps, one, staged};
use crate::kernel::generated::coarse;
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::Word;
use crate::word::small_core::SHORT_DIVIDE;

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
        move |format| {
            fine_angle(point)
                .settle(format.frac_bits)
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

fn inverse_steps(leg: i64, format: Format, wave: Wave) -> Steps {
    refine!(format, inverse_ball(leg, format, wave))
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
