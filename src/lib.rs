//! Turns float code into deterministic fixed point.
#![no_std]

#[doc(inline)]
pub use fixgen_runtime::*;

#[doc(hidden)]
pub use fixgen_macros::__rewrite;
pub use fixgen_macros::{StateHash, fixed, float};

/// Lets the expansion import `float!` without hiding the user's own import of it.
#[doc(hidden)]
pub mod __float {
    pub use fixgen_macros::float;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/slices.md")]
struct SlicesManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/int8.md")]
struct Int8Manual;

#[cfg(doctest)]
#[doc = include_str!("../docs/attribute.md")]
struct AttributeManual;
