//! From written types to [`Ty`]s. Each `f32` and `f64` becomes the hole of a slot.

use fixgen_definitions::Format;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{
    Attribute, Error, GenericArgument, Path, PathArguments, Result, Type, TypeParamBound,
    parse::Parse,
};

use super::declarations::Context;
use super::state::Inference;
use super::types::{Slots, Ty};
use crate::auto::arguments::Arguments;
use crate::auto::constant::Constant;
use crate::auto::graph::Pin;
use crate::auto::template::Hole;
use crate::syntax::last_name;
use crate::vocabulary::{INTEGERS, is_float};

/// Aliases that name each other are an error of the compiler's to give.
const MAX_ALIASES: usize = 32;

pub fn integer_named(name: &str) -> Option<&'static str> {
    INTEGERS.iter().copied().find(|integer| *integer == name)
}

pub fn type_arguments(arguments: &mut PathArguments) -> Vec<&mut Type> {
    let PathArguments::AngleBracketed(list) = arguments else { return Vec::new() };
    let types = list.args.iter_mut().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        GenericArgument::AssocType(associated) => Some(&mut associated.ty),
        _ => None,
    });
    types.collect()
}

impl Inference<'_> {
    /// The type of a field, a parameter or a `let`, with the format or the range in its `attrs`. The
    /// range is given back if it is that of an integer.
    pub fn lower_declared(
        &mut self,
        attrs: &mut Vec<Attribute>,
        ty: &mut Type,
        name: &str,
        context: &Context,
    ) -> Result<(Ty, Option<[Constant; 2]>)> {
        let shared = context
            .owner
            .as_ref()
            .and_then(|owner| owner.shared.clone())
            .filter(|_| self.frame.scopes.is_empty());
        let span = ty.span();
        let ty = self.lower(ty, &shared.unwrap_or(Slots::Named(name.into())), context);
        let range = self.constrain(&Arguments::take(attrs)?, &ty, span, context)?;
        Ok((ty, range))
    }

    /// Gives the floats in `ty` the format and the range that the `arguments` have.
    pub fn constrain(
        &mut self,
        arguments: &Arguments,
        ty: &Ty,
        span: proc_macro2::Span,
        context: &Context,
    ) -> Result<Option<[Constant; 2]>> {
        if arguments.skip || arguments.policy.is_some() {
            return Err(Error::new(
                span,
                "inside `#[fixed(auto)]`, `skip` and a policy go on a whole function",
            ));
        }
        let range = arguments
            .range
            .as_ref()
            .map(|range| self.declared_range(range, context))
            .transpose()?;
        let slots = self.slots_in(ty);
        let is_integer = matches!(self.resolved(ty), Ty::Integer(_));
        if slots.is_empty() && (arguments.format.is_some() || range.is_some() && !is_integer) {
            return Err(Error::new(
                span,
                "a format needs a type with floats, and a range needs that or an integer",
            ));
        }
        for slot in slots {
            let slot = &mut self.graph.slots[slot];
            slot.pin = arguments.format.map(Pin::Written).or(slot.pin);
            slot.range = range.clone().or(slot.range.take());
        }
        Ok(range.filter(|_| is_integer))
    }

    pub fn lower(&mut self, ty: &mut Type, slots: &Slots, context: &Context) -> Ty {
        match ty {
            Type::Group(group) => self.lower(&mut group.elem, slots, context),
            Type::Paren(paren) => self.lower(&mut paren.elem, slots, context),
            Type::Reference(reference) => {
                self.lower(&mut reference.elem, slots, context).reference()
            }
            Type::Array(array) => {
                let length = self
                    .integer_constant(&array.len, context)
                    .and_then(|length| length.try_into().ok());
                self.lower_elements(&mut array.elem, slots, context).list(length)
            }
            Type::Slice(slice) => self.lower_elements(&mut slice.elem, slots, context).list(None),
            Type::Tuple(tuple) => Ty::Tuple(
                tuple
                    .elems
                    .iter_mut()
                    .enumerate()
                    .map(|(index, part)| self.lower(part, &slots.part(index), context))
                    .collect(),
            ),
            Type::Infer(_) | Type::Never(_) => self.variable(
                if let Slots::Named(name) = slots { name.as_str() } else { "value" },
                ty.span(),
            ),
            Type::ImplTrait(bounds) => match bounds.bounds.first_mut() {
                Some(TypeParamBound::Trait(bound)) if last_name(&bound.path) == "Iterator" => {
                    self.lower_first_argument(&mut bound.path, slots, context).iterator(None)
                }
                _ => self.lower_unknown(ty, context),
            },
            Type::Path(path) if path.qself.is_none() => self.lower_path(ty, slots, context),
            _ => self.lower_unknown(ty, context),
        }
    }

    fn lower_elements(&mut self, ty: &mut Type, slots: &Slots, context: &Context) -> Ty {
        let element = self.lower(ty, slots, context);
        self.slots_in(&element).into_iter().for_each(|slot| self.graph.slots[slot].is_many = true);
        element
    }

    fn lower_first_argument(&mut self, path: &mut Path, slots: &Slots, context: &Context) -> Ty {
        let last = path.segments.last_mut().expect("a path has a segment");
        let mut arguments = type_arguments(&mut last.arguments).into_iter();
        let first = arguments.next().map_or(Ty::Plain, |ty| self.lower(ty, slots, context));
        let rest: Vec<Ty> = arguments.map(|ty| self.lower(ty, &Slots::Wide, context)).collect();
        if rest.iter().any(|ty| self.has_floats(ty)) {
            Ty::Tuple(vec![first, Ty::Hidden])
        } else {
            first
        }
    }

    fn lower_path(&mut self, ty: &mut Type, slots: &Slots, context: &Context) -> Ty {
        let span = ty.span();
        let Type::Path(syn::TypePath { path, .. }) = ty else { return Ty::Plain };
        let (name, owner) = (last_name(path), context.owner.as_ref());
        let written = Format::from_name(&name)
            .filter(|format| format.exists() && !format.is_extended && format.width() <= 64);
        if is_float(&name) || written.is_some() {
            let slot = match slots {
                Slots::Shared(slot) if written.is_none() => *slot,
                Slots::Named(name) => self.slot(name, span),
                _ if written.is_some() => return Ty::Plain,
                _ => {
                    self.fill_floats(ty, slots, context);
                    return Ty::Hidden;
                }
            };
            match written {
                Some(format) => {
                    let slot = &mut self.graph.slots[slot];
                    (slot.pin, slot.is_exposed) = (Some(Pin::Written(format)), true);
                }
                None => *ty = Type::Verbatim(self.hole(Hole::Type(slot), span)),
            }
            return Ty::Float(slot);
        } else if let Some(integer) = integer_named(&name) {
            return Ty::Integer(Some(integer));
        } else if path.segments[0].ident == "Self" {
            let associated =
                owner.and_then(|owner| owner.associated.iter().find(|(other, _)| *other == name));
            return match (owner, associated) {
                (_, Some((_, ty)))
                    if ty.to_token_stream().to_string() != path.to_token_stream().to_string() =>
                {
                    let shared = owner.and_then(|owner| owner.shared.as_ref());
                    self.lower(&mut ty.clone(), shared.unwrap_or(slots), context)
                }
                (Some(owner), _) if name == "Self" => owner.ty.clone(),
                _ => Ty::Plain,
            };
        } else if let Some(mut aliased) = self.alias(path, context).filter(|_| {
            self.depth < MAX_ALIASES || !self.frame.scopes.is_empty() && self.depth < 400
        }) {
            self.depth += 1;
            let lowered = self.lower(&mut aliased, slots, context);
            self.depth -= 1;
            if self.has_floats(&lowered) {
                *ty = aliased;
            }
            return lowered;
        } else if let Some(data) = self.data_at(path, 0, context) {
            return if self.fill_floats(ty, &Slots::Wide, context) {
                Ty::Hidden
            } else {
                Ty::Data(data)
            };
        }
        match name.as_str() {
            "Option" | "Result" => self.lower_first_argument(path, slots, context).optional(),
            "Vec" | "VecDeque" => self.lower_first_argument(path, slots, context).list(None),
            _ => self.lower_unknown(ty, context),
        }
    }

    fn lower_unknown(&mut self, ty: &mut Type, context: &Context) -> Ty {
        let aliases = &self.declarations.aliases;
        let is_of_floats = |word: &String| {
            aliases.get(word).is_some_and(|all| {
                all.iter().any(|(_, ty)| crate::syntax::mentions_floats(ty.to_token_stream()))
            })
        };
        let has_alias = crate::syntax::words(ty.to_token_stream()).iter().any(is_of_floats);
        if self.fill_floats(ty, &Slots::Wide, context) || has_alias {
            Ty::Hidden
        } else {
            Ty::Plain
        }
    }

    /// Replaces each `f32` and `f64` in `syntax`, and tells whether there was any.
    pub fn fill_floats<T: Parse + ToTokens>(
        &mut self,
        syntax: &mut T,
        slots: &Slots,
        context: &Context,
    ) -> bool {
        let holes = self.template.holes.len();
        let filled = self.with_holes(syntax.to_token_stream(), slots, context);
        let has_floats = self.template.holes.len() > holes;
        if let (true, Ok(filled)) = (has_floats, syn::parse2(filled)) {
            *syntax = filled;
        }
        has_floats
    }

    fn with_holes(&mut self, tokens: TokenStream, slots: &Slots, context: &Context) -> TokenStream {
        let fill = |token| match token {
            TokenTree::Ident(name) if is_float(&name.to_string()) => {
                let fixgen = &self.template.fixgen.clone();
                match (slots, &context.format) {
                    (Slots::Shared(slot), _) => self.hole(Hole::Type(*slot), name.span()),
                    (_, format) => {
                        let written = format.as_ref().map(|(_, format)| {
                            quote::format_ident!("{format}").into_token_stream()
                        });
                        let format = self.hole(written.map_or(Hole::Wide, Hole::Code), name.span());
                        quote::quote!(#fixgen::#format)
                    }
                }
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), self.with_holes(group.stream(), slots, context))
                    .into_token_stream()
            }
            other => other.into(),
        };
        tokens.into_iter().map(fill).collect()
    }
}
