//! The base of a logarithm, and the fine kernel for each.

use super::estimate::Estimate;
use super::fine_kernels::fine_ln;
use crate::kernel::generated::consts::{LN_2_Q124, LOG2_E_Q124, LOG10_2_Q124, LOG10_E_Q124};
use crate::word::{mul_high_64, mul_low_64, normalize_64};

#[derive(Clone, Copy)]
pub(crate) enum Base {
    E,
    Two,
    Ten,
}

impl Base {
    /// The logarithms to this base of 2 in Q56, rounded, and of e in Q62.
    #[inline(always)]
    pub(super) const fn factors(self) -> (i64, i64) {
        let (of_two, of_e) = match self {
            Self::E => (LN_2_Q124, 1 << 124),
            Self::Two => (1 << 124, LOG2_E_Q124),
            Self::Ten => (LOG10_2_Q124, LOG10_E_Q124),
        };
        (((of_two >> 67) as i64 + 1) >> 1, (of_e >> 62) as i64)
    }

    /// The logarithm to this base of `2^doublings · m`, from `ln m`.
    #[inline(always)]
    pub(super) const fn join_q56(self, doublings: i64, ln_q62: i64) -> i64 {
        let (of_two_q56, of_e_q62) = self.factors();
        mul_low_64(doublings, of_two_q56 as u64) as i64 + (mul_high_64(ln_q62, of_e_q62) >> 4)
    }
}

/// Error, in units of 2^-56: half for each of up to 63 doublings, and 1.4 for the rest.
#[inline(always)]
pub(super) const fn fine_log(raw: u64, frac: u32, base: Base) -> Estimate {
    let (mantissa_q63, top_bit) = normalize_64(raw);
    let value = base.join_q56(top_bit as i64 - frac as i64, fine_ln(mantissa_q63).value);
    Estimate { value, frac: 56, error: 64 }
}

/// `log₂ x` in Q56, within 33 units. On bare metal, the second and the last stage share one copy.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn fine_log2(x: u64, frac: u32) -> i64 {
    fine_log(x, frac, Base::Two).value
}
