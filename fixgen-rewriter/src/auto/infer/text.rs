//! The source of an expression, as a key of the file. It does not depend on how the code is laid out.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;
use syn::spanned::Spanned;

use crate::auto::template::hole_index;

const MAX_CHARACTERS: usize = 64;
/// Stands between the name of a function and the number of its copy.
pub const COPY_MARK: &str = "__fixgen_";

/// `text`, without its middle if it is long.
pub fn shortened(text: String) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= MAX_CHARACTERS {
        return text;
    }
    let (start, end) = (
        &characters[..MAX_CHARACTERS / 2 - 1],
        &characters[characters.len() - MAX_CHARACTERS / 2..],
    );
    start.iter().chain(&['…']).chain(end).collect()
}

/// The text of `syntax`, in which floats that are computed inside it show as `…`.
pub fn text_of(syntax: &impl ToTokens) -> String {
    let mut text = String::new();
    write(syntax.to_token_stream(), &mut text);
    shortened(text)
}

fn write(tokens: TokenStream, text: &mut String) {
    for token in tokens {
        let word = match token {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Parenthesis => ["(", ")"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Brace => {
                        text.push_str(" {…}");
                        continue;
                    }
                    Delimiter::None => ["", ""],
                };
                text.push_str(open);
                write(group.stream(), text);
                text.truncate(text.trim_end_matches([',', ' ']).len());
                text.push_str(close);
                continue;
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                text.extend((punct.as_char() == ',').then_some(' '));
                continue;
            }
            word => word.to_string(),
        };
        text.extend(
            text.ends_with(|last: char| last.is_alphanumeric() || "_}…".contains(last))
                .then_some(' '),
        );
        text.push_str(if hole_index(&word).is_some() {
            "…"
        } else {
            word.split(COPY_MARK).next().unwrap_or_default()
        });
    }
}

/// `text` as an operand: in brackets if it has one of these `operators` outside any.
pub fn bracketed(text: &str, operators: &str) -> String {
    let mut depth = 0;
    let mut previous = '(';
    let needs_them = text.chars().any(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        std::mem::replace(&mut previous, character) == ' '
            && depth == 0
            && operators.contains(character)
    });
    if needs_them { format!("({text})") } else { text.into() }
}

/// Where `expr` stands, without printing all of it as `Spanned` does.
pub fn span_of(expr: &Expr) -> proc_macro2::Span {
    match expr {
        Expr::Binary(binary) => binary.op.span(),
        Expr::MethodCall(call) => call.method.span(),
        Expr::Cast(cast) => cast.as_token.span,
        Expr::Paren(paren) => span_of(&paren.expr),
        Expr::Call(call) => span_of(&call.func),
        Expr::Assign(assign) => assign.eq_token.span,
        Expr::Array(array) => array.bracket_token.span.open(),
        Expr::Block(block) => block.block.brace_token.span.open(),
        Expr::If(branch) => branch.if_token.span,
        Expr::Match(choice) => choice.match_token.span,
        Expr::ForLoop(repeated) => repeated.for_token.span,
        other => other.span(),
    }
}
