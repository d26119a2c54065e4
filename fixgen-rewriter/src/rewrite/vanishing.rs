//! A constant such as `0.5 * DT * DT` that is not zero, but whose steps round it to zero. `Qm_n`
//! refuses it, and `Xm_n` takes one step for it.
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

/// The methods whose result has the sign of their receiver.
const SCALING: [&str; 4] = ["recip", "sqrt", "to_degrees", "to_radians"];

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
            && terms(expr).iter().any(|(_, term)| factors(term).is_some());
        if !is_candidate {
            return;
        }
        let (span, text) = (start(expr), quoted(expr));
        let (runtime, inner) = (self.runtime(span), hidden(span));
        let written = expr.clone();
        // A sum is zero by right if its terms cancel, but not if one of them has vanished.
        let signs = terms(&written).into_iter().filter_map(|(is_negated, term)| {
            let (exact, rounded) = (self.exact_sign(term)?, self.sign(term));
            let minus = is_negated.then(|| quote!(-));
            Some(quote_spanned!(inner=> (if #rounded == 0 { #minus (#exact) } else { 0 })))
        });
        let signs: Vec<TokenStream> = signs.collect();
        // Of terms that have vanished with both signs, the negative ones count.
        let (value, lost) = (self.operand(expr), quote_spanned!(inner=> 0i8 #(| #signs)*));
        let has_vanished = quote_spanned!(inner=> #runtime::sign(#value) == 0 && #lost != 0);
        let checked = quote_spanned!(span=> #runtime::unless_vanished(#value, #lost, #text));
        *expr = Expr::Verbatim(self.watched(&has_vanished, checked, inner));
    }

    /// −1, 0 or 1, by the value that `factor` has once it is rounded.
    fn sign(&mut self, factor: &Expr) -> TokenStream {
        let span = hidden(start(factor));
        let (runtime, factor) = (self.runtime(span), self.operand(&mut factor.clone()));
        quote_spanned!(span=> #runtime::sign(#factor))
    }

    /// The same by the exact value of `term`, if that may round to zero.
    fn exact_sign(&mut self, term: &Expr) -> Option<TokenStream> {
        let (is_negated, factors) = factors(term)?;
        let signs = factors.into_iter().map(|(factor, is_signed)| {
            let sign = self.sign(factor);
            if is_signed { sign } else { quote!(#sign.abs()) }
        });
        let (signs, minus): (Vec<_>, _) = (signs.collect(), is_negated.then(|| quote!(-)));
        Some(quote!(#minus 1 #(* #signs)*))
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

/// What is added to give `expr`, each with whether it is negated first.
fn terms(expr: &Expr) -> Vec<(bool, &Expr)> {
    let negated = |part| terms(part).into_iter().map(|(is_negated, term)| (!is_negated, term));
    match peel(expr) {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_)) => {
            terms(&binary.left).into_iter().chain(terms(&binary.right)).collect()
        }
        Expr::Binary(binary) if matches!(binary.op, BinOp::Sub(_)) => {
            terms(&binary.left).into_iter().chain(negated(&binary.right)).collect()
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => negated(&unary.expr).collect(),
        term => vec![(false, term)],
    }
}

/// If `term` may round to zero: whether it is negated, and the factors and divisors that give it its
/// sign, each with whether its own sign counts.
fn factors(term: &Expr) -> Option<(bool, Vec<(&Expr, bool)>)> {
    let within = |part| factors(part).unwrap_or_else(|| (false, vec![(part, true)]));
    match peel(term) {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Mul(_) | BinOp::Div(_)) => {
            let ((left, mut all), (right, others)) = (within(&binary.left), within(&binary.right));
            all.extend(others);
            Some((left != right, all))
        }
        // It may come from a finer format.
        Expr::Cast(cast)
            if matches!(peel(&cast.expr), Expr::Path(_))
                && type_path(&cast.ty).is_some_and(|path| is_float(&last_name(path))) =>
        {
            Some((false, vec![(&cast.expr, true)]))
        }
        Expr::MethodCall(call) if call.args.is_empty() && call.method == "abs" => {
            let sizes = factors(&call.receiver)?.1.into_iter().map(|(factor, _)| (factor, false));
            Some((false, sizes.collect()))
        }
        Expr::MethodCall(call)
            if call.args.is_empty() && SCALING.iter().any(|name| call.method == name) =>
        {
            factors(&call.receiver)
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            factors(&unary.expr).map(|(is_negated, factors)| (!is_negated, factors))
        }
        _ => None,
    }
}
