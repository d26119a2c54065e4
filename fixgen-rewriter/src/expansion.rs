//! What the rewriter is asked for, and what it gives back.

use fixgen_definitions::Format;
use fixgen_definitions::audit::IfUnheld;
use proc_macro2::{Span, TokenStream, TokenTree};

use crate::syntax::compile_error;

/// What an expansion is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// The program itself.
    Ordinary,
    /// `fixgen profile`, which needs a column for each operator and a shadow for each constant.
    Profiled,
    /// `fixgen audit`, which needs the ordinary code and the [`Note`]s.
    Audited,
}

/// Rewritten code.
pub struct Expansion {
    /// The code, with a `compile_error!` wherever something was refused.
    pub code: TokenStream,
    /// What was done where. Only [`Build::Audited`] pays for these.
    pub notes: Vec<Note>,
}

/// A fact about the source. Extents nest, and the innermost one counts.
pub enum Note {
    /// This code is under `#[fixed]`.
    Converted(Extent),
    /// This code was left in floats on request: by `skip`, by `float!`, or as the argument of
    /// `from_f32` and its kin.
    InFloats(Extent),
    /// A literal, or a constant expression that is rounded as one.
    Constant {
        /// Where it starts.
        at: Span,
        /// Its source, cut short if it is long.
        text: String,
        /// Its value before rounding.
        value: f64,
        /// What it is rounded to, unless that is behind an alias.
        format: Option<Format>,
        /// What becomes of it if the format does not hold it.
        if_unheld: IfUnheld,
        /// The path of the number type.
        number: TokenStream,
    },
    /// An `impl` for `f32` was dropped for one for `f64` whose body differs.
    Collision {
        /// Where the first stands.
        at: Span,
        /// Its header.
        dropped: String,
        /// The header of the second.
        kept: String,
    },
}

/// A stretch of source.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Its first token.
    pub first: Span,
    /// Its last token.
    pub last: Span,
}

impl Extent {
    /// The stretch that `tokens` cover, unless there are none.
    pub(crate) fn of(tokens: TokenStream) -> Option<Self> {
        let mut spans = tokens.into_iter().map(|token: TokenTree| token.span());
        let first = spans.next()?;
        Some(Self { first, last: spans.last().unwrap_or(first) })
    }
}

impl From<syn::Error> for Expansion {
    fn from(error: syn::Error) -> Self {
        Self { code: compile_error(&error), notes: Vec::new() }
    }
}
