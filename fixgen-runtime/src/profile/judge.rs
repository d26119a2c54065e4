//! Sets one result against its shadow.

use super::event::{Event, Ruling, Verdict};
use super::journal::{Note, Topic};
use super::operation::Family;
use super::shadow::{Kind, Mark, Sample, Shadow, power_of_two};
use super::tally::{self, Site};
use crate::ErrorKind;

/// A shadow that is this small beside the operands is what their own rounding left of a zero.
pub(super) const NOISE: f64 = power_of_two(-44);

impl Event {
    /// Records all that there is to record, and gives the result's shadow.
    #[cold]
    #[inline(never)]
    pub(super) fn judge(&self) -> Ruling {
        let site = tally::site(self.place, self.operation);
        site.tally.count.add_one();
        let origin = self.origin(site);
        let is_ordinary = self.failure.is_none()
            && self.truth.is_finite()
            && self.operands.iter().all(|operand| operand.kind() < Kind::Limit);
        if !is_ordinary {
            return self.judge_unusual(site, origin);
        }
        let kind = self.measure(site, self.truth, Kind::Computed);
        Ruling::new(Shadow::marked(self.truth, origin.with(kind)), Verdict::Stands)
    }

    fn operands(&self) -> &[Sample] {
        &self.operands[..self.arity]
    }

    /// Tallies a result that fits, and gives its kind.
    #[inline(always)]
    fn measure(&self, site: Site, truth: f64, kind: Kind) -> Kind {
        let (tally, size, error) = (site.tally, truth.abs(), (self.value - truth).abs());
        self.tally_range(site, truth);
        tally.worst_error.raise(error);
        if size < tally.smallest.get() && size > 0.0 || self.value == 0.0 && self.local != 0.0 {
            self.tally_small(site, size);
        }
        let tolerance = site.tolerance(size);
        let kind = if error > tolerance { self.depart(site, kind) } else { kind };
        if error > tolerance * tally.excess.get() && kind != Kind::Lost {
            tally.excess.raise(error / tolerance);
        }
        if error <= site.tolerance(0.0) * tally.excess.get().min(1.0) {
            tally.harmless_error.raise(error);
        }
        kind
    }

    #[inline(always)]
    fn tally_range(&self, site: Site, truth: f64) {
        site.tally.min.lower(truth);
        site.tally.max.raise(truth);
        site.reach(truth.abs(), self.operation);
        site.tally_operands(self.operands(), self.operation);
    }

    fn tally_small(&self, site: Site, size: f64) {
        let largest_operand =
            self.operands().iter().map(|operand| operand.truth.abs()).fold(0.0, f64::max);
        let vanished = self.has_vanished(size);
        let is_noise = self.operation.family != Family::Scaling && size <= NOISE * largest_operand;
        if is_noise || (self.value == 0.0 && self.local != 0.0 && !vanished) {
            return;
        }
        site.tally.smallest.lower(size);
        if vanished {
            site.tally.largest_vanished.raise(size);
            if site.tally.vanished.add_one() == 1 {
                self.note(site, Topic::Vanished);
            }
        }
    }

    /// Tallies a result that is beyond the tolerance.
    #[cold]
    fn depart(&self, site: Site, kind: Kind) -> Kind {
        let inherited = (self.local - self.truth).abs();
        let jumped = matches!(self.operation.family, Family::Stepped(least) if inherited > least)
            && self.operands().iter().all(|operand| inherited > 8.0 * operand.error());
        if site.tally.departures.add_one() == 1 {
            self.note(site, if jumped { Topic::Jump } else { Topic::Departure });
        }
        if jumped { Kind::Lost } else { kind }
    }

    /// A failure, a shadow with no result, or an operand that is not an ordinary number.
    #[cold]
    fn judge_unusual(&self, site: Site, origin: Mark) -> Ruling {
        let overflowed = self.failure == Some(ErrorKind::Overflow);
        // Where the shadow has no result, it starts afresh.
        let truth = match self.truth {
            truth if truth.is_finite() => truth,
            truth if overflowed && truth.is_infinite() && !self.is_of_limit() => {
                f64::MAX.copysign(truth)
            }
            _ => self.value,
        };
        let fits = (-self.operation.end..self.operation.end).contains(&truth);
        let ruling = |kind: Kind, verdict: Verdict| {
            Ruling::new(Shadow::marked(truth, origin.with(kind)), verdict)
        };

        if self.has(Kind::Carried) && (self.truth.is_finite() || overflowed) {
            self.tally_shadow(site, truth);
            if fits || !overflowed {
                return ruling(Kind::Carried, Verdict::Replaced);
            }
            site.tally.overflows.add_one();
            site.tally.inherited_overflows.add_one();
            return ruling(Kind::Carried, Verdict::ReplacedOverflow);
        }
        if self.failure.is_some() {
            self.tally_failure(site, overflowed);
        }
        let carries = overflowed && site.is_recorded();
        let is_undefined = self.failure.is_some() && !overflowed && !self.truth.is_finite();
        if is_undefined || self.is_of_limit() {
            site.tally.min.lower(truth);
            site.tally.max.raise(truth);
            // A stand-in for what does not exist is a property of the format only at its ends.
            let is_ordinary = !self.is_of_limit() && self.value.abs() < self.operation.end / 2.0;
            let shadow =
                Shadow::new(self.value, if is_ordinary { Kind::Input } else { Kind::Limit });
            return Ruling::new(shadow, if carries { Verdict::Saturates } else { Verdict::Stands });
        }
        if self.failure.is_none() {
            let is_lost = self.has(Kind::Lost) && (self.value - truth).abs() > self.operation.step;
            if is_lost {
                site.tally.reach.raise(truth.abs());
            }
            let kind = self.measure(site, truth, if is_lost { Kind::Lost } else { Kind::Computed });
            return ruling(kind, Verdict::Stands);
        }
        self.tally_shadow(site, truth);
        site.tally.worst_error.raise((self.value - truth).abs());
        if fits && !self.has(Kind::Lost) {
            // The float code had no trouble here, so the operands were not precise enough.
            let relative =
                |operand: &Sample| operand.error() / operand.value.abs().max(operand.truth.abs());
            let worst = self.operands().iter().map(relative).fold(0.0, f64::max);
            site.tally.excess.raise(worst / site.tolerance(1.0));
        }
        ruling(Kind::Lost, if carries { Verdict::Carries } else { Verdict::Stands })
    }

    fn has(&self, kind: Kind) -> bool {
        self.operands().iter().any(|operand| operand.kind() == kind)
    }

    /// Tallies a result of which only the shadow is right.
    fn tally_shadow(&self, site: Site, truth: f64) {
        self.tally_range(site, truth);
        site.tally.reach.raise(truth.abs());
        if truth != 0.0 {
            site.tally.smallest.lower(truth.abs());
        }
    }

    fn tally_failure(&self, site: Site, overflowed: bool) {
        let (tally, wrapped) = (site.tally, self.wrapped as f64 * self.operation.step);
        if !overflowed {
            if tally.undefined.add_one() == 1 {
                self.note(site, Topic::Undefined);
            }
        } else {
            let count = tally.overflows.add_one();
            let is_first = match self.has(Kind::Lost) {
                true => tally.inherited_overflows.add_one() == 1,
                false => count == tally.inherited_overflows.get() + 1,
            };
            if is_first {
                self.note(site, Topic::Overflow);
            }
        }
        let error = (self.value - self.truth).abs().max((wrapped - self.truth).abs());
        let departs = match self.truth.is_finite() {
            true => error > site.tolerance(self.truth.abs()) || !overflowed && error > 0.0,
            false => overflowed,
        };
        if departs && tally.departures.add_one() == 1 {
            self.note(site, Topic::Departure);
        }
    }

    /// Whether the result would change with the format, as `MAX / 2.0` does and `x + EPSILON` hardly.
    fn is_of_limit(&self) -> bool {
        let mut limits = self.operands().iter().filter(|operand| operand.kind() == Kind::Limit);
        let mut others = self.operands().iter().filter(|operand| operand.kind() != Kind::Limit);
        match self.operation.family {
            Family::Scaling => limits.next().is_some(),
            Family::Choice => limits.any(|limit| limit.value == self.value),
            _ => limits.map(|limit| limit.value.abs()).reduce(f64::max).is_some_and(|limit| {
                others.all(|other| limit >= other.truth.abs()) || limit.is_nan()
            }),
        }
    }

    #[cold]
    fn note(&self, site: Site, topic: Topic) {
        let Self { value, truth, .. } = *self;
        site.note(
            self.place,
            &Note { topic, operands: self.operands(), value, truth, origin: self.origin(site) },
        );
    }
}
