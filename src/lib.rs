//! Turns float code into deterministic fixed point.
//!
//! Put [`#[fixed]`](macro@fixed) on an item, and its `f32` and `f64` become a fixed-point format:
//!
//! ```
//! use fixgen::{Q16_16, fixed};
//!
//! #[fixed(Q16_16)]
//! struct Body {
//!     x: f32,
//!     v: f32,
//! }
//!
//! #[fixed(Q16_16, saturating)]
//! fn step(body: &mut Body, dt: f32) {
//!     body.v -= 9.81 * body.x.sin() * dt;
//!     body.x += body.v * dt;
//! }
//!
//! let mut body = Body { x: Q16_16::lit("0.5"), v: Q16_16::ZERO };
//! step(&mut body, Q16_16::lit("0.01"));
//! assert_eq!(format!("{:.3}", body.v), "-0.047");
//! ```
//!
//! **Every operation returns the exact result, rounded once to the nearest value of the format,
//! ties to even.** So the bits are the same on every target, in debug and release, scalar and
//! vector. The crate is `no_std` and allocates nothing.
//!
//! # Where to look
//!
//! | Item | Job |
//! | --- | --- |
//! | [`macro@fixed`], [`float!`] | rewrite float code, or leave a part of it in floats |
//! | [`macro@ported`] | the same for a whole program, as the command `fixgen port` writes it |
//! | [`Fixed`], [`FixedExt`] | the number behind [`Q16_16`], [`Q32_32`] and every other `Qm_n` |
//! | [`X32_32`], [`X64_64`], [`NumberExt`] | the same with infinities and NaN, which stands in for a float |
//! | [`mixed`], [`Shifted`] | arithmetic between formats, which `#[fixed(auto)]` and `fixgen tune` write for you |
//! | [`trait@StateHash`] | a hash of game state that peers can compare |
//! | [`Accumulator`] | a sum of products that is rounded once |
//! | [`Divisor`] | division by multiplying |
//! | [`mod@slice`] | vector kernels |
//! | [`int8`] | quantised neural layers |
//! | [`rsqrt`] | the fast inverse square root of a float |
//!
//! # Policies
//!
//! In `Qm_n`, a policy says what becomes of a result that does not fit or does not exist. It belongs
//! to the code, not to the value.
//!
//! | In the attribute | As a method | The result |
//! | --- | --- | --- |
//! | `checked`, the default | `a * b` | a panic at your line, in release builds too |
//! | `saturating` | `a.saturating_mul(b)` | the nearest value |
//! | `wrapping` | `a.wrapping_mul(b)` | the low bits; functions such as `exp` saturate |
//! | `fallible` | `a.checked_mul(b)?` | an early return with an [`Error`] or `None` |
//!
//! # Features
//!
//! `approx`, `arbitrary`, `bytemuck`, `defmt`, `fixed`, `nalgebra`, `num-traits`, `rand`, `serde` and
//! `simba` each implement the traits of the crate of that name. `nalgebra-032` to `nalgebra-034`,
//! `rand-08`, `rand-09`, `simba-08` and `simba-09` do so for older versions. `alloc` adds state hashes
//! of collections, and rand's weights. All are off by default.
//!
//! The manual is in this package's `docs` folder.
#![no_std]

#[doc(inline)]
pub use fixgen_int8 as int8;
#[doc(inline)]
pub use fixgen_runtime::*;

#[doc(hidden)]
pub use fixgen_macros::__include;
#[cfg(not(fixgen_profile))]
#[doc(hidden)]
pub use fixgen_macros::__rewrite;
#[cfg(fixgen_profile)]
pub use fixgen_macros::{
    __fixed_profiled as fixed, __ported_code_profiled as ported_code, __ported_profiled as ported,
    __rewrite_profiled as __rewrite,
};
pub use fixgen_macros::{StateHash, float};
#[cfg(not(fixgen_profile))]
pub use fixgen_macros::{fixed, ported, ported_code};

/// Lets the expansion import `float!` without hiding the user's own import of it.
#[doc(hidden)]
pub mod __float {
    pub use fixgen_macros::float;
}

/// Runs the examples in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/attribute.md")]
    struct Attribute;

    #[doc = include_str!("../docs/choosing-a-format.md")]
    struct ChoosingAFormat;

    #[doc = include_str!("../docs/determinism.md")]
    struct Determinism;

    #[doc = include_str!("../docs/fused.md")]
    struct Fused;

    #[doc = include_str!("../docs/int8.md")]
    struct Int8;

    #[doc = include_str!("../docs/microcontrollers.md")]
    struct Microcontrollers;

    #[doc = include_str!("../docs/models.md")]
    struct Models;

    #[doc = include_str!("../docs/numbers.md")]
    struct Numbers;

    #[doc = include_str!("../docs/porting.md")]
    struct Porting;

    #[doc = include_str!("../docs/slices.md")]
    struct Slices;
}
