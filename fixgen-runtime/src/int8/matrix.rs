//! A matrix of bytes times a vector of bytes. Sums wrap, so every order of adding gives the same bits.

use crate::simd::{self, ByteSums, MAX_LANES, Simd, Task};

#[inline]
pub(super) fn multiply<const IN: usize, const OUT: usize>(
    rows: &[[i8; IN]; OUT],
    x: &[i8; IN],
) -> [i32; OUT] {
    let mut sums = [0; OUT];
    if IN < MAX_LANES || simd::run(Product { rows, x, sums: &mut sums }).is_none() {
        for (sum, row) in sums.iter_mut().zip(rows) {
            let products = row.iter().zip(x).map(|(&w, &x)| i32::from(w) * i32::from(x));
            *sum = products.fold(0, i32::wrapping_add);
        }
    }
    sums
}

/// Needs rows of at least one vector.
struct Product<'a, const IN: usize, const OUT: usize> {
    rows: &'a [[i8; IN]; OUT],
    x: &'a [i8; IN],
    sums: &'a mut [i32; OUT],
}

impl<const IN: usize, const OUT: usize> Task for Product<'_, IN, OUT> {
    type Output = ();

    /// Takes four rows at a time, which share each load of `x`.
    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { rows, x, sums } = self;
        let lanes = S::ByteSums::LANES;
        let excess = x.iter().map(|&x| S::ByteSums::excess(x).into()).fold(0, i32::wrapping_add);
        sums.fill(excess.wrapping_neg());

        // The last vector of a row may overlap the one before it. Zeros in `x` hide the overlap.
        let (whole, mut tail) = (IN - IN % lanes, [0; MAX_LANES]);
        tail[lanes - IN % lanes..lanes].copy_from_slice(&x[whole..]);

        let block = lanes * S::ByteSums::CAPACITY;
        for (rows, sums) in rows.chunks(4).zip(sums.chunks_mut(4)) {
            let rows = [0, 1, 2, 3].map(|row| rows.get(row).unwrap_or(&rows[0]));
            for start in (0..IN).step_by(block) {
                let mut partial = [S::ByteSums::zero(); 4];
                for vector in start / lanes..whole.min(start + block) / lanes {
                    add_products(&mut partial, &x[vector * lanes..], rows, vector * lanes);
                }
                if whole < IN && whole < start + block {
                    add_products(&mut partial, &tail, rows, IN - lanes);
                }
                for (sum, total) in sums.iter_mut().zip(ByteSums::totals(partial)) {
                    *sum = sum.wrapping_add(total);
                }
            }
        }
    }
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
