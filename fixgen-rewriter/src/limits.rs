//! Refuses code so deep that parsing or compiling it would overflow the compiler's stack.

use std::iter::successors;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Error, Expr, Result};

/// Brackets around a token, or prefix operators before it.
const MAX_NESTING: usize = 128;
/// Operators and dots in one expression.
const MAX_OPERATORS: usize = 3000;
/// Rewritten operations, each an operand of the next. Every one becomes several nested calls.
pub const MAX_CHAIN: usize = 600;
/// The same in an expression that is rounded once, under the fallible policy.
pub const MAX_FALLIBLE_PARTS: usize = 200;

/// Forks, each inside the next. Every one doubles or triples the code inside it.
pub const MAX_FORKS: u32 = 5;

/// Checks the limits that must hold before parsing.
pub fn check(tokens: TokenStream) -> Result<()> {
    check_group(tokens, 0, 0)
}

/// Checks an expression whose operations will be rewritten.
pub fn check_chain(expr: &Expr, limit: usize) -> Result<()> {
    fn first_operand<'a>(expr: &&'a Expr) -> Option<&'a Expr> {
        match expr {
            Expr::Binary(binary) => Some(&binary.left),
            Expr::MethodCall(call) => Some(&call.receiver),
            _ => None,
        }
    }
    let span = match expr {
        _ if successors(Some(expr), first_operand).nth(limit + 1).is_none() => return Ok(()),
        Expr::Binary(binary) => binary.op.span(),
        Expr::MethodCall(call) => call.method.span(),
        _ => Span::call_site(),
    };
    Err(exceeded(span, limit, "operations in one chain"))
}

fn check_group(tokens: TokenStream, brackets: usize, operators_outside: usize) -> Result<()> {
    let (mut operators, mut prefixes) = (operators_outside, 0);
    for token in tokens {
        prefixes = if matches!(token, TokenTree::Punct(_)) { prefixes + 1 } else { 0 };
        if brackets + prefixes > MAX_NESTING {
            return Err(exceeded(token.span(), MAX_NESTING, "levels of nesting"));
        }
        match &token {
            TokenTree::Group(group) => {
                check_group(group.stream(), brackets + 1, operators)?;
                if group.delimiter() == Delimiter::Brace {
                    operators = operators_outside;
                }
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ',' | ';' => (operators, prefixes) = (operators_outside, 0),
                '+' | '-' | '*' | '/' | '%' | '.' | '?' | '&' | '|' | '^' => operators += 1,
                _ => {}
            },
            TokenTree::Ident(_) | TokenTree::Literal(_) => {}
        }
        if operators > MAX_OPERATORS {
            return Err(exceeded(token.span(), MAX_OPERATORS, "operators in one expression"));
        }
    }
    Ok(())
}

fn exceeded(span: Span, limit: usize, what: &str) -> Error {
    Error::new(
        span,
        format!("`#[fixed]` takes up to {limit} {what}; move a part of this into a `let`"),
    )
}
