//! Patterns. A float in one becomes a pattern over the raw integer, where ranges are allowed.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut;
use syn::{Error, Expr, ExprRange, Pat, Path};

use super::Rewriter;
use super::constants::start;
use super::context::{Body, Position};
use super::hints::Hint;
use crate::options::Format;
use crate::scope::Meaning;
use crate::survey::Fact;
use crate::syntax::{Attributed, allow, hidden, is_module_path, last_name, peel};
use crate::vocabulary;

impl Rewriter {
    /// Runs `visit` on an item, and allows there the lints that its float ranges would now set off.
    pub(super) fn excusing_ranges<T: Attributed>(
        &mut self,
        item: &mut T,
        visit: impl FnOnce(&mut Self, &mut T),
    ) {
        let outer = std::mem::take(&mut self.matched_range);
        self.annotated(item, visit);
        if std::mem::replace(&mut self.matched_range, outer) {
            // With no NaN, ranges may leave nothing for the `_` that they needed.
            allow(
                item,
                &quote!(
                    unreachable_patterns,
                    overlapping_range_endpoints,
                    non_contiguous_range_endpoints
                ),
            );
        }
    }

    pub(super) fn pattern(&mut self, pattern: &mut Pat) {
        let raw = match pattern {
            Pat::Macro(call) => return self.macro_call(&mut call.mac, Position::Pattern),
            Pat::Ident(name) if !self.is_constant(&name.ident) => {
                self.context.scope.declare(&name.ident);
                self.variables.push(Some((name.ident.to_string(), Hint::Unknown)));
                None
            }
            _ if self.context.options.skip => None,
            Pat::Range(range) => self.raw_range(range),
            Pat::Ident(_) | Pat::Lit(_) | Pat::Path(_) => {
                let value = syn::parse2(pattern.to_token_stream())
                    .ok()
                    .filter(|value| self.is_float_value(value));
                value.map(|mut value| (start(&value), self.raw_value(&mut value)))
            }
            _ => None,
        };
        match raw {
            Some((span, Ok(raw))) => {
                let (runtime, number) = (self.runtime(span), self.number_type(span));
                *pattern = Pat::Verbatim(
                    quote_spanned!(span=> #runtime::Same::<#number> { __raw: #raw, .. }),
                );
            }
            Some((_, Err(error))) => *pattern = Pat::Verbatim(error.into_compile_error()),
            // The ends of other ranges are not expressions to rewrite.
            None if matches!(pattern, Pat::Range(_)) => {}
            None => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    fn is_constant(&self, name: &syn::Ident) -> bool {
        matches!(
            self.context.scope.resolve_name(name),
            Meaning::Constant(_) | Meaning::Associated(_)
        ) || (self.is_profiled() && self.is_shadowed_constant(&name.clone().into()))
    }

    /// Whether this is a float literal, or a constant of `f32` or `f32::consts`.
    fn is_float_value(&self, value: &Expr) -> bool {
        self.fold(value).is_some_and(|folded| folded.presumed.is_empty())
            || matches!(peel(value), Expr::Path(path) if self.associated(path).is_some()
                || self.is_shadowed_constant(&path.path))
    }

    /// Whether this is a float constant of the item that cannot be a pattern, for its shadow.
    fn is_shadowed_constant(&self, path: &Path) -> bool {
        self.is_profiled()
            && self.context.survey.knows(Fact::FloatConstant, &last_name(path))
            && (is_module_path(path) || path.segments[0].ident == "Self")
            && !vocabulary::INTEGERS
                .iter()
                .any(|int| path.segments.iter().any(|part| part.ident == int))
    }

    fn raw_range(&mut self, range: &mut ExprRange) -> Option<(Span, Result<TokenStream, Error>)> {
        let is_float = |end: &Expr| {
            self.is_float_value(end)
                || matches!(peel(end), Expr::Path(path) if self.context.survey.knows(Fact::FloatConstant, &last_name(&path.path)))
        };
        let span = start(range.start.iter().chain(&range.end).find(|end| is_float(end))?);
        self.matched_range = true;
        let mut raw =
            |end: &mut Option<Box<Expr>>| end.as_mut().map(|end| self.raw_value(end)).transpose();
        let (low, high, limits) = (raw(&mut range.start), raw(&mut range.end), &range.limits);
        Some((span, low.and_then(|low| high.map(|high| quote_spanned!(span=> #low #limits #high)))))
    }

    /// A pattern for the raw integer of a constant.
    fn raw_value(&mut self, value: &mut Expr) -> Result<TokenStream, Error> {
        let span = start(value);
        let steps = match self.fold(value).filter(|folded| folded.presumed.is_empty()) {
            Some(folded) if matches!(self.context.options.format, Format::BuiltIn(_)) => {
                return self.steps(&folded.value, value);
            }
            Some(folded) => self.steps(&folded.value, value)?,
            None => {
                let value = self.in_body(Body::CONSTANT, |this| this.operand(value));
                quote_spanned!(hidden(span)=> { (#value).to_raw() as i64 })
            }
        };
        let (runtime, number) = (self.runtime(span), self.number_type(span));
        Ok(quote_spanned!(span=> #runtime::Literal::<#number, #steps>::RAW))
    }
}
