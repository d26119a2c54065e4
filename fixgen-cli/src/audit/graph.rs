//! The call graph, with what the audit looks for at its ends.

use std::collections::HashMap;

use super::code::{Action, Function, Location, Step, Symbol, SymbolId};
use super::dispatch::{DROP_SLOT, Dispatch, IndirectCall, Method, handed_out};
use super::ir::has_float;
use super::names::{Name, is_mangled};
use super::notes::Mode;
use super::owners::Owner;
use super::program::Program;
use super::regions::Regions;
use crate::sources::Sources;

/// A symbol or, numbered after those, all the indirect calls that look alike.
pub type Node = u32;

pub struct Graph<'a> {
    pub edges: Vec<Edge<'a>>,
    pub node_count: usize,
}

pub struct Edge<'a> {
    pub from: Node,
    pub to: Target<'a>,
    pub side: Side,
    pub at: Option<Location>,
    /// The call of the macro that `at` is in.
    pub macro_call: Option<Location>,
}

/// Whose line an edge starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Annotated,
    /// The workspace's other code.
    Plain,
    Runtime,
    /// A dependency's code for a data format. Its callees count only if they are the workspace's.
    DataFormat,
    /// Any other dependency, the standard library, or no line at all.
    Foreign,
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Node(Node),
    Hazard(Hazard<'a>),
}

#[derive(Clone, Copy)]
pub enum Hazard<'a> {
    /// By LLVM's name for it.
    Operation(&'a str),
    /// The edge starts from a function that is not in the build, and takes or gives a float.
    FloatFunction,
    BitCast,
    /// The edge starts from a function of another language.
    ForeignFunction,
    Assembly,
    /// An indirect call that no function of the build fits.
    UnknownCallee,
}

impl<'a> Graph<'a> {
    pub fn new(program: &'a Program, regions: &Regions, sources: &mut Sources) -> Self {
        let mut definers = vec![None; program.code.symbols.len()];
        program
            .code
            .functions
            .iter()
            .for_each(|it| definers[it.symbol as usize] = Some(program.owner(it.start)));
        let mut builder = Builder {
            graph: Self { edges: Vec::new(), node_count: program.code.symbols.len() },
            program,
            regions,
            sources,
            dispatch: Dispatch::new(program),
            indirect_calls: HashMap::new(),
            definers,
        };
        program.live_functions().for_each(|function| builder.add_function(function));
        for global in program.code.globals.iter().filter(|global| program.is_live(global.symbol)) {
            for symbol in handed_out(program, global) {
                builder.join(global.symbol, Target::Node(symbol));
            }
        }
        for (symbol, declared) in (0..).zip(&program.code.symbols) {
            if program.is_live(symbol) && builder.definers[symbol as usize].is_none() {
                outside_hazard(declared)
                    .into_iter()
                    .for_each(|it| builder.join(symbol, Target::Hazard(it)));
            }
        }
        builder.graph
    }
}

struct Builder<'a, 'b> {
    graph: Graph<'a>,
    program: &'a Program,
    regions: &'b Regions,
    sources: &'b mut Sources,
    dispatch: Dispatch<'a>,
    /// The node of each, unless it leads nowhere.
    indirect_calls: HashMap<IndirectCall, Option<Node>>,
    /// By symbol: whose function it is, if the build has its body.
    definers: Vec<Option<&'a Owner>>,
}

impl<'a> Builder<'a, '_> {
    /// Adds an edge that has no place in the source.
    fn join(&mut self, from: Node, to: Target<'a>) {
        self.graph.edges.push(Edge { from, to, side: Side::Foreign, at: None, macro_call: None });
    }

    fn add_function(&mut self, function: &'a Function) {
        let program = self.program;
        let (outer, name) = (self.regions.mode_of(function), &program.symbol(function.symbol).name);
        let owner = program.owner(function.start);
        let unannotated = match owner {
            Owner::Workspace => Side::Plain,
            _ if is_data_format(name) => Side::DataFormat,
            Owner::Runtime if !is_float_helper(name) => Side::Runtime,
            _ => Side::Foreign,
        };
        for step in function.steps() {
            let standing = self.regions.standing(step, outer);
            let is_in_workspace = *program.owner(step.at) == Owner::Workspace;
            let side = match standing.mode {
                Some(Mode::InFloats) => continue,
                Some(Mode::Converted) => Side::Annotated,
                None if is_in_workspace => Side::Plain,
                None => unannotated,
            };
            let Some(to) = self.target(function, step, side) else { continue };
            // A step that another crate's macro wrote is shown at the call of that macro.
            let (at, macro_call) = match step.between {
                Some([before, _]) if !is_in_workspace && program.owner(step.at) != owner => {
                    (Some(standing.macro_call.unwrap_or(before)), None)
                }
                _ => (step.at.or(function.start), standing.macro_call),
            };
            self.graph.edges.push(Edge { from: function.symbol, to, side, at, macro_call });
        }
    }

    fn target(&mut self, function: &Function, step: &'a Step, side: Side) -> Option<Target<'a>> {
        let is_std =
            side == Side::Foreign && *self.program.owner(function.start) == Owner::Standard;
        let hazard = match &step.action {
            &Action::Call(symbol) | &Action::Mention(symbol) => {
                let is_harmless = match side {
                    Side::Runtime => {
                        self.definers[symbol as usize] != Some(&Owner::Runtime)
                            && is_runtimes_own_float_call(self.program.symbol(symbol))
                    }
                    // What the standard library asks of the system is no concern of the user's.
                    _ => is_std && self.is_foreign_function(symbol),
                };
                return (!is_harmless).then_some(Target::Node(symbol));
            }
            Action::Dispatch { slot, signature } => {
                let method = self.method(function, step, *slot, is_std);
                let is_closure = matches!(method, Method::Standard { arguments: Some(_), .. });
                let call = IndirectCall { slot: *slot, signature: signature.clone(), method };
                if let Some(node) = self.indirect_call(call) {
                    return Some(Target::Node(node));
                }
                // The standard library makes trait objects of its own, as for formatting.
                let is_users = *slot != Some(DROP_SLOT) && (!is_std || is_closure);
                is_users.then_some(Hazard::UnknownCallee)?
            }
            Action::Float(operation) => Hazard::Operation(operation),
            Action::BitCast => Hazard::BitCast,
            Action::Assembly => (!is_std).then_some(Hazard::Assembly)?,
        };
        (side != Side::Runtime).then_some(Target::Hazard(hazard))
    }

    fn is_foreign_function(&self, symbol: SymbolId) -> bool {
        self.definers[symbol as usize].is_none()
            && matches!(outside_hazard(self.program.symbol(symbol)), Some(Hazard::ForeignFunction))
    }

    fn method(
        &mut self,
        function: &Function,
        step: &Step,
        slot: Option<u32>,
        is_std: bool,
    ) -> Method {
        if slot.is_some() && is_std {
            return Method::called_by_std(&Name::of(&self.program.symbol(function.symbol).name));
        }
        let mut written = || {
            let at = step.at.filter(|_| slot.is_some_and(|slot| slot != DROP_SLOT))?;
            let file = self.sources.load(self.program.path(at));
            let line = self.sources.lines(&file).get(at.line as usize - 1)?;
            let (before, after) = line.split_at_checked((at.column as usize).checked_sub(1)?)?;
            Some(Method::written(before, after))
        };
        written().unwrap_or(Method::Unknown)
    }

    fn indirect_call(&mut self, call: IndirectCall) -> Option<Node> {
        if let Some(&node) = self.indirect_calls.get(&call) {
            return node;
        }
        let targets = self.dispatch.targets(&call);
        let node = (!targets.is_empty()).then_some(self.graph.node_count as Node);
        self.indirect_calls.insert(call, node);
        let node = node?;
        self.graph.node_count += 1;
        targets.into_iter().for_each(|target| self.join(node, Target::Node(target)));
        Some(node)
    }
}

/// Judges a symbol that no crate of the build defines: data, precompiled Rust, or C.
fn outside_hazard(symbol: &Symbol) -> Option<Hazard<'static>> {
    // A parsed float comes back inside a `Result`, which the signature shows as an integer.
    let parses = |name: &str| name.contains("FromStr") && is_about_float(&Name::of(name));
    if has_float(&symbol.signature) || parses(&symbol.name) {
        Some(Hazard::FloatFunction)
    } else {
        (!symbol.signature.is_empty() && !is_mangled(&symbol.name))
            .then_some(Hazard::ForeignFunction)
    }
}

/// Whether it is a method of `f32` or `f64`, in the spelling of either kind of symbol.
fn is_about_float(name: &Name) -> bool {
    ["f32", "f64"].iter().any(|float| {
        let is_in = |text: String| name.as_str().contains(&text);
        name.as_str()
            .strip_prefix('<')
            .and_then(|it| it.strip_prefix(float))
            .is_some_and(|it| it.starts_with(['>', ' ']))
            || is_in(format!("<impl {float}>"))
            || is_in(format!(" for {float}>"))
    })
}

/// Whether the runtime calls this for a conversion or a guess of its own. What it runs for the user,
/// such as the `*` of two real floats, is a method of one of the standard traits.
fn is_runtimes_own_float_call(callee: &Symbol) -> bool {
    let name = Name::of(&callee.name);
    match name.implemented_trait() {
        Some(implemented) => implemented.starts_with("num_traits::cast::"),
        None => is_about_float(&name) || name.as_str().starts_with("core::core_arch::"),
    }
}

/// `rsqrt::fast_f32` and its kin are the runtime's only functions from floats to floats.
fn is_float_helper(symbol: &str) -> bool {
    symbol.contains("fast_f") && Name::of(symbol).last().starts_with("fast_f")
}

/// Whether it implements one of serde's traits. A format such as JSON reads any number as a float
/// if it has a point, so every derived `Deserialize` can reach that code. It counts as a conversion.
fn is_data_format(symbol: &str) -> bool {
    let is_serdes = |path: &str| path.starts_with("serde::") || path.starts_with("serde_core::");
    symbol.contains("serde") && Name::of(symbol).implemented_trait().is_some_and(is_serdes)
}
