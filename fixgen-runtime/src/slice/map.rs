//! The loop behind every element-wise function.

use core::marker::PhantomData;

use super::operands::{Lane, Operand, fits_lanes, raw_mut, same_length, special_lanes};
use super::policy::{Outcomes, Policy};
use super::simd::{Abilities, Buffer, Dispatch, Simd, Task, Vector};
use crate::kernel::Error;
use crate::number::Observed;
use crate::word::{Kind, Number, Raw};

/// An operation that makes a `T` from a first operand and `N` more.
pub(super) trait Kernel<T, const N: usize>: Copy {
    type First: Operand;
    /// The integer that `vector` computes in.
    type Lane: Raw;
    /// Whether `vector` is of use for this format, given that its numbers fit lanes.
    const SERVES_FORMAT: bool = size_of::<T>() <= 4;
    /// Whether `vector` uses `f64` lanes.
    const NEEDS_DOUBLES: bool = false;
    /// Whether `vector` multiplies 64-bit numbers.
    const NEEDS_LONG_PRODUCTS: bool = false;
    /// Whether `vector` gains only where polynomials are quick.
    const NEEDS_POLYNOMIALS: bool = false;

    /// Whether it holds an infinity or NaN of its own, which `vector` would mistake for a number.
    #[inline(always)]
    fn has_special(self) -> bool {
        false
    }

    /// The definition of the result. The profiler records it at the line of the user's call.
    #[track_caller]
    fn scalar(self, first: Self::First, rest: [T; N]) -> Observed<T>;

    /// The same for one vector from the start of each slice, as if the format were a `Qm_n`.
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
    dispatch: impl Dispatch,
    kernel: K,
    first: A,
    rest: [&[T]; N],
    out: &mut [T],
) where
    P: Policy,
    K: Kernel<T, N>,
    A: Source<T, Element = K::First>,
    T: Number + Operand,
{
    let length = first.slice(out).len();
    for operand in rest {
        same_length(length, operand.len());
    }
    same_length(length, out.len());
    let map = Map { policy: PhantomData::<P>, kernel, first, rest };
    if let Err((index, error)) = map.fill(dispatch, out) {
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
    T: Number + Operand,
{
    #[inline(always)]
    #[track_caller]
    fn fill(self, dispatch: impl Dispatch, out: &mut [T]) -> Result<(), Failure> {
        let done = if const { fits_lanes::<T>() && K::SERVES_FORMAT } {
            match dispatch.run((self, &mut *out)) {
                Some(Ok(done)) => done,
                Some(Err(failure)) => return Err(failure),
                None => 0,
            }
        } else {
            0
        };
        for index in done..out.len() {
            out[index] = self.element(index, out)?;
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    fn element(self, index: usize, out: &[T]) -> Result<T, Failure> {
        let rest = self.rest.map(|operand| operand[index]);
        P::scalar(self.kernel.scalar(self.first.slice(out)[index], rest)).map_err(|e| (index, e))
    }

    /// Writes one vector's `results` from `start` on, but computes those in doubt again.
    #[cold]
    fn write_with_doubts(
        self,
        start: usize,
        results: &mut [Lane<T>],
        doubts: &[Lane<T>],
        out: &mut [T],
    ) -> Result<(), Failure> {
        // A branch for each lane would be mispredicted.
        let is_doubted = |doubt: &Lane<T>| u64::from(*doubt != Lane::<T>::default());
        let mut doubted = doubts.iter().rev().fold(0, |bits, doubt| bits << 1 | is_doubted(doubt));
        while doubted != 0 {
            let lane = doubted.trailing_zeros() as usize;
            out[start + lane] = self.element(start + lane, out).inspect_err(|_| {
                raw_mut(out)[start..][..lane].copy_from_slice(&results[..lane]);
            })?;
            results[lane] = raw_mut(out)[start + lane];
            doubted &= doubted - 1;
        }
        raw_mut(out)[start..][..results.len()].copy_from_slice(results);
        Ok(())
    }
}

/// Fills whole vectors, and tells how many elements that makes.
impl<P, K, A, T, const N: usize> Task for (Map<'_, P, K, A, T, N>, &mut [T])
where
    P: Policy,
    K: Kernel<T, N>,
    A: Source<T, Element = K::First>,
    T: Number + Operand,
{
    type Output = Result<usize, Failure>;

    #[inline(always)]
    fn suits(&self, backend: Abilities) -> bool {
        (backend.doubles || !K::NEEDS_DOUBLES)
            && (backend.long_products || !K::NEEDS_LONG_PRODUCTS)
            && (backend.polynomials || !K::NEEDS_POLYNOMIALS)
            && !self.0.kernel.has_special()
    }

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let (map, out) = self;
        let lanes = S::Vector::<K::Lane>::LANES;
        let mut start = 0;
        while start + lanes <= out.len() {
            let first = &map.first.slice(out)[..out.len()][start..start + lanes];
            let rest = map.rest.map(|operand| &operand[..out.len()][start..start + lanes]);
            let outcomes = map.kernel.vector::<S>(first, rest);
            let (results, doubts) = if const { T::Kind::IS_EXTENDED } {
                (outcomes.wrapped, extended_doubts(outcomes, first, rest))
            } else {
                P::vector(outcomes)
            };
            if doubts.any() {
                let [mut values, mut flags] = [S::Buffer::<Lane<T>>::zeroed(); 2];
                results.store(values.as_mut());
                doubts.store(flags.as_mut());
                map.write_with_doubts(
                    start,
                    &mut values.as_mut()[..lanes],
                    &flags.as_ref()[..lanes],
                    out,
                )?;
            } else {
                results.store(raw_mut(&mut out[start..start + lanes]));
            }
            start += lanes;
        }
        Ok(start)
    }
}

/// The lanes to leave to the scalar operation in an `Xm_n`. It has the bits of `Qm_n` wherever the
/// operands and the result are finite.
#[inline(always)]
fn extended_doubts<V: Vector, T: Number + Operand, First: Operand, const N: usize>(
    Outcomes { wrapped, overflow, doubt, .. }: Outcomes<V>,
    first: &[First],
    rest: [&[T]; N],
) -> V {
    let mut doubts = doubt.or(overflow).or(special_lanes::<T, V>(wrapped));
    for operand in rest {
        doubts = doubts.or(T::special_lanes(operand));
    }
    doubts.or(First::special_lanes(first))
}
