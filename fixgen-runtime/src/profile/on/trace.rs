//! The shadow of an expression that is rounded once.

use super::action::{Action, Family};
use super::compare::{UNORDERED, compare_samples};
use super::shadow::{Kind, Sample, Shadow, power_of_two};
use super::truth;
use super::wrappers::{Observed, observe};
use crate::kernel::Outcome;
use crate::word::{Number, Primitive};

/// What such an expression ends in, which names it in the report.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Sum,
    Product,
    Quotient,
    Root,
}

/// An expression so far. Only its operands and its result have to fit, so nothing between is recorded.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    /// Its value from the operands' values, and from their shadows.
    results: [f64; 2],
    /// The operand with the largest error.
    worst: Sample,
    /// The largest operand that has had to fit.
    largest: Sample,
}

impl Trace {
    pub(crate) const ZERO: Self = Self::of_sample(Sample::NONE);

    const fn of_sample(sample: Sample) -> Self {
        let largest = if matches!(sample.kind(), Kind::Outside) { Sample::NONE } else { sample };
        Self { results: [sample.value, sample.truth], worst: sample, largest }
    }

    /// A number or an integer.
    pub(crate) const fn of(operand: impl Primitive) -> Self {
        Self::of_sample(Sample::of(operand))
    }

    /// `± numerator / denominator · 2^exponent`, which asks nothing of the format.
    pub(crate) const fn of_constant(
        is_negative: bool,
        [numerator, denominator]: [&[u64]; 2],
        exponent: i32,
    ) -> Self {
        let ((above, lift), (below, drop)) = (leading(numerator), leading(denominator));
        let size = match exponent + lift - drop {
            ..-1000 => above / below * power_of_two(-1000),
            1000.. => f64::MAX,
            exponent => above / below * power_of_two(exponent),
        };
        Self::of_sample(Sample::outside(if is_negative { -size } else { size }))
    }

    /// `self symbol other`, or `-self` for `~`.
    pub(crate) const fn joined(self, symbol: char, other: Self) -> Self {
        const fn apply(a: f64, symbol: char, b: f64) -> f64 {
            match symbol {
                '+' => a + b,
                '-' => a - b,
                '*' => a * b,
                '/' => a / b,
                _ => -a,
            }
        }
        let ([value, truth], [other_value, other_truth]) = (self.results, other.results);
        let is_larger = other.largest.truth.abs() >= self.largest.truth.abs();
        Self {
            results: [apply(value, symbol, other_value), apply(truth, symbol, other_truth)],
            worst: if is_worse(&self.worst, &other.worst) { self.worst } else { other.worst },
            largest: if is_larger { other.largest } else { self.largest },
        }
    }

    pub(crate) const fn root(self) -> Self {
        Self { results: [truth::sqrt(self.results[0]), truth::sqrt(self.results[1])], ..self }
    }

    /// Records the `outcome` that the expression was rounded to.
    #[track_caller]
    pub(crate) const fn observed<T: Number>(
        self,
        ending: Ending,
        outcome: Outcome<T>,
    ) -> Observed<T> {
        let action = match ending {
            Ending::Sum => const { &Action::new::<T>("sum", Family::Plain) },
            Ending::Product => const { &Action::new::<T>("product", Family::Scaling) },
            Ending::Quotient => const { &Action::new::<T>("quotient", Family::Scaling) },
            Ending::Root => const { &Action::new::<T>("root", Family::Plain) },
        };
        observe(action, [self.worst, self.largest], self.results, outcome)
    }

    /// Records relation number `WHICH` between two expressions, which have this `order`. The result is
    /// whether it holds, unless an operand is carried on by its shadow.
    #[track_caller]
    pub(crate) const fn compared<const WHICH: usize, T: Primitive>(
        self,
        other: Self,
        order: Option<i8>,
        _holds: bool,
    ) -> bool {
        let order = if let Some(order) = order { order } else { UNORDERED };
        compare_samples::<WHICH, T>([self.sample(), other.sample()], order) != 0
    }

    /// The whole expression as an operand, which need not fit.
    const fn sample(self) -> Sample {
        let ([value, truth], worst) = (self.results, self.worst);
        if value == worst.value && truth == worst.truth {
            return worst;
        }
        let mark = if is_unusual(&worst) { worst.mark } else { worst.mark.with(Kind::Outside) };
        Sample::new(value, Shadow::marked(truth, mark))
    }
}

/// Whether its error says nothing about the format's precision.
const fn is_unusual(operand: &Sample) -> bool {
    operand.kind() as u8 > Kind::Limit as u8
}

/// Whether `a` tells more than `b` about the error of a result.
const fn is_worse(a: &Sample, b: &Sample) -> bool {
    match is_unusual(a) || is_unusual(b) {
        true => a.kind() as u8 > b.kind() as u8,
        // The error of an infinity or NaN is NaN.
        false => a.error().is_nan() || a.error() > b.error(),
    }
}

/// The top two of these `words`, and the power of two that they count in.
const fn leading(words: &[u64]) -> (f64, i32) {
    match *words {
        [] => (0.0, 0),
        [only] => (only as f64, 0),
        [.., next, top] => {
            (top as f64 + next as f64 * power_of_two(-64), 64 * (words.len() as i32 - 1))
        }
    }
}
