//! Refuses code so deep that parsing or rewriting it would overflow the compiler's stack.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Error, Result};

const MAX_BRACKETS: usize = 128;
const MAX_OPERATORS: usize = 4096;

/// Checks the nesting of brackets, and the length of each chain of operators.
pub fn check(tokens: TokenStream) -> Result<()> {
    check_group(tokens, 0, 0)
}

fn check_group(tokens: TokenStream, brackets: usize, operators_outside: usize) -> Result<()> {
    let mut operators = operators_outside;
    for token in tokens {
        match &token {
            TokenTree::Group(group) if brackets == MAX_BRACKETS => {
                let message = format!(
                    "`#[fixed]` takes brackets nested up to {MAX_BRACKETS} deep; \
                     move the inner part into a `let` or a function"
                );
                return Err(Error::new(group.span_open(), message));
            }
            TokenTree::Group(group) => {
                check_group(group.stream(), brackets + 1, operators)?;
                if group.delimiter() == Delimiter::Brace {
                    operators = operators_outside;
                }
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ',' | ';' => operators = operators_outside,
                '+' | '-' | '*' | '/' | '%' | '.' | '?' | '&' | '|' | '^' => operators += 1,
                _ => {}
            },
            TokenTree::Ident(_) | TokenTree::Literal(_) => {}
        }
        if operators > MAX_OPERATORS {
            let message = format!(
                "`#[fixed]` takes up to {MAX_OPERATORS} operators in one expression; \
                 split it with `let`"
            );
            return Err(Error::new(token.span(), message));
        }
    }
    Ok(())
}
