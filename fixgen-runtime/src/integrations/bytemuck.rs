//! Casts between numbers, raw integers and bytes.
//!
//! A profiled number has a shadow among its bytes, so there a cast is a compile error.

use bytemuck::Zeroable;

use crate::{Fixed, Raw};

// SAFETY: `Fixed` is an integer and a shadow, of which either may be all zeros.
unsafe impl<I: Raw, const FRAC: u32> Zeroable for Fixed<I, FRAC> {
    #[inline]
    fn zeroed() -> Self {
        Self::ZERO
    }
}

without_shadow! {
    // SAFETY: `Fixed` is transparent over an integer, and adds no invariant.
    unsafe impl<I: Raw, const FRAC: u32> bytemuck::Pod for Fixed<I, FRAC> {}
    // SAFETY: as above. Its other field has no size, and no invariant either.
    unsafe impl<I: Raw, const FRAC: u32> bytemuck::TransparentWrapper<I> for Fixed<I, FRAC> {}
}
