//! Patterns. A variable that one binds shares the slot of what it matches.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Pat, Path, Token};

use super::state::{Inference, Local, Seen, unseen};
use super::text::text_of;
use super::types::{Slots, Ty};
use crate::syntax::{last_name, mentions_floats};

impl Inference<'_> {
    /// `is_borrowed` says that a reference has been matched through, so that variables borrow.
    pub fn bind_pattern(&mut self, pattern: &mut Pat, ty: &Ty, is_borrowed: bool) -> Seen<()> {
        let (inner, is_through) = self.peeled(ty);
        let is_inner_borrowed = is_borrowed || is_through;
        let span = pattern.span();
        match pattern {
            Pat::Ident(name) => {
                if name.ident.to_string().starts_with(char::is_uppercase)
                    && matches!(inner, Ty::Float(_))
                {
                    return unseen("it matches a float against a constant");
                }
                let bound = if is_borrowed || name.by_ref.is_some() {
                    ty.clone().reference()
                } else {
                    ty.clone()
                };
                let bound =
                    if name.mutability.is_some() { self.unsized_references(&bound) } else { bound };
                self.bind(name.ident.to_string(), Local::of(bound));
                name.subpat
                    .as_mut()
                    .map_or(Ok(()), |(_, pattern)| self.bind_pattern(pattern, ty, is_borrowed))
            }
            Pat::Wild(_) | Pat::Rest(_) => Ok(()),
            Pat::Paren(paren) => self.bind_pattern(&mut paren.pat, ty, is_borrowed),
            Pat::Guard(guarded) => {
                self.bind_pattern(&mut guarded.pat, ty, is_borrowed)?;
                self.check(&mut guarded.guard, &Ty::Plain)
            }
            Pat::Type(typed) => {
                let written =
                    self.lower(&mut typed.ty, &Slots::Named(text_of(&typed.pat)), &self.context());
                self.unify(&written, ty)?;
                self.bind_pattern(&mut typed.pat, &written, false)
            }
            Pat::Or(cases) => {
                // Each case binds the same names, which then have one type.
                let mut all: Vec<(String, Local)> = Vec::new();
                for case in &mut cases.cases {
                    let bound = self.scoped(|this| {
                        this.bind_pattern(case, ty, is_borrowed)
                            .map(|()| this.frame.scopes.last().cloned())
                    })?;
                    all.extend(bound.unwrap_or_default());
                }
                all.sort_by(|a, b| a.0.cmp(&b.0));
                for pair in all.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
                    if let [super::state::Value::Typed(a), super::state::Value::Typed(b)] =
                        [&pair[0].1.value, &pair[1].1.value]
                    {
                        self.unify(a, b)?;
                    }
                }
                all.into_iter().for_each(|(name, local)| self.bind(name, local));
                Ok(())
            }
            Pat::Reference(reference) => {
                let target = self.part_of(ty, "", span);
                self.unify(ty, &target.clone().reference())?;
                self.bind_pattern(&mut reference.pat, &target, false)
            }
            Pat::Tuple(tuple) => {
                let parts = match &inner {
                    Ty::Tuple(parts) => parts.clone(),
                    _ => (0..tuple.elems.len())
                        .map(|index| self.part_of(&inner, &format!(".{index}"), span))
                        .collect(),
                };
                self.unify(&inner, &Ty::Tuple(parts.clone()))?;
                self.bind_in_order(&mut tuple.elems, &parts, is_inner_borrowed)
            }
            Pat::Slice(slice) => {
                let element = self.element_of(&inner, span);
                self.unify(&element.clone().list(None), &inner)?;
                slice.elems.iter_mut().try_for_each(|part| {
                    let is_rest = matches!(part, Pat::Ident(name) if name.subpat.as_ref().is_some_and(|(_, rest)| matches!(**rest, Pat::Rest(_))));
                    self.bind_pattern(part, &if is_rest { element.clone().list(None) } else { element.clone() }, is_inner_borrowed)
                })
            }
            Pat::TupleStruct(tuple) => {
                let parts = match (last_name(&tuple.path).as_str(), self.fields_at(&tuple.path)) {
                    (_, Some((_, fields))) => fields.into_iter().map(|(_, ty)| ty).collect(),
                    ("Some" | "Ok", _) => {
                        let value = self.part_of(&inner, "", span);
                        self.unify(&inner, &value.clone().optional())?;
                        vec![value]
                    }
                    ("Err", _) => vec![Ty::Plain],
                    _ => self.unknown_fields(&tuple.path, &inner, tuple.elems.len())?,
                };
                self.bind_in_order(&mut tuple.elems, &parts, is_inner_borrowed)
            }
            Pat::Struct(record) => {
                let fields = self.fields_at(&record.path).map(|(_, fields)| fields);
                if fields.is_none() {
                    self.unknown_fields(&record.path, &inner, 0)?;
                }
                record.fields.iter_mut().try_for_each(|field| {
                    let name = field.member.to_token_stream().to_string();
                    let ty = fields
                        .iter()
                        .flatten()
                        .find(|(other, _)| *other == name)
                        .map_or(Ty::Plain, |(_, ty)| ty.clone());
                    self.bind_pattern(&mut field.pat, &ty, is_inner_borrowed)
                })
            }
            other if matches!(inner, Ty::Float(_)) || mentions_floats(other.to_token_stream()) => {
                unseen("it matches on a float")
            }
            Pat::Macro(_) => self.escape(ty, "a macro"),
            _ => Ok(()),
        }
    }

    fn unknown_fields(&mut self, path: &Path, ty: &Ty, count: usize) -> Seen<Vec<Ty>> {
        self.refuse_ambiguous(path)?;
        self.escape(ty, &format!("`{}`", text_of(path))).map(|()| vec![Ty::Plain; count])
    }

    /// The patterns before a `..` match the first `parts`, and those after it the last.
    fn bind_in_order(
        &mut self,
        patterns: &mut Punctuated<Pat, Token![,]>,
        parts: &[Ty],
        is_borrowed: bool,
    ) -> Seen<()> {
        let (count, rest) =
            (patterns.len(), patterns.iter().position(|pattern| matches!(pattern, Pat::Rest(_))));
        for (index, pattern) in patterns.iter_mut().enumerate() {
            let index = if rest.is_some_and(|rest| index > rest) {
                (parts.len() + index).wrapping_sub(count)
            } else {
                index
            };
            self.bind_pattern(pattern, parts.get(index).unwrap_or(&Ty::Plain), is_borrowed)?;
        }
        Ok(())
    }

    /// The struct or the enum that `path` makes, and the names and types of the fields that it takes.
    pub fn fields_at(&self, path: &Path) -> Option<(Ty, Vec<(String, Ty)>)> {
        let (context, name) = (self.context(), last_name(path));
        let has_variant = |data: &usize| self.declarations.data[*data].variants.contains(&name);
        let mut imported = (0..self.declarations.data.len()).filter(has_variant).filter(|&data| {
            path.get_ident().is_some()
                && self.declarations.imports.contains_key(&(
                    context.module.clone(),
                    format!("{}::*", self.declarations.data[data].name),
                ))
        });
        let (data, variant) =
            match self.data_at(path, 1, &context).filter(has_variant).or_else(|| imported.next()) {
                Some(data) => (data, name.as_str()),
                None => (self.data_at(path, 0, &context)?, ""),
            };
        let fields =
            self.declarations.data[data].fields.iter().filter(|field| field.variant == variant);
        Some((Ty::Data(data), fields.map(|field| (field.name.clone(), field.ty.clone())).collect()))
    }
}
