//! Tells the infinities and NaN of `Xm_n` from numbers.

use crate::Fixed;
use crate::word::{Kind, Word};

/// Whether `number` is an infinity or NaN. Unlike `!is_finite()`, this never holds in `Qm_n`.
#[inline(always)]
#[allow(dead_code, reason = "only some features use it")]
pub(super) const fn is_special<I: Word, const F: u32, K: Kind>(number: Fixed<I, F, K>) -> bool {
    K::IS_EXTENDED && !number.is_finite()
}
