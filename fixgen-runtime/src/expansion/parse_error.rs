//! The error type that goes with `parse::<f32>`.

use core::num::ParseFloatError;

use crate::ParseFixedError;

/// Stands for `ParseFloatError`. The argument names that type, which keeps its import in use; a
/// projection would too, but `impl From<_>` for one collides with `impl<T> From<T> for T`.
pub type ParseError<const STANDARD: bool> = ParseFixedError;

/// Compiles only for the standard type.
pub const fn is_parse_error<T: StandardParseError>() -> bool {
    true
}

/// Tells the standard type from another of its name.
#[diagnostic::on_unimplemented(
    message = "`#[fixed]` takes `{Self}` for the standard library's `ParseFloatError`",
    label = "name this type by a longer path, or import it under another name"
)]
pub trait StandardParseError {}

impl StandardParseError for ParseFloatError {}
