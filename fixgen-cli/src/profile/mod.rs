//! The command's half of the profiler. The other is `fixgen-runtime/src/profile`.
//!
//! [`Cargo`] runs the code, with this program as rustc's [`wrapper`]. The [`records`] that it leaves
//! become a [`Report`], with the `advice` on formats. `findings` puts that into words for the
//! [`terminal`] and the [`html`] page, and [`json`] gives the figures.

pub mod doctests;
pub mod html;
pub mod json;
pub mod records;
pub mod terminal;
pub mod wrapper;

mod advice;
mod bits;
mod cargo;
mod findings;
mod needs;
mod recommendation;
mod report;
mod site;
mod tolerance;
mod words;

pub use cargo::Cargo;
pub use report::{Report, Settings};
pub use tolerance::Tolerance;
pub use words::{counted, with_digits};
