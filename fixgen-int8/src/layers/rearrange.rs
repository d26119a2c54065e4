//! The layers that only move bytes.

use super::walk::{Axis, Walk, size, step};

/// `TRANSPOSE`, `STRIDED_SLICE`, and a part of a `CONCATENATION` or a `PAD`. A tensor has at most six axes.
///
/// ```
/// # use fixgen_int8::Rearrange;
/// let mut output = [0; 6];
/// Rearrange::transpose(&[2, 3], &[1, 0]).apply(&[1, 2, 3, 4, 5, 6], &mut output);
/// assert_eq!(output, [1, 4, 2, 5, 3, 6]);
/// ```
#[derive(Clone, Debug)]
pub struct Rearrange {
    walk: Walk,
    /// In the input and in the output, as are the `lengths`.
    start: [usize; 2],
    lengths: [usize; 2],
}

impl Rearrange {
    /// The output's axis `i` is the input's axis `order[i]`.
    #[track_caller]
    pub const fn transpose(shape: &[usize], order: &[usize]) -> Self {
        let (mut walk, mut axis) = (Walk::POINT, order.len());
        while axis > 0 {
            axis -= 1;
            walk.push(shape[order[axis]], [step(shape, order[axis]), walk.len() as isize]);
        }
        Self { walk, start: [0; 2], lengths: [size(shape), walk.len()] }
    }

    /// Along each axis, `counts` elements from the `first` on, which are `steps` apart.
    #[track_caller]
    pub const fn slice(
        shape: &[usize],
        first: &[usize],
        steps: &[isize],
        counts: &[usize],
    ) -> Self {
        let (mut walk, mut start, mut axis) = (Walk::POINT, 0, shape.len());
        while axis > 0 {
            axis -= 1;
            let last = first[axis] as isize + steps[axis] * (counts[axis] as isize - 1);
            assert!(
                first[axis] < shape[axis] && (last as usize) < shape[axis],
                "the slice leaves the tensor"
            );
            start += first[axis] * step(shape, axis) as usize;
            walk.push(counts[axis], [steps[axis] * step(shape, axis), walk.len() as isize]);
        }
        Self { walk, start: [start, 0], lengths: [size(shape), walk.len()] }
    }

    /// Puts the input `at` these indices of an output of the shape `whole`, whose other bytes stay.
    #[track_caller]
    pub const fn insert(shape: &[usize], at: &[usize], whole: &[usize]) -> Self {
        let (mut walk, mut start, mut axis) = (Walk::POINT, 0, shape.len());
        while axis > 0 {
            axis -= 1;
            assert!(at[axis] + shape[axis] <= whole[axis], "the input leaves the output");
            start += at[axis] * step(whole, axis) as usize;
            walk.push(shape[axis], [step(shape, axis), step(whole, axis)]);
        }
        Self { walk, start: [0, start], lengths: [size(shape), size(whole)] }
    }

    /// Each of `length` bytes, so many `times` in a row.
    #[track_caller]
    pub const fn repeat(length: usize, times: usize) -> Self {
        let mut walk = Walk::POINT;
        walk.push(times, [0, 1]);
        walk.push(length, [1, times as isize]);
        Self { walk, start: [0; 2], lengths: [length, length * times] }
    }

    /// Moves the bytes.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        assert!(
            [input.len(), output.len()] == self.lengths,
            "the input or the output does not suit the layer"
        );
        let Axis { length, steps } = self.walk.innermost();
        for [mut from, mut to] in self.walk.runs(self.start) {
            if steps == [1; 2] {
                output[to..][..length].copy_from_slice(&input[from..][..length]);
                continue;
            }
            for _ in 0..length {
                output[to] = input[from];
                (from, to) = (from.wrapping_add_signed(steps[0]), to.wrapping_add_signed(steps[1]));
            }
        }
    }
}
