//! Uniform sampling, from integers alone.

use rand::Rng;
use rand::distr::uniform::{Error, SampleBorrow, SampleUniform, UniformSampler};
use rand::distr::{Distribution, StandardUniform};

use crate::{Fixed, Raw};

/// Every step of `0..1` is equally likely. As for floats, that is not the whole range.
impl<I: Raw, const FRAC: u32> Distribution<Fixed<I, FRAC>> for StandardUniform {
    #[inline]
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Fixed<I, FRAC> {
        let fraction_q64 =
            if FRAC <= 32 { u64::from(rng.next_u32()) << 32 } else { rng.next_u64() };
        Fixed::wrap(fraction_q64.unbounded_shr(64 - FRAC) as i64)
    }
}

impl<I: Raw + SampleUniform, const FRAC: u32> SampleUniform for Fixed<I, FRAC> {
    type Sampler = UniformSteps<I::Sampler, FRAC>;
}

/// Draws the raw value with the sampler `S`.
///
/// It leaves out the shortcut `sample_single` of `S`, whose results change when any crate in the
/// build turns on rand's feature `unbiased`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformSteps<S, const FRAC: u32>(S);

impl<S: UniformSampler<X: Raw + SampleUniform>, const FRAC: u32> UniformSampler
    for UniformSteps<S, FRAC>
{
    type X = Fixed<S::X, FRAC>;

    fn new<A: SampleBorrow<Self::X>, B: SampleBorrow<Self::X>>(
        low: A,
        high: B,
    ) -> Result<Self, Error> {
        S::new(low.borrow().to_raw(), high.borrow().to_raw()).map(Self)
    }

    fn new_inclusive<A: SampleBorrow<Self::X>, B: SampleBorrow<Self::X>>(
        low: A,
        high: B,
    ) -> Result<Self, Error> {
        S::new_inclusive(low.borrow().to_raw(), high.borrow().to_raw()).map(Self)
    }

    #[inline]
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Self::X {
        Fixed::from_raw(self.0.sample(rng))
    }
}
