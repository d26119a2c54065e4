//! The methods of arrays, slices, vectors, iterators and options. They only move their elements.

use syn::{Expr, ExprMethodCall, GenericArgument};

use super::state::{Inference, Seen};
use super::types::{Slots, Ty, UNIT, USIZE};

impl Inference<'_> {
    /// The items that a `for` takes from a value of type `ty`, and how many at most.
    pub fn items_of(&mut self, ty: &Ty) -> Seen<(Ty, Option<u64>)> {
        match self.peeled(ty) {
            (Ty::Iterator(item, length), _) | (Ty::List(item, length), false) => {
                Ok(((*item).clone(), length))
            }
            (Ty::List(element, length), true) => Ok((Ty::Reference(element), length)),
            (Ty::Optional(value), is_borrowed) => {
                Ok((if is_borrowed { Ty::Reference(value) } else { (*value).clone() }, None))
            }
            _ => self.unknown_use(ty, "into_iter").map(|item| (item, None)),
        }
    }

    /// The type of `call` on a receiver of type `target`, if the method is known.
    pub fn container_method(
        &mut self,
        call: &mut ExprMethodCall,
        target: &Ty,
        is_borrowed: bool,
    ) -> Seen<Option<Ty>> {
        let name = call.method.to_string();
        let mut arguments: Vec<&mut Expr> = call.args.iter_mut().collect();
        let found = match (target, name.as_str(), &mut arguments[..]) {
            (Ty::List(element, length), ..) => {
                self.list_method(&name, element, *length, is_borrowed, &mut arguments)?
            }
            (Ty::Iterator(item, length), ..) => {
                self.iterator_method(&name, item, *length, &mut arguments)?
            }
            (Ty::Optional(value), ..) => self.optional_method(&name, value, &mut arguments)?,
            (Ty::Plain, "then", [function @ Expr::Closure(_)]) => {
                Some(self.callback(function, &[], None)?.optional())
            }
            (Ty::Plain, "then_some", [value]) => Some(self.typed(value, "value")?.optional()),
            _ => None,
        };
        // `collect::<Vec<f32>>()`
        if let (Some(found), "collect", Some(GenericArgument::Type(ty))) =
            (&found, name.as_str(), call.turbofish.as_mut().and_then(|list| list.args.first_mut()))
        {
            let written = self.lower(ty, &Slots::Named("element".into()), &self.context());
            return self.unify(&written, found).map(|()| Some(written));
        }
        Ok(found.filter(|_| {
            !crate::syntax::mentions_floats(quote::ToTokens::to_token_stream(&call.turbofish))
        }))
    }

    fn plain(&mut self, arguments: &mut [&mut Expr], result: Ty) -> Seen<Ty> {
        self.plain_arguments(arguments.iter_mut().map(|argument| &mut **argument), "an index")
            .map(|()| result)
    }

    fn list_method(
        &mut self,
        name: &str,
        element: &Ty,
        length: Option<u64>,
        is_borrowed: bool,
        arguments: &mut [&mut Expr],
    ) -> Seen<Option<Ty>> {
        let (owned, borrowed) = (element.clone(), element.clone().reference());
        let slice = owned.clone().list(None).reference();
        Ok(Some(match (name, arguments) {
            ("len" | "capacity", []) => USIZE,
            ("iter" | "iter_mut", []) => borrowed.iterator(length),
            ("into_iter", []) => if is_borrowed { borrowed } else { owned }.iterator(length),
            ("drain", range) => self.plain(range, owned.iterator(None))?,
            ("windows" | "chunks" | "chunks_mut" | "chunks_exact" | "chunks_exact_mut", size) => {
                self.plain(size, slice.iterator(length))?
            }
            ("as_slice" | "as_mut_slice" | "as_ref" | "as_mut", []) => slice,
            ("to_vec" | "to_owned", []) => owned.list(None),
            ("each_ref" | "each_mut", []) => borrowed.list(length),
            ("split_at" | "split_at_mut", index) => {
                self.plain(index, Ty::Tuple(vec![slice.clone(), slice]))?
            }
            ("split_first" | "split_last" | "split_first_mut" | "split_last_mut", []) => {
                Ty::Tuple(vec![borrowed, slice]).optional()
            }
            ("first" | "last" | "first_mut" | "last_mut" | "front" | "back", []) => {
                borrowed.optional()
            }
            ("get" | "get_mut", [index]) => {
                match self.typed(index, "value").map(|ty| self.resolved(&ty))? {
                    Ty::Iterator(..) => slice.optional(),
                    _ => borrowed.optional(),
                }
            }
            ("pop" | "pop_front" | "pop_back", []) => owned.optional(),
            (
                "is_empty" | "copy_within" | "rotate_left" | "rotate_right" | "reverse" | "swap"
                | "clear" | "truncate",
                indices,
            ) => self.plain(indices, Ty::Plain)?,
            (
                "copy_from_slice" | "clone_from_slice" | "swap_with_slice" | "extend_from_slice",
                [other],
            ) => self.check(other, &slice).map(|()| UNIT)?,
            (
                "fill" | "push" | "push_back" | "push_front" | "insert" | "resize",
                [indices @ .., value],
            ) => {
                self.plain(indices, UNIT)?;
                self.check(value, element).map(|()| Ty::Plain)?
            }
            ("sort_by" | "sort_unstable_by", [order]) => {
                self.callback(order, &[borrowed.clone(), borrowed], None).map(|_| UNIT)?
            }
            ("map", [function]) => self.callback(function, &[owned], None)?.list(length),
            _ => return Ok(None),
        }))
    }

    fn iterator_method(
        &mut self,
        name: &str,
        item: &Ty,
        length: Option<u64>,
        arguments: &mut [&mut Expr],
    ) -> Seen<Option<Ty>> {
        let (owned, borrowed) = (item.clone(), item.clone().reference());
        let same = owned.clone().iterator(length);
        Ok(Some(match (name, arguments) {
            ("rev" | "skip" | "take" | "step_by" | "by_ref" | "into_iter" | "fuse", counts) => {
                self.plain(counts, same)?
            }
            ("cycle", []) => owned.iterator(None),
            ("copied" | "cloned", []) => match self.resolved(item) {
                Ty::Reference(target) => Ty::Iterator(target, length),
                _ => return Ok(None),
            },
            ("enumerate", []) => Ty::Tuple(vec![USIZE, owned]).iterator(length),
            ("flatten", []) => self.items_of(item)?.0.iterator(None),
            ("zip" | "chain", [other]) => {
                let (other, other_length) =
                    self.typed(other, "array").and_then(|ty| self.items_of(&ty))?;
                if name == "chain" {
                    return self.unify(item, &other).map(|()| Some(owned.iterator(None)));
                }
                Ty::Tuple(vec![owned, other]).iterator(length.into_iter().chain(other_length).min())
            }
            ("map", [function]) => self.callback(function, &[owned], None)?.iterator(length),
            ("filter_map" | "flat_map", [function]) => self
                .callback(function, &[owned], None)
                .and_then(|ty| self.items_of(&ty))?
                .0
                .iterator(None),
            ("filter" | "take_while" | "skip_while", [test]) => {
                self.callback(test, &[borrowed], None).map(|_| same)?
            }
            ("find", [test]) => self.callback(test, &[borrowed], None).map(|_| owned.optional())?,
            ("for_each" | "any" | "all", [function]) => {
                self.callback(function, &[owned], None).map(|_| Ty::Plain)?
            }
            ("position", [test]) => {
                self.callback(test, &[owned], None).map(|_| USIZE.optional())?
            }
            ("max_by" | "min_by", [order]) => self
                .callback(order, &[borrowed.clone(), borrowed], None)
                .map(|_| owned.optional())?,
            ("reduce", [function]) => self
                .callback(function, &[owned.clone(), owned.clone()], Some(item))
                .map(|_| owned.optional())?,
            ("fold", [start, function]) => {
                let total = self.variable("fold", super::text::span_of(start));
                self.check(start, &total)?;
                self.callback(function, &[total.clone(), owned], Some(&total))?
            }
            ("next" | "next_back" | "last" | "nth", counts) => {
                self.plain(counts, owned.optional())?
            }
            ("count" | "len", []) => USIZE,
            ("collect", []) => owned.list(None),
            _ => return Ok(None),
        }))
    }

    fn optional_method(
        &mut self,
        name: &str,
        value: &Ty,
        arguments: &mut [&mut Expr],
    ) -> Seen<Option<Ty>> {
        let (owned, same) = (value.clone(), value.clone().optional());
        Ok(Some(match (name, arguments) {
            ("unwrap" | "expect" | "unwrap_or_default", message) => self.plain(message, owned)?,
            ("is_some" | "is_none" | "is_ok" | "is_err", []) => Ty::Plain,
            ("take" | "ok" | "ok_or" | "map_err", error) => self.plain(error, same)?,
            ("as_ref" | "as_mut", []) => owned.reference().optional(),
            ("copied" | "cloned", []) => self.peeled(value).0.optional(),
            ("unwrap_or", [other]) => self.check(other, value).map(|()| owned)?,
            ("replace", [other]) => self.check(other, value).map(|()| same)?,
            ("insert" | "get_or_insert", [other]) => {
                self.check(other, value).map(|()| owned.reference())?
            }
            ("or", [other]) => self.check(other, &same).map(|()| same)?,
            ("unwrap_or_else", [function]) => self.callback(function, &[], Some(value))?,
            ("map", [function]) => self.callback(function, &[owned], None)?.optional(),
            ("and_then" | "is_some_and" | "is_none_or", [function]) => {
                self.callback(function, &[owned], None)?
            }
            ("filter", [test]) => self.callback(test, &[owned.reference()], None).map(|_| same)?,
            ("map_or", [other, function]) => {
                let result = self.variable("value", super::text::span_of(other));
                self.check(other, &result)?;
                self.callback(function, &[owned], Some(&result))?
            }
            _ => return Ok(None),
        }))
    }
}
