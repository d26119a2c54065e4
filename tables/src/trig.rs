//! The built-in tables: sine, arctangent and CORDIC.
//!
//! The two long ones step from entry to entry in `u128`, with 127 fraction bits. The rare entry that
//! this leaves too near a rounding boundary is computed again as a [`Real`].

use fixgen_definitions::Format;
use num_bigint::BigInt;

use crate::error::Result;
use crate::format::FormatExt;
use crate::progress;
use crate::real::Real;
use crate::source::Source;
use crate::trace::{Column, Trace};

/// Enough to round the CORDIC angles: `atan(2^-i)` can lie within `2^-3i` of a rounding tie, and `i`
/// goes up to 63.
const PRECISION: u32 = 256;
const ONE_Q127: u128 = 1 << 127;
/// Bounds the error of both recurrences: at most 2^24 steps, each off by less than 2^25 units.
const DRIFT_Q127: u128 = 1 << 49;

pub(crate) fn add_sin(
    source: &mut Source,
    format: Format,
    bits: u32,
    quarter_wave: bool,
) -> Result<()> {
    // A table of two intervals has no entry at a quarter turn: take every other entry of four.
    let (quarter, stride) = (1_usize << bits.saturating_sub(2), if bits == 1 { 2 } else { 1 });
    let step = Real::pi(PRECISION) / (2 * quarter as i64);
    let (step_sin_q127, step_cos_q127) = (to_q127(&step.sin()), to_q127(&step.cos()));
    let (mut sin_q127, mut cos_q127) = (0, ONE_Q127);
    let mut rising = Vec::with_capacity(quarter + 1);
    for i in progress::track("computing SIN", 0..quarter + 1) {
        rising.push(settle(sin_q127, format, || (&step * i as i64).sin()));
        (sin_q127, cos_q127) = (
            mul_q127(sin_q127, step_cos_q127) + mul_q127(cos_q127, step_sin_q127),
            mul_q127(cos_q127, step_cos_q127).saturating_sub(mul_q127(sin_q127, step_sin_q127)),
        );
    }

    let (name, len) = if quarter_wave { ("SIN_QUARTER", quarter + 1) } else { ("SIN", 1 << bits) };
    let entries = (0..len).map(|i| {
        let (half_turns, phase) = (i * stride / (2 * quarter), i * stride % (2 * quarter));
        let Entry { raw, residue } = rising[phase.min(2 * quarter - phase)];
        if half_turns == 0 {
            Entry { raw, residue }
        } else {
            Entry { raw: -raw, residue: -residue }
        }
    });
    let formula = format!("sin(2π·i / {})", 1 << bits);
    let x_step = std::f64::consts::TAU / f64::from(1 << bits);
    add_table(source, format, name, &formula, x_step, entries)
}

pub(crate) fn add_atan(source: &mut Source, format: Format, bits: u32) -> Result<()> {
    let count = 1_u32 << bits;
    let mut angle_q127 = 0;
    let entries = (0..count + 1).map(|i| {
        let entry = settle(angle_q127, format, || Real::ratio(i, count, PRECISION).atan());
        // atan((i + 1) / n) - atan(i / n) = atan(n / (n² + i(i + 1)))
        let (i, n) = (u128::from(i), u128::from(count));
        angle_q127 += small_atan_q127(ONE_Q127 / (n * n + i * (i + 1)) * n);
        entry
    });
    add_table(
        source,
        format,
        "ATAN",
        &format!("atan(i / {count})"),
        1.0 / f64::from(count),
        entries,
    )
}

pub(crate) fn add_cordic(source: &mut Source, format: Format, iterations: u32) -> Result<()> {
    let one = Real::int(1, PRECISION);
    let tangents = (0..iterations).map(|i| one.scaled(-i64::from(i)));
    let angles = tangents.clone().map(|tangent| {
        let angle = tangent.atan();
        settle(to_q127(&angle), format, || angle)
    });
    add_table(source, format, "CORDIC_ANGLES", "atan(2^-i)", 1.0, angles)?;

    let growth = tangents.fold(one.clone(), |product, tangent| product * (&tangent * &tangent + 1));
    let gain = (&one / growth.sqrt()).round(format.frac_bits);
    let docs = format!(
        "`∏ 1/√(1 + 2^-2i)` over `CORDIC_ANGLES`, in {format}: it undoes the rotations' growth."
    );
    source.constant(docs, "CORDIC_GAIN", format.raw(), gain)
}

/// A correctly rounded value, not yet saturated.
#[derive(Clone, Copy)]
struct Entry {
    raw: i128,
    /// `raw` minus the exact value, in steps.
    residue: f64,
}

fn settle(estimate_q127: u128, format: Format, exact: impl FnOnce() -> Real) -> Entry {
    let shift = 127 - format.frac_bits;
    let round = |value_q127: u128| (value_q127 + (1 << (shift - 1))) >> shift;
    let mut raw = round(estimate_q127 + DRIFT_Q127);
    if raw != round(estimate_q127.saturating_sub(DRIFT_Q127)) {
        raw = to_u128(exact().round(format.frac_bits));
    }
    let residue_q62 = (raw << shift).wrapping_sub(estimate_q127) as i128 >> (shift - 62);
    Entry { raw: raw as i128, residue: residue_q62 as i64 as f64 / (1_u64 << 62) as f64 }
}

fn add_table(
    source: &mut Source,
    format: Format,
    name: &str,
    formula: &str,
    x_step: f64,
    entries: impl ExactSizeIterator<Item = Entry>,
) -> Result<()> {
    let (len, step) = (entries.len(), format.step());
    let (mut values, mut trace) = (Vec::with_capacity(len), Trace::default());
    for (i, Entry { raw, residue }) in
        progress::track(&format!("computing {name}"), entries).enumerate()
    {
        let value = format.saturate(raw) as i64;
        let error = (residue + (i128::from(value) - raw) as i64 as f64) * step;
        let (x, y) = (i as f64 * x_step, value as f64 * step - error);
        trace.record(i, len, Column { x, y, least_error: error, greatest_error: error });
        values.push(value);
    }

    let size = format!("{len} entries, {} bytes", len as u64 * format.raw().bytes());
    let worst = format.describe_error(trace.worst_error());
    source.report.push(format!("{name}: {size}, worst error of an entry {worst}"));
    if len > 0 {
        source.traces.push((format!("{name}[i] = {formula} in {format}"), trace));
    }
    let docs = format!("`{formula}` in {format}, rounded to nearest. {size}.");
    source.array(docs, name, format.raw(), values)
}

/// The Taylor series of `atan`, for tangents up to 1/2.
fn small_atan_q127(tangent_q127: u128) -> u128 {
    let square_q127 = mul_q127(tangent_q127, tangent_q127);
    let (mut sum_q127, mut power_q127, mut degree) = (tangent_q127, tangent_q127, 1);
    while power_q127 != 0 {
        (power_q127, degree) = (mul_q127(power_q127, square_q127), degree + 2);
        let term_q127 = power_q127 / degree;
        sum_q127 = if degree % 4 == 1 { sum_q127 + term_q127 } else { sum_q127 - term_q127 };
    }
    sum_q127
}

/// The product of two values up to about 1, less than 4 units too small.
fn mul_q127(a: u128, b: u128) -> u128 {
    let halves = |value: u128| (value >> 64, value & u128::from(u64::MAX));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    2 * a_high * b_high + ((a_high * b_low) >> 63) + ((a_low * b_high) >> 63)
}

fn to_q127(value: &Real) -> u128 {
    to_u128(value.floor(127))
}

fn to_u128(value: BigInt) -> u128 {
    value.try_into().expect("these functions stay within 0 and 1")
}
