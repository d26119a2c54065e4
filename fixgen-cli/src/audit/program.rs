//! The crates of a build, linked into one program.

use std::collections::HashMap;
use std::mem::replace;
use std::path::Path;

use super::branches;
use super::build::{Build, Crate};
use super::code::{Action, Code, Exit, Files, Function, Location, Step, Symbol, SymbolId, Value};
use super::constants::Witnesses;
use super::notes::{Extent, Notes};
use super::owners::{Owner, real_path};

pub struct Program {
    pub code: Code,
    /// The notes of the workspace's crates, and of the others.
    pub own_notes: Notes,
    pub other_notes: Notes,
    pub witnesses: Witnesses,
    /// By file.
    owners: Vec<Owner>,
    /// By symbol: whether the workspace defines it, or can get at it in any way.
    is_live: Vec<bool>,
}

impl Program {
    pub fn link(build: Build) -> Self {
        let mut linker = Linker::default();
        build.crates.into_iter().for_each(|it| linker.add(it));
        let Linker { mut code, files, own_notes, other_notes, own_symbols, .. } = linker;
        code.files = files.paths;
        let witnesses = Witnesses::find(&code);
        branches::prune(&mut code);
        let owners = code.files.iter().map(|file| build.owners.of(file)).collect();
        let is_live = reachable(&code, own_symbols);
        Self { code, own_notes, other_notes, witnesses, owners, is_live }
    }

    pub fn symbol(&self, symbol: SymbolId) -> &Symbol {
        &self.code.symbols[symbol as usize]
    }

    pub fn path(&self, location: Location) -> &str {
        &self.code.files[location.file as usize]
    }

    /// Code with no place is the compiler's own.
    pub fn owner(&self, location: Option<Location>) -> &Owner {
        location.map_or(&Owner::Standard, |location| &self.owners[location.file as usize])
    }

    pub fn is_live(&self, symbol: SymbolId) -> bool {
        self.is_live[symbol as usize]
    }

    pub fn live_functions(&self) -> impl Iterator<Item = &Function> {
        self.code.functions.iter().filter(|function| self.is_live(function.symbol))
    }
}

impl Function {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.blocks.iter().flat_map(|block| &block.steps)
    }
}

#[derive(Default)]
struct Linker {
    code: Code,
    symbols: HashMap<String, SymbolId>,
    /// By symbol.
    is_defined: Vec<bool>,
    files: Files,
    /// The number of each file, by the spellings that have been met.
    spellings: HashMap<String, u32>,
    own_notes: Notes,
    other_notes: Notes,
    own_symbols: Vec<SymbolId>,
}

impl Linker {
    fn add(&mut self, Crate { summary, is_in_workspace }: Crate) {
        for module in summary.modules {
            let defined = self.add_module(module.code);
            if is_in_workspace {
                self.own_symbols.extend(defined);
            }
        }
        let files = summary.files.into_iter().map(|file| self.file(file)).collect();
        let notes = if is_in_workspace { &mut self.own_notes } else { &mut self.other_notes };
        Renumbering { symbols: Vec::new(), files }.append_notes(summary.notes, notes);
    }

    /// Gives the symbols that it defines.
    fn add_module(&mut self, Code { symbols, files, functions, globals }: Code) -> Vec<SymbolId> {
        let numbers = Renumbering {
            symbols: symbols.into_iter().map(|symbol| self.symbol(symbol)).collect(),
            files: files.into_iter().map(|file| self.file(file)).collect(),
        };
        let mut defined = Vec::new();
        for mut function in functions {
            numbers.function(&mut function);
            defined.push(function.symbol);
            // Crates repeat inline functions. But two programs may each export one of the same name.
            let is_first = !replace(&mut self.is_defined[function.symbol as usize], true);
            if !self.code.symbols[function.symbol as usize].name.starts_with("_R") {
                self.code.functions.push(Function { result: None, ..function });
            } else if is_first {
                self.code.functions.push(function);
            }
        }
        for mut global in globals {
            numbers.symbol(&mut global.symbol);
            global.pointers.iter_mut().for_each(|(_, symbol)| numbers.symbol(symbol));
            defined.push(global.symbol);
            self.code.globals.push(global);
        }
        defined
    }

    fn symbol(&mut self, symbol: Symbol) -> SymbolId {
        if let Some(&known) = self.symbols.get(&symbol.name) {
            return known;
        }
        let id = self.code.symbols.len() as SymbolId;
        if !symbol.name.is_empty() {
            self.symbols.insert(symbol.name.clone(), id);
        }
        self.code.symbols.push(symbol);
        self.is_defined.push(false);
        id
    }

    fn file(&mut self, path: String) -> u32 {
        *self.spellings.entry(path).or_insert_with_key(|path| {
            self.files.number(real_path(Path::new(path)).to_string_lossy().into())
        })
    }
}

/// The program's numbers for those of one module.
struct Renumbering {
    symbols: Vec<SymbolId>,
    files: Vec<u32>,
}

impl Renumbering {
    fn symbol(&self, symbol: &mut SymbolId) {
        *symbol = self.symbols[*symbol as usize];
    }

    fn location(&self, location: &mut Location) {
        location.file = self.files[location.file as usize];
    }

    fn extent(&self, extent: &mut Extent) {
        self.location(&mut extent.start);
        self.location(&mut extent.end);
    }

    fn value(&self, value: &mut Value) {
        match value {
            Value::Integer(_) => {}
            Value::TypeId(symbol) | Value::ResultOf(symbol) => self.symbol(symbol),
            Value::Equal(sides) => sides.iter_mut().for_each(|side| self.value(side)),
        }
    }

    fn function(&self, function: &mut Function) {
        self.symbol(&mut function.symbol);
        function.start.iter_mut().chain(&mut function.end).for_each(|at| self.location(at));
        function.result.iter_mut().for_each(|value| self.value(value));
        for block in &mut function.blocks {
            if let Exit::Switch { on, .. } = &mut block.exit {
                self.value(on);
            }
            for Step { action, at, between } in &mut block.steps {
                at.iter_mut().chain(between.iter_mut().flatten()).for_each(|at| self.location(at));
                if let Action::Call(symbol) | Action::Mention(symbol) = action {
                    self.symbol(symbol);
                }
            }
        }
    }

    fn append_notes(&self, mut notes: Notes, all: &mut Notes) {
        notes.regions.iter_mut().for_each(|(extent, _)| self.extent(extent));
        notes.macro_calls.iter_mut().for_each(|extent| self.extent(extent));
        notes.functions.iter_mut().for_each(|(extent, _)| self.extent(extent));
        notes.constants.iter_mut().for_each(|constant| self.location(&mut constant.at));
        notes.collisions.iter_mut().for_each(|(at, _)| self.location(at));
        all.collisions.extend(notes.collisions);
        all.regions.extend(notes.regions);
        all.macro_calls.extend(notes.macro_calls);
        all.functions.extend(notes.functions);
        all.constants.extend(notes.constants);
    }
}

/// By symbol: whether any chain of calls and addresses leads to it from one of the `roots`.
fn reachable(code: &Code, roots: Vec<SymbolId>) -> Vec<bool> {
    let mut uses = vec![Vec::new(); code.symbols.len()];
    for function in &code.functions {
        uses[function.symbol as usize].extend(function.steps().filter_map(
            |step| match step.action {
                Action::Call(symbol) | Action::Mention(symbol) => Some(symbol),
                _ => None,
            },
        ));
    }
    for global in &code.globals {
        uses[global.symbol as usize].extend(global.pointers.iter().map(|&(_, symbol)| symbol));
    }
    let (mut is_reached, mut pending) = (vec![false; uses.len()], roots);
    while let Some(symbol) = pending.pop() {
        if !replace(&mut is_reached[symbol as usize], true) {
            pending.append(&mut uses[symbol as usize]);
        }
    }
    is_reached
}
