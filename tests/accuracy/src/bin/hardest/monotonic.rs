//! The monotonic functions at every argument, along parabolas that are proved to stay near them.

use std::f64::consts::TAU;

use fixgen_accuracy::real::{Function, TOLERANCE};
use fixgen_accuracy::{Format, RawValues};

use crate::{Records, distance_from_half};

/// The arguments that share one parabola in 32-bit words, whose rounding then costs below 2^-16.
const RUN: u32 = 256;
/// A parabola is used if it is this near to the function, in steps.
const FIT: f64 = 1.0 / (1 << 14) as f64;
/// What is this near is measured too, so that the easier formats get a record.
const NEAR: f64 = 1.0 / (1 << 20) as f64;

/// A function, the arguments that stand for all by symmetry, and a bound on its third derivative that
/// is greatest at an end of any interval without 0 inside it.
type Row = (&'static str, [f64; 2], fn(f64) -> f64);

const FAR: f64 = f64::INFINITY;
const ROWS: [Row; 17] = [
    ("sin_turns", [0.0, 0.25], |_| TAU.powi(3)),
    ("cos_turns", [0.0, 0.25], |_| TAU.powi(3)),
    ("asin", [0.0, 1.0], arc),
    ("acos", [-1.0, 1.0], arc),
    ("exp", [-FAR, FAR], f64::exp),
    ("exp_m1", [-FAR, FAR], f64::exp),
    ("exp2", [-FAR, FAR], f64::exp2),
    ("ln", [0.0, FAR], |x| 2.0 / x.powi(3)),
    ("ln_1p", [-1.0, FAR], |x| 2.0 / (1.0 + x).powi(3)),
    ("log2", [0.0, FAR], |x| 3.0 / x.powi(3)),
    ("log10", [0.0, FAR], |x| 1.0 / x.powi(3)),
    ("sinh", [0.0, FAR], f64::cosh),
    ("cosh", [0.0, FAR], f64::cosh),
    ("tanh", [0.0, FAR], |x| 16.0 * (-2.0 * x).exp()),
    ("asinh", [0.0, FAR], |x| 2.0 / (1.0 + x * x).powf(1.5)),
    ("acosh", [1.0, FAR], |x| (2.0 * x * x + 1.0) / ((x - 1.0) * (x + 1.0)).powf(2.5)),
    ("atanh", [0.0, 1.0], |x| 8.0 / ((1.0 - x) * (1.0 + x)).powi(3)),
];

fn arc(x: f64) -> f64 {
    3.0 / ((1.0 - x) * (1.0 + x)).powf(2.5)
}

pub fn search(frac: u32, records: &Records) {
    let format = Format::of_width(32, frac);
    for (name, domain, third_derivative) in ROWS {
        let search = Search { function: Function::named(name), format, third_derivative, records };
        let [low, high] = domain.map(|x| ((x * format.scale()) as i64).clamp(-1 << 31, 1 << 31));
        // Only an even or odd function needs the size of `MIN`.
        let high = high.min(i64::from(i32::MAX) + i64::from(name.ends_with('h') && low == 0));
        search.between(low, high.min(-1));
        search.between(low.max(0), high);
    }
}

struct Search<'a> {
    function: &'static Function,
    format: Format,
    third_derivative: fn(f64) -> f64,
    records: &'a Records,
}

impl Search<'_> {
    /// The result in steps, and its error. Whatever overflows counts as just beyond the range.
    fn steps(&self, raw: i64) -> (f64, f64) {
        let limit = (1u64 << 31) as f64 + 1.0;
        let steps = self.function.steps(self.format, [raw, 0, 0]).clamp(-limit, limit);
        (steps, TOLERANCE * steps.abs().max(self.format.scale()))
    }

    fn try_one(&self, raw: i64) {
        let (steps, error) = self.steps(raw);
        if distance_from_half(steps) < error + NEAR {
            self.records.offer(self.function, self.format.frac_bits, [raw, 0]);
        }
    }

    fn between(&self, low: i64, high: i64) {
        if high - low < 8 {
            return (low..=high).for_each(|raw| self.try_one(raw));
        }
        let middle = low.midpoint(high);
        let [(first, first_error), (last, last_error)] = [low, high].map(|raw| self.steps(raw));
        let error = first_error.max(last_error);
        if first.round() == last.round()
            && distance_from_half(first).min(distance_from_half(last)) > error + NEAR
        {
            return;
        }
        // Through the ends and the middle, a parabola is within `length³ · |f'''| / 124`.
        let (length, scale) = ((high - low) as f64, self.format.scale());
        let ends = [low, high].map(|raw| (self.third_derivative)(raw as f64 / scale));
        let misfit = length.powi(3) * (ends[0] + ends[1]) / (100.0 * scale * scale);
        let is_inside = first.abs().max(last.abs()) < (1u64 << 31) as f64;
        if !(misfit < FIT && is_inside && high - low < 1 << 16) {
            self.between(low, middle);
            return self.between(middle + 1, high);
        }
        let (half, centre) = ((middle - low) as f64, self.steps(middle).0);
        let bend = ((last - first) / length - (centre - first) / half) / (length - half);
        let slope = (centre - first) / half - bend * half;
        // The nodes' errors grow by 1.25, and `f64`'s roundings here are below 2^-18.
        let reach = misfit + 1.5 * error + NEAR + 1.0 / f64::from(1 << 15);
        self.along([first, slope, bend], reach, low, high);
    }

    /// Tries each argument at which the parabola is within `reach` of a boundary.
    fn along(&self, [first, slope, bend]: [f64; 3], reach: f64, low: i64, high: i64) {
        let fraction =
            |x: f64| ((x - x.floor()) * (1u64 << 32) as f64).round_ties_even() as i64 as u32;
        let (square, window) = (fraction(bend), fraction(2.0 * reach));
        for start in (low..=high).step_by(RUN as usize) {
            let offset = (start - low) as f64;
            let constant = fraction(first + offset * (slope + offset * bend) + 0.5 + reach);
            let linear = fraction(slope + 2.0 * offset * bend);
            let is_near = |i: u32| {
                constant.wrapping_add(linear.wrapping_add(square.wrapping_mul(i)).wrapping_mul(i))
                    <= window
            };
            if (0..RUN).fold(false, |any, i| any | is_near(i)) {
                let near = (start..=high).zip(0..RUN).filter(|&(_, i)| is_near(i));
                near.for_each(|(raw, _)| self.try_one(raw));
            }
        }
    }
}
