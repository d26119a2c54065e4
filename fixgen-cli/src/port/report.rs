//! What the command says at its end.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::check::Problem;
use super::converted::Converted;
use super::plan::{Plan, Stay};
use super::record::{CRATES, FORMAT_FILE};
use super::roles::Role;
use super::workspace::relative;

/// The most lines under one heading.
const MAX_LINES: usize = 12;

pub struct Report<'a> {
    pub root: &'a Path,
    pub plan: &'a Plan<'a>,
    /// The errors that remain.
    pub problems: &'a [Problem],
}

impl Report<'_> {
    pub fn render(&self) -> String {
        let (mut text, format) = (String::new(), self.plan.format);
        let (own, copies): (Vec<_>, Vec<_>) =
            self.plan.converted.iter().partition(|it| it.copy.is_none());
        let all = || own.iter().chain(&copies).copied();

        let converted = own
            .iter()
            .map(|it| summary(it))
            .chain(copies.iter().map(|it| summary(it) + &origin(it)));
        section(
            &mut text,
            &format!("Converted to {format}, which {FORMAT_FILE} names"),
            converted,
            usize::MAX,
            "",
        );
        section(&mut text, "Left as they are", self.staying(), usize::MAX, "");
        section(
            &mut text,
            &format!("Constants that {format} cannot hold"),
            all().flat_map(|it| self.unfit(it)),
            MAX_LINES,
            "If one is more than a tolerance or a stand-in for infinity, rescale it or use a wider format.",
        );
        section(
            &mut text,
            &format!("The `size_of` a float, which is now {}", format.width() / 8),
            all().flat_map(|it| self.sizes(it)),
            MAX_LINES,
            "That is right for memory. For a file or a packet, write 4 or 8: `to_le_bytes` gives as many as before.",
        );
        section(
            &mut text,
            "Left out",
            all().flat_map(|it| self.omitted(it)),
            MAX_LINES,
            "To bring one back, change it and delete its `omit`; in a dependency, write a recipe.",
        );
        section(
            &mut text,
            "Not converted",
            all().flat_map(|it| self.unseen(it)).chain(problems(self.root, self.problems)),
            MAX_LINES,
            WAYS_OUT,
        );
        section(&mut text, "Warnings", self.plan.warnings.iter().cloned(), usize::MAX, "");
        text + "Next, `fixgen profile` shows whether the format fits your values, and `fixgen audit` whether \
                any float is left.\n"
    }

    fn staying(&self) -> impl Iterator<Item = String> {
        type Belongs = fn(Stay) -> bool;
        let groups: [(&str, Belongs); 4] = [
            ("take fixed point as they are", |it| {
                matches!(it, Stay::Role(Role::Served(_) | Role::Generic))
            }),
            ("kept in floats", |it| it == Stay::Kept),
            ("input, output or the system; --convert NAME converts one", |it| {
                it == Stay::Role(Role::Border)
            }),
            ("in floats, since they do not build when converted; a recipe may help", |it| {
                it == Stay::Failed
            }),
        ];
        let modules = self.plan.converted.iter().flat_map(|it| &it.kept).map(String::as_str);
        groups.into_iter().filter_map(move |(why, belongs)| {
            let packages = self.plan.staying.values().filter(|(_, stay)| belongs(*stay));
            let mut names = Vec::from_iter(packages.map(|(package, _)| package.name.as_str()));
            names.extend(modules.clone().filter(|_| belongs(Stay::Kept)));
            names.dedup();
            (!names.is_empty()).then(|| format!("{}: {why}", names.join(", ")))
        })
    }

    fn unfit(&self, converted: &Converted<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for in_file in converted.unfit.chunk_by(|a, b| a.0 == b.0) {
            let offsets = Vec::from_iter(in_file.iter().map(|(_, unfit)| unfit.offset));
            let places = self.places(converted, &in_file[0].0, &offsets);
            lines.extend(
                in_file.iter().zip(places).map(|((_, unfit), place)| {
                    format!("{place}: `{}` {}", unfit.text, unfit.fault)
                }),
            );
        }
        lines
    }

    fn omitted(&self, converted: &Converted<'_>) -> impl Iterator<Item = String> {
        converted.repairs().into_iter().filter_map(|it| {
            let file = relative(self.root, &converted.folder.join(&it.file));
            let colon = if it.reason.is_empty() { "" } else { ": " };
            Some(format!("{file}:{}: {}{colon}{}", it.line, it.omission()?, it.reason))
        })
    }

    fn sizes(&self, converted: &Converted<'_>) -> Vec<String> {
        let in_file = |sizes: &[(PathBuf, usize)]| {
            self.places(converted, &sizes[0].0, &Vec::from_iter(sizes.iter().map(|it| it.1)))
        };
        converted.sizes.chunk_by(|a, b| a.0 == b.0).flat_map(in_file).collect()
    }

    fn unseen(&self, converted: &Converted<'_>) -> impl Iterator<Item = String> {
        let places =
            converted.unseen.iter().flat_map(|(file, at)| self.places(converted, file, &[*at]));
        places.map(|place| {
            format!("{place}: generated code keeps any floats; have it write `#[fixgen::ported]`")
        })
    }

    fn places(&self, converted: &Converted<'_>, file: &PathBuf, offsets: &[usize]) -> Vec<String> {
        let lines = converted.drafts[file].lines(offsets);
        lines.into_iter().map(|line| format!("{}:{line}", relative(self.root, file))).collect()
    }
}

pub const WAYS_OUT: &str = "Where a real float is needed, write `x.to_f32()` and `float!(…)`, and read one with \
                            `f32::from_f32(…)`. `--keep NAME` leaves a crate or a module in floats.";

/// One line for each.
pub fn problems(root: &Path, problems: &[Problem]) -> impl Iterator<Item = String> {
    problems.iter().filter_map(move |problem| {
        let place = problem.place.as_ref()?;
        Some(format!("{}:{}: {}", relative(root, &place.file), place.line, problem.message))
    })
}

fn summary(converted: &Converted<'_>) -> String {
    let count = |draft: &super::source::Draft| {
        draft.parts.iter().filter(|it| it.arguments.is_some()).count()
    };
    let counts = Vec::from_iter(converted.drafts.values().map(count).filter(|&count| count > 0));
    format!(
        "{}: {} in {}",
        converted.title(),
        counted(counts.iter().sum(), "item"),
        counted(counts.len(), "file")
    )
}

fn origin(converted: &Converted<'_>) -> String {
    let has_recipe = converted.copy.as_ref().is_some_and(|copy| copy.recipe.is_some());
    format!("{}, copied to {CRATES}", if has_recipe { ", with a recipe" } else { "" })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Nothing, if there are no `lines`.
pub fn section(
    text: &mut String,
    heading: &str,
    lines: impl Iterator<Item = String>,
    most: usize,
    advice: &str,
) {
    let mut lines = Vec::from_iter(lines);
    lines.dedup();
    if lines.is_empty() {
        return;
    }
    let more = lines.len().saturating_sub(most);
    lines.truncate(most);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines.extend((!advice.is_empty()).then(|| advice.into()));
    let _ = write!(text, "{heading}:\n  {}\n\n", lines.join("\n  "));
}
