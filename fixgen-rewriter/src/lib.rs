//! Rewrites float code as fixed point. It may change in any release: depend on `fixgen`.
//!
//! Tokens go in and tokens come out. Nothing here reads a file or needs the compiler, so the
//! attribute, the command and the snapshot tests all call the same functions.
//!
//! An item passes through `limits` (is it of a size that can be handled?), `options` (the
//! arguments), `survey` and `scope` (what does it declare and import?) and `rewrite`, which has a
//! file for each kind of syntax.

pub mod auto;

mod advice;
mod attributes;
mod constant;
mod context;
mod effects;
mod expansion;
mod generated;
mod guess;
mod included;
mod invisible;
mod limits;
mod meaning;
mod names;
mod options;
mod ported;
mod rewrite;
mod scope;
mod state_hash;
mod survey;
mod syntax;
mod vocabulary;
mod width;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Attribute;
use syn::parse::{ParseStream, Parser};

use crate::context::Context;
pub use crate::expansion::{Build, Expansion, Extent, Note};
pub use crate::included::check_include;
use crate::ported::Ported;
pub use crate::ported::{TellingImport, telling_imports};
use crate::rewrite::Rewriter;
pub use crate::rewrite::{MACROS_OF_APPROX, TYPES_OF_RAND, audited_float};
use crate::syntax::compile_error;
pub use crate::syntax::mentions_floats;

/// Expands `#[fixed(arguments)] item`.
pub fn attribute(arguments: TokenStream, item: TokenStream, build: Build) -> Expansion {
    if let Err(error) = limits::check(item.clone()) {
        return error.into();
    }
    // A search of the text is quick, and a word too many only costs a slower expansion.
    let may_mix_formats = item.to_string().contains("fixed");
    let mut rewriter = Rewriter::new(Context { may_mix_formats, ..Context::outside() }, build);
    rewriter.note(Note::Converted, &item);
    // As an attribute of the item, the outermost one needs no treatment of its own.
    let rewritten = match syn::parse2(quote!(#[fixed(#arguments)] #item)) {
        Ok(item) => rewriter.outermost_item(item),
        Err(_) => rewriter.unparsed_item(arguments, item),
    };
    rewriter.finish(rewritten)
}

/// Expands `#[ported(arguments)] item`.
pub fn ported(arguments: TokenStream, item: TokenStream, build: Build) -> Expansion {
    let parsed = limits::check(item.clone()).and_then(|()| Ported::parse(arguments));
    let Ported { mut context, options, is_omitted } = match parsed {
        Ok(ported) => ported,
        Err(error) => return error.into(),
    };
    let text = item.to_string();
    context.note_bits(&text);
    context.may_mix_formats = text.contains("fixed");
    let mut rewriter = Rewriter::new(context, build);
    if is_omitted {
        return rewriter.finish(Rewriter::omitted(item));
    }
    rewriter.note(Note::Converted, &item);
    let format = Ported::format();
    let rewritten = match syn::parse2(quote!(#[fixed(#format)] #[fixed(#options)] #item)) {
        Ok(mut item) => match rewriter.omit_imports(&mut item) {
            true => rewriter.outermost_item(item),
            false => TokenStream::new(),
        },
        Err(_) => rewriter.unparsed_item(quote!(#format, #options), item),
    };
    rewriter.finish(rewritten)
}

/// Expands `ported_code! { #![ported(arguments)] code }`, whose attribute is optional.
pub fn ported_code(input: TokenStream, build: Build) -> Expansion {
    let expand = |input: ParseStream<'_>| {
        let attrs = input.call(Attribute::parse_inner)?;
        let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
        let Ported { mut context, options, .. } =
            Ported::parse(lists.map(|list| list.tokens.clone()).collect())?;
        let mut errors = Vec::new();
        for arguments in [Ported::format(), options] {
            context.options.apply(arguments, &mut errors);
        }
        errors.pop().map_or_else(|| rewrite_code(context, input.parse()?, build), Err)
    };
    expand.parse2(input).unwrap_or_else(Expansion::from)
}

/// Expands `__rewrite! { [context] code }`, to which a `macro_rules!` of an annotated item hands
/// its output.
pub fn deferred(input: TokenStream, build: Build) -> Expansion {
    let expand = |input: ParseStream<'_>| rewrite_code(input.parse()?, input.parse()?, build);
    expand.parse2(input).unwrap_or_else(Expansion::from)
}

fn rewrite_code(mut context: Context, code: TokenStream, build: Build) -> syn::Result<Expansion> {
    limits::check(code.clone())?;
    if context.is_ported {
        context.note_bits(&code.to_string());
    }
    let mut rewriter = Rewriter::new(context, build);
    let rewritten = rewriter.macro_output(code);
    Ok(rewriter.finish(rewritten))
}

/// Expands `#[derive(StateHash)] item`.
pub fn derive_state_hash(item: TokenStream) -> TokenStream {
    state_hash::derive(item).unwrap_or_else(|error| compile_error(&error))
}
