//! Macros that the annotated code defines.
//!
//! A rule such as `$a $op $b` or `$t::consts::PI` has no meaning until it is expanded, and an
//! argument must reach its matcher as it was written. So both are left alone, and each rule hands its
//! output to `__rewrite!`. A call from annotated code sends its own context along, to a copy of the
//! rule that starts with `@__fixgen`. Any other call gets the context of the definition.

use std::rc::Rc;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Block, ItemMacro, Macro, Pat, Type};

use super::ported::AROUND_MACRO;
use super::state::Rewriter;
use crate::context::{Body, Context, Position};
use crate::expansion::Note;
use crate::invisible::{NegativeLiterals, end_fragments, keep_precedence};
use crate::scope::Origin;
use crate::survey::Fact;

impl Rewriter {
    pub(super) fn macro_definition(&mut self, definition: &mut ItemMacro) {
        let Some(name) = &definition.ident else { return };
        let rules = rules(definition.mac.tokens.clone()).filter(|_| !self.context.options.skip);
        let takes_literals =
            |(matcher, _): &(Group, Group)| matcher.to_string().contains("literal");
        let origin = rules.as_ref().map(|rules| match rules.iter().any(takes_literals) {
            true => Origin::MacroOfLiterals,
            false => Origin::Own,
        });
        self.context.scope.declare_macro(name, origin);
        let Some(rules) = rules else { return };
        let (body, position) = (Body::CLOSURE, Position::Code);
        let own = Context { body, position, forks_around: 0, ..self.context.clone() };
        let (mut marked, mut plain) = (TokenStream::new(), TokenStream::new());
        for (matcher, output) in rules {
            // The definition may itself be the output of a macro.
            let code = keep_precedence(output.stream(), NegativeLiterals::Bare);
            let (span, pattern) = (output.span(), matcher.stream());
            let fixgen = self.context.options.fixgen(span);
            marked.extend(quote_spanned!(span=> (@__fixgen $__context:tt #pattern) => { #fixgen::__rewrite! { $__context #code } };));
            plain
                .extend(quote_spanned!(span=> #matcher => { #fixgen::__rewrite! { #own #code } };));
        }
        definition.mac.tokens = quote!(#marked #plain);
    }

    pub(super) fn own_macro_call(&mut self, call: &mut Macro, origin: &Origin, position: Position) {
        // The call may be an argument that is rewritten a second time, in another macro's output.
        if matches!(call.tokens.clone().into_iter().nth(1), Some(TokenTree::Ident(mark)) if mark == "__fixgen")
        {
            return;
        }
        if *origin == Origin::PortedMacro {
            call.tokens = keep_precedence(call.tokens.clone(), NegativeLiterals::Bare);
            return;
        }
        self.context.position = position;
        let negative_literals = match origin {
            Origin::MacroOfLiterals => NegativeLiterals::Bare,
            _ => NegativeLiterals::InParentheses,
        };
        let (mut context, arguments) =
            (self.context_of_call(call), keep_precedence(call.tokens.clone(), negative_literals));
        if self.is_in_foreign_impl() {
            Rc::make_mut(&mut context.survey).note(Fact::Foreign, AROUND_MACRO);
        }
        call.tokens = quote!(@__fixgen #context #arguments);
    }

    /// Rewrites what one of those macros expanded to.
    pub fn macro_output(&mut self, code: TokenStream) -> TokenStream {
        self.note(if self.context.options.skip { Note::InFloats } else { Note::Converted }, &code);
        let code = end_fragments(code);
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
