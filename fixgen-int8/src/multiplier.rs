//! Requantisation: a change of scale by an integer multiply and a shift.

/// The two ways in which TensorFlow Lite rounds a requantised value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// The product is rounded with halves up, then shifted with halves away from zero. This is
    /// the rule of TensorFlow Lite Micro.
    Twice,
    /// The shifted product is rounded with halves up, as in a build with `TFLITE_SINGLE_ROUNDING`.
    /// LiteRT's `FULLY_CONNECTED` differs from it at ties.
    Once,
}

/// The factor `multiplier · 2^(shift - 31)`.
///
/// ```
/// # use fixgen_int8::{Multiplier, Rounding};
/// const QUARTER: Multiplier = Multiplier::from_f64(0.25);
/// assert_eq!(QUARTER, Multiplier::new(1 << 30, -1));
/// assert_eq!(QUARTER.apply(1, Rounding::Twice), 1);
/// assert_eq!(QUARTER.apply(1, Rounding::Once), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplier {
    pub(crate) multiplier: i32,
    pub(crate) shift: i8,
}

impl Multiplier {
    /// Takes the parameters as a model gives them.
    ///
    /// # Panics
    ///
    /// If `multiplier` is negative, or `shift` is outside `-31..=30`.
    #[track_caller]
    pub const fn new(multiplier: i32, shift: i32) -> Self {
        assert!(multiplier >= 0, "a multiplier must not be negative");
        assert!(matches!(shift, -31..=30), "a shift must be in -31..=30");
        Self { multiplier, shift: shift as i8 }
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
        // The low 22 bits of the mantissa are dropped. Adding half of their range first rounds it,
        // and a mantissa that rounds up to 2 carries into the exponent.
        let bits = factor.abs().to_bits() + (1 << 21);
        match (bits >> 52) as i32 - 1022 {
            ..-31 => Self::new(0, 0),
            31.. => Self::new(i32::MAX, 30),
            shift => Self::new((1 << 30) | ((bits >> 22) as i32 & ((1 << 30) - 1)), shift),
        }
    }

    /// The `multiplier` and the `shift` that [`Self::new`] takes.
    pub const fn parts(self) -> (i32, i32) {
        (self.multiplier, self.shift as i32)
    }

    /// `x` times the factor, rounded, and held to the range of `i32`.
    #[inline]
    pub const fn apply(self, x: i32, rounding: Rounding) -> i32 {
        if self.shifts_right() {
            return self.apply_with_right_shift(x, rounding);
        }
        // Nothing is rounded after the product, so the rules agree.
        match (((x as i64 * self.multiplier as i64) >> (30 - self.shift)) + 1) >> 1 {
            ..-0x8000_0000 => i32::MIN,
            0x8000_0000.. => i32::MAX,
            scaled => scaled as i32,
        }
    }

    #[inline(always)]
    pub(crate) const fn shifts_right(self) -> bool {
        self.shift < 0
    }

    /// The usual case, which cannot overflow and has no branch.
    #[inline(always)]
    pub(crate) const fn apply_with_right_shift(self, x: i32, rounding: Rounding) -> i32 {
        let twice = matches!(rounding, Rounding::Twice) as i32;
        let high = ((x as i64 * self.multiplier as i64 + ((twice as i64) << 30)) >> 31) as i32;
        // The shift below rounds halves up. Taking 1 from a negative value first makes it round
        // them away from zero.
        let high = high - ((high as u32 >> 31) as i32 & twice);
        ((high >> (-1 - self.shift as i32)) + 1) >> 1
    }
}
