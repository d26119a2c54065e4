//! The code that notes a function's results when plain code has called it, in a build for the command.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, FnArg, ItemFn, Pat, ReceiverKind, ReturnType, Stmt, Type};

use super::state::{Inference, Seen};
use super::types::{Ty, UNIT};
use crate::auto::constant::Constant;
use crate::auto::graph::Op;
use crate::auto::template::Hole;
use crate::syntax::{hidden, words};

/// How many structs deep the outputs are looked for.
const MAX_DEPTH: usize = 6;

/// Which fields count as outputs besides the public ones, and where the search is.
struct Search<'a> {
    /// The names in a function whose only effect is on the fields that it names.
    named: &'a [String],
    depth: usize,
    span: Span,
}

impl Inference<'_> {
    pub fn probe(
        &mut self,
        function: &mut ItemFn,
        inputs: &[(Ty, Option<[Constant; 2]>)],
        output: &Ty,
        span: Span,
    ) -> Seen<()> {
        let signature = &function.sig;
        let is_test = self.declarations.definitions[self.frame.definition].context.is_test;
        // A test or `main` stands for plain code.
        if signature.constness.is_some()
            || signature.asyncness.is_some()
            || is_test
            || signature.ident == "main"
        {
            return Ok(());
        }
        let written = match &signature.output {
            ReturnType::Type(_, ty) => ty.to_token_stream(),
            ReturnType::Default => quote!(()),
        };
        let is_value = !written.to_string().contains(['&', '\'', '!'])
            && !words(written.clone()).contains(&"impl".into());
        let is_silent = *output == UNIT || matches!(output, Ty::Data(_));
        let named = if is_silent { words(function.block.to_token_stream()) } else { Vec::new() };
        let search = Search { named: &named, depth: 0, span };
        let [call, result] = ["call", "result"].map(|name| Ident::new(name, hidden(span)));

        let mut notes = self.notes(&quote!(&#result), output, "return", &search)?;
        let mut reborrows = TokenStream::new();
        for (input, (ty, _)) in signature.inputs.iter().zip(inputs) {
            let name = match input {
                FnArg::Receiver(receiver)
                    if matches!(receiver.kind, ReceiverKind::Reference(_, _, Some(_))) =>
                {
                    receiver.self_token.to_token_stream()
                }
                FnArg::Typed(typed) => match (&*typed.pat, &*typed.ty) {
                    (
                        Pat::Ident(syn::PatIdent { ident, mutability, .. }),
                        Type::Reference(reference),
                    ) if reference.mutability.is_some() => {
                        reborrows.extend(quote!(let #mutability #ident = &mut *#ident;));
                        ident.to_token_stream()
                    }
                    _ => continue,
                },
                FnArg::Receiver(_) => continue,
            };
            notes.extend(self.notes(
                &quote!(&*#name),
                &self.peeled(ty).0,
                &name.to_string(),
                &search,
            )?);
        }

        let (runtime, statements) = (self.runtime(), std::mem::take(&mut function.block.stmts));
        let plain = self.hole(Hole::Code(quote!(#(#statements)*)), span);
        let probed = match is_value && !notes.is_empty() {
            true => quote! {
                let #call = #runtime::Call::enter();
                #[allow(warnings)]
                let #result = { #reborrows #runtime::body(|| -> #written { #plain }) };
                if #call.is_outermost { #notes }
                #result
            },
            false => quote!(let #call = #runtime::Call::enter(); let _ = &#call; #plain),
        };
        function.block.stmts.push(Stmt::Expr(
            Expr::Verbatim(self.hole(Hole::Probed { plain, probed }, span)),
            None,
        ));
        Ok(())
    }

    /// Statements that note each float behind `reference`.
    fn notes(
        &mut self,
        reference: &TokenStream,
        ty: &Ty,
        name: &str,
        search: &Search<'_>,
    ) -> Seen<TokenStream> {
        let part = Ident::new("part", hidden(search.span));
        let of_part =
            |this: &mut Self, ty: &Ty| this.notes(&part.to_token_stream(), ty, name, search);
        let unless_empty = |notes: TokenStream, code: &dyn Fn(TokenStream) -> TokenStream| {
            if notes.is_empty() { notes } else { code(notes) }
        };
        Ok(match self.resolved(ty) {
            Ty::Float(slot) => {
                let site = self.node(Op::Output(Some(slot)), &[], name, search.span)?;
                let (runtime, site, fixgen) = (
                    self.runtime(),
                    self.hole(Hole::Site(site), search.span),
                    self.template.fixgen.clone(),
                );
                let ty = self.hole(Hole::Type(slot), search.span);
                // In a function of one format, the rewriter must leave this as it is.
                quote!(#fixgen::float!(#runtime::output(#site, <#ty>::to_f64(*#reference)));)
            }
            Ty::List(element, _) => unless_empty(
                of_part(self, &element)?,
                &|notes| quote!(for #part in (#reference).iter() { #notes }),
            ),
            Ty::Optional(inner) => unless_empty(
                of_part(self, &inner)?,
                &|notes| quote!((#reference).iter().for_each(|#part| { #notes });),
            ),
            Ty::Tuple(parts) => {
                let mut notes = TokenStream::new();
                for (index, ty) in parts.iter().enumerate() {
                    let member = Literal::usize_unsuffixed(index);
                    notes.extend(self.notes(
                        &quote!(&(#reference).#member),
                        ty,
                        &format!("{name}.{index}"),
                        search,
                    )?);
                }
                notes
            }
            Ty::Data(data) if search.depth < MAX_DEPTH => {
                self.notes_of_fields(reference, data, name, search)?
            }
            _ => TokenStream::new(),
        })
    }

    fn notes_of_fields(
        &mut self,
        reference: &TokenStream,
        data: usize,
        name: &str,
        search: &Search<'_>,
    ) -> Seen<TokenStream> {
        let data = &self.declarations.data[data];
        let (owner, is_open) = (format_ident!("{}", data.name), data.module.is_empty());
        let fields = data
            .fields
            .iter()
            .filter(|field| field.is_public || is_open && search.named.contains(&field.name));
        let fields: Vec<_> = fields
            .map(|field| (field.variant.clone(), field.name.clone(), field.ty.clone()))
            .collect();
        let (mut notes, search) =
            (TokenStream::new(), Search { depth: search.depth + 1, ..*search });
        for (variant, field, ty) in fields {
            let (member, name): (syn::Member, _) =
                (syn::parse_str(&field)?, format!("{name}.{field}"));
            if variant.is_empty() {
                notes.extend(self.notes(&quote!(&(#reference).#member), &ty, &name, &search)?);
                continue;
            }
            let (variant, part) =
                (format_ident!("{variant}"), Ident::new("part", hidden(search.span)));
            let inner = self.notes(&part.to_token_stream(), &ty, &name, &search)?;
            notes.extend((!inner.is_empty()).then(|| quote!(#[allow(warnings)] if let #owner::#variant { #member: #part, .. } = #reference { #inner })));
        }
        Ok(notes)
    }
}
