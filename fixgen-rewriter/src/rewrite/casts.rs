//! `as`.

use num_bigint::BigInt;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprCast, Lit, LitInt, Stmt, Type};

use super::site::asking;
use super::state::Rewriter;
use crate::guess::Guess;
use crate::syntax::{hidden, is_module_path, last_name, peel, type_path};

impl Rewriter {
    pub(super) fn cast(&mut self, cast: &mut ExprCast) -> Option<TokenStream> {
        match *cast.ty {
            Type::Infer(_) if self.may_be_number(&cast.expr) => return self.inferred_cast(cast),
            Type::Ptr(_) => return self.pointer_cast(cast, false),
            _ => {}
        }
        let (target, span) = (type_path(&cast.ty)?, cast.as_token.span);
        if self.context.scope.is_float(target) {
            let (site, operand) = (self.site(span), self.operand(&mut cast.expr));
            return Some(self.settle(quote_spanned!(span=> #site.cast(#operand)), span));
        }
        match self.guesser().ty(&cast.ty) {
            Guess::Integer(_)
                if self.guess(&cast.expr).may_be_float()
                    && !is_wide_literal(&cast.expr)
                    && !is_variant(&cast.expr) =>
            {
                let folded = self.constant_as_integer(cast, &last_name(target));
                Some(folded.unwrap_or_else(|| self.integer_cast(cast)))
            }
            // An alias may stand for a float or an integer.
            Guess::Named(_) | Guess::Float(_)
                if self.may_be_number(&cast.expr)
                    && target.segments.iter().all(|part| part.arguments.is_none()) =>
            {
                let routed = self.routed_cast(self.site(span), cast);
                Some(self.settle(routed, span))
            }
            _ => None,
        }
    }

    fn integer_cast(&mut self, cast: &mut ExprCast) -> TokenStream {
        let span = cast.as_token.span;
        let site = self.checked_site(span);
        if !self.guess(&cast.expr).is_float() {
            return self.routed_cast(site, cast);
        }
        let (operand, target) = (self.operand(&mut cast.expr), &cast.ty);
        quote_spanned!(span=> #site.cast_to::<#target, _>(#operand).get())
    }

    /// Converts first if fixed point is involved, which leaves a cast from a type to itself.
    fn routed_cast(&mut self, site: TokenStream, cast: &mut ExprCast) -> TokenStream {
        let span = cast.as_token.span;
        self.visit_type_mut(&mut cast.ty);
        let (operand, target, question) =
            (self.operand(&mut cast.expr), &cast.ty, asking("casts", span));
        let converted =
            quote_spanned!(span=> #site.route::<#target, _, _>(#operand, #question).get());
        self.enclose(quote_spanned!(hidden(span)=> (#converted) as #target), span)
    }

    /// `x as _`.
    fn inferred_cast(&mut self, cast: &mut ExprCast) -> Option<TokenStream> {
        let span = cast.as_token.span;
        if self.context.body.constant {
            // No closure can run there, so any other cast stays, and one that needed us is an error.
            if !self.guess(&cast.expr).is_float() {
                return None;
            }
            let (site, operand) = (self.site(span), self.operand(&mut cast.expr));
            return Some(self.settle(quote_spanned!(span=> #site.const_infer(#operand)), span));
        }
        let (site, operand, question) =
            (self.site(span), self.operand(&mut cast.expr), asking("is_primitive", span));
        let original = quote_spanned!(hidden(span)=> |__a| __a as _);
        let inferred =
            quote_spanned!(span=> #site.route::<(), _, _>(#operand, #question).infer(#original));
        Some(self.settle(inferred, span))
    }

    /// `1e6 as usize` needs no format that holds a million.
    fn constant_as_integer(&self, cast: &ExprCast, target: &str) -> Option<TokenStream> {
        let whole =
            self.fold(&cast.expr).filter(|folded| folded.presumed.is_empty())?.value.truncated();
        let (signed, bits) = (target.starts_with('i'), target[1..].parse().unwrap_or(64u32));
        let end = BigInt::from(1) << (bits - u32::from(signed));
        let whole = whole.clamp(if signed { -&end } else { BigInt::ZERO }, end - 1);
        let span = cast.as_token.span;
        // Only the compiler knows how wide these two are.
        let wide = match target {
            "usize" => "u64",
            "isize" => "i64",
            _ => target,
        };
        let literal = LitInt::new(&format!("{whole}{wide}"), hidden(span));
        if wide == target {
            return Some(self.enclose(literal.into_token_stream(), span));
        }
        let (runtime, saturated) =
            (self.runtime(span), format_ident!("saturated_{target}", span = span));
        Some(quote_spanned!(span=> #runtime::#saturated(#literal)))
    }

    fn may_be_number(&self, operand: &Expr) -> bool {
        !matches!(peel(operand), Expr::Reference(_))
            && !is_wide_literal(operand)
            && !is_variant(operand)
            && self.guess(operand) != Guess::NotNumber
    }
}

/// An integer literal beyond `i32`. It takes its type from the cast, through signs and braces too,
/// and would lose it in a call.
fn is_wide_literal(operand: &Expr) -> bool {
    match peel(operand) {
        Expr::Block(block) => {
            matches!(block.block.stmts.last(), Some(Stmt::Expr(last, None)) if is_wide_literal(last))
        }
        Expr::Lit(literal) => {
            matches!(&literal.lit, Lit::Int(int) if int.suffix().is_empty() && int.base10_parse::<i32>().is_err())
        }
        Expr::Unary(unary) => is_wide_literal(&unary.expr),
        _ => false,
    }
}

/// `Kind::Count`, but not `Self::LIMIT`, nor the `Kp` that engineers give to a variable. In an enum's
/// own discriminants, asking about its type would be a cycle. A float so named gets rustc's error.
fn is_variant(operand: &Expr) -> bool {
    let Expr::Path(path) = peel(operand) else { return false };
    let name = last_name(&path.path);
    let is_camel_case = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    is_camel_case && !is_module_path(&path.path) && !name.contains('_') && name.len() > 2
}
