//! Works out the types of an item, as far as its floats go, and builds their [`Graph`].
//!
//! It knows the item's own declarations, and the arrays, iterators and options of the standard library.
//! A function that hands a float to anything else is *unseen*: it goes to the rewriter in the wide format,
//! along with all that it names. The rest of the code keeps its text, with a hole for each float type and
//! for each tree of float operations.

mod blocks;
mod calls;
mod containers;
mod declarations;
mod expressions;
mod functions;
mod interfaces;
mod items;
mod lowering;
mod macros;
mod methods;
mod names;
mod numbers;
mod operators;
mod outputs;
mod patterns;
mod state;
mod sums;
mod text;
mod types;
mod unification;
mod unseen;

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Item, Result};

use super::arguments::Arguments;
use super::file::Tuning;
use super::graph::{Code, Graph};
use super::template::Template;
pub use interfaces::{declaration, item_key};
use state::Inference;

/// One annotated item, taken apart.
pub struct Analysis {
    /// Its floats.
    pub graph: Graph,
    /// The declarations of other items that it uses, by their keys in the file.
    pub borrowed: Vec<String>,
    pub(super) template: Template,
}

/// Takes `item` apart. Of the `tuning` it reads the declarations, and which code must stay wide.
pub fn analyse(arguments: TokenStream, item: &Item, tuning: &Tuning) -> Result<Analysis> {
    let arguments = Arguments::of_outermost(arguments)?;
    // A function that turns out unseen has already left its traces, so all is done again without it.
    let mut unseen = BTreeMap::new();
    loop {
        let known = unseen.len();
        let mut inference = Inference::new(&arguments, tuning, unseen);
        let mut item = item.clone();
        inference.declare_all(&mut item)?;
        inference.define_all()?;
        if inference.unseen.len() == known {
            return Ok(inference.finish(&item));
        }
        unseen = inference.unseen;
    }
}

impl Inference<'_> {
    fn finish(mut self, item: &Item) -> Analysis {
        for (&section, &hash) in &self.hashes {
            self.graph.sections[section].code = Code::Seen(hash);
        }
        self.template.item = item.to_token_stream();
        Analysis {
            graph: self.graph,
            borrowed: self.declarations.borrowed,
            template: self.template,
        }
    }
}
