//! Activation functions, as tables of all 256 results.

use fixgen_runtime::__private::simd::same_length;

use crate::affine::{Affine, saturate};
use crate::generated::TANH_STEPS_Q40;

/// A function from bytes to bytes, prepared for one input scale. It takes 256 bytes.
///
/// Each result of `relu`, `sigmoid` and `tanh` is the function's exact value, rounded to the nearest byte.
///
/// ```
/// # use fixgen_int8::{Activation, Affine};
/// const INPUT: Affine = Affine::new(0.05, 0);
/// static SIGMOID: Activation = Activation::sigmoid(INPUT);
///
/// let output = SIGMOID.apply(&[INPUT.quantize(0.0), INPUT.quantize(1.1)]);
/// assert_eq!(output.map(|q| Activation::SIGMOID_OUTPUT.dequantize(q)), [0.5, 0.75]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Activation {
    /// Indexed by the input's bits.
    table: [i8; 256],
}

impl Activation {
    /// What the bytes of [`sigmoid`](Self::sigmoid) mean: 0 to 255/256, as in LiteRT.
    pub const SIGMOID_OUTPUT: Affine = Affine::new(1.0 / 256.0, -128);
    /// What the bytes of [`tanh`](Self::tanh) mean: −1 to 127/128, as in LiteRT.
    pub const TANH_OUTPUT: Affine = Affine::new(1.0 / 128.0, 0);

    /// Any function, by its results for −128 to 127.
    pub const fn from_results(results: [i8; 256]) -> Self {
        let (mut table, mut bits) = ([0; 256], 0);
        while bits < table.len() {
            (table[bits], bits) = (results[bits ^ 128], bits + 1);
        }
        Self { table }
    }

    /// `max(x, 0)`, in the input's own scale. A layer has it [built in](crate::Dense::with_relu).
    pub const fn relu(input: Affine) -> Self {
        let mut table = [input.zero_point(); 256];
        let mut q = input.zero_point();
        while q < i8::MAX {
            q += 1;
            table[q as u8 as usize] = q;
        }
        Self { table }
    }

    /// `1 / (1 + e^-x)`, in the scale [`SIGMOID_OUTPUT`](Self::SIGMOID_OUTPUT).
    pub const fn sigmoid(input: Affine) -> Self {
        // `256·sigmoid(x) - 128 = 128·tanh(x / 2)`
        Self::scaled_tanh(input.scale() as f64 / 2.0, input.zero_point())
    }

    /// The hyperbolic tangent, in the scale [`TANH_OUTPUT`](Self::TANH_OUTPUT).
    pub const fn tanh(input: Affine) -> Self {
        Self::scaled_tanh(input.scale() as f64, input.zero_point())
    }

    /// `128·tanh(scale · (q - zero_point))`, rounded by counting the thresholds that it is past.
    const fn scaled_tanh(scale: f64, zero_point: i8) -> Self {
        let mut table = [0; 256];
        let mut bits = 0;
        while bits < table.len() {
            let steps = bits as i8 as i32 - zero_point as i32;
            // The product has at most 32 significant bits, so the cast drops none from 2^-9 up,
            // and the lowest threshold is above 2^-8.
            let magnitude_q40 = (steps.abs() as f64 * scale * (1u64 << 40) as f64) as u64;
            let mut level = 0;
            while level < TANH_STEPS_Q40.len() && magnitude_q40 > TANH_STEPS_Q40[level] {
                level += 1;
            }
            table[bits] = saturate(steps.signum() * level as i32);
            bits += 1;
        }
        Self { table }
    }

    /// Applies the function to each element.
    #[must_use]
    pub fn apply<const N: usize>(&self, input: &[i8; N]) -> [i8; N] {
        input.map(|q| self.table[usize::from(q as u8)])
    }

    /// The same from one slice to another.
    ///
    /// # Panics
    ///
    /// If they differ in length.
    #[track_caller]
    pub fn apply_to(&self, input: &[i8], output: &mut [i8]) {
        same_length(input.len(), output.len());
        for (out, &q) in output.iter_mut().zip(input) {
            *out = self.table[usize::from(q as u8)];
        }
    }
}
