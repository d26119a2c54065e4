//! Judges an operation of `Xm_n` that takes or gives an infinity or NaN.
//!
//! A *sentinel* is one that the float code has too. It is no finding, and says nothing about the range
//! that the program needs. Any other is a failure of the format, and its shadow goes on with the value
//! that the floats would have had. The number itself is never changed, since `Xm_n` never panics.

use core::num::FpCategory;

use super::action::Family;
use super::event::{Event, Ruling, Verdict};
use super::meter::Meter;
use super::shadow::{Kind, Sample, Shadow};

impl Event {
    pub(super) fn is_special(&self) -> bool {
        let is_finite = self.operands().iter().all(|operand| operand.value.is_finite());
        self.action.format.is_extended && !(is_finite && self.value.is_finite())
    }

    #[cold]
    pub(super) fn judge_special(&self, meter: &Meter) -> Ruling {
        let is_failed =
            |operand: &&Sample| !operand.value.is_finite() && operand.kind() == Kind::Lost;
        let failed = self.operands().iter().find(is_failed);
        let kind = match failed {
            _ if self.value.is_finite() => self.judge_recovered(meter),
            Some(_) => self.judge_inherited(meter),
            None if self.is_sentinel() => Kind::Limit,
            None => self.judge_failed(meter),
        };
        let shadow = match kind {
            Kind::Limit | Kind::Input => Shadow::new(self.value, kind),
            _ => {
                let origin = failed.map_or_else(|| self.origin(meter), |operand| operand.mark);
                Shadow::marked(self.truth, origin.with(kind))
            }
        };
        Ruling::new(shadow, Verdict::Stands)
    }

    /// A finite result of an operand that is not, as in `x.min(INFINITY)`.
    fn judge_recovered(&self, meter: &Meter) -> Kind {
        let is_result =
            |operand: &Sample| operand.kind() == Kind::Limit && operand.value == self.value;
        if self.operands().iter().any(is_result) {
            Kind::Limit
        } else if self.truth.is_finite() {
            self.measure_unless_lost(meter, self.truth)
        } else if self.value.abs() < self.action.end / 2.0 {
            Kind::Input
        } else {
            Kind::Limit
        }
    }

    /// A result that is not finite because an earlier operation failed.
    fn judge_inherited(&self, meter: &Meter) -> Kind {
        if !self.truth.is_finite() {
            return Kind::Limit;
        }
        self.tally_shadow(meter, self.truth);
        meter.tally.worst_error.raise((self.saturated() - self.truth).abs());
        if !self.fits(self.truth) {
            self.tally_failure(meter, true);
        }
        Kind::Lost
    }

    /// A result that is not finite, where that of the floats is another.
    fn judge_failed(&self, meter: &Meter) -> Kind {
        let overflowed =
            self.value.is_infinite() && self.local.is_finite() && self.truth.is_finite();
        self.tally_failure(meter, overflowed);
        if !self.truth.is_finite() || self.is_of_limit() {
            let result = if self.truth.is_finite() { self.truth } else { self.saturated() };
            meter.tally.min.lower(result);
            meter.tally.max.raise(result);
            return Kind::Limit;
        }
        self.tally_lost(meter, self.truth);
        Kind::Lost
    }

    /// Whether the floats have this infinity or NaN too. An infinity's sign is left out, as that of a
    /// shadow may come from a negative zero.
    fn is_sentinel(&self) -> bool {
        let category = self.value.classify();
        let has_sentinel = self.operands().iter().any(|operand| !operand.value.is_finite());
        // A formula is only meant for finite operands: that of `round` makes NaN of an infinity.
        let formula_fails = has_sentinel && self.local.classify() != category;
        self.truth.classify() == category
            || formula_fails
            || (category == FpCategory::Infinite && self.overflows_floats_too())
    }

    /// Whether it is `2.0 * MAX`, `MAX - MIN` or the like, which overflows in every format and float.
    /// `MAX + 1.0` and `MAX.ceil()` are not: in floats, they are `MAX`.
    fn overflows_floats_too(&self) -> bool {
        let is_huge = |operand: &Sample| {
            operand.kind() == Kind::Limit && operand.value.abs() >= self.action.end / 4.0
        };
        let mut operands = self.operands().iter();
        match self.action.family {
            Family::Scaling => operands.any(is_huge),
            _ => operands.all(is_huge) && self.local.abs() >= 1.25 * self.action.end,
        }
    }
}
