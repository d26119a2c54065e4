//! Macros that the annotated code defines.
//!
//! A rule such as `$a $op $b` or `$t::consts::PI` has no meaning until it is expanded, and an
//! argument must reach its matcher as it was written. So both are left alone, and each rule hands its
//! output to `__rewrite!`. A call from annotated code sends its own context along, to a copy of the
//! rule that starts with `@__fixgen`. Any other call gets the context of the definition.

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, ItemMacro, Macro, MacroDelimiter, Pat, Type};

use super::state::Rewriter;
use crate::context::{Body, Context, Position};
use crate::expansion::Note;
use crate::syntax::{hidden, regrouped};

impl Rewriter {
    pub(super) fn macro_definition(&mut self, definition: &mut ItemMacro) {
        let Some(name) = &definition.ident else { return };
        let rules = rules(definition.mac.tokens.clone()).filter(|_| !self.context.options.skip);
        self.context.scope.declare_macro(name, rules.is_some());
        let Some(rules) = rules else { return };
        let (body, position) = (Body::CLOSURE, Position::Code);
        let own = Context { body, position, forks_around: 0, ..self.context.clone() };
        let (mut marked, mut plain) = (TokenStream::new(), TokenStream::new());
        for (matcher, output) in rules {
            let (span, pattern, code) = (output.span(), matcher.stream(), output.stream());
            let fixgen = self.context.options.fixgen(span);
            marked.extend(quote_spanned!(span=> (@__fixgen $__context:tt #pattern) => { #fixgen::__rewrite! { $__context #code } };));
            plain
                .extend(quote_spanned!(span=> #matcher => { #fixgen::__rewrite! { #own #code } };));
        }
        definition.mac.tokens = quote!(#marked #plain);
    }

    pub(super) fn own_macro_call(&mut self, call: &mut Macro, position: Position) {
        // The call may be an argument that is rewritten a second time, in another macro's output.
        if matches!(call.tokens.clone().into_iter().nth(1), Some(TokenTree::Ident(mark)) if mark == "__fixgen")
        {
            return;
        }
        self.context.position = position;
        let (context, arguments) = (&self.context, keep_precedence(call.tokens.clone()));
        call.tokens = quote!(@__fixgen #context #arguments);
    }

    /// Rewrites what one of those macros expanded to.
    pub fn macro_output(&mut self, code: TokenStream) -> TokenStream {
        self.note(if self.context.options.skip { Note::InFloats } else { Note::Converted }, &code);
        let code = end_statements(code);
        let rewritten = match self.context.position {
            Position::Code => Block::parse_within.parse2(code.clone()).map(|mut statements| {
                statements.iter_mut().for_each(|statement| {
                    Rc::make_mut(&mut self.context.survey).visit_stmt_mut(statement)
                });
                self.statements(&mut statements);
                quote!(#(#statements)*)
            }),
            Position::Type => syn::parse2::<Type>(code.clone()).map(|mut ty| {
                self.visit_type_mut(&mut ty);
                ty.into_token_stream()
            }),
            Position::Pattern => {
                Pat::parse_multi_with_leading_vert.parse2(code.clone()).map(|mut pattern| {
                    self.visit_pat_mut(&mut pattern);
                    pattern.into_token_stream()
                })
            }
        };
        rewritten.unwrap_or_else(|_| self.fragments(code))
    }
}

/// The matcher and the output of each rule, unless the definition is malformed.
fn rules(tokens: TokenStream) -> Option<Vec<(Group, Group)>> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let rule = |rule: &[TokenTree]| match rule {
        [TokenTree::Group(matcher), _, _, TokenTree::Group(output), ..] => {
            Some((matcher.clone(), output.clone()))
        }
        _ => None,
    };
    // A rule is `matcher`, `=`, `>`, `output` and `;`.
    tokens.chunks(5).map(rule).collect()
}

/// Gives each `$s:stmt` the `;` that it needs once its invisible brackets are ignored. One that is
/// passed on to another macro stays as it is.
fn end_statements(code: TokenStream) -> TokenStream {
    let is = |token: Option<&TokenTree>, symbol| matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol);
    let (mut ended, mut tokens) = (Vec::new(), code.into_iter().peekable());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) if !is(ended.last(), '!') => {
                let (inner, next) = (end_statements(group.stream()), tokens.peek());
                let is_first = ended.is_empty() || is(ended.last(), ';');
                if group.delimiter() == Delimiter::None
                    && (starts_with_let(&group) || is_first && is_statement_before(&group, next))
                {
                    ended.extend(inner);
                    if !is(next, ';') && !is(ended.last(), ';') {
                        ended.extend(quote!(;));
                    }
                } else {
                    ended.push(regrouped(group.delimiter(), inner, group.span()));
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

/// Puts real parentheses for the invisible ones around an `$e` that is passed on, which rustc would
/// ignore from here on.
pub fn keep_precedence(tokens: TokenStream) -> TokenStream {
    let keep = |token: TokenTree| {
        let TokenTree::Group(group) = token else { return token };
        let is_open = || {
            let expr = syn::parse2(group.stream());
            matches!(
                expr,
                Ok(Expr::Binary(_)
                    | Expr::Cast(_)
                    | Expr::Closure(_)
                    | Expr::Range(_)
                    | Expr::Unary(_))
            )
        };
        let (delimiter, span) = match group.delimiter() {
            Delimiter::None if is_open() => (Delimiter::Parenthesis, hidden(group.span())),
            delimiter => (delimiter, group.span()),
        };
        regrouped(delimiter, keep_precedence(group.stream()), span)
    };
    tokens.into_iter().map(keep).collect()
}
