//! Stand-ins for the parts of `rand` that compute in floats: `random_bool`, `random_ratio`,
//! `Bernoulli` and `UniformFloat`. From the same probability and generator the first three draw the
//! same results as rand's own.
//!
//! The feature of each version of rand makes [`Bernoulli`] one of its distributions, and
//! [`UniformFloat`] one of its samplers.

use core::fmt::{self, Display};

use crate::Fixed;
use crate::word::{Kind, Word};

/// A probability of 1, in units of 2^-64.
const CERTAIN_Q64: u128 = 1 << 64;

/// A number that can be given as a probability.
pub trait Probability {
    /// The value in units of 2^-64, rounded down, if it is in `0..=1`.
    fn probability_q64(self) -> Option<u128>;
}

impl<I: Word, const F: u32, K: Kind> Probability for Fixed<I, F, K> {
    #[inline]
    fn probability_q64(self) -> Option<u128> {
        let steps = u128::try_from(self.long()).ok()?;
        // The infinity of `X1_n` has a raw value below 1.
        (steps <= 1 << F && self.long() <= Self::MAX.long()).then(|| steps << (64 - F))
    }
}

/// Only its bits are read.
impl Probability for f64 {
    #[inline]
    fn probability_q64(self) -> Option<u128> {
        const ONE: u64 = 1f64.to_bits();
        const NEGATIVE_ZERO: u64 = (-0f64).to_bits();
        match self.to_bits() {
            NEGATIVE_ZERO => Some(0),
            bits @ ..=ONE => {
                let significand_q64 = u128::from(bits & ((1 << 52) - 1) | 1 << 52) << 12;
                Some(significand_q64.unbounded_shr(1023 - (bits >> 52) as u32))
            }
            _ => None,
        }
    }
}

/// Draws what `X`'s own sampler draws. That one's type depends on the version of rand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only the features for rand read it")]
pub struct UniformFloat<X> {
    pub(crate) ends: [X; 2],
    pub(crate) is_inclusive: bool,
}

/// A draw that is true with a given probability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bernoulli {
    probability_q64: u128,
}

/// Why there is no such [`Bernoulli`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BernoulliError {
    /// The probability is not in `0..=1`.
    InvalidProbability,
}

impl Display for BernoulliError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a probability must be in 0..=1")
    }
}

impl core::error::Error for BernoulliError {}

impl Bernoulli {
    /// True with the given probability.
    #[inline]
    pub fn new(probability: impl Probability) -> Result<Self, BernoulliError> {
        let probability_q64 =
            probability.probability_q64().ok_or(BernoulliError::InvalidProbability)?;
        Ok(Self { probability_q64 })
    }

    /// True in `numerator` of `denominator` draws.
    #[inline]
    pub fn from_ratio(numerator: u32, denominator: u32) -> Result<Self, BernoulliError> {
        match numerator {
            _ if numerator > denominator || denominator == 0 => {
                Err(BernoulliError::InvalidProbability)
            }
            0 => Ok(Self { probability_q64: 0 }),
            _ => {
                // rand divides in `f64`, so round to its 53 bits. A tie would be a quotient of
                // exactly 54 bits, and one that ends has at most the numerator's 32.
                let ratio_q95 = (u128::from(numerator) << 95) / u128::from(denominator);
                let dropped = ratio_q95.ilog2() + 1 - f64::MANTISSA_DIGITS;
                let rounded_q95 = (ratio_q95 + (1 << (dropped - 1))) >> dropped << dropped;
                Ok(Self { probability_q64: rounded_q95 >> 31 })
            }
        }
    }

    /// The result for the bits that `next_u64` gives. As in rand, certainty draws none.
    #[inline]
    pub fn decide(&self, next_u64: impl FnOnce() -> u64) -> bool {
        self.probability_q64 == CERTAIN_Q64 || u128::from(next_u64()) < self.probability_q64
    }
}

/// What `random_bool(probability)` samples.
#[inline]
#[track_caller]
pub fn chance(probability: impl Probability) -> Bernoulli {
    or_panic(Bernoulli::new(probability))
}

/// What `random_ratio(numerator, denominator)` samples.
#[inline]
#[track_caller]
pub fn ratio(numerator: u32, denominator: u32) -> Bernoulli {
    or_panic(Bernoulli::from_ratio(numerator, denominator))
}

#[inline]
#[track_caller]
fn or_panic(result: Result<Bernoulli, BernoulliError>) -> Bernoulli {
    match result {
        Ok(bernoulli) => bernoulli,
        Err(error) => panic!("{error}"),
    }
}

/// `fraction.into_float_with_exponent(exponent)`, on which `rand_distr` builds.
#[inline]
#[track_caller]
pub fn with_exponent<I: Word, const F: u32, K: Kind>(
    fraction: u64,
    exponent: i32,
) -> Fixed<I, F, K> {
    // The float is only read as bits again.
    Fixed::from_f64(f64::from_bits(fraction | ((1023 + exponent) as u64) << 52))
}
