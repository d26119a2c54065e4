//! One file with all that the port would add to it, which a repair can still change.

use std::collections::BTreeSet;
use std::ops::Range;

use super::facts::Widths;
use super::marks::{self, Earlier};
use crate::port::splice::{Edit, Splice, line_ending, line_start};

/// The argument that leaves an item out, or with names in parentheses, parts of it.
pub const OMIT: &str = "omit";
/// The argument that takes a `transmute` for one between a float and its bits.
pub const BITS: &str = "bits";

pub(super) fn is_repair(argument: &str) -> bool {
    argument == BITS || argument.split('(').next() == Some(OMIT)
}

pub struct Draft {
    /// The float source.
    pub text: String,
    /// Each comes before those inside it.
    pub parts: Vec<Part>,
    /// All but the attributes of the parts.
    pub(super) edits: Vec<Edit>,
    /// What the package calls `fixgen`.
    pub(super) fixgen: String,
    /// Whether an attribute gets a line of its own, as rustfmt wants. If not, lines keep their numbers.
    pub(super) adds_lines: bool,
}

/// An item, or a member of an `impl`.
pub struct Part {
    pub range: Range<usize>,
    /// Where it starts, after its attributes.
    pub code: usize,
    pub kind: Kind,
    pub is_for_tests: bool,
    /// The floats that its header names, or all of a macro call.
    pub widths: Widths,
    /// Where its attribute goes.
    pub at: usize,
    /// Those of its attribute, if it has one.
    pub arguments: Option<Vec<String>>,
    /// Those that it needs beside a repair, which must reach the output of the macros that it calls.
    pub(super) beside_repairs: Vec<String>,
    pub(super) earlier: Option<Earlier>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It only asserts something at compile time.
    Assertion,
    /// Of a macro.
    Call,
    Import,
    /// A function or a constant, free or in an inherent `impl`, or the `impl` of a trait.
    Standalone,
    Other,
}

impl Part {
    /// The arguments that answer an error of rustc's.
    pub fn repairs(&self) -> impl Iterator<Item = &String> {
        self.arguments.iter().flatten().filter(|argument| is_repair(argument))
    }

    pub fn is_omitted(&self) -> bool {
        self.repairs().any(|argument| argument == OMIT)
    }

    pub fn amend(&mut self, repair: String) {
        if repair == OMIT {
            self.arguments = Some(vec![repair]);
        } else if !self.is_omitted() {
            let repairs = BTreeSet::from_iter(self.repairs().cloned().chain([repair]));
            self.arguments = Some(self.beside_repairs.iter().cloned().chain(repairs).collect());
        }
    }
}

impl Draft {
    pub fn splice(&self) -> Splice {
        let attributes = self.parts.iter().filter_map(|part| {
            let attribute = marks::attribute(&self.fixgen, part.arguments.as_ref()?);
            let indent = &self.text[line_start(&self.text, part.at)..part.at];
            let text = match &part.earlier {
                Some(earlier) if marks::are_alike(&earlier.text, &attribute) => {
                    earlier.text.clone()
                }
                _ if self.adds_lines && indent.trim().is_empty() => {
                    attribute + line_ending(&self.text, part.at) + indent
                }
                _ => attribute + " ",
            };
            Some(Edit::insert(part.at, text))
        });
        Splice::new(self.edits.iter().cloned().chain(attributes))
    }

    pub fn render(&self) -> String {
        self.splice().apply(&self.text)
    }

    /// The line of the rendered file on which each of these bytes of the float source lies.
    pub fn lines(&self, offsets: &[usize]) -> Vec<usize> {
        if offsets.is_empty() {
            return Vec::new();
        }
        let (splice, rendered) = (self.splice(), self.render());
        let ends = splice.origins(memchr::memchr_iter(b'\n', rendered.as_bytes()));
        // An added line ends just before the byte at which it is inserted.
        let is_before = |end: usize, offset: usize| {
            end < offset || end == offset && self.text.as_bytes().get(offset) != Some(&b'\n')
        };
        offsets
            .iter()
            .map(|&offset| 1 + ends.partition_point(|&end| is_before(end, offset)))
            .collect()
    }

    /// The first words of a part, for a report.
    pub fn title(&self, part: &Part) -> String {
        let code = self.text[part.code..part.range.end].split(['{', ';', '\n']).next();
        code.unwrap_or_default().trim().trim_end_matches(['(', '=', ' ']).chars().take(70).collect()
    }
}
