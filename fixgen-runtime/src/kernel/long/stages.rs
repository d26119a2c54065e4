//! How a function goes from its first stage to the later ones.

use super::estimate::Estimate;
use super::steps::{FRAC, fit};
use crate::kernel::Outcome;
use crate::kernel::math::ball::{Ball, LAST_LONG_WORDS};

/// Rounds `formula(arguments)` on balls, to a magnitude and whether it is negative.
macro_rules! refine_long {
    ($formula:ident($($argument:expr),*)) => {
        $crate::kernel::long::stages::later(move || $formula($($argument),*), move || $formula($($argument),*))
    };
}

/// Bare-metal targets skip the middle stage, which saves flash.
#[cold]
#[inline(never)]
pub(super) fn later(
    middle: impl FnOnce() -> Ball<3>,
    last: impl FnOnce() -> Ball<LAST_LONG_WORDS>,
) -> (u128, bool) {
    let frac = FRAC as i32;
    let settled = if cfg!(target_os = "none") { None } else { middle().scaled(frac).settle_long() };
    settled.unwrap_or_else(|| last().scaled(frac).settle_long_last())
}

/// The result of the `first` stage if that settles it, else of the `later` ones.
#[inline(always)]
pub(super) fn staged(
    operation: &'static str,
    first: Option<Estimate>,
    later: impl FnOnce() -> (u128, bool),
) -> Outcome<i128> {
    match first.and_then(Estimate::settle) {
        Some(steps) => Outcome::exact(steps),
        None => {
            let (size, negative) = later();
            fit(operation, size, negative).never_wrapping()
        }
    }
}

/// A number of the format, exactly.
#[inline]
pub(super) fn ball<const N: usize>(raw: i128) -> Ball<N> {
    Ball::signed(raw, FRAC as i32)
}

/// A magnitude in steps, exactly.
#[inline]
pub(super) fn unsigned_ball<const N: usize>(size: u128) -> Ball<N> {
    Ball::unsigned(size, FRAC as i32)
}
