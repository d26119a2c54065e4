//! A number whose point may lie outside its word.

use core::fmt::{self, Formatter};

use super::scalar::{Scalar, StartsWithWord};
use super::{floats, recorded};
use crate::number::state_hash::{StateHash, StateHasher};
use crate::number::text::{Style, print};
use crate::word::{Raw, narrow, widen};

/// The integer `I`, counted in steps of 2<sup>−`FRAC`</sup>, for any `FRAC` from −32 to 96.
///
/// `Shifted<i32, 45>` holds numbers up to 2<sup>−14</sup>, and `Shifted<i32, -5>` multiples of 32 up to
/// 2<sup>36</sup>. Such a format has no 1, or no product of two of its numbers, so it has no operators:
/// compute with the functions of [`mixed`](crate::mixed). It is also what a float becomes under `#[fixed(auto)]`,
/// where `Shifted::from_f32(x)` makes whichever one is expected.
///
/// ```
/// # use fixgen_runtime::{Q16_16, Shifted, mixed};
/// let inductance = Shifted::<i64, 76>::from_f64(5e-5);
/// let per_henry = mixed::div::<Q16_16>(Q16_16::ONE, inductance).checked();
/// assert_eq!(per_henry, Q16_16::from_int(20_000));
/// ```
///
/// ```compile_fail,E0080
/// let _ = fixgen_runtime::Shifted::<i32, 97>::from_raw(1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Shifted<I, const FRAC: i32>(I);

impl<I: Raw, const FRAC: i32> Shifted<I, FRAC> {
    /// Zero.
    pub const ZERO: Self = Self::from_raw(narrow(0));

    /// The number that is `raw` steps from zero.
    #[inline(always)]
    pub const fn from_raw(raw: I) -> Self {
        const {
            assert!(
                matches!(FRAC, -32..=96 | recorded::FRAC),
                "a `Shifted` has from -32 to 96 fraction bits"
            )
        };
        Self(raw)
    }

    /// The number of steps from zero.
    #[inline(always)]
    pub const fn to_raw(self) -> I {
        self.0
    }

    /// Rounds an `f32`, and panics if it does not fit. [`mixed::from_f32`](super::from_f32) has the
    /// other policies.
    #[inline]
    #[track_caller]
    pub const fn from_f32(float: f32) -> Self {
        floats::from_f32(float).checked()
    }

    /// The same for an `f64`.
    #[inline]
    #[track_caller]
    pub const fn from_f64(float: f64) -> Self {
        floats::from_f64(float).checked()
    }

    /// The nearest `f32`. The cast rounds once, and scaling by a power of two is exact.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        if const { FRAC == recorded::FRAC } {
            return self.to_f64() as f32;
        }
        widen(self.0) as f32 * f32::from_bits(((127 - FRAC) as u32) << 23)
    }

    /// The nearest `f64`.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        if const { FRAC == recorded::FRAC } {
            return recorded::to_f64(widen(self.0));
        }
        widen(self.0) as f64 * f64::from_bits(((1023 - FRAC) as u64) << 52)
    }
}

// SAFETY: it is transparent over its integer.
unsafe impl<I: Raw, const FRAC: i32> StartsWithWord for Shifted<I, FRAC> {
    type Word = I;
    const BLANK: Self = Self::ZERO;
}

impl<I: Raw, const FRAC: i32> Scalar for Shifted<I, FRAC> {
    const FRAC: i32 = FRAC;
}

impl<I: Raw, const FRAC: i32> Default for Shifted<I, FRAC> {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

/// The bytes of its word, as for a `Qm_n`.
impl<I: Raw, const FRAC: i32> StateHash for Shifted<I, FRAC> {
    #[inline]
    fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&widen(self.0).to_le_bytes()[..size_of::<I>()]);
    }
}

macro_rules! styles {
    ($($trait:ident => $style:expr;)*) => {$(
        /// As a `Qm_n` prints. With over 64 bits on either side of the point it is the raw value and
        /// its scale, as in `3*2^-70`.
        impl<I: Raw, const FRAC: i32> fmt::$trait for Shifted<I, FRAC> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let raw = widen(self.0);
                if const { FRAC == recorded::FRAC } {
                    return fmt::$trait::fmt(&self.to_f64(), f);
                } else if FRAC > 64 || 8 * size_of::<I>() as i32 - FRAC > 64 {
                    return write!(f, "{raw}*2^{}", -FRAC);
                }
                print(i128::from(raw) << (-FRAC).max(0), FRAC.max(0) as u32, $style, f)
            }
        }
    )*};
}

styles! {
    Display => Style::Plain { min_places: 0 };
    Debug => Style::Plain { min_places: 1 };
    LowerExp => Style::Scientific('e');
}
