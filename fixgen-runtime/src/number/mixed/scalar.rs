//! What mixed arithmetic takes and gives: a word, and the place of its point.

use core::mem::transmute_copy;

use super::recorded;
use crate::Fixed;
use crate::kernel::Outcome;
use crate::kernel::mixed::{Operand, Target};
use crate::word::{Raw, narrow, widen};

/// Keeps other crates from implementing [`Scalar`].
///
/// # Safety
///
/// The type must start with its `Word`, and accept any bits there.
pub unsafe trait StartsWithWord: Copy {
    /// That word.
    type Word: Raw;
    /// A number to write another word into.
    const BLANK: Self;
}

/// A `Qm_n` of up to 64 bits, or a [`Shifted`](super::Shifted). Sealed.
pub trait Scalar: StartsWithWord {
    /// A step is 2<sup>−`FRAC`</sup>.
    const FRAC: i32;
}

// SAFETY: `Fixed` starts with its integer, and only its shadow follows.
unsafe impl<I: Raw, const FRAC: u32> StartsWithWord for Fixed<I, FRAC> {
    type Word = I;
    const BLANK: Self = Self::wrap(0);
}

impl<I: Raw, const FRAC: u32> Scalar for Fixed<I, FRAC> {
    const FRAC: i32 = FRAC as i32;
}

#[inline(always)]
pub(super) const fn operand<T: Scalar>(x: T) -> Operand {
    // SAFETY: `T` starts with its word.
    let raw = widen(unsafe { transmute_copy::<T, T::Word>(&x) });
    if const { T::FRAC == recorded::FRAC } {
        return recorded::operand(raw);
    }
    Operand::new(raw, 8 * size_of::<T::Word>() as u32, T::FRAC)
}

#[inline(always)]
pub(super) const fn target<R: Scalar>(operation: &'static str) -> Target {
    let frac = if R::FRAC == recorded::FRAC { recorded::RESULT_FRAC } else { R::FRAC };
    Target::new(operation, 8 * size_of::<R::Word>() as u32, frac)
}

#[inline(always)]
pub(super) const fn from_steps<R: Scalar>(steps: i64) -> R {
    let mut number = R::BLANK;
    // SAFETY: `R` starts with its word, which takes any bits.
    unsafe { (&raw mut number).cast::<R::Word>().write(narrow(steps)) };
    number
}

#[inline(always)]
pub(super) const fn typed<R: Scalar>(steps: Outcome<i64>) -> Outcome<R> {
    let Outcome { saturated, wrapped, error } = steps;
    if const { R::FRAC == recorded::FRAC } {
        let float = saturated as f64 / (1u64 << recorded::RESULT_FRAC) as f64;
        return Outcome { error, ..Outcome::exact(from_steps(recorded::to_word(float))) };
    }
    Outcome { saturated: from_steps(saturated), wrapped: from_steps(wrapped), error }
}
