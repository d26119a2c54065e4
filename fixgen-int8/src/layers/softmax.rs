//! The softmax.

use super::rescale::Output;
use crate::affine::Affine;
use crate::fractions::{exp_of_negative, mul_high, reciprocal_of_one_plus};
use crate::lanes::{Factor, Job, Lanes, MAX_LANES, dispatch};
use crate::multiplier::Multiplier;

/// The integer bits of a sum of exponentials.
const SUM_BITS: u32 = 12;

/// `SOFTMAX`. It holds a table of 1 KiB.
#[derive(Clone, Debug)]
pub struct Softmax {
    /// For each distance below a row's largest byte, with 31 fraction bits.
    exponentials: [i32; 256],
    length: usize,
}

impl Softmax {
    /// What the result's bytes mean: 0 to 255/256.
    pub const OUTPUT: Affine = Affine::new(1.0 / 256.0, -128);

    /// For rows of this `length`. `factor` is the input's scale times the layer's β.
    pub const fn new(length: usize, factor: Multiplier) -> Self {
        // A distance becomes a number with 26 fraction bits.
        let (multiplier, shift) = match factor.parts() {
            (_, 6..) => (i32::MAX, 31),
            (_, ..-26) => (0, 0),
            (multiplier, shift) => (multiplier, shift + 26),
        };
        let (mut exponentials, mut distance) = ([0; 256], 0);
        while distance < 256 && distance <= (31 << 26) >> shift {
            exponentials[distance as usize] =
                exp_of_negative(mul_high(-distance << shift, multiplier), 26);
            distance += 1;
        }
        Self { exponentials, length }
    }

    /// Runs the layer on one row or more.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        assert!(
            input.len() == output.len() && input.len().is_multiple_of(self.length),
            "the input or the output does not suit the layer"
        );
        dispatch(Share { layer: self, input, output });
    }
}

struct Share<'a> {
    layer: &'a Softmax,
    input: &'a [i8],
    output: &'a mut [i8],
}

impl Job for Share<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Softmax { ref exponentials, length } = *self.layer;
        for (row, shares) in self.input.chunks(length).zip(self.output.chunks_mut(length)) {
            let largest = row.iter().fold(i8::MIN, |largest, &byte| largest.max(byte));
            let exponential =
                |byte: i8| exponentials[usize::from(largest.wrapping_sub(byte) as u8)];
            let sum: u64 = row
                .iter()
                .map(|&byte| {
                    u64::from((exponential(byte) as u32 + (1 << (SUM_BITS - 1))) >> SUM_BITS)
                })
                .sum();
            // From a sum of 512 on, every share rounds to zero.
            let factor = match u32::try_from(sum).map(|sum| (sum, sum.leading_zeros())) {
                Ok((sum, zeros @ 4..)) => Multiplier {
                    multiplier: reciprocal_of_one_plus(((sum << zeros) - (1 << 31)) as i32),
                    shift: zeros as i8 - (SUM_BITS + 23) as i8,
                },
                _ => Multiplier::new(0, 0),
            };
            let (factor, mut words) = (Factor::<L>::splat(factor), [0; MAX_LANES]);
            for (bytes, shares) in row.chunks(L::COUNT).zip(shares.chunks_mut(L::COUNT)) {
                words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word = exponential(byte));
                Output::new(i8::MIN).bytes(factor.apply(L::load_words(&words))).store_bytes(shares);
            }
        }
    }
}
