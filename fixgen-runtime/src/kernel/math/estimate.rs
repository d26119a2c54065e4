//! A kernel's result, and the test of whether it can be rounded.

/// A real number that is less than `error` away from `value`, both in units of `2^-frac`.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) value: i64,
    pub(super) frac: i32,
    /// A constant power of two makes the test in [`Self::settle`] one instruction.
    pub(super) error: i64,
}

impl Estimate {
    /// The number in steps of `2^-frac`, unless a rounding boundary is within the error.
    /// `value` must leave room for half such a step.
    #[inline(always)]
    pub(super) const fn settle(self, frac: u32) -> Option<i64> {
        let shift = self.frac - frac as i32;
        if shift <= 0 {
            return None;
        }
        // The number plus half a step lies strictly between `top - 2 * error` and `top`.
        let top = self.value + (1 << (shift - 1)) + self.error;
        if top & ((1 << shift) - 1) < 2 * self.error { None } else { Some(top >> shift) }
    }

    /// [`Self::settle`] in one word, for a number that is not negative and leaves room there.
    #[inline(always)]
    pub(super) const fn settle_unsigned_32(self, frac: u32) -> Option<u32> {
        let shift = self.frac as u32 - frac;
        let top = (self.value + (1 << (shift - 1)) + self.error) as u32;
        if top & ((1 << shift) - 1) < 2 * self.error as u32 { None } else { Some(top >> shift) }
    }

    /// The steps below the value. If the estimate does not settle, the boundary above them is in doubt.
    #[inline(always)]
    pub(super) const fn floor(self, frac: u32) -> i64 {
        self.value >> (self.frac - frac as i32)
    }

    /// An estimate that always settles, if it is `known` that no boundary is within its error.
    #[inline(always)]
    pub(super) const fn trusted_if(self, known: bool) -> Self {
        Self { error: if known { 0 } else { self.error }, ..self }
    }

    #[inline(always)]
    pub(super) const fn negated_if(self, negate: bool) -> Self {
        let flip = -(negate as i64);
        Self { value: (self.value ^ flip) - flip, ..self }
    }
}
