//! The page: the findings, then each file with its sites beside it. It loads nothing and runs nothing.

use std::ops::Range;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::bits::Axis;
use super::findings::{self, Finding, Severity};
use super::recommendation::recommendations;
use super::records::Place;
use super::report::Report;
use super::site::ProfiledSite;
use super::words::{count, counted, number, symbol, with_digits};
use crate::sources::Sources;

/// The most findings of one kind that get a card. The listing marks the rest.
const MOST: usize = 10;
/// Lines that stay in view on either side of one with a site.
const CONTEXT: usize = 3;
const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// The head of the page of `fixgen subcommand`, whose `style` is added to the common one.
pub fn head(subcommand: &str, command: &str, style: &'static str) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            title { "fixgen " (subcommand) ": " (command) }
            style { (PreEscaped(STYLE)) (PreEscaped(style)) }
        }
    }
}

pub fn render(report: &Report, sources: &Sources) -> String {
    let axis = Axis::new(&report.sites);
    let findings = recommendations(report).into_iter().chain(findings::problems(report, MOST));
    let mut files: Vec<&[ProfiledSite]> =
        report.sites.chunk_by(|a, b| a.place.file == b.place.file).collect();
    files.sort_by_key(|sites| {
        std::cmp::Reverse((sites.iter().map(severity).max(), sites[0].place.is_in_workspace()))
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head("profile", &report.settings.command, ""))
            body style=(axis.style()) {
                h1 { "fixgen profile " code { (report.settings.command) } }
                p.summary { (findings::summary(report)) }
                div.findings { @for finding in findings { (card(&finding, sources)) } }
                p.legend {
                    "A bar runs from the leading bit of a site's largest result to that of its smallest:"
                    span { i.used {} "within the format" }
                    span { i.over {} "too large" }
                    span { i.under {} "too small" }
                    span { i.format {} "unused" }
                    span { i.error {} "worst error" }
                }
                @for sites in files { (listing(sites, sources, axis)) }
            }
        }
    };
    page.into_string()
}

fn class(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "bad",
        Severity::Warning => "doubtful",
        Severity::Note => "fine",
    }
}

fn severity(site: &ProfiledSite) -> Severity {
    let tally = &site.tally;
    match () {
        () if tally.overflows + tally.undefined > 0 => Severity::Error,
        () if tally.departures + tally.vanished > 0 => Severity::Warning,
        () => Severity::Note,
    }
}

fn anchor(place: &Place) -> String {
    format!("{}:{}", place.file.replace(char::is_whitespace, "_"), place.line)
}

/// `text`, with what is in backticks set as code.
pub fn prose(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn card(finding: &Finding, sources: &Sources) -> Markup {
    html! {
        section class={ "card " (class(finding.severity)) } {
            h2 { (prose(&finding.title)) }
            @for (place, label) in &finding.labels {
                @if let Some((line, token)) = sources.token(place) {
                    pre { (line[..token.start].trim_start()) mark { (line[token.clone()]) } (line[token.end..]) }
                }
                p { a href={ "#" (anchor(place)) } { (place) } " " (label) }
            }
            @for note in &finding.notes { p.note { (prose(note)) } }
        }
    }
}

/// One file. Long stretches without a site are folded, or left out of a library's file.
fn listing(sites: &[ProfiledSite], sources: &Sources, axis: Axis) -> Markup {
    let first = &sites[0].place;
    let lines = sources.lines(&first.file);
    let row = |number: usize, sites: &[ProfiledSite]| {
        row(number, lines.get(number - 1), sites, sources, axis)
    };
    let plain = |numbers: Range<usize>| html! { @for number in numbers.take_while(|&number| number <= lines.len()) { (row(number, &[])) } };
    let gap = |numbers: Range<usize>| {
        if numbers.len() <= 3 * CONTEXT {
            return plain(numbers);
        }
        let hidden = numbers.start + CONTEXT..numbers.end - CONTEXT;
        html! {
            (plain(numbers.start..hidden.start))
            details {
                summary { (counted(hidden.len(), "line")) " without a site that ran" }
                @if first.is_in_workspace() { (plain(hidden.clone())) }
            }
            (plain(hidden.end..numbers.end))
        }
    };
    let mut next = 1;
    html! {
        section.file {
            div.row.head {
                h2 { (first.file) }
                div.sites { div.site { span {} span { "runs" } span { "true range" } (axis.scale()) span {} } }
            }
            @for sites in sites.chunk_by(|a, b| a.place.line == b.place.line) {
                @let number = sites[0].place.line.max(1);
                (gap(std::mem::replace(&mut next, number + 1)..number))
                (row(number, sites))
            }
            (gap(next..lines.len() + 1))
        }
    }
}

fn row(
    number: usize,
    line: Option<&String>,
    sites: &[ProfiledSite],
    sources: &Sources,
    axis: Axis,
) -> Markup {
    let (line, mut end) = (line.map_or("", String::as_str), 0);
    let worst = |sites: &[ProfiledSite]| sites.iter().map(severity).max().map_or("", class);
    html! {
        div class={ "row " (worst(sites)) } id=[sites.first().map(|site| anchor(&site.place))] {
            span.number { (number) }
            pre {
                @for sites in sites.chunk_by(|a, b| a.place == b.place) {
                    @if let Some((_, token)) = sources.token(&sites[0].place).filter(|(_, token)| token.start >= end) {
                        (line[std::mem::replace(&mut end, token.end)..token.start])
                        mark class=(worst(sites)) { (line[token]) }
                    }
                }
                (line[end..])
            }
            @if !sites.is_empty() { div.sites { @for site in sites { (figures(site, axis)) } } }
        }
    }
}

fn figures(site: &ProfiledSite, axis: Axis) -> Markup {
    let tally = &site.tally;
    let departure = if site.is_comparison() { "flipped" } else { "diverged" };
    let troubles = [
        (tally.overflows, "overflowed"),
        (tally.undefined, "undefined"),
        (tally.vanished, "vanished"),
        (tally.departures, departure),
    ];
    let troubles: Vec<String> = troubles
        .iter()
        .filter(|(times, _)| *times > 0)
        .map(|(times, what)| format!("{} {what}", count(*times)))
        .collect();
    let mut details =
        vec![format!("{} in {}, column {}", site.operation, site.format, site.place.column)];
    if !site.is_comparison() {
        details.push(format!("{} to {}", number(tally.min), number(tally.max)));
        details.extend(
            tally.smallest.is_finite().then(|| format!("smallest {}", number(tally.smallest))),
        );
        details.push(format!("worst error {}", with_digits(tally.worst_error, 3)));
    }
    details.push(format!("needs {} integer and {} fraction bits", site.needs.int, site.needs.frac));
    details.extend(troubles.iter().cloned());
    html! {
        div class={ "site " (class(severity(site))) } title=(details.join("\n")) {
            code { (symbol(&site.operation)) }
            span { (count(tally.count)) }
            @if site.is_comparison() {
                span {} span {}
            } @else {
                span { (with_digits(tally.min, 3)) @if tally.max > tally.min { " … " (with_digits(tally.max, 3)) } }
                (axis.picture(site))
            }
            span.trouble { (troubles.first().map_or("", String::as_str)) }
        }
    }
}
