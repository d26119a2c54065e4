//! The network: 8×8 pixels, 128 hidden units and 10 scores. Its floats are all spent at compile time.

use fixgen::int8::{Affine, Dense, quantize_bias};

include!("weights.rs");
include!("calibration.rs");

/// A pixel's ink, from 0 to 16, stands for 0 to 1. One unit of ink is 15 steps.
const IMAGE: Affine = Affine::new(1.0 / 240.0, -128);
const HIDDEN: Affine = Affine::from_range(0.0, HIDDEN_MAX);
const SCORES: Affine = Affine::from_range(SCORES_MIN, SCORES_MAX);

pub static FIRST: Dense<64, 128> = {
    let bias = quantize_bias(&HIDDEN_BIAS, &HIDDEN_WEIGHT_SCALES, IMAGE);
    Dense::new(&HIDDEN_WEIGHT, &HIDDEN_WEIGHT_SCALES, &bias, IMAGE, HIDDEN).with_relu()
};

pub static SECOND: Dense<128, 10> = {
    let bias = quantize_bias(&SCORES_BIAS, &SCORES_WEIGHT_SCALES, HIDDEN);
    Dense::new(&SCORES_WEIGHT, &SCORES_WEIGHT_SCALES, &bias, HIDDEN, SCORES)
};

/// Images that training did not see, with their digits. `train.py` credits their source.
pub fn test_images() -> impl ExactSizeIterator<Item = ([i8; 64], usize)> {
    let (records, _) = include_bytes!("digits.bin").as_chunks::<65>();
    let byte = |ink: u8| i8::MIN.wrapping_add_unsigned(15 * ink);
    records.iter().map(move |&[ref pixels @ .., digit]| (pixels.map(byte), digit.into()))
}

/// The digit with the highest score.
pub fn classify(image: &[i8; 64]) -> usize {
    let scores = SECOND.apply(&FIRST.apply(image));
    (1..10).fold(0, |best, digit| if scores[digit] > scores[best] { digit } else { best })
}
