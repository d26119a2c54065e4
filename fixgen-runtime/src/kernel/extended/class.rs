//! The special values of a word, and all that IEEE 754's rules ask about an operand.

use crate::kernel::generated::consts::FRAC_PI_4_Q124;
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;
use crate::word::round::wide;

/// The magnitude of an operand.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Zero,
    BelowOne,
    One,
    AboveOne,
    Infinite,
    Nan,
}

#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) size: Size,
    pub(super) is_negative: bool,
    pub(super) is_whole: bool,
    pub(super) is_odd: bool,
}

/// What a rule makes of its operands.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    /// That of the finite kernel, or an infinity if it overflowed.
    Computed,
    /// The first operand.
    Unchanged,
    Nan,
    Infinity {
        is_negative: bool,
    },
    Whole(i8),
    /// So many times π/4.
    Octants(i8),
}

impl Class {
    pub(super) const fn of_integer(n: i32) -> Self {
        let size = match n.unsigned_abs() {
            0 => Size::Zero,
            1 => Size::One,
            _ => Size::AboveOne,
        };
        Self { size, is_negative: n < 0, is_whole: true, is_odd: n & 1 == 1 }
    }
}

impl<I: Word, const F: u32> Scaled<I, F> {
    pub(crate) const INFINITY: Self = Self::MAX;
    pub(crate) const NEG_INFINITY: Self = Self::wrap_long(-Self::FORMAT.max_raw());
    pub(crate) const NAN: Self = Self::MIN;

    #[inline(always)]
    pub(crate) const fn is_nan(self) -> bool {
        self.long() == Self::NAN.long()
    }

    /// Whether it is none of the three special words, which are neighbours when counting wraps.
    #[inline(always)]
    pub(crate) const fn is_finite(self) -> bool {
        let past_infinity = Self::wrap_long(self.long().wrapping_sub(Self::INFINITY.long()));
        past_infinity.long() as u128 > 2
    }

    /// A finite kernel's saturated result, which is −∞ where it has NaN's word.
    #[inline(always)]
    pub(crate) const fn limited(self) -> Self {
        if self.is_nan() { Self::NEG_INFINITY } else { self }
    }

    pub(super) const fn class(self) -> Class {
        let (magnitude, one) = (self.long().unsigned_abs(), 1 << F);
        let size = match magnitude {
            _ if self.is_nan() => Size::Nan,
            _ if !self.is_finite() => Size::Infinite,
            0 => Size::Zero,
            _ if magnitude < one => Size::BelowOne,
            _ if magnitude == one => Size::One,
            _ => Size::AboveOne,
        };
        let is_whole = magnitude & (one - 1) == 0;
        let is_odd = is_whole && magnitude & one != 0;
        Class { size, is_negative: self.is_negative() && !self.is_nan(), is_whole, is_odd }
    }

    /// The number for an `answer` about `self` as the first operand.
    pub(super) const fn answered(self, answer: Answer, computed: Self) -> Self {
        let steps = match answer {
            Answer::Computed => return computed.limited(),
            Answer::Unchanged => return self,
            Answer::Nan => return Self::NAN,
            Answer::Infinity { is_negative: true } => return Self::NEG_INFINITY,
            Answer::Infinity { is_negative: false } => return Self::INFINITY,
            Answer::Whole(whole) => (whole as i128) << F,
            // The constant is off by 2^-124, and no multiple is that near to half a step.
            Answer::Octants(count) => wide::shift(count as i128 * FRAC_PI_4_Q124 as i128, 124 - F),
        };
        Self::fit_wide("", steps).extended()
    }
}

impl<I: Word, const F: u32> Outcome<Scaled<I, F>> {
    /// The result of a kernel that can fail only by overflow, which is then an infinity.
    #[inline(always)]
    pub(crate) const fn extended(self) -> Scaled<I, F> {
        self.saturated.limited()
    }
}
