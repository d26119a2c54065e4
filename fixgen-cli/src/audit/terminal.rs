//! The report, as rustc would print it.

use std::fmt::Write as _;
use std::io::Write as _;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Report;
use super::finding::{Finding, Frame, Kind};
use crate::sources::Sources;

/// Lines with warnings of one kind. The JSON has the rest.
const MOST_WARNINGS: usize = 20;

/// Generic names run to thousands of characters.
const LONGEST_NAME: usize = 100;

pub fn print(report: &Report, sources: &Sources) {
    let mut text = String::from("\n");
    for of_kind in report.findings.chunk_by(|a, b| a.kind == b.kind) {
        let mut lines =
            of_kind.chunk_by(|a, b| (&a.place.file, a.place.line) == (&b.place.file, b.place.line));
        let most = if of_kind[0].kind.is_error() { usize::MAX } else { MOST_WARNINGS };
        for line in lines.by_ref().take(most) {
            text += &(Renderer::styled().render(&[group(line, sources)]) + "\n\n");
        }
        let rest: usize = lines.map(<[_]>::len).sum();
        if rest > 0 {
            let note = Level::NOTE
                .primary_title(format!("and {rest} more like these; `--json` lists all"));
            text += &(Renderer::styled().render(&[Group::with_title(note)]) + "\n\n");
        }
    }
    // As with any note, nobody may be reading.
    let _ = writeln!(anstream::stderr(), "{text}{}", summary(report));
}

fn summary(report: &Report) -> String {
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let floats = match report.errors() {
        0 => "no float operation".into(),
        errors => format!("float operations at {}", count(errors, "place")),
    };
    let warnings = match report.warnings() {
        0 => String::new(),
        warnings => format!("; {}", count(warnings, "warning")),
    };
    format!(
        "Audited {}: {floats} within reach{warnings}.",
        count(report.functions, "annotated function")
    )
}

/// The findings of one kind on one line.
fn group<'a>(line: &'a [Finding], sources: &'a Sources) -> Group<'a> {
    let first = &line[0];
    let level = if first.kind.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(match first.kind {
        Kind::Float => "annotated code computes in floats",
        Kind::BitCast => "annotated code uses the bits of a float",
        Kind::Constant => "a constant is more than 1% off",
        Kind::Collision => "an `impl` for `f32` is replaced by another",
        Kind::Unfollowed => "the audit cannot follow this",
        Kind::Uncompiled => "this function has no code to audit",
    }));
    let place = &first.place;
    group = match sources.token(place) {
        Some((text, _)) => {
            let labels = line.iter().filter_map(|finding| {
                Some(
                    AnnotationKind::Primary
                        .span(sources.token(&finding.place)?.1)
                        .label(&finding.message),
                )
            });
            group.element(
                Snippet::source(text).line_start(place.line).path(&place.file).annotations(labels),
            )
        }
        None => group
            .element(Origin::path(&place.file).line(place.line).char_column(place.column))
            .elements(line.iter().map(|finding| Level::NOTE.message(&finding.message))),
    };

    let (mut notes, mut helps) = (Vec::new(), Vec::new());
    for finding in line {
        add_new(&mut notes, way_here(finding));
        add_new(&mut notes, way_on(finding));
        add_new(&mut helps, Some(&finding.help));
    }
    group
        .elements(notes.into_iter().map(|note| Level::NOTE.message(note)))
        .elements(helps.into_iter().map(|help| Level::HELP.message(help)))
}

fn add_new<T: PartialEq>(items: &mut Vec<T>, item: Option<T>) {
    items.extend(item.filter(|item| !items.contains(item)));
}

/// The chain from the annotated line. The parts in the standard library and in fixgen are left out.
fn way_here(finding: &Finding) -> Option<String> {
    let (mut text, mut frames) = (String::from("reached from"), finding.callers.iter().peekable());
    frames.peek()?;
    while let Some(frame) = frames.next() {
        let mut is_indirect = frame.is_indirect;
        while let Some(hidden) = frames.next_if(|frame| frame.place.is_none()) {
            is_indirect |= hidden.is_indirect;
        }
        let how = if is_indirect { ", by an indirect call" } else { "" };
        let _ = write!(text, "\n  {}{how}", self::frame(frame));
    }
    Some(text)
}

/// The chain through dependencies to the operation. One within the standard library says little.
fn way_on(finding: &Finding) -> Option<String> {
    let frames: Vec<_> =
        finding.callees.iter().filter(|it| it.place.is_some()).map(frame).collect();
    (!frames.is_empty()).then(|| format!("which calls\n  {}", frames.join("\n  ")))
}

fn frame(frame: &Frame) -> String {
    let name = match frame.function.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &frame.function[..end]),
        None => frame.function.clone(),
    };
    match &frame.place {
        Some(place) => format!("`{name}` at {place}"),
        None => format!("`{name}`"),
    }
}
