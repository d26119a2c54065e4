//! The three policies as types, and what each takes from a scalar and from a vector result.

use super::simd::Vector;
use crate::kernel::Error;
use crate::number::Observed;

/// What a vector kernel makes of each lane: the counterpart of a scalar `Outcome`.
pub(super) struct Outcomes<V> {
    pub(super) saturated: V,
    pub(super) wrapped: V,
    /// The lanes that overflowed.
    pub(super) overflow: V,
    /// The lanes whose result is not proved, and which the scalar operation must compute again.
    pub(super) doubt: V,
}

impl<V: Vector> Outcomes<V> {
    /// Results of which none is in doubt.
    #[inline(always)]
    pub(super) fn certain(saturated: V, wrapped: V, overflow: V) -> Self {
        Self { saturated, wrapped, overflow, doubt: V::splat(0) }
    }

    /// 32-bit estimates for a format of `bits` bits. Those that do not fit it are in doubt too, as
    /// are those within 2^13 of the ends of `i32`, where a kernel's own checks may wrap.
    #[inline(always)]
    pub(super) fn estimated(value: V, doubt: V, bits: u32) -> Self {
        let limit = if bits < 32 { 1 << (bits - 1) } else { (1 << 31) - (1 << 13) };
        let doubt = doubt.or(value.is_outside(-limit, limit - 1));
        Self { saturated: value, wrapped: value, overflow: V::splat(0), doubt }
    }
}

pub(super) trait Policy: Copy {
    const FAILS: bool = false;
    const SATURATES: bool = false;

    /// The result, or the error if this policy fails on it.
    #[inline(always)]
    fn scalar<T: Copy>(outcome: Observed<T>) -> Result<T, Error> {
        if Self::FAILS { outcome.result() } else { Ok(Self::result(outcome)) }
    }

    /// The results, and the lanes to leave to [`Self::scalar`].
    #[inline(always)]
    fn vector<V: Vector>(Outcomes { saturated, wrapped, overflow, doubt }: Outcomes<V>) -> (V, V) {
        let results = if Self::SATURATES { saturated } else { wrapped };
        (results, if Self::FAILS { doubt.or(overflow) } else { doubt })
    }

    /// The result, or a panic at the caller.
    #[inline(always)]
    #[track_caller]
    fn result<T: Copy>(outcome: Observed<T>) -> T {
        if Self::FAILS {
            outcome.checked()
        } else if Self::SATURATES {
            outcome.saturating()
        } else {
            outcome.wrapping()
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Checked;

impl Policy for Checked {
    const FAILS: bool = true;
}

#[derive(Clone, Copy)]
pub(super) struct Saturating;

impl Policy for Saturating {
    const SATURATES: bool = true;
}

#[derive(Clone, Copy)]
pub(super) struct Wrapping;

impl Policy for Wrapping {}
