//! Sampling from integers alone, in each version of rand that is served.

/// What is the same in every version. `$standard` is the distribution behind `random`.
macro_rules! distributions {
    ($rand:ident::$distr:ident::$standard:ident) => {
        use $rand::Rng;
        use $rand::$distr::uniform::{SampleBorrow, SampleUniform, UniformSampler};
        use $rand::$distr::{Distribution, Open01, OpenClosed01, $standard};

        use crate::expansion::random::Bernoulli;
        use crate::{Fixed, Raw};

        /// Every step of `0..1` is equally likely. As for floats, that is not the whole range.
        impl<I: Raw, const FRAC: u32> Distribution<Fixed<I, FRAC>> for $standard {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC> {
                let fraction_q64 =
                    if FRAC <= 32 { u64::from(rng.next_u32()) << 32 } else { rng.next_u64() };
                Fixed::wrap(fraction_q64.unbounded_shr(64 - FRAC) as i64)
            }
        }

        /// A compile error in a format that cannot hold 1.
        impl<I: Raw, const FRAC: u32> Distribution<Fixed<I, FRAC>> for OpenClosed01 {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC> {
                let below_one: Fixed<I, FRAC> = $standard.sample(rng);
                let _ = Fixed::<I, FRAC>::ONE;
                Fixed::wrap(below_one.wide() + 1)
            }
        }

        /// Draws again after a zero. A compile error in a format with no fraction.
        impl<I: Raw, const FRAC: u32> Distribution<Fixed<I, FRAC>> for Open01 {
            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC> {
                const { assert!(FRAC > 0, "this format has no number between 0 and 1") };
                loop {
                    let number: Fixed<I, FRAC> = $standard.sample(rng);
                    if number.wide() != 0 {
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

        impl<I: Raw + SampleUniform, const FRAC: u32> SampleUniform for Fixed<I, FRAC> {
            type Sampler = UniformSteps<I::Sampler, FRAC>;
        }

        /// Draws the raw value with the sampler `S`.
        ///
        /// It leaves out the shortcut `sample_single` of `S`, whose results change when any crate
        /// in the build turns on rand's feature `unbiased`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct UniformSteps<S, const FRAC: u32>(S);

        impl<S: UniformSampler<X: Raw + SampleUniform>, const FRAC: u32> UniformSampler
            for UniformSteps<S, FRAC>
        {
            type X = Fixed<S::X, FRAC>;

            distributions!(@constructor new);
            distributions!(@constructor new_inclusive);

            #[inline]
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Self::X {
                Fixed::from_raw(self.0.sample(rng))
            }
        }
    };
    (@constructor $name:ident) => {
        #[inline]
        fn $name<A: SampleBorrow<Self::X>, B: SampleBorrow<Self::X>>(low: A, high: B) -> Made<Self> {
            wrapped(S::$name(low.borrow().to_raw(), high.borrow().to_raw()), Self)
        }
    };
}

/// What 0.9 brought: constructors that return their errors, and a trait for weights.
#[cfg(any(feature = "rand", feature = "rand-09"))]
macro_rules! since_09 {
    ($rand:ident) => {
        distributions!($rand::distr::StandardUniform);

        type Made<T> = Result<T, $rand::distr::uniform::Error>;

        #[inline]
        fn wrapped<S, T>(sampler: Made<S>, wrap: impl FnOnce(S) -> T) -> Made<T> {
            sampler.map(wrap)
        }

        #[cfg(feature = "alloc")]
        impl<I: Raw, const FRAC: u32> $rand::distr::weighted::Weight for Fixed<I, FRAC> {
            const ZERO: Self = Self::ZERO;

            #[inline]
            fn checked_add_assign(&mut self, weight: &Self) -> Result<(), ()> {
                self.checked_add(*weight).map(|sum| *self = sum).ok_or(())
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
    fn wrapped<S, T>(sampler: S, wrap: impl FnOnce(S) -> T) -> T {
        wrap(sampler)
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
