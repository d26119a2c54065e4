//! Sine, cosine and tangent.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::cubic_sin;
use super::estimate::Estimate;
use super::fine_kernels::fine_sin;
use super::phase::{Unit, Wave};
use super::polynomial::{ROUGHNESS, piecewise_q30};
use super::precise;
use super::stages::{Steps, ends_at_fine, staged, staged_with_cubic};
use crate::kernel::generated::{coarse, wide};
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;
use crate::word::round::narrow;
use crate::word::small_core::{SHORT_DIVIDE, divide_32};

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

#[inline(always)]
fn wave<I: Word, const F: u32>(
    operation: &'static str,
    x: Scaled<I, F>,
    unit: Unit,
    wave: Wave,
) -> Outcome<Scaled<I, F>> {
    staged_with_cubic(
        operation,
        || {
            coarse_sin(((unit.rough_phase_q64(x) >> 32) as u32).wrapping_add((wave as u32) << 30))
                .settle(F)
        },
        || cubic_sin(unit.short_phase_q64(x).wrapping_add((wave as u64) << 62)).settle(F),
        move |format| wave_steps(x.wide(), format, unit, wave),
    )
}

#[inline(always)]
fn wave_steps(raw: i64, format: Format, unit: Unit, wave: Wave) -> Steps {
    let phase_q64 = unit.phase_q64(raw, format.frac_bits).wrapping_add((wave as u64) << 62);
    match fine_sin(phase_q64).trusted_if(ends_at_fine(format)).settle(format.frac_bits) {
        Some(steps) => steps.into(),
        None => last_stage!(
            format,
            wave_ball(raw, format, unit, wave),
            precise::wave(raw, format.frac_bits, unit, wave)
        ),
    }
}

pub(super) fn wave_ball<const N: usize>(
    raw: i64,
    format: Format,
    unit: Unit,
    wave: Wave,
) -> Ball<N> {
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

#[inline(always)]
fn tan_steps(raw: i64, format: Format) -> Steps {
    match fine_tan(raw, format) {
        Some(steps) => steps,
        None => last_stage!(format, tan_ball(raw, format), precise::tan(raw, format.frac_bits)),
    }
}

fn fine_tan(raw: i64, format: Format) -> Option<Steps> {
    let phase_q64 = Unit::Radians.phase_q64(raw, format.frac_bits);
    let (sin, cos) = (fine_sin(phase_q64), fine_sin(phase_q64.wrapping_add(1 << 62)));
    (Ball::<1>::estimate(sin) / Ball::estimate(cos)).settle(format)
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
    Estimate { value: ((magnitude ^ flip) - flip) as i64, frac: 30, error: 16 + ROUGHNESS }
}

/// Away from the poles, errors of 16 in sine and cosine make `16·√2·(1 + tan²)` in their quotient.
#[inline(always)]
pub(super) fn coarse_tan(phase_q32: u32) -> Option<Estimate> {
    let (sin, cos) =
        (coarse_sin(phase_q32).value, coarse_sin(phase_q32.wrapping_add(1 << 30)).value);
    (cos.abs() >= 1 << 25).then(|| {
        let (value, cut) = if SHORT_DIVIDE {
            let size_q26 =
                divide_32(sin.unsigned_abs() as u32, 26, cos.unsigned_abs() as u32, false);
            (narrow::signed(u64::from(size_q26) << 4, (sin ^ cos) < 0), 16)
        } else {
            ((sin << 30) / cos, 0)
        };
        let bound = (value.abs() >> 30) as i32 + 1;
        let error = ((24 + 2 * ROUGHNESS as i32) * (1 + bound * bound) + cut).into();
        Estimate { value, frac: 30, error }
    })
}
