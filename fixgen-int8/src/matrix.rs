//! A matrix of bytes times a vector of bytes. Sums wrap, so every order of adding gives the same bits.

use fixgen_runtime::__private::simd::{Abilities, Buffer, ByteSums, Dispatch, Simd, Task};

/// Shorter rows take the plain loop, which the compiler unrolls for their length and which has
/// nothing to set up.
const SHORTEST_VECTOR_ROW: usize = 32;

/// `finish(row, sum)` for each row's dot product with `x`.
#[inline]
pub(crate) fn multiply<const IN: usize, const OUT: usize>(
    dispatch: impl Dispatch,
    rows: &[[i8; IN]; OUT],
    x: &[i8; IN],
    finish: impl Fn(usize, i32) -> i8 + Copy,
) -> [i8; OUT] {
    let mut out = [0; OUT];
    if dispatch.run(Product { rows, x, finish, out: &mut out }).is_none() {
        for (row, (out, weights)) in out.iter_mut().zip(rows).enumerate() {
            let products = weights.iter().zip(x).map(|(&w, &x)| i32::from(w) * i32::from(x));
            *out = finish(row, products.fold(0, i32::wrapping_add));
        }
    }
    out
}

/// [`multiply`] in vectors.
struct Product<'a, Finish, const IN: usize, const OUT: usize> {
    rows: &'a [[i8; IN]; OUT],
    x: &'a [i8; IN],
    finish: Finish,
    out: &'a mut [i8; OUT],
}

impl<Finish: Fn(usize, i32) -> i8, const IN: usize, const OUT: usize> Task
    for Product<'_, Finish, IN, OUT>
{
    type Output = ();

    /// A row must fill at least one vector.
    #[inline(always)]
    fn suits(&self, backend: Abilities) -> bool {
        IN >= SHORTEST_VECTOR_ROW && IN >= backend.byte_lanes
    }

    /// Takes four rows at a time, which share each load of `x`. `finish` is applied in a
    /// separate loop, which the compiler vectorises.
    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { rows, x, finish, out } = self;
        let lanes = S::ByteSums::LANES;
        // The last vector of a row may overlap the one before it. Zeros in `x` hide the overlap.
        let mut tail = S::Buffer::<i8>::zeroed();
        let tail = tail.as_mut();
        tail[lanes - IN % lanes..lanes].copy_from_slice(&x[IN - IN % lanes..]);

        let [excess, ..] = dot_products::<S::ByteSums, IN>(x, tail, [&[0; IN]; 4]);
        let mut totals = [0; OUT];
        for group in 0..OUT.div_ceil(4) {
            let rows = [0, 1, 2, 3].map(|row| &rows[(4 * group + row).min(OUT - 1)]);
            for (row, total) in (4 * group..OUT).zip(dot_products::<S::ByteSums, IN>(x, tail, rows))
            {
                totals[row] = total;
            }
        }
        for row in 0..OUT {
            out[row] = finish(row, totals[row].wrapping_sub(excess));
        }
    }
}

/// The dot products of `x` with four rows, each plus the backend's [excess](ByteSums::add_products).
#[inline(always)]
fn dot_products<B: ByteSums, const IN: usize>(
    x: &[i8; IN],
    tail: &[i8],
    rows: [&[i8; IN]; 4],
) -> [i32; 4] {
    let mut sums = [B::zero(); 4];
    for vector in 0..IN / B::LANES {
        add_products(&mut sums, &x[vector * B::LANES..], rows, vector * B::LANES);
    }
    if !IN.is_multiple_of(B::LANES) {
        add_products(&mut sums, tail, rows, IN - B::LANES);
    }
    B::totals(sums)
}

#[inline(always)]
fn add_products<const IN: usize>(
    sums: &mut [impl ByteSums; 4],
    x: &[i8],
    rows: [&[i8; IN]; 4],
    column: usize,
) {
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum = sum.add_products(x, &row[column..]);
    }
}
