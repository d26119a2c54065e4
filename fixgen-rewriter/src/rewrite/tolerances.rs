//! The default tolerances of the crate `approx`, in ported code.
//!
//! They are the `EPSILON` of the type compared. A format has that of `f64`, which is too strict for code
//! that was written for `f32`.

use quote::quote_spanned;
use syn::punctuated::Punctuated;
use syn::{Expr, Macro, Token, parse_quote_spanned};

use super::state::Rewriter;
use crate::options::Width;
use crate::survey::Fact;
use crate::syntax::{hidden, last_name, last_span};

/// The macros that take a default tolerance.
#[rustfmt::skip]
pub const MACROS_OF_APPROX: &[&str] = &[
    "abs_diff_eq", "abs_diff_ne", "relative_eq", "relative_ne", "ulps_eq", "ulps_ne",
    "assert_abs_diff_eq", "assert_abs_diff_ne", "assert_relative_eq", "assert_relative_ne",
    "assert_ulps_eq", "assert_ulps_ne",
];

impl Rewriter {
    /// Writes out those that `call` leaves unsaid, if it compares what was `f32`.
    pub(super) fn write_tolerances(&self, call: &mut Macro) {
        let name = last_name(&call.path);
        if !self.context.survey.knows(Fact::Foreign, &name) || self.context.options.skip {
            return;
        }
        let parsed = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let Some(arguments) = parsed.ok().filter(|_| MACROS_OF_APPROX.contains(&name.as_str()))
        else {
            return;
        };
        let operands = || arguments.iter().take(2);
        let written = operands().find_map(|it| self.guesser().written(it)).map(|it| it.width);
        // In generic code, the type of a tolerance may be any.
        let is_concrete = operands().any(|it| self.guess(it).is_float())
            || name.starts_with("assert") && !self.declarations.is_generic;
        if written.or(self.context.options.float) != Some(Width::Single) || !is_concrete {
            return;
        }
        let is_given = |option: &str| {
            arguments.iter().any(|it| {
                matches!(it, Expr::Assign(it) if matches!(&*it.left, Expr::Path(key) if key.path.is_ident(option)))
            })
        };
        let span = hidden(last_span(&call.path));
        let (runtime, mut all) = (self.runtime(span), arguments.clone());
        let tolerance = quote_spanned!(span=> #runtime::Tolerance::OF_SINGLE);
        if !is_given("epsilon") {
            all.push(parse_quote_spanned!(span=> epsilon = #tolerance));
        }
        if name.contains("relative") && !is_given("max_relative") {
            all.push(parse_quote_spanned!(span=> max_relative = #tolerance));
        }
        let all = all.iter();
        call.tokens = quote_spanned!(span=> #(#all),*);
    }
}
