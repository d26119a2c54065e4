//! What an annotated item declares, in any of its modules, that bears on the rewriting.

use std::collections::BTreeSet;

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, ImplItemConst, ItemConst, ItemFn, ItemType, Signature, Type};

use crate::syntax::{last_name, type_path};
use crate::vocabulary;

/// What is known about a name.
#[derive(Clone, Copy)]
pub enum Fact {
    /// `type Real = f32;`
    FloatAlias,
    /// `type Parsed<T> = Result<T, Error>;`
    ResultAlias,
    /// `const LIMIT: f32`
    FloatConstant,
    /// A free function that shares its name with one of `libm`, or any `fn from_f32`.
    Function,
}

/// Facts by name. Each is kept as one word, so that all can travel in a string.
#[derive(Clone, Default)]
pub struct Survey(pub BTreeSet<String>);

impl Survey {
    pub fn knows(&self, fact: Fact, name: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&format!("{}{name}", fact as u8))
    }

    fn note(&mut self, fact: Fact, name: &Ident) {
        self.0.insert(format!("{}{name}", fact as u8));
    }

    fn is_float(&self, ty: &Type) -> bool {
        let name = type_path(ty).map(last_name);
        name.is_some_and(|name| vocabulary::is_float(&name) || self.knows(Fact::FloatAlias, &name))
    }
}

impl VisitMut for Survey {
    fn visit_item_type_mut(&mut self, alias: &mut ItemType) {
        if self.is_float(&alias.ty) {
            self.note(Fact::FloatAlias, &alias.ident);
        } else if type_path(&alias.ty).is_some_and(|path| last_name(path) == "Result") {
            self.note(Fact::ResultAlias, &alias.ident);
        }
    }

    fn visit_item_const_mut(&mut self, constant: &mut ItemConst) {
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_impl_item_const_mut(&mut self, constant: &mut ImplItemConst) {
        if self.is_float(&constant.ty) {
            self.note(Fact::FloatConstant, &constant.ident);
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        if vocabulary::libm(&function.sig.ident.to_string()).is_some() {
            self.note(Fact::Function, &function.sig.ident);
        }
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        if vocabulary::takes_real_floats(&signature.ident.to_string()) {
            self.note(Fact::Function, &signature.ident);
        }
    }

    /// Items inside expressions are rare, and walking those is most of the work.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
