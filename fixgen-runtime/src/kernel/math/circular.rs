//! Sine, cosine and tangent.
//!
//! An angle first becomes a *phase*: turns in Q64, where whole turns wrap away.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::estimate::Estimate;
use super::fine_kernels::fine_sin;
use super::polynomial::piecewise_q30;
use super::stages::{Steps, ends_at_fine, staged};
use crate::kernel::generated::fine::TURNS_PER_RADIAN_Q128;
use crate::kernel::generated::{coarse, wide};
use crate::kernel::{Outcome, Scaled};
use crate::word::{Word, mul_high_128, mul_low_64};

/// `sin x`.
#[inline]
pub(crate) fn sin<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    wave("sin", x, Unit::Radians, Wave::Sine)
}

/// `cos x`.
#[inline]
pub(crate) fn cos<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    wave("cos", x, Unit::Radians, Wave::Cosine)
}

/// `(sin x, cos x)`.
#[inline]
pub(crate) fn sin_cos<I: Word, const F: u32>(
    x: Scaled<I, F>,
) -> Outcome<(Scaled<I, F>, Scaled<I, F>)> {
    wave("sin_cos", x, Unit::Radians, Wave::Sine).zip(wave(
        "sin_cos",
        x,
        Unit::Radians,
        Wave::Cosine,
    ))
}

/// `sin 2πx`.
#[inline]
pub(crate) fn sin_turns<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    wave("sin_turns", x, Unit::Turns, Wave::Sine)
}

/// `cos 2πx`.
#[inline]
pub(crate) fn cos_turns<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    wave("cos_turns", x, Unit::Turns, Wave::Cosine)
}

/// `tan x`.
#[inline]
pub(crate) fn tan<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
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
    pub(crate) const fn rough_phase_q64<I: Word, const F: u32>(self, x: Scaled<I, F>) -> u64 {
        match self {
            Self::Radians if Scaled::<I, F>::NARROW => {
                mul_low_64(x.wide(), (TURNS_PER_RADIAN_Q128 >> 64) as u64 >> F)
            }
            _ => self.phase_q64(x.wide(), F),
        }
    }
}

#[inline(always)]
fn wave<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    unit: Unit,
    wave: Wave,
) -> Outcome<Scaled<I, F>> {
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
    let phase_q64 = unit.phase_q64(raw, format.frac_bits).wrapping_add((wave as u64) << 62);
    fine_sin(phase_q64)
        .trusted_if(ends_at_fine(format))
        .settle(format.frac_bits)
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
    let phase_q64 = Unit::Radians.phase_q64(raw, format.frac_bits);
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
