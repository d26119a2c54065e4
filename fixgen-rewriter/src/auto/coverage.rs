//! Holds a graph against the file, and takes its formats from there.

use std::collections::HashSet;

use fixgen_definitions::tuning::FILE_NAME;
use proc_macro2::Span;
use syn::{Error, Result};

use super::file::{Table, Tuning, at_line};
use super::format::Entry;
use super::graph::{Code, Graph, Kernel, NodeId, Op, Pin, SlotId};
use super::shapes::{Chooser, Shapes, Unfit};

struct Settled(Vec<Option<Entry>>);

impl Chooser for Settled {
    fn prepare(&mut self, _: &mut Shapes<'_>, _: NodeId) {}

    fn class(&mut self, _: &Shapes<'_>, class: SlotId) -> Entry {
        self.0[class].expect("every class has an entry")
    }
}

impl Pin {
    /// How the file says it.
    pub fn entry(self) -> Entry {
        match self {
            Self::Wide => Entry::Wide,
            Self::Written(format) => Entry::Fixed(format),
        }
    }
}

const AGAIN: &str = "run `fixgen tune` again";

fn refuse(span: Span, line: usize, message: &str) -> Error {
    Error::new(span, at_line(line, message))
}

/// The formats of `graph`, if the file covers it.
pub fn shapes<'a>(graph: &'a Graph, tuning: &Tuning) -> Result<Shapes<'a>> {
    let tables = tables(graph, tuning)?;
    let mut entries = vec![None; graph.nodes.len()];
    for (id, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.is_number()) {
        let Some(&(entry, line)) =
            tables[node.section].and_then(|table| table.entries.get(&node.name))
        else {
            continue;
        };
        match (entry, &node.op) {
            (Entry::Own(_), _) | (Entry::Lut(_), Op::Kernel(Kernel::Method("sin" | "cos"))) => {
                entries[id] = Some(entry)
            }
            _ => {
                return Err(refuse(
                    node.span,
                    line,
                    &format!("`{}` takes a plain format, such as `Q8_24`", node.name),
                ));
            }
        }
    }
    let mut settled = Settled(classes(graph, &tables)?);
    Shapes::new(graph, tuning.wide, entries, &mut settled).map_err(|Unfit(id, reason)| {
        let node = &graph.nodes[id];
        let (section, name) = match node.op {
            Op::Store(slot, _) => (graph.slots[slot].section, &graph.slots[slot].name),
            _ => (node.section, &node.name),
        };
        let line = tables[section]
            .map_or(1, |table| table.entries.get(name).map_or(table.line, |entry| entry.1));
        refuse(
            node.span,
            line,
            &format!("{reason}, or {AGAIN}").replace("format, or", "format; give it one, or"),
        )
    })
}

/// For each class that is a plain `Qm_n`, which. That is all that a build in floats needs.
pub fn pins(graph: &Graph, tuning: &Tuning) -> Vec<Option<Entry>> {
    let mut pins = vec![None; graph.slots.len()];
    for (id, slot) in graph.slots.iter().enumerate() {
        let entry = tuning
            .sections
            .get(&graph.sections[slot.section].name)
            .and_then(|table| table.entries.get(&slot.name));
        let pin = &mut pins[graph.class(id)];
        *pin = pin.or(entry.map(|entry| entry.0));
    }
    pins
}

/// The table of each section, which must be for the same code and name nothing else.
fn tables<'t>(graph: &Graph, tuning: &'t Tuning) -> Result<Vec<Option<&'t Table>>> {
    let slots = graph.slots.iter().map(|slot| (slot.section, &slot.name));
    let nodes =
        graph.nodes.iter().filter(|node| node.is_number()).map(|node| (node.section, &node.name));
    let names: HashSet<_> = slots.chain(nodes).collect();
    let check = |(index, section): (usize, &super::graph::Section)| {
        let (table, name) = (tuning.sections.get(&section.name), &section.name);
        let code = match &section.code {
            Code::Elsewhere => return Ok(table),
            Code::None => None,
            Code::Seen(hash) => Some(format!("{hash:08x}")),
            Code::Unseen(_) => Some("wide".into()),
        };
        let Some(table) = table else {
            let uncovered = || {
                Error::new(section.span, format!("{FILE_NAME} does not cover `{name}`; {AGAIN}"))
            };
            return code.map_or(Ok(None), |_| Err(uncovered()));
        };
        if table.code.as_ref().map(|(code, _)| code) != code.as_ref() {
            let line = table.code.as_ref().map_or(table.line, |&(_, line)| line);
            return Err(refuse(
                section.span,
                line,
                &format!("`{name}` has changed since it was tuned; {AGAIN}"),
            ));
        }
        match table.entries.iter().find(|(key, _)| !names.contains(&(index, key))) {
            Some((key, &(_, line))) => Err(refuse(
                section.span,
                line,
                &format!("`{name}` has no `{key}`; remove the line, or {AGAIN}"),
            )),
            None => Ok(Some(table)),
        }
    };
    graph.sections.iter().enumerate().map(check).collect()
}

/// The entry of each class, on which all its slots must agree.
fn classes(graph: &Graph, tables: &[Option<&Table>]) -> Result<Vec<Option<Entry>>> {
    let mut classes = vec![None; graph.slots.len()];
    for (class, members) in graph.classes().iter().enumerate() {
        let pin = members.iter().filter_map(|&slot| graph.slots[slot].pin).max();
        // A format in the source wins.
        if let Some(pin @ Pin::Written(_)) = pin {
            classes[class] = Some(pin.entry());
            continue;
        }
        for slot in members.iter().map(|&slot| &graph.slots[slot]) {
            let (name, section) = (&slot.name, &graph.sections[slot.section]);
            let span = if section.code == Code::Elsewhere { Span::call_site() } else { slot.span };
            let Some(&(entry, line)) =
                tables[slot.section].and_then(|table| table.entries.get(name))
            else {
                return Err(Error::new(
                    span,
                    format!("{FILE_NAME} does not cover `{name}` in `{}`; {AGAIN}", section.name),
                ));
            };
            let first = *classes[class].get_or_insert(entry);
            let fault = match entry {
                _ if entry != first => {
                    let other = &graph.slots[class];
                    format!(
                        "has one type with `{}` in `{}`; write `{first}` here too",
                        other.name, graph.sections[other.section].name
                    )
                }
                Entry::Own(_) | Entry::Fixed(_) if pin.is_some() => {
                    "is used by code in the wide format; write `wide`".into()
                }
                Entry::Own(format) if slot.is_exposed && format.bits() != format.word() => {
                    "can be written by plain code; give it 16, 32 or 64 bits".into()
                }
                Entry::Lut(_) => "is no sine or cosine; leave out `lut`".into(),
                _ => continue,
            };
            return Err(refuse(span, line, &format!("`{name}` {fault}, or {AGAIN}")));
        }
    }
    Ok(classes)
}
