//! How a function goes from one stage to the next.
//!
//! The later stages take the [`Format`] as a value, so that they are compiled once for all formats.

use fixgen_definitions::Format;

use crate::kernel::{Outcome, Scaled};
use crate::word::Word;

/// A rounded result, in steps of its format. Outside the format's range only its sign counts.
pub(super) type Steps = i128;

/// Stands for any result that no format holds.
pub(super) const HUGE: Steps = 1 << 80;

/// The same for the formats of up to 32 bits.
pub(super) const NARROW_HUGE: i64 = 1 << 40;

/// Whether the last stage is that of [`precise`](super::precise). Where the format is a constant,
/// the other one is not linked.
#[inline(always)]
pub(super) const fn is_narrow(format: Format) -> bool {
    format.width() <= 32
}

/// With more fraction bits, a coarse kernel would be in doubt too often to pay.
pub(super) const COARSE_MAX_FRAC: u32 = 21;

/// Whether to leave out the third stage of sines, logarithms and `e^x`, to save
/// flash. In these formats no argument reaches it: the tests in `last_stage` try them all.
#[inline(always)]
pub(super) const fn ends_at_fine(format: Format) -> bool {
    cfg!(any(target_os = "none", all(fixgen_small_core, not(test))))
        && (format.width() <= 16 || format.width() == 32 && format.frac_bits == 16)
}

/// The raw value of 1.
#[inline(always)]
pub(super) const fn one(format: Format) -> u64 {
    1 << format.frac_bits
}

/// The result of a function without a coarse kernel.
#[inline(always)]
pub(super) fn rounded<I: Word, const F: u32>(
    operation: &'static str,
    steps: impl FnOnce(Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    Scaled::fit_wide(operation, steps(Scaled::<I, F>::FORMAT)).never_wrapping()
}

/// The result of the `coarse` kernel if that settles it, else of the `later` stages.
#[inline(always)]
pub(super) fn staged<I: Word, const F: u32>(
    operation: &'static str,
    coarse: impl FnOnce() -> Option<i64>,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    if F <= COARSE_MAX_FRAC {
        first_or_later(operation, coarse(), later)
    } else {
        rounded(operation, later)
    }
}

/// [`staged`], with a `cubic` kernel for the 32-bit formats that are too fine for the `coarse` one.
#[inline(always)]
pub(super) fn staged_with_cubic<I: Word, const F: u32>(
    operation: &'static str,
    coarse: impl FnOnce() -> Option<i64>,
    cubic: impl FnOnce() -> Option<i64>,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    if const { F > COARSE_MAX_FRAC && Scaled::<I, F>::NARROW } {
        first_or_later(operation, cubic(), later)
    } else {
        staged(operation, coarse, later)
    }
}

/// The result of a `first` stage if it has one, else of the `later` stages, which are not inlined.
#[inline(always)]
pub(super) fn first_or_later<I: Word, const F: u32>(
    operation: &'static str,
    first: Option<i64>,
    later: impl FnOnce(Format) -> Steps,
) -> Outcome<Scaled<I, F>> {
    // The format must be a constant in here, or the stages that it never reaches are linked too.
    #[cold]
    #[inline(never)]
    fn out_of_line<I: Word, const F: u32>(later: impl FnOnce(Format) -> Steps) -> Steps {
        later(Scaled::<I, F>::FORMAT)
    }

    match first {
        Some(steps) => Scaled::fit(operation, steps).never_wrapping(),
        None => rounded(operation, |_| out_of_line::<I, F>(later)),
    }
}
