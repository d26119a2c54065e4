//! The walk: where attributes apply, where scopes begin, and which code is constant.

use std::mem::replace;

use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Stmt, Type};

use super::patterns::excuse_ranges;
use super::state::Rewriter;
use crate::attributes::take_fixed;
use crate::context::{Body, Position};
use crate::scope::Namespace;
use crate::syntax::{Attributed, peel_mut};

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
    visit_in_body!(Body::CONSTANT; visit_expr_const_mut ExprConst visit_type_array_mut TypeArray);
    visit_in_body!(Body::CONSTANT; visit_generic_argument_mut GenericArgument);
    visit_in_body!(Body::CLOSURE; visit_expr_async_mut ExprAsync);

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        excuse_ranges(item, visit_mut::visit_item_mut);
        self.annotated(item, Self::item);
    }

    fn visit_impl_item_mut(&mut self, item: &mut syn::ImplItem) {
        excuse_ranges(item, visit_mut::visit_impl_item_mut);
        self.annotated(item, Self::impl_item);
    }

    fn visit_trait_item_mut(&mut self, item: &mut syn::TraitItem) {
        excuse_ranges(item, visit_mut::visit_trait_item_mut);
        self.annotated(item, Self::trait_item);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.in_scope(|this| this.statements(&mut block.stmts));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let attrs = match statement {
            Stmt::Expr(expr, _) => leftmost(expr).attrs().map(take_fixed).unwrap_or_default(),
            _ => Vec::new(),
        };
        self.under(attrs, statement, visit_mut::visit_stmt_mut);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        self.annotated(local, Self::local);
    }

    fn visit_pat_type_mut(&mut self, typed: &mut syn::PatType) {
        self.annotated(typed, Self::typed_pattern);
    }

    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        self.bind_self(receiver);
        visit_mut::visit_receiver_mut(self, receiver);
    }

    fn visit_stmt_macro_mut(&mut self, statement: &mut syn::StmtMacro) {
        self.annotated(statement, visit_mut::visit_stmt_macro_mut);
        self.declarations.hide_variables();
    }

    fn visit_expr_binary_mut(&mut self, binary: &mut syn::ExprBinary) {
        self.consumed(&mut binary.left);
        self.consumed(&mut binary.right);
        if self.marks_operators() {
            self.mark_operator(binary);
        }
    }

    fn visit_expr_paren_mut(&mut self, paren: &mut syn::ExprParen) {
        visit_mut::visit_expr_paren_mut(self, paren);
        if self.marks_operators() {
            self.mark_parentheses(paren);
        }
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
            Type::Path(path) if !self.context.options.skip && path.qself.is_none() => {
                let Some(counterpart) = self.type_path(&path.path) else {
                    return visit_mut::visit_type_mut(self, ty);
                };
                *ty = Type::Verbatim(counterpart);
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_const_param_mut(&mut self, parameter: &mut syn::ConstParam) {
        self.context.scope.declare(Namespace::Value, &parameter.ident);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.macro_call(call, Position::Code);
    }

    /// The arguments of other attributes are not ours to read.
    fn visit_attributes_mut(&mut self, _: &mut Vec<Attribute>) {}
}
