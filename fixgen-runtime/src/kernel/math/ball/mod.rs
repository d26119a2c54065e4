//! Ball arithmetic: floating-point numbers of `N` words that carry a bound on their own error.
//!
//! A formula written once over `N` is evaluated at rising widths until its ball holds no rounding
//! boundary. No formula needs an error analysis of its own.

mod functions;
mod limbs;
mod long;

use core::ops::{Add, Div, Mul, Sub};

use fixgen_definitions::Format;

use super::estimate::Estimate;
use super::stages::{HUGE, Steps};
use crate::kernel::generated::wide::Constant;
use crate::word::round::wide;
use limbs::Limbs;

/// Rounds `formula(arguments)`, trying 64 bits first. A narrow format goes on to `$precise`.
macro_rules! refine {
    ($format:expr, $formula:ident($($argument:expr),*), |$floor:pat_param| $precise:expr) => {
        match $formula::<1>($($argument),*).settle_or_floor($format) {
            Ok(steps) => steps,
            Err($floor) => last_stage!($format, $formula($($argument),*), $precise),
        }
    };
}

/// Rounds a result where 64 bits were not enough: in a narrow format it is `$precise`.
macro_rules! last_stage {
    ($format:expr, $formula:ident($($argument:expr),*), $precise:expr) => {{
        #[cfg(test)]
        $crate::kernel::math::ball::REACHED_LAST_STAGE.set(true);
        if $crate::kernel::math::stages::is_narrow($format) {
            $crate::kernel::math::stages::Steps::from($precise)
        } else {
            refine_wide!($format, $formula($($argument),*))
        }
    }};
}

/// Rounds `formula(arguments)` in a format of 64 bits, where a ball of one word was not enough.
macro_rules! refine_wide {
    ($format:expr, $formula:ident($($argument:expr),*)) => {
        $crate::kernel::math::ball::widest($format, move || $formula($($argument),*), move || $formula($($argument),*))
    };
}

/// Bare-metal targets skip the 128-bit round, which saves flash.
#[cold]
#[inline(never)]
pub(super) fn widest(
    format: Format,
    middle: impl FnOnce() -> Ball<2>,
    last: impl FnOnce() -> Ball<5>,
) -> Steps {
    let settled = if cfg!(target_os = "none") { None } else { middle().settle(format) };
    settled.unwrap_or_else(|| last().settle_last(format))
}

/// The width of 64.64's last stage. Among all pairs of arguments, the result that is nearest to a
/// rounding boundary can be expected to need about 335 bits; this has 448.
pub(in crate::kernel) const LAST_LONG_WORDS: usize = 7;

/// The order of zero, and the error of an exact number. Sums of a few of these do not overflow.
const NOTHING: i32 = -(1 << 20);
/// The error of a number about which nothing is known.
const UNBOUNDED: i32 = 1 << 20;

/// A real number within `2^error` of `±fraction · 2^order`, where `fraction` is in `½..1` or zero.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Ball<const N: usize> {
    negative: bool,
    fraction: Limbs<N>,
    order: i32,
    error: i32,
}

impl<const N: usize> Ball<N> {
    const BITS: i32 = Limbs::<N>::BITS as i32;
    pub(in crate::kernel) const ONE: Self =
        Self { negative: false, fraction: Limbs::HALF, order: 1, error: NOTHING };
    const UNKNOWN: Self = Self { error: UNBOUNDED, ..Self::ONE };

    /// Takes any `fraction`, and normalizes it.
    #[inline]
    fn new(negative: bool, fraction: Limbs<N>, order: i32, error: i32) -> Self {
        let zeros = fraction.leading_zeros() as i32;
        Self {
            negative,
            fraction: fraction.shifted(zeros),
            order: if zeros == Self::BITS { NOTHING } else { order - zeros },
            error: error.clamp(NOTHING, UNBOUNDED),
        }
    }

    /// `magnitude · 2^-frac`.
    #[inline]
    pub(in crate::kernel) fn unsigned(magnitude: u128, frac: i32) -> Self {
        let (low, high) = (magnitude as u64, (magnitude >> 64) as u64);
        if high == 0 {
            return Self::new(false, Limbs::from_words(&[low]), 64 - frac, NOTHING);
        }
        Ball::<2>::new(false, Limbs::from_words(&[low, high]), 128 - frac, NOTHING).resized()
    }

    /// `value · 2^-frac`.
    #[inline]
    pub(in crate::kernel) fn signed(value: i128, frac: i32) -> Self {
        Self::unsigned(value.unsigned_abs(), frac).negated_if(value < 0)
    }

    #[inline]
    pub(super) fn fixed(raw: i64, format: Format) -> Self {
        Self::signed(raw.into(), format.frac_bits as i32)
    }

    #[inline]
    pub(super) fn estimate(Estimate { value, frac, error }: Estimate) -> Self {
        Self {
            error: (error as u64).next_power_of_two().ilog2() as i32 - frac,
            ..Self::signed(value.into(), frac)
        }
    }

    #[inline]
    pub(in crate::kernel) fn constant(&(ref words, order): &Constant) -> Self {
        Self {
            negative: false,
            fraction: Limbs::from_words(words),
            order,
            error: order - Self::BITS,
        }
    }

    #[inline]
    fn resized<const M: usize>(self) -> Ball<M> {
        let Self { negative, fraction, order, error } = self;
        let ball = Ball { negative, fraction: Limbs::from_words(fraction.words()), order, error };
        if M < N { ball.widened(order - Ball::<M>::BITS) } else { ball }
    }

    /// With a further error of `2^error`.
    #[inline]
    fn widened(self, error: i32) -> Self {
        Self { error: (self.error.max(error) + 1).min(UNBOUNDED), ..self }
    }

    /// The centre, as an exact number.
    #[inline]
    fn centre(self) -> Self {
        Self { error: NOTHING, ..self }
    }

    /// Whether the error is at most a quarter of the centre, which is then not zero.
    #[inline]
    fn is_clear_of_zero(self) -> bool {
        self.error <= self.order - 3
    }

    /// The sign of the centre.
    #[inline]
    pub(in crate::kernel) fn is_negative(self) -> bool {
        self.negative
    }

    #[inline]
    pub(in crate::kernel) fn negated_if(self, negate: bool) -> Self {
        Self { negative: self.negative != negate, ..self }
    }

    /// Times `2^power`.
    #[inline]
    pub(in crate::kernel) fn scaled(self, power: i32) -> Self {
        Self { order: self.order + power, error: self.error + power, ..self }
    }

    /// The whole part and fraction of the centre's magnitude, which must be below 2^127.
    #[inline]
    fn split(self) -> (u128, Limbs<N>) {
        let whole = self.fraction.top_128() >> 1 >> (127 - self.order.clamp(0, 127));
        (whole, self.fraction.shifted(self.order))
    }

    /// The rounded number, unless the ball holds a rounding boundary.
    #[inline]
    pub(in crate::kernel) fn settle(self, format: Format) -> Option<Steps> {
        let steps = self.scaled(format.frac_bits as i32);
        if steps.order > format.width() as i32 + 1 {
            return steps.is_clear_of_zero().then_some(if self.negative { -HUGE } else { HUGE });
        }
        let (floor, fraction) = steps.split();
        Some(wide::signed(floor + u128::from(steps.rounds_up(fraction)?), self.negative))
    }

    /// [`Self::settle`], or else the steps below the centre, if they fit in a word.
    #[inline(never)]
    pub(super) fn settle_or_floor(self, format: Format) -> Result<Steps, i64> {
        self.settle(format).ok_or_else(|| {
            self.scaled(format.frac_bits as i32).split().0 as i64 ^ -i64::from(self.negative)
        })
    }

    /// Whether the centre's `fraction` is above ½, unless ½ is within the error.
    #[inline(always)]
    fn rounds_up(self, fraction: Limbs<N>) -> Option<bool> {
        let up = fraction.top() >> 63 == 1;
        // Twice the distance from ½, or two ulps less.
        let margin = fraction.complement_if(!up).shifted(1);
        let clear = margin != Limbs::ZERO && self.error < -2 - margin.leading_zeros() as i32;
        clear.then_some(up)
    }

    /// The rounded number, taking a boundary inside the ball for an exact tie.
    pub(in crate::kernel) fn settle_last(self, format: Format) -> Steps {
        self.settle(format).unwrap_or_else(|| {
            debug_assert!(
                self.error + (format.frac_bits as i32) < -128,
                "the widest ball is too wide"
            );
            let (floor, _) = self.scaled(format.frac_bits as i32).split();
            wide::signed(floor + (floor & 1), self.negative)
        })
    }
}

impl<const N: usize> Add for Ball<N> {
    type Output = Self;

    /// The error has four parts: each term's own, and the bits that each loses in alignment.
    #[inline]
    fn add(self, other: Self) -> Self {
        let order = self.order.max(other.order) + 1;
        let aligned = |term: Self| term.fraction.shifted(term.order - order);
        let subtract = self.negative != other.negative;
        let (sum, carry) =
            aligned(self).carrying_add(aligned(other).complement_if(subtract), subtract);
        let crossed_zero = subtract && !carry;
        let error = self.error.max(other.error).max(order - Self::BITS) + 2;
        Self::new(self.negative != crossed_zero, sum.negated_if(crossed_zero), order, error)
    }
}

impl<const N: usize> Sub for Ball<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(other.negated_if(true))
    }
}

impl<const N: usize> Mul for Ball<N> {
    type Output = Self;

    /// The error has four parts: `a·δb`, `b·δa`, `δa·δb` and the rounding.
    #[inline]
    fn mul(self, other: Self) -> Self {
        let order = self.order + other.order;
        let inherited = (self.order.max(self.error) + other.error).max(other.order + self.error);
        let error = inherited.max(order - Self::BITS) + 2;
        let product = self.fraction.mul(other.fraction);
        // Two fractions of ½ or more leave at most one leading zero.
        let zeros = i32::from(product.top() >> 63 == 0);
        Self {
            negative: self.negative != other.negative,
            fraction: product.shifted(zeros),
            order: if product.top() == 0 { NOTHING } else { order - zeros },
            error: error.clamp(NOTHING, UNBOUNDED),
        }
    }
}

impl<const N: usize> Div for Ball<N> {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        self.mul(other.recip())
    }
}

#[cfg(test)]
extern crate std;

#[cfg(test)]
std::thread_local! {
    /// Set whenever a last stage runs.
    pub(super) static REACHED_LAST_STAGE: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

#[cfg(test)]
mod tests;
