//! The scale of an exact integer, and the interval that it lies in.

use super::format::TunedFormat;

/// A number that counts steps of `2^-frac`, from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type says what each is")]
pub struct Shape {
    pub frac: i32,
    pub low: i128,
    pub high: i128,
}

impl Shape {
    /// An exact result leaves room for half a step in 128 bits.
    pub const MAX_BITS: u32 = 126;

    /// Everything that `format` holds.
    pub fn of(format: TunedFormat) -> Self {
        let high = i128::MAX >> (128 - format.bits());
        Self { frac: format.frac_bits, low: !high, high }
    }

    /// The bits that it needs, with the sign.
    pub fn bits(self) -> u32 {
        let magnitude = |end: i128| end ^ (end >> 127);
        129 - (magnitude(self.low) | magnitude(self.high)).leading_zeros()
    }

    /// The smallest format that holds it exactly.
    pub fn format(self) -> TunedFormat {
        TunedFormat::new(self.bits().max(2) as i32 - self.frac, self.frac)
    }

    /// Its largest size.
    pub fn peak(self) -> f64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs()) as f64 * 2f64.powi(-self.frac)
    }

    /// Whether it lies within `other`, which has the same scale.
    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    fn checked(self) -> Option<Self> {
        (self.bits() <= Self::MAX_BITS).then_some(self)
    }

    /// The same numbers, rounded to another scale, unless they then have too many bits.
    pub fn at(self, frac: i32) -> Option<Self> {
        let shift = frac.abs_diff(self.frac);
        let rounded = |end: i128| match end {
            0 => Some(0),
            _ if frac >= self.frac => end.checked_mul(1 << shift.min(126)),
            _ if shift > Self::MAX_BITS => Some(0),
            _ => Some((end + (1 << (shift - 1)) - 1 + (end >> shift & 1)) >> shift),
        };
        Self { frac, low: rounded(self.low)?, high: rounded(self.high)? }.checked()
    }

    /// Both at the finer scale. Zero suits any.
    pub fn aligned(self, other: Self) -> Option<[Self; 2]> {
        let scale = |shape: Self| (shape.low != 0 || shape.high != 0).then_some(shape.frac);
        let frac = scale(self).max(scale(other)).unwrap_or(0);
        Some([self.at(frac)?, other.at(frac)?])
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self }
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    pub(super) fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low), ..self }
    }

    /// Applies a `function` that rises in both operands, at the finer scale.
    pub(super) fn rising(self, other: Self, function: fn(i128, i128) -> i128) -> Option<Self> {
        let [a, b] = self.aligned(other)?;
        Self { low: function(a.low, b.low), high: function(a.high, b.high), ..a }.checked()
    }

    pub(super) fn times(self, other: Self) -> Option<Self> {
        let mut corners = [0; 4];
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner =
                [self.low, self.high][index / 2].checked_mul([other.low, other.high][index % 2])?;
        }
        corners.sort_unstable();
        Self { frac: self.frac + other.frac, low: corners[0], high: corners[3] }.checked()
    }
}
