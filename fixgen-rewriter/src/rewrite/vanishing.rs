//! Refuses a constant such as `0.5 * DT * DT` that is not zero, but whose steps round it to zero.
//!
//! The macro cannot see the named constants, so the check runs when the compiler evaluates them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{BinOp, Expr, Stmt, UnOp};

use super::constants::quoted;
use super::state::Rewriter;
use crate::constant::start;
use crate::syntax::{Attributed, hidden, last_name, peel, type_path};
use crate::vocabulary::is_float;

/// The methods whose result is zero only if their receiver is.
const SCALING: [&str; 5] = ["abs", "recip", "sqrt", "to_degrees", "to_radians"];

impl Rewriter {
    /// Rewrites, with the check, each product of constants whose value the `initializer` keeps.
    pub(super) fn guard_against_vanishing(&mut self, initializer: &mut Expr) {
        if initializer.has_attributes() {
            return;
        }
        let parts: Vec<&mut Expr> = match initializer {
            Expr::Array(array) => array.elems.iter_mut().collect(),
            Expr::Block(block) => match &mut block.block.stmts[..] {
                [Stmt::Expr(only, None)] => vec![only],
                _ => Vec::new(),
            },
            // The arguments of these stay real floats.
            Expr::Call(call) if matches!(peel(&call.func), Expr::Path(path) if self.takes_real_floats(path)) => {
                Vec::new()
            }
            Expr::Call(call) => call.args.iter_mut().collect(),
            Expr::Group(group) => vec![&mut group.expr],
            Expr::Reference(reference) => vec![&mut reference.expr],
            Expr::Repeat(repeat) => vec![&mut repeat.expr],
            Expr::Struct(literal) => {
                let plain = literal.fields.iter_mut().filter(|field| field.attrs.is_empty());
                plain.map(|field| &mut field.expr).collect()
            }
            Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
            _ => return self.guard(initializer),
        };
        parts.into_iter().for_each(|part| self.guard_against_vanishing(part));
    }

    fn guard(&mut self, expr: &mut Expr) {
        let is_candidate = is_of_constants(expr)
            && self.guess(expr).may_be_float()
            && self.fold(expr).is_none()
            && terms(expr).iter().any(|term| factors(term).is_some());
        if !is_candidate {
            return;
        }
        let (span, text) = (start(expr), quoted(expr));
        let (runtime, inner) = (self.runtime(span), hidden(span));
        let written = expr.clone();
        // A sum is zero by right if its terms cancel, but not if one of them has vanished.
        let vanished = terms(&written).into_iter().filter_map(|term| {
            let factors = factors(term)?.into_iter().map(|factor| self.is_nonzero(factor));
            let factors: Vec<TokenStream> = factors.collect();
            let rounded = self.is_nonzero(term);
            Some(quote!(#(#factors &&)* !#rounded))
        });
        let vanished: Vec<TokenStream> = vanished.collect();
        let (value, vanished) = (self.operand(expr), quote_spanned!(inner=> (#(#vanished)||*)));
        let checked = quote_spanned!(span=> #runtime::unless_vanished(#value, #vanished, #text));
        *expr = Expr::Verbatim(checked);
    }

    fn is_nonzero(&mut self, factor: &Expr) -> TokenStream {
        let span = hidden(start(factor));
        let (runtime, factor) = (self.runtime(span), self.operand(&mut factor.clone()));
        quote_spanned!(span=> #runtime::is_nonzero(#factor))
    }
}

/// Whether `expr` is arithmetic on literals and named constants alone.
fn is_of_constants(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Binary(binary) => is_of_constants(&binary.right) && is_of_constants(&binary.left),
        Expr::Cast(cast) => is_of_constants(&cast.expr),
        Expr::Field(field) => is_of_constants(&field.base),
        Expr::Index(index) => is_of_constants(&index.expr) && is_of_constants(&index.index),
        Expr::Lit(_) => true,
        Expr::MethodCall(call) => {
            is_of_constants(&call.receiver) && call.args.iter().all(is_of_constants)
        }
        Expr::Path(path) => last_name(&path.path).starts_with(char::is_uppercase),
        Expr::Unary(unary) => is_of_constants(&unary.expr),
        _ => false,
    }
}

/// What is added or subtracted to give `expr`.
fn terms(expr: &Expr) -> Vec<&Expr> {
    match peel(expr) {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_)) => {
            let mut all = terms(&binary.left);
            all.extend(terms(&binary.right));
            all
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => terms(&unary.expr),
        term => vec![term],
    }
}

/// If `term` may round to zero: what must be zero for it to be exactly zero.
fn factors(term: &Expr) -> Option<Vec<&Expr>> {
    let within = |part| factors(part).unwrap_or_else(|| vec![part]);
    match peel(term) {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Mul(_)) => {
            let mut all = within(&binary.left);
            all.extend(within(&binary.right));
            Some(all)
        }
        Expr::Binary(binary) if matches!(binary.op, BinOp::Div(_)) => Some(within(&binary.left)),
        // It may come from a finer format.
        Expr::Cast(cast)
            if matches!(peel(&cast.expr), Expr::Path(_))
                && type_path(&cast.ty).is_some_and(|path| is_float(&last_name(path))) =>
        {
            Some(vec![&cast.expr])
        }
        Expr::MethodCall(call)
            if call.args.is_empty() && SCALING.iter().any(|name| call.method == name) =>
        {
            factors(&call.receiver)
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => factors(&unary.expr),
        _ => None,
    }
}
