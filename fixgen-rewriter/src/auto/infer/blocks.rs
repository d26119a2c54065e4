//! Statements.

use proc_macro2::Span;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, Item, Pat, Stmt};

use super::operators::arithmetic;
use super::state::{Inference, Local, Seen, Value, unseen};
use super::text::text_of;
use super::types::{Slots, Ty, UNIT};
use crate::auto::arguments::Arguments;
use crate::syntax::{Attributed, allow, mentions_floats, words};

impl Inference<'_> {
    pub fn check_block(&mut self, block: &mut Block, expected: &Ty) -> Seen<()> {
        self.scoped(|this| {
            for statement in &mut block.stmts {
                if let Stmt::Item(item) = statement {
                    this.inner_item(item)?;
                }
            }
            let count = block.stmts.len();
            for (index, statement) in block.stmts.iter_mut().enumerate() {
                let is_last = index + 1 == count;
                if !matches!(statement, Stmt::Local(_))
                    && statement.attrs().is_some_and(|attrs| {
                        attrs.iter().any(|attr| crate::attributes::is_fixed(&attr.meta))
                    })
                {
                    return unseen("a statement has an attribute of its own");
                }
                if this.assign_anew(statement)? {
                    continue;
                }
                match statement {
                    Stmt::Local(local) => this.let_statement(local)?,
                    Stmt::Expr(expr, None) if is_last => this.check(expr, expected)?,
                    Stmt::Expr(expr, _) => drop(this.typed(expr, "value")?),
                    Stmt::Macro(call) => {
                        let ty = this.macro_call(&mut call.mac)?;
                        if is_last && call.semi_token.is_none() {
                            this.unify(expected, &ty)?;
                        }
                    }
                    Stmt::Item(_) => {}
                }
            }
            Ok(())
        })
    }

    fn inner_item(&mut self, item: &mut Item) -> Seen<()> {
        let context = self.context();
        let (name, ty, expr, is_const) = match item {
            Item::Const(item) => (item.ident.to_string(), &mut *item.ty, &mut *item.expr, true),
            Item::Static(item) => (item.ident.to_string(), &mut *item.ty, &mut *item.expr, false),
            // An import here would count for the whole module, so only those of float functions are taken.
            Item::Use(import)
                if words(import.to_token_stream())
                    .iter()
                    .any(|word| word == "libm" || word == "consts") =>
            {
                self.import(&context.module, &import.tree, &[]);
                allow(item, &quote!(unused_imports));
                return Ok(());
            }
            _ if self.may_hold_floats(item.to_token_stream()) => {
                return unseen("it declares an item that may use floats");
            }
            _ => return Ok(()),
        };
        let was_const = std::mem::replace(&mut self.frame.is_const, true);
        let value = if is_const && self.is_float_type(ty, &context) {
            Some(self.infer(&mut expr.clone())?)
        } else {
            None
        };
        let value = match value {
            Some(Value::Constant(constant, _)) => {
                // Nothing is left of it, but for its uses of imports.
                let mentions = std::mem::take(&mut self.frame.mentions);
                *item = Item::Verbatim(quote!(const _: () = { #mentions };));
                Value::Constant(constant, name.clone())
            }
            _ => {
                let ty = self.lower(ty, &Slots::Named(name.clone()), &context);
                self.check(expr, &ty)?;
                Value::Typed(ty)
            }
        };
        self.frame.is_const = was_const;
        self.bind(name, Local { value, loops: None, range: None });
        Ok(())
    }

    fn let_statement(&mut self, local: &mut syn::Local) -> Seen<()> {
        let (context, span) = (self.context(), local.pat.span());
        let arguments = Arguments::take(&mut local.attrs)?;
        // Each element then has a scale of its own.
        if let (Pat::Slice(names), Some(Expr::Array(values))) =
            (&local.pat, local.init.as_ref().map(|init| &*init.expr))
            && !names
                .elems
                .iter()
                .any(|name| !matches!(name, Pat::Ident(name) if name.subpat.is_none()))
            && mentions_floats(values.to_token_stream())
            && values.elems.iter().all(|value| mentions_floats(value.to_token_stream()))
        {
            let (names, values) = (names.elems.iter(), values.elems.iter());
            let Stmt::Local(tuples) =
                syn::parse2(quote_spanned!(span=> let (#(#names,)*) = (#(#values,)*);))?
            else {
                return Ok(());
            };
            (local.pat, local.init) = (tuples.pat, tuples.init);
        }
        let (pattern, written) = match &mut local.pat {
            Pat::Type(typed) => (&mut *typed.pat, Some(&mut *typed.ty)),
            pattern => (pattern, None),
        };
        let ty = match written {
            Some(ty) => self.lower(
                ty,
                &Slots::Named(text_of(pattern).trim_start_matches("mut ").into()),
                &context,
            ),
            None => self.type_of_pattern(pattern),
        };
        let is_constrained = arguments.format.is_some() || arguments.range.is_some();
        if is_constrained && matches!(ty, Ty::Variable(_)) {
            self.float_slot(&ty);
        }
        let range = self.constrain(&arguments, &ty, span, &context)?;
        let first_slot_of_value = self.graph.slots.len();
        let first_new_slot = self.slots_in(&ty).first().copied().unwrap_or(self.graph.slots.len());
        if let Some(init) = &mut local.init {
            // A pattern that borrows must see the place itself.
            match words(pattern.to_token_stream()).contains(&"ref".into()) {
                true => {
                    self.typed(&mut init.expr, "value").and_then(|found| self.unify(&ty, &found))?
                }
                false => self.check(&mut init.expr, &ty)?,
            }
            if let Some((_, otherwise)) = &mut init.diverge {
                self.typed(otherwise, "value")?;
            }
        }
        self.bind_pattern(pattern, &ty, false)?;
        if let Pat::Ident(name) = pattern
            && name.by_ref.is_none()
        {
            self.name_after(&ty, first_slot_of_value, &name.ident.to_string());
            let is_own = matches!(self.resolved(&ty), Ty::Float(slot) if slot >= first_new_slot)
                && !is_constrained;
            let ty = if name.mutability.is_some() { self.unsized_references(&ty) } else { ty };
            let local = Local {
                loops: (is_own && local.init.is_some()).then_some(self.frame.loops.len()),
                range: range.filter(|_| name.mutability.is_none()),
                ..Local::of(ty)
            };
            self.bind(name.ident.to_string(), local);
        }
        Ok(())
    }

    /// Gives the `name` of a variable to the slots in its type that are new and have no name of their own.
    fn name_after(&mut self, ty: &Ty, first_new_slot: usize, name: &str) {
        for slot in self.slots_in(ty).into_iter().filter(|&slot| slot >= first_new_slot) {
            let (section, old) =
                (self.graph.slots[slot].section, self.graph.slots[slot].name.split(' ').next());
            if section == self.frame.section
                && old.is_some_and(|old| {
                    old != name
                        && ["array", "closure", "element", "fold", "sum", "value"].contains(&old)
                })
            {
                self.graph.slots[slot].name = self.graph.unique(section, name);
            }
        }
    }

    /// A type that is named after the variables of `pattern`.
    pub fn type_of_pattern(&mut self, pattern: &Pat) -> Ty {
        match pattern {
            Pat::Tuple(tuple) if !tuple.elems.iter().any(|part| matches!(part, Pat::Rest(_))) => {
                Ty::Tuple(tuple.elems.iter().map(|part| self.type_of_pattern(part)).collect())
            }
            Pat::Ident(name) => self.variable(name.ident.to_string(), name.ident.span()),
            other => self.variable(text_of(other), other.span()),
        }
    }

    /// Turns an assignment into a `let`, if it is in the block that declares the variable. The new
    /// value then has its own scale. No borrow can tell, since none outlives an assignment.
    fn assign_anew(&mut self, statement: &mut Stmt) -> Seen<bool> {
        let has_attributes = statement.has_attributes();
        let Stmt::Expr(expr, Some(_)) = statement else { return Ok(false) };
        let (left, right, operator) = match expr {
            Expr::Assign(assign) => (&mut *assign.left, &mut *assign.right, None),
            Expr::Binary(binary) => match arithmetic(binary.op) {
                Some((operator, true)) => (&mut *binary.left, &mut *binary.right, Some(operator)),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        let Expr::Path(path) = left else { return Ok(false) };
        let Some(name) = path.path.get_ident().cloned() else { return Ok(false) };
        let is_here = self
            .frame
            .scopes
            .last()
            .and_then(|scope| scope.get(&name.to_string()))
            .is_some_and(|local| local.loops.is_some());
        if !is_here || has_attributes {
            return Ok(false);
        }
        let span: Span = name.span();
        let ty = self.variable(name.to_string(), span);
        let mut value = right.clone();
        match operator {
            None => self.check(&mut value, &ty)?,
            Some(operator) => {
                let sum = self.compound(left, operator, right, span)?;
                self.flow(&mut value, Value::Number(sum), &ty)?;
            }
        }
        *statement =
            Stmt::Expr(Expr::Verbatim(quote_spanned!(span=> let mut #name = #value;)), None);
        self.frame.shadows = true;
        self.bind(name.to_string(), Local { loops: Some(self.frame.loops.len()), ..Local::of(ty) });
        Ok(true)
    }

    pub fn unit_block(&mut self, block: &mut Block) -> Seen<()> {
        self.check_block(block, &UNIT)
    }
}
