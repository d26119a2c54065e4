//! For each operation, a function that takes its operands and its outcome, and adds the shadow.

use core::panic::Location;
use core::time::Duration;

use super::event::{Event, Verdict, fold, follow};
use super::operation::Operation;
use super::shadow::{Kind, Mark, Sample, Shadow, power_of_two, raw_of, scaled, shadowed};
use super::{by_phase, truth};
use crate::expansion::Primitive;
use crate::kernel::Outcome;
use crate::number::ops;
use crate::{Error, Fixed, FixedPoint, Raw};

/// An [`Outcome`] that has been recorded.
#[derive(Clone, Copy)]
pub(crate) struct Observed<T> {
    pub(crate) saturated: T,
    pub(crate) wrapped: T,
    pub(crate) error: Option<Error>,
    /// What the checked policy goes on with, if it `carries` on and does not panic.
    carried: T,
    pub(crate) carries: bool,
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

/// The operation `$name` with a result of the format `$format`.
macro_rules! operation {
    ($name:expr, $format:ty) => {
        const { &Operation::new::<$format>($name) }
    };
}
pub(super) use operation;

/// `local` is what the operation makes of the operands' values, and `truth` of their shadows.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
const fn observe<T: FixedPoint, const N: usize>(
    operation: &'static Operation,
    operands: [Sample; N],
    [local, truth]: [f64; 2],
    Outcome { saturated, wrapped, error }: Outcome<T>,
) -> Observed<T> {
    let failure = match error {
        Some(error) => Some(error.kind),
        None => None,
    };
    let (place, value) = (Location::caller(), scaled(raw_of(saturated), T::FRAC_BITS));
    let operands = [
        operands[0],
        if N > 1 { operands[1] } else { Sample::NONE },
        if N > 2 { operands[2] } else { Sample::NONE },
    ];
    let event = Event {
        operation,
        place,
        operands,
        arity: N,
        value,
        local,
        truth,
        failure,
        wrapped: raw_of(wrapped),
    };
    let ruling = by_phase!((event,), fold, follow);
    let (shadow, verdict) = (ruling.shadow(), ruling.verdict());
    let (saturated, wrapped) = (shadowed(saturated, shadow), shadowed(wrapped, shadow));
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
    let nearest =
        shadowed(Fixed::<_, 0>::wrap(raw).as_steps_of(), Shadow::marked(shadow.truth(), mark));
    let (saturated, wrapped, error, carried) = match verdict {
        Verdict::Stands | Verdict::Saturates => (saturated, wrapped, error, saturated),
        Verdict::Carries => (saturated, wrapped, error, nearest),
        Verdict::Replaced => (nearest, nearest, None, nearest),
        Verdict::ReplacedOverflow => (nearest, nearest, error, nearest),
    };
    Observed { saturated, wrapped, error, carried, carries: true }
}

/// The raw value nearest to a shadow, and its mark.
#[cold]
#[inline(never)]
const fn stand_in<T: FixedPoint>(truth: f64, origin: Mark) -> (i64, Mark) {
    let steps = ops::from_f64::<T::Raw, 0>(truth * power_of_two(T::FRAC_BITS as i32));
    let kind = if steps.error.is_some() { Kind::Carried } else { Kind::Computed };
    (steps.saturated.wide(), origin.with(kind))
}

macro_rules! wrapper {
    // Its two results are a site each.
    ([] sin_cos()) => {};
    ([$($constness:tt)?] $name:ident($($arg:ident: $ty:tt),*)) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[track_caller]
        pub(crate) $($constness)? fn $name<I: Raw, const F: u32>(
            first: Fixed<I, F>,
            $($arg: wrapper!(@type $ty),)*
            outcome: Outcome<Fixed<I, F>>,
        ) -> Observed<Fixed<I, F>> {
            let first = Sample::of(first);
            $(let $arg = Sample::of($arg);)*
            let results =
                [truth::$name(first.value, $($arg.value),*), truth::$name(first.truth, $($arg.truth),*)];
            observe(operation!(stringify!($name), Fixed<I, F>), [first, $($arg),*], results, outcome)
        }
    };
    (@type Self) => { Fixed<I, F> };
    (@type $other:ty) => { $other };
}

macro_rules! wrappers {
    ($(
        $(#[$doc:meta])* $kind:ident $constness:tt $name:ident $arguments:tt -> $out:ty => $($form:ident)*;
    )*) => {$(
        wrapper!($constness $name $arguments);
    )*};
}
fixgen_definitions::for_each_operation!(wrappers);
wrapper!([const] floor());
wrapper!([const] trunc());
wrapper!([const] fract());
wrapper!([const] min(other: Self));
wrapper!([const] max(other: Self));
wrapper!([const] midpoint(other: Self));

#[track_caller]
pub(crate) fn sin_cos<I: Raw, const F: u32>(
    x: Fixed<I, F>,
    Outcome { saturated, wrapped, error }: Outcome<(Fixed<I, F>, Fixed<I, F>)>,
) -> Observed<(Fixed<I, F>, Fixed<I, F>)> {
    // A failure can only be a result of 1 in `Q1_n`.
    let part = |saturated, wrapped| {
        let is_held = Fixed::<I, F>::wide(saturated) == Fixed::<I, F>::MAX.wide();
        Outcome { saturated, wrapped, error: error.filter(|_| is_held) }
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
        pub(crate) const fn $name<T: FixedPoint>($source: $ty, outcome: Outcome<T>) -> Observed<T> {
            let source = $sample;
            observe(operation!(stringify!($name), T), [source], [source.value, source.truth], outcome)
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
    let source = Sample::of(number);
    let (value, truth) = (whole as f64, truth::trunc(source.truth));
    let operation = const { &Operation::of::<T>("to_int") };
    let (place, operands) = (Location::caller(), [source, Sample::NONE, Sample::NONE]);
    let event = Event {
        operation,
        place,
        operands,
        arity: 1,
        value,
        local: value,
        truth,
        failure: None,
        wrapped: 0,
    };
    match by_phase!((event,), fold, follow).verdict() {
        Verdict::Replaced => truth as i64,
        _ => whole,
    }
}

/// The operands of a sum or a product, gathered as they go by.
pub(crate) struct Terms {
    is_product: bool,
    /// The result so far, from the values and from the shadows.
    results: [f64; 2],
    /// The term with the largest error, and the largest number that has had to fit.
    operands: [Sample; 2],
}

impl Terms {
    pub(crate) fn new(name: &str) -> Self {
        let is_product = name == "product";
        let results = [if is_product { 1.0 } else { 0.0 }; 2];
        Self { is_product, results, operands: [Sample::NONE; 2] }
    }

    pub(crate) fn take(&mut self, term: impl Primitive) {
        let (term, [value, truth]) = (Sample::of(term), self.results);
        self.note(term);
        if self.is_product {
            self.results = [value * term.value, truth * term.truth];
            self.note(Sample::partial(self.results[1].clamp(f64::MIN, f64::MAX)));
        } else {
            self.results = [value + term.value, truth + term.truth];
        }
    }

    pub(crate) fn take_product(&mut self, factors: [impl Primitive; 2]) {
        let ([a, b], [value, truth]) = (factors.map(Sample::of), self.results);
        self.note(a);
        self.note(b);
        self.results = [value + a.value * b.value, truth + a.truth * b.truth];
    }

    fn note(&mut self, term: Sample) {
        let [worst, largest] = &mut self.operands;
        let rank = |term: &Sample| (term.kind().max(Kind::Limit), term.error());
        if rank(&term) >= rank(worst) {
            *worst = term;
        }
        if term.truth.abs() >= largest.truth.abs() {
            *largest = term;
        }
    }
}

macro_rules! reductions {
    ($($name:ident)*) => {$(
        #[track_caller]
        pub(crate) fn $name<T: FixedPoint>(terms: Terms, outcome: Outcome<T>) -> Observed<T> {
            observe(operation!(stringify!($name), T), terms.operands, terms.results, outcome)
        }
    )*};
}
reductions!(sum product dot);
