//! Gathers the inputs under a kernel, for several places at once.
//!
//! Vectors keep each place's inputs together. A scalar core, which has few registers to point with, keeps a
//! quad of each place, then the next quad of each, and so on.

use fixgen_runtime::__private::small_core::HAS_DUAL_MULTIPLY;

use super::window::{Taps, Window};
use crate::lanes::{Element, HAS_VECTORS, Lanes};

/// Vectors copy up to this many inputs at a time. What is too much is overwritten, or meets weights of zero.
const CHUNK: usize = 64;

/// The places whose sums a backend keeps in registers.
pub(super) const fn places<L: Lanes>() -> usize {
    if L::COUNT == 1 { 4 } else { 8 }
}

/// The words that any backend of this target needs, for a kernel of `depth` inputs.
pub(super) const fn scratch_len(depth: usize) -> usize {
    match (HAS_VECTORS, HAS_DUAL_MULTIPLY) {
        (true, _) => 16 * depth.div_ceil(4) + CHUNK / 2,
        (_, true) => 8 * depth.div_ceil(4),
        _ => 4 * depth.div_ceil(4),
    }
}

pub(super) struct Patches<'a, E> {
    elements: &'a mut [E],
    quads: usize,
}

impl<'a, E: Element> Patches<'a, E> {
    #[inline(always)]
    #[track_caller]
    pub(super) fn new<L: Lanes<Element = E>>(scratch: &'a mut [i32], quads: usize) -> Self {
        assert!(scratch.len() >= scratch_len(4 * quads), "the layer needs `scratch_len` words");
        let length = size_of_val(scratch) / size_of::<L::Element>();
        // SAFETY: an element is an integer that is smaller than a word.
        let elements =
            unsafe { core::slice::from_raw_parts_mut(scratch.as_mut_ptr().cast(), length) };
        assert!(length >= 4 * quads * places::<L>());
        Self { elements, quads }
    }

    /// # Safety
    ///
    /// `index` must be below the number of quads, and `place` below [`places`].
    #[inline(always)]
    pub(super) unsafe fn quad<L: Lanes<Element = E>>(
        &self,
        place: usize,
        index: usize,
    ) -> &[L::Element; 4] {
        let at =
            if L::COUNT == 1 { index * places::<L>() + place } else { place * self.quads + index };
        // SAFETY: `new` has checked the room for those. The scratch is of words, and so a quad starts at one.
        unsafe {
            let quad = self.elements.as_ptr().cast::<[L::Element; 4]>().add(at);
            core::hint::assert_unchecked(quad.cast::<i32>().is_aligned());
            &*quad
        }
    }

    /// It is aligned to a word.
    #[inline(always)]
    pub(super) fn as_ptr(&self) -> *const E {
        self.elements.as_ptr()
    }

    /// Starts on a `place`. They must come in order.
    #[inline(always)]
    pub(super) fn patch<L: Lanes<Element = E>>(&mut self, place: usize) -> Patch<'_, L> {
        let (start, length) = if L::COUNT == 1 {
            (4 * place, 4 * places::<L>() * self.quads - 4 * place)
        } else {
            (4 * place * self.quads, 4 * self.quads + CHUNK)
        };
        Patch { elements: &mut self.elements[start..][..length], next: 0 }
    }
}

/// The inputs of one place.
pub(super) struct Patch<'a, L: Lanes> {
    elements: &'a mut [L::Element],
    /// How many it has so far.
    next: usize,
}

impl<L: Lanes> Patch<'_, L> {
    #[inline(always)]
    fn push(&mut self, input: i8) {
        let quad = if L::COUNT == 1 { self.next / 4 * places::<L>() } else { self.next / 4 };
        self.elements[4 * quad + L::ORDER[self.next % 4]] = Element::of(input);
        self.next += 1;
    }

    /// Appends the first `count` of the `inputs`.
    #[inline(always)]
    pub(super) fn copy(&mut self, mut inputs: &[i8], mut count: usize) {
        if L::COUNT > 1 && inputs.len() >= count + CHUNK {
            // SAFETY: both slices have a chunk more.
            unsafe {
                copy_chunks::<L>(
                    inputs.as_ptr(),
                    self.elements[self.next..][..count + CHUNK].as_mut_ptr(),
                    count,
                )
            };
            self.next += count;
            return;
        } else if L::COUNT > 1 {
            copy_exactly(&inputs[..count], &mut self.elements[self.next..]);
            self.next += count;
            return;
        } else if self.next.is_multiple_of(4) && count >= 4 {
            let (quads, slots) = (
                inputs[..count].as_chunks::<4>().0,
                self.elements[self.next * places::<L>()..].as_chunks_mut().0,
            );
            for (index, &quad) in quads.iter().enumerate() {
                slots[index * places::<L>()] = L::quad(quad);
            }
            (inputs, count, self.next) =
                (&inputs[4 * quads.len()..], count % 4, self.next + 4 * quads.len());
        }
        inputs[..count].iter().for_each(|&input| self.push(input));
    }

    /// Appends inputs that stand for zero, until it has this many.
    #[inline(always)]
    fn pad(&mut self, zero_point: i8, end: usize) {
        while self.next < end {
            if L::COUNT == 1 {
                self.push(zero_point);
            } else {
                self.elements[self.next..][..CHUNK].fill(Element::of(zero_point));
                self.next = end.min(self.next + CHUNK);
            }
        }
    }

    /// Appends what is under the kernel at one place of the `image`.
    #[inline(always)]
    pub(super) fn gather(mut self, window: &Window, image: &[i8], taps: [Taps; 2], zero_point: i8) {
        let ([rows, columns], [row_step, column_step]) = (taps, window.tap_steps());
        let (channels, width) = (window.channels, window.kernel[1] * window.channels);
        let (mut at, mut start, inside) = (
            window.corner(taps),
            rows.first * width + columns.first * channels,
            columns.range().len() * channels,
        );
        let (height, is_whole) =
            (window.kernel[0], inside == width && rows.range().len() == window.kernel[0]);
        if L::COUNT > 1
            && column_step == channels
            && is_whole
            && at + (height - 1) * row_step + width + CHUNK <= image.len()
        {
            let elements = self.elements[..height * width + CHUNK].as_mut_ptr();
            for row in 0..height {
                // SAFETY: the image and the patch have a chunk more than the last row needs.
                unsafe {
                    copy_chunks::<L>(
                        image.as_ptr().add(at + row * row_step),
                        elements.add(row * width),
                        width,
                    )
                };
            }
            return;
        } else if column_step == channels && inside > 0 {
            // Without dilation, a row's taps are one run.
            for _ in rows.range() {
                self.pad(zero_point, start);
                self.copy(&image[at..], inside);
                (at, start) = (at + row_step, start + width);
            }
        } else {
            for row in 0..rows.range().len() {
                self.pad(zero_point, start + row * width);
                for column in 0..columns.range().len() {
                    self.copy(&image[at + row * row_step + column * column_step..], channels);
                }
            }
        }
        self.pad(zero_point, height * width);
    }
}

/// Copies `count` inputs, and up to a chunk more.
///
/// # Safety
///
/// Both pointers must have `count + CHUNK` of them.
#[inline(always)]
unsafe fn copy_chunks<L: Lanes>(inputs: *const i8, elements: *mut L::Element, count: usize) {
    /// The same in pieces of `N`, which is at most a chunk.
    #[inline(always)]
    unsafe fn in_pieces<E: Element, const N: usize>(
        inputs: *const i8,
        elements: *mut E,
        count: usize,
    ) {
        let mut done = 0;
        loop {
            // SAFETY: `done` is at most `count`.
            unsafe {
                let (piece, mut converted) =
                    (inputs.add(done).cast::<[i8; N]>().read(), [E::of(0); N]);
                converted
                    .iter_mut()
                    .zip(piece)
                    .for_each(|(element, input)| *element = E::of(input));
                elements.add(done).cast::<[E; N]>().write(converted);
            }
            done += N;
            if done >= count {
                break;
            }
        }
    }
    // SAFETY: the caller has the room. A piece is what one register holds, or less for a short run.
    unsafe {
        if L::COUNT >= 16 && count > 16 {
            in_pieces::<_, CHUNK>(inputs, elements, count)
        } else {
            in_pieces::<_, 16>(inputs, elements, count)
        }
    }
}

/// For the end of an image, where a whole chunk cannot be read.
#[cold]
#[inline(never)]
fn copy_exactly<E: Element>(inputs: &[i8], elements: &mut [E]) {
    elements.iter_mut().zip(inputs).for_each(|(element, &input)| *element = E::of(input));
}
