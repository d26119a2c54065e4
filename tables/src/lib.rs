//! Generates fixed-point tables and magic constants as Rust source, the same on every host.
//!
//! The source compiles alone in `no_std`. In a build script:
//!
//! ```no_run
//! use fixgen_tables::{Table, Tables};
//!
//! let sigmoid = Table::new("sigmoid", "1/(1+exp(-x))", "-8..8").max_error(1e-4);
//! Tables::new().bits(12).table(sigmoid).write_to_out_dir("tables.rs")?;
//! # Ok::<(), fixgen_tables::Error>(())
//! ```
//!
//! and in the crate, `mod tables { include!(concat!(env!("OUT_DIR"), "/tables.rs")); }`.
//!
//! Each setter takes what the `fixgen` command's flag of the same name takes. A bad setting is
//! reported when the source is generated.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `model` | `Model`, which compiles an INT8 network in a `.tflite` file |
//! | `plot` | `Source::write_plot` |
//! | `progress` | a progress bar for long work, when standard error is a terminal |
//! | `quantize` | `Quantize`, which rounds the weights in a `.safetensors` or `.npy` file |

mod config;
mod error;
mod expr;
mod file;
mod format;
mod magic;
#[cfg(feature = "model")]
mod model;
#[cfg(feature = "plot")]
mod plot;
mod progress;
#[cfg(feature = "quantize")]
mod quantize;
mod real;
#[cfg(test)]
mod runtime;
mod setting;
mod source;
mod table;
mod tables;
#[cfg(any(feature = "model", feature = "quantize"))]
mod text;
mod trace;
mod trig;

pub use error::Error;
pub use magic::{Recip, Rsqrt};
#[cfg(feature = "model")]
pub use model::Model;
#[cfg(feature = "quantize")]
pub use quantize::Quantize;
pub use source::Source;
pub use table::Table;
pub use tables::Tables;

/// For the `fixgen` command. It may change in any release.
#[doc(hidden)]
pub mod __file {
    pub use crate::file::{discard_drafts, follow_links, replace};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/generator.md")]
struct Manual;
