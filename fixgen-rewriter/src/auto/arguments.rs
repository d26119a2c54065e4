//! The arguments of `#[fixed(auto)]`, and of the attributes inside it.

use fixgen_definitions::Format;
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, ExprRange, RangeLimits, Result};

use crate::attributes::take_fixed;
use crate::options::{Number, Options, Policy};

/// The parts between commas.
fn split(arguments: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<TokenTree> = arguments.into_iter().collect();
    let is_comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    tokens.split(is_comma).filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

fn is_auto_word(part: &[TokenTree]) -> bool {
    matches!(part, [TokenTree::Ident(word)] if word == "auto")
}

/// Whether these arguments of `#[fixed]` ask for tuned formats.
pub fn is_auto(arguments: TokenStream) -> bool {
    split(arguments).iter().any(|part| is_auto_word(part))
}

/// What the attributes on a piece of code say.
#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub format: Option<Format>,
    pub policy: Option<Policy>,
    pub range: Option<[Expr; 2]>,
    pub skip: bool,
    pub krate: Option<TokenStream>,
    /// All but `auto` and `range`, each with a comma, for code that has one format.
    pub rest: TokenStream,
}

impl Arguments {
    /// Removes the `#[fixed]` attributes, and reads them.
    pub fn take(attrs: &mut Vec<Attribute>) -> Result<Self> {
        Self::parse(take_fixed(attrs).into_iter().flat_map(split))
    }

    /// Those that [`Self::rest`] has kept.
    pub fn of_format(arguments: &TokenStream) -> Option<Self> {
        Self::parse(split(arguments.clone())).ok()
    }

    pub fn of_outermost(arguments: TokenStream) -> Result<Self> {
        let span = arguments.span();
        match Self::parse(split(arguments))? {
            Self { format: Some(_), .. } => {
                Err(Error::new(span, "give a format or `auto`, not both"))
            }
            Self { range: Some(_), .. } => {
                Err(Error::new(span, "a range goes on a parameter, a field or a `let`"))
            }
            arguments => Ok(arguments),
        }
    }

    fn parse(parts: impl IntoIterator<Item = Vec<TokenTree>>) -> Result<Self> {
        let mut parsed = Self::default();
        for part in parts.into_iter().filter(|part| !is_auto_word(part)) {
            match &part[..] {
                [TokenTree::Ident(key), TokenTree::Punct(_), value @ ..] if key == "range" => {
                    parsed.range = Some(range(value.iter().cloned().collect(), key.span())?);
                }
                _ => parsed.rest.extend(quote::quote!(#(#part)*,)),
            }
        }
        let mut options = Options {
            number: Number::BuiltIn(Format::new(32, 32)),
            ..Options::unset(Span::call_site())
        };
        let mut errors = Vec::new();
        let given = options.apply(parsed.rest.clone(), &mut errors);
        errors.pop().map_or(Ok(()), Err)?;
        parsed.format = match (given.span_of("format"), options.number) {
            (None, _) => None,
            (_, Number::BuiltIn(format)) if !format.is_extended && format.width() <= 64 => {
                Some(format)
            }
            (Some(span), _) => {
                return Err(Error::new(
                    span,
                    "inside `#[fixed(auto)]`, name a `Qm_n` of up to 64 bits",
                ));
            }
        };
        let needs_format = ["rounding", "trig", "tables", "float", "`fused`"]
            .iter()
            .find_map(|setting| given.span_of(setting));
        if let (Some(span), None) = (needs_format, parsed.format) {
            return Err(Error::new(
                span,
                "with `auto`, the tuner's file says how each value is computed; remove this",
            ));
        }
        if let (Some(span), Policy::Fallible) = (given.span_of("policy"), options.policy) {
            return Err(Error::new(
                span,
                "`auto` takes the policies `checked`, `saturating` and `wrapping`",
            ));
        }
        let policy = given.span_of("policy").map(|_| options.policy);
        Ok(Self { policy, skip: options.skip, krate: options.krate, ..parsed })
    }
}

fn range(tokens: TokenStream, span: Span) -> Result<[Expr; 2]> {
    match syn::parse2(tokens) {
        Ok(ExprRange {
            start: Some(low), limits: RangeLimits::Closed(_), end: Some(high), ..
        }) => Ok([*low, *high]),
        _ => {
            Err(Error::new(span, "write a range with both its ends, as in `range = -40.0..=85.0`"))
        }
    }
}
