//! Weights in the order that every backend reads them in.

use crate::lanes::{Lanes, MAX_LANES};

/// The channels of a block.
const BLOCK: usize = 2 * MAX_LANES;

/// The weights and the bias of a convolution, or of a fully connected layer.
///
/// The weights are in blocks of 32 channels, and the last may have fewer. A block has the first four weights of each
/// of its channels, then the next four, and so on, with zeros past a channel's end. Zeros also fill the very last
/// such row up to 128 bytes. A channel's offset is its bias, less the sum of its weights times 128 plus the input's
/// zero point. `fixgen model` writes them so, and [`Packed`] does the same in a constant.
#[derive(Clone, Copy, Debug)]
pub struct Filters<'a> {
    packed: &'a [u8],
    offsets: &'a [i32],
    pub(crate) depth: usize,
    pub(crate) zero_point: i8,
}

impl<'a> Filters<'a> {
    /// Each channel has `depth` weights, for an input with this `zero_point`.
    ///
    /// # Panics
    ///
    /// If there are no weights, or `packed` does not have [`Self::packed_len`] bytes.
    #[track_caller]
    pub const fn new(packed: &'a [u8], offsets: &'a [i32], depth: usize, zero_point: i8) -> Self {
        assert!(depth > 0 && !offsets.is_empty(), "a layer needs weights");
        assert!(
            packed.len() == Self::packed_len(offsets.len(), depth),
            "the weights need `Filters::packed_len` bytes"
        );
        Self { packed, offsets, depth, zero_point }
    }

    /// The bytes for so many `channels` of `depth` weights.
    pub const fn packed_len(channels: usize, depth: usize) -> usize {
        let filling = channels.next_multiple_of(BLOCK) - channels;
        depth.div_ceil(4).saturating_mul(channels).saturating_add(filling).saturating_mul(4)
    }

    pub(crate) const fn channels(&self) -> usize {
        self.offsets.len()
    }

    #[inline(always)]
    pub(crate) const fn quads(&self) -> usize {
        self.depth.div_ceil(4)
    }

    #[inline(always)]
    pub(crate) fn offsets<L: Lanes>(&self, first: usize) -> L {
        L::load_words(&self.offsets[first..])
    }

    /// Where the first quad of a `channel` is, and the bytes from each of its quads to the next. From each
    /// of them, the quads up to a block's 32nd can be read.
    #[inline(always)]
    pub(crate) fn column(&self, channel: usize) -> (*const u8, usize) {
        let (start, stride) = place(channel, self.channels(), self.quads());
        (self.packed[start..].as_ptr(), stride)
    }

    /// The sums for one `input` of the channels from `first` on, in up to four lanes' worth that share a block.
    #[inline(always)]
    pub(crate) fn sums<L: Lanes>(&self, input: &[i8], first: usize) -> [L; 4] {
        assert!(input.len() == self.depth && first.is_multiple_of(tile::<L>()));
        let ((mut column, stride), (quads, rest)) = (self.column(first), input.as_chunks());
        let mut sums = [L::splat(0); 4];
        for &quad in quads {
            // SAFETY: there is a row for each quad, and a tile ends within its block.
            unsafe { add_quad(&mut sums, column, quad) };
            column = column.wrapping_add(stride);
        }
        if !rest.is_empty() {
            // SAFETY: the same.
            unsafe {
                add_quad(
                    &mut sums,
                    column,
                    [0, 1, 2, 2].map(|index| rest[index.min(rest.len() - 1)]),
                )
            };
        }
        sums
    }
}

/// How many channels [`Filters::sums`] gives.
pub(crate) const fn tile<L: Lanes>() -> usize {
    if 4 * L::COUNT < BLOCK { 4 * L::COUNT } else { BLOCK }
}

/// # Safety
///
/// `row` must have four bytes for each channel of a [`tile`].
#[inline(always)]
unsafe fn add_quad<L: Lanes>(sums: &mut [L; 4], row: *const u8, inputs: [i8; 4]) {
    let quad = L::quad(inputs);
    unrolled!(part < tile::<L>() / L::COUNT => {
        // SAFETY: the part is within the tile.
        let weights = unsafe { L::weights(row.add(4 * L::COUNT * part)) };
        // A vector's products then need not wait for those before them.
        let sum = &mut sums[part % 4];
        *sum = if L::COUNT == 1 { sum.add_quad(weights, &quad) } else { sum.add(L::splat(0).add_quad(weights, &quad)) };
    });
}

#[inline(always)]
const fn place(channel: usize, channels: usize, quads: usize) -> (usize, usize) {
    let first = channel / BLOCK * BLOCK;
    let width = if channels - first < BLOCK { channels - first } else { BLOCK };
    (4 * (first * quads + channel - first), 4 * width)
}

/// Packs a row of `weights` for each channel into zeros, and turns each bias into an offset.
pub const fn pack(weights: &[i8], zero_point: i8, packed: &mut [u8], offsets: &mut [i32]) {
    let (depth, mut channel) = (weights.len() / offsets.len(), 0);
    while channel < offsets.len() {
        let (start, stride) = place(channel, offsets.len(), depth.div_ceil(4));
        let (mut sum, mut index) = (0i32, 0);
        while index < depth {
            let weight = weights[channel * depth + index];
            packed[start + index / 4 * stride + index % 4] = weight as u8;
            (sum, index) = (sum.wrapping_add(weight as i32), index + 1);
        }
        offsets[channel] = offsets[channel].wrapping_sub(sum.wrapping_mul(128 + zero_point as i32));
        channel += 1;
    }
}

/// What [`Filters`] of `N` channels borrow, packed into `LEN` bytes. See [`Conv2d`](crate::Conv2d).
#[derive(Clone, Debug)]
pub struct Packed<const LEN: usize, const N: usize> {
    packed: [u8; LEN],
    offsets: [i32; N],
    depth: usize,
    zero_point: i8,
}

impl<const LEN: usize, const N: usize> Packed<LEN, N> {
    /// `weights` has a row for each channel, and `zero_point` is the input's.
    ///
    /// # Panics
    ///
    /// If `LEN` is not [`Filters::packed_len`].
    #[track_caller]
    pub const fn new<const DEPTH: usize>(
        weights: &[[i8; DEPTH]; N],
        bias: &[i32; N],
        zero_point: i8,
    ) -> Self {
        let (mut packed, mut offsets) = ([0; LEN], *bias);
        Filters::new(&packed, &offsets, DEPTH, zero_point);
        pack(weights.as_flattened(), zero_point, &mut packed, &mut offsets);
        Self { packed, offsets, depth: DEPTH, zero_point }
    }

    /// Lends them to a layer.
    pub const fn filters(&self) -> Filters<'_> {
        Filters::new(&self.packed, &self.offsets, self.depth, self.zero_point)
    }
}
