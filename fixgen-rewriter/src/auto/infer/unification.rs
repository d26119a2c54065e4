//! What a type has turned out to be, and how two become one.

use proc_macro2::Span;

use super::state::{Inference, Seen, unseen};
use super::types::{Ty, Variable};
use crate::auto::graph::SlotId;

impl Inference<'_> {
    pub fn variable(&mut self, name: impl Into<String>, span: Span) -> Ty {
        self.variables.push(Variable { bound: None, name: name.into(), span, is_many: false });
        Ty::Variable(self.variables.len() - 1)
    }

    /// A variable for a part of `whole`, and named after it.
    pub fn part_of(&mut self, whole: &Ty, suffix: &str, span: Span) -> Ty {
        let (name, is_many) = match self.resolved(whole) {
            Ty::Variable(index) => {
                (self.variables[index].name.clone(), self.variables[index].is_many)
            }
            _ => ("value".into(), false),
        };
        let part = self.variable(name + suffix, span);
        self.variables.last_mut().expect("it was just added").is_many = is_many;
        part
    }

    /// The same for the elements of a list.
    pub fn element_of(&mut self, whole: &Ty, span: Span) -> Ty {
        let element = self.part_of(whole, "", span);
        self.variables.last_mut().expect("it was just added").is_many = true;
        element
    }

    /// What `ty` has turned out to be, at its top.
    pub fn resolved(&self, ty: &Ty) -> Ty {
        let mut ty = ty;
        while let Ty::Variable(index) = ty
            && let Some(bound) = &self.variables[*index].bound
        {
            ty = bound;
        }
        ty.clone()
    }

    /// What is behind the references of `ty`, and whether there are any.
    pub fn peeled(&self, ty: &Ty) -> (Ty, bool) {
        match self.resolved(ty) {
            Ty::Reference(inner) => (self.peeled(&inner).0, true),
            ty => (ty, false),
        }
    }

    /// `ty` and all its parts.
    fn within(&self, ty: &Ty) -> Vec<Ty> {
        let mut found = vec![self.resolved(ty)];
        let mut next = 0;
        while let Some(whole) = found.get(next).cloned() {
            found.extend(whole.parts().into_iter().map(|part| self.resolved(part)));
            next += 1;
        }
        found
    }

    pub fn slots_in(&self, ty: &Ty) -> Vec<SlotId> {
        self.within(ty)
            .iter()
            .filter_map(|ty| if let Ty::Float(slot) = ty { Some(*slot) } else { None })
            .collect()
    }

    /// Whether it holds floats, other than in the fields of a struct or an enum.
    pub fn has_floats(&self, ty: &Ty) -> bool {
        self.within(ty).iter().any(|ty| matches!(ty, Ty::Float(_) | Ty::Hidden))
    }

    /// The slot of a float. A type that is not known yet becomes one.
    pub fn float_slot(&mut self, ty: &Ty) -> Option<SlotId> {
        match self.resolved(ty) {
            Ty::Float(slot) => Some(slot),
            Ty::Variable(index) => {
                let Variable { name, span, is_many, .. } = &self.variables[index];
                let (name, span, is_many) = (name.clone(), *span, *is_many);
                let slot = self.slot(&name, span);
                self.graph.slots[slot].is_many = is_many;
                self.variables[index].bound = Some(Ty::Float(slot));
                Some(slot)
            }
            _ => None,
        }
    }

    /// Hands a value to code that is not followed, which `what` names.
    pub fn escape(&mut self, ty: &Ty, what: &str) -> Seen<()> {
        if self.has_floats(ty) {
            return unseen(format!("floats go to or come from {what}"));
        }
        for ty in self.within(ty) {
            if let Ty::Variable(index) = ty {
                self.variables[index].bound = Some(Ty::Plain);
            }
        }
        Ok(())
    }

    /// Puts a value of type `found` where one of `expected` belongs.
    pub fn unify(&mut self, expected: &Ty, found: &Ty) -> Seen<()> {
        self.unify_within(expected, found, false)
    }

    fn unify_within(&mut self, expected: &Ty, found: &Ty, is_borrowed: bool) -> Seen<()> {
        match (self.resolved(expected), self.resolved(found)) {
            (Ty::Hidden, _) | (_, Ty::Hidden) => {
                unseen("it uses a type whose floats cannot be followed")
            }
            (a, b) if a == b => Ok(()),
            (Ty::Variable(index), ty) | (ty, Ty::Variable(index)) => {
                if self.within(&ty).contains(&Ty::Variable(index)) {
                    return unseen("a type contains itself");
                }
                self.variables[index].bound = Some(ty);
                Ok(())
            }
            (Ty::Float(a), Ty::Float(b)) => {
                self.graph.join(a, b);
                Ok(())
            }
            // `&&T` coerces to `&T`.
            (Ty::Reference(a), Ty::Reference(b)) => match (self.resolved(&a), self.resolved(&b)) {
                (Ty::List(..) | Ty::Float(_) | Ty::Data(_), Ty::Reference(_)) => {
                    self.unify_within(expected, &b, true)
                }
                _ => self.unify_within(&a, &b, true),
            },
            // Proofs rest on lengths, so one that a slice or another iterator could break is not kept.
            (Ty::List(_, length @ Some(_)), Ty::List(_, other))
                if is_borrowed && other != length && other.is_some() =>
            {
                unseen("arrays of two lengths meet")
            }
            (Ty::Iterator(_, length @ Some(_)), Ty::Iterator(_, other)) if other != length => {
                unseen("iterators of two lengths meet")
            }
            (Ty::List(a, _), Ty::List(b, _))
            | (Ty::Iterator(a, _), Ty::Iterator(b, _))
            | (Ty::Optional(a), Ty::Optional(b)) => self.unify(&a, &b),
            (Ty::Tuple(a), Ty::Tuple(b)) if a.len() == b.len() => {
                a.iter().zip(&b).try_for_each(|(a, b)| self.unify(a, b))
            }
            (a, b) => self.escape(&Ty::Tuple(vec![a, b]), "code whose types are not known"),
        }
    }

    /// `ty` without the lengths of what it borrows, for a variable that may be given a longer slice.
    pub fn unsized_references(&self, ty: &Ty) -> Ty {
        match self.resolved(ty) {
            Ty::Reference(inner) => match self.resolved(&inner) {
                Ty::List(element, _) => Ty::List(element, None).reference(),
                inner => inner.reference(),
            },
            ty => ty,
        }
    }
}
