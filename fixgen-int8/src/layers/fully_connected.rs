//! The fully connected layer, on packed weights.

use super::filters::{Filters, tile};
use super::rescale::Rescale;
use crate::lanes::{Job, Lanes, dispatch};

/// `FULLY_CONNECTED`. For many rows, a [`Conv2d`](crate::Conv2d) with a kernel of one pixel is faster.
#[derive(Clone, Debug)]
pub struct FullyConnected<'a> {
    filters: Filters<'a>,
    rescale: Rescale<'a>,
}

impl<'a> FullyConnected<'a> {
    /// # Panics
    ///
    /// If there is not a factor for each channel.
    #[track_caller]
    pub const fn new(filters: Filters<'a>, rescale: Rescale<'a>) -> Self {
        assert!(filters.channels() == rescale.channels(), "each channel needs a factor");
        Self { filters, rescale }
    }

    /// Runs the layer on one row or more.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        let (depth, channels) = (self.filters.depth, self.filters.channels());
        assert!(
            input.len() * channels == output.len() * depth,
            "the input or the output does not suit the layer"
        );
        for (row, output) in input.chunks(depth).zip(output.chunks_mut(channels)) {
            dispatch(Connect { layer: self, row, output });
        }
    }
}

struct Connect<'a> {
    layer: &'a FullyConnected<'a>,
    row: &'a [i8],
    output: &'a mut [i8],
}

impl Job for Connect<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (FullyConnected { filters, rescale }, mut first) = (self.layer, 0);
        for bytes in self.output.chunks_mut(tile::<L>()) {
            for (bytes, sums) in bytes.chunks_mut(L::COUNT).zip(filters.sums::<L>(self.row, first))
            {
                rescale
                    .output
                    .bytes(rescale.factor(first).apply(sums.add(filters.offsets(first))))
                    .store_bytes(bytes);
                first += L::COUNT;
            }
        }
    }
}
