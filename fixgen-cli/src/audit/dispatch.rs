//! Where a call through a trait object or a function pointer may go.
//!
//! The IR gives such a call only machine types and, for a trait object, a slot in the vtable. Every
//! function of the program that fits those counts, unless the call's own text rules it out.

use std::collections::{BTreeSet, HashMap};

use super::code::{Action, Global, SymbolId};
use super::names::{Name, trait_path};
use super::program::Program;

/// A vtable starts with its drop function, a size and an alignment.
pub const DROP_SLOT: u32 = 0;
const FIRST_METHOD_SLOT: u32 = 3;

/// All that is known of an indirect call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IndirectCall {
    /// `None` for a function pointer.
    pub slot: Option<u32>,
    pub signature: String,
    pub method: Method,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Method {
    Unknown,
    Named(String),
    /// One of a standard trait, on an object with one of these `traits` if any are known, and with
    /// these `arguments` if it is known to be a closure.
    Standard {
        traits: Vec<String>,
        arguments: Option<String>,
    },
}

impl Method {
    /// The standard library can call no trait but its own, and the caller's types name the object.
    pub fn called_by_std(caller: &Name) -> Self {
        // The shim for `map(Trait::method)` is the exception.
        if caller.as_str().starts_with("<<dyn ") {
            return Self::Unknown;
        }
        let traits = caller.object_traits().map(String::from).collect();
        Self::Standard { traits, arguments: caller.closure_arguments().map(String::from) }
    }

    /// From the source: `before` and `after` are the parts of the line around the call's place.
    pub fn written(before: &str, after: &str) -> Self {
        let after = after.strip_prefix("r#").unwrap_or(after);
        let end = after.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(after.len());
        let ((name, rest), before) = (after.split_at(end), before.trim_end());
        if !rest.starts_with('(') || before.ends_with("fn") || before.ends_with(['$', ':']) {
            Self::Unknown
        } else if before.ends_with('.') && !before.ends_with("..") && !name.is_empty() {
            Self::Named(name.into())
        } else {
            // `f(x)` or `(self.f)(x)`: a closure.
            Self::Standard { traits: Vec::new(), arguments: None }
        }
    }
}

struct Vtable {
    /// The traits that its methods name. That of a future names none.
    traits: Vec<String>,
    /// The argument types of a closure.
    arguments: Option<String>,
}

struct Entry {
    function: SymbolId,
    name: Name,
    /// An index into [`Dispatch::vtables`].
    vtable: usize,
}

pub struct Dispatch<'a> {
    vtables: Vec<Vtable>,
    /// By slot and signature.
    entries: HashMap<(u32, &'a str), Vec<Entry>>,
    /// The functions whose address is taken, by signature.
    pointed_to: HashMap<&'a str, BTreeSet<SymbolId>>,
    program: &'a Program,
}

impl<'a> Dispatch<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut this = Self {
            vtables: Vec::new(),
            entries: HashMap::new(),
            pointed_to: HashMap::new(),
            program,
        };
        // The C `main`, which has no place, only passes the user's `main` to the standard library.
        for function in program.live_functions().filter(|function| function.start.is_some()) {
            for step in function.steps() {
                if let Action::Mention(symbol) = step.action {
                    this.add_pointer(symbol);
                }
            }
        }
        for global in program.code.globals.iter().filter(|global| program.is_live(global.symbol)) {
            if is_vtable(program, global) {
                this.add_vtable(global);
            }
            // A constant struct of closures can look just like a vtable.
            if !global.is_named_vtable {
                global.pointers.iter().for_each(|&(_, symbol)| this.add_pointer(symbol));
            }
        }
        this
    }

    fn add_pointer(&mut self, symbol: SymbolId) {
        let signature = &self.program.symbol(symbol).signature;
        if !signature.is_empty() {
            self.pointed_to.entry(signature).or_default().insert(symbol);
        }
    }

    fn add_vtable(&mut self, global: &Global) {
        let mut vtable = Vtable { traits: Vec::new(), arguments: None };
        for &(slot, function) in &global.pointers {
            let symbol = self.program.symbol(function);
            let name = Name::of(&symbol.name);
            vtable.traits.extend(name.implemented_trait().map(|it| trait_path(it).into()));
            vtable.arguments = vtable.arguments.or(name.closure_arguments().map(String::from));
            let entry = Entry { function, name, vtable: self.vtables.len() };
            self.entries.entry((slot, &symbol.signature)).or_default().push(entry);
        }
        self.vtables.push(vtable);
    }

    pub fn targets(&self, call: &IndirectCall) -> BTreeSet<SymbolId> {
        let Some(slot) = call.slot else {
            // Every `{}` takes the address of a `fmt`, which only the standard library then calls.
            let is_called = |&symbol: &SymbolId| {
                let name = Name::of(&self.program.symbol(symbol).name);
                !name.implemented_trait().is_some_and(|it| it.starts_with("core::fmt::"))
            };
            let fitting = self.pointed_to.get(call.signature.as_str()).into_iter().flatten();
            return fitting.copied().filter(is_called).collect();
        };
        let mut entries: Vec<_> =
            self.entries.get(&(slot, call.signature.as_str())).into_iter().flatten().collect();
        match &call.method {
            Method::Unknown => {}
            Method::Named(method) => entries.retain(|entry| entry.name.last() == method),
            Method::Standard { traits, arguments } => {
                let has_trait =
                    |vtable: &Vtable| vtable.traits.iter().any(|it| traits.contains(it));
                // A trait with no methods of its own is named by no vtable.
                let is_trait_known = self.vtables.iter().any(has_trait);
                entries.retain(|entry| {
                    let vtable = &self.vtables[entry.vtable];
                    is_standard_method(&entry.name)
                        && (!is_trait_known || vtable.traits.is_empty() || has_trait(vtable))
                        && arguments
                            .as_ref()
                            .zip(vtable.arguments.as_ref())
                            .is_none_or(|(a, b)| a == b)
                });
            }
        }
        entries.into_iter().map(|entry| entry.function).collect()
    }
}

/// The functions and data that whoever holds `global` may run out of the audit's sight. Of a vtable,
/// that is only what precompiled code can call: the other methods are reached by visible calls.
pub fn handed_out<'a>(program: &'a Program, global: &'a Global) -> impl Iterator<Item = SymbolId> {
    let is_vtable = is_vtable(program, global);
    let pointers = global.pointers.iter().map(|&(_, symbol)| symbol);
    pointers
        .filter(move |&it| !is_vtable || is_standard_method(&Name::of(&program.symbol(it).name)))
}

fn is_vtable(program: &Program, global: &Global) -> bool {
    let fits = |&(slot, symbol): &(u32, SymbolId)| {
        let symbol = program.symbol(symbol);
        let name = Name::of(&symbol.name);
        match slot {
            DROP_SLOT => name.as_str().starts_with("core::ptr::drop_"),
            1..FIRST_METHOD_SLOT => false,
            // A supertrait's vtable has no name.
            _ => symbol.name.is_empty() || name.as_str().contains(['<', '{']),
        }
    };
    global.is_named_vtable
        || (program.symbol(global.symbol).name.is_empty() && global.pointers.iter().all(fits))
}

/// Closures, futures and drop functions name no trait.
fn is_standard_method(name: &Name) -> bool {
    let is_standard =
        |path: &str| ["core::", "alloc::", "std::"].iter().any(|it| path.starts_with(it));
    name.implemented_trait().is_none_or(is_standard)
}
