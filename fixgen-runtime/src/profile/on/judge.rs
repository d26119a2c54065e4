//! Compares one result with its shadow, and tallies what that shows.

use fixgen_definitions::records::Topic;

use super::action::Family;
use super::event::{Event, Ruling, Verdict};
use super::journal::{self, Note};
use super::meter::Meter;
use super::shadow::{Kind, Mark, Sample, Shadow, power_of_two};
use super::{registry, world};
use crate::kernel::ErrorKind;

/// A shadow that is this small, relative to the operands, is a zero plus the rounding of `f64`.
pub(super) const NOISE: f64 = power_of_two(-44);

impl Event {
    /// Records all that there is to record, and gives the result's shadow.
    #[cold]
    #[inline(never)]
    pub(super) fn judge(&self) -> Ruling {
        if world::shadows_lead() {
            let (truth, verdict) = if self.truth.is_finite() {
                (self.truth, Verdict::Replaced)
            } else {
                (self.value, Verdict::Stands)
            };
            return Ruling::new(Shadow::new(truth, Kind::Computed), verdict);
        }
        let meter = registry::meter(self.place, self.action);
        meter.tally.count.add_one();
        meter.tally.discarded_error.raise(self.discarded_error());
        if self.is_special() {
            return self.judge_special(meter);
        }
        let origin = self.origin(meter);
        let is_ordinary = self.failure.is_none()
            && self.truth.is_finite()
            && self.operands.iter().all(|operand| operand.kind() < Kind::Limit);
        if !is_ordinary {
            return self.judge_unusual(meter, origin);
        }
        let kind = self.measure(meter, self.truth, Kind::Computed);
        Ruling::new(Shadow::marked(self.truth, origin.with(kind)), Verdict::Stands)
    }

    pub(super) fn operands(&self) -> &[Sample] {
        &self.operands[..self.arity]
    }

    /// Tallies a result that fits, and gives its kind.
    #[inline(always)]
    fn measure(&self, meter: &Meter, truth: f64, kind: Kind) -> Kind {
        let (tally, size, error) = (&meter.tally, truth.abs(), (self.value - truth).abs());
        self.tally_range(meter, truth);
        tally.worst_error.raise(error);
        if size < tally.smallest.get() && size > 0.0 || self.value == 0.0 && self.local != 0.0 {
            self.tally_small(meter, size);
        }
        let peak = tally.max.get().max(-tally.min.get());
        if peak < 1.0 && error > meter.share_of(peak) && self.is_own_error(meter, truth) {
            if tally.own_error.get() == 0.0 {
                self.note(meter, Topic::Coarse);
            }
            tally.own_error.raise(error);
        }
        let tolerance = meter.tolerance(peak);
        let kind = if error > tolerance { self.depart(meter, kind) } else { kind };
        if error > tolerance * tally.excess.get() && kind != Kind::Lost {
            tally.excess.raise(error / tolerance);
        }
        if error <= meter.tolerance(0.0) * tally.excess.get().min(1.0) {
            meter.harmless_error.raise(error);
        }
        kind
    }

    /// Whether this site or a constant of its made the error, of a result that is not just what a
    /// difference left over. Such a rest has no peak to be judged by.
    fn is_own_error(&self, meter: &Meter, truth: f64) -> bool {
        let is_rounded = self.action.family == Family::Scaling || self.value != self.local;
        let is_sound = (self.local - truth).abs() <= truth.abs() / 2.0;
        is_rounded
            && is_sound
            && !matches!(self.action.family, Family::Stepped(_))
            && self.origin(meter).origin() == meter.mark().origin()
    }

    #[inline(always)]
    fn tally_range(&self, meter: &Meter, truth: f64) {
        meter.tally.min.lower(truth);
        meter.tally.max.raise(truth);
        meter.reach(truth.abs(), self.action);
        meter.tally_operands(self.operands(), self.action);
    }

    fn tally_small(&self, meter: &Meter, size: f64) {
        let largest_operand =
            self.operands().iter().map(|operand| operand.truth.abs()).fold(0.0, f64::max);
        let vanished = self.has_vanished(size);
        let is_noise = self.action.family != Family::Scaling && size <= NOISE * largest_operand;
        if is_noise || (self.value == 0.0 && self.local != 0.0 && !vanished) {
            return;
        }
        meter.tally.smallest.lower(size);
        if vanished {
            meter.tally.largest_vanished.raise(size);
            if meter.tally.vanished.add_one() == 1 {
                self.note(meter, Topic::Vanished);
            }
        }
    }

    /// Tallies a result that is beyond the tolerance.
    #[cold]
    fn depart(&self, meter: &Meter, kind: Kind) -> Kind {
        let inherited = (self.local - self.truth).abs();
        let jumped = matches!(self.action.family, Family::Stepped(least) if inherited > least)
            && self.operands().iter().all(|operand| inherited > 8.0 * operand.error());
        if meter.tally.departures.add_one() == 1 {
            self.note(meter, if jumped { Topic::Jump } else { Topic::Departure });
        }
        if jumped { Kind::Lost } else { kind }
    }

    /// A failure, a shadow with no result, or an operand that is not an ordinary number.
    #[cold]
    fn judge_unusual(&self, meter: &Meter, origin: Mark) -> Ruling {
        let overflowed = self.failure == Some(ErrorKind::Overflow);
        // Where the `f64` formula has no finite result, the shadow restarts from the number itself.
        let truth = match self.truth {
            truth if truth.is_finite() => truth,
            truth if overflowed && truth.is_infinite() && !self.is_of_limit() => {
                f64::MAX.copysign(truth)
            }
            _ => self.value,
        };
        let ruling = |kind: Kind, verdict: Verdict| {
            Ruling::new(Shadow::marked(truth, origin.with(kind)), verdict)
        };

        if self.has(Kind::Carried) && (self.truth.is_finite() || overflowed) {
            self.tally_shadow(meter, truth);
            if self.fits(truth) || !overflowed {
                return ruling(Kind::Carried, Verdict::Replaced);
            }
            meter.tally.overflows.add_one();
            meter.tally.inherited_overflows.add_one();
            return ruling(Kind::Carried, Verdict::ReplacedOverflow);
        }
        if self.failure.is_some() {
            self.tally_failure(meter, overflowed);
        }
        let carries = overflowed && meter.is_recorded();
        let is_undefined = self.failure.is_some() && !overflowed && !self.truth.is_finite();
        if is_undefined || self.is_of_limit() {
            meter.tally.min.lower(truth);
            meter.tally.max.raise(truth);
            // An undefined result saturates. At `MIN` or `MAX` that depends on the format; at 0 it does not.
            let is_ordinary = !self.is_of_limit() && self.value.abs() < self.action.end / 2.0;
            let shadow = Shadow::new(
                self.truth_at_limit(),
                if is_ordinary { Kind::Input } else { Kind::Limit },
            );
            return Ruling::new(shadow, if carries { Verdict::Saturates } else { Verdict::Stands });
        }
        if self.failure.is_none() {
            return ruling(self.measure_unless_lost(meter, truth), Verdict::Stands);
        }
        self.tally_lost(meter, truth);
        ruling(Kind::Lost, if carries { Verdict::Carries } else { Verdict::Stands })
    }

    /// What the floats make of a limit: an infinity stays one, and `MAX` absorbs what is added to it.
    fn truth_at_limit(&self) -> f64 {
        let is_huge = |operand: &&Sample| {
            operand.truth.abs() >= self.action.end / 2.0 && operand.kind() == Kind::Limit
        };
        let mut huge = self.operands().iter().filter(is_huge);
        match (huge.next(), huge.next()) {
            (Some(_), _) if self.truth.is_infinite() => self.truth,
            (Some(limit), None) if matches!(self.action.name, "add" | "sub") => {
                limit.truth.copysign(self.truth)
            }
            _ => self.value,
        }
    }

    /// [`Self::measure`], for a result that may be far from its shadow because an operand is.
    pub(super) fn measure_unless_lost(&self, meter: &Meter, truth: f64) -> Kind {
        let is_lost = self.has(Kind::Lost) && (self.value - truth).abs() > self.action.step;
        if is_lost {
            meter.tally.reach.raise(truth.abs());
        }
        self.measure(meter, truth, if is_lost { Kind::Lost } else { Kind::Computed })
    }

    /// Tallies the range and the error of a result that failed.
    pub(super) fn tally_lost(&self, meter: &Meter, truth: f64) {
        self.tally_shadow(meter, truth);
        meter.tally.worst_error.raise((self.saturated() - truth).abs());
        if self.fits(truth) && !self.has(Kind::Lost) {
            // The float code had no trouble here, so the operands were not precise enough.
            let relative =
                |operand: &Sample| operand.error() / operand.value.abs().max(operand.truth.abs());
            let worst = self.operands().iter().map(relative).fold(0.0, f64::max);
            meter.tally.excess.raise(worst / meter.tolerance(1.0));
        }
    }

    pub(super) fn fits(&self, truth: f64) -> bool {
        (-self.action.end..self.action.end).contains(&truth)
    }

    /// The result, with an end of the range in place of an infinity and 0 in place of NaN.
    pub(super) fn saturated(&self) -> f64 {
        if self.value.is_nan() { 0.0 } else { self.value.clamp(-self.action.end, self.action.end) }
    }

    fn has(&self, kind: Kind) -> bool {
        self.operands().iter().any(|operand| operand.kind() == kind)
    }

    /// Tallies a result of which only the shadow is right.
    pub(super) fn tally_shadow(&self, meter: &Meter, truth: f64) {
        self.tally_range(meter, truth);
        meter.tally.reach.raise(truth.abs());
        if truth != 0.0 {
            meter.tally.smallest.lower(truth.abs());
        }
    }

    pub(super) fn tally_failure(&self, meter: &Meter, overflowed: bool) {
        let tally = &meter.tally;
        if !overflowed {
            if tally.undefined.add_one() == 1 {
                self.note(meter, Topic::Undefined);
            }
        } else {
            let count = tally.overflows.add_one();
            let is_first = match self.has(Kind::Lost) {
                true => tally.inherited_overflows.add_one() == 1,
                false => count == tally.inherited_overflows.get() + 1,
            };
            if is_first {
                self.note(meter, Topic::Overflow);
            }
        }
        let error = (self.value - self.truth).abs().max((self.wrapped - self.truth).abs());
        let departs = match self.truth.is_finite() {
            true if !self.value.is_finite() => true,
            true => error > meter.tolerance(self.truth.abs()) || !overflowed && error > 0.0,
            false => overflowed,
        };
        if departs && tally.departures.add_one() == 1 {
            self.note(meter, Topic::Departure);
        }
    }

    /// Whether a limit of the format dominates the result, as in `MAX / 2.0` but not in `x + EPSILON`.
    pub(super) fn is_of_limit(&self) -> bool {
        let mut limits = self.operands().iter().filter(|operand| operand.kind() == Kind::Limit);
        let mut others = self.operands().iter().filter(|operand| operand.kind() != Kind::Limit);
        match self.action.family {
            Family::Scaling => limits.next().is_some(),
            Family::Choice => limits.any(|limit| limit.value == self.value),
            _ => limits.map(|limit| limit.value.abs()).reduce(f64::max).is_some_and(|limit| {
                others.all(|other| limit >= other.truth.abs()) || limit.is_nan()
            }),
        }
    }

    #[cold]
    fn note(&self, meter: &Meter, topic: Topic) {
        let Self { value, truth, .. } = *self;
        journal::note(
            meter,
            self.place,
            &Note { topic, operands: self.operands(), value, truth, origin: self.origin(meter) },
        );
    }
}
