//! Sampling from integers alone, in each version of rand that is served.

use super::special::is_special;
use crate::Fixed;
use crate::word::{Kind, Word};

/// Why nothing can be drawn from a range.
enum BadRange {
    Empty,
    NonFinite,
}

/// The raw values at the ends of a range.
#[inline]
fn raw_ends<I: Word, const F: u32, K: Kind>(
    ends: [&Fixed<I, F, K>; 2],
) -> Result<[I; 2], BadRange> {
    if ends.iter().any(|&&end| is_special(end)) {
        return Err(BadRange::NonFinite);
    }
    Ok(ends.map(|end| end.to_raw()))
}

/// A range of a 128-bit format.
///
/// It takes one 64-bit word for a number and scales it, as rand does for `f64`. So a program draws
/// the numbers of its float original, which two words for each would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScaledWord {
    low: i128,
    /// The steps from `low` to the highest number that may be drawn.
    span: u128,
}

impl ScaledWord {
    #[inline]
    fn new([low, high]: [i128; 2], is_inclusive: bool) -> Result<Self, BadRange> {
        let last = high.checked_sub((!is_inclusive).into()).filter(|&last| last >= low);
        Ok(Self { low, span: last.ok_or(BadRange::Empty)?.abs_diff(low) })
    }

    /// `low + ⌊(span + 1) · word / 2^64⌋`.
    #[inline]
    fn raw(self, word: u64) -> i128 {
        let (word, high, low) = (u128::from(word), self.span >> 64, u128::from(self.span as u64));
        self.low.wrapping_add_unsigned(high * word + (((low + 1) * word) >> 64))
    }
}

/// What is the same in every version. `$standard` is the distribution behind `random`.
///
/// It needs `Made<T>`, which that version's constructors return, the functions `made` and
/// `into_result` to and from it, and `in_place_of`, which swaps its value and keeps its error.
macro_rules! distributions {
    ($rand:ident::$distr:ident::$standard:ident) => {
        use core::marker::PhantomData;

        use $rand::Rng;
        use $rand::$distr::uniform::{SampleBorrow, SampleUniform, UniformSampler};
        use $rand::$distr::{Distribution, Open01, OpenClosed01, $standard};

        use super::{BadRange, ScaledWord, is_special, raw_ends};
        use crate::Fixed;
        use crate::expansion::random::{Bernoulli, UniformFloat};
        use crate::word::{Kind, Raw, Word};

        /// Every step of `0..1` is equally likely. As for floats, that is not the whole range.
        impl<I: Word, const FRAC: u32, K: Kind> Distribution<Fixed<I, FRAC, K>> for $standard {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC, K> {
                loop {
                    let fraction_q64 =
                        if FRAC <= 32 { u64::from(rng.next_u32()) << 32 } else { rng.next_u64() };
                    let number = Fixed::wrap_long(fraction_q64.unbounded_shr(64 - FRAC).into());
                    // In `X1_n` the last step is the infinity.
                    if !is_special(number) {
                        return number;
                    }
                }
            }
        }

        /// A compile error in a format that cannot hold 1.
        impl<I: Word, const FRAC: u32, K: Kind> Distribution<Fixed<I, FRAC, K>> for OpenClosed01 {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC, K> {
                const { assert!(Fixed::<I, FRAC, K>::INT_BITS > 1, "this format cannot hold 1") };
                let below_one: Fixed<I, FRAC, K> = $standard.sample(rng);
                Fixed::wrap_long(below_one.long() + 1)
            }
        }

        /// Draws again after a zero. A compile error in a format with no fraction.
        impl<I: Word, const FRAC: u32, K: Kind> Distribution<Fixed<I, FRAC, K>> for Open01 {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC, K> {
                const { assert!(FRAC > 0, "this format has no number between 0 and 1") };
                loop {
                    let number: Fixed<I, FRAC, K> = $standard.sample(rng);
                    if number.long() != 0 {
                        return number;
                    }
                }
            }
        }

        impl Distribution<bool> for Bernoulli {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> bool {
                self.decide(|| rng.next_u64())
            }
        }

        impl<I: Raw + SampleUniform, const FRAC: u32, K: Kind> SampleUniform for Fixed<I, FRAC, K> {
            type Sampler = UniformSteps<I::Sampler, FRAC, K>;
        }

        impl<K: Kind> SampleUniform for Fixed<i128, 64, K> {
            type Sampler = UniformLong<K>;
        }

        /// Draws the raw value with the sampler `S`.
        ///
        /// It leaves out the shortcut `sample_single` of `S`, whose results change when any crate
        /// in the build turns on rand's feature `unbiased`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct UniformSteps<S, const FRAC: u32, K>(S, PhantomData<K>);

        impl<S: UniformSampler<X: Raw + SampleUniform>, const FRAC: u32, K: Kind> UniformSampler
            for UniformSteps<S, FRAC, K>
        {
            type X = Fixed<S::X, FRAC, K>;

            distributions!(@constructor new: |[low, high]| into_result(S::new(low, high)));
            distributions!(@constructor new_inclusive: |[low, high]| into_result(S::new_inclusive(low, high)));

            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Self::X {
                Fixed::from_raw(self.0.sample(rng))
            }
        }

        /// Draws a number of 128 bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct UniformLong<K>(ScaledWord, PhantomData<K>);

        impl<K: Kind> UniformSampler for UniformLong<K> {
            type X = Fixed<i128, 64, K>;

            distributions!(@constructor new: |ends| ScaledWord::new(ends, false));
            distributions!(@constructor new_inclusive: |ends| ScaledWord::new(ends, true));

            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Self::X {
                Fixed::from_raw(self.0.raw(rng.next_u64()))
            }
        }

        impl<X: SampleUniform + Copy> UniformSampler for UniformFloat<X> {
            type X = X;

            #[inline]
            fn new<A: SampleBorrow<X>, B: SampleBorrow<X>>(low: A, high: B) -> Made<Self> {
                let ends = [*low.borrow(), *high.borrow()];
                in_place_of(X::Sampler::new(low, high), Self { ends, is_inclusive: false })
            }

            #[inline]
            fn new_inclusive<A: SampleBorrow<X>, B: SampleBorrow<X>>(low: A, high: B) -> Made<Self> {
                let ends = [*low.borrow(), *high.borrow()];
                in_place_of(X::Sampler::new_inclusive(low, high), Self { ends, is_inclusive: true })
            }

            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> X {
                let Self { ends: [low, high], is_inclusive } = *self;
                let sampler = match is_inclusive {
                    true => X::Sampler::new_inclusive(low, high),
                    false => X::Sampler::new(low, high),
                };
                // The constructor has seen that the range is good.
                into_result(sampler).map_or(low, |sampler| sampler.sample(rng))
            }
        }
    };
    (@constructor $name:ident: $from_ends:expr) => {
        #[inline]
        fn $name<A: SampleBorrow<Self::X>, B: SampleBorrow<Self::X>>(low: A, high: B) -> Made<Self> {
            let sampler = raw_ends([low.borrow(), high.borrow()]).and_then($from_ends);
            made(sampler.map(|sampler| Self(sampler, PhantomData)))
        }
    };
}

/// What 0.9 brought: constructors that return their errors, and a trait for weights.
#[cfg(any(feature = "rand", feature = "rand-09"))]
macro_rules! since_09 {
    ($rand:ident) => {
        use $rand::distr::uniform::Error;

        distributions!($rand::distr::StandardUniform);

        type Made<T> = Result<T, Error>;

        #[inline]
        fn made<T>(result: Result<T, BadRange>) -> Made<T> {
            result.map_err(|range| match range {
                BadRange::Empty => Error::EmptyRange,
                BadRange::NonFinite => Error::NonFinite,
            })
        }

        #[inline]
        fn into_result<T>(of_integers: Made<T>) -> Result<T, BadRange> {
            of_integers.or(Err(BadRange::Empty))
        }

        #[inline]
        fn in_place_of<T, U>(checked: Made<T>, value: U) -> Made<U> {
            checked.and(Ok(value))
        }

        #[cfg(feature = "alloc")]
        impl<I: Word, const FRAC: u32, K: Kind> $rand::distr::weighted::Weight
            for Fixed<I, FRAC, K>
        {
            const ZERO: Self = Self::ZERO;

            #[inline]
            fn checked_add_assign(&mut self, weight: &Self) -> Result<(), ()> {
                let sum = observe!(add(*self, *weight)).option().filter(|&sum| !is_special(sum));
                sum.map(|sum| *self = sum).ok_or(())
            }
        }
    };
}

#[cfg(feature = "rand-08")]
mod v08 {
    distributions!(rand_08::distributions::Standard);

    /// In this version a bad range panics.
    type Made<T> = T;

    #[inline]
    fn made<T>(result: Result<T, BadRange>) -> T {
        result.unwrap_or_else(|range| match range {
            BadRange::Empty => panic!("cannot sample an empty range"),
            BadRange::NonFinite => panic!("cannot sample a range with an infinite or NaN end"),
        })
    }

    #[inline]
    fn into_result<T>(sampler: T) -> Result<T, BadRange> {
        Ok(sampler)
    }

    #[inline]
    fn in_place_of<T, U>(_checked: T, value: U) -> U {
        value
    }
}

#[cfg(feature = "rand-09")]
mod v09 {
    since_09!(rand_09);
}

#[cfg(feature = "rand")]
mod v010 {
    since_09!(rand);
}
