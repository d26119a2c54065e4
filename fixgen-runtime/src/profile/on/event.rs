//! One operation that has been carried out, and the fast path for one that sets no new extreme.

use core::hint::select_unpredictable;

use super::action::{Action, Family};
use super::meter::Meter;
use super::registry;
use super::shadow::{Kind, Mark, Place, Sample, Shadow};
use crate::kernel::ErrorKind;

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) action: &'static Action,
    pub(super) place: Place,
    /// Past `arity`, they are [`Sample::NONE`].
    pub(super) operands: [Sample; 3],
    pub(super) arity: usize,
    /// The result, saturated.
    pub(super) value: f64,
    /// The result from the operands' values, before rounding.
    pub(super) local: f64,
    /// The result from the operands' shadows.
    pub(super) truth: f64,
    /// In `Xm_n`, any result that is not finite counts as an overflow, to keep it off the fast path.
    pub(super) failure: Option<ErrorKind>,
    /// After a failure, the result under the wrapping policy.
    pub(super) wrapped: f64,
}

/// What becomes of a result.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// Each policy does what it does in an ordinary build.
    Stands,
    /// The checked policy goes on with the saturated result.
    Saturates,
    /// The checked policy goes on with the shadow.
    Carries,
    /// Every policy goes on with the shadow, since an operand was out of range and only its shadow
    /// was right.
    Replaced,
    /// As `Replaced`, for a result that is out of range itself.
    ReplacedOverflow,
}

/// A shadow and a verdict, as two words, which are returned in registers.
#[derive(Clone, Copy)]
pub(super) struct Ruling(f64, u64);

impl Ruling {
    #[inline(always)]
    pub(super) const fn new(shadow: Shadow, verdict: Verdict) -> Self {
        Self(shadow.truth(), (verdict as u64) << 32 | shadow.mark().0 as u64)
    }

    #[inline(always)]
    pub(super) const fn shadow(self) -> Shadow {
        Shadow::marked(self.0, Mark(self.1 as u32))
    }

    #[inline(always)]
    pub(super) const fn verdict(self) -> Verdict {
        match self.1 >> 32 {
            0 => Verdict::Stands,
            1 => Verdict::Saturates,
            2 => Verdict::Carries,
            3 => Verdict::Replaced,
            _ => Verdict::ReplacedOverflow,
        }
    }
}

/// Follows an operation in a constant, where nothing is recorded.
pub(super) const fn fold(event: Event) -> Ruling {
    let (mut kind, mut index) = (Kind::Constant, 0);
    while index < event.arity {
        if let special @ (Kind::Limit | Kind::Lost) = event.operands[index].kind() {
            kind = special;
        }
        index += 1;
    }
    let shadow = match event.failure {
        _ if !event.value.is_finite() => Shadow::new(event.value, Kind::Limit),
        None if event.truth.is_finite() => Shadow::new(event.truth, kind),
        None => Shadow::new(event.value, kind),
        Some(_) if event.truth.is_finite() => Shadow::new(event.truth, Kind::Lost),
        Some(_) => Shadow::new(event.value, Kind::Limit),
    };
    Ruling::new(shadow, Verdict::Stands)
}

/// Follows an operation in the program, and records it. A debug build calls the one copy of this,
/// which the command has optimised.
#[cfg_attr(not(debug_assertions), inline(always))]
#[cfg_attr(debug_assertions, inline(never))]
pub(super) fn follow(event: Event) -> Ruling {
    let Event { action, place, operands: [a, b, _], arity, value, local, truth, failure, wrapped } =
        event;
    let follow = match arity {
        1 => follow_in_registers::<1>,
        2 => follow_in_registers::<2>,
        _ => return event.follow(),
    };
    follow(
        action, place, a.mark, b.mark, failure, wrapped, a.value, a.truth, b.value, b.truth, value,
        local, truth,
    )
}

/// [`Event::follow`] out of line. With its arguments in registers, the call at each operator is short.
#[inline(never)]
#[allow(
    clippy::too_many_arguments,
    reason = "a struct would be passed in memory, which is far slower"
)]
fn follow_in_registers<const ARITY: usize>(
    action: &'static Action,
    place: Place,
    a_mark: Mark,
    b_mark: Mark,
    failure: Option<ErrorKind>,
    wrapped: f64,
    a_value: f64,
    a_truth: f64,
    b_value: f64,
    b_truth: f64,
    value: f64,
    local: f64,
    truth: f64,
) -> Ruling {
    let a = Sample { value: a_value, truth: a_truth, mark: a_mark };
    let b = Sample { value: b_value, truth: b_truth, mark: b_mark };
    let operands = [a, if ARITY > 1 { b } else { Sample::NONE }, Sample::NONE];
    Event { action, place, operands, arity: ARITY, value, local, truth, failure, wrapped }.follow()
}

impl Event {
    /// Nearly all events lie within the extremes that their site has seen, and are only counted.
    #[inline(always)]
    fn follow(self) -> Ruling {
        match registry::recent(self.place, self.action) {
            Some(meter) if self.is_routine(meter) => {
                meter.tally.count.add_one();
                let mark = self.origin(meter).with(Kind::Computed);
                Ruling::new(Shadow::marked(self.truth, mark), Verdict::Stands)
            }
            // `judge` takes a reference. Giving it a copy lets the other arm keep the event in registers.
            _ => Self { ..self }.judge(),
        }
    }

    /// Whether [`Self::judge`] would change no extreme and write no note. If so, this has counted the
    /// event among the departures and vanished results, where it is one.
    #[inline(always)]
    fn is_routine(&self, meter: &Meter) -> bool {
        let (tally, size, error) =
            (&meter.tally, self.truth.abs(), (self.value - self.truth).abs());
        let [a, b, c] = &self.operands;
        let is_known = self.failure.is_none()
            && meter.has_seen(a)
            && meter.has_seen(b)
            && meter.has_seen(c)
            && self.discarded_error() <= tally.discarded_error.get()
            && self.truth >= tally.min.get()
            && self.truth <= tally.max.get()
            && (size >= tally.smallest.get() || size == 0.0);
        let vanished = self.has_vanished(size);
        if !is_known || (vanished && size > tally.largest_vanished.get()) {
            return false;
        }
        if error > meter.harmless_error.get() {
            let tolerance = meter.tolerance(tally.max.get().max(-tally.min.get()));
            let may_jump = error > tolerance && matches!(self.action.family, Family::Stepped(_));
            if error > tally.worst_error.get() || error > tolerance * tally.excess.get() || may_jump
            {
                return false;
            }
            if error > tolerance {
                tally.departures.add_one();
            }
        }
        if vanished {
            tally.vanished.add_one();
        }
        true
    }

    /// The largest error of an operand that a choice has passed over.
    #[inline(always)]
    pub(super) fn discarded_error(&self) -> f64 {
        if self.action.family != Family::Choice {
            return 0.0;
        }
        let is_discarded =
            |operand: &&Sample| operand.value != self.value && operand.kind() != Kind::Limit;
        self.operands.iter().filter(is_discarded).map(Sample::error).fold(0.0, f64::max)
    }

    /// Whether rounding made a zero of a result whose shadow has this `size`. The shadow must be
    /// clear of zero too: the sine of a rounded π is not quite zero, yet zero is the right result.
    #[inline(always)]
    pub(super) fn has_vanished(&self, size: f64) -> bool {
        self.value == 0.0 && self.local != 0.0 && size > self.local.abs() / 1024.0
    }

    /// Where most of the result's error was made: at this site, or at the origin of the worst operand
    /// if more of it came with the operands than this site's rounding added.
    #[inline(always)]
    pub(super) fn origin(&self, meter: &Meter) -> Mark {
        let is_scaling = self.action.family == Family::Scaling;
        let [a, b, c] = &self.operands;
        let (a_weight, b_weight) =
            if is_scaling { (b.truth.abs(), a.truth.abs()) } else { (1.0, 1.0) };
        let (a_share, b_share) = (a.error() * a_weight, b.error() * b_weight);
        let worst = match self.arity {
            1 => a.mark,
            3 if c.error() > a_share.max(b_share) => c.mark,
            _ => select_unpredictable(b_share > a_share, b.mark, a.mark),
        };
        let is_inherited = match self.failure {
            None => (self.local - self.truth).abs() > (self.value - self.local).abs(),
            Some(_) => self.truth.abs() < self.action.end,
        };
        select_unpredictable(is_inherited & worst.origin().is_some(), worst, meter.mark())
    }
}
