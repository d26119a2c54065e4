//! The rewriting. `visit` walks an item, and hands each kind of syntax to a file of its own.
//!
//! A handler of expressions looks at the original syntax first. If it has nothing to change it
//! returns `None` untouched; otherwise it rewrites the operands and returns what replaces the whole.

mod casts;
mod collisions;
mod constants;
mod context;
mod hints;
mod items;
mod macro_calls;
mod macro_rules;
mod methods;
mod operators;
mod paths;
mod patterns;
mod profiled;
mod site;
mod trig;
mod visit;

use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Error, Expr, Meta};

use context::Body;
pub use context::Context;
use hints::Hint;
pub use profiled::Build;

use crate::limits;
use crate::options::Policy;
use crate::syntax::{Attributed, hidden, last_name, peel_mut};

pub struct Rewriter {
    context: Context,
    build: Build,
    variables: hints::Variables,
    /// What `Self` is.
    self_type: Hint,
    /// Whether the next expression is used up at once, so that it needs no static promotion.
    is_consumed: bool,
    /// Errors about arguments. Any other stands where the offending code stood.
    errors: Vec<Error>,
    /// Where `fallible` is written, if it is on the very node being visited.
    fallible_here: Option<Span>,
    /// The float `impl`s of the module or block being visited.
    impls: Vec<collisions::FloatImpl>,
    /// Where the latest expression or type was replaced, for those who reset it to find out.
    last_change: Option<Span>,
    /// How deeply the calls that are written twice nest, likewise.
    forks: u32,
    /// Whether a float range has been matched, likewise.
    matched_range: bool,
    /// The condition under which the constants being rewritten are used at all.
    only_if: Option<TokenStream>,
    /// The kind of body that the value of a `const` or a `static` is.
    initializer: Body,
    /// Whether the code is among the arguments of a macro whose grammar is unknown.
    in_unknown_macro: bool,
}

impl Rewriter {
    pub fn new(context: Context, build: Build) -> Self {
        Self {
            context,
            build,
            variables: Vec::new(),
            self_type: Hint::Unknown,
            is_consumed: false,
            errors: Vec::new(),
            fallible_here: None,
            impls: Vec::new(),
            last_change: None,
            forks: 0,
            matched_range: false,
            only_if: None,
            initializer: Body::CONSTANT,
            in_unknown_macro: false,
        }
    }

    /// Adds the errors to the `rewritten` code.
    pub fn finish(self, rewritten: TokenStream) -> TokenStream {
        self.errors.into_iter().map(Error::into_compile_error).chain([rewritten]).collect()
    }

    /// Runs `visit` under the `#[fixed]` attributes of `node`, which it removes.
    fn annotated<T: Attributed>(&mut self, node: &mut T, visit: impl FnOnce(&mut Self, &mut T)) {
        let attrs = node.attrs().map(take_fixed).unwrap_or_default();
        self.under(attrs, |this| visit(this, node));
    }

    fn under<R>(&mut self, attrs: Vec<TokenStream>, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.fallible_here = None;
        if attrs.is_empty() {
            return visit(self);
        }
        let outer = self.context.options.clone();
        for arguments in attrs {
            let given = self.context.options.apply(arguments, &mut self.errors);
            let is_fallible = self.context.options.policy == Policy::Fallible;
            self.fallible_here =
                given.span_of("policy").or(self.fallible_here).filter(|_| is_fallible);
        }
        let result = visit(self);
        self.context.options = outer;
        result
    }

    fn in_body<R>(&mut self, body: Body, visit: impl FnOnce(&mut Self) -> R) -> R {
        let outer = replace(&mut self.context.body, body);
        let result = visit(self);
        self.context.body = outer;
        result
    }

    fn in_floats(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = replace(&mut self.context.options.skip, true);
        visit(self);
        self.context.options.skip = outer;
    }

    /// Forgets afterwards the names that `visit` declares.
    fn in_scope(&mut self, visit: impl FnOnce(&mut Self)) {
        let (outer, variables) =
            ((self.context.scope.clone(), take(&mut self.impls)), self.variables.len());
        visit(self);
        (self.context.scope, self.impls) = outer;
        self.variables.truncate(variables);
    }

    /// Rewrites an expression that becomes an argument, and so needs no parentheses.
    fn operand(&mut self, expr: &mut Expr) -> TokenStream {
        let expr = peel_mut(expr);
        self.consumed(expr);
        match expr {
            // Or its braces would be reported as unnecessary.
            Expr::Block(block) => {
                quote_spanned!(hidden(block.block.brace_token.span.open())=> (#block))
            }
            _ => expr.to_token_stream(),
        }
    }

    fn consumed(&mut self, expr: &mut Expr) {
        self.is_consumed = true;
        self.visit_expr_mut(expr);
    }

    fn expression(&mut self, expr: &mut Expr) {
        let attrs = expr.attrs().map(take).unwrap_or_default();
        let replacement = if self.context.options.skip { None } else { self.replacement(expr) };
        if let Some(tokens) = replacement {
            self.last_change = Some(Span::call_site());
            *expr =
                Expr::Verbatim(if attrs.is_empty() { tokens } else { quote!(#(#attrs)* #tokens) });
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Some(place) = expr.attrs() {
            *place = attrs;
        }
    }

    fn replacement(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        let is_consumed = take(&mut self.is_consumed);
        // Most paths are these, and resolving each would take a good part of the time.
        if matches!(expr, Expr::Path(path) if self.variable(&path.path).is_some()) {
            return None;
        }
        self.constant(expr, is_consumed).or_else(|| match limits::check_chain(expr) {
            Err(error) if !self.context.is_plain() => Some(self.refuse(error)),
            _ => self.operation(expr),
        })
    }

    /// Rewrites a constant expression step by step.
    fn unfolded(&mut self, expr: &mut Expr) -> TokenStream {
        self.operation(expr).unwrap_or_else(|| {
            visit_mut::visit_expr_mut(self, expr);
            expr.to_token_stream()
        })
    }

    fn operation(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        match expr {
            Expr::Binary(binary) => self.binary(binary),
            Expr::Call(call) => self.call(call),
            Expr::Cast(cast) => self.cast(cast),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Path(path) => self.path(path),
            Expr::Unary(unary) => self.negation(unary),
            _ => None,
        }
    }
}

/// Removes the `#[fixed]` attributes, and gives the arguments of each.
fn take_fixed(attrs: &mut Vec<Attribute>) -> Vec<TokenStream> {
    let fixed = attrs.extract_if(.., |attr| last_name(attr.path()) == "fixed");
    let arguments = |attr: Attribute| match attr.meta {
        Meta::List(list) => list.tokens,
        Meta::Path(_) => TokenStream::new(),
        other => other.into_token_stream(),
    };
    fixed.map(arguments).collect()
}
