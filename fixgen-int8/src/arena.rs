//! The buffers of a network, as parts of one array.

use core::ops::Range;

/// The parts of `arena` that a layer reads, and the one that it writes.
///
/// # Panics
///
/// If a part is out of bounds, or one of the `inputs` overlaps the `output`.
#[inline]
#[track_caller]
pub fn split<const N: usize>(
    arena: &mut [i8],
    inputs: [Range<usize>; N],
    output: Range<usize>,
) -> ([&[i8]; N], &mut [i8]) {
    let (before, rest) = arena.split_at_mut(output.start);
    let (written, after) = rest.split_at_mut(output.len());
    let (before, after) = (&*before, &*after);
    let read = inputs.map(|input| match input.start.checked_sub(output.end) {
        Some(start) => &after[start..][..input.len()],
        None => &before[input],
    });
    (read, written)
}
