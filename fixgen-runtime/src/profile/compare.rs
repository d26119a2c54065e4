//! Comparisons, which go by the bits as ever, and are recorded where the shadows disagree.

use core::cmp::Ordering;
use core::panic::Location;

use super::by_phase;
use super::journal::{Note, Topic};
use super::judge::NOISE;
use super::operation::Operation;
use super::ops::operation;
use super::shadow::{Kind, Place, Sample};
use super::tally;
use crate::expansion::{Primitive, compare};
use crate::{Fixed, Raw};

/// The result of each comparison for less, equal and greater.
const fn results(name: &str) -> [i8; 3] {
    match name.as_bytes() {
        b"lt" => [1, 0, 0],
        b"le" => [1, 1, 0],
        b"gt" => [0, 0, 1],
        b"ge" => [0, 1, 1],
        b"eq" => [0, 1, 0],
        b"ne" => [1, 0, 1],
        _ => [-1, 0, 1],
    }
}

/// One comparison that has been made.
struct Comparison {
    operation: &'static Operation,
    place: Place,
    results: [i8; 3],
    operands: [Sample; 2],
    /// −1, 0 or 1.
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
        let ([a, b], site) = (&self.operands, tally::site(self.place, self.operation));
        site.tally.count.add_one();
        site.tally_operands(&self.operands, self.operation);
        if a.kind() == Kind::Carried || b.kind() == Kind::Carried {
            return self.result(order(self.beyond_range(a), self.beyond_range(b)));
        }
        let (ours, theirs) = (self.result(self.order), self.result(order(a.truth, b.truth)));
        // Between equal numbers, a hair's difference is the rounding of the shadows themselves.
        if ours != theirs
            && (self.order != 0
                || (a.truth - b.truth).abs() > NOISE * a.truth.abs().max(self.operation.step))
            && site.tally.departures.add_one() == 1
        {
            let origin = if a.error() > b.error() { a.mark } else { b.mark };
            let (value, truth) = (ours.into(), theirs.into());
            site.note(
                self.place,
                &Note { topic: Topic::Flip, operands: &self.operands, value, truth, origin },
            );
        }
        ours
    }

    /// Where a number stands beside one that is out of range. `MAX` is beyond any, as a float's is.
    fn beyond_range(&self, number: &Sample) -> f64 {
        match number.kind() {
            Kind::Carried => number.truth,
            Kind::Limit if number.value.abs() >= self.operation.end - self.operation.step => {
                f64::INFINITY.copysign(number.value)
            }
            _ => number.value,
        }
    }
}

fn order(a: f64, b: f64) -> i8 {
    i8::from(a > b) - i8::from(a < b)
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
const fn decide<T: Primitive>(operation: &'static Operation, results: [i8; 3], a: T, b: T) -> i8 {
    let (place, operands) = (Location::caller(), [Sample::of(a), Sample::of(b)]);
    let comparison = Comparison { operation, place, results, operands, order: compare(a, b) };
    match T::FRAC_BITS {
        Some(_) => by_phase!((&comparison,), Comparison::unrecorded, Comparison::recorded),
        None => comparison.unrecorded(),
    }
}

/// A comparison in a `const fn`. `WHICH` counts through `< <= > >= == !=`.
#[track_caller]
pub const fn compare_by<const WHICH: usize, T: Primitive>(a: T, b: T) -> bool {
    const NAMES: [&str; 6] = ["lt", "le", "gt", "ge", "eq", "ne"];
    decide(const { &Operation::of::<T>(NAMES[WHICH]) }, const { results(NAMES[WHICH]) }, a, b) != 0
}

macro_rules! comparisons {
    ($($name:ident)* -> $out:ty, $result:ident => $convert:expr) => {$(
        #[inline]
        #[track_caller]
        fn $name(&self, other: &Self) -> $out {
            let results = const { results(stringify!($name)) };
            let $result = decide(operation!(stringify!($name), Self), results, *self, *other);
            $convert
        }
    )*};
}

#[allow(clippy::partialeq_ne_impl, reason = "`!=` must tell its own caller")]
impl<I: Raw, const F: u32> PartialEq for Fixed<I, F> {
    comparisons!(eq ne -> bool, result => result != 0);
}

impl<I: Raw, const F: u32> Eq for Fixed<I, F> {}

impl<I: Raw, const F: u32> PartialOrd for Fixed<I, F> {
    comparisons!(lt le gt ge -> bool, result => result != 0);

    #[inline]
    #[track_caller]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<I: Raw, const F: u32> Ord for Fixed<I, F> {
    comparisons!(cmp -> Ordering, result => result.cmp(&0));
}
