//! Finds `#[fixed]` among the attributes of inner code, behind `cfg_attr` too.

use std::mem::take;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Error, Meta, parse_quote};

use crate::options::is_argument;
use crate::syntax::{Attributed, last_name};

/// The most `cfg_attr`s with `#[fixed]` on one piece of code. Each doubles it.
const MAX_CONDITIONS: u32 = 6;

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

/// Whether one of `attrs` is `#[fixed(skip)]`, if only under a condition.
pub fn may_skip(attrs: &[Attribute]) -> bool {
    let skips = |meta: &Meta| {
        is_fixed(meta)
            && arguments(meta).iter().any(|word| word.to_string().trim_matches('"') == "skip")
    };
    attrs.iter().any(|attr| may_be(&attr.meta, &skips))
}

/// Whether `attr` is a `cfg_attr` with a `#[fixed]` in it.
pub fn is_conditional(attr: &Attribute) -> bool {
    attr.path().is_ident("cfg_attr") && may_be(&attr.meta, &is_fixed)
}

/// Whether `meta`, or an attribute that it stands for under some condition, is `wanted`.
pub fn may_be(meta: &Meta, wanted: &impl Fn(&Meta) -> bool) -> bool {
    match condition(meta) {
        Some((_, metas)) => metas.iter().any(|meta| may_be(meta, wanted)),
        None => wanted(meta),
    }
}

/// The predicate of a `cfg_attr`, and its attributes.
fn condition(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    if !meta.path().is_ident("cfg_attr") {
        return None;
    }
    let mut arguments = arguments(meta).into_iter();
    let predicate = arguments.next()?;
    Some((predicate, arguments.map(syn::parse2).collect::<Result<_, _>>().ok()?))
}

/// What stands between the commas of `name(…)`.
fn arguments(meta: &Meta) -> Vec<TokenStream> {
    let Meta::List(list) = meta else { return Vec::new() };
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    let tokens = Vec::from_iter(list.tokens.clone());
    tokens
        .split(is_comma)
        .filter(|run| !run.is_empty())
        .map(|run| run.iter().cloned().collect())
        .collect()
}

/// Replaces each of the `nodes` that has a conditional `#[fixed]` by one copy with the attribute and
/// one without, under `#[cfg]`s. A macro cannot evaluate the condition, so rustc picks the copy.
pub fn split_conditional<T: Attributed + Clone, Nodes>(nodes: &mut Nodes)
where
    Nodes: Default + IntoIterator<Item = T> + FromIterator<T>,
    for<'a> &'a mut Nodes: IntoIterator<Item = &'a mut T>,
{
    let has_one = |node: &mut T| node.attrs().is_some_and(|attrs| attrs.iter().any(is_conditional));
    for _ in 0..MAX_CONDITIONS {
        if !(&mut *nodes).into_iter().any(has_one) {
            break;
        }
        *nodes = take(nodes).into_iter().flat_map(alternatives).collect();
    }
}

/// The copies of `node` for its first conditional `#[fixed]`.
fn alternatives<T: Attributed + Clone>(mut node: T) -> Vec<T> {
    let first = node.attrs().and_then(|attrs| {
        let index = attrs.iter().position(is_conditional)?;
        Some((index, condition(&attrs[index].meta)?))
    });
    let Some((index, (predicate, metas))) = first else { return vec![node] };
    let copy = |predicate: TokenStream, metas: &[Meta]| {
        let mut copy = node.clone();
        if let Some(attrs) = copy.attrs() {
            let written = attrs[index].clone();
            attrs.splice(
                index..=index,
                metas.iter().map(|meta| Attribute { meta: meta.clone(), ..written.clone() }),
            );
            attrs.insert(0, parse_quote!(#[cfg(#predicate)]));
        }
        copy
    };
    vec![copy(predicate.clone(), &metas), copy(quote!(not(#predicate)), &[])]
}

/// Removes the conditional `#[fixed]`s that [`split_conditional`] did not reach, and refuses each.
pub fn take_conditional(attrs: &mut Vec<Attribute>) -> impl Iterator<Item = Error> {
    let message = format!(
        "`#[fixed]` cannot follow a `cfg_attr` here; put up to {MAX_CONDITIONS} of them on an item, \
         a field, a variant, a parameter, a statement or a match arm"
    );
    attrs
        .extract_if(.., |attr| is_conditional(attr))
        .map(move |attr| Error::new_spanned(attr, &message))
}

/// Marks a converted item that has what may be `#[fixed]` under another name. If it is, that one
/// runs next, too late, and finds the mark.
pub fn mark_if_renamed(item: &mut impl Attributed) {
    let Some(attrs) = item.attrs() else { return };
    let may_be_ours = |meta: &Meta| {
        !matches!(
            last_name(meta.path()).as_str(),
            "allow" | "cfg" | "derive" | "expect" | "repr" | "serde"
        ) && !is_fixed(meta)
            && arguments(meta).into_iter().any(is_argument)
    };
    if attrs.iter().any(|attr| may_be(&attr.meta, &may_be_ours)) {
        attrs.push(parse_quote!(#[rustfmt::skip::macros(__fixgen_converted)]));
    }
}

/// Refuses an item that [`mark_if_renamed`] has marked.
pub fn check_unconverted(attrs: &[Attribute]) -> Result<(), Error> {
    let is_mark = |word: &TokenStream| word.to_string() == "__fixgen_converted";
    if attrs.iter().any(|attr| arguments(&attr.meta).iter().any(is_mark)) {
        let message = "the `#[fixed]` around this code knows an inner one only by its own name, and \
                       has converted the code already; write this one as `#[fixed(…)]`";
        return Err(Error::new(Span::call_site(), message));
    }
    Ok(())
}
