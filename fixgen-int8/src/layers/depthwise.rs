//! The depthwise convolution.

use core::hint::black_box;
use core::slice::from_raw_parts;

use fixgen_runtime::__private::small_core::add_channel_products;

use super::rescale::Rescale;
use super::window::{Taps, Window};
use crate::lanes::{Job, Lanes, Twice, dispatch};

/// `DEPTHWISE_CONV_2D`, with one output for each channel.
///
/// For a depth multiplier, [repeat](crate::Rearrange::repeat) the channels first. With a single channel, it is a
/// [`Conv2d`](crate::Conv2d).
#[derive(Clone, Debug)]
pub struct DepthwiseConv2d<'a> {
    window: Window,
    weights: &'a [i8],
    bias: &'a [i32],
    zero_point: i8,
    rescale: Rescale<'a>,
}

impl<'a> DepthwiseConv2d<'a> {
    /// The `weights` go by the kernel's rows, then its columns, then the channels. `zero_point` is the input's.
    ///
    /// # Panics
    ///
    /// If the number of weights, biases or factors does not suit the window.
    #[track_caller]
    pub const fn new(
        window: Window,
        weights: &'a [i8],
        bias: &'a [i32],
        zero_point: i8,
        rescale: Rescale<'a>,
    ) -> Self {
        assert!(
            weights.len() == window.area() * window.channels,
            "the weights do not suit the window"
        );
        assert!(
            bias.len() == window.channels && rescale.channels() == window.channels,
            "each channel needs a bias and a factor"
        );
        Self { window, weights, bias, zero_point, rescale }
    }

    /// Runs the layer on one image or more.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        for (image, output) in self.window.images(input, output, self.window.channels) {
            dispatch(Convolve { layer: self, image, output });
        }
    }
}

struct Convolve<'a> {
    layer: &'a DepthwiseConv2d<'a>,
    image: &'a [i8],
    output: &'a mut [i8],
}

impl Job for Convolve<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (channels, Self { layer, image, output }) = (self.layer.window.channels, self);
        // With the lengths in sight, the compiler checks each index once.
        let layer = &DepthwiseConv2d {
            bias: &layer.bias[..channels],
            rescale: layer.rescale.part(0, channels),
            ..*layer
        };
        let (mut places, mut list) = (layer.window.places(), TapList::EMPTY);
        for pixel in output.chunks_exact_mut(channels) {
            let (taps, mut first) = (places.advance(), 0);
            list.select(&layer.window, taps, 0);
            let count = taps[0].range().len() * taps[1].range().len();
            let mut place = Place {
                layer,
                image,
                taps,
                count,
                corner: layer.window.corner(taps),
                list: &mut list,
                pixel,
            };
            while first < channels {
                first += match (channels - first) / L::COUNT {
                    4.. if L::COUNT > 1 => {
                        place.convolve::<Twice<Twice<L>>, 1>(first, 4 * L::COUNT)
                    }
                    4.. => place.convolve::<L, 4>(first, L::COUNT),
                    2.. if L::COUNT > 1 => place.convolve::<Twice<L>, 1>(first, 2 * L::COUNT),
                    1.. => place.convolve::<L, 1>(first, L::COUNT),
                    0 => place.convolve::<L, 1>(first, channels - first),
                };
            }
        }
    }
}

/// Where some of a place's taps are: in the image from its first tap on, and in the weights. Most places have the
/// same taps as the one before, and one loop over a list is much shorter than one loop in another.
struct TapList {
    offsets: [[usize; 2]; 25],
    length: usize,
    /// The ranges of the rows and the columns, and how many taps come before the list.
    key: [usize; 5],
}

impl TapList {
    const EMPTY: Self = Self { offsets: [[0; 2]; 25], length: 0, key: [0; 5] };

    /// Lists those after the `skipped` ones. The padding stands for zero, so it has none.
    #[inline(always)]
    fn select(&mut self, window: &Window, [rows, columns]: [Taps; 2], skipped: usize) {
        let key = [rows.first, rows.end, columns.first, columns.end, skipped];
        if key.iter().zip(self.key).any(|(&new, old)| new != old) {
            self.key = key;
            self.fill(window);
        }
    }

    #[inline(never)]
    fn fill(&mut self, window: &Window) {
        let ([first_row, end_row, first_column, end_column, skipped], [row_step, column_step]) =
            (self.key, window.tap_steps());
        let width = end_column - first_column;
        let (mut row, mut column) =
            if skipped == 0 { (0, 0) } else { (skipped / width, skipped % width) };
        self.length = ((end_row - first_row) * width - skipped).min(self.offsets.len());
        for offsets in &mut self.offsets[..self.length] {
            let tap = (first_row + row) * window.kernel[1] + first_column + column;
            *offsets = [row * row_step + column * column_step, tap * window.channels];
            (row, column) = if column + 1 == width { (row + 1, 0) } else { (row, column + 1) };
        }
    }
}

/// One pixel of the output.
struct Place<'a> {
    layer: &'a DepthwiseConv2d<'a>,
    image: &'a [i8],
    taps: [Taps; 2],
    /// Of the taps.
    count: usize,
    corner: usize,
    list: &'a mut TapList,
    pixel: &'a mut [i8],
}

impl Place<'_> {
    /// Writes `PARTS` times `width` channels from the `first` on, and gives their number.
    #[inline(always)]
    fn convolve<L: Lanes, const PARTS: usize>(&mut self, first: usize, width: usize) -> usize {
        let DepthwiseConv2d { ref window, weights, bias, zero_point, ref rescale } = *self.layer;
        let span = PARTS * width;
        let (bias, bytes, rescale) =
            (&bias[first..][..span], &mut self.pixel[first..][..span], rescale.part(first, span));
        let (mut sums, mut done) = ([L::splat(0); PARTS], 0);
        for (part, sum) in sums.iter_mut().enumerate() {
            *sum = L::load_words(&bias[part * width..]);
        }
        while done < self.count {
            if self.count > self.list.offsets.len() {
                self.list.select(window, self.taps, done);
            }
            // SAFETY: each tap is inside the image and the kernel, whose lengths `images` and `new` have checked,
            // and the span ends within its pixel.
            sums = unsafe {
                let sources =
                    [self.image.as_ptr().add(self.corner + first), weights.as_ptr().add(first)];
                add_taps(
                    sums,
                    self.list.offsets.get_unchecked(..self.list.length),
                    sources,
                    width,
                    zero_point,
                )
            };
            done += self.list.length;
        }
        for (part, sum) in sums.into_iter().enumerate() {
            rescale
                .output
                .bytes(rescale.factor(part * width).apply(sum))
                .store_bytes(&mut bytes[part * width..][..width]);
        }
        span
    }
}

/// # Safety
///
/// There must be a tap, and both `sources` must have `PARTS · width` bytes at each of their `offsets`.
#[inline(always)]
unsafe fn add_taps<L: Lanes, const PARTS: usize>(
    mut sums: [L; PARTS],
    offsets: &[[usize; 2]],
    sources: [*const i8; 2],
    width: usize,
    zero_point: i8,
) -> [L; PARTS] {
    if L::IS_DUAL && PARTS == 4 {
        // SAFETY: the caller has checked.
        let totals = unsafe {
            add_channel_products(
                [0, 1, 2, 3].map(|part| sums[part % PARTS].first()),
                offsets,
                sources,
                zero_point,
            )
        };
        return core::array::from_fn(|part| L::splat(totals[part % 4]));
    }
    for &[at, tap] in offsets {
        if L::COUNT == 1 {
            // This keeps the compiler from unrolling the loop, for which a small core lacks the registers.
            black_box(());
        }
        // SAFETY: the caller has checked.
        let (inputs, weights) = unsafe {
            (
                from_raw_parts(sources[0].add(at), PARTS * width),
                from_raw_parts(sources[1].add(tap), PARTS * width),
            )
        };
        for (part, sum) in sums.iter_mut().enumerate() {
            let (input, weight) = (
                L::load_bytes(&inputs[part * width..][..width]),
                L::load_bytes(&weights[part * width..][..width]),
            );
            *sum = sum.add(input.sub(L::splat(zero_point.into())).mul(weight));
        }
    }
    sums
}
