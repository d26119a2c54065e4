//! The summary, as rustc would print it.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::findings::{self, Finding, Severity};
use super::recommendation::recommendations;
use super::report::Report;
use crate::sources::Sources;

/// The most findings of one kind that are printed. The page has the rest.
const MOST: usize = 3;

pub fn print(report: &Report, sources: &Sources) {
    let mut text = String::from("\n");
    for finding in findings::problems(report, MOST).iter().chain(&recommendations(report)) {
        text += &Renderer::styled().render(&[group(finding, sources)]);
        text += "\n\n";
    }
    // A closed standard error is no reason to fail.
    let _ = writeln!(anstream::stderr(), "{text}{}", findings::summary(report));
}

fn group<'a>(finding: &'a Finding, sources: &'a Sources) -> Group<'a> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(&finding.title));
    let mut unread = Vec::new();
    let labels: Vec<_> = finding.labels.iter().enumerate().collect();
    for line in labels.chunk_by(|(_, (a, _)), (_, (b, _))| (&a.file, a.line) == (&b.file, b.line)) {
        let (_, (place, _)) = line[0];
        let Some((text, _)) = sources.token(place) else {
            unread.extend(line.iter().map(|(_, (place, label))| format!("{place}: {label}")));
            continue;
        };
        let annotations = line.iter().filter_map(|(index, (place, label))| {
            let kind = if *index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            Some(kind.span(sources.token(place)?.1).label(label))
        });
        group = group.element(
            Snippet::source(text).line_start(place.line).path(&place.file).annotations(annotations),
        );
    }
    group.elements(
        unread
            .into_iter()
            .chain(finding.notes.iter().cloned())
            .map(|note| Level::NOTE.message(note)),
    )
}
