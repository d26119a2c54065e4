//! `impl`s that differ only in `f32` against `f64`. In `Xm_n`, that of `f64` is kept.
//!
//! The one for `f32` may come first, or stand in another module, so they are paired before any is
//! rewritten. Those that macros write are paired by the calls, and dropped from the output of one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, GenericArgument, Item, ItemImpl, Macro, PathArguments, Stmt, Type};

use super::collisions::{header, member_name};
use super::state::Rewriter;
use crate::attributes::{is_conditional, is_fixed};
use crate::context::Context;
use crate::expansion::{Build, Note};
use crate::names::defined_names;
use crate::survey::Fact;
use crate::syntax::{Attributed, conditions, last_name, words};

/// An item, with the number of the module that it stands in.
type Placed<'a> = (usize, &'a mut Item);

impl Rewriter {
    /// [`Self::drop_twins`] for the items and the macro calls of a block.
    pub(super) fn drop_twins_in_block(&mut self, statements: &mut [Stmt]) {
        if self.context.options.number.may_be_extended() {
            self.pair_calls(statements.iter().filter_map(|statement| match statement {
                Stmt::Macro(call) => Some((&call.attrs[..], &call.mac)),
                _ => None,
            }));
        }
        self.drop_twins(statements.iter_mut().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        }));
    }

    /// Drops each `impl` among `items` and in their modules that has a twin with more `f64` in its header.
    pub(super) fn drop_twins<'a>(&mut self, items: impl Iterator<Item = &'a mut Item>) {
        if self.context.options.skip || !self.context.options.number.may_be_extended() {
            return;
        }
        let mut placed = Vec::new();
        gather(items, &mut 0, &mut placed);
        self.pair_calls(placed.iter().filter_map(|(_, item)| match &**item {
            Item::Macro(call) if call.ident.is_none() => Some((&call.attrs[..], &call.mac)),
            _ => None,
        }));
        let mut homes: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (module, item) in &placed {
            for (_, name) in defined_names(item) {
                homes.entry(name.to_string()).or_default().insert(*module);
            }
        }
        let mut groups: BTreeMap<_, Vec<(Vec<bool>, &mut Item)>> = BTreeMap::new();
        for (module, item) in placed {
            let Item::Impl(block) = &*item else { continue };
            let (header, doubles) = self.without_widths(header(block));
            if doubles.is_empty() {
                continue;
            }
            if self.is_outranked(block) || self.converts_to_itself(block) {
                let note =
                    self.has_outranked_body(block).then(|| as_written(block).replace("f32", "f64"));
                // The twin has the same members, but for those that an argument names.
                let names = block.items.iter().filter_map(member_name);
                let shared = names.filter(|name| !self.context.survey.knows(Fact::Outranked, name));
                let members = block.trait_.is_none().then(|| shared.collect());
                self.drop_impl(item, members, note);
                continue;
            }
            // A name that two modules define may mean another thing in each.
            let is_local =
                header.iter().any(|name| homes.get(name).is_some_and(|all| all.len() > 1));
            groups.entry((header, is_local.then_some(module))).or_default().push((doubles, item));
        }
        for mut group in groups.into_values() {
            group.sort_by_key(|(doubles, _)| {
                (doubles.iter().filter(|&&it| it).count(), doubles.clone())
            });
            while let Some((kept_doubles, Item::Impl(kept))) = group.pop().as_ref() {
                for (_, item) in group.iter_mut().filter(|(doubles, _)| doubles != kept_doubles) {
                    self.drop_for(item, kept);
                }
                group.retain(|(_, item)| matches!(item, Item::Impl(_)));
            }
        }
    }

    /// Drops what the `impl` in `item` has in common with `kept`.
    fn drop_for(&mut self, item: &mut Item, kept: &ItemImpl) {
        let Item::Impl(block) = item else { return };
        let names = |block: &ItemImpl| block.items.iter().filter_map(member_name).collect();
        let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) = (names(block), names(kept));
        let shared = block.trait_.is_none().then(|| &ours & &theirs);
        let body = |block: &ItemImpl| {
            let is_shared = |name| shared.as_ref().is_none_or(|shared| shared.contains(&name));
            let members =
                block.items.iter().filter(|member| member_name(member).is_none_or(is_shared));
            self.without_widths(quote!(#(#members)*)).0
        };
        if shared.as_ref().is_none_or(|shared| !shared.is_empty()) {
            let note = (body(block) != body(kept)).then(|| as_written(kept));
            self.drop_impl(item, shared, note);
        }
    }

    /// Drops the `members` of an `impl`, or all of it. `kept` is the header of a twin that differs.
    fn drop_impl(
        &mut self,
        item: &mut Item,
        members: Option<BTreeSet<String>>,
        kept: Option<String>,
    ) {
        let Item::Impl(block) = item else { return };
        let at = block.impl_token.span;
        if let Some(kept) = kept.filter(|_| self.build == Build::Audited) {
            self.notes.push(Note::Collision { at, dropped: as_written(block), kept });
        }
        self.has_dropped_code = true;
        let check = self.check_of_format(at);
        match members {
            Some(members) => {
                let is_dropped =
                    |it: &mut _| member_name(it).is_some_and(|it| members.contains(&it));
                block
                    .items
                    .extract_if(.., is_dropped)
                    .for_each(|it| self.note(Note::InFloats, &it));
                let name = quote::format_ident!(
                    "__TWIN_OF_{}",
                    members.first().map_or("", |it| it.trim_start_matches("r#"))
                );
                let member =
                    check.map(|check| quote!(#[allow(warnings)] const #name: () = #check;));
                block.items.extend(member.and_then(|member| syn::parse2(member).ok()));
            }
            None => {
                self.note(Note::InFloats, block);
                let cfgs = conditions(&block.attrs);
                let constant = check.map(|check| quote!(#(#cfgs)* const _: () = #check;));
                let constant = constant.and_then(|constant| syn::parse2(constant).ok());
                *item = constant.unwrap_or(Item::Verbatim(TokenStream::new()));
            }
        }
    }

    /// Float code that compiles only if the alias turns out to be an `Xm_n`.
    fn check_of_format(&self, span: Span) -> Option<TokenStream> {
        let runtime = self.runtime(span);
        let is_sure = self.context.options.number.is_extended();
        (!is_sure).then(|| quote_spanned!(span=> #runtime::keeps_double::<f32>()))
    }

    /// The text of `tokens` with every float named alike, and for each float whether it was `f64`.
    fn without_widths(&self, tokens: TokenStream) -> (Vec<String>, Vec<bool>) {
        let text = tokens.to_string();
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        let pieces = text.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b));
        let (mut plain, mut doubles) = (Vec::new(), Vec::new());
        for piece in pieces.map(String::from_utf8_lossy).filter(|piece| !piece.trim().is_empty()) {
            let is_alias = self.context.survey.is_float_alias(&piece);
            if is_alias || piece == "f32" || piece == "f64" {
                doubles.push(
                    piece == "f64" || is_alias && self.context.survey.knows(Fact::Double, &piece),
                );
                plain.push("f64".into());
            } else if piece.starts_with(|first: char| first.is_ascii_digit()) {
                plain.push(piece.replace("f32", "f64"));
            } else {
                plain.push(piece.into());
            }
        }
        (plain, doubles)
    }

    /// `impl From<V<f32>> for V<f64>`, whose twin is the one of `core` for every type.
    fn converts_to_itself(&self, block: &ItemImpl) -> bool {
        let Some((path, _)) = &block.trait_ else { return false };
        let Some(PathArguments::AngleBracketed(generics)) =
            path.segments.last().map(|it| &it.arguments)
        else {
            return false;
        };
        let plain = |ty: &Type| self.without_widths(ty.to_token_stream()).0;
        matches!(last_name(path).as_str(), "From" | "Into" | "TryFrom")
            && matches!(generics.args.first(), Some(GenericArgument::Type(other)) if plain(other) == plain(&block.self_ty))
    }

    /// For each call of a macro of `impl`s with `f32`, notes the words that its most alike call with `f64` lacks.
    fn pair_calls<'a>(&mut self, calls: impl Iterator<Item = (&'a [Attribute], &'a Macro)>) {
        let mut by_macro: BTreeMap<String, Vec<(String, BTreeSet<String>)>> = BTreeMap::new();
        for (attrs, call) in calls {
            let (cfgs, name) = (conditions(attrs), last_name(&call.path));
            if !self.context.survey.knows(Fact::MacroOfImpls, &name) {
                continue;
            }
            // A word travels in the macro's context, which has no room for quoted text.
            let words =
                words(call.tokens.clone()).into_iter().filter(|word| !word.contains(['"', '\'']));
            by_macro
                .entry(quote!(#(#cfgs)* #name).to_string())
                .or_default()
                .push((key(call), words.collect()));
        }
        for calls in by_macro.values() {
            let with = |float: &'static str, other: &'static str| {
                calls
                    .iter()
                    .filter(move |(_, words)| words.contains(float) && !words.contains(other))
            };
            for (key, words) in with("f32", "f64") {
                let differences = with("f64", "f32").map(|(_, twin)| words - twin);
                self.outranked_calls.extend(
                    differences.min_by_key(BTreeSet::len).map(|words| (key.clone(), words)),
                );
            }
        }
    }

    /// The context for the output of a macro's `call`, which is to know if the call has a twin.
    pub(super) fn context_of_call(&mut self, call: &Macro) -> Context {
        let mut context = self.context.clone();
        if !self.outranked_calls.is_empty()
            && let Some(words) = self.outranked_calls.get(&key(call))
        {
            words
                .iter()
                .for_each(|word| Rc::make_mut(&mut context.survey).note(Fact::Outranked, word));
            self.has_dropped_code = true;
        }
        context
    }

    /// Whether the twin of the macro call that wrote `block` writes its header with `f64`.
    fn is_outranked(&self, block: &ItemImpl) -> bool {
        let mut differing = self.outranked_words(header(block)).peekable();
        differing.peek().is_some() && differing.all(|word| word == "f32")
    }

    fn has_outranked_body(&self, block: &ItemImpl) -> bool {
        self.outranked_words(block.to_token_stream()).any(|word| word != "f32")
    }

    fn outranked_words(&self, tokens: TokenStream) -> impl Iterator<Item = String> + use<> {
        let survey = self.context.survey.clone();
        words(tokens).into_iter().filter(move |word| survey.knows(Fact::Outranked, word))
    }
}

/// Collects `items` and those in their modules, but none with arguments of its own, which may set it apart.
fn gather<'a>(
    items: impl Iterator<Item = &'a mut Item>,
    modules: &mut usize,
    found: &mut Vec<Placed<'a>>,
) {
    let number = *modules;
    *modules += 1;
    for item in items {
        let is_annotated = |attr: &Attribute| is_fixed(&attr.meta) || is_conditional(attr);
        let is_apart = item.attrs().is_some_and(|attrs| attrs.iter().any(is_annotated));
        match item {
            _ if is_apart => {}
            // A module under a `#[cfg]` is paired by itself, when it is visited.
            Item::Mod(module) => {
                let is_certain = conditions(&module.attrs).next().is_none();
                let content = module.content.iter_mut().filter(|_| is_certain);
                let items: Vec<_> = content.flat_map(|(_, items)| items).collect();
                gather(items.into_iter(), modules, found);
            }
            item => found.push((number, item)),
        }
    }
}

/// The header, for a message.
fn as_written(block: &ItemImpl) -> String {
    let tight = |syntax: &dyn ToTokens| {
        syntax
            .to_token_stream()
            .to_string()
            .replace(" <", "<")
            .replace("< ", "<")
            .replace(" >", ">")
            .replace('\n', " ")
    };
    match &block.trait_ {
        Some((path, _)) => format!("impl {} for {}", tight(path), tight(&block.self_ty)),
        None => format!("impl {}", tight(&block.self_ty)),
    }
}

fn key(call: &Macro) -> String {
    call.to_token_stream().to_string()
}
