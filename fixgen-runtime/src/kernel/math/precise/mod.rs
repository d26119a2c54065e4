//! The last stage of the formats of up to 32 bits. It needs only a sine and an exponential.
//!
//! A function that is made of those is computed and rounded. For an inverse function, an earlier
//! stage has found the one boundary that is in doubt, above its `floor`. The sine or exponential of
//! that boundary then tells on which side the result lies.
//!
//! A function of one argument is right unless its result is within 2^-48 steps of a boundary. An angle
//! is right unless it is within 2^-110 radians, or 2^-90 with up to 21 fraction bits. `hardest` in
//! `tests/accuracy` shows that none is. A pair of arguments to `powf` or `log` gets twice the bits.

mod number;
mod series;
#[cfg(test)]
mod tests;

use number::{Precise, opaque};
use series::{Depth, Long, Short};

use super::log_base::Base;
use super::phase::{Unit, Wave};
use super::point::Point;
use super::stages::NARROW_HUGE;
use crate::kernel::generated::wide::{LOG2_10, TURNS_PER_RADIAN};
use crate::word::mul_32;

/// `sin x` or `cos x`, in steps.
#[cold]
pub(super) fn wave(raw: i64, frac: u32, unit: Unit, wave: Wave) -> i64 {
    nearest(wave_at(raw, frac, unit, wave, Depth::Shallow), frac)
}

/// `tan x`, in steps. Where that fits, the cosine is above `2^(frac - 32)`, so an error of 2^-112
/// in it makes 2^-48 steps at most.
#[cold]
pub(super) fn tan(raw: i64, frac: u32) -> i64 {
    let part = |wave| wave_at(raw, frac, Unit::Radians, wave, Depth::Deep);
    nearest_ratio(part(Wave::Sine), part(Wave::Cosine), frac)
}

/// The angle of `point`, in steps.
#[cold]
pub(super) fn angle(point: Point, floor: i64, frac: u32) -> i64 {
    // The boundary goes into the first octant along with the point. Each mirror swaps its sides.
    let steep = point.rise > point.run;
    let odd = 2 * floor + 1;
    let mut boundary = Short::new(odd.abs(), frac + 1);
    if point.behind {
        boundary = Short::HALF_PI + Short::HALF_PI - boundary;
    }
    if steep {
        boundary = Short::HALF_PI - boundary;
    }
    // The image is above it if `rise² > sin² · (rise² + run²)`.
    let (rise, run) = point.folded();
    let [up, along] = [rise, run].map(|side| mul_32(side as u32, side as u32));
    let sin = boundary.wave(true, if frac <= 21 { Depth::Shallow } else { Depth::Deep });
    // In this order, no product magnifies the rounding of another beyond that of the sine.
    let reach = Short::ZERO.with_whole((up + along) as i64).times(&sin).times(&sin);
    let is_above = boundary.is_negative() || (reach.whole() as u64) < up;
    floor + i64::from(is_above ^ steep ^ point.behind ^ (odd < 0))
}

/// The angle at which `wave` has the value `leg`, in steps.
#[cold]
pub(super) fn inverse_wave(leg: i64, wave: Wave, floor: i64, frac: u32) -> i64 {
    let at_boundary = wave_at(2 * floor + 1, frac + 1, Unit::Radians, wave, Depth::Deep);
    let is_less = (at_boundary - Short::new(leg, frac)).is_negative();
    floor + i64::from(is_less == matches!(wave, Wave::Sine))
}

/// `e^x` if `is_natural`, else `2^x`, in steps, for a result below 2^34 of them. `2^x` is exact at a whole `x`.
#[cold]
pub(super) fn power(raw: i64, frac: u32, is_natural: bool) -> i64 {
    let x = Short::new(raw, frac);
    nearest(if is_natural { exp(x) } else { x.exp2() }, frac)
}

/// The logarithm of `raw · 2^-raw_frac`, in steps.
#[cold]
pub(super) fn logarithm(raw: u64, raw_frac: i32, base: Base, floor: i64, frac: u32) -> i64 {
    let log2_of_base = match base {
        Base::E => Short::LOG2_E,
        Base::Two => Short::ONE,
        Base::Ten => const { Short::constant(&LOG2_10) },
    };
    // In steps, the power is at least 1, so its error is relative.
    let power = (boundary(floor, frac) * log2_of_base + Short::new(raw_frac.into(), 0)).exp2();
    floor + i64::from(power.whole() < raw as i64)
}

/// `sinh x` if `odd`, else `cosh x`, in steps, for a result below 2^34 of them.
#[cold]
pub(super) fn half_sum(raw: i64, frac: u32, odd: bool) -> i64 {
    nearest(half_sum_at(Short::new(raw, frac), odd), frac)
}

/// `asinh x` if `odd`, else `acosh x`, in steps.
#[cold]
pub(super) fn area(raw: i64, odd: bool, floor: i64, frac: u32) -> i64 {
    let excess = half_sum_at(boundary(floor, frac), odd) - Short::new(raw, frac);
    floor + i64::from(excess.is_negative())
}

/// `tanh x`, in steps.
#[cold]
pub(super) fn tanh(raw: i64, frac: u32) -> i64 {
    let power = exp(Short::new(-2 * raw.abs(), frac));
    nearest_ratio(Short::ONE - power, Short::ONE + power, frac) * raw.signum()
}

/// `atanh x`, in steps. It is above `b` if `1 + x > (1 - x) · e^2b`.
#[cold]
pub(super) fn atanh(raw: i64, floor: i64, frac: u32) -> i64 {
    let (one, power) = (1 << frac, exp(boundary(floor, frac).scaled(1)));
    floor + i64::from(Short::new(one - raw, 0).times(&power).whole() < one + raw)
}

/// `x^y`, in steps. The logarithm's error, times `|y| <= 2^31` and 2^33 steps, is below 2^-140 steps.
#[cold]
pub(super) fn real_power(x: u32, y: i64, y_frac: u32, frac: u32) -> i64 {
    let t = Long::new(y, y_frac) * Long::log2(x, frac);
    if t.whole() + i64::from(frac) > 32 { NARROW_HUGE } else { nearest(t.exp2(), frac) }
}

/// `ln x / ln base`, in steps. The divisor is above 2^-31, so the error is below 2^-140 steps.
#[cold]
pub(super) fn log(x: u32, base: u32, frac: u32) -> i64 {
    nearest_ratio(Long::log2(x, frac), Long::log2(base, frac), frac)
}

/// The rounding boundary above `floor` steps.
fn boundary(floor: i64, frac: u32) -> Short {
    Short::new(2 * floor + 1, frac + 1)
}

#[inline(never)]
fn wave_at(raw: i64, frac: u32, unit: Unit, wave: Wave, depth: Depth) -> Short {
    // The low words of the constant keep a large angle good to an ulp or two.
    const QUARTERS_PER_RADIAN_Q32: Short =
        Short::constant(&(TURNS_PER_RADIAN.0, TURNS_PER_RADIAN.1 + 2 + 32));
    let quarters = match unit {
        Unit::Radians => Short::new(raw.abs(), frac + 32).times(&QUARTERS_PER_RADIAN_Q32),
        Unit::Turns => Short::new(4 * raw.abs(), frac),
    };
    let is_late = quarters.fraction_q64() >> 63 == 1;
    let quadrant = quarters.whole() as u32 + wave as u32;
    let offset = quarters.negated_if(is_late).with_whole(0).times(&Short::HALF_PI);
    let is_odd = matches!(wave, Wave::Sine) && raw < 0;
    offset.wave((quadrant & 1 == 1) == is_late, depth).negated_if((quadrant & 2 != 0) != is_odd)
}

fn exp(x: Short) -> Short {
    (x * Short::LOG2_E).exp2()
}

fn half_sum_at(x: Short, odd: bool) -> Short {
    exp(x).add_or_sub(&exp(-x), odd).scaled(-1)
}

/// The nearest number of steps.
#[inline(never)]
fn nearest<const N: usize>(value: Precise<N>, frac: u32) -> i64 {
    let half_steps = value.scaled(frac as i32 + 1);
    let floor = half_steps.whole();
    rounded(floor, half_steps.with_whole(0), Precise::ONE)
}

/// The nearest number of steps to `dividend / divisor`, by long division. Both are below 2^6.
#[inline(never)]
fn nearest_ratio<const N: usize>(dividend: Precise<N>, divisor: Precise<N>, frac: u32) -> i64 {
    let sign = if dividend.is_negative() == divisor.is_negative() { 1 } else { -1 };
    let (mut rest, divisor, mut half_steps) =
        (dividend.abs().scaled(frac as i32 + 1), divisor.abs(), 0);
    // What is too large comes out as all ones.
    for bit in (0..opaque(34) as i32).rev() {
        let less = rest - divisor.scaled(bit);
        half_steps *= 2;
        if !less.is_negative() {
            (rest, half_steps) = (less, half_steps + 1);
        }
    }
    sign * rounded(half_steps, rest, divisor)
}

/// Rounds `half_steps + rest / unit`, which counts half steps.
///
/// In [`Long`], what is within 2^-128 of a boundary is a tie. That is above the error, and far below
/// what any other result can be expected to leave.
fn rounded<const N: usize>(half_steps: i64, rest: Precise<N>, unit: Precise<N>) -> i64 {
    let (floor, upper_half) = (half_steps >> 1, half_steps & 1);
    let distance = if upper_half == 1 { rest } else { unit - rest };
    let is_tie =
        if N <= 6 { distance.is_zero() } else { (distance - unit.scaled(-128)).is_negative() };
    floor + if is_tie { floor & 1 } else { upper_half }
}
