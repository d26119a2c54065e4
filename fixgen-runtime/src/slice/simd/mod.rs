//! The vector layer. A kernel is a [`Task`], written once in the operations of [`Simd`], and a
//! [`Dispatch`] picks the backend that runs it.
//!
//! A backend's types are private to its file, and reach a task only on a processor that has the
//! instructions. That is why the operations are safe to call. Code that uses them must be
//! `#[inline(always)]` and not in a closure, so that it is compiled with the backend's features.
//!
//! To add a backend, write a file with the items that `neon.rs` has, declare it here, and give it a
//! row in `backends.rs`. The tests of slices and of INT8 layers then run on it.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

mod backends;
#[allow(unused, reason = "some targets have no backend")]
mod bytes;
mod task;
mod traits;

pub use backends::{Backend, Best};
pub use task::{Abilities, Dispatch, Task};
pub use traits::{Buffer, ByteSums, Doubles, NoDoubles, Simd, Vector};
