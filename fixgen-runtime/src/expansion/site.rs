//! The format and the policy in force at one expression.

use core::marker::PhantomData;

use crate::Error;
use crate::number::Observed;

const CHECKED: u8 = 0;
const SATURATING: u8 = 1;
const WRAPPING: u8 = 2;
pub(super) const FALLIBLE: u8 = 3;

/// Where every rewritten operator, call and cast starts: the format `Q`, a policy, and the method
/// `M` by which functions are computed.
pub struct Site<'a, Q, const POLICY: u8, M = CorrectRounding> {
    /// Where a failure is left under the fallible policy.
    slot: Option<&'a mut Option<Error>>,
    pub(super) method: M,
    format: PhantomData<Q>,
}

/// The method that gives the exact result, rounded once.
#[derive(Clone, Copy)]
pub struct CorrectRounding;

/// A site that panics.
#[inline(always)]
pub const fn checked<Q>() -> Site<'static, Q, CHECKED> {
    Site::new(None)
}

/// A site that saturates.
#[inline(always)]
pub const fn saturating<Q>() -> Site<'static, Q, SATURATING> {
    Site::new(None)
}

/// A site that wraps.
#[inline(always)]
pub const fn wrapping<Q>() -> Site<'static, Q, WRAPPING> {
    Site::new(None)
}

impl<'a, Q, const POLICY: u8> Site<'a, Q, POLICY> {
    #[inline(always)]
    pub(super) const fn new(slot: Option<&'a mut Option<Error>>) -> Self {
        Self { slot, method: CorrectRounding, format: PhantomData }
    }

    /// The same site, computing by another method.
    #[inline(always)]
    pub const fn using<M>(self, method: M) -> Site<'a, Q, POLICY, M> {
        Site { slot: self.slot, method, format: PhantomData }
    }
}

impl<'a, Q, const POLICY: u8, M: Copy> Site<'a, Q, POLICY, M> {
    /// A site with the same policy, for an operand of the format `R`.
    #[inline(always)]
    pub(super) const fn in_format<R>(self) -> Site<'a, R, POLICY> {
        Site::new(self.slot)
    }

    /// The same site, for one of several operations. After a failure, none is recorded over it.
    #[inline(always)]
    pub(super) const fn again(&mut self) -> Site<'_, Q, POLICY> {
        Site::new(match &mut self.slot {
            Some(slot) if POLICY == FALLIBLE && slot.is_none() => Some(*slot),
            _ => None,
        })
    }

    /// Whether the fallible policy is about to return.
    #[inline(always)]
    pub(super) const fn has_failed(&self) -> bool {
        POLICY == FALLIBLE && matches!(self.slot, Some(Some(_)))
    }

    /// Applies the policy. The fallible one records a failure and gives a value that goes unused.
    #[inline(always)]
    #[track_caller]
    pub(super) const fn resolve<T: Copy>(self, outcome: Observed<T>) -> T {
        match POLICY {
            CHECKED => outcome.checked(),
            SATURATING => outcome.saturating(),
            WRAPPING => outcome.wrapping(),
            _ => {
                if let Some(slot) = self.slot {
                    *slot = outcome.error;
                }
                outcome.wrapping()
            }
        }
    }

    /// Stores the result, unless the fallible policy is about to return an error in its place.
    #[inline(always)]
    #[track_caller]
    pub(super) const fn store<T: Copy>(self, place: &mut T, outcome: Observed<T>) {
        let value = self.resolve(outcome);
        if POLICY != FALLIBLE || outcome.error.is_none() {
            *place = value;
        }
    }

    /// Whether the policy replaces a result that does not exist, and does not report it.
    pub(super) const LENIENT: bool = matches!(POLICY, SATURATING | WRAPPING);
}
