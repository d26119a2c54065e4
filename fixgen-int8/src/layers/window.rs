//! How a kernel slides over an image.

use core::ops::Range;

/// The geometry of a convolution or a pool. Each pair is for rows and then columns; a signal has one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub(crate) image: [usize; 2],
    pub(crate) channels: usize,
    pub(crate) kernel: [usize; 2],
    stride: [usize; 2],
    pub(crate) dilation: [usize; 2],
    /// Before the first row and column.
    padding: [usize; 2],
    output: [usize; 2],
    is_padded: bool,
}

/// The taps of a kernel along one axis that fall inside the image.
#[derive(Clone, Copy)]
pub(crate) struct Taps {
    pub(crate) first: usize,
    pub(crate) end: usize,
    /// Where the first of them falls.
    pub(crate) at: usize,
}

impl Taps {
    #[inline(always)]
    pub(crate) fn range(self) -> Range<usize> {
        self.first..self.end
    }
}

impl Window {
    /// A `kernel` on an image of `[rows, columns, channels]`, with a stride of 1 and no padding.
    ///
    /// # Panics
    ///
    /// Here and in the setters, if a number is 0.
    #[track_caller]
    pub const fn new([rows, columns, channels]: [usize; 3], kernel: [usize; 2]) -> Self {
        let (image, one) = ([rows, columns], [1; 2]);
        Self {
            image,
            channels,
            kernel,
            stride: one,
            dilation: one,
            padding: one,
            output: one,
            is_padded: false,
        }
        .fitted()
    }

    /// The steps between the kernel's places.
    #[must_use]
    #[track_caller]
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self { stride, ..self }.fitted()
    }

    /// The steps between the kernel's taps.
    #[must_use]
    #[track_caller]
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self { dilation, ..self }.fitted()
    }

    /// With the padding that TensorFlow calls `SAME`.
    #[must_use]
    pub const fn padded(self) -> Self {
        Self { is_padded: true, ..self }.fitted()
    }

    /// The rows and the columns of the result.
    pub const fn output(&self) -> [usize; 2] {
        self.output
    }

    #[track_caller]
    const fn fitted(mut self) -> Self {
        let mut axis = 0;
        while axis < 2 {
            let (size, stride) = (self.image[axis], self.stride[axis]);
            let are_positive =
                size > 0 && stride > 0 && self.kernel[axis] > 0 && self.dilation[axis] > 0;
            assert!(are_positive && self.channels > 0, "no size or step of a window can be 0");
            let reach = (self.kernel[axis] - 1) * self.dilation[axis];
            let places =
                if self.is_padded { size } else { size.saturating_sub(reach) }.div_ceil(stride);
            let end = places.saturating_sub(1) * stride + reach + 1;
            (self.output[axis], self.padding[axis]) = (places, end.saturating_sub(size) / 2);
            axis += 1;
        }
        self
    }

    pub(crate) const fn area(&self) -> usize {
        self.kernel[0] * self.kernel[1]
    }

    /// Whether each place is one pixel, and each pixel a place.
    #[inline(always)]
    pub(crate) fn is_pointwise(&self) -> bool {
        self.kernel == [1; 2] && self.stride == [1; 2]
    }

    /// The images of a batch, each with its result of so many `channels`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn images<'a>(
        &self,
        input: &'a [i8],
        output: &'a mut [i8],
        channels: usize,
    ) -> impl Iterator<Item = (&'a [i8], &'a mut [i8])> + use<'a> {
        let (from, to) = (
            self.image[0] * self.image[1] * self.channels,
            self.output[0] * self.output[1] * channels,
        );
        let count = input.len() / from;
        assert!(
            to > 0 && input.len() == count * from && output.len() == count * to,
            "the input or the output does not suit the window"
        );
        input.chunks(from).zip(output.chunks_mut(to))
    }

    /// The taps at the place with this `index` along an `axis`.
    #[inline(always)]
    pub(crate) fn taps(&self, axis: usize, index: usize) -> Taps {
        let (padding, dilation) = (self.padding[axis], self.dilation[axis]);
        let (start, mut first, mut end) = (index * self.stride[axis], 0, self.kernel[axis]);
        while first < end && start + first * dilation < padding {
            first += 1;
        }
        while first < end && start + (end - 1) * dilation >= padding + self.image[axis] {
            end -= 1;
        }
        Taps { first, end, at: (start + first * dilation).wrapping_sub(padding) }
    }

    /// The taps at each place, row by row.
    #[inline(always)]
    pub(crate) fn places(&self) -> Places<'_> {
        Places { window: self, row: 0, column: 0, rows: self.taps(0, 0) }
    }

    /// The bytes between two taps in a column, and in a row.
    #[inline(always)]
    pub(crate) fn tap_steps(&self) -> [usize; 2] {
        [self.dilation[0] * self.image[1] * self.channels, self.dilation[1] * self.channels]
    }

    /// Where the first tap that is inside the image falls, if any is.
    #[inline(always)]
    pub(crate) fn corner(&self, [rows, columns]: [Taps; 2]) -> usize {
        rows.at.wrapping_mul(self.image[1]).wrapping_add(columns.at).wrapping_mul(self.channels)
    }
}

/// It does not end with the image.
pub(crate) struct Places<'a> {
    window: &'a Window,
    row: usize,
    column: usize,
    rows: Taps,
}

impl Places<'_> {
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> [Taps; 2] {
        if self.column == self.window.output[1] {
            (self.row, self.column) = (self.row + 1, 0);
            self.rows = self.window.taps(0, self.row);
        }
        self.column += 1;
        [self.rows, self.window.taps(1, self.column - 1)]
    }
}
