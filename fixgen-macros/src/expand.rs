//! Drives the stages.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};

use crate::limits;
use crate::rewrite::{Build, Context, Rewriter};

/// Expands `#[fixed(arguments)] item`.
pub fn attribute(arguments: TokenStream, item: TokenStream, build: Build) -> TokenStream {
    if let Err(error) = limits::check(item.clone()) {
        return error.into_compile_error();
    }
    let mut rewriter = Rewriter::new(Context::outside(), build);
    // As an attribute of the item, the outermost one needs no treatment of its own.
    let rewritten = match syn::parse2(quote!(#[fixed(#arguments)] #item)) {
        Ok(item) => rewriter.outermost_item(item),
        Err(_) => rewriter.unparsed_item(arguments, item),
    };
    rewriter.finish(rewritten)
}

/// Expands `__rewrite! { [context] code }`.
pub fn deferred(input: TokenStream, build: Build) -> TokenStream {
    let expand = |input: ParseStream<'_>| {
        let context: Context = input.parse()?;
        let code: TokenStream = input.parse()?;
        limits::check(code.clone())?;
        let mut rewriter = Rewriter::new(context, build);
        let rewritten = rewriter.macro_output(code);
        Ok(rewriter.finish(rewritten))
    };
    expand.parse2(input).unwrap_or_else(syn::Error::into_compile_error)
}
