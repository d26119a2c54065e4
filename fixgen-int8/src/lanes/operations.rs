//! What every backend can do.

use crate::multiplier::Multiplier;

/// Work that is written once for every backend.
pub(crate) trait Job: Sized {
    fn run<L: Lanes>(self);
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
pub(super) fn padded<T: Copy + Default, const N: usize>(from: &[T]) -> [T; N] {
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
pub(super) fn store<T: Copy, const N: usize>(values: [T; N], to: &mut [T]) {
    match to.first_chunk_mut() {
        Some(chunk) => *chunk = values,
        None => to.copy_from_slice(&values[..to.len()]),
    }
}
