//! The LSTM, with a cell state of 16 bits.

use super::filters::{Filters, tile};
use super::rescale::{Output, Rescale};
use crate::generated::SIGMOID_KNOTS_Q16;
use crate::lanes::{Factor, Job, Lanes, dispatch};
use crate::multiplier::Multiplier;

/// `UNIDIRECTIONAL_SEQUENCE_LSTM`, with no peepholes, projection or layer normalisation.
#[derive(Clone, Debug)]
pub struct Lstm<'a> {
    /// On the input, and on the output of the step before.
    weights: [(Filters<'a>, Rescale<'a>); 2],
    cell_frac_bits: u32,
    cell_limit: [i16; 2],
    factors: [Multiplier; 2],
}

/// What an [`Lstm`] of `N` units remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LstmState<const N: usize> {
    /// The last output, less its zero point, so that a new state is all zeros and takes no flash.
    hidden: [i8; N],
    cell: [i16; N],
}

impl<const N: usize> LstmState<N> {
    /// The state before any input.
    pub const fn new() -> Self {
        Self { hidden: [0; N], cell: [0; N] }
    }
}

impl<const N: usize> Default for LstmState<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Lstm<'a> {
    /// The channels of both weights are the input gates of all the units, then the forget, the cell and the output
    /// gates. Their factors give steps of 2^-12, and their [`Output`] is not used. The zero point of the `recurrent`
    /// filters is the output's, and the `factors` are 2^-30 over the cell's scale and over the output's. The cell's
    /// tanh takes its scale to be the nearest power of two, 2^-`cell_frac_bits`.
    ///
    /// # Panics
    ///
    /// If the weights do not suit each other, or the cell has over 30 fraction bits.
    #[track_caller]
    pub const fn new(
        input: (Filters<'a>, Rescale<'a>),
        recurrent: (Filters<'a>, Rescale<'a>),
        cell_frac_bits: u32,
        factors: [Multiplier; 2],
    ) -> Self {
        let gates = 4 * recurrent.0.depth;
        let have_gates = input.0.channels() == gates && recurrent.0.channels() == gates;
        assert!(
            have_gates && input.1.channels() == gates && recurrent.1.channels() == gates,
            "each unit needs four gates"
        );
        assert!(matches!(cell_frac_bits, 0..=30), "a cell has at most 30 fraction bits");
        Self {
            weights: [input, recurrent],
            cell_frac_bits,
            cell_limit: [i16::MIN, i16::MAX],
            factors,
        }
    }

    /// The same layer, with its cells held to so many `steps` from zero.
    #[must_use]
    pub const fn with_cell_clip(self, steps: u16) -> Self {
        let limit = if steps > i16::MAX as u16 { i16::MAX } else { steps as i16 };
        Self { cell_limit: [-limit, limit], ..self }
    }

    /// The words of scratch for so many `units`.
    pub const fn scratch_len(units: usize) -> usize {
        4 * units
    }

    /// Runs the layer on a sequence of one step or more, and gives the output of each.
    #[track_caller]
    pub fn apply<const N: usize>(
        &self,
        input: &[i8],
        output: &mut [i8],
        state: &mut LstmState<N>,
        scratch: &mut [i32],
    ) {
        let [(filters, _), (recurrent, _)] = &self.weights;
        assert!(
            N == recurrent.depth && input.len() * N == output.len() * filters.depth,
            "the input, the output or the state does not suit the layer"
        );
        let LstmState { hidden, cell } = state;
        hidden.iter_mut().for_each(|byte| *byte = byte.wrapping_add(recurrent.zero_point));
        for (input, output) in input.chunks(filters.depth).zip(output.chunks_mut(N)) {
            dispatch(Step { layer: self, input, hidden, cell, gates: &mut scratch[..4 * N] });
            output.copy_from_slice(hidden);
        }
        hidden.iter_mut().for_each(|byte| *byte = byte.wrapping_sub(recurrent.zero_point));
    }
}

struct Step<'a> {
    layer: &'a Lstm<'a>,
    input: &'a [i8],
    hidden: &'a mut [i8],
    cell: &'a mut [i16],
    gates: &'a mut [i32],
}

#[inline(always)]
fn in_16_bits<L: Lanes>(x: L) -> L {
    x.max(L::splat(i16::MIN.into())).min(L::splat(i16::MAX.into()))
}

impl Job for Step<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (layer, units) = (self.layer, self.hidden.len());
        self.gates.fill(0);
        for ((filters, rescale), input) in layer.weights.iter().zip([self.input, self.hidden]) {
            let mut first = 0;
            for gates in self.gates.chunks_mut(tile::<L>()) {
                for (gates, sums) in gates.chunks_mut(L::COUNT).zip(filters.sums::<L>(input, first))
                {
                    let part =
                        in_16_bits(rescale.factor(first).apply(sums.add(filters.offsets(first))));
                    in_16_bits(L::load_words(gates).add(part)).store_words(gates);
                    first += L::COUNT;
                }
            }
        }

        // The input gate's word goes on to hold what the cell gains, and then the unit's output with 30 fraction bits.
        let (words, others) = self.gates.split_at_mut(units);
        let (forgets, others) = others.split_at_mut(units);
        let (candidates, outputs) = others.split_at_mut(units);
        for (word, &candidate) in words.iter_mut().zip(&*candidates) {
            *word = sigmoid(*word) * tanh(3 * candidate);
        }
        for words in words.chunks_mut(L::COUNT) {
            in_16_bits(Factor::splat(layer.factors[0]).apply(L::load_words(words)))
                .store_words(words);
        }
        let ([min, max], excess) =
            (layer.cell_limit.map(i32::from), layer.cell_frac_bits as i32 - 12);
        for unit in 0..units {
            let cell = (kept(sigmoid(forgets[unit]) * i32::from(self.cell[unit])) + words[unit])
                .max(min)
                .min(max);
            let thrice = if excess > 0 {
                (3 * cell + (1 << (excess - 1))) >> excess
            } else {
                (3 * cell) << -excess
            };
            (self.cell[unit], words[unit]) = (cell as i16, tanh(thrice) * sigmoid(outputs[unit]));
        }
        let (factor, output) =
            (Factor::<L>::splat(layer.factors[1]), Output::new(layer.weights[1].0.zero_point));
        for (bytes, products) in self.hidden.chunks_mut(L::COUNT).zip(words.chunks(L::COUNT)) {
            output.bytes(factor.apply(L::load_words(products))).store_bytes(bytes);
        }
    }
}

/// `x / 2^15` as a [`Multiplier`] gives it: halved with halves up, and the rest with halves away from zero.
#[inline(always)]
fn kept(x: i32) -> i32 {
    let half = (x + 1) >> 1;
    (((half + (half >> 31)) >> 13) + 1) >> 1
}

/// The sigmoid of `size / 24`, where `size` has these `frac_bits` and the result 16 more. `None` past the table.
#[inline(always)]
fn interpolated(size: u32, frac_bits: u32) -> Option<i32> {
    let &[low, high] = SIGMOID_KNOTS_Q16.get((size >> frac_bits) as usize..)?.first_chunk()?;
    Some((i32::from(low) << frac_bits) + (size % (1 << frac_bits)) as i32 * i32::from(high - low))
}

/// From 12 fraction bits to 15.
#[inline(always)]
fn sigmoid(x: i32) -> i32 {
    let level = interpolated(3 * x.unsigned_abs(), 9).unwrap_or(0x7fff << 10);
    (if x >= 0 { level } else { (1 << 25) - level - 1 } + (1 << 9)) >> 10
}

/// From three times the argument with 12 fraction bits, to 15. It is `2 · sigmoid(2x) - 1`.
#[inline(always)]
fn tanh(thrice: i32) -> i32 {
    let level = interpolated(thrice.unsigned_abs(), 8).unwrap_or(0xffff << 8) - (1 << 23);
    (if thrice >= 0 { level } else { -level - 1 } + (1 << 7)) >> 8
}
