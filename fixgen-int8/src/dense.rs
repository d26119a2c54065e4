//! The fully connected layer.

use fixgen_runtime::__private::simd::{Best, Dispatch};

use crate::affine::{Affine, accumulator_scale};
use crate::matrix;
use crate::multiplier::{Multiplier, Rounding};

/// A fully connected layer from `IN` bytes to `OUT` bytes. See the [module](crate) for an example.
///
/// It borrows the weights and holds 9 bytes for each output. Accumulators have 32 bits and wrap,
/// which takes more than 65,000 inputs or a bias near the ends of `i32`.
#[derive(Clone, Debug)]
pub struct Dense<'a, const IN: usize, const OUT: usize> {
    weights: &'a [[i8; IN]; OUT],
    /// The bias, less each row's product with the input's zero point.
    offsets: [i32; OUT],
    /// The parts of each row's [`Multiplier`].
    multipliers: [i32; OUT],
    shifts: [i8; OUT],
    /// Whether every row has the usual kind of multiplier, whose loop the compiler can vectorise.
    all_shift_right: bool,
    /// All ones, or none if the input is always zero.
    product_mask: i8,
    zero_point: i8,
    floor: i8,
    rounding: Rounding,
}

impl<'a, const IN: usize, const OUT: usize> Dense<'a, IN, OUT> {
    /// A layer with no activation that rounds [twice](Rounding::Twice).
    ///
    /// `weights` has a row for each output, and a zero point of 0. `weight_scales` has one scale, or
    /// one for each row. [`quantize_bias`](crate::quantize_bias) makes `bias` from floats.
    ///
    /// # Panics
    ///
    /// If there is another number of scales, or one is not positive and finite.
    #[track_caller]
    pub const fn new(
        weights: &'a [[i8; IN]; OUT],
        weight_scales: &[f32],
        bias: &[i32; OUT],
        input: Affine,
        output: Affine,
    ) -> Self {
        let (mut offsets, mut multipliers, mut shifts) = (*bias, [0; OUT], [0; OUT]);
        let (mut row, mut all_shift_right) = (0, true);
        let product_mask = if input.is_only_zero() { 0 } else { -1 };
        while row < OUT {
            let at_zero =
                sum(&weights[row]).wrapping_mul((input.zero_point() & product_mask) as i32);
            offsets[row] = offsets[row].wrapping_sub(at_zero);
            let scale = accumulator_scale::<OUT>(weight_scales, row, input);
            let factor = Multiplier::from_f64(scale / output.scale() as f64);
            (multipliers[row], shifts[row]) = (factor.multiplier, factor.shift);
            all_shift_right &= factor.shifts_right();
            row += 1;
        }
        let zero_point = output.zero_point();
        Self {
            weights,
            offsets,
            multipliers,
            shifts,
            all_shift_right,
            product_mask,
            zero_point,
            floor: i8::MIN,
            rounding: Rounding::Twice,
        }
    }

    /// The same layer with ReLU applied to its output, which costs nothing.
    #[must_use]
    pub const fn with_relu(self) -> Self {
        Self { floor: self.zero_point, ..self }
    }

    /// The same layer with another rule for requantising.
    #[must_use]
    pub const fn with_rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    /// Runs the layer.
    #[must_use]
    pub fn apply(&self, input: &[i8; IN]) -> [i8; OUT] {
        self.apply_on(Best, input)
    }

    /// [`Self::apply`] on the backend that `dispatch` chooses.
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply_on(&self, dispatch: impl Dispatch, input: &[i8; IN]) -> [i8; OUT] {
        let Self { all_shift_right, rounding, .. } = *self;
        let zero_point = i32::from(self.zero_point);
        let (min, max) = (i32::from(self.floor) - zero_point, i32::from(i8::MAX) - zero_point);
        matrix::multiply(dispatch, self.weights, input, move |row, sum| {
            let factor = Multiplier { multiplier: self.multipliers[row], shift: self.shifts[row] };
            let sum = (sum & i32::from(self.product_mask)).wrapping_add(self.offsets[row]);
            let steps = match all_shift_right {
                true => factor.apply_with_right_shift(sum, rounding),
                false => factor.apply(sum, rounding),
            };
            (steps.max(min).min(max) + zero_point) as i8
        })
    }
}

/// Adds eight weights at a time, as rustc refuses a constant that takes two million iterations.
const fn sum(mut weights: &[i8]) -> i32 {
    let mut total: i64 = 0;
    while let &[a, b, c, d, e, f, g, h, ref rest @ ..] = weights {
        total +=
            a as i64 + b as i64 + c as i64 + d as i64 + e as i64 + f as i64 + g as i64 + h as i64;
        weights = rest;
    }
    while let &[weight, ref rest @ ..] = weights {
        (total, weights) = (total + weight as i64, rest);
    }
    total as i32
}
