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
                if let Some(attribute) = ours(&variant.attrs).next() {
                    let message = "a variant is always hashed; put this on one of its fields";
                    return Err(syn::Error::new_spanned(attribute, message));
                }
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

/// Fields are hashed by method calls, so that any crate's vector, string or box derefs to what it holds.
fn arm(
    path: TokenStream,
    position: Option<u32>,
    fields: &Fields,
    hasher: &Ident,
) -> syn::Result<TokenStream> {
    let mut bindings = TokenStream::new();
    let mut calls: TokenStream = position.iter().map(|n| quote!(#n.hash_into(#hasher);)).collect();
    for (index, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
        let (mut skipped, mut with) = (false, None::<Path>);
        for attribute in ours(&field.attrs) {
            attribute.parse_nested_meta(|meta| {
                if skipped || with.is_some() {
                    return Err(meta.error("a field takes one of `skip` and `with`, once"));
                } else if meta.path.is_ident("skip") {
                    skipped = true;
                } else if meta.path.is_ident("with") {
                    with = Some(meta.value()?.parse()?);
                } else {
                    return Err(meta.error("expected `skip` or `with = path`"));
                }
                Ok(())
            })?;
        }
        if !skipped {
            let binding = format_ident!("__field_{index}");
            bindings.extend(quote!(#member: ref #binding,));
            calls.extend(match with {
                Some(function) => quote!(#function(#binding, #hasher);),
                None => quote_spanned!(field.ty.span()=> #binding.hash_into(#hasher);),
            });
        }
    }
    Ok(quote!(#path { #bindings .. } => { #calls }))
}
