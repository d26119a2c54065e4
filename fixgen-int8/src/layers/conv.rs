//! The convolution.

use fixgen_runtime::__private::small_core::add_four_dots;

use super::filters::Filters;
use super::patch::{self, Patches, places};
use super::rescale::Rescale;
use super::window::Window;
use crate::lanes::{Job, Lanes, Twice, dispatch};

/// `CONV_2D`. A channel's weights go by the kernel's rows, then its columns, then the input's channels.
///
/// ```
/// # use fixgen_int8::{Affine, Conv2d, Filters, Output, Packed, Scales, Window};
/// const HALVES: Affine = Affine::new(0.5, 0);
/// // The difference of the neighbours, and the sum of three samples.
/// static WEIGHTS: Packed<{ Filters::packed_len(2, 3) }, 2> = Packed::new(&[[-1, 0, 1], [1, 1, 1]], &[0, 0], 0);
/// static SCALES: Scales<2> = Scales::new(&[1.0], HALVES, HALVES);
/// static LAYER: Conv2d =
///     Conv2d::new(Window::new([1, 4, 1], [1, 3]).padded(), WEIGHTS.filters(), SCALES.rescale(Output::new(0)));
///
/// let (mut output, mut scratch) = ([0; 8], [0; Conv2d::scratch_len(3)]);
/// LAYER.apply(&[1, 2, 4, 8], &mut output, &mut scratch);
/// assert_eq!(output, [2, 3, 3, 7, 6, 14, -4, 12]);
/// ```
#[derive(Clone, Debug)]
pub struct Conv2d<'a> {
    window: Window,
    filters: Filters<'a>,
    rescale: Rescale<'a>,
}

impl<'a> Conv2d<'a> {
    /// # Panics
    ///
    /// If the `filters` do not have a weight for each input under the kernel, or a factor for each channel.
    #[track_caller]
    pub const fn new(window: Window, filters: Filters<'a>, rescale: Rescale<'a>) -> Self {
        assert!(
            filters.depth == window.area() * window.channels,
            "the weights do not suit the window"
        );
        assert!(filters.channels() == rescale.channels(), "each channel needs a factor");
        Self { window, filters, rescale }
    }

    /// The words of scratch for `depth` inputs under the kernel. It depends on the target.
    pub const fn scratch_len(depth: usize) -> usize {
        patch::scratch_len(depth)
    }

    /// Runs the layer on one image or more.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8], scratch: &mut [i32]) {
        for (image, output) in self.window.images(input, output, self.filters.channels()) {
            dispatch(Convolve { layer: self, image, output, scratch });
        }
    }
}

struct Convolve<'a> {
    layer: &'a Conv2d<'a>,
    image: &'a [i8],
    output: &'a mut [i8],
    scratch: &'a mut [i32],
}

impl Job for Convolve<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        // As copies, they cannot be changed by a write to the output, and so stay in registers.
        let Conv2d { window, filters, rescale } = &self.layer.clone();
        let rescale = rescale.part(0, filters.channels());
        let (channels, mut patches) =
            (filters.channels(), Patches::new::<L>(self.scratch, filters.quads()));
        let (mut taps, mut pixels) = (window.places(), self.image);
        for tile in self.output.chunks_mut(places::<L>() * channels) {
            let count = if tile.len() == places::<L>() * channels {
                places::<L>()
            } else {
                tile.len() / channels
            };
            for place in 0..count {
                if window.is_pointwise() {
                    patches.patch::<L>(place).copy(pixels, window.channels);
                    pixels = &pixels[window.channels..];
                } else {
                    patches.patch::<L>(place).gather(
                        window,
                        self.image,
                        taps.advance(),
                        filters.zero_point,
                    );
                }
            }
            let (mut tile, mut first) = (Tile { filters, rescale, bytes: tile, count }, 0);
            while L::IS_ROOMY && channels - first >= 2 * L::COUNT {
                first += tile.write::<Twice<L>>(&patches, first, 2 * L::COUNT);
            }
            while first < channels {
                first += tile.write::<L>(&patches, first, L::COUNT.min(channels - first));
            }
        }
    }
}

/// The output at `count` places.
struct Tile<'a> {
    filters: &'a Filters<'a>,
    rescale: Rescale<'a>,
    bytes: &'a mut [i8],
    count: usize,
}

impl Tile<'_> {
    /// Writes `width` channels from the `first` on, which is a multiple of the lanes, and gives their number.
    #[inline(always)]
    fn write<L: Lanes>(
        &mut self,
        patches: &Patches<'_, L::Element>,
        first: usize,
        width: usize,
    ) -> usize {
        let (channels, output) = (self.filters.channels(), self.rescale.output);
        let sums = match L::COUNT {
            1 if L::IS_DUAL => dual_sums::<L>(self.filters, patches, first),
            1 => sums_apart::<L>(self.filters, patches, first),
            _ => sums::<L>(self.filters, patches, first),
        };
        let factor = self.rescale.factor::<L>(first);
        unrolled!(place < places::<L>() => {
            if place < self.count {
                // SAFETY: the tile has `count` places of all the channels.
                let bytes = unsafe { self.bytes.get_unchecked_mut(place * channels + first..).get_unchecked_mut(..width) };
                output.bytes(factor.apply(sums[place])).store_bytes(bytes);
            }
        });
        width
    }
}

/// The sums at each place, for the channels from `first` on.
#[inline(always)]
fn sums<L: Lanes>(
    filters: &Filters<'_>,
    patches: &Patches<'_, L::Element>,
    first: usize,
) -> [L; 8] {
    let (mut column, stride) = filters.column(first);
    let mut sums = [filters.offsets::<L>(first); 8];
    for index in 0..filters.quads() {
        // SAFETY: the filters and the patches have this quad, and the lanes end within their block.
        unsafe {
            let weights = L::weights(column);
            unrolled!(place < places::<L>() => sums[place] = sums[place].add_quad(weights, patches.quad::<L>(place, index)));
        }
        column = column.wrapping_add(stride);
    }
    sums
}

/// As a function of its own, the loop has all the registers of a small core.
#[inline(never)]
fn sums_apart<L: Lanes>(
    filters: &Filters<'_>,
    patches: &Patches<'_, L::Element>,
    first: usize,
) -> [L; 8] {
    sums::<L>(filters, patches, first)
}

/// The same for one lane that multiplies two halves at once.
#[inline(always)]
fn dual_sums<L: Lanes>(
    filters: &Filters<'_>,
    patches: &Patches<'_, L::Element>,
    first: usize,
) -> [L; 8] {
    let ((column, stride), offset) = (filters.column(first), filters.offsets::<L>(first).first());
    // SAFETY: the filters have at least one quad, and the patches as many for each of four places.
    let sums = unsafe {
        add_four_dots([offset; 4], column, stride, patches.as_ptr().cast(), filters.quads())
    };
    core::array::from_fn(|place| L::splat(sums[place % 4]))
}
