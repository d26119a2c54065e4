//! Neural network inference on bytes, as TensorFlow Lite (LiteRT) defines it.
//!
//! Scales are floats, but everything that reads them is a `const fn`: a layer built in a `static`
//! runs on integers alone. `fixgen quantize` writes weights in the form that [`Dense`] takes.
//!
//! ```
//! # use fixgen_int8 as int8;
//! use int8::{Affine, Dense};
//!
//! const INPUT: Affine = Affine::from_range(-1.0, 1.0);
//! const OUTPUT: Affine = Affine::from_range(0.0, 2.55);
//! const SCALES: [f32; 2] = [0.01, 0.02];
//! const BIAS: [i32; 2] = int8::quantize_bias(&[0.5, 0.0], &SCALES, INPUT);
//! static LAYER: Dense<3, 2> =
//!     Dense::new(&[[100, 0, -50], [-10, -20, -30]], &SCALES, &BIAS, INPUT, OUTPUT).with_relu();
//!
//! let output = LAYER.apply(&[0.8, 0.2, 0.4].map(|x| INPUT.quantize(x)));
//! assert_eq!(output, [1.1, 0.0].map(|y| OUTPUT.quantize(y)));
//! ```
//!
//! `fixgen model` writes a whole network with the other layers here, such as [`Conv2d`] and [`Lstm`]. Those
//! take slices, whose last axis changes fastest, and give the bytes of TensorFlow Lite Micro. Each panics
//! if a length does not suit it.
#![no_std]

mod activation;
mod affine;
mod arena;
mod dense;
mod fractions;
mod generated;
mod lanes;
mod layers;
mod matrix;
mod multiplier;

pub use activation::Activation;
pub use affine::{Affine, dequantize, quantize, quantize_bias};
pub use arena::split;
pub use dense::Dense;
pub use layers::*;
pub use multiplier::{Multiplier, Rounding};

/// What `fixgen model` computes with. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::fractions::*;
    pub use crate::layers::filters::pack;
}
