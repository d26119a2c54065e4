//! The invisible brackets that `macro_rules!` puts around a fragment such as `$e`.
//!
//! Once tokens have been through a procedural macro, rustc ignores those brackets. `$e * 2` with
//! `1 + 2` for `$e` would then be 5.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::{Expr, MacroDelimiter, UnOp};

use crate::syntax::{hidden, peel, regrouped};

/// What becomes of a negative literal, which in parentheses no longer matches a `$x:literal`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NegativeLiterals {
    /// It stays one token, as a `$x:tt` needs.
    InParentheses,
    /// It gets parentheses only where what follows would bind more tightly than its sign.
    Bare,
}

/// Puts real parentheses for the invisible ones that precedence needs.
pub fn keep_precedence(tokens: TokenStream, negative_literals: NegativeLiterals) -> TokenStream {
    let (mut kept, mut tokens) = (Vec::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        let TokenTree::Group(group) = token else {
            kept.push(token);
            continue;
        };
        let inner = keep_precedence(group.stream(), negative_literals);
        let target = closed_target(kept.last(), &group, tokens.peek());
        kept.push(
            target.unwrap_or_else(|| refilled(&group, inner, tokens.peek(), negative_literals)),
        );
    }
    kept.into_iter().collect()
}

/// The `$t` of `x as $t << 1` in parentheses, without which the `<` would start the type's arguments.
fn closed_target(
    previous: Option<&TokenTree>,
    group: &Group,
    next: Option<&TokenTree>,
) -> Option<TokenTree> {
    let is_target = matches!(previous, Some(TokenTree::Ident(word)) if word == "as");
    (is_target && group.delimiter() == Delimiter::None && is(next, '<'))
        .then(|| regrouped(Delimiter::Parenthesis, group.stream(), hidden(group.span())))
}

/// `inner` in the brackets of `group`, which become parentheses if they are invisible and needed.
fn refilled(
    group: &Group,
    inner: TokenStream,
    next: Option<&TokenTree>,
    negative_literals: NegativeLiterals,
) -> TokenTree {
    let is_open = || match syn::parse2(inner.clone()).as_ref().map(without_brackets) {
        Ok(Expr::Unary(unary))
            if matches!((unary.op, peel(&unary.expr)), (UnOp::Neg(_), Expr::Lit(_))) =>
        {
            negative_literals == NegativeLiterals::InParentheses || is_dot(next)
        }
        // `&f32` may be a type.
        Ok(Expr::Reference(_) | Expr::RawAddr(_)) => is_postfix(next),
        Ok(
            Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_) | Expr::Unary(_),
        ) => true,
        _ => false,
    };
    match group.delimiter() {
        Delimiter::None if is_open() => {
            regrouped(Delimiter::Parenthesis, inner, hidden(group.span()))
        }
        delimiter => regrouped(delimiter, inner, group.span()),
    }
}

fn without_brackets(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => without_brackets(&group.expr),
        _ => expr,
    }
}

/// A `.`, but not a `..`.
fn is_dot(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Punct(punct))
        if punct.as_char() == '.' && punct.spacing() == proc_macro2::Spacing::Alone)
}

fn is_postfix(token: Option<&TokenTree>) -> bool {
    is_dot(token)
        || is(token, '?')
        || matches!(token, Some(TokenTree::Group(group))
            if matches!(group.delimiter(), Delimiter::Bracket | Delimiter::Parenthesis))
}

fn is(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

/// Gives each `$s:stmt` the `;` that it needs once its invisible brackets are ignored, and the target
/// of a cast its parentheses. A fragment that is passed on to another macro stays as it is.
pub fn end_fragments(code: TokenStream) -> TokenStream {
    let (mut ended, mut tokens) = (Vec::new(), code.into_iter().peekable());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) if !is(ended.last(), '!') => {
                let (inner, next) = (end_fragments(group.stream()), tokens.peek());
                let is_first = ended.is_empty() || is(ended.last(), ';');
                if group.delimiter() == Delimiter::None
                    && (starts_with_let(&group) || is_first && is_statement_before(&group, next))
                {
                    ended.extend(inner);
                    if !is(next, ';') && !is(ended.last(), ';') {
                        ended.extend(quote!(;));
                    }
                } else {
                    let target = closed_target(ended.last(), &group, next);
                    ended.push(
                        target.unwrap_or_else(|| regrouped(group.delimiter(), inner, group.span())),
                    );
                }
            }
            _ => ended.push(token),
        }
    }
    ended.into_iter().collect()
}

fn starts_with_let(group: &Group) -> bool {
    matches!(group.stream().into_iter().next(), Some(TokenTree::Ident(word)) if word == "let")
}

/// Whether `group` is an expression that `next` cannot continue. A macro in braces may be an item.
fn is_statement_before(group: &Group, next: Option<&TokenTree>) -> bool {
    let starts_anew = match next {
        Some(TokenTree::Group(next)) => next.delimiter() == Delimiter::None,
        Some(TokenTree::Ident(word)) => word != "as" && word != "if",
        _ => false,
    };
    starts_anew
        && syn::parse2(group.stream()).is_ok_and(|expr: Expr| {
            !matches!(expr, Expr::Macro(call) if matches!(call.mac.delimiter, MacroDelimiter::Brace(_)))
        })
}
