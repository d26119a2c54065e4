//! Casts between numbers, raw integers and bytes.
//!
//! A profiled number has a shadow among its bytes, so there a cast is a compile error.

use bytemuck::Zeroable;

use crate::{Fixed, Raw};

// SAFETY: `Fixed` is transparent over an integer, and adds no invariant. A shadow may be zeros.
unsafe impl<I: Raw, const FRAC: u32> Zeroable for Fixed<I, FRAC> {}
// SAFETY: as above.
#[cfg(not(fixgen_profile))]
unsafe impl<I: Raw, const FRAC: u32> bytemuck::Pod for Fixed<I, FRAC> {}
// SAFETY: as above.
#[cfg(not(fixgen_profile))]
unsafe impl<I: Raw, const FRAC: u32> bytemuck::TransparentWrapper<I> for Fixed<I, FRAC> {}
