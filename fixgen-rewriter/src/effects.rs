//! What evaluating an expression may do, as far as its syntax shows.
//!
//! An operator or an index is taken to do no more than read, even if it is overloaded.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprMethodCall, Ident, UnOp};

use crate::guess::Guesser;
use crate::syntax::{Arithmetic, peel};
use crate::vocabulary;

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    /// It is made of literals.
    None,
    /// It reads variables.
    Reads,
    /// It calls methods that have a float's names, on what may not be floats.
    FloatMethods,
    Any,
}

impl Effects {
    pub fn of(expr: &Expr, guesser: Guesser<'_>) -> Self {
        let of = |expr| Self::of(expr, guesser);
        match peel(expr) {
            Expr::Lit(_) => Self::None,
            Expr::Path(_) => Self::Reads,
            Expr::Binary(binary) if !assigns(binary.op) => of(&binary.right).max(of(&binary.left)),
            Expr::Cast(cast) => of(&cast.expr),
            Expr::Field(field) => of(&field.base),
            Expr::Index(index) => of(&index.expr).max(of(&index.index)),
            Expr::Reference(reference) if reference.mutability.is_none() => of(&reference.expr),
            Expr::Unary(unary) => of(&unary.expr),
            Expr::MethodCall(call) if vocabulary::is_operation(&call.method.to_string()) => {
                let on_receiver = match of(&call.receiver) {
                    reads @ (Self::None | Self::Reads)
                        if guesser.expr(&call.receiver).is_float() =>
                    {
                        reads
                    }
                    effects => effects.max(Self::FloatMethods),
                };
                call.args.iter().map(of).fold(on_receiver, Self::max)
            }
            _ => Self::Any,
        }
    }
}

fn assigns(op: BinOp) -> bool {
    use BinOp::{BitAndAssign, BitOrAssign, BitXorAssign, ShlAssign, ShrAssign};
    matches!(op, BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_) | ShlAssign(_) | ShrAssign(_))
        || Arithmetic::of(op).is_some_and(|operator| operator.assigns)
}

/// Whether `expr` may name memory, and not a temporary value. A macro may expand to either.
pub fn may_be_place(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Macro(_))
        || is_deref(expr)
}

pub fn is_deref(expr: &Expr) -> bool {
    matches!(peel(expr), Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)))
}

/// Whether the arguments of `call` call another method on a variable that its receiver names. That
/// one might change the variable, while this one takes it by value.
pub fn may_change_receiver(call: &mut ExprMethodCall) -> bool {
    struct Search<'a> {
        method: &'a Ident,
        variables: BTreeSet<String>,
        found: bool,
    }

    impl VisitMut for Search<'_> {
        fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
            self.found |= call.method != *self.method
                && may_be_place(&call.receiver)
                && !names(call.receiver.to_token_stream()).is_disjoint(&self.variables);
            visit_mut::visit_expr_method_call_mut(self, call);
        }
    }

    let variables = names(call.receiver.to_token_stream());
    let mut search = Search { method: &call.method, variables, found: false };
    call.args.iter_mut().for_each(|argument| search.visit_expr_mut(argument));
    search.found
}

fn names(tokens: TokenStream) -> BTreeSet<String> {
    let within = |token| match token {
        TokenTree::Ident(name) => BTreeSet::from([name.to_string()]),
        TokenTree::Group(group) => names(group.stream()),
        _ => BTreeSet::new(),
    };
    tokens.into_iter().flat_map(within).collect()
}
