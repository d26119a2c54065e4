//! The loop behind every element-wise function.

use core::marker::PhantomData;

use super::policy::{Outcomes, Policy};
use super::same_length;
use crate::Error;
use crate::kernel::Outcome;
use crate::simd::{self, MAX_LANES, Simd, Task, Vector};
use crate::word::{Raw, Storage};

/// An operation that makes a `T` from a first operand and `N` more.
pub(super) trait Kernel<T, const N: usize>: Copy {
    type First: Copy;
    /// The integer that `vector` computes in.
    type Lane: Raw;
    /// Whether `vector` serves this format.
    const VECTOR: bool = matches!(size_of::<T>(), 2 | 4);

    /// The definition of the result.
    fn scalar(self, first: Self::First, rest: [T; N]) -> Outcome<T>;

    /// The same for one vector from the start of each slice.
    fn vector<S: Simd>(
        self,
        first: &[Self::First],
        rest: [&[T]; N],
    ) -> Outcomes<S::Vector<Self::Lane>>;
}

/// Where the first operand is: in a slice of its own, or [`InPlace`].
pub(super) trait Source<T>: Copy {
    type Element;

    fn slice<'a>(&'a self, out: &'a [T]) -> &'a [Self::Element];
}

impl<T, E> Source<T> for &[E] {
    type Element = E;

    #[inline(always)]
    fn slice<'a>(&'a self, _: &'a [T]) -> &'a [E] {
        self
    }
}

/// The output is also the first operand.
#[derive(Clone, Copy)]
pub(super) struct InPlace;

impl<T> Source<T> for InPlace {
    type Element = T;

    #[inline(always)]
    fn slice<'a>(&'a self, out: &'a [T]) -> &'a [T] {
        out
    }
}

/// Fills `out` in order, and panics at the first element that the policy refuses.
#[inline]
#[track_caller]
pub(super) fn map<P, K, A, T, const N: usize>(
    _: P,
    kernel: K,
    first: A,
    rest: [&[T]; N],
    out: &mut [T],
) where
    P: Policy,
    K: Kernel<T, N>,
    A: Source<T, Element = K::First>,
    T: Storage,
{
    let length = first.slice(out).len();
    for operand in rest {
        same_length(length, operand.len());
    }
    same_length(length, out.len());
    if let Err((index, error)) = (Map { policy: PhantomData::<P>, kernel, first, rest }).fill(out) {
        panic!("at index {index}: {error}");
    }
}

/// An index and what went wrong there.
type Failure = (usize, Error);

#[derive(Clone, Copy)]
struct Map<'a, P, K, A, T, const N: usize> {
    policy: PhantomData<P>,
    kernel: K,
    first: A,
    rest: [&'a [T]; N],
}

impl<P, K, A, T, const N: usize> Map<'_, P, K, A, T, N>
where
    P: Policy,
    K: Kernel<T, N>,
    A: Source<T, Element = K::First>,
    T: Storage,
{
    #[inline(always)]
    fn fill(self, out: &mut [T]) -> Result<(), Failure> {
        let done =
            if const { K::VECTOR } { simd::run((self, &mut *out)).unwrap_or(Ok(0))? } else { 0 };
        for index in done..out.len() {
            out[index] = self.element(index, out)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn element(self, index: usize, out: &[T]) -> Result<T, Failure> {
        let rest = self.rest.map(|operand| operand[index]);
        P::scalar(self.kernel.scalar(self.first.slice(out)[index], rest)).map_err(|e| (index, e))
    }

    /// Writes one vector's `results` from `start` on, but recomputes those with a `doubt`.
    #[cold]
    fn settle(
        self,
        start: usize,
        results: &[T],
        doubts: &[T],
        out: &mut [T],
    ) -> Result<(), Failure> {
        for ((index, &result), &doubt) in (start..).zip(results).zip(doubts) {
            out[index] = if doubt == T::default() { result } else { self.element(index, out)? };
        }
        Ok(())
    }
}

/// Fills whole vectors, and tells how many elements that makes.
impl<P, K, A, T, const N: usize> Task for (Map<'_, P, K, A, T, N>, &mut [T])
where
    P: Policy,
    K: Kernel<T, N>,
    A: Source<T, Element = K::First>,
    T: Storage,
{
    type Output = Result<usize, Failure>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let (map, out) = self;
        let lanes = S::Vector::<K::Lane>::LANES;
        let mut start = 0;
        while start + lanes <= out.len() {
            let first = &map.first.slice(out)[..out.len()][start..start + lanes];
            let rest = map.rest.map(|operand| &operand[..out.len()][start..start + lanes]);
            let (results, doubts) = P::vector(map.kernel.vector::<S>(first, rest));
            if doubts.any() {
                let mut spilled = [[T::default(); MAX_LANES]; 2];
                results.store(&mut spilled[0]);
                doubts.store(&mut spilled[1]);
                map.settle(start, &spilled[0][..lanes], &spilled[1], out)?;
            } else {
                results.store(&mut out[start..start + lanes]);
            }
            start += lanes;
        }
        Ok(start)
    }
}
