//! The two pools.

use super::rescale::Output;
use super::window::Window;
use crate::lanes::{Job, Lanes, MAX_LANES, dispatch};

/// `AVERAGE_POOL_2D` or `MAX_POOL_2D`. The result has the input's scale, and the padding does not count.
#[derive(Clone, Debug)]
pub struct Pool {
    window: Window,
    output: Output,
    is_average: bool,
}

impl Pool {
    /// The mean of the bytes, with halves away from zero. Only the limits of the `output` are used.
    pub const fn average(window: Window, output: Output) -> Self {
        Self { window, output, is_average: true }
    }

    /// The largest byte, with the same `output`.
    pub const fn max(window: Window, output: Output) -> Self {
        Self { window, output, is_average: false }
    }

    /// Runs the layer on one image or more.
    #[track_caller]
    pub fn apply(&self, input: &[i8], output: &mut [i8]) {
        for (image, output) in self.window.images(input, output, self.window.channels) {
            dispatch(Gather { layer: self, image, output });
        }
    }
}

struct Gather<'a> {
    layer: &'a Pool,
    image: &'a [i8],
    output: &'a mut [i8],
}

impl Job for Gather<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Pool { ref window, output, is_average } = *self.layer;
        let (mut places, [row_step, column_step]) = (window.places(), window.tap_steps());
        for pixel in self.output.chunks_exact_mut(window.channels) {
            let taps = places.advance();
            let [rows, columns] = taps.map(|taps| taps.range().len());
            for (part, bytes) in pixel.chunks_mut(L::COUNT).enumerate() {
                let mut result = L::splat(if is_average { 0 } else { i8::MIN.into() });
                for row in 0..rows {
                    for column in 0..columns {
                        let at = window.corner(taps)
                            + part * L::COUNT
                            + row * row_step
                            + column * column_step;
                        let input = L::load_bytes(&self.image[at..]);
                        result = if is_average { result.add(input) } else { result.max(input) };
                    }
                }
                if is_average {
                    let (mut sums, count) = ([0; MAX_LANES], (rows * columns).max(1) as i32);
                    result.store_words(&mut sums);
                    for sum in &mut sums[..L::COUNT] {
                        *sum = (*sum + sum.signum() * (count / 2)) / count;
                    }
                    result = L::load_words(&sums);
                }
                output.limit(result).store_bytes(bytes);
            }
        }
    }
}
