//! The walk: where attributes apply, where scopes begin, and which code is constant.

use std::mem::replace;

use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Stmt, Type};

use super::patterns::excuse_ranges;
use super::state::Rewriter;
use crate::attributes::{split_conditional, take_fixed};
use crate::context::{Body, Position};
use crate::names::Namespace;
use crate::scope::Origin;
use crate::syntax::{Attributed, peel_mut};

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

/// Visits a node whose `$list` may have entries with a conditional `#[fixed]`.
macro_rules! visit_split {
    ($($visit:ident $node:ident $list:ident),*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            split_conditional(&mut node.$list);
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Rewriter {
    visit_annotated!(visit_field_mut Field visit_variant_mut Variant);
    visit_in_body!(Body::CONSTANT; visit_expr_const_mut ExprConst visit_type_array_mut TypeArray);
    visit_in_body!(Body::CONSTANT; visit_generic_argument_mut GenericArgument);
    visit_split!(visit_fields_named_mut FieldsNamed named, visit_fields_unnamed_mut FieldsUnnamed unnamed);
    visit_split!(visit_item_enum_mut ItemEnum variants, visit_expr_match_mut ExprMatch arms);
    visit_split!(visit_expr_struct_mut ExprStruct fields);

    fn visit_expr_async_mut(&mut self, block: &mut syn::ExprAsync) {
        let body = self.inner_body(&[
            (block.async_token.span, "async"),
            (block.block.brace_token.span.join(), "{"),
        ]);
        self.in_body(body, |this| visit_mut::visit_expr_async_mut(this, block));
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        excuse_ranges(item, visit_mut::visit_item_mut);
        self.afresh(|this| this.annotated(item, Self::item));
    }

    fn visit_impl_item_mut(&mut self, item: &mut syn::ImplItem) {
        excuse_ranges(item, visit_mut::visit_impl_item_mut);
        self.afresh(|this| this.annotated(item, Self::impl_item));
    }

    fn visit_trait_item_mut(&mut self, item: &mut syn::TraitItem) {
        excuse_ranges(item, visit_mut::visit_trait_item_mut);
        self.afresh(|this| this.annotated(item, Self::trait_item));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.in_scope(|this| this.statements(&mut block.stmts));
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let attrs = match statement {
            Stmt::Expr(..) => statement.attrs().map(take_fixed).unwrap_or_default(),
            _ => Vec::new(),
        };
        if matches!(statement, Stmt::Expr(..)) && statement.has_attributes() {
            // A `#[cfg]` may remove more than the operand that has it.
            return self.afresh(|this| this.under(attrs, statement, visit_mut::visit_stmt_mut));
        }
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
        if self.may_bind_names(&statement.mac) {
            self.declarations.hide_variables();
        }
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
        let (element, count) = (self.visited_element(call), call.args.len());
        self.visit_expr_mut(&mut call.receiver);
        call.turbofish
            .iter_mut()
            .for_each(|types| self.visit_angle_bracketed_generic_arguments_mut(types));
        for (number, argument) in (1..).zip(&mut call.args) {
            self.element = element.filter(|_| number == count);
            self.consumed(argument);
        }
        self.element = None;
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut syn::ExprForLoop) {
        self.for_loop(each);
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
        let body = match closure.inputs.is_empty() {
            true => self.inner_body(&[(closure.inputs_begin.span, "|")]),
            false => Body::CLOSURE,
        };
        let visit = |this: &mut Self| this.closure_parts(closure);
        self.in_body(body, |this| this.in_scope(visit));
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

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        self.foreign_type(path);
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_type_param_mut(&mut self, parameter: &mut syn::TypeParam) {
        let name = parameter.ident.to_string();
        if self.guesser().is_float_alias(&name) {
            self.context.scope.insert(Namespace::Type, name, Origin::Own);
        }
        self.context.scope.declare(Namespace::Type, &parameter.ident);
        visit_mut::visit_type_param_mut(self, parameter);
    }

    fn visit_const_param_mut(&mut self, parameter: &mut syn::ConstParam) {
        self.context.scope.declare(Namespace::Value, &parameter.ident);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.macro_call(call, Position::Code);
    }

    /// `annotated` has seen to them.
    fn visit_attributes_mut(&mut self, _: &mut Vec<Attribute>) {}
}
