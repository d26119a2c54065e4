//! The point whose angle an arctangent gives, and its mirror image in the first octant.

use crate::kernel::Scaled;
use crate::kernel::generated::consts::PI_Q124;
use crate::word::{Word, fraction_32, normalize_64, short_fraction_32};

/// A point other than the origin, as magnitudes and signs.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) rise: u64,
    pub(crate) run: u64,
    pub(crate) below: bool,
    pub(crate) behind: bool,
}

impl Point {
    /// The origin becomes `(1, 0)`, which gives it the angle 0.
    #[inline(always)]
    pub(crate) const fn new<I: Word, const F: u32>(y: Scaled<I, F>, x: Scaled<I, F>) -> Self {
        let (rise, run) = (y.wide().unsigned_abs(), x.wide().unsigned_abs());
        Self {
            rise,
            run: run | (rise == 0) as u64,
            below: y.is_negative(),
            behind: x.is_negative(),
        }
    }

    /// `(1, y)`, also in `Q1_n`.
    #[inline(always)]
    pub(crate) const fn above_one<I: Word, const F: u32>(y: Scaled<I, F>) -> Self {
        Self { rise: y.wide().unsigned_abs(), run: 1 << F, below: y.is_negative(), behind: false }
    }

    /// The rise and run of the point's mirror image in the first octant.
    #[inline(always)]
    pub(crate) fn folded(self) -> (u64, u64) {
        (self.rise.min(self.run), self.rise.max(self.run))
    }

    /// The mirror image's slope, within 1 unit for formats of up to 32 `bits`, else within 3.
    #[inline(always)]
    pub(crate) fn slope_q32(self, bits: u32) -> u32 {
        if bits <= 32 {
            let (rise, run) = (self.rise as u32, self.run as u32);
            return short_fraction_32(rise.min(run), rise.max(run));
        }
        let (rise, run) = self.folded();
        let (mantissa, top_bit) = normalize_64(run);
        fraction_32((rise << (63 - top_bit) >> 32) as u32, (mantissa >> 32) as u32)
    }

    /// The magnitude of the point's angle from that of its mirror image, both with `frac` fraction
    /// bits. The multiple of π/2 adds less than one unit of error.
    #[inline(always)]
    pub(crate) fn unfold(self, image: i64, frac: u32) -> i64 {
        let half_pi = ((PI_Q124 >> (124 - frac)) as i64 + 1) >> 1;
        let mirror = |angle: i64, axis: i64, mirrored: bool| {
            core::hint::select_unpredictable(mirrored, axis - angle, angle)
        };
        mirror(mirror(image, half_pi, self.rise > self.run), 2 * half_pi, self.behind)
    }
}
