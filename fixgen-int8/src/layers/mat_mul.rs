//! The product of two matrices, neither of which need be constant.

use super::rescale::Output;
use super::walk::{Walk, size};
use crate::lanes::{Factor, Job, Lanes, dispatch};
use crate::multiplier::Multiplier;

/// `BATCH_MATMUL`. The last two axes are the matrices, and those before them are broadcast.
#[derive(Clone, Debug)]
pub struct MatMul {
    batches: Walk,
    /// Of the result, and between them those that are summed.
    sizes: [usize; 3],
    lengths: [usize; 2],
    zero_points: [i8; 2],
    factor: Multiplier,
    output: Output,
}

impl MatMul {
    /// The `shapes` and `zero_points` are the inputs'. `factor` is the product of their scales over the output's.
    ///
    /// # Panics
    ///
    /// If the shapes have no such product.
    #[track_caller]
    pub const fn new(
        shapes: [&[usize]; 2],
        zero_points: [i8; 2],
        factor: Multiplier,
        output: Output,
    ) -> Self {
        let (&[ref a @ .., rows, depth], &[ref b @ .., other_depth, columns]) =
            (shapes[0], shapes[1])
        else {
            panic!("a matrix has two axes");
        };
        assert!(depth == other_depth && rows * depth * columns > 0, "the matrices have no product");
        let batches = Walk::broadcast([a, b], [rows * depth, depth * columns]);
        Self {
            batches,
            sizes: [rows, depth, columns],
            lengths: [size(shapes[0]), size(shapes[1])],
            zero_points,
            factor,
            output,
        }
    }

    /// Runs the layer.
    #[track_caller]
    pub fn apply(&self, a: &[i8], b: &[i8], output: &mut [i8]) {
        let [rows, depth, columns] = self.sizes;
        let suits = [a.len(), b.len()] == self.lengths
            && output.len() == self.batches.len() * rows * columns;
        assert!(suits, "an input or the output does not suit the layer");
        for (output, at) in output.chunks_mut(rows * columns).zip(self.batches.points([0; 2])) {
            dispatch(Multiply {
                layer: self,
                a: &a[at[0]..][..rows * depth],
                b: &b[at[1]..],
                output,
            });
        }
    }
}

struct Multiply<'a> {
    layer: &'a MatMul,
    a: &'a [i8],
    b: &'a [i8],
    output: &'a mut [i8],
}

impl Job for Multiply<'_> {
    /// Takes four rows at a time, which share each load of `b`. The last row stands in for those past the end.
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let MatMul { sizes: [rows, depth, columns], zero_points, factor, output, .. } = *self.layer;
        let (factor, [a_zero, b_zero]) = (Factor::<L>::splat(factor), zero_points.map(i32::from));
        for (tile, results) in self.output.chunks_mut(4 * columns).enumerate() {
            let lines =
                [0, 1, 2, 3].map(|row| &self.a[(4 * tile + row).min(rows - 1) * depth..][..depth]);
            for first in (0..columns).step_by(L::COUNT) {
                let mut sums = [L::splat(0); 4];
                for index in 0..depth {
                    let b = L::load_bytes(&self.b[index * columns + first..]).sub(L::splat(b_zero));
                    for (sum, line) in sums.iter_mut().zip(lines) {
                        *sum = sum.add(b.mul(L::splat(i32::from(line[index]) - a_zero)));
                    }
                }
                for (row, sum) in results.chunks_mut(columns).zip(sums) {
                    output.bytes(factor.apply(sum)).store_bytes(&mut row[first..]);
                }
            }
        }
    }
}
