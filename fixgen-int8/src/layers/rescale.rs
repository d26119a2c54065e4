//! From a layer's sums to its bytes.

use crate::affine::{Affine, accumulator_scale};
use crate::lanes::{Factor, Lanes};
use crate::multiplier::Multiplier;

/// The bytes that a layer gives: their zero point, and the limits of a fused activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    zero_point: i8,
    min: i8,
    max: i8,
}

impl Output {
    /// With no activation.
    pub const fn new(zero_point: i8) -> Self {
        Self { zero_point, min: i8::MIN, max: i8::MAX }
    }

    /// Held to `min..=max`. For ReLU, `min` is the zero point.
    #[must_use]
    pub const fn clamp(self, min: i8, max: i8) -> Self {
        Self { min, max, ..self }
    }

    #[inline(always)]
    pub(crate) fn limit<L: Lanes>(self, bytes: L) -> L {
        bytes.max(L::splat(self.min.into())).min(L::splat(self.max.into()))
    }

    #[inline(always)]
    pub(crate) fn bytes<L: Lanes>(self, steps: L) -> L {
        self.limit(steps.add(L::splat(self.zero_point.into())))
    }
}

/// The parts of a [`Multiplier`] for each channel of a layer, and its [`Output`].
#[derive(Clone, Copy, Debug)]
pub struct Rescale<'a> {
    multipliers: &'a [i32],
    shifts: &'a [i8],
    pub(crate) output: Output,
}

impl<'a> Rescale<'a> {
    /// Takes the parts as they are. [`Scales`] computes them.
    ///
    /// # Panics
    ///
    /// If their numbers differ, or [`Multiplier::new`] would.
    #[track_caller]
    pub const fn new(multipliers: &'a [i32], shifts: &'a [i8], output: Output) -> Self {
        assert!(multipliers.len() == shifts.len(), "each multiplier needs a shift");
        let mut channel = 0;
        while channel < shifts.len() {
            Multiplier::new(multipliers[channel], shifts[channel] as i32);
            channel += 1;
        }
        Self { multipliers, shifts, output }
    }

    pub(crate) const fn channels(&self) -> usize {
        self.shifts.len()
    }

    /// That of `count` channels from the `first` on.
    #[inline(always)]
    pub(crate) fn part(&self, first: usize, count: usize) -> Self {
        Self {
            multipliers: &self.multipliers[first..][..count],
            shifts: &self.shifts[first..][..count],
            ..*self
        }
    }

    /// The factors of the channels from `first` on.
    #[inline(always)]
    pub(crate) fn factor<L: Lanes>(&self, first: usize) -> Factor<L> {
        Factor {
            multiplier: L::load_words(&self.multipliers[first..]),
            shift: L::load_bytes(&self.shifts[first..]),
        }
    }
}

/// What a [`Rescale`] of `N` channels borrows, computed from scales. See [`Conv2d`](crate::Conv2d).
#[derive(Clone, Debug)]
pub struct Scales<const N: usize> {
    multipliers: [i32; N],
    shifts: [i8; N],
}

impl<const N: usize> Scales<N> {
    /// `weight_scales` has one scale, or one for each channel.
    ///
    /// # Panics
    ///
    /// If it has another number, or one is not positive and finite.
    #[track_caller]
    pub const fn new(weight_scales: &[f32], input: Affine, output: Affine) -> Self {
        let (mut scales, mut channel) = (Self { multipliers: [0; N], shifts: [0; N] }, 0);
        while channel < N {
            let factor = Multiplier::from_f64(
                accumulator_scale::<N>(weight_scales, channel, input) / output.scale() as f64,
            );
            (scales.multipliers[channel], scales.shifts[channel]) =
                (factor.multiplier, factor.shift);
            channel += 1;
        }
        scales
    }

    /// Lends them to a layer.
    pub const fn rescale(&self, output: Output) -> Rescale<'_> {
        Rescale::new(&self.multipliers, &self.shifts, output)
    }
}
