//! The arguments of other crates' attributes.
//!
//! Most are not code, and a float in them is no value of the program. So only those of attributes
//! that are known to hold code are rewritten. Any other that needed it is a type error.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Generics, Ident, LitStr, Meta, Type};

use super::state::Rewriter;
use crate::context::Body;
use crate::invisible::{NegativeLiterals, keep_precedence};
use crate::syntax::{last_name, mentions_floats, regrouped};

/// Those of clap, of derives for defaults and builders, and of parametrised tests.
const WITH_CODE: [&str; 10] = [
    "arg",
    "clap",
    "command",
    "structopt",
    "builder",
    "default",
    "new",
    "case",
    "test_case",
    "values",
];

impl Rewriter {
    pub(super) fn foreign_attributes(&mut self, attrs: &mut [Attribute]) {
        for attr in attrs {
            if let Meta::List(list) = &mut attr.meta {
                list.tokens = self.attribute_arguments(&last_name(&list.path), list.tokens.clone());
            }
        }
    }

    fn attribute_arguments(&mut self, name: &str, tokens: TokenStream) -> TokenStream {
        match name {
            "cfg_attr" => each_list(tokens, |name, tokens| self.attribute_arguments(name, tokens)),
            "allow" | "cfg" | "derive" | "doc" => tokens,
            _ if WITH_CODE.contains(&name)
                && !self.context.options.skip
                && self.has_floats(&tokens) =>
            {
                self.in_body(Body::CLOSURE, |this| this.fragments(tokens))
            }
            _ => keep_precedence(tokens, NegativeLiterals::Bare),
        }
    }

    fn has_floats(&self, tokens: &TokenStream) -> bool {
        let is_constant = |word: &str| crate::vocabulary::is_constant(word);
        mentions_floats(tokens.clone())
            || tokens.to_string().split(|c: char| !c.is_alphanumeric() && c != '_').any(is_constant)
    }

    /// `#[serde(from = "f32")]`, `try_from` and `into` on the type `owner`.
    pub(super) fn serde_conversions(
        &mut self,
        attrs: &mut [Attribute],
        owner: &Ident,
        generics: &Generics,
    ) {
        // A constant in a type cannot name the parameters.
        let owner = generics.params.is_empty().then_some(owner);
        for attr in attrs {
            if let Meta::List(list) = &mut attr.meta {
                list.tokens =
                    self.serde_arguments(&last_name(&list.path), list.tokens.clone(), owner);
            }
        }
    }

    fn serde_arguments(
        &mut self,
        name: &str,
        tokens: TokenStream,
        owner: Option<&Ident>,
    ) -> TokenStream {
        match name {
            "cfg_attr" => {
                each_list(tokens, |name, tokens| self.serde_arguments(name, tokens, owner))
            }
            "serde" => {
                let mut tokens = Vec::from_iter(tokens);
                for index in 2..tokens.len() {
                    let key = tokens[index - 2].to_string();
                    if let Some(stored) = self.stored_type(&key, &tokens[index], owner) {
                        tokens[index] = stored;
                    }
                }
                tokens.into_iter().collect()
            }
            _ => tokens,
        }
    }

    /// The string for the argument `key` that names a type with floats. They stay real if `owner`
    /// has the conversion for those, since its `impl` is then not under the attribute.
    fn stored_type(
        &mut self,
        key: &str,
        text: &TokenTree,
        owner: Option<&Ident>,
    ) -> Option<TokenTree> {
        let text: LitStr = syn::parse2(text.into_token_stream()).ok()?;
        let written: Type =
            text.parse().ok().filter(|ty: &Type| mentions_floats(ty.to_token_stream()))?;
        let runtime = self.runtime(text.span());
        let converts = match key {
            "from" => quote!(<#runtime::Converts<#written, #owner>>::FROM),
            "try_from" => quote!(<#runtime::Converts<#written, #owner>>::TRY_FROM),
            "into" => quote!(<#runtime::Converts<#owner, #written>>::FROM),
            _ => return None,
        };
        let mut rewritten = written.clone();
        self.visit_type_mut(&mut rewritten);
        let stored = match owner {
            Some(_) => quote! {
                #runtime::Either<
                    { #[allow(unused_imports)] use #runtime::DoesNotConvert as _; #converts },
                    #written,
                    #rewritten
                >
            },
            None => rewritten.into_token_stream(),
        };
        Some(LitStr::new(&stored.to_string(), text.span()).token().into())
    }
}

/// Rewrites the arguments of each `name(arguments)` among `tokens`.
fn each_list(
    tokens: TokenStream,
    mut rewrite: impl FnMut(&str, TokenStream) -> TokenStream,
) -> TokenStream {
    let mut name = String::new();
    let each = |token: TokenTree| match token {
        TokenTree::Group(group) => {
            regrouped(group.delimiter(), rewrite(&name, group.stream()), group.span())
        }
        other => {
            name = other.to_string();
            other
        }
    };
    tokens.into_iter().map(each).collect()
}
