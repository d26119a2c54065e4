//! Sine, cosine and tangent.
//!
//! An angle first becomes a *phase*: turns in Q64, where whole turns wrap away.

use super::ball::Ball;
use super::estimate::Estimate;
use super::polynomial::{horner, piecewise_q30};
use super::{Format, Steps, staged};
use crate::kernel::Outcome;
use crate::kernel::generated::fine::{SIN_STEP_Q64, TURNS_PER_RADIAN_Q128, VERSINE_STEP_Q64};
use crate::kernel::generated::{coarse, fine, wide};
use crate::word::{mul_high_64, mul_high_128, mul_low_64};
use crate::{Fixed, Raw};

/// `sin x`.
#[inline]
pub fn sin<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    wave("sin", x, Unit::Radians, Wave::Sine)
}

/// `cos x`.
#[inline]
pub fn cos<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    wave("cos", x, Unit::Radians, Wave::Cosine)
}

/// `(sin x, cos x)`.
#[inline]
pub fn sin_cos<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<(Fixed<I, F>, Fixed<I, F>)> {
    wave("sin_cos", x, Unit::Radians, Wave::Sine).zip(wave(
        "sin_cos",
        x,
        Unit::Radians,
        Wave::Cosine,
    ))
}

/// `sin 2πx`.
#[inline]
pub fn sin_turns<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    wave("sin_turns", x, Unit::Turns, Wave::Sine)
}

/// `cos 2πx`.
#[inline]
pub fn cos_turns<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    wave("cos_turns", x, Unit::Turns, Wave::Cosine)
}

/// `tan x`.
#[inline]
pub fn tan<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    staged(
        "tan",
        || coarse_tan((Unit::Radians.rough_phase_q64(x) >> 32) as u32)?.settle(F),
        move |format| tan_steps(x.wide(), format),
    )
}

/// What an angle counts.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Radians,
    Turns,
}

/// The number of quarter turns by which a wave leads the sine.
#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Sine = 0,
    Cosine = 1,
}

impl Unit {
    /// The phase of `raw · 2^-frac`, within 1.5 units.
    #[inline(always)]
    pub(crate) const fn phase_q64(self, raw: i64, frac: u32) -> u64 {
        match self {
            Self::Radians => mul_high_128(raw, TURNS_PER_RADIAN_Q128 >> frac) as u64,
            Self::Turns => (raw as u64) << 1 << (63 - frac),
        }
    }

    /// The phase of `x`. Up to 32 bits, the factor is cut to one word, which costs 2^31 units.
    #[inline(always)]
    pub(crate) const fn rough_phase_q64<I: Raw, const F: u32>(self, x: Fixed<I, F>) -> u64 {
        match self {
            Self::Radians if Fixed::<I, F>::NARROW => {
                mul_low_64(x.wide(), (TURNS_PER_RADIAN_Q128 >> 64) as u64 >> F)
            }
            _ => self.phase_q64(x.wide(), F),
        }
    }
}

#[inline(always)]
fn wave<I: Raw, const F: u32>(
    operation: &'static str,
    x: Fixed<I, F>,
    unit: Unit,
    wave: Wave,
) -> Outcome<Fixed<I, F>> {
    staged(
        operation,
        || {
            coarse_sin(((unit.rough_phase_q64(x) >> 32) as u32).wrapping_add((wave as u32) << 30))
                .settle(F)
        },
        move |format| wave_steps(x.wide(), format, unit, wave),
    )
}

#[inline(always)]
fn wave_steps(raw: i64, format: Format, unit: Unit, wave: Wave) -> Steps {
    let phase_q64 = unit.phase_q64(raw, format.frac).wrapping_add((wave as u64) << 62);
    fine_sin(phase_q64)
        .trusted_if(format.ends_at_fine())
        .settle(format.frac)
        .map_or_else(|| wide_wave_steps(raw, format, unit, wave), Steps::from)
}

#[cold]
fn wide_wave_steps(raw: i64, format: Format, unit: Unit, wave: Wave) -> Steps {
    refine_wide!(format, wave_ball(raw, format, unit, wave))
}

fn wave_ball<const N: usize>(raw: i64, format: Format, unit: Unit, wave: Wave) -> Ball<N> {
    let angle = Ball::fixed(raw, format);
    let turns = match unit {
        Unit::Radians => angle * Ball::constant(&wide::TURNS_PER_RADIAN),
        Unit::Turns => angle,
    };
    match wave {
        Wave::Sine => turns.sin_turns(),
        Wave::Cosine => turns.cos_turns(),
    }
}

fn tan_steps(raw: i64, format: Format) -> Steps {
    let phase_q64 = Unit::Radians.phase_q64(raw, format.frac);
    let (sin, cos) = (fine_sin(phase_q64), fine_sin(phase_q64.wrapping_add(1 << 62)));
    let first = Ball::<1>::estimate(sin) / Ball::estimate(cos);
    first.settle(format).unwrap_or_else(|| refine_wide!(format, tan_ball(raw, format)))
}

pub(super) fn tan_ball<const N: usize>(raw: i64, format: Format) -> Ball<N> {
    wave_ball(raw, format, Unit::Radians, Wave::Sine)
        / wave_ball(raw, format, Unit::Radians, Wave::Cosine)
}

/// Error, in units of 2^-30: the table 10.4 + 2.5, the phase 2.4 and the mirror 0.4.
#[inline(always)]
pub(super) const fn coarse_sin(phase_q32: u32) -> Estimate {
    let mirror = ((phase_q32 << 1) as i32 >> 31) as u32;
    let magnitude = piecewise_q30(&coarse::SIN_Q30, (phase_q32 << 2) ^ mirror);
    let flip = phase_q32 as i32 >> 31;
    Estimate { value: ((magnitude ^ flip) - flip) as i64, frac: 30, error: 16 }
}

/// Away from the poles, errors of 16 in sine and cosine make `16·√2·(1 + tan²)` in their quotient.
#[inline(always)]
pub(super) fn coarse_tan(phase_q32: u32) -> Option<Estimate> {
    let (sin, cos) =
        (coarse_sin(phase_q32).value, coarse_sin(phase_q32.wrapping_add(1 << 30)).value);
    (cos.abs() >= 1 << 25).then(|| {
        let value = (sin << 30) / cos;
        Estimate { value, frac: 30, error: 24 * (1 + ((value.abs() >> 30) + 1).pow(2)) }
    })
}

/// `sin(a + d) = sin a + cos a · sin d - sin a · (1 - cos d)`, from the middle `a` of a segment.
///
/// Error, in units of 2^-62: the phase and mirror 2.8, the table 0.5, the two products 1, and the
/// two series 0.7 and 0.5 for their arithmetic and 0.3 for their tails.
#[inline(always)]
pub(super) const fn fine_sin(phase_q64: u64) -> Estimate {
    let mirror = ((phase_q64 << 1) as i64 >> 63) as u64;
    let position_q64 = (phase_q64 << 2) ^ mirror;
    let segment = (position_q64 >> 57) as usize;
    let (sin_a, cos_a) = (fine::SIN_Q62[segment], fine::SIN_Q62[127 - segment]);
    let u_q64 = (position_q64 << 7) as i64 ^ i64::MIN;
    let square_q64 = mul_high_64(u_q64, u_q64);
    let sin_d = mul_high_64(horner(SIN_STEP_Q64, square_q64), u_q64);
    let versine_d = mul_high_64(horner(VERSINE_STEP_Q64, square_q64), square_q64);
    let value = sin_a + mul_high_64(cos_a, sin_d) - mul_high_64(sin_a, versine_d);
    Estimate { value, frac: 62, error: 8 }.negated_if(phase_q64 >> 63 != 0)
}
