//! Goes through two tensors at once, along axes with any steps.

/// As in TensorFlow Lite.
const MAX_AXES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) length: usize,
    /// In each of the tensors.
    pub(super) steps: [isize; 2],
}

/// The axes, innermost first. Neighbours that can be one are, so the innermost run is as long as can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    axes: [Axis; MAX_AXES],
    count: usize,
}

/// The elements of a tensor.
pub(super) const fn size(shape: &[usize]) -> usize {
    let (mut size, mut axis) = (1, 0);
    while axis < shape.len() {
        (size, axis) = (size * shape[axis], axis + 1);
    }
    size
}

/// The elements between two neighbours along an `axis`.
pub(super) const fn step(shape: &[usize], axis: usize) -> isize {
    size(shape.split_at(axis + 1).1) as isize
}

impl Walk {
    /// Of one element.
    pub(super) const POINT: Self =
        Self { axes: [Axis { length: 1, steps: [0; 2] }; MAX_AXES], count: 0 };

    /// Adds an axis outside the others.
    #[track_caller]
    pub(super) const fn push(&mut self, length: usize, steps: [isize; 2]) {
        assert!(length > 0, "a tensor cannot be empty");
        if length == 1 {
            return;
        }
        if self.count > 0 {
            let inner = &mut self.axes[self.count - 1];
            if inner.steps[0] * inner.length as isize == steps[0]
                && inner.steps[1] * inner.length as isize == steps[1]
            {
                inner.length *= length;
                return;
            }
        }
        assert!(self.count < MAX_AXES, "a tensor has at most six axes");
        (self.axes[self.count], self.count) = (Axis { length, steps }, self.count + 1);
    }

    /// Through two tensors that are broadcast against each other, as in NumPy, of elements this many `units` long.
    #[track_caller]
    pub(super) const fn broadcast(shapes: [&[usize]; 2], units: [usize; 2]) -> Self {
        let (mut walk, [mut a, mut b], [mut a_step, mut b_step]) = (Self::POINT, shapes, units);
        while !a.is_empty() || !b.is_empty() {
            let (a_length, b_length);
            (a_length, a) =
                if let Some((&length, rest)) = a.split_last() { (length, rest) } else { (1, a) };
            (b_length, b) =
                if let Some((&length, rest)) = b.split_last() { (length, rest) } else { (1, b) };
            assert!(
                a_length == b_length || a_length == 1 || b_length == 1,
                "the shapes cannot be broadcast"
            );
            let steps = [
                (a_step * (a_length > 1) as usize) as isize,
                (b_step * (b_length > 1) as usize) as isize,
            ];
            walk.push(if a_length == 1 { b_length } else { a_length }, steps);
            (a_step, b_step) = (a_step * a_length, b_step * b_length);
        }
        walk
    }

    /// The number of its points.
    pub(super) const fn len(&self) -> usize {
        let (mut points, mut axis) = (1, 0);
        while axis < self.count {
            (points, axis) = (points * self.axes[axis].length, axis + 1);
        }
        points
    }

    #[inline(always)]
    pub(super) fn innermost(&self) -> Axis {
        self.axes[0]
    }

    /// Where each point is in the two tensors, counted from `start`.
    #[inline(always)]
    pub(super) fn points(&self, start: [usize; 2]) -> Points<'_> {
        Points { axes: &self.axes[..self.count], indices: [0; MAX_AXES], next: Some(start) }
    }

    /// The same for the start of each innermost run.
    #[inline(always)]
    pub(super) fn runs(&self, start: [usize; 2]) -> Points<'_> {
        Points { axes: &self.axes[1..self.count.max(1)], ..self.points(start) }
    }
}

pub(super) struct Points<'a> {
    axes: &'a [Axis],
    indices: [usize; MAX_AXES],
    next: Option<[usize; 2]>,
}

impl Iterator for Points<'_> {
    type Item = [usize; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<[usize; 2]> {
        let point = self.next.take()?;
        let mut at = point;
        for (axis, index) in self.axes.iter().zip(&mut self.indices) {
            let is_last = *index + 1 == axis.length;
            let count = if is_last { -(*index as isize) } else { 1 };
            *index = index.wrapping_add_signed(count);
            at = [
                at[0].wrapping_add_signed(count * axis.steps[0]),
                at[1].wrapping_add_signed(count * axis.steps[1]),
            ];
            if !is_last {
                self.next = Some(at);
                break;
            }
        }
        Some(point)
    }
}
