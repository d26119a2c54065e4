//! `items.map(|item| a * b).sum()` under `fused`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprClosure, ExprMethodCall, ReturnType, Stmt};

use super::parts::Role;
use crate::constant::start;
use crate::context::Body;
use crate::effects::may_be_place;
use crate::limits::MAX_FORKS;
use crate::rewrite::site::{asking, unevaluated};
use crate::rewrite::state::Rewriter;
use crate::syntax::{Attributed, hidden, peel, peel_mut, regrouped};

impl Rewriter {
    /// Writes the call for an iterator, whose sum is exact, and as it was for any other type.
    pub(super) fn sum_of_terms(&mut self, sum: &mut ExprMethodCall) -> Option<TokenStream> {
        let is_candidate = sum.method == "sum" && sum.args.is_empty();
        let Expr::MethodCall(map) = peel_mut(&mut sum.receiver) else { return None };
        if !is_candidate || map.method != "map" || map.args.len() != 1 || map.turbofish.is_some() {
            return None;
        }
        let Expr::Closure(closure) = peel_mut(&mut map.args[0]) else { return None };
        if self.context.body.constant || !self.gives_terms(closure) {
            return None;
        }
        let (span, inner) = (sum.method.span(), hidden(sum.method.span()));
        if self.context.forks_around >= MAX_FORKS {
            let message =
                "this sum is nested too deeply in others for `fused`; move it into a function";
            return Some(self.refuse(syn::Error::new(span, message)));
        }
        let (is_place, receiver) = (may_be_place(&map.receiver), self.operand(&mut map.receiver));
        let [ours, theirs] = self.in_fork(|this| this.closures(closure));
        sum.turbofish
            .iter_mut()
            .for_each(|types| self.visit_angle_bracketed_generic_arguments_mut(types));

        let items = if is_place { receiver.clone() } else { quote_spanned!(inner=> __items) };
        let (site, question, tag) =
            (self.site(span), asking("iterates", span), self.format_tag(true, span));
        let probed = unevaluated(quote_spanned!(inner=> &(#items)), inner);
        let (map, method, turbofish) = (&map.method, &sum.method, &sum.turbofish);
        let total = quote_spanned!(span=> total(#tag, (#items).#map(#ours)));
        let mut fork = quote_spanned! {inner=>
            match #site.fork::<(), _, _>(#probed, #question).arms() {
                ::core::result::Result::Ok(__ours) => __ours.enter().#total,
                ::core::result::Result::Err(_) => (#items).#map(#theirs).#method #turbofish(),
            }
        };
        if !is_place {
            fork = quote_spanned!(inner=> match (#receiver) { mut __items => #fork });
        }
        let allowed =
            quote_spanned!(inner=> #[allow(unreachable_code, static_mut_refs, unused_mut)]);
        Some(self.settle(self.enclose(quote!(#allowed #fork), span), span))
    }

    /// Whether every result of `closure` is its last expression, which has a product.
    fn gives_terms(&self, closure: &mut ExprClosure) -> bool {
        let is_plain = closure.attrs.is_empty() && closure.asyncness.is_none();
        is_plain
            && last_expression(&mut closure.body).is_some_and(|last| self.has_product(last))
            && !has_return(closure.body.to_token_stream())
    }

    /// The closure that gives a part, and the one that gives a value.
    fn closures(&mut self, closure: &mut ExprClosure) -> [TokenStream; 2] {
        let rewrite = |this: &mut Self| {
            closure.inputs.iter_mut().for_each(|input| this.visit_pat_mut(input));
            this.visit_return_type_mut(&mut closure.output);
            this.bodies(&mut closure.body)
        };
        let [ours, theirs] = self.in_body(Body::CLOSURE, |this| this.in_scope(rewrite));
        *closure.body = Expr::Verbatim(theirs);
        let theirs = match &closure.output {
            // `syn` would put a second pair of braces around a body that it cannot read.
            ReturnType::Type(..) => {
                let ExprClosure { lifetimes, capture, inputs, output, body, .. } = &*closure;
                quote_spanned!(closure.inputs_begin.span=> #lifetimes #capture |#inputs| #output #body)
            }
            ReturnType::Default => closure.to_token_stream(),
        };
        let ExprClosure { capture, inputs, .. } = &*closure;
        [quote_spanned!(closure.inputs_begin.span=> #capture |#inputs| #ours), theirs]
    }

    /// The two bodies, which differ in their [`last_expression`].
    fn bodies(&mut self, body: &mut Expr) -> [TokenStream; 2] {
        if let Expr::Block(block) = peel_mut(body)
            && let Some(Stmt::Expr(mut last, None)) = block.block.stmts.pop()
        {
            let (before, braces) = (&mut block.block.stmts, block.block.brace_token.span.join());
            let lasts = self.in_scope(|this| {
                this.statements(before);
                this.bodies(&mut last)
            });
            let delimiter = proc_macro2::Delimiter::Brace;
            return lasts
                .map(|last| regrouped(delimiter, quote!(#(#before)* #last), braces).into());
        }
        let (span, part) = (start(peel(body)), self.part(body, Role::Term));
        let (runtime, code, tag) =
            (self.runtime(span), &part.code, quote_spanned!(hidden(span)=> 0));
        let ours = quote_spanned!(span=> #runtime::summand(#tag, #code));
        [ours, self.rounded(&self.no_room(span), &part, span)]
    }
}

/// The expression whose value `body` has, unless attributes or a label may make it another.
fn last_expression(body: &mut Expr) -> Option<&Expr> {
    match peel_mut(body) {
        Expr::Block(block) if block.label.is_some() || !block.attrs.is_empty() => None,
        Expr::Block(block) => {
            let last = block.block.stmts.last_mut()?;
            match (last.has_attributes(), last) {
                (false, Stmt::Expr(last, None)) => last_expression(last),
                _ => None,
            }
        }
        other => Some(other),
    }
}

fn has_return(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == "return",
        TokenTree::Group(group) => has_return(group.stream()),
        _ => false,
    })
}
