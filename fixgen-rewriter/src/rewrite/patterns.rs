//! Patterns. A float in one becomes a pattern over the raw integer, where ranges are allowed.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, ExprRange, ImplItem, Item, Macro, Pat, Path, TraitItem};

use super::state::Rewriter;
use crate::constant::start;
use crate::context::{Body, Position};
use crate::guess::{Declarations, Guess, Guesser};
use crate::meaning::Meaning;
use crate::names::Namespace;
use crate::options::Number;
use crate::scope::Scope;
use crate::survey::{Fact, Survey};
use crate::syntax::{Attributed, allow, compile_error, hidden, is_module_path, last_name, peel};
use crate::vocabulary;

/// Allows the lints that the float ranges in the patterns of `item` set off as ranges of integers.
/// With no NaN, they may leave nothing for the `_` that they needed.
pub fn excuse_ranges<T: Attributed>(item: &mut T, walk: fn(&mut FloatRanges, &mut T)) {
    let mut ranges = FloatRanges { found: false };
    walk(&mut ranges, item);
    if ranges.found {
        let lints = quote!(
            unreachable_patterns,
            overlapping_range_endpoints,
            non_contiguous_range_endpoints
        );
        allow(item, &lints);
    }
}

/// Looks for a range pattern that may be of floats, but not in the items within.
pub struct FloatRanges {
    found: bool,
}

impl VisitMut for FloatRanges {
    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let Pat::Range(range) = pattern else { return visit_mut::visit_pat_mut(self, pattern) };
        let guesser = Guesser {
            declarations: &Declarations::NONE,
            scope: &Scope::default(),
            survey: &Survey::default(),
        };
        self.found |=
            range.start.iter().chain(&range.end).all(|end| guesser.expr(end).may_be_float());
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.found |=
            last_name(&call.path).ends_with("matches") && call.tokens.to_string().contains("..");
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
    fn visit_impl_item_mut(&mut self, _: &mut ImplItem) {}
    fn visit_trait_item_mut(&mut self, _: &mut TraitItem) {}
}

impl Rewriter {
    pub(super) fn pattern(&mut self, pattern: &mut Pat) {
        let raw = match pattern {
            Pat::Macro(call) => return self.macro_call(&mut call.mac, Position::Pattern),
            Pat::Ident(name) if !self.is_constant(&name.ident) => {
                self.context.scope.declare(Namespace::Value, &name.ident);
                self.declarations.bind(name.ident.to_string(), Guess::Unknown);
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
            Some((_, Err(error))) => *pattern = Pat::Verbatim(compile_error(&error)),
            // The ends of other ranges are not expressions to rewrite.
            None if matches!(pattern, Pat::Range(_)) => {}
            None => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    fn is_constant(&self, name: &syn::Ident) -> bool {
        matches!(
            self.context.scope.resolve(&name.clone().into()),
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
        let mut raw =
            |end: &mut Option<Box<Expr>>| end.as_mut().map(|end| self.raw_value(end)).transpose();
        let (low, high, limits) = (raw(&mut range.start), raw(&mut range.end), &range.limits);
        // The word of NaN lies below that of −∞.
        let lowest = self.context.options.number.may_be_extended().then(|| {
            let (runtime, number) = (self.runtime(span), self.number_type(span));
            let steps = quote_spanned!(hidden(span)=> { <#number>::NEG_INFINITY.to_raw() as i128 });
            quote_spanned!(span=> #runtime::Literal::<#number, #steps>::RAW)
        });
        let low = low.map(|low| low.or(lowest));
        Some((span, low.and_then(|low| high.map(|high| quote_spanned!(span=> #low #limits #high)))))
    }

    /// A pattern for the raw integer of a constant.
    fn raw_value(&mut self, value: &mut Expr) -> Result<TokenStream, Error> {
        let span = start(value);
        let folded = self.fold(value).filter(|folded| folded.presumed.is_empty());
        if let Some(folded) = &folded {
            self.note_constant(&folded.value, value);
        }
        let steps = match folded {
            Some(folded) if matches!(self.context.options.number, Number::BuiltIn(_)) => {
                return self.steps(&folded.value, value);
            }
            Some(folded) => self.steps(&folded.value, value)?,
            None => {
                let value = self.in_body(Body::CONSTANT, |this| this.operand(value));
                quote_spanned!(hidden(span)=> { (#value).to_raw() as i128 })
            }
        };
        let (runtime, number) = (self.runtime(span), self.number_type(span));
        Ok(quote_spanned!(span=> #runtime::Literal::<#number, #steps>::RAW))
    }
}
