//! Finds `#[fixed]` among the attributes of inner code.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Meta};

use crate::syntax::last_name;

/// Removes the `#[fixed]` attributes, and gives the arguments of each.
pub fn take_fixed(attrs: &mut Vec<Attribute>) -> Vec<TokenStream> {
    let fixed = attrs.extract_if(.., |attr| is_fixed(&attr.meta));
    let arguments = |attr: Attribute| match attr.meta {
        Meta::List(list) => list.tokens,
        Meta::Path(_) => TokenStream::new(),
        other => other.into_token_stream(),
    };
    fixed.map(arguments).collect()
}

pub fn is_fixed(meta: &Meta) -> bool {
    last_name(meta.path()) == "fixed"
}

/// Whether one of `attrs` is `#[fixed(skip)]`.
pub fn may_skip(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| skips(&attr.meta))
}

fn skips(meta: &Meta) -> bool {
    let Meta::List(list) = meta else { return false };
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    is_fixed(meta)
        && Vec::from_iter(list.tokens.clone()).split(is_comma).any(
            |argument| matches!(argument, [word] if word.to_string().trim_matches('"') == "skip"),
        )
}
