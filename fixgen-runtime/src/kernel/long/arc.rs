//! The inverse circular functions, all by way of the angle of a point.

use super::estimate::Estimate;
use super::first_stage::{Root, point_angle};
use super::stages::{ball, staged};
use super::steps::{FRAC, ONE, failed};
use crate::kernel::math::Wave;
use crate::kernel::math::ball::Ball;
use crate::kernel::{ErrorKind, Outcome};
use crate::word::U256;

/// The angle of the point `(x, y)`. The origin's is 0.
#[inline]
pub(crate) fn atan2(y: i128, x: i128) -> Outcome<i128> {
    let x = x | i128::from(y == 0);
    staged("atan2", Some(point_angle(y, x)), || refine_long!(angle_ball(y, x)))
}

/// `atan y`.
#[inline]
pub(crate) fn atan(y: i128) -> Outcome<i128> {
    atan2(y, ONE)
}

/// `asin x`.
#[inline]
pub(crate) fn asin(x: i128) -> Outcome<i128> {
    on_unit_circle("asin", x, Wave::Sine)
}

/// `acos x`.
#[inline]
pub(crate) fn acos(x: i128) -> Outcome<i128> {
    on_unit_circle("acos", x, Wave::Cosine)
}

pub(super) fn angle_ball<const N: usize>(y: i128, x: i128) -> Ball<N> {
    ball(y).atan2(ball(x))
}

/// The angle at which `wave` has the value `x`.
#[inline]
fn on_unit_circle(operation: &'static str, x: i128, wave: Wave) -> Outcome<i128> {
    let leg = x.clamp(-ONE, ONE);
    let first = first_inverse(leg, wave);
    let angle = staged(operation, Some(first), || refine_long!(inverse_ball(leg, wave)));
    if leg == x { angle } else { failed(operation, ErrorKind::Domain, angle.saturated) }
}

/// The other leg is `√((1 - leg)·(1 + leg))`. Its error vanishes beside that of the angle.
#[inline(always)]
pub(super) fn first_inverse(leg: i128, wave: Wave) -> Estimate {
    let square = U256::product((ONE - leg) as u128, (ONE + leg) as u128);
    let other_q126 = if square.is_zero() {
        0
    } else {
        let root = Root::of(square);
        (root.mantissa_q126 >> (FRAC - root.half_order)) as i128
    };
    let leg_q126 = leg << (126 - FRAC);
    match wave {
        Wave::Sine => point_angle(leg_q126, other_q126),
        Wave::Cosine => point_angle(other_q126, leg_q126),
    }
}

pub(super) fn inverse_ball<const N: usize>(leg: i128, wave: Wave) -> Ball<N> {
    let other = (ball(ONE - leg) * ball(ONE + leg)).sqrt();
    match wave {
        Wave::Sine => ball(leg).atan2(other),
        Wave::Cosine => other.atan2(ball(leg)),
    }
}
