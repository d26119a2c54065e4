//! `#[derive(StateHash)]`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Ident, Path, parse_quote};

pub(crate) fn derive(input: TokenStream) -> syn::Result<TokenStream> {
    let DeriveInput { attrs, ident, mut generics, data, .. } = syn::parse2(input)?;
    let mut root: Path = parse_quote!(::fixgen);
    for attribute in ours(&attrs) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("crate") {
                return Err(meta.error("expected `crate = path`; `skip` goes on a field"));
            }
            root = meta.value()?.parse()?;
            Ok(())
        })?;
    }
    let hasher = Ident::new("hasher", Span::mixed_site());
    let arms = match &data {
        Data::Struct(item) => arm(quote!(Self), None, &item.fields, &hasher)?,
        Data::Enum(item) => (item.variants.iter().zip(0..))
            .map(|(variant, position)| {
                let name = &variant.ident;
                arm(quote!(Self::#name), Some(position), &variant.fields, &hasher)
            })
            .collect::<syn::Result<_>>()?,
        Data::Union(_) => {
            return Err(syn::Error::new_spanned(
                ident,
                "a union has no portable bytes; use an enum",
            ));
        }
    };
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#root::StateHash));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #root::StateHash for #ident #arguments #bounds {
            fn hash_into(&self, #hasher: &mut #root::StateHasher) {
                use #root::StateHash as _;
                match *self { #arms }
            }
        }
    })
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("state_hash"))
}

/// Fields are hashed by method calls, so that a `Vec`, `String` or `Box` derefs to what it holds.
fn arm(
    path: TokenStream,
    position: Option<u32>,
    fields: &Fields,
    hasher: &Ident,
) -> syn::Result<TokenStream> {
    let mut bindings = TokenStream::new();
    let mut calls: TokenStream = position.iter().map(|n| quote!(#n.hash_into(#hasher);)).collect();
    for (index, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
        let mut skipped = false;
        for attribute in ours(&field.attrs) {
            attribute.parse_nested_meta(|meta| {
                skipped = meta.path.is_ident("skip");
                if skipped { Ok(()) } else { Err(meta.error("expected `skip`")) }
            })?;
        }
        if !skipped {
            let binding = format_ident!("__field_{index}");
            bindings.extend(quote!(#member: ref #binding,));
            calls.extend(quote_spanned!(field.ty.span()=> #binding.hash_into(#hasher);));
        }
    }
    Ok(quote!(#path { #bindings .. } => { #calls }))
}
