//! The arguments of `#[ported]`, by which `fixgen port` tells an item what stands around it.

use std::rc::Rc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Ident, Item, Result, Token, UseTree, parse_quote};

use crate::context::Context;
use crate::meaning::{Meaning, is_library, meaning, words};
use crate::names::{Import, Namespace, flatten};
use crate::rewrite::{SIZE_OF, TRANSMUTE};
use crate::scope::Origin;
use crate::survey::Fact;
use crate::vocabulary;

/// What the arguments of one `#[ported]` say.
pub struct Ported {
    pub context: Context,
    /// The arguments that are those of `#[fixed]`.
    pub options: TokenStream,
    pub is_omitted: bool,
}

impl Ported {
    pub fn parse(arguments: TokenStream) -> Result<Self> {
        let mut context = Context { is_ported: true, ..Context::outside() };
        // Float code that calls a `from_f32` means a function that is converted too.
        for name in ["from_f32", "from_f64"] {
            Rc::make_mut(&mut context.survey).note(Fact::Conversion, name);
        }
        let mut ported = Self { context, options: TokenStream::new(), is_omitted: false };
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
        for argument in Vec::from_iter(arguments).split_inclusive(is_comma) {
            match argument
                .split_last()
                .filter(|(last, _)| is_comma(last))
                .map_or(argument, |it| it.1)
            {
                [TokenTree::Ident(word)] if word == "omit" => ported.is_omitted = true,
                [TokenTree::Ident(word)] if word == "bits" => {
                    Rc::make_mut(&mut ported.context.survey).note(Fact::Bits, TRANSMUTE)
                }
                [TokenTree::Ident(word), TokenTree::Group(list)]
                    if list.delimiter() == Delimiter::Parenthesis =>
                {
                    ported.hint(word, list.stream())?
                }
                _ => ported.options.extend(argument.iter().cloned()),
            }
        }
        Ok(ported)
    }

    /// The format that `fixgen port` names in one place, in a crate of its own.
    pub fn format() -> TokenStream {
        quote!(fixgen_format::Real)
    }

    fn hint(&mut self, kind: &Ident, list: TokenStream) -> Result<()> {
        let Context { scope, survey, .. } = &mut self.context;
        let names = || Punctuated::<Ident, Token![,]>::parse_terminated.parse2(list.clone());
        let mut note = |fact| {
            names().map(|names| names.iter().for_each(|name| Rc::make_mut(survey).note(fact, name)))
        };
        let mut declare = |origin: Origin| {
            let insert =
                |name: Ident| scope.insert(Namespace::Macro, name.to_string(), origin.clone());
            names().map(|names| names.into_iter().for_each(insert))
        };
        match kind.to_string().as_str() {
            "aliases" => note(Fact::FloatAlias),
            "foreign" => note(Fact::Foreign),
            "omit" => note(Fact::Omitted),
            "macros" => declare(Origin::Own),
            "opaque" => declare(Origin::PortedMacro),
            "imports" => {
                let trees = Punctuated::<UseTree, Token![,]>::parse_terminated.parse2(list)?;
                let items: Vec<Item> = trees.iter().map(|tree| parse_quote!(use #tree;)).collect();
                scope.declare_items(items.iter());
                Ok(())
            }
            _ => Err(syn::Error::new(
                kind.span(),
                format!("unknown argument `{kind}`; `fixgen port` writes these, so run it again"),
            )),
        }
    }
}

impl Context {
    /// Notes whether the ported code with this `text` works on the bits of floats, and may count them.
    pub fn note_bits(&mut self, text: &str) {
        let has_bits = self.survey.knows(Fact::Bits, TRANSMUTE)
            || ["from_bits", "to_bits"].iter().any(|name| text.contains(name));
        if has_bits && text.contains(SIZE_OF) {
            Rc::make_mut(&mut self.survey).note(Fact::Bits, SIZE_OF);
        }
    }
}

/// An import that an item must be told of, since its name alone does not show what it is.
#[derive(Clone, PartialEq, Eq)]
pub struct TellingImport {
    /// It matters to code that has one of these words.
    pub words: Vec<String>,
    /// What follows `use`.
    pub tree: String,
}

/// Those of the imports in `tree` that bear on the rewriting of other items.
pub fn telling_imports(tree: &UseTree) -> Vec<TellingImport> {
    let mut imports = Vec::new();
    flatten(tree, &[], &mut imports);
    let telling = |import| match import {
        Import::Glob { module } => {
            let mut words = crate::meaning::members(&module);
            words.retain(|name| !is_presumed(name));
            (!words.is_empty()).then(|| TellingImport { words, tree: module.join("::") + "::*" })
        }
        Import::Name { name, path } => {
            let is_renamed = path.last() != Some(&name);
            let is_evident = path.len() == 1 || is_presumed(&name) || vocabulary::is_float(&name);
            // A value of `f32` that needs telling becomes a constant where it is imported.
            let is_value =
                matches!(meaning(&words(&path)), Meaning::Associated(_) | Meaning::Constant(_));
            let is_telling = is_library(&path) && (is_renamed || !is_evident) && !is_value;
            let mut words = vec![name.clone()];
            if path.last().is_some_and(|last| last == "ToPrimitive") {
                words.extend(["to_f32", "to_f64"].map(String::from));
            }
            let tree =
                path.join("::") + &if is_renamed { format!(" as {name}") } else { "".into() };
            (is_telling && path.last().is_some_and(|last| last != "consts"))
                .then_some(TellingImport { words, tree })
        }
    };
    imports.into_iter().filter_map(telling).collect()
}

/// Whether the expansion has the compiler decide what this name is.
fn is_presumed(name: &str) -> bool {
    name == "consts" || vocabulary::is_constant(name) || vocabulary::libm(name).is_some()
}
