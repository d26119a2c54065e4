//! What the declared types of variables and fields say about an expression.
//!
//! A hint only picks an expansion that is quicker to compile. That one still asks the types what to
//! do, so a variable of another format comes to no harm.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Local, Member, Pat, PatType, Path, Receiver, ReceiverKind, Type, UnOp};

use super::Rewriter;
use crate::evident::Evident;
use crate::survey::Fact;
use crate::syntax::{Arithmetic, last_name, peel, type_path};
use crate::vocabulary::{self, MethodKind};

#[derive(Clone, PartialEq, Eq)]
pub enum Hint {
    Float,
    /// The result of an operator on a float: a float, or a user's type.
    NotInteger,
    /// The struct of this name, or a reference to it.
    Struct(String),
    Unknown,
}

/// The variables in scope, innermost last. `None` hides all before it.
pub type Variables = Vec<Option<(String, Hint)>>;

impl Hint {
    pub fn is_not_integer(&self) -> bool {
        matches!(self, Self::Float | Self::NotInteger)
    }
}

impl Rewriter {
    pub(super) fn hint(&self, expr: &Expr) -> Hint {
        match peel(expr) {
            Expr::Path(path) => self.variable(&path.path).cloned().unwrap_or(Hint::Unknown),
            Expr::Field(field) => match (self.hint(&field.base), &field.member) {
                (Hint::Struct(owner), Member::Named(name))
                    if self.context.survey.is_float_field(&owner, name) =>
                {
                    Hint::Float
                }
                _ => Hint::Unknown,
            },
            Expr::Unary(unary)
                if matches!(unary.op, UnOp::Neg(_)) && self.hint(&unary.expr) == Hint::Float =>
            {
                Hint::Float
            }
            Expr::Binary(binary) if Arithmetic::of(binary.op).is_some() => {
                match (self.hint(&binary.left), self.hint(&binary.right)) {
                    (Hint::Float, Hint::Float) => Hint::Float,
                    (left, right) if left.is_not_integer() || right.is_not_integer() => {
                        Hint::NotInteger
                    }
                    _ => Hint::Unknown,
                }
            }
            Expr::MethodCall(call) => match vocabulary::method(&call.method.to_string()) {
                Some((MethodKind::Inherent | MethodKind::Extremum, _))
                    if call.method != "sin_cos" && self.hint(&call.receiver) == Hint::Float =>
                {
                    Hint::Float
                }
                _ => Hint::Unknown,
            },
            Expr::Cast(_) | Expr::Lit(_) if Evident::of(expr) == Evident::Float => Hint::Float,
            _ => Hint::Unknown,
        }
    }

    /// The hint of the variable that `path` names, if it names one.
    pub(super) fn variable(&self, path: &Path) -> Option<&Hint> {
        let name = path.get_ident()?.to_string();
        let mut visible = self.variables.iter().rev().map_while(Option::as_ref);
        visible.find(|(variable, _)| *variable == name).map(|(_, hint)| hint)
    }

    pub(super) fn is_float_alias(&self, name: &str) -> bool {
        self.context.survey.knows(Fact::FloatAlias, name)
            || (name == "Self" && self.self_type == Hint::Float)
    }

    pub(super) fn hint_of_type(&self, ty: &Type) -> Hint {
        let (ty, is_reference) = match ty {
            Type::Reference(reference) => (&*reference.elem, true),
            _ => (ty, false),
        };
        let Some(name) = type_path(ty).map(last_name) else { return Hint::Unknown };
        if !vocabulary::is_float(&name) && !self.is_float_alias(&name) {
            Hint::Struct(name)
        } else if is_reference {
            Hint::NotInteger
        } else {
            Hint::Float
        }
    }

    pub(super) fn local(&mut self, local: &mut Local) {
        let mut hint = Hint::Unknown;
        // The names that the pattern binds are not in scope in the value.
        if let Some(init) = &mut local.init {
            hint = self.hint(&init.expr);
            self.is_consumed = matches!(&local.pat, Pat::Ident(name) if name.by_ref.is_none());
            self.visit_local_init_mut(init);
        }
        self.visit_pat_mut(&mut local.pat);
        self.bind(&local.pat, hint);
    }

    pub(super) fn typed_pattern(&mut self, typed: &mut PatType) {
        let hint = self.hint_of_type(&typed.ty);
        visit_mut::visit_pat_type_mut(self, typed);
        self.bind(&typed.pat, hint);
    }

    pub(super) fn bind_self(&mut self, receiver: &Receiver) {
        let hint = match (&receiver.kind, &self.self_type) {
            (ReceiverKind::Value, hint) | (ReceiverKind::Reference(..), hint @ Hint::Struct(_)) => {
                hint.clone()
            }
            _ => Hint::Unknown,
        };
        self.variables.push(Some(("self".into(), hint)));
    }

    /// Gives `hint` to the variable that `pattern` has just bound, if it is no more than a name.
    fn bind(&mut self, pattern: &Pat, hint: Hint) {
        if let Pat::Ident(name) = pattern
            && name.by_ref.is_none()
            && !self.context.options.skip
        {
            self.variables.push(Some((name.ident.to_string(), hint)));
        }
    }
}
