//! Calls of macros. Those of the standard library take expressions; any other must not be near a float.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Macro, Token};

use super::state::{Inference, Seen, Value, unseen};
use super::text::text_of;
use super::types::Ty;
use crate::auto::graph::Op;
use crate::auto::template::Hole;
use crate::syntax::{last_name, mentions_floats, words};
use crate::vocabulary::{OPAQUE_MACROS, takes_expressions};

impl Inference<'_> {
    /// Whether `tokens` have a float, or a name that may stand for one.
    pub fn may_hold_floats(&self, tokens: TokenStream) -> bool {
        let is_of_floats = |name: &String| {
            let mut fields = self
                .declarations
                .data
                .iter()
                .flat_map(|data| data.fields.iter().map(move |field| (data, field)));
            self.local(name).is_some_and(
                |local| !matches!(&local.value, Value::Typed(ty) if !self.has_floats(ty)),
            ) || self.any_has_floats(name)
                || self.declarations.macros.contains(name)
                || self.declarations.aliases.contains_key(name)
                || fields.any(|(data, field)| {
                    [&field.name, &field.variant, &data.name].contains(&name)
                        && self.has_floats(&field.ty)
                })
        };
        mentions_floats(tokens.clone()) || words(tokens).iter().any(is_of_floats)
    }

    pub fn macro_call(&mut self, call: &mut Macro) -> Seen<Ty> {
        let (name, span) = (last_name(&call.path), call.path.span());
        let diverges = matches!(name.as_str(), "panic" | "unreachable" | "todo" | "unimplemented");
        if name == "vec" {
            let elements = &call.tokens;
            let mut array: Expr = syn::parse2(quote!([#elements]))
                .or_else(|_| unseen("`vec!` has no expressions"))?;
            let ty = self.typed(&mut array, "element")?;
            call.tokens = match array {
                Expr::Repeat(syn::ExprRepeat { expr, len, .. })
                    if !self.may_hold_floats(len.to_token_stream()) =>
                {
                    quote!(#expr; #len)
                }
                Expr::Array(array) => array.elems.to_token_stream(),
                _ => return unseen("the length of a `vec!` is computed from floats"),
            };
            return self.items_of(&ty).map(|(element, _)| element.list(None));
        }
        let is_standard = (diverges || takes_expressions(&name))
            && !matches!(name.as_str(), "matches" | "dbg" | "thread_local");
        let arguments = call
            .parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
            .ok()
            .filter(|_| is_standard);
        let Some(mut arguments) = arguments else {
            if !OPAQUE_MACROS.contains(&name.as_str())
                && self.may_hold_floats(call.to_token_stream())
            {
                return unseen(format!("`{name}!` may use floats"));
            }
            return Ok(Ty::Plain);
        };
        let compared = self.variable("compared", span);
        let is_printed =
            name.contains("print") || name.starts_with("write") || name.starts_with("format");
        let mut captures = TokenStream::new();
        for (index, argument) in arguments.iter_mut().enumerate() {
            let argument =
                if let Expr::Assign(named) = argument { &mut *named.right } else { argument };
            if index < 2 && (name.ends_with("_eq") || name.ends_with("_ne")) {
                let ty = self.typed(argument, "compared")?;
                match self.resolved(&ty) {
                    Ty::Float(_) => self.flow(argument, Value::Typed(ty), &compared)?,
                    _ => self.unify(&self.unsized_references(&compared), &ty)?,
                }
            } else if let Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(format), .. }) = argument {
                captures.extend(self.captures(format, is_printed, &call.tokens)?);
            } else {
                self.shown(argument, is_printed)?;
            }
        }
        let arguments = arguments.iter();
        call.tokens = quote!(#(#arguments),* #captures);
        Ok(if diverges { self.variable("value", span) } else { Ty::Plain })
    }

    /// Named arguments for the floats that a format string captures.
    fn captures(
        &mut self,
        format: &syn::LitStr,
        is_printed: bool,
        all: &TokenStream,
    ) -> Seen<TokenStream> {
        let (text, all) = (format.value().replace("{{", ""), all.to_string());
        let mut names: Vec<&str> =
            text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next()).collect();
        names.sort_unstable();
        names.dedup();
        let mut captures = TokenStream::new();
        for name in names.into_iter().filter(|name| !all.contains(&format!(", {name} = "))) {
            let Ok(name) = syn::parse_str::<syn::Ident>(name)
                .map(|name| syn::Ident::new(&name.to_string(), format.span()))
            else {
                continue;
            };
            let mut argument: Expr = syn::parse2(name.to_token_stream())?;
            self.shown(&mut argument, is_printed)?;
            captures
                .extend(matches!(argument, Expr::Verbatim(_)).then(|| quote!(, #name = #argument)));
        }
        Ok(captures)
    }

    /// An argument that is formatted. A float that `is_printed` is an output.
    fn shown(&mut self, argument: &mut Expr, is_printed: bool) -> Seen<()> {
        let (text, span) = (text_of(argument), argument.span());
        let ty = self.typed(argument, "printed")?;
        if let (Ty::Float(slot), true) = (self.resolved(&ty), is_printed) {
            let site = self.node(Op::Output(Some(slot)), &[], &text, span)?;
            let [site, ty, plain] =
                [Hole::Site(site), Hole::Type(slot), Hole::Code(argument.to_token_stream())]
                    .map(|hole| self.hole(hole, span));
            let runtime = self.runtime();
            *argument = Expr::Verbatim(self.hole(
                Hole::Probed {
                    probed: quote!(#runtime::printed(#site, #plain, <#ty>::to_f64)),
                    plain,
                },
                span,
            ));
        }
        Ok(())
    }
}
