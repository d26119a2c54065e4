//! The arguments of macros that are defined elsewhere, whose grammar is unknown.

use std::iter::successors;
use std::mem::{replace, take};

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Expr, Item, Lit, Macro, Pat, Path, Result, Stmt, Token, Type};

use super::state::Rewriter;
use crate::context::{Body, Position};
use crate::invisible::{NegativeLiterals, keep_precedence};
use crate::names::Namespace;
use crate::syntax::{compile_error, hidden, last_name, last_span, regrouped};
use crate::vocabulary::{OPAQUE_MACROS, takes_expressions};

impl Rewriter {
    pub(super) fn macro_call(&mut self, call: &mut Macro, position: Position) {
        self.write_tolerances(call);
        let name = last_name(&call.path);
        let is_of_std = call
            .path
            .segments
            .iter()
            .any(|part| ["std", "core", "alloc"].iter().any(|root| part.ident == root));
        if let Some(origin) = self.context.scope.get(Namespace::Macro, &name).filter(|_| !is_of_std)
        {
            return self.own_macro_call(call, &origin.clone(), position);
        }
        if name == "float" {
            return self.float_call(call);
        }
        if name == "include" {
            return self.include(call);
        }
        if OPAQUE_MACROS.contains(&name.as_str()) {
            return;
        }
        let (tokens, depth) = (call.tokens.clone(), self.declarations.depth());
        // Such a macro may also drop its arguments.
        let named_uses = self.may_bind_names(call).then(|| take(&mut self.named_uses));
        if named_uses.is_some() {
            self.declarations.hide_variables();
        }
        let is_unknown = self.is_profiled() && !takes_expressions(&name);
        let in_unknown_macro = replace(&mut self.in_unknown_macro, is_unknown);
        call.tokens = match name.as_str() {
            "assert" | "debug_assert" => self.assertion(tokens),
            "matches" | "assert_matches" | "debug_assert_matches" => {
                (|input: ParseStream<'_>| self.matching(input))
                    .parse2(tokens.clone())
                    .unwrap_or_else(|_| self.fragments(tokens))
            }
            // Its statics are initialised at run time.
            "thread_local" => self.with(
                |this| &mut this.initializer,
                Body::CLOSURE,
                |this| this.fragments(tokens),
            ),
            name if name.starts_with("const_assert") => {
                self.in_body(Body::CONSTANT, |this| this.fragments(tokens))
            }
            _ if is_list_of_names(&tokens) && !takes_values(&name) => tokens,
            _ => self.fragments(tokens),
        };
        self.in_unknown_macro = in_unknown_macro;
        self.declarations.leave(depth);
        if let Some(outer) = named_uses {
            self.named_uses = outer;
        }
    }

    /// Whether the macro may bind any name, as all may but the standard ones that take expressions.
    pub(super) fn may_bind_names(&self, call: &Macro) -> bool {
        let name = last_name(&call.path);
        !takes_expressions(&name) || self.context.scope.get(Namespace::Macro, &name).is_some()
    }

    /// Has the file looked at when rustc asks for its path, and so only if its `#[cfg]`s hold.
    fn include(&self, call: &mut Macro) {
        if !self.context.options.skip && !self.context.is_ported {
            let (span, path) = (last_span(&call.path), &call.tokens);
            let fixgen = self.context.options.fixgen(span);
            call.tokens = quote_spanned!(span=> #fixgen::__include!(#path));
        }
    }

    /// `float!` works whether or not it is imported, and an import of it stays in use.
    fn float_call(&mut self, call: &mut Macro) {
        self.in_floats(call, |this, call| call.tokens = this.fragments(call.tokens.clone()));
        let span = hidden(last_span(&call.path));
        let fixgen = self.context.options.fixgen(span);
        if let (Some(_), Ok(path)) =
            (call.path.get_ident(), syn::parse2(quote_spanned!(span=> #fixgen::float)))
        {
            call.tokens =
                quote_spanned!(span=> { #[allow(unused_imports)] use #fixgen::__float::*; #call });
            call.path = path;
        }
    }

    /// Keeps the source text in the message of a failed `assert!`.
    fn assertion(&mut self, tokens: TokenStream) -> TokenStream {
        let Ok(mut condition) = syn::parse2::<Expr>(tokens.clone()) else {
            return self.fragments(tokens);
        };
        let written = condition.to_token_stream().to_string();
        self.visit_expr_mut(&mut condition);
        let (condition, message) =
            (condition.into_token_stream(), format!("assertion failed: {tokens}"));
        if condition.to_string() == written {
            condition
        } else if message.contains(['{', '}']) {
            // Before edition 2021, a lone message is not a format string.
            quote!(#condition, "{}", #message)
        } else {
            quote!(#condition, #message)
        }
    }

    /// `value, pattern if guard`, and whatever follows.
    fn matching(&mut self, input: ParseStream<'_>) -> Result<TokenStream> {
        let (mut value, comma): (Expr, Token![,]) = (input.parse()?, input.parse()?);
        let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
        let (keyword, rest): (Option<Token![if]>, TokenStream) = (input.parse()?, input.parse()?);
        self.visit_expr_mut(&mut value);
        self.visit_pat_mut(&mut pattern);
        let rest = self.fragments(rest);
        Ok(quote!(#value #comma #pattern #keyword #rest))
    }

    /// Rewrites each stretch between separators that is an expression, a statement or a type, and the
    /// float literals and types in the rest.
    pub(super) fn fragments(&mut self, tokens: TokenStream) -> TokenStream {
        self.stretches(keep_precedence(tokens, NegativeLiterals::Bare))
    }

    fn stretches(&mut self, tokens: TokenStream) -> TokenStream {
        let parser = |input: ParseStream<'_>| {
            let (mut output, mut previous) = (TokenStream::new(), ',');
            while !input.is_empty() {
                if matches!(previous, ',' | ';' | '=' | ':' | '>')
                    && let Some(fragment) = self.fragment(input)
                {
                    output.extend(fragment);
                    previous = ';';
                    continue;
                }
                // A condition follows an `if` as a value does a `=`.
                let next = if input.peek(Token![if]) { '=' } else { next_punctuation(input) };
                output.extend(self.token(input, previous == '.')?);
                previous = next;
            }
            Ok(output)
        };
        parser.parse2(tokens).unwrap_or_else(|error| compile_error(&error))
    }

    fn fragment(&mut self, input: ParseStream<'_>) -> Option<TokenStream> {
        // The name of a named argument is not a value.
        let is_key = input.peek(syn::Ident)
            && input.peek2(Token![=])
            && !input.peek2(Token![==])
            && !input.peek2(Token![=>]);
        if is_key || next_punctuation(input) == ',' {
            return None;
        }
        let ends = |rest: ParseStream<'_>| {
            rest.is_empty() || rest.peek(Token![,]) || rest.peek(Token![;]) || rest.peek(Token![=])
        };
        if let Some(mut expr) =
            attempt::<Expr>(input, |expr, rest| ends(rest) && !matches!(expr, Expr::Let(_)))
        {
            let literal =
                if let Expr::Lit(literal) = &expr { Some(literal.lit.span()) } else { None };
            self.visit_expr_mut(&mut expr);
            Some(match (literal, &expr) {
                // It must still match a `$x:tt`.
                (Some(span), Expr::Verbatim(_)) => quote_spanned!(hidden(span)=> (#expr)),
                _ => expr.into_token_stream(),
            })
        } else if let Some(mut ty) = attempt::<Type>(input, |_, rest| ends(rest)) {
            self.visit_type_mut(&mut ty);
            Some(ty.into_token_stream())
        } else {
            let mut statement = attempt::<Stmt>(input, |statement, _| {
                !matches!(statement, Stmt::Item(Item::Verbatim(_)))
            })?;
            self.visit_stmt_mut(&mut statement);
            Some(statement.into_token_stream())
        }
    }

    /// One token, or one path. After a dot, `2.0` is two tuple fields.
    fn token(&mut self, input: ParseStream<'_>, after_dot: bool) -> Result<TokenStream> {
        let is_float_path =
            |path: &Path, _: ParseStream<'_>| self.context.scope.resolve(path).is_of_float();
        let value = match () {
            () if after_dot => None,
            () if input.peek(syn::Ident) => {
                attempt(input, is_float_path).map(Path::into_token_stream)
            }
            () => attempt(input, |literal, _| matches!(literal, Lit::Float(_) | Lit::Int(_)))
                .map(Lit::into_token_stream),
        };
        if let Some(value) = value {
            return syn::parse2(value).map(|mut value| self.operand(&mut value));
        }
        Ok(match input.parse()? {
            TokenTree::Group(group) => {
                regrouped(group.delimiter(), self.stretches(group.stream()), group.span()).into()
            }
            other => other.into(),
        })
    }
}

/// Parses a `T`, and consumes it only if it is `accepted` with what follows it.
fn attempt<T: Parse>(
    input: ParseStream<'_>,
    accepted: impl Fn(&T, ParseStream<'_>) -> bool,
) -> Option<T> {
    let ahead = input.fork();
    let parsed = ahead.parse().ok().filter(|parsed| accepted(parsed, &ahead))?;
    // `syn` takes `[n as f32]` for the type `[n]`, and objects to the rest only when all is parsed.
    let trees = successors(input.cursor().token_tree(), |(_, rest)| {
        rest.token_tree().filter(|_| *rest < ahead.cursor())
    });
    syn::parse2::<T>(trees.map(|(tree, _)| tree).collect()).ok()?;
    input.advance_to(&ahead);
    Some(parsed)
}

/// The next token if it is punctuation that stands alone, and otherwise a space.
fn next_punctuation(input: ParseStream<'_>) -> char {
    match input.cursor().punct() {
        Some((punct, _))
            if punct.spacing() == proc_macro2::Spacing::Alone
                || matches!(punct.as_char(), ',' | ';') =>
        {
            punct.as_char()
        }
        _ => ' ',
    }
}

/// Whether these are just capital letters, as in `impl_tuple!(A, B, C, D, E)`.
fn is_list_of_names(tokens: &TokenStream) -> bool {
    tokens.clone().into_iter().all(|token| match token {
        TokenTree::Ident(name) => name.to_string().len() == 1,
        token => matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','),
    })
}

fn takes_values(name: &str) -> bool {
    name == "vec" || name == "dbg" || name.contains("assert")
}
