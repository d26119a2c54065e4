//! `#[fixed(auto)]`: a format for every value, from the file that `fixgen tune` writes.
//!
//! [`analyse`] turns an item into a [`Graph`] of its floats and a template of the rest. [`Shapes`] carries
//! intervals through the graph, and `emit` fills the template with integers of just those sizes. The
//! command builds the same graphs, and chooses the formats as the intervals go.

mod arguments;
mod constant;
mod coverage;
mod emit;
mod file;
mod format;
mod graph;
mod infer;
mod shape;
mod shapes;
mod template;

use fixgen_definitions::Format;
use fixgen_definitions::tuning::{DRAFTS_VARIABLE, FILE_NAME};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Item, Result, parse_quote};

pub use arguments::is_auto;
pub use constant::Constant;
pub use coverage::shapes;
use emit::{Emitter, Numbers};
pub use file::{CODE_KEY, DECLARATIONS_KEY, DRAFT_KEY, Tuning, VERSION};
pub use format::{Entry, TunedFormat};
pub use graph::{Code, Graph, Kernel, Node, NodeId, Op, Pin, Section, Slot, SlotId, Stored};
pub use infer::{Analysis, analyse, declaration, item_key};
pub use shape::Shape;
pub use shapes::{Chooser, Shapes, Unfit};

use crate::expansion::{Build, Expansion, Extent, Note};
use crate::syntax::{allow, compile_error};

/// The wide format while the command runs the code in floats.
const RECORDED_WIDE: Format = Format::LONG;

/// Expands `#[fixed(arguments)] item`, given the tuner's `file` at `path` or what is wrong with it.
pub fn expand(
    arguments: TokenStream,
    item: TokenStream,
    file: std::result::Result<&Tuning, &str>,
    path: Option<&str>,
    build: Build,
) -> Expansion {
    let notes = Extent::of(item.clone())
        .filter(|_| build == Build::Audited)
        .map(Note::Converted)
        .into_iter()
        .collect();
    let code = crate::limits::check(item.clone())
        .and_then(|()| expand_item(arguments, syn::parse2(item)?, file, path));
    Expansion { code: code.unwrap_or_else(|error| compile_error(&error)), notes }
}

fn expand_item(
    arguments: TokenStream,
    mut item: Item,
    file: std::result::Result<&Tuning, &str>,
    path: Option<&str>,
) -> Result<TokenStream> {
    let (empty, key) = (Tuning::empty(), item_key(&item));
    let tuning = file.unwrap_or(&empty);
    let is_declared_as = |source: &String| {
        syn::parse_str(source)
            .is_ok_and(|stored| words(&declaration(&stored)) == words(&declaration(&item)))
    };
    let error = match file {
        Err(message) => Some(message.into()),
        _ if tuning.declarations.get(&key).is_some_and(|source| !is_declared_as(source)) => {
            Some(format!("other items were tuned for another `{key}` than this; run `fixgen tune` again"))
        }
        Ok(Tuning { draft: Some(draft), .. }) if !draft.first_sites.contains_key(&key) => {
            Some("`fixgen tune` finds items by reading the package's files; write this one outside any macro".into())
        }
        Ok(_) => None,
    };
    let after = track(&mut item, path);
    let Analysis { graph, template, .. } = analyse(arguments.clone(), &item, tuning)?;
    let first_site = tuning.draft.as_ref().and_then(|draft| draft.first_sites.get(&key).copied());
    let emit = |template, numbers, wide, first_site| {
        Emitter { graph: &graph, template, numbers, wide, first_site }.fill(&template.item)
    };
    let pins = coverage::pins(&graph, tuning);
    let shapes = match error {
        None if tuning.draft.as_ref().is_some_and(|draft| draft.is_in_floats) => {
            let code = emit(&template, Numbers::Floats(&pins), RECORDED_WIDE, first_site);
            return Ok(quote!(#[allow(warnings)] #code #after));
        }
        None => shapes(&graph, tuning),
        Some(message) => Err(Error::new(Span::call_site(), message)),
    };
    Ok(match shapes {
        Ok(shapes) => {
            let code = emit(&template, Numbers::Integers(&shapes), tuning.wide, first_site);
            quote!(#code #after)
        }
        // The item stays, so that its users have no errors of their own.
        Err(error) => {
            let mut pins = vec![None; graph.slots.len()];
            for (class, members) in graph.classes().iter().enumerate() {
                pins[class] =
                    members.iter().filter_map(|&slot| graph.slots[slot].pin).max().map(Pin::entry);
            }
            let (error, code) = (
                compile_error(&error),
                emit(&template, Numbers::Missing(&pins), RECORDED_WIDE, None),
            );
            quote!(#error #[allow(warnings)] #code)
        }
    })
}

fn words(source: &str) -> String {
    source.split_whitespace().collect()
}

/// Has the compiler build the item again when the file or the command's draft changes. What cannot stand
/// inside the item is given back.
fn track(item: &mut Item, path: Option<&str>) -> TokenStream {
    let file = path.into_iter();
    let tracker: Item = parse_quote! {
        #[doc = #FILE_NAME]
        const _: () = { let _ = (option_env!(#DRAFTS_VARIABLE), #(include_bytes!(#file))*); };
    };
    match item {
        // It may be a method, beside which no unnamed constant can stand.
        Item::Fn(function) => {
            let mut tracker = tracker;
            allow(&mut tracker, &quote!(warnings));
            function.block.stmts.insert(0, syn::Stmt::Item(Item::Verbatim(quote!(#tracker))));
            TokenStream::new()
        }
        _ => quote!(#tracker),
    }
}
