//! Casts between numbers, raw integers and bytes.

use bytemuck::{Pod, TransparentWrapper, Zeroable};

use crate::{Fixed, Raw};

// SAFETY: `Fixed` is transparent over an integer, and adds no invariant.
unsafe impl<I: Raw, const FRAC: u32> Zeroable for Fixed<I, FRAC> {}
// SAFETY: as above.
unsafe impl<I: Raw, const FRAC: u32> Pod for Fixed<I, FRAC> {}
// SAFETY: as above.
unsafe impl<I: Raw, const FRAC: u32> TransparentWrapper<I> for Fixed<I, FRAC> {}
