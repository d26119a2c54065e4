//! Lanes of 32 bits, one for each of some channels. A layer is a [`Job`], written once in their operations.
//!
//! A backend's type is private to its file, and reaches a job only on a processor that has its instructions.
//! Code that uses it must be `#[inline(always)]` and not in a closure, so that it is compiled with them.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod scalar;
mod twice;

use fixgen_runtime::__private::small_core::HAS_DUAL_MULTIPLY;

use crate::multiplier::Multiplier;
pub(crate) use twice::Twice;

/// Whether the target may have lanes of more than one channel.
pub(crate) const HAS_VECTORS: bool =
    cfg!(any(test, target_arch = "x86_64", target_arch = "aarch64"));
/// The most lanes of any backend.
pub(crate) const MAX_LANES: usize = 16;

/// Work that is written once for every backend.
pub(crate) trait Job: Sized {
    fn run<L: Lanes>(self);

    /// Runs it on the best backend that the processor has.
    #[inline(always)]
    fn dispatch(self) {
        #[cfg(test)]
        if let Some(backend) = tests::FORCED.get() {
            return backend.run(self);
        }
        let job = self;
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        let Some(job) = avx512::try_run(job).and_then(avx2::try_run) else { return };
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        let Some(job) = neon::try_run(job) else { return };
        if HAS_DUAL_MULTIPLY {
            job.run::<scalar::Scalar<u16>>()
        } else {
            job.run::<scalar::Scalar<u8>>()
        }
    }
}

/// An input byte plus 128, in the width that a backend multiplies it in. Every bit pattern is one.
pub(crate) trait Element: Copy + From<u8> + Into<i32> {
    #[inline(always)]
    fn of(byte: i8) -> Self {
        Self::from(byte as u8 ^ 128)
    }
}

impl Element for u8 {}
impl Element for u16 {}

/// Arithmetic wraps. A load from a short slice gives anything in the other lanes, and a store fills what there is.
pub(crate) trait Lanes: Copy {
    const COUNT: usize;
    /// Whether it has the registers for sixteen sums.
    const IS_ROOMY: bool = false;
    /// Whether it is one lane that multiplies two halves of a word at once.
    const IS_DUAL: bool = false;
    /// The place in a quad for each of four inputs in a row.
    const ORDER: [usize; 4] = if Self::IS_DUAL { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
    type Element: Element;
    /// Four weights for each lane.
    type Weights: Copy;

    fn splat(value: i32) -> Self;
    fn load_bytes(from: &[i8]) -> Self;
    fn load_words(from: &[i32]) -> Self;
    /// Each lane must fit a byte.
    fn store_bytes(self, to: &mut [i8]);
    fn store_words(self, to: &mut [i32]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Each count is below 32.
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    /// `self · other / 2^31` with halves up, for an `other` that is not negative.
    fn mul_high(self, other: Self) -> Self;

    /// # Safety
    ///
    /// `from` must have `4 · COUNT` bytes.
    unsafe fn weights(from: *const u8) -> Self::Weights;
    /// Adds to each lane the dot product of its weights and the `quad`.
    fn add_quad(self, weights: Self::Weights, quad: &[Self::Element; 4]) -> Self;

    /// [`scale`](crate::fractions::scale), with no branch.
    #[inline(always)]
    fn scale(self, Factor { multiplier, shift }: Factor<Self>) -> Self {
        let left = shift.max(Self::splat(0));
        let (right, high) = (left.sub(shift), self.shl(left).mul_high(multiplier));
        // Adding 1 before the last bit goes rounds halves up. A negative value first loses 1, so they go away from zero.
        let rounds = right.min(Self::splat(1));
        let lowered = high.add(high.shr(Self::splat(31)).max(Self::splat(0).sub(rounds)));
        lowered.shr(right.sub(rounds)).add(rounds).shr(rounds)
    }

    #[inline(always)]
    fn first(self) -> i32 {
        let mut word = [0];
        self.store_words(&mut word);
        word[0]
    }

    /// The quad of four inputs.
    #[inline(always)]
    fn quad(inputs: [i8; 4]) -> [Self::Element; 4] {
        let bytes =
            (u32::from_ne_bytes(inputs.map(|input| input as u8)) ^ 0x8080_8080).to_ne_bytes();
        Self::ORDER.map(|index| bytes[index].into())
    }
}

/// A [`Multiplier`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Factor<L> {
    pub(crate) multiplier: L,
    pub(crate) shift: L,
}

impl<L: Lanes> Factor<L> {
    #[inline(always)]
    pub(crate) fn splat(factor: Multiplier) -> Self {
        Self { multiplier: L::splat(factor.multiplier), shift: L::splat(factor.shift.into()) }
    }

    #[inline(always)]
    pub(crate) fn apply(self, x: L) -> L {
        x.scale(self)
    }
}

/// The first `N` elements of `from`, and zeros where it has fewer.
#[inline(always)]
#[allow(dead_code, reason = "some targets have no vectors")]
fn padded<T: Copy + Default, const N: usize>(from: &[T]) -> [T; N] {
    #[cold]
    fn short<T: Copy + Default, const N: usize>(from: &[T]) -> [T; N] {
        core::array::from_fn(|index| from.get(index).copied().unwrap_or_default())
    }
    match from.first_chunk() {
        Some(&chunk) => chunk,
        None => short(from),
    }
}

/// Writes as many of the `values` as `to` has room for.
#[inline(always)]
#[allow(dead_code, reason = "some targets have no vectors")]
fn store<T: Copy, const N: usize>(values: [T; N], to: &mut [T]) {
    match to.first_chunk_mut() {
        Some(chunk) => *chunk = values,
        None => to.copy_from_slice(&values[..to.len()]),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    extern crate std;

    use core::cell::Cell;

    use super::{Job, scalar};

    #[derive(Clone, Copy, Debug)]
    pub enum Forced {
        Plain,
        Dual,
        /// On another processor, the plain one.
        Avx2,
    }

    std::thread_local! {
        /// The backend that this thread's jobs run on, in place of the best.
        pub static FORCED: Cell<Option<Forced>> = const { Cell::new(None) };
    }

    impl Forced {
        pub fn run(self, job: impl Job) {
            let left = match self {
                Self::Dual => return job.run::<scalar::Scalar<u16>>(),
                #[cfg(target_arch = "x86_64")]
                Self::Avx2 => super::avx2::try_run(job),
                _ => Some(job),
            };
            left.into_iter().for_each(Job::run::<scalar::Scalar<u8>>);
        }
    }
}
