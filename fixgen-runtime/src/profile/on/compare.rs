//! Comparisons. The bits decide them, as in any build, and a note is made where the shadows disagree.

use core::panic::Location;

use fixgen_definitions::records::Topic;

use super::action::{Action, Family};
use super::journal::{self, Note};
use super::judge::NOISE;
use super::registry;
use super::shadow::{Kind, Place, Sample};
use crate::word::{Primitive, compare};

/// The order of two numbers of which one is NaN. The others are −1, 0 and 1.
pub(crate) const UNORDERED: i8 = 2;

/// The result of each comparison for less, equal, greater and unordered.
const fn results(name: &str) -> [i8; 4] {
    match name.as_bytes() {
        b"lt" => [1, 0, 0, 0],
        b"le" => [1, 1, 0, 0],
        b"gt" => [0, 0, 1, 0],
        b"ge" => [0, 1, 1, 0],
        b"eq" => [0, 1, 0, 0],
        b"ne" => [1, 0, 1, 1],
        _ => [-1, 0, 1, UNORDERED],
    }
}

/// One comparison that has been made.
struct Comparison {
    action: &'static Action,
    place: Place,
    results: [i8; 4],
    operands: [Sample; 2],
    order: i8,
}

impl Comparison {
    const fn result(&self, order: i8) -> i8 {
        self.results[(order + 1) as usize]
    }

    const fn unrecorded(&self) -> i8 {
        self.result(self.order)
    }

    #[inline(never)]
    fn recorded(&self) -> i8 {
        let ([a, b], meter) = (&self.operands, registry::meter(self.place, self.action));
        meter.tally.count.add_one();
        meter.tally_operands(&self.operands, self.action);
        if a.kind() == Kind::Carried || b.kind() == Kind::Carried {
            return self.result(order(self.beyond_range(a), self.beyond_range(b)));
        }
        let (ours, theirs) = (self.result(self.order), self.result(order(a.truth, b.truth)));
        // Where the numbers are equal, a tiny difference between the shadows is only `f64`'s rounding.
        if ours != theirs
            && (self.order != 0 || !self.differ_by_noise())
            && meter.tally.departures.add_one() == 1
        {
            let origin =
                if a.error() > b.error() || a.kind() == Kind::Lost { a.mark } else { b.mark };
            let (value, truth) = (ours.into(), theirs.into());
            journal::note(
                meter,
                self.place,
                &Note { topic: Topic::Flip, operands: &self.operands, value, truth, origin },
            );
        }
        ours
    }

    fn differ_by_noise(&self) -> bool {
        let [a, b] = self.operands.map(|operand| operand.truth);
        a.is_finite() && (a - b).abs() <= NOISE * a.abs().max(self.action.step)
    }

    /// The value to compare when an operand is out of range and carried on by its shadow. `MIN` and
    /// `MAX` count as infinite, since those of a float would lie beyond that operand too.
    fn beyond_range(&self, number: &Sample) -> f64 {
        match number.kind() {
            Kind::Carried => number.truth,
            Kind::Limit if number.value.abs() >= self.action.end - self.action.step => {
                f64::INFINITY.copysign(number.value)
            }
            _ => number.value,
        }
    }
}

fn order(a: f64, b: f64) -> i8 {
    a.partial_cmp(&b).map_or(UNORDERED, |order| order as i8)
}

/// Makes and records the comparison that is number `WHICH` in `< <= > >= == != cmp`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub(crate) const fn compare_as<const WHICH: usize, T: Primitive>(a: T, b: T) -> i8 {
    compare_samples::<WHICH, T>([Sample::of(a), Sample::of(b)], compare(a, b, UNORDERED))
}

/// The same for `operands` of the type `T` whose `order` is known.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub(super) const fn compare_samples<const WHICH: usize, T: Primitive>(
    operands: [Sample; 2],
    order: i8,
) -> i8 {
    const NAMES: [&str; 7] = ["lt", "le", "gt", "ge", "eq", "ne", "cmp"];
    let comparison = Comparison {
        action: const { &Action::of::<T>(NAMES[WHICH], Family::Plain) },
        place: Location::caller(),
        results: const { results(NAMES[WHICH]) },
        operands,
        order,
    };
    match T::FORMAT {
        Some(_) => by_phase!((&comparison,), Comparison::unrecorded, Comparison::recorded),
        None => comparison.unrecorded(),
    }
}

/// A comparison in a `const fn`. `WHICH` counts through `< <= > >= == !=`.
#[track_caller]
pub const fn compare_by<const WHICH: usize, T: Primitive>(a: T, b: T) -> bool {
    compare_as::<WHICH, T>(a, b) != 0
}
