//! The values that an item's own `const`s were written with.
//!
//! In an extended format, one that does not fit is an infinity or one step. Where it scales or is
//! compared, the expansion takes the written value instead, once it has seen that the name does give
//! that stand-in. So a name that is mistaken for another keeps its own value, unless neither fits.

use std::collections::BTreeMap;

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ImplItem, Item, ItemImpl, ItemMod, Path, Stmt, Type};

use super::fold::{Folder, Leaf};
use super::value::Value;
use crate::attributes::may_skip;
use crate::survey::{Fact, Survey};
use crate::syntax::{conditions, last_name, owner, type_path};
use crate::vocabulary;

/// A `const` whose type is a float.
pub struct Declaration<'a> {
    pub name: String,
    /// `None` if attributes may give the name another value.
    value: Option<&'a Expr>,
}

impl<'a> Declaration<'a> {
    pub fn of_item(item: &'a Item, survey: &Survey) -> Option<Self> {
        let Item::Const(item) = item else { return None };
        Self::new(&item.attrs, &item.ident, &item.ty, &item.expr, survey)
    }

    fn of_member(member: &'a ImplItem, survey: &Survey) -> Option<Self> {
        let ImplItem::Const(member) = member else { return None };
        Self::new(&member.attrs, &member.ident, &member.ty, &member.expr, survey)
    }

    fn new(
        attrs: &[syn::Attribute],
        name: &syn::Ident,
        ty: &Type,
        value: &'a Expr,
        survey: &Survey,
    ) -> Option<Self> {
        let is_sure = conditions(attrs).next().is_none() && !may_skip(attrs);
        survey
            .is_float(ty)
            .then(|| Self { name: name.to_string(), value: is_sure.then_some(value) })
    }
}

/// The values of those `declarations` that are constant expressions. They may name each other, with
/// this `prefix`, and what `outer` knows.
pub fn values(
    declarations: &[Declaration<'_>],
    prefix: Option<&str>,
    outer: impl Fn(&Path) -> Option<Value>,
) -> BTreeMap<String, Value> {
    let mut known = BTreeMap::<String, Value>::new();
    loop {
        let count = known.len();
        for Declaration { name, value } in declarations {
            let leaf = |path: &Path| {
                let name = last_name(path);
                let is_beside = owner(path).map(|(owner, _)| owner).as_deref() == prefix
                    && declarations.iter().any(|other| other.name == name);
                let value = if is_beside { known.get(&name).cloned() } else { outer(path) };
                // A bare `E` is as often an energy as Euler's number.
                let is_standard =
                    !is_beside && vocabulary::is_constant(&name) && !path.is_ident("E");
                value.map(Leaf::Declared).or(is_standard.then_some(Leaf::Certain(name)))
            };
            let pending = value.filter(|_| !known.contains_key(name));
            if let Some(folded) = pending.and_then(|value| Folder(leaf).fold(value)) {
                known.insert(name.clone(), folded.value);
            }
        }
        if known.len() == count || known.len() == declarations.len() {
            return known;
        }
    }
}

impl Survey {
    /// Notes the values of the constants in `item` that code elsewhere in it can name.
    pub fn note_values(&mut self, item: &mut Item) {
        Search(self).visit_item_mut(item);
    }

    /// Notes that `NAME` or `Owner::NAME` has this `value`.
    pub fn note_value(&mut self, name: &str, value: &Value) {
        self.note(Fact::Value, format_args!("{name}={}", value.to_word()));
    }

    /// The value of the constant that `path` names, if only one is known. `Self` is `self_type`.
    pub fn value(&self, path: &Path, self_type: Option<&str>) -> Option<Value> {
        let (name, owner) = (last_name(path), owner(path).map(|(owner, _)| owner));
        let key = match owner.as_deref() {
            None | Some("crate" | "self" | "super") => format!("{name}="),
            Some("Self") => format!("{}::{name}=", self_type?),
            Some(owner) => format!("{owner}::{name}="),
        };
        let mut words = self.after(Fact::Value, &key);
        Value::from_word(words.next().filter(|_| words.next().is_none())?)
    }
}

struct Search<'a>(&'a mut Survey);

impl VisitMut for Search<'_> {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        let Some((_, items)) = &mut module.content else { return };
        // Inner modules come first, as constants tend to be gathered in one.
        items
            .iter_mut()
            .filter(|item| matches!(item, Item::Mod(_)))
            .for_each(|item| self.visit_item_mut(item));
        let declarations: Vec<_> =
            items.iter().filter_map(|item| Declaration::of_item(item, self.0)).collect();
        for (name, value) in values(&declarations, None, |path| self.0.value(path, None)) {
            self.0.note_value(&format!("{}::{name}", module.ident), &value);
            self.0.note_value(&name, &value);
        }
        items
            .iter_mut()
            .filter(|item| !matches!(item, Item::Mod(_)))
            .for_each(|item| self.visit_item_mut(item));
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        let Some(owner) = type_path(&block.self_ty).map(last_name) else { return };
        let declarations: Vec<_> = block
            .items
            .iter()
            .filter_map(|member| Declaration::of_member(member, self.0))
            .collect();
        for (name, value) in values(&declarations, Some("Self"), |path| self.0.value(path, None)) {
            self.0.note_value(&format!("{owner}::{name}"), &value);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let items = block.stmts.iter_mut().filter(|statement| matches!(statement, Stmt::Item(_)));
        items.for_each(|item| visit_mut::visit_stmt_mut(self, item));
    }

    /// Items inside expressions are rare, and walking those is most of the work.
    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
