//! The infinities and NaNs among the terms of a sum.

use crate::kernel::Scaled;
use crate::word::Word;
use crate::word::small_core::rarely;

/// One bit for a term of +∞ and one for −∞. Both make NaN, as the sum of those two does, so a sum
/// has the bits of all its terms.
#[derive(Clone, Copy)]
pub(crate) struct Special(u8);

impl Special {
    /// All terms are finite.
    pub(crate) const NONE: Self = Self(0);
    const ABOVE: Self = Self(1);
    const BELOW: Self = Self(2);
    const NAN: Self = Self(3);

    /// Of a number in an extended format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn of<I: Word, const F: u32>(x: Scaled<I, F>) -> Self {
        Self::of_product(x, Scaled::wrap(1))
    }

    /// Of `a * b` in an extended format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn of_product<I: Word, const F: u32>(
        a: Scaled<I, F>,
        b: Scaled<I, F>,
    ) -> Self {
        if a.are_central(b) {
            return Self::NONE;
        }
        rarely();
        if a.is_finite() && b.is_finite() {
            Self::NONE
        } else if a.is_nan() || b.is_nan() || a.long() == 0 || b.long() == 0 {
            Self::NAN
        } else if a.is_negative() == b.is_negative() {
            Self::ABOVE
        } else {
            Self::BELOW
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn plus(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn negated(self) -> Self {
        Self(self.0 >> 1 | (self.0 & 1) << 1)
    }

    /// The sum, unless it is finite.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn value<I: Word, const F: u32>(self) -> Option<Scaled<I, F>> {
        if self.0 == Self::NONE.0 {
            return None;
        }
        rarely();
        Some(match self {
            Self(1) => Scaled::INFINITY,
            Self(2) => Scaled::NEG_INFINITY,
            _ => Scaled::NAN,
        })
    }
}
