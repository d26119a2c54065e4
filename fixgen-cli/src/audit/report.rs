//! Runs the audit on a build, and puts what it finds into words.

use std::collections::{BTreeSet, HashSet};

use fixgen_definitions::audit::{VANISHED, WITNESS};

use super::build::Build;
use super::code::Location;
use super::constants::complaint;
use super::finding::{Finding, Frame, Kind};
use super::graph::{Edge, Graph, Hazard, Side, Target};
use super::names::Name;
use super::notes::{Extent, Mode};
use super::owners::Owner;
use super::program::Program;
use super::regions::Regions;
use super::search::{Search, Way};
use crate::sources::{Place, Sources};

/// How each way out ends.
const HARMLESS: &str = "if the result never reaches your state";

pub struct Report {
    /// By kind, then by place.
    pub(super) findings: Vec<Finding>,
    /// The annotated functions that were looked at. A generic one counts once.
    pub(super) functions: usize,
}

impl Report {
    /// `None` if the build has no annotated code.
    pub fn new(build: Build, sources: &mut Sources) -> Option<Self> {
        let program = Program::link(build);
        let regions = Regions::new([&program.own_notes, &program.other_notes]);
        let (mut annotated, mut named) = (BTreeSet::new(), HashSet::new());
        for function in program.live_functions() {
            if let (Some(start), Some(Mode::Converted)) =
                (function.start, regions.mode_of(function))
            {
                annotated.insert((start, function.end));
                let name = Name::of(&program.symbol(function.symbol).name);
                if !name.last().starts_with('{') && ![WITNESS, VANISHED].contains(&name.last()) {
                    named.insert((start, function.end));
                }
            }
        }
        let is_converted = |&(_, mode): &(_, Mode)| mode == Mode::Converted;
        if annotated.is_empty() && !program.own_notes.regions.iter().any(is_converted) {
            return None;
        }

        let graph = Graph::new(&program, &regions, sources);
        let mut writer = Writer { program: &program, sources };
        let mut findings: Vec<_> =
            Search::new(&graph).ways().iter().filter_map(|way| writer.hazard(way)).collect();
        findings.extend(writer.constants(&annotated));
        findings.extend(writer.collisions());
        findings.extend(writer.uncompiled_functions(&regions));
        findings
            .sort_by(|a, b| (a.kind, &a.place, &a.message).cmp(&(b.kind, &b.place, &b.message)));
        findings.dedup_by(|a, b| (a.kind, &a.place) == (b.kind, &b.place));
        // A place with an error needs no warning about the calls from there too.
        let errors = findings.iter().filter(|finding| finding.kind.is_error());
        let errors: BTreeSet<_> = errors.map(|finding| finding.place.clone()).collect();
        findings.retain(|finding| finding.kind.is_error() || !errors.contains(&finding.place));
        Some(Self { findings, functions: named.len() })
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.kind.is_error()).count()
    }

    pub fn warnings(&self) -> usize {
        self.findings.len() - self.errors()
    }
}

struct Writer<'a> {
    program: &'a Program,
    sources: &'a mut Sources,
}

impl Writer<'_> {
    /// As an editor counts it: in characters.
    fn place(&mut self, location: Location) -> Place {
        let (file, line) = (self.sources.load(self.program.path(location)), location.line as usize);
        let place = Place { file, line, column: location.column.max(1) as usize };
        let before = self.sources.line(&place).and_then(|line| line.get(..place.column - 1));
        Place { column: before.map_or(place.column, |before| before.chars().count() + 1), ..place }
    }

    /// The function that `edge` starts from. Data and indirect calls are none.
    fn function(&self, edge: &Edge<'_>) -> Option<String> {
        let symbol = self.program.code.symbols.get(edge.from as usize)?;
        (!symbol.signature.is_empty()).then(|| Name::of(&symbol.name).short())
    }

    fn frames(&mut self, edges: &[&Edge<'_>]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for edge in edges {
            let Some(function) = self.function(edge) else { continue };
            let at = edge.macro_call.or(edge.at);
            let place = at.filter(|&at| {
                !matches!(self.program.owner(Some(at)), Owner::Standard | Owner::Runtime)
            });
            let is_indirect = matches!(edge.to, Target::Node(node) if node as usize >= self.program.code.symbols.len());
            frames.push(Frame { function, place: place.map(|at| self.place(at)), is_indirect });
        }
        frames
    }

    fn hazard(&mut self, way: &Way<'_>) -> Option<Finding> {
        let (culprit, below) = (way.edges[way.culprit], &way.edges[way.culprit + 1..]);
        // A place in a macro's definition is reached by the call of that macro.
        let callers = &way.edges[..way.culprit + usize::from(culprit.macro_call.is_some())];
        let (function, last) = (self.function(culprit)?, self.function(way.edges.last()?));
        let dependency = below.iter().find_map(|edge| match self.program.owner(edge.at) {
            Owner::Dependency(name) => Some(name),
            _ => None,
        });
        let subject = describe(way.hazard, last.as_deref().unwrap_or_default());
        let message = match dependency {
            Some(dependency) => format!("{subject} in `{dependency}`"),
            None => subject,
        };
        let help = match (way.kind, dependency) {
            (Kind::BitCast, _) => "a real float is left here; `to_raw` and `from_raw` give the bits \
                                   of a fixed-point number"
                .into(),
            (Kind::Unfollowed, _) if matches!(way.hazard, Hazard::UnknownCallee) => {
                "audit a program or a test that supplies it, as with `fixgen audit -- --all-targets`".into()
            }
            (Kind::Unfollowed, _) => {
                format!("check that it computes in integers, or put the call in `float!` {HARMLESS}")
            }
            (_, Some(dependency)) => format!(
                "compute this in fixed point without `{dependency}`, or put it in `float!` {HARMLESS}"
            ),
            _ if culprit.side == Side::Annotated => format!(
                "put `#[fixed]` on the type or function that this float comes from, convert it with \
                 `from_f32`, or use `float!` {HARMLESS}"
            ),
            // A method of a trait may be derived, and then has no text to annotate.
            _ if function.contains(" as ") => {
                format!("put `#[fixed]` on this item and its types, or `#[fixed(skip)]` {HARMLESS}")
            }
            _ => format!(
                "put `#[fixed]` on `{}`, or `#[fixed(skip)]` {HARMLESS}",
                function.split("::{").next().unwrap_or(&function)
            ),
        };
        Some(Finding {
            kind: way.kind,
            place: self.place(culprit.at?),
            message,
            help,
            callers: self.frames(callers),
            function: Some(function),
            callees: self.frames(below),
        })
    }

    /// Of a dependency's constants, only those in the `annotated` functions that the workspace uses.
    fn constants(&mut self, annotated: &BTreeSet<(Location, Option<Location>)>) -> Vec<Finding> {
        let mut bodies: Vec<_> =
            annotated.iter().filter_map(|&(start, end)| Some(start..end?)).collect();
        bodies.dedup_by(|inner, outer| outer.contains(&inner.start) && outer.contains(&inner.end));
        let is_used = |at: Location| {
            bodies[..bodies.partition_point(|body| body.start <= at)]
                .last()
                .is_some_and(|it| it.contains(&at))
        };
        let program = self.program;
        let others = program.other_notes.constants.iter().filter(|constant| is_used(constant.at));
        let complaints = program.own_notes.constants.iter().chain(others).filter_map(|constant| {
            Some((constant.at, complaint(constant, program.witnesses.format(constant)?)?))
        });
        let products = program.witnesses.vanished.iter().map(|&at| {
            let help = "that suits a tolerance; for anything else, rescale it or choose more fraction bits";
            (at, ("this constant rounds to zero, and is one step".into(), help.into()))
        });
        complaints
            .chain(products)
            .map(|(at, (message, help))| self.remark(Kind::Constant, at, message, help))
            .collect()
    }

    fn collisions(&mut self) -> Vec<Finding> {
        let notes = [&self.program.own_notes, &self.program.other_notes];
        let help =
            "both floats are one type now; check that the second suits code written for the first";
        let remark = |(at, [dropped, kept]): &(Location, [String; 2])| {
            let message = format!("`{dropped}` is dropped for `{kept}`, whose body differs");
            self.remark(Kind::Collision, *at, message, help.into())
        };
        notes.into_iter().flat_map(|notes| &notes.collisions).map(remark).collect()
    }

    fn uncompiled_functions(&mut self, regions: &Regions) -> Vec<Finding> {
        let program = self.program;
        let places =
            program.code.functions.iter().flat_map(|it| it.start.into_iter().chain(it.end));
        let lines: HashSet<_> = places.map(|at| (at.file, at.line)).collect();
        let uncompiled = program.own_notes.functions.iter().filter(|(extent, _)| {
            let is_compiled = |at: Location| lines.contains(&(at.file, at.line));
            regions.mode_at(extent.start) == Some(Mode::Converted)
                && !is_compiled(extent.start)
                && !is_compiled(extent.end)
        });
        let help = "a generic function has code only for the types that it is called with; call it \
                    from a test, and run `fixgen audit -- --all-targets`";
        let remark = |(extent, name): &(Extent, String)| {
            let message = format!("nothing in this build uses `{name}`");
            self.remark(Kind::Uncompiled, extent.start, message, help.into())
        };
        uncompiled.map(remark).collect()
    }

    /// A finding with no chain of calls.
    fn remark(&mut self, kind: Kind, at: Location, message: String, help: String) -> Finding {
        let (place, callers, callees) = (self.place(at), Vec::new(), Vec::new());
        Finding { kind, place, message, help, callers, function: None, callees }
    }
}

/// `function` is the one that the hazard is in.
fn describe(hazard: Hazard<'_>, function: &str) -> String {
    match hazard {
        Hazard::Operation(operation) => describe_operation(operation),
        Hazard::FloatFunction => format!("a call of the float function `{function}`"),
        Hazard::BitCast => "a cast between a float and its bits".into(),
        Hazard::ForeignFunction => format!("a call of the foreign function `{function}`"),
        Hazard::Assembly => "inline assembly".into(),
        Hazard::UnknownCallee => "an indirect call that no function of this build fits".into(),
    }
}

/// An intrinsic is named `llvm.sin.f32`, or `llvm.x86.sse.max.ps`.
fn describe_operation(operation: &str) -> String {
    let intrinsic = operation.strip_prefix("llvm.");
    let words = match intrinsic.and_then(|name| name.split('.').next()).unwrap_or(operation) {
        "fadd" => "a float addition",
        "fsub" => "a float subtraction",
        "fmul" => "a float multiplication",
        "fdiv" => "a float division",
        "frem" => "a float remainder",
        "fneg" => "a float negation",
        "fcmp" => "a float comparison",
        "fptosi" | "fptoui" => "a cast from a float",
        "sitofp" | "uitofp" => "a cast to a float",
        "fpext" | "fptrunc" => "a cast between floats",
        "asm" => "inline assembly on floats",
        "x86" | "aarch64" | "arm" | "wasm" | "vector" => "a vector float instruction",
        function => return format!("a float `{function}`"),
    };
    words.into()
}
