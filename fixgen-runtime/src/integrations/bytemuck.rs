//! Casts between numbers, raw integers and bytes.
//!
//! A profiled number has a shadow among its bytes, so there a cast is a compile error.

use bytemuck::Zeroable;

use crate::Fixed;
use crate::word::{Kind, Word};

// SAFETY: `Fixed` is an integer and a shadow, of which either may be all zeros.
unsafe impl<I: Word, const FRAC: u32, K: Kind> Zeroable for Fixed<I, FRAC, K> {
    #[inline]
    fn zeroed() -> Self {
        Self::ZERO
    }
}

without_shadow! {
    // SAFETY: `Fixed` is transparent over an integer, and adds no invariant.
    unsafe impl<I: Word, const FRAC: u32, K: Kind> bytemuck::Pod for Fixed<I, FRAC, K> {}
    // SAFETY: as above. Its other fields have no size, and no invariant either.
    unsafe impl<I: Word, const FRAC: u32, K: Kind> bytemuck::TransparentWrapper<I> for Fixed<I, FRAC, K> {}
}
