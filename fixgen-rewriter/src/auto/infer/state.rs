//! What the inference keeps track of.

use std::collections::{BTreeMap, HashMap};
use std::mem::take;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Expr};

use super::declarations::Declarations;
use super::types::{Ty, Variable};
use crate::auto::arguments::Arguments;
use crate::auto::constant::Constant;
use crate::auto::file::Tuning;
use crate::auto::graph::{Graph, Node, NodeId, Op, SlotId};
use crate::auto::template::{Hole, Template, Tree, hole_name};
use crate::options::Policy;

/// Why the inference of a function stops.
pub enum Stop {
    /// It cannot follow a float here.
    Unseen(String),
    /// The code is wrong.
    Refused(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub type Seen<T> = Result<T, Stop>;

pub fn unseen<T>(reason: impl Into<String>) -> Seen<T> {
    Err(Stop::Unseen(reason.into()))
}

/// What an expression gives.
#[derive(Clone)]
pub enum Value {
    /// A float that is known by now, and its text. It becomes a node when it meets one that is not.
    Constant(Constant, String),
    /// A float that is computed, and has no type until it is stored.
    Number(NodeId),
    /// Anything with a type. The expression stays.
    Typed(Ty),
}

/// A name in a function.
#[derive(Clone)]
pub struct Local {
    pub value: Value,
    /// For a variable that holds one float in a slot of its own: how many loops were around its `let`.
    pub loops: Option<usize>,
    /// The declared range of an integer.
    pub range: Option<[Constant; 2]>,
}

/// The function or constant that is being inferred.
#[derive(Default)]
pub struct Frame {
    /// An index into the declarations' definitions.
    pub definition: usize,
    pub section: usize,
    pub scopes: Vec<HashMap<String, Local>>,
    /// The most rounds of each loop around the code, where that is known. A closure counts as a loop.
    pub loops: Vec<Option<u64>>,
    /// The label and the type of each `loop` and labelled block around it.
    pub breaks: Vec<(Option<String>, Ty)>,
    /// What the function and each closure around the code return.
    pub results: Vec<Ty>,
    pub is_const: bool,
    pub is_test: bool,
    /// Whether an assignment has become a `let`.
    pub shadows: bool,
    pub mentions: TokenStream,
}

pub struct Inference<'a> {
    pub arguments: &'a Arguments,
    pub tuning: &'a Tuning,
    pub graph: Graph,
    pub template: Template,
    pub declarations: Declarations,
    pub variables: Vec<Variable>,
    /// The definitions that cannot be seen through, and why.
    pub unseen: BTreeMap<usize, String>,
    pub frame: Frame,
    /// The definitions whose inference has begun and not ended.
    pub active: Vec<usize>,
    /// How deep the expression is, across those.
    pub depth: usize,
    /// For each section, the hash of its arithmetic so far.
    pub hashes: HashMap<usize, u32>,
}

impl<'a> Inference<'a> {
    pub fn new(
        arguments: &'a Arguments,
        tuning: &'a Tuning,
        unseen: BTreeMap<usize, String>,
    ) -> Self {
        let fixgen = arguments.krate.clone().unwrap_or_else(|| quote!(::fixgen));
        Self {
            arguments,
            tuning,
            graph: Graph::default(),
            template: Template { fixgen, ..Template::default() },
            declarations: Declarations::default(),
            variables: Vec::new(),
            unseen,
            frame: Frame::default(),
            active: Vec::new(),
            depth: 0,
            hashes: HashMap::new(),
        }
    }

    /// The path of what the expansion calls.
    pub fn runtime(&self) -> TokenStream {
        let fixgen = &self.template.fixgen;
        quote!(#fixgen::__private::tuned)
    }

    pub fn hole(&mut self, hole: Hole, span: Span) -> TokenStream {
        self.template.holes.push(hole);
        hole_name(self.template.holes.len() - 1, span).into_token_stream()
    }

    pub fn policy(&self) -> Policy {
        self.declarations.definitions[self.frame.definition].context.policy
    }

    /// The code of the tree under `root`.
    pub fn tree(&mut self, root: NodeId) -> Expr {
        let (policy, is_const) = (self.policy(), self.frame.is_const);
        let tree = Tree { root, policy, is_const, mentions: take(&mut self.frame.mentions) };
        Expr::Verbatim(self.hole(Hole::Tree(tree), self.graph.nodes[root].span))
    }

    /// Adds `text` to what tells whether the current section has changed. This is FNV-1a.
    pub fn hash(&mut self, text: &str) {
        let hash = self.hashes.entry(self.frame.section).or_insert(0x811c_9dc5);
        *hash = text
            .bytes()
            .chain([0])
            .fold(*hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    }

    pub fn node(&mut self, op: Op, operands: &[NodeId], text: &str, span: Span) -> Seen<NodeId> {
        let is_copy = matches!(
            op,
            Op::Constant(_) | Op::Limit { .. } | Op::Read(_) | Op::Store(..) | Op::Within(_)
        );
        if self.frame.is_const && !is_copy {
            return unseen(format!(
                "`{text}` may be computed by the compiler, which records nothing"
            ));
        }
        let section = self.frame.section;
        let name = match op {
            // A variable has its bare name.
            Op::Read(_) => self.graph.unique(section, &format!("({text})")),
            Op::Store(..) | Op::Output(_) => text.into(),
            _ => self.graph.unique(section, text),
        };
        match &op {
            Op::Output(_) => {}
            Op::Constant(constant) => self.hash(&constant.to_f64().to_bits().to_string()),
            Op::Integer([low, high]) => self.hash(&format!("{name} {low} {high}")),
            Op::Scale(power) => self.hash(&format!("{name} {power}")),
            Op::Within(range) => {
                self.hash(&format!("{:?}", range.each_ref().map(|end| end.to_f64().to_bits())))
            }
            _ => self.hash(&name),
        }
        self.graph.nodes.push(Node { op, operands: operands.to_vec(), section, name, span });
        Ok(self.graph.nodes.len() - 1)
    }

    pub fn slot(&mut self, name: &str, span: Span) -> SlotId {
        self.graph.slot(self.frame.section, name, span)
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.frame.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    pub fn bind(&mut self, name: String, local: Local) {
        self.frame.scopes.last_mut().expect("code is in a scope").insert(name, local);
    }

    /// Runs `infer` in a scope of its own.
    pub fn scoped<T>(&mut self, infer: impl FnOnce(&mut Self) -> Seen<T>) -> Seen<T> {
        self.frame.scopes.push(HashMap::new());
        let result = infer(self);
        self.frame.scopes.pop();
        result
    }

    /// The same for code that runs up to `rounds` times.
    pub fn repeated<T>(
        &mut self,
        rounds: Option<u64>,
        infer: impl FnOnce(&mut Self) -> Seen<T>,
    ) -> Seen<T> {
        self.frame.loops.push(rounds);
        let result = self.scoped(infer);
        self.frame.loops.pop();
        result
    }
}

impl Local {
    pub fn of(ty: Ty) -> Self {
        Self { value: Value::Typed(ty), loops: None, range: None }
    }
}
