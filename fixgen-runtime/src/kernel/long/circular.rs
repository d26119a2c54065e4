//! Sine, cosine and tangent.

use super::first_stage::Angle;
use super::stages::{ball, staged};
use super::steps::FRAC;
use crate::kernel::Outcome;
use crate::kernel::generated::long::TURNS_PER_RADIAN_Q192;
use crate::kernel::generated::wide::TURNS_PER_RADIAN;
use crate::kernel::math::ball::Ball;
use crate::kernel::math::{Unit, Wave};
use crate::word::round::wide;
use crate::word::{halves, joined, mul_64};

/// `sin x`.
#[inline]
pub(crate) fn sin(x: i128) -> Outcome<i128> {
    wave(x, Unit::Radians, Wave::Sine)
}

/// `cos x`.
#[inline]
pub(crate) fn cos(x: i128) -> Outcome<i128> {
    wave(x, Unit::Radians, Wave::Cosine)
}

/// `(sin x, cos x)`.
#[inline]
pub(crate) fn sin_cos(x: i128) -> Outcome<(i128, i128)> {
    let angle = angle(x, Unit::Radians);
    let at = |wave| wave_at(angle, x, Unit::Radians, wave);
    Outcome::exact((at(Wave::Sine), at(Wave::Cosine)))
}

/// `sin 2πx`.
#[inline]
pub(crate) fn sin_turns(x: i128) -> Outcome<i128> {
    wave(x, Unit::Turns, Wave::Sine)
}

/// `cos 2πx`.
#[inline]
pub(crate) fn cos_turns(x: i128) -> Outcome<i128> {
    wave(x, Unit::Turns, Wave::Cosine)
}

/// `tan x`.
#[inline]
pub(crate) fn tan(x: i128) -> Outcome<i128> {
    let angle = angle(x, Unit::Radians);
    let first = angle.sin(Wave::Sine as u32).over(angle.sin(Wave::Cosine as u32));
    staged("tan", first, || refine_long!(tan_ball(x)))
}

/// The turns in `x`, within 4 units of 2^-128.
#[inline(always)]
pub(super) fn angle(x: i128, unit: Unit) -> Angle {
    Angle::new(match unit {
        Unit::Turns => (x as u128) << FRAC,
        Unit::Radians => {
            let ([low, middle, high], (whole, fraction)) =
                (TURNS_PER_RADIAN_Q192, halves(x.unsigned_abs()));
            let carried = (mul_64(whole, low) >> 64) + (mul_64(fraction, middle) >> 64);
            let phase_q128 = (mul_64(fraction, high) + carried)
                .wrapping_add(mul_64(whole, middle))
                .wrapping_add(joined(whole.wrapping_mul(high), 0));
            wide::signed(phase_q128, x < 0) as u128
        }
    })
}

#[inline(always)]
fn wave(x: i128, unit: Unit, wave: Wave) -> Outcome<i128> {
    Outcome::exact(wave_at(angle(x, unit), x, unit, wave))
}

#[inline(always)]
fn wave_at(angle: Angle, x: i128, unit: Unit, wave: Wave) -> i128 {
    angle.sin(wave as u32).settle().unwrap_or_else(|| {
        let (size, negative) = refine_long!(wave_ball(x, unit, wave));
        wide::signed(size, negative)
    })
}

pub(super) fn wave_ball<const N: usize>(x: i128, unit: Unit, wave: Wave) -> Ball<N> {
    let turns = match unit {
        Unit::Radians => ball(x) * Ball::constant(&TURNS_PER_RADIAN),
        Unit::Turns => ball(x),
    };
    match wave {
        Wave::Sine => turns.sin_turns(),
        Wave::Cosine => turns.cos_turns(),
    }
}

pub(super) fn tan_ball<const N: usize>(x: i128) -> Ball<N> {
    wave_ball(x, Unit::Radians, Wave::Sine) / wave_ball(x, Unit::Radians, Wave::Cosine)
}
