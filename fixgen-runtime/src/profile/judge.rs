//! Sets one result against its shadow.

use super::event::{Event, Ruling, Verdict};
use super::journal::{Note, Topic};
use super::operation::{Family, Operation};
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
            let (shadow, verdict) = self.follow_unusual(site, origin);
            return Ruling::new(shadow, verdict);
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

    #[cold]
    fn follow_unusual(&self, site: Site, origin: Mark) -> (Shadow, Verdict) {
        let has = |kind: Kind| self.operands().iter().any(|operand| operand.kind() == kind);
        let (tally, &Operation { end, step, .. }) = (site.tally, self.operation);
        let overflowed = self.failure == Some(ErrorKind::Overflow);
        // Where the shadow has no result, it starts afresh.
        let truth = match self.truth {
            truth if truth.is_finite() => truth,
            truth if overflowed && truth.is_infinite() && !self.is_of_limit() => {
                f64::MAX.copysign(truth)
            }
            _ => self.value,
        };
        let fits = (-end..end).contains(&truth);
        let shadow = |kind: Kind| Shadow::marked(truth, origin.with(kind));

        if has(Kind::Carried) && (self.truth.is_finite() || overflowed) {
            let overflows = overflowed && !fits;
            self.tally_range(site, truth);
            tally.reach.raise(truth.abs());
            if truth != 0.0 {
                tally.smallest.lower(truth.abs());
            }
            if overflows {
                tally.overflows.add_one();
                tally.inherited_overflows.add_one();
            }
            return (
                shadow(Kind::Carried),
                if overflows { Verdict::ReplacedOverflow } else { Verdict::Replaced },
            );
        }
        let is_of_limit = self.is_of_limit()
            || (self.failure.is_some() && !overflowed && !self.truth.is_finite());
        if self.failure.is_some() {
            self.tally_failure(site, overflowed, has(Kind::Lost));
        }
        if is_of_limit {
            tally.min.lower(truth);
            tally.max.raise(truth);
            let verdict =
                if overflowed && site.is_recorded() { Verdict::Saturates } else { Verdict::Stands };
            // A stand-in for what does not exist is a property of the format only at its ends.
            let is_ordinary = !self.is_of_limit() && self.value.abs() < end / 2.0;
            let shadow =
                Shadow::new(self.value, if is_ordinary { Kind::Input } else { Kind::Limit });
            return (shadow, verdict);
        }
        let is_lost =
            self.failure.is_some() || (has(Kind::Lost) && (self.value - truth).abs() > step);
        if is_lost {
            tally.reach.raise(truth.abs());
        }
        if self.failure.is_none() {
            let kind = self.measure(site, truth, if is_lost { Kind::Lost } else { Kind::Computed });
            return (shadow(kind), Verdict::Stands);
        }
        self.tally_range(site, truth);
        tally.worst_error.raise((self.value - truth).abs());
        if truth != 0.0 {
            tally.smallest.lower(truth.abs());
        }
        if fits && !has(Kind::Lost) {
            // The float code had no trouble here, so the operands were not precise enough.
            let relative =
                |operand: &Sample| operand.error() / operand.value.abs().max(operand.truth.abs());
            let worst = self.operands().iter().map(relative).fold(0.0, f64::max);
            tally.excess.raise(worst / site.tolerance(1.0));
        }
        let carries = overflowed && site.is_recorded();
        (shadow(Kind::Lost), if carries { Verdict::Carries } else { Verdict::Stands })
    }

    fn tally_failure(&self, site: Site, overflowed: bool, is_inherited: bool) {
        let (tally, wrapped) = (site.tally, self.wrapped as f64 * self.operation.step);
        let (counter, topic) = match overflowed {
            true => (&tally.overflows, Topic::Overflow),
            false => (&tally.undefined, Topic::Undefined),
        };
        if counter.add_one() == 1 {
            self.note(site, topic);
        }
        if overflowed && is_inherited {
            tally.inherited_overflows.add_one();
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
