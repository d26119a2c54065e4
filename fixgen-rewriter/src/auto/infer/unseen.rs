//! Code that has one format: because it names one, or because it cannot be seen through.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, FnArg, Pat, Result, parse_quote};

use super::declarations::{Context, Syntax};
use super::lowering::integer_named;
use super::state::{Inference, Stop};
use super::text::text_of;
use super::types::Ty;
use crate::auto::arguments::Arguments;
use crate::auto::graph::{Code, Op, Pin};
use crate::auto::template::Hole;
use crate::syntax::{last_name, type_path, words};

impl Inference<'_> {
    /// The attribute that gives code to the rewriter.
    pub fn format_attribute(&mut self, context: &Context, span: Span) -> TokenStream {
        let (fixgen, policy) =
            (self.template.fixgen.clone(), format_ident!("{}", context.policy.word()));
        let krate = self.arguments.krate.as_ref().map(|path| quote!(crate = #path));
        match &context.format {
            Some((arguments, _))
                if Arguments::of_format(arguments).is_some_and(|given| given.policy.is_some()) =>
            {
                quote!(#[#fixgen::fixed(#arguments #krate)])
            }
            Some((arguments, _)) => quote!(#[#fixgen::fixed(#arguments #policy, #krate)]),
            None => {
                let wide = self.hole(Hole::Wide, span);
                quote!(#[#fixgen::fixed(#wide, #policy, #krate)])
            }
        }
    }

    /// Writes the definitions that have one format, and gives that format to all that they may use.
    pub fn define_unseen(&mut self) -> Result<()> {
        let mut named: HashMap<Pin, BTreeSet<String>> = HashMap::new();
        if !self.declarations.unseen_words.is_empty() {
            named
                .entry(Pin::Wide)
                .or_default()
                .extend(self.declarations.unseen_words.iter().cloned());
        }
        for index in 0..self.declarations.definitions.len() {
            let definition = &self.declarations.definitions[index];
            if self.tuning.is_wide(&definition.key) && !definition.context.is_borrowed {
                self.unseen.entry(index).or_insert_with(|| "the file says so".into());
            }
            let pin = match (&definition.context.format, self.unseen.get(&index)) {
                (Some((_, format)), _) => Pin::Written(*format),
                (None, Some(_)) => Pin::Wide,
                (None, None) => continue,
            };
            let owner = definition.context.owner.as_ref().map(|owner| owner.name.clone());
            if !definition.context.is_borrowed {
                named
                    .entry(pin)
                    .or_default()
                    .extend(words(definition.syntax.to_token_stream()).into_iter().chain(owner));
            }
            let reason = self.unseen.entry(index).or_default().clone();
            let (section, types) =
                self.original(index).map(|instance| (instance.section, instance.types()))?;
            self.pin(&types, pin);
            if self.claim(index) {
                if pin == Pin::Wide {
                    self.graph.sections[section].code = Code::Unseen(reason);
                }
                self.write_unseen(index, section)?;
            }
        }
        let mut named: Vec<_> = named.into_iter().collect();
        named.sort();
        named.into_iter().rev().try_for_each(|(pin, names)| self.pin_named(&names, pin))
    }

    fn pin(&mut self, ty: &Ty, pin: Pin) {
        for slot in self.slots_in(ty) {
            self.graph.slots[slot].pin.get_or_insert(pin);
            self.graph.slots[slot].is_exposed = true;
        }
    }

    /// Fields without a name and operators are used without one, so those of every type count.
    fn pin_named(&mut self, names: &BTreeSet<String>, pin: Pin) -> Result<()> {
        let has_number = names.iter().any(|name| name.parse::<u8>().is_ok());
        let mut types = Vec::new();
        for data in &self.declarations.data {
            let is_unnamed = |name: &str| name.starts_with(|first: char| first.is_ascii_digit());
            let is_named = |name: &String| names.contains(name);
            let fields = data.fields.iter().filter(|field| match is_unnamed(&field.name) {
                true => {
                    is_named(&field.variant)
                        || field.variant.is_empty() && (has_number || is_named(&data.name))
                }
                false => is_named(&field.name),
            });
            types.extend(fields.map(|field| field.ty.clone()));
        }
        for index in 0..self.declarations.definitions.len() {
            let definition = &self.declarations.definitions[index];
            let is_of_trait =
                definition.context.owner.as_ref().is_some_and(|owner| owner.shared.is_some());
            if is_of_trait || names.contains(&definition.syntax.name().to_string()) {
                types.push(self.original(index)?.types());
            }
        }
        self.pin(&Ty::Tuple(types), pin);
        Ok(())
    }

    fn write_unseen(&mut self, index: usize, section: usize) -> Result<()> {
        let definition = &self.declarations.definitions[index];
        let (mut syntax, context) = (definition.syntax.clone(), definition.context.clone());
        (self.frame.definition, self.frame.section) = (index, section);
        if let Syntax::Function(function) = &mut syntax {
            let reason = self.unseen[&index].clone();
            let mut entries = Vec::new();
            for input in &mut function.sig.inputs {
                let FnArg::Typed(input) = input else { continue };
                let arguments = Arguments::take(&mut input.attrs)?;
                let (Some(format), None, Pat::Ident(name)) =
                    (arguments.format, &arguments.range, &mut *input.pat)
                else {
                    if arguments.format.is_none() && arguments.range.is_none() {
                        continue;
                    }
                    let message = format!(
                        "this range or format cannot be kept, as the function must have one format: {reason}; move that part into a function of its own"
                    );
                    return Err(Error::new(input.span(), message));
                };
                let (fixgen, format, mutability, name) = (
                    &self.template.fixgen,
                    format_ident!("{format}"),
                    name.mutability.take(),
                    &name.ident,
                );
                *input.ty = parse_quote!(#fixgen::#format);
                entries.push(syn::parse2(
                    quote_spanned!(name.span()=> let #mutability #name = #name as f64;),
                )?);
            }
            function.block.stmts.splice(..0, entries);
            if function.sig.constness.is_none() {
                Casts(self).visit_block_mut(&mut function.block);
            }
            let instance = self.original(index)?.clone();
            let span = function.sig.span();
            if let Err(Stop::Refused(error)) =
                self.probe(function, &instance.inputs, &instance.output, span)
            {
                return Err(error);
            }
        }
        let attribute = self.format_attribute(&context, syntax.name().span());
        let code = quote!(#attribute #syntax);
        if let Syntax::Function(function) = &mut syntax {
            function.block = parse_quote!({ loop {} });
        }
        let hole = Hole::Unseen { code, stub: quote!(#attribute #syntax) };
        let code = self.hole(hole, syntax.name().span());
        self.add_code(index, code);
        Ok(())
    }
}

/// Makes an output of every cast to an integer, since any may be from a float.
struct Casts<'a, 'b>(&'a mut Inference<'b>);

impl VisitMut for Casts<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_to_integer = |cast: &syn::ExprCast| {
            type_path(&cast.ty).and_then(|path| integer_named(&last_name(path))).is_some()
        };
        let text = matches!(expr, Expr::Cast(cast) if is_to_integer(cast)).then(|| text_of(expr));
        match expr {
            // These may be constants.
            Expr::Const(_) => {}
            Expr::Repeat(repeat) => self.visit_expr_mut(&mut repeat.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        if let Some(Ok(site)) =
            text.map(|text| self.0.node(Op::Output(None), &[], &text, expr.span()))
        {
            let (span, runtime) = (expr.span(), self.0.runtime());
            let (site, cast) = (
                self.0.hole(Hole::Site(site), span),
                self.0.hole(Hole::Code(expr.to_token_stream()), span),
            );
            *expr = Expr::Verbatim(self.0.hole(
                Hole::Probed { probed: quote!(#runtime::cast(#site, #cast)), plain: cast },
                span,
            ));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
}
