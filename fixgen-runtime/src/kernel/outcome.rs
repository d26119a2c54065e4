//! The result of an operation under every policy at once.

use super::error::{Error, fail};

/// What each policy makes of one operation. Inlining removes the parts that go unread.
#[derive(Clone, Copy)]
#[must_use]
pub struct Outcome<T> {
    pub(crate) saturated: T,
    pub(crate) wrapped: T,
    pub(crate) error: Option<Error>,
}

impl<T: Copy> Outcome<T> {
    /// The result of an operation that succeeded.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn exact(value: T) -> Self {
        Self { saturated: value, wrapped: value, error: None }
    }

    /// The result, or a panic at the caller.
    #[inline(always)]
    #[track_caller]
    pub const fn checked(self) -> T {
        match self.error {
            None => self.wrapped,
            Some(error) => fail(error.operation, error.kind, [error.int_bits, error.frac_bits]),
        }
    }

    /// The result, or why there is none.
    #[inline(always)]
    pub const fn result(self) -> Result<T, Error> {
        match self.error {
            None => Ok(self.wrapped),
            Some(error) => Err(error),
        }
    }

    /// The result, if there is one.
    #[inline(always)]
    pub const fn option(self) -> Option<T> {
        match self.error {
            None => Some(self.wrapped),
            Some(_) => None,
        }
    }

    /// The result under the saturating policy.
    #[inline(always)]
    pub const fn saturating(self) -> T {
        self.saturated
    }

    /// The result under the wrapping policy.
    #[inline(always)]
    pub const fn wrapping(self) -> T {
        self.wrapped
    }

    /// For the operations that saturate under the wrapping policy too.
    #[inline(always)]
    pub(crate) const fn never_wrapping(self) -> Self {
        Self { wrapped: self.saturated, ..self }
    }

    /// For an operation that is carried out by another.
    #[inline(always)]
    pub(crate) const fn named(mut self, operation: &'static str) -> Self {
        if let Some(error) = &mut self.error {
            error.operation = operation;
        }
        self
    }

    /// Carries on with the `next` operation under each policy. The first error is kept.
    #[inline(always)]
    pub(crate) fn then(self, next: impl Fn(T) -> Self) -> Self {
        let Self { wrapped, error, .. } = next(self.wrapped);
        Self { saturated: next(self.saturated).saturated, wrapped, error: self.error.or(error) }
    }

    /// Two results of one operation, which fails if either does.
    #[inline(always)]
    pub(crate) fn zip(self, other: Self) -> Outcome<(T, T)> {
        Outcome {
            saturated: (self.saturated, other.saturated),
            wrapped: (self.wrapped, other.wrapped),
            error: self.error.or(other.error),
        }
    }
}
