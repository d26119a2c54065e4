//! The walk over an item. It keeps the context, and hands each kind of syntax to its own file.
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
mod site;
mod trig;

use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Error, Expr, Meta, Pat, ReceiverKind, Stmt, Type};

pub use context::Context;
use context::{Body, Position};
use hints::Hint;

use crate::options::Policy;
use crate::syntax::{Attributed, hidden, last_name, last_span, peel_mut};

pub struct Rewriter {
    context: Context,
    variables: hints::Variables,
    /// What `self` is.
    receiver: Hint,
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
}

impl Rewriter {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            variables: Vec::new(),
            receiver: Hint::Unknown,
            is_consumed: false,
            errors: Vec::new(),
            fallible_here: None,
            impls: Vec::new(),
            last_change: None,
            forks: 0,
            matched_range: false,
            only_if: None,
            initializer: Body::CONSTANT,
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
        self.constant(expr, is_consumed).or_else(|| self.operation(expr))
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

/// `syn` hangs the attributes of a statement on its leftmost operand.
fn leftmost(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Assign(assign) => leftmost(&mut assign.left),
        Expr::Binary(binary) => leftmost(&mut binary.left),
        Expr::Cast(cast) => leftmost(&mut cast.expr),
        _ => expr,
    }
}

macro_rules! visit_annotated {
    ($($visit:ident $node:ident)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            self.annotated(node, visit_mut::$visit);
        }
    )*};
}

macro_rules! visit_in_body {
    ($body:expr; $($visit:ident $node:ident)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            self.in_body($body, |this| visit_mut::$visit(this, node));
        }
    )*};
}

impl VisitMut for Rewriter {
    visit_annotated!(visit_field_mut Field visit_variant_mut Variant);
    visit_in_body!(Body::CONSTANT; visit_expr_const_mut ExprConst visit_generic_argument_mut GenericArgument visit_type_array_mut TypeArray);
    visit_in_body!(Body::CLOSURE; visit_expr_async_mut ExprAsync);

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        self.excusing_ranges(item, Self::item);
    }

    fn visit_impl_item_mut(&mut self, item: &mut syn::ImplItem) {
        self.excusing_ranges(item, Self::impl_item);
    }

    fn visit_trait_item_mut(&mut self, item: &mut syn::TraitItem) {
        self.excusing_ranges(item, Self::trait_item);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.in_scope(|this| this.statements(&mut block.stmts));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let attrs = match statement {
            Stmt::Expr(expr, _) => leftmost(expr).attrs().map(take_fixed).unwrap_or_default(),
            _ => Vec::new(),
        };
        self.under(attrs, |this| visit_mut::visit_stmt_mut(this, statement));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        self.annotated(local, |this, local| {
            let hint = local.init.as_ref().map_or(Hint::Unknown, |init| this.hint(&init.expr));
            // The names that the pattern binds are not in scope in the value.
            this.is_consumed = local.init.is_some()
                && matches!(&local.pat, Pat::Ident(name) if name.by_ref.is_none());
            local.init.iter_mut().for_each(|init| this.visit_local_init_mut(init));
            this.visit_pat_mut(&mut local.pat);
            this.bind(&local.pat, hint);
        });
    }

    fn visit_pat_type_mut(&mut self, typed: &mut syn::PatType) {
        self.annotated(typed, |this, typed| {
            let hint = this.hint_of_type(&typed.ty);
            visit_mut::visit_pat_type_mut(this, typed);
            this.bind(&typed.pat, hint);
        });
    }

    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        let hint = match (&receiver.kind, &self.receiver) {
            (ReceiverKind::Value, hint) | (ReceiverKind::Reference(..), hint @ Hint::Struct(_)) => {
                hint.clone()
            }
            _ => Hint::Unknown,
        };
        self.variables.push(Some(("self".into(), hint)));
        visit_mut::visit_receiver_mut(self, receiver);
    }

    fn visit_stmt_macro_mut(&mut self, statement: &mut syn::StmtMacro) {
        self.annotated(statement, visit_mut::visit_stmt_macro_mut);
        // It may have bound any name.
        self.variables.push(None);
    }

    fn visit_expr_binary_mut(&mut self, binary: &mut syn::ExprBinary) {
        self.consumed(&mut binary.left);
        self.consumed(&mut binary.right);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        self.visit_expr_mut(&mut call.receiver);
        call.turbofish
            .iter_mut()
            .for_each(|types| self.visit_angle_bracketed_generic_arguments_mut(types));
        call.args.iter_mut().for_each(|argument| self.consumed(argument));
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.annotated(arm, |this, arm| this.in_scope(|this| visit_mut::visit_arm_mut(this, arm)));
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // rustc ignores the invisible brackets around a macro's `$e` once they have been through
        // here. Without them, `syn` prints the parentheses that precedence needs.
        while let Expr::Group(group) = expr {
            *expr = replace(&mut group.expr, Expr::PLACEHOLDER);
        }
        self.annotated(expr, Self::expression);
    }

    fn visit_expr_call_mut(&mut self, call: &mut syn::ExprCall) {
        // `call` has dealt with a path that is called, except for the types in it.
        match peel_mut(&mut call.func) {
            Expr::Path(path) => self.visit_expr_path_mut(path),
            _ => self.visit_expr_mut(&mut call.func),
        }
        call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        let visit = |this: &mut Self| visit_mut::visit_expr_closure_mut(this, closure);
        self.in_body(Body::CLOSURE, |this| this.in_scope(visit));
    }

    fn visit_expr_repeat_mut(&mut self, repeat: &mut syn::ExprRepeat) {
        self.visit_expr_mut(&mut repeat.expr);
        self.in_body(Body::CONSTANT, |this| this.visit_expr_mut(&mut repeat.len));
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.annotated(field, visit_mut::visit_field_value_mut);
        if matches!(field.expr, Expr::Verbatim(_)) {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut syn::Pat) {
        self.pattern(pattern);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Macro(call) => self.macro_call(&mut call.mac, Position::Type),
            Type::Path(path)
                if !self.context.options.skip
                    && path.qself.is_none()
                    && self.context.scope.is_float(&path.path) =>
            {
                let span = last_span(&path.path);
                self.last_change = Some(span);
                *ty = Type::Verbatim(self.context.options.number_type(span));
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_const_param_mut(&mut self, parameter: &mut syn::ConstParam) {
        self.context.scope.declare(&parameter.ident);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.macro_call(call, Position::Code);
    }

    /// The arguments of other attributes are not ours to read.
    fn visit_attributes_mut(&mut self, _: &mut Vec<Attribute>) {}
}
