//! Writes `fixgen-tuning.toml`, and the drafts of it that the command builds with.

use std::fmt::Write;

use fixgen_rewriter::auto::{
    CODE_KEY, Code, DECLARATIONS_KEY, DRAFT_KEY, Entry, Pin, Shapes, VERSION,
};
use toml_edit::{Key, Value};

use super::facts::Facts;
use super::program::Program;
use super::report::{Row, rows};

const HEADER: &str = "\
# The format of each value under `#[fixed(auto)]`. `fixgen tune` wrote this, and you may edit it.
# It defines the program's bits, so commit it. The comments say why, and are not read.
";

fn pair(key: &str, value: &str) -> String {
    format!("{} = {}", Key::new(key), Value::from(value))
}

/// The tables of `package`, each with its `rows`.
fn tables(program: &Program, package: usize, rows: &[Row], has_hashes: bool) -> String {
    let mut lines = vec![Vec::new(); program.graph.sections.len()];
    for row in rows {
        lines[row.section].push(format!(
            "{} # {}",
            pair(&row.name, &row.entry.to_string()),
            row.why
        ));
    }
    let mut text = String::new();
    for (section, lines) in
        program.graph.sections.iter().zip(lines).filter(|(section, _)| section.origin[0] == package)
    {
        let code = match &section.code {
            Code::Seen(hash) if has_hashes => Some(pair(CODE_KEY, &format!("{hash:08x}"))),
            Code::Unseen(reason) => Some(format!(
                "{} # {}",
                pair(CODE_KEY, "wide"),
                reason.replace(char::is_control, " ")
            )),
            _ => None,
        };
        if code.is_some() || !lines.is_empty() {
            let _ = writeln!(text, "\n[{}]", Key::new(&section.name));
            code.iter().chain(&lines).for_each(|line| text.extend([line, "\n"]));
        }
    }
    let declarations = &program.packages[package].declarations;
    if !declarations.is_empty() {
        let _ = writeln!(
            text,
            "\n# What one annotated item needs to know of another.\n[{DECLARATIONS_KEY}]"
        );
        declarations.iter().for_each(|(key, source)| text.extend([&pair(key, source), "\n"]));
    }
    text
}

pub fn render(program: &Program, package: usize, shapes: &Shapes<'_>, facts: &Facts) -> String {
    let tables = tables(program, package, &rows(shapes, facts), true);
    format!("{HEADER}version = {VERSION}\nwide = \"{}\"\n{tables}", shapes.wide)
}

fn sites(program: &Program, package: usize, is_in_floats: bool) -> String {
    let lines = program.packages[package]
        .first_sites
        .iter()
        .map(|(key, site)| format!("{} = {site}\n", Key::new(key)));
    format!("\n[{DRAFT_KEY}]\n\"in floats\" = {is_in_floats}\n{}", lines.collect::<String>())
}

/// The file, for a build that notes its outputs.
pub fn draft(program: &Program, package: usize, shapes: &Shapes<'_>, facts: &Facts) -> String {
    render(program, package, shapes, facts) + &sites(program, package, false)
}

/// For a build in floats: only the types that other code relies on.
pub fn draft_in_floats(program: &Program, package: usize) -> String {
    let graph = &program.graph;
    let mut rows = Vec::new();
    for members in graph.classes() {
        let slots = || members.iter().map(|&slot| &graph.slots[slot]);
        let pin = slots()
            .filter_map(|slot| slot.pin)
            .max()
            .filter(|&pin| pin == Pin::Wide || slots().any(|slot| slot.is_exposed));
        let row = |entry: Entry| slots().map(move |slot| Row::of_slot(slot, entry, String::new()));
        rows.extend(pin.map(Pin::entry).into_iter().flat_map(row));
    }
    format!(
        "version = {VERSION}\n{}{}",
        tables(program, package, &rows, false),
        sites(program, package, true)
    )
}
