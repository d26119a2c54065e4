//! The errors that the readers of both file formats give.

use std::fmt::Display;

use crate::error::{Error, quote};

/// An error that names the tensor at fault.
pub(super) fn blame(tensor: &str, cause: impl Display) -> Error {
    Error::new(format_args!("tensor {}: {cause}", quote(tensor)))
}

pub(super) fn truncated_header() -> Error {
    Error::new("the file is truncated: it ends inside its header; save or copy it again")
}
