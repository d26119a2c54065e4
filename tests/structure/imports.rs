//! Imports go one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::modules::{Crate, Segments};

/// The runtime's folders, from the lowest up.
const FLOORS: [&str; 7] =
    ["word", "kernel", "profile", "number", "slice", "expansion", "integrations"];

#[test]
fn the_runtime_imports_only_downward() {
    // The root lies above them all.
    let floor = |module: &Segments| match module.first() {
        Some(name) => FLOORS.iter().position(|floor| floor == name).expect("a known floor"),
        None => FLOORS.len(),
    };
    let runtime = Crate::read("fixgen-runtime");
    let imports = runtime.imports();
    let upward: Vec<_> = imports.iter().filter(|(from, to)| floor(from) < floor(to)).collect();
    assert!(upward.is_empty(), "these modules import from a higher floor: {upward:?}");
    for (index, name) in FLOORS.iter().enumerate() {
        let is_used = imports.iter().any(|(from, to)| floor(from) > index && floor(to) == index);
        assert!(is_used || index + 1 == FLOORS.len(), "no import of `{name}` was found");
    }
}

#[test]
fn no_modules_import_each_other() {
    let entries = fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let crates = names.filter(|name| name.starts_with("fixgen-")).chain(["tables".into()]);
    let found: BTreeMap<_, _> = crates
        .map(|folder| (cycles(&Crate::read(&folder)), folder))
        .filter(|(cycles, _)| !cycles.is_empty())
        .collect();
    assert!(found.is_empty(), "these imports lie on a cycle: {found:#?}");
}

#[test]
fn each_kind_of_cycle_is_found() {
    let cycles_with = |c: &str| {
        let c = format!("pub struct C; {c}");
        let files = BTreeMap::from([
            ("lib.rs", "mod a; mod b; pub use a::A;"),
            ("a.rs", "pub struct A(crate::b::C);"),
            ("b/mod.rs", "mod c; mod d; pub use c::*; pub use d::D;"),
            ("b/c.rs", &c),
            ("b/d.rs", "use super::C; pub struct D(C);"),
        ]);
        cycles(&Crate::parse(&|file| files.get(file).map(|text| text.to_string()))).len()
    };
    for harmless in ["", "pub(in crate::b) fn f() {}", "#[cfg(test)] mod tests { use crate::A; }"] {
        assert_eq!(cycles_with(harmless), 0, "{harmless}");
    }
    for import in [
        "use crate::A;",
        "use super::{D as E};",
        "fn f() { use crate::{a::{A}}; }",
        "fn f(_: super::d::D) {}",
        "mod inline { use super::super::D; }",
        "macro_rules! m { () => { $crate::a::A }; }",
    ] {
        assert_eq!(cycles_with(import), 2, "{import}");
    }
}

/// The imports that lie on a cycle, whether of files or of whole folders.
fn cycles(modules: &Crate) -> Vec<String> {
    let imports = modules.imports();
    let edges: BTreeSet<_> = imports.iter().map(|(from, to)| siblings(from, to)).collect();
    let on_a_cycle = imports.iter().filter(|(from, to)| {
        let (from, to) = siblings(from, to);
        let (mut reached, mut pending) = (BTreeSet::new(), vec![&to]);
        while let Some(node) = pending.pop() {
            let next = edges.iter().filter(|edge| edge.0 == *node).map(|edge| &edge.1);
            pending.extend(next.filter(|&next| reached.insert(next)));
        }
        reached.contains(&from)
    });
    on_a_cycle.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect()
}

/// The two entries of one folder that hold two modules. The folder's own file is the entry `self`.
fn siblings(a: &[String], b: &[String]) -> (Segments, Segments) {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let entry = |path: &[String]| {
        [&path[..shared], &[path.get(shared).cloned().unwrap_or("self".into())]].concat()
    };
    (entry(a), entry(b))
}
