//! The mean along some axes.

use super::walk::{Axis, Walk, size, step};
use crate::affine::saturate;
use crate::fractions::scale;
use crate::multiplier::Multiplier;

/// `MEAN`.
#[derive(Clone, Debug)]
pub struct Mean {
    kept: Walk,
    summed: Walk,
    length: usize,
    /// The parts of the factor for a sum.
    factor: (i32, i32),
    zero_points: [i8; 2],
}

impl Mean {
    /// The mean along the `axes` of a `shape`. `factor` is the input's scale over the output's, and the
    /// `zero_points` are theirs.
    #[track_caller]
    pub const fn new(
        shape: &[usize],
        axes: &[usize],
        factor: Multiplier,
        zero_points: [i8; 2],
    ) -> Self {
        let (mut is_summed, mut index) = (0u32, 0);
        while index < axes.len() {
            assert!(axes[index] < shape.len(), "the tensor has no such axis");
            (is_summed, index) = (is_summed | 1 << axes[index], index + 1);
        }
        let (mut kept, mut summed, mut axis) = (Walk::POINT, Walk::POINT, shape.len());
        while axis > 0 {
            axis -= 1;
            let walk = if is_summed >> axis & 1 == 1 { &mut summed } else { &mut kept };
            walk.push(shape[axis], [step(shape, axis), 0]);
        }
        // The division by the count goes into the factor, and is cut there.
        let ((multiplier, shift), count) = (factor.parts(), summed.len() as i64);
        let lift =
            if count.ilog2() as i32 > 31 + shift { 31 + shift } else { count.ilog2() as i32 };
        let factor = ((((multiplier as i64) << lift) / count) as i32, shift - lift);
        Self { kept, summed, length: size(shape), factor, zero_points }
    }

    /// Runs the layer.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        assert!(
            input.len() == self.length && output.len() == self.kept.len(),
            "the input or the output does not suit the layer"
        );
        let ([input_zero, output_zero], Axis { length, steps }) =
            (self.zero_points.map(i32::from), self.summed.innermost());
        let start = (-input_zero).wrapping_mul(self.summed.len() as i32);
        for (mean, first) in output.iter_mut().zip(self.kept.points([0; 2])) {
            let (mut sum, add) = (start, |sum: i32, &byte: &i8| sum.wrapping_add(byte.into()));
            for [at, _] in self.summed.runs(first) {
                sum = match steps[0] {
                    ..=1 => input[at..][..length].iter().fold(sum, add),
                    step => {
                        (0..length).map(|index| &input[at + index * step as usize]).fold(sum, add)
                    }
                };
            }
            *mean = saturate(scale(sum, self.factor).wrapping_add(output_zero));
        }
    }
}
