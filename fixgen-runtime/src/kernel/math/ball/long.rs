//! Rounding a ball to an integer of 128 bits and a sign, which 64.64 needs.

use super::Ball;
use super::limbs::Limbs;

impl<const N: usize> Ball<N> {
    /// The nearest integer's magnitude and whether it is negative, unless the ball holds a rounding
    /// boundary. A magnitude far above 2^127 becomes `u128::MAX`.
    #[inline]
    pub(in crate::kernel) fn settle_long(self) -> Option<(u128, bool)> {
        if self.order > 128 {
            return self.is_clear_of_zero().then_some((u128::MAX, self.negative));
        }
        let (floor, fraction) = self.split_long();
        Some((floor.saturating_add(self.rounds_up(fraction)?.into()), self.negative))
    }

    /// [`Self::settle_long`], taking a boundary inside the ball for an exact tie.
    pub(in crate::kernel) fn settle_long_last(self) -> (u128, bool) {
        self.settle_long().unwrap_or_else(|| {
            debug_assert!(self.error < -192, "the widest ball is too wide");
            let (floor, _) = self.split_long();
            (floor.saturating_add(floor & 1), self.negative)
        })
    }

    /// The whole part and fraction of the centre's magnitude, which must be below 2^128.
    #[inline]
    fn split_long(self) -> (u128, Limbs<N>) {
        let whole = self.fraction.top_128().unbounded_shr(self.order.abs_diff(128));
        (whole, self.fraction.shifted(self.order))
    }
}
