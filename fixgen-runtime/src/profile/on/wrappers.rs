//! For each operation, a function that takes its operands and its outcome, and adds the shadow.

use core::panic::Location;
use core::time::Duration;

use super::accumulator::Accumulator;
use super::action::Action;
use super::action::Family::{Choice, Plain, Scaling, Stepped};
use super::event::{Event, Verdict, fold, follow};
use super::layout::{number, raw_of};
use super::shadow::{Kind, Mark, Sample, Shadow, power_of_two, scaled};
use super::{truth, world};
use crate::kernel::{Error, ErrorKind, Outcome};
use crate::word::{Number, Primitive, format_of};

/// An [`Outcome`] that has been recorded.
#[derive(Clone, Copy)]
pub(crate) struct Observed<T> {
    pub(crate) saturated: T,
    pub(crate) wrapped: T,
    pub(crate) error: Option<Error>,
    /// The result under the checked policy, if that `carries` on.
    carried: T,
    /// Whether the checked policy gives a result. It does after a recorded overflow too, so that one
    /// run finds them all.
    carries: bool,
}

macro_rules! policies {
    ($($policy:ident -> $out:ty),*) => {$(
        #[inline(always)]
        pub(crate) const fn $policy(self) -> $out {
            self.outcome().$policy()
        }
    )*};
}

impl<T: Copy> Observed<T> {
    policies!(option -> Option<T>, saturating -> T, wrapping -> T);

    #[inline(always)]
    #[track_caller]
    pub(crate) const fn checked(self) -> T {
        if self.carries { self.carried } else { self.outcome().checked() }
    }

    /// What [`Self::checked`] gives, with an error in place of its panic.
    #[inline(always)]
    pub(crate) const fn result(self) -> Result<T, Error> {
        if self.carries { Ok(self.carried) } else { self.outcome().result() }
    }

    #[inline(always)]
    const fn outcome(self) -> Outcome<T> {
        Outcome { saturated: self.saturated, wrapped: self.wrapped, error: self.error }
    }
}

/// The action `$name`, with a result of the format `$format`.
macro_rules! action {
    ($name:ident, $family:expr, $format:ty) => {
        const { &Action::new::<$format>(stringify!($name), $family) }
    };
}

/// Records an outcome, and gives its results their shadow.
///
/// `local` is what the operation makes of the operands' values, and `truth` of their shadows.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub(super) const fn observe<T: Number, const N: usize>(
    action: &'static Action,
    operands: [Sample; N],
    [local, truth]: [f64; 2],
    Outcome { saturated, wrapped, error }: Outcome<T>,
) -> Observed<T> {
    let format = const { format_of::<T>() };
    let (place, value) = (Location::caller(), scaled(raw_of(saturated), format));
    let failure = match error {
        Some(error) => Some(error.kind),
        None if format.is_extended && !value.is_finite() => Some(ErrorKind::Overflow),
        None => None,
    };
    let operands = [
        operands[0],
        if N > 1 { operands[1] } else { Sample::NONE },
        if N > 2 { operands[2] } else { Sample::NONE },
    ];
    let event = Event {
        action,
        place,
        operands,
        arity: N,
        value,
        local,
        truth,
        failure,
        wrapped: if failure.is_some() { scaled(raw_of(wrapped), format) } else { 0.0 },
    };
    let ruling = by_phase!((event,), fold, follow);
    let (shadow, verdict) = (ruling.shadow(), ruling.verdict());
    let (saturated, wrapped) = (number(raw_of(saturated), shadow), number(raw_of(wrapped), shadow));
    if let Verdict::Stands = verdict {
        return Observed {
            saturated,
            wrapped,
            error,
            carried: saturated,
            carries: error.is_none(),
        };
    }
    let (raw, mark) = stand_in::<T>(shadow.truth(), shadow.mark());
    let nearest = number(raw, Shadow::marked(shadow.truth(), mark));
    let (saturated, wrapped, error, carried) = match verdict {
        Verdict::Stands | Verdict::Saturates => (saturated, wrapped, error, saturated),
        Verdict::Carries => (saturated, wrapped, error, nearest),
        Verdict::Replaced => (nearest, nearest, None, nearest),
        Verdict::ReplacedOverflow => (nearest, nearest, error, nearest),
    };
    Observed { saturated, wrapped, error, carried, carries: true }
}

/// The raw value of a `Qm_n` that is nearest to a shadow, and its mark.
#[cold]
#[inline(never)]
const fn stand_in<T: Number>(truth: f64, origin: Mark) -> (i128, Mark) {
    let (steps, format) =
        (truth::round_ties_even(truth * power_of_two(T::POINT as i32)), format_of::<T>());
    let (raw, max) = (steps as i128, format.max_raw());
    match steps.abs() < power_of_two(127) && format.holds(raw) {
        true => (raw, origin.with(Kind::Computed)),
        false if steps.is_nan() => (0, origin.with(Kind::Carried)),
        false if raw > 0 => (max, origin.with(Kind::Carried)),
        false => (!max, origin.with(Kind::Carried)),
    }
}

macro_rules! wrapper {
    ($constness:tt $name:ident $arguments:tt {}) => {};
    ([$($constness:tt)?] $name:ident($($arg:ident),*) { $family:expr, $($formula:tt)* }) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[track_caller]
        pub(crate) $($constness)? fn $name<T: Number + Primitive>(
            first: T,
            $($arg: impl Primitive,)*
            outcome: Outcome<T>,
        ) -> Observed<T> {
            let first = Sample::of(first);
            $(let $arg = Sample::of($arg);)*
            let results =
                [truth::$name(first.value, $($arg.value),*), truth::$name(first.truth, $($arg.truth),*)];
            observe(action!($name, $family, T), [first, $($arg),*], results, outcome)
        }
    };
}

macro_rules! wrappers {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {$(
        wrapper!($constness $name($($arg),*) $shadow);
    )*};
}
fixgen_definitions::for_each_operation!(wrappers);

/// Records a sine and a cosine, as a site each.
#[track_caller]
pub(crate) fn sin_cos<T: Number + Primitive>(
    x: T,
    Outcome { saturated, wrapped, error }: Outcome<(T, T)>,
) -> Observed<(T, T)> {
    // The only failure is a result of 1 in `Q1_n`, so it belongs to the result that is at `MAX`.
    let part = |saturated, wrapped| {
        let is_max = raw_of(saturated) == format_of::<T>().max_raw();
        Outcome { saturated, wrapped, error: error.filter(|_| is_max) }
    };
    let (sin, cos) = (sin(x, part(saturated.0, wrapped.0)), cos(x, part(saturated.1, wrapped.1)));
    Observed {
        saturated: (sin.saturated, cos.saturated),
        wrapped: (sin.wrapped, cos.wrapped),
        error: sin.error.or(cos.error),
        carried: (sin.carried, cos.carried),
        carries: sin.carries && cos.carries,
    }
}

macro_rules! conversions {
    ($($name:ident($source:ident: $ty:ty) = $sample:expr;)*) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[track_caller]
        pub(crate) const fn $name<T: Number>($source: $ty, outcome: Outcome<T>) -> Observed<T> {
            let source = world::imported(Location::caller(), $sample);
            observe(action!($name, Plain, T), [source], [source.value, source.truth], outcome)
        }
    )*};
}

conversions! {
    cast(source: impl Primitive) = Sample::of(source);
    to_format(source: impl Primitive) = Sample::of(source);
    from_int(whole: i64) = Sample::outside(whole as f64);
    from_f32(float: f32) = Sample::outside(float as f64);
    from_f64(float: f64) = Sample::outside(float);
    from_duration(ratio: (Duration, Duration)) = Sample::outside(ratio.0.div_duration_f64(ratio.1));
}

/// A cast of `number` to an integer, whose result is `whole`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub(crate) const fn to_int<T: Primitive>(number: T, whole: i64) -> i64 {
    let (source, _) = (Sample::of(number), world::exported(number));
    let (value, truth) = (whole as f64, truth::trunc(source.truth));
    let action = const { &Action::of::<T>("to_int", Stepped(0.0)) };
    let (place, operands) = (Location::caller(), [source, Sample::NONE, Sample::NONE]);
    let event = Event {
        action,
        place,
        operands,
        arity: 1,
        value,
        local: value,
        truth,
        failure: None,
        wrapped: 0.0,
    };
    match by_phase!((event,), fold, follow).verdict() {
        Verdict::Replaced => truth as i64,
        _ => whole,
    }
}

macro_rules! reductions {
    ($($name:ident: $family:expr),*) => {$(
        #[track_caller]
        pub(crate) fn $name<T: Number>(taken: Accumulator, outcome: Outcome<T>) -> Observed<T> {
            observe(action!($name, $family, T), taken.operands, taken.results, outcome)
        }
    )*};
}
reductions!(sum: Plain, product: Scaling, dot: Plain);
