//! An item with holes in it, which are filled once the formats are known.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};

use super::graph::{NodeId, SlotId};
use crate::options::Policy;

const PREFIX: &str = "__fixgen_hole_";

/// The name that stands for the hole with this index.
pub fn hole_name(index: usize, span: Span) -> Ident {
    Ident::new(&format!("{PREFIX}{index}"), span)
}

/// The reverse.
pub fn hole_index(name: &str) -> Option<usize> {
    name.strip_prefix(PREFIX)?.parse().ok()
}

#[derive(Default)]
pub struct Template {
    pub item: TokenStream,
    pub holes: Vec<Hole>,
    /// The code behind a node that reads a slot or an integer.
    pub sources: HashMap<NodeId, TokenStream>,
    /// The variable that a `Let` node declares.
    pub variables: HashMap<NodeId, Ident>,
    /// The nodes of compound assignments whose right side may change their left.
    pub right_first: Vec<NodeId>,
    /// The path of the `fixgen` crate.
    pub fixgen: TokenStream,
}

pub enum Hole {
    /// The type of a slot.
    Type(SlotId),
    /// The name of the wide format.
    Wide,
    /// The number of a site, in a build for the command.
    Site(NodeId),
    Tree(Tree),
    Code(TokenStream),
    /// A loop that only adds a product to a variable, and so may become one call.
    Sum(Box<SumLoop>),
    /// Code, and what takes its place in a build for the command.
    Probed {
        plain: TokenStream,
        probed: TokenStream,
    },
    /// A function in one format. Beside an error it has no body, since the types that it uses may be unknown.
    Unseen {
        code: TokenStream,
        stub: TokenStream,
    },
}

/// The code of a node that gives no float, with its operands.
pub struct Tree {
    pub root: NodeId,
    pub policy: Policy,
    /// Whether it is in a constant or a `const fn`, where nothing can be recorded.
    pub is_const: bool,
    /// Statements that use the imports which the tree replaces.
    pub mentions: TokenStream,
}

/// `for pattern in source { place = tree; }`
pub struct SumLoop {
    pub pattern: TokenStream,
    pub source: TokenStream,
    pub place: TokenStream,
    /// The index of the tree's hole.
    pub tree: usize,
}
