//! Functions and constants: each is inferred when it is first needed, and a helper once for each call.

use std::mem::replace;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{
    FnArg, ItemConst, ItemStatic, Pat, ReceiverKind, Result, ReturnType, Signature, Visibility,
    parse_quote,
};

use super::declarations::{Context, Definition, Instance, Syntax, is_copyable};
use super::state::{Frame, Inference, Local, Seen, Stop, unseen};
use super::text::COPY_MARK;
use super::types::{Slots, Ty, UNIT};
use crate::auto::constant::Constant;
use crate::auto::template::Hole;
use crate::syntax::{mentions_floats, words};

/// Past this many calls of a helper, the rest share one set of formats.
const MAX_COPIES: usize = 16;
/// The same for helpers within helpers.
const MAX_NESTED_COPIES: usize = 6;

impl Inference<'_> {
    /// Infers every definition that is needed, and leaves those that are unseen to the rewriter.
    pub fn define_all(&mut self) -> Result<()> {
        let all = 0..self.declarations.definitions.len();
        self.define_unseen()?;
        for index in all
            .clone()
            .filter(|&index| self.declarations.definitions[index].is_exposed())
            .collect::<Vec<_>>()
        {
            self.define(index)?;
        }
        // What is used but not yet defined goes first, as it may copy a helper that seemed unused.
        loop {
            let waiting = |is_used: bool| {
                let definitions = &self.declarations.definitions;
                let is_waiting = |definition: &Definition| {
                    !definition.is_defined
                        && if is_used {
                            definition.original.is_some()
                        } else {
                            definition.substitutes == 0
                        }
                };
                all.clone().filter(|&index| is_waiting(&definitions[index])).collect::<Vec<_>>()
            };
            let (used, mut unused) = (waiting(true), waiting(false));
            unused.truncate(1);
            match if used.is_empty() { unused } else { used } {
                next if next.is_empty() => return Ok(()),
                next => next.into_iter().try_for_each(|index| self.define(index))?,
            }
        }
    }

    /// Runs `infer` as if inside the definition `index`.
    fn inside<T>(&mut self, index: usize, section: usize, infer: impl FnOnce(&mut Self) -> T) -> T {
        let is_test = self.declarations.definitions[index].context.is_test;
        let outer = replace(
            &mut self.frame,
            Frame { definition: index, section, is_test, ..Frame::default() },
        );
        self.active.push(index);
        let result = infer(self);
        self.active.pop();
        self.frame = outer;
        result
    }

    fn instantiate(&mut self, index: usize, key: String) -> Result<Instance> {
        let definition = &self.declarations.definitions[index];
        let (mut syntax, context) = (definition.syntax.clone(), definition.context.clone());
        let section = self.open_section(key, syntax.name().span(), &context);
        let (inputs, output) = self.inside(index, section, |this| match &mut syntax {
            Syntax::Function(item) => this.lower_signature(&mut item.sig, &context),
            Syntax::Const(ItemConst { ty, .. }) | Syntax::Static(ItemStatic { ty, .. }) => {
                Ok((Vec::new(), this.lower_declared(&mut Vec::new(), ty, "value", &context)?.0))
            }
        })?;
        Ok(Instance { syntax, section, inputs, output })
    }

    #[expect(clippy::type_complexity, reason = "these are the parts of an instance")]
    fn lower_signature(
        &mut self,
        signature: &mut Signature,
        context: &Context,
    ) -> Result<(Vec<(Ty, Option<[Constant; 2]>)>, Ty)> {
        let mut inputs = Vec::new();
        for (index, input) in signature.inputs.iter_mut().enumerate() {
            inputs.push(match input {
                FnArg::Receiver(receiver) => {
                    let owner = context.owner.as_ref().map_or(Ty::Plain, |owner| owner.ty.clone());
                    match &mut receiver.kind {
                        ReceiverKind::Value => (owner, None),
                        ReceiverKind::Typed(_, ty) => (self.lower(ty, &Slots::Wide, context), None),
                        _ => (owner.reference(), None),
                    }
                }
                FnArg::Typed(typed) => {
                    let name = match &*typed.pat {
                        Pat::Ident(name) => name.ident.to_string(),
                        _ => format!("argument {}", index + 1),
                    };
                    self.lower_declared(&mut typed.attrs, &mut typed.ty, &name, context)?
                }
            });
        }
        let output = match &mut signature.output {
            ReturnType::Default => UNIT,
            ReturnType::Type(_, ty) => {
                self.lower_declared(&mut Vec::new(), ty, "return", context)?.0
            }
        };
        Ok((inputs, output))
    }

    /// The definition itself, which is then needed.
    pub fn original(&mut self, index: usize) -> Result<&Instance> {
        if self.declarations.definitions[index].original.is_none() {
            let instance =
                self.instantiate(index, self.declarations.definitions[index].key.clone())?;
            let is_exposed = self.declarations.definitions[index].is_exposed();
            self.slots_in(&instance.types())
                .into_iter()
                .for_each(|slot| self.graph.slots[slot].is_exposed |= is_exposed);
            self.declarations.definitions[index].original = Some(instance);
        }
        Ok(self.declarations.definitions[index].original.as_ref().expect("it was just made"))
    }

    /// Tells whether the definition's code is still to be written, which the caller then must.
    pub fn claim(&mut self, index: usize) -> bool {
        let definition = &mut self.declarations.definitions[index];
        !replace(&mut definition.is_defined, true) && !definition.context.is_borrowed
    }

    pub fn define(&mut self, index: usize) -> Result<()> {
        if self.claim(index) {
            let instance = self.original(index)?.clone();
            self.define_instance(index, instance, false)?;
        }
        Ok(())
    }

    pub fn add_code(&mut self, index: usize, code: TokenStream) {
        if let Hole::Code(all) = &mut self.template.holes[self.declarations.definitions[index].hole]
        {
            all.extend(code);
        }
    }

    /// A copy of a function for one call, unless it is to be shared. Its body is inferred by
    /// [`Self::define_instance`], after the arguments.
    pub fn copy(&mut self, index: usize) -> Result<Option<Instance>> {
        let definition = &self.declarations.definitions[index];
        let Syntax::Function(function) = &definition.syntax else { return Ok(None) };
        let aliases = &self.declarations.aliases;
        let signature = function.sig.to_token_stream();
        let has_floats = mentions_floats(signature.clone())
            || words(signature).iter().any(|word| aliases.contains_key(word));
        let is_shared = definition.context.is_borrowed
            || definition.context.owner.as_ref().is_some_and(|owner| owner.shared.is_some())
            || definition.context.module.is_empty() && definition.context.owner.is_none()
            || definition.substitutes >= MAX_COPIES
            || function.sig.constness.is_some()
            || !is_copyable(&function.attrs)
            || self.unseen.contains_key(&index)
            || self.active.contains(&index)
            || self.active.len() > MAX_NESTED_COPIES
            || self.frame.is_test;
        if is_shared || !has_floats {
            return Ok(None);
        }
        let caller = &self.graph.sections[self.frame.section].name;
        let prefix = format!("{}::", definition.context.module);
        let key =
            format!("{} in {}", definition.key, caller.strip_prefix(&prefix).unwrap_or(caller));
        let key = self.graph.unique(self.frame.section, &key);
        self.hash(&key);
        let mut instance = self.instantiate(index, key)?;
        let definition = &mut self.declarations.definitions[index];
        definition.substitutes += 1;
        if let Syntax::Function(function) = &mut instance.syntax {
            let name = &function.sig.ident;
            function.sig.ident =
                format_ident!("{name}{COPY_MARK}{}", definition.substitutes, span = name.span());
            function.attrs.retain(|attr| !attr.path().is_ident("doc"));
            function.attrs.push(parse_quote!(#[allow(non_snake_case)]));
            if matches!(function.vis, Visibility::Public(_)) {
                function.vis = parse_quote!(pub(crate));
            }
        }
        Ok(Some(instance))
    }

    pub fn define_instance(
        &mut self,
        index: usize,
        mut instance: Instance,
        is_copy: bool,
    ) -> Result<()> {
        match self.inside(index, instance.section, |this| this.infer_body(&mut instance, is_copy)) {
            Ok(()) => {
                // Its uses may all have become copies or values.
                let is_maybe_unused = !is_copy && self.has_floats(&instance.types());
                let (allow, syntax) =
                    (is_maybe_unused.then(|| quote!(#[allow(dead_code)])), &instance.syntax);
                self.add_code(index, quote!(#allow #syntax));
            }
            Err(Stop::Unseen(reason)) => drop(self.unseen.entry(index).or_insert(reason)),
            Err(Stop::Refused(error)) => return Err(error),
        }
        Ok(())
    }

    fn infer_body(&mut self, instance: &mut Instance, is_copy: bool) -> Seen<()> {
        let function = match &mut instance.syntax {
            Syntax::Function(function) => function,
            Syntax::Const(ItemConst { expr, .. }) | Syntax::Static(ItemStatic { expr, .. }) => {
                self.frame.is_const = true;
                return self.scoped(|this| this.check(expr, &instance.output));
            }
        };
        let generics = &function.sig.generics;
        if mentions_floats(quote!(#generics))
            || mentions_floats(generics.where_clause.to_token_stream())
        {
            return unseen("its bounds name a float");
        }
        self.frame.is_const = function.sig.constness.is_some();
        self.frame.results.push(instance.output.clone());
        let mut entries = Vec::new();
        self.scoped(|this| {
            for (input, (ty, range)) in function.sig.inputs.iter_mut().zip(&instance.inputs) {
                this.unify(ty, ty)?;
                let FnArg::Typed(typed) = input else {
                    this.bind("self".into(), Local::of(ty.clone()));
                    continue;
                };
                this.bind_pattern(&mut typed.pat, ty, false)?;
                if let Pat::Ident(syn::PatIdent { ident, mutability, .. }) = &mut *typed.pat {
                    this.bind(
                        ident.to_string(),
                        Local {
                            range: range.clone().filter(|_| mutability.is_none()),
                            ..Local::of(ty.clone())
                        },
                    );
                    // A declared range is enforced on entry.
                    if matches!(ty, Ty::Float(slot) if this.graph.slots[*slot].range.is_some()) {
                        let mutability = mutability.take();
                        entries.push(syn::parse2(
                            quote::quote_spanned!(ident.span()=> let #mutability #ident = #ident;),
                        )?);
                    }
                }
            }
            function.block.stmts.splice(..0, entries);
            this.check_block(&mut function.block, &instance.output)
        })?;
        if self.frame.shadows {
            function.attrs.push(parse_quote!(#[allow(unused_mut)]));
        }
        if !is_copy {
            let span = function.sig.span();
            self.probe(function, &instance.inputs, &instance.output, span)?;
        }
        Ok(())
    }
}
