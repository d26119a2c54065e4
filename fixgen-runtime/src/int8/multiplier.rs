//! Requantisation: a change of scale by an integer multiply and a shift.

/// The two ways in which TensorFlow Lite rounds a requantised value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// The product is rounded with halves up, then shifted with halves away from zero. This is
    /// the default of TensorFlow Lite's reference kernels.
    Twice,
    /// The shifted product is rounded with halves up, as in a build with `TFLITE_SINGLE_ROUNDING`.
    Once,
}

/// The factor `multiplier · 2^(shift - 31)`.
///
/// ```
/// # use fixgen_runtime::int8::{Multiplier, Rounding};
/// const QUARTER: Multiplier = Multiplier::from_f64(0.25);
/// assert_eq!(QUARTER, Multiplier::new(1 << 30, -1));
/// assert_eq!(QUARTER.apply(1, Rounding::Twice), 1);
/// assert_eq!(QUARTER.apply(1, Rounding::Once), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplier {
    multiplier: i32,
    shift: i32,
}

impl Multiplier {
    pub(super) const ZERO: Self = Self { multiplier: 0, shift: 0 };

    /// Takes the parameters as a model gives them.
    ///
    /// # Panics
    ///
    /// If `multiplier` is negative, or `shift` is outside `-31..=30`.
    #[track_caller]
    pub const fn new(multiplier: i32, shift: i32) -> Self {
        assert!(multiplier >= 0, "a multiplier must not be negative");
        assert!(matches!(shift, -31..=30), "a shift must be in -31..=30");
        Self { multiplier, shift }
    }

    /// Rounds `factor` to 31 bits as TensorFlow Lite does. It saturates at 2^30, and is zero
    /// below 2^-32.
    ///
    /// # Panics
    ///
    /// If `factor` is negative or NaN.
    #[track_caller]
    pub const fn from_f64(factor: f64) -> Self {
        assert!(factor >= 0.0, "a factor must not be negative or NaN");
        // Half of the last bit that is kept rounds the mantissa, and carries into the exponent.
        let bits = factor.abs().to_bits() + (1 << 21);
        match (bits >> 52) as i32 - 1022 {
            ..-31 => Self::ZERO,
            31.. => Self::new(i32::MAX, 30),
            shift => Self::new((1 << 30) | ((bits >> 22) as i32 & ((1 << 30) - 1)), shift),
        }
    }

    /// `x` times the factor, rounded, and held to the range of `i32`.
    #[inline]
    pub const fn apply(self, x: i32, rounding: Rounding) -> i32 {
        match self.scale(x, rounding) {
            ..-0x8000_0000 => i32::MIN,
            0x8000_0000.. => i32::MAX,
            scaled => scaled as i32,
        }
    }

    /// Worked through, rounding twice is rounding once after a nudge away from zero, of half a step
    /// of the first rounding. With no right shift there is no second rounding, and so no nudge.
    #[inline(always)]
    pub(super) const fn scale(self, x: i32, rounding: Rounding) -> i64 {
        let twice = matches!(rounding, Rounding::Twice) & (self.shift < 0);
        let nudge = ((x >> 31) | 1) * ((twice as i32) << 30);
        let product = x as i64 * self.multiplier as i64 + nudge as i64;
        ((product >> (30 - self.shift)) + 1) >> 1
    }
}
