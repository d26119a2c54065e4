//! What the command says of its result: the error of each output, and the format of each value and why.

use std::fmt::{self, Display};

use fixgen_rewriter::auto::{Code, Entry, Op, Shapes, Slot};
use proc_macro2::Span;

use super::facts::{Fact, Facts, order};
use super::program::Program;
use super::verdict::{Judge, Verdict};
use crate::profile::{Tolerance, counted, with_digits};

/// The terminal lists this many variables, outputs and warnings. The file and the page have them all.
const MOST: usize = 200;

/// A line of the file.
pub struct Row {
    pub section: usize,
    pub name: String,
    pub span: Span,
    pub entry: Entry,
    pub why: String,
    pub is_variable: bool,
}

impl Row {
    pub fn of_slot(slot: &Slot, entry: Entry, why: String) -> Self {
        Self {
            section: slot.section,
            name: slot.name.clone(),
            span: slot.span,
            entry,
            why,
            is_variable: true,
        }
    }
}

fn why(entry: Entry, is_proved: bool, fact: &Fact) -> String {
    let peak = with_digits(fact.observed.peak, 3);
    let format = match entry {
        Entry::Own(format) | Entry::Lut(format) => format,
        Entry::Fixed(_) => return "the source says so".into(),
        Entry::Wide => return "code in the wide format uses it".into(),
    };
    match fact.observed.peak {
        _ if is_proved => "proved".into(),
        0.0 if fact.observed.count == 0 => "never ran".into(),
        0.0 => "observed only as 0".into(),
        size => format!(
            "observed up to {peak}, with {} to spare",
            counted((format.int_bits - 2 - order(size)).max(0), "bit")
        ),
    }
}

/// Every variable, and then every operation that is rounded.
pub fn rows(shapes: &Shapes<'_>, facts: &Facts) -> Vec<Row> {
    let graph = shapes.graph;
    let reasons: Vec<String> = (0..graph.slots.len())
        .map(|class| {
            let Some(entry) = shapes.classes[class] else { return String::new() };
            let is_declared =
                shapes.members[class].iter().any(|&slot| graph.slots[slot].range.is_some());
            let is_proved = (is_declared || !shapes.is_exposed(class))
                && shapes.stores[class].iter().all(|&store| shapes.is_proved[store]);
            why(entry, is_proved, &facts.classes[class])
                + if is_declared && is_proved { ", by its declared range" } else { "" }
        })
        .collect();
    let variables = graph.slots.iter().enumerate().map(|(id, slot)| {
        Row::of_slot(slot, shapes.slot_entry(id), reasons[graph.class(id)].clone())
    });
    let operations = graph.nodes.iter().enumerate().filter_map(|(id, node)| {
        let (entry, is_constant) = (shapes.entries[id]?, node.constant().is_some());
        let why = if is_constant {
            "a constant".into()
        } else {
            why(entry, shapes.is_proved[id], &facts.nodes[id])
        };
        Some(Row {
            section: node.section,
            name: node.name.clone(),
            span: node.span,
            entry,
            why,
            is_variable: false,
        })
    });
    variables.chain(operations).collect()
}

/// A value's name, format, reason and place, and whether it is a variable.
pub type Line = ([String; 4], bool);

pub struct Report {
    pub command: String,
    pub summary: String,
    /// Each output, its peak and its error, worst first.
    pub outputs: Vec<[String; 3]>,
    pub sections: Vec<(String, Vec<Line>)>,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn new(
        program: &Program,
        shapes: &Shapes<'_>,
        facts: &Facts,
        (judge, verdict, tolerance): (&Judge<'_>, &Verdict, Tolerance),
        command: String,
        is_cut: bool,
    ) -> Self {
        let rows = rows(shapes, facts);
        let mut loads: Vec<_> = verdict.0.iter().map(|(&site, &load)| (site, load)).collect();
        loads.sort_by(|a, b| b.1.total_cmp(&a.1));
        let outputs = loads.iter().map(|&(site, load)| {
            [program.describe_node(site), with_digits(judge.peak(site), 3), tolerance.share(load)]
        });
        let in_words = |word| {
            rows.iter()
                .filter(|row| row.is_variable && row.entry.format(shapes.wide).word() == word)
                .count()
        };
        let summary = format!(
            "The worst error is {}, within {tolerance}. Of the variables, {} have 16 bits, {} have 32 and {} have 64; {} cannot overflow.",
            tolerance.share(verdict.load()),
            in_words(16),
            in_words(32),
            in_words(64),
            rows.iter().filter(|row| row.is_variable && row.why.starts_with("proved")).count(),
        );
        let mut sections: Vec<_> = program
            .graph
            .sections
            .iter()
            .map(|section| (section.name.clone(), Vec::new()))
            .collect();
        for row in rows {
            let place = program.place(row.section, row.span);
            sections[row.section]
                .1
                .push(([row.name, row.entry.to_string(), row.why, place], row.is_variable));
        }
        sections.retain(|(_, rows)| !rows.is_empty());
        let mut warnings = warnings(program, shapes, facts);
        warnings.extend(is_cut.then(|| {
            "a thread gave over 16 million outputs, and the later ones were not judged".into()
        }));
        Self { command, summary, outputs: outputs.collect(), sections, warnings }
    }
}

fn warnings(program: &Program, shapes: &Shapes<'_>, facts: &Facts) -> Vec<String> {
    let graph = &program.graph;
    let (mut warnings, mut has_run, mut idle) =
        (Vec::new(), vec![false; graph.sections.len()], vec![None; graph.sections.len()]);
    let steady = |name: String, fact: &Fact| {
        format!(
            "{name} never varied from a size of {}; tune with other values too, or declare its range",
            with_digits(fact.observed.peak, 6)
        )
    };
    for (id, node) in graph.nodes.iter().enumerate() {
        let is_declared = facts.consumers[id]
            .is_some_and(|consumer| matches!(graph.nodes[consumer].op, Op::Within(_)));
        has_run[node.section] |= facts.nodes[id].observed.count > 0;
        match node.op {
            Op::Integer(_)
                if facts.nodes[id].never_varied()
                    && !is_declared
                    && !node.name.contains("len()") =>
            {
                warnings.push(steady(program.describe_node(id), &facts.nodes[id]))
            }
            Op::Add | Op::Sub | Op::Mul | Op::Kernel(_) | Op::Integer(_)
                if facts.nodes[id].observed.count == 0 =>
            {
                idle[node.section] = idle[node.section].or(Some(id))
            }
            _ => {}
        }
    }
    for (class, slot) in graph.slots.iter().enumerate() {
        if slot.is_exposed
            && slot.range.is_none()
            && shapes.stores[class].is_empty()
            && facts.classes[class].never_varied()
        {
            warnings.push(steady(
                program.describe(slot.section, &slot.name, slot.span),
                &facts.classes[class],
            ));
        }
    }
    for (index, section) in graph.sections.iter().enumerate() {
        let name = || format!("`{}` ({})", section.name, program.place(index, section.span));
        let is_copied = || {
            graph.sections.iter().any(|other| {
                other.name.strip_prefix(&section.name).is_some_and(|rest| rest.starts_with(" in "))
            })
        };
        match (&section.code, idle[index]) {
            (Code::Unseen(reason), _) => {
                warnings.push(format!("{} computes in {}, because {reason}", name(), shapes.wide))
            }
            (_, Some(node)) if has_run[index] => warnings.push(format!(
                "{} never ran, so its range is a guess",
                program.describe_node(node)
            )),
            (_, Some(_)) if !is_copied() => {
                warnings.push(format!("{} never ran, so its formats are guesses", name()))
            }
            _ => {}
        }
    }
    warnings
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = MOST;
        for (section, rows) in &self.sections {
            let rows: Vec<_> = rows
                .iter()
                .filter(|(_, is_variable)| *is_variable)
                .take(left)
                .map(|(row, _)| row)
                .collect();
            let [name_width, format_width] = [0, 1].map(|column| {
                rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
            });
            left -= rows.len();
            if !rows.is_empty() {
                writeln!(f, "\n{section}")?;
            }
            rows.iter().try_for_each(|[name, format, why, _]| {
                writeln!(f, "  {name:name_width$}  {format:format_width$}  {why}")
            })?;
        }
        writeln!(f, "{}", if left == 0 { "  … and the rest in the file\n" } else { "" })?;
        self.outputs.iter().take(MOST).try_for_each(|[name, peak, error]| {
            writeln!(f, "output {name}: off by {error}, with a peak of {peak}")
        })?;
        self.warnings
            .iter()
            .take(MOST)
            .try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
        write!(f, "{}", self.summary)
    }
}
