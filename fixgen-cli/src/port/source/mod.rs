//! Converts the source of one package: text in, drafts out. It needs neither cargo nor rustc.

mod annotate;
mod conditions;
mod draft;
mod examples;
mod facts;
mod marks;
mod tokens;
mod tree;

pub use annotate::{Annotated, Settings, Unfit, annotate};
pub use conditions::Conditions;
pub use draft::{BITS, Draft, Kind, OMIT, Part};
pub use facts::{Exports, Facts};
pub use marks::strip;
pub use tree::{Root, Tree, normal};
