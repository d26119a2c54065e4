//! The report in words, worst first. The terminal and the page say the same.

use std::cmp::Reverse;

use super::advice::Advice;
use super::format::Format;
use super::records::{Note, Pair, Place, Topic};
use super::report::{Incident, Report, Site};
use super::words::{count, counted, digits_for, expression, number, symbol, with_digits};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

pub struct Finding {
    pub severity: Severity,
    pub title: String,
    /// Places and what happened there, the main one first.
    pub labels: Vec<(Place, String)>,
    pub notes: Vec<String>,
}

/// What went wrong, with up to `most` findings of each kind.
pub fn problems(report: &Report, most: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut list = |incidents: &[Incident<'_>],
                    what: &str,
                    describe: fn(Incident<'_>) -> Finding| {
        let mut shown: Vec<Finding> = incidents.iter().copied().take(most).map(describe).collect();
        if let Some(last) = shown.last_mut().filter(|_| incidents.len() > most) {
            let rest = counted(incidents.len() - most, "more site");
            last.notes.push(format!("{what} at {rest}; --html and --json list them all"));
        }
        findings.push(shown);
    };
    let (mut overflows, mut vanished) =
        (report.incidents(&[Topic::Overflow]), report.incidents(&[Topic::Vanished]));
    overflows.retain(|(site, _)| site.tally.overflows > site.tally.inherited_overflows);
    vanished.sort_by_key(|(site, _)| {
        Reverse((site.needs.frac, 100 * site.tally.vanished / site.tally.count))
    });
    list(&overflows, "results also overflow", overflow);
    list(&report.incidents(&[Topic::Undefined]), "there is also no result", undefined);
    list(&vanished, "results also vanish", vanishing);
    let [mut failures, mut undefined, vanished] =
        [0, 1, 2].map(|kind| std::mem::take(&mut findings[kind]));

    let followers =
        report.sites.iter().filter(|site| site.tally.overflows > 0).count() - overflows.len();
    if let Some(last) = failures.last_mut().filter(|_| followers > 0) {
        last.notes.push(format!(
            "what follows from this overflows at {}",
            counted(followers, "more site")
        ));
    }
    failures.append(&mut undefined);

    let mut findings = Vec::new();
    if let Some(first @ (site, note)) = report.first_departure() {
        let is_failure = [Topic::Overflow, Topic::Undefined].iter().any(|topic| {
            site.notes
                .get(topic)
                .is_some_and(|failure| failure.pass == note.pass && failure.thread == note.thread)
        });
        match failures.iter_mut().find(|failure| {
            is_failure && failure.labels.iter().any(|(place, _)| *place == site.place)
        }) {
            Some(failure) => failure.notes.push("this is the first divergence".into()),
            // What came before the failures may well be their cause.
            None => findings.push(departure(first, report)),
        }
    }
    findings.extend(failures);
    findings.extend(report.first_flip().map(|first| flip(first, report)));
    findings.extend(vanished);
    findings
}

fn finding(
    severity: Severity,
    title: String,
    (site, note): Incident<'_>,
    label: String,
) -> Finding {
    let mut labels = vec![(site.place.clone(), label)];
    labels.extend(note.caller.clone().map(|caller| (caller, "called from here".into())));
    Finding { severity, title, labels, notes: Vec::new() }
}

/// `on pass 3 of 10, in tests::far`
fn occasion((site, note): Incident<'_>) -> String {
    let pass = format!("on pass {} of {}", count(note.pass), count(site.tally.count));
    match &*note.thread {
        "" | "main" => pass,
        thread => format!("{pass}, in {thread}"),
    }
}

/// `3 of 10 results, first on pass 2`
fn frequency(times: u64, (site, note): Incident<'_>) -> String {
    let thread = if matches!(&*note.thread, "" | "main") {
        String::new()
    } else {
        format!(" in {}", note.thread)
    };
    format!(
        "{} of {}, first on pass {}{thread}",
        count(times),
        counted(site.tally.count, "result"),
        count(note.pass)
    )
}

fn on_values((site, note): Incident<'_>, digits: usize) -> String {
    expression(&site.operation, &note.operands, |pair| pair.value, digits)
}

fn on_shadows((site, note): Incident<'_>, digits: usize) -> String {
    expression(&site.operation, &note.operands, |pair| pair.shadow, digits)
}

fn is_in_range(size: f64, format: Format) -> bool {
    (-format.end()..format.end()).contains(&size)
}

fn overflow(incident @ (site, note): Incident<'_>) -> Finding {
    let (format, tally, truth) = (site.format, &site.tally, number(note.result.shadow));
    let title = format!("`{}` overflows {format}", symbol(&site.operation));
    let label = match is_in_range(note.result.shadow, format) {
        false => {
            format!("{} is {truth}, beyond ±{}", on_shadows(incident, 6), number(format.end()))
        }
        true => format!(
            "{} is too large; in floats, {} is {truth}",
            on_values(incident, 6),
            on_shadows(incident, 6)
        ),
    };
    let mut finding = finding(Severity::Error, title, incident, label);
    finding.notes.push(frequency(tally.overflows, incident));
    if tally.reach == 0.0 {
        finding
            .notes
            .push("it starts from `MAX`, `MIN` or `EPSILON`, so no other format cures it".into());
    } else if is_in_range(note.result.shadow, format) {
        blame(&mut finding, incident);
    } else if tally.count > 1 {
        finding.notes.push(format!(
            "its true range is {} to {}",
            number(tally.min),
            number(tally.max)
        ));
    }
    finding
}

fn undefined(incident @ (site, note): Incident<'_>) -> Finding {
    let title = format!("`{}` has no result", symbol(&site.operation));
    let mut label = format!("{} does not exist", on_values(incident, 6));
    let is_ours = note.result.shadow.is_finite()
        && note.operands.iter().any(|pair| pair.value != pair.shadow);
    if is_ours {
        label +=
            &format!("; in floats, {} is {}", on_shadows(incident, 6), number(note.result.shadow));
    }
    let mut finding =
        finding(if is_ours { Severity::Error } else { Severity::Warning }, title, incident, label);
    finding.notes.push(frequency(site.tally.undefined, incident));
    if is_ours {
        blame(&mut finding, incident);
    }
    finding
}

fn vanishing(incident @ (site, note): Incident<'_>) -> Finding {
    let title = format!("`{}` vanishes to zero in {}", symbol(&site.operation), site.format);
    let (truth, step) = (number(note.result.shadow), with_digits(site.format.step(), 2));
    let label = format!("{} is {truth}, and a step is {step}", on_shadows(incident, 6));
    let severity =
        if site.needs.frac > site.format.frac { Severity::Warning } else { Severity::Note };
    let mut finding = finding(severity, title, incident, label);
    finding.notes.push(frequency(site.tally.vanished, incident));
    finding
}

fn departure(incident @ (site, note): Incident<'_>, report: &Report) -> Finding {
    let Pair { value, shadow } = note.result;
    let title = format!(
        "first divergence: `{}` is off by {}",
        symbol(&site.operation),
        with_digits((value - shadow).abs(), 3)
    );
    let is_jump = note.topic == Topic::Jump;
    let digits = if is_jump { digits_of_operands(note) } else { digits_for(&[value, shadow]) };
    let label = format!("{} is {}", on_values(incident, digits), with_digits(value, digits));
    let mut finding = finding(Severity::Warning, title, incident, label);
    blame(&mut finding, incident);
    finding.notes.push(format!(
        "in floats, {} is {}",
        on_shadows(incident, digits),
        with_digits(shadow, digits)
    ));
    let sites = report
        .sites
        .iter()
        .filter(|site| !site.is_comparison() && site.tally.departures > 0)
        .count();
    finding.notes.push(format!(
        "{}; in all, the tolerance of {} is passed at {}",
        occasion(incident),
        report.settings.tolerance,
        counted(sites, "site"),
    ));
    if is_jump {
        finding
            .notes
            .push("the two are on either side of a jump, which can happen in any format".into());
    }
    finding
}

fn flip(incident @ (site, note): Incident<'_>, report: &Report) -> Finding {
    let digits = digits_of_operands(note);
    let answer = |result: f64| match &*site.operation {
        "cmp" => ["Less", "Equal", "Greater"][(result + 1.0) as usize],
        _ => ["false", "true"][result as usize],
    };
    let label = format!("{} is {}", on_values(incident, digits), answer(note.result.value));
    let title = format!("first comparison that went the other way: `{}`", symbol(&site.operation));
    let mut finding = finding(Severity::Warning, title, incident, label);
    blame(&mut finding, incident);
    finding.notes.push(format!(
        "in floats, {} is {}",
        on_shadows(incident, digits),
        answer(note.result.shadow)
    ));
    let flips =
        report.sites.iter().filter(|site| site.is_comparison()).map(|site| site.tally.departures);
    finding.notes.push(format!(
        "{}; in all, {} did",
        occasion(incident),
        counted(flips.sum::<u64>(), "comparison")
    ));
    finding
}

/// Enough digits to show where each operand is, beside its shadow and the others.
fn digits_of_operands(note: &Note) -> usize {
    let shadows: Vec<f64> = note.operands.iter().map(|pair| pair.shadow).collect();
    let values: Vec<f64> = note.operands.iter().map(|pair| pair.value).collect();
    match note.operands[..] {
        [Pair { value, shadow }] => digits_for(&[value, shadow]),
        _ => digits_for(&shadows).max(digits_for(&values)),
    }
}

fn blame(finding: &mut Finding, (site, note): Incident<'_>) {
    if let Some(origin) = note.origin.as_ref().filter(|&origin| *origin != site.place) {
        finding.labels.push((origin.clone(), "the error starts here".into()));
    }
}

/// The advice on each format that ran.
pub fn recommendations(report: &Report) -> Vec<Finding> {
    let advice = report.advice_by_format();
    let is_alone = advice.len() == 1;
    advice
        .iter()
        .map(|(format, advice)| recommendation(*format, advice, is_alone, report))
        .collect()
}

fn recommendation(
    present: Format,
    advice: &Advice<'_>,
    is_alone: bool,
    report: &Report,
) -> Finding {
    let headroom = counted(report.settings.headroom, "bit");
    let range = advice.for_range.map(|site| {
        let reach = number(site.tally.reach);
        let bits = counted(site.needs.int, "integer bit");
        (
            site.place.clone(),
            format!("reaches {reach}: {bits}, with the sign and {headroom} of headroom"),
        )
    });
    let precision =
        advice.for_precision.map(|site| (site.place.clone(), why_precise(site, report)));
    let (labels, mut notes): (Vec<_>, _) =
        (range.into_iter().chain(precision).collect(), Vec::new());

    let subject = if is_alone { String::new() } else { format!(" for the code in {present}") };
    let Some(format) = advice.recommended else {
        let Format { int, frac } = advice.needs;
        let title = format!(
            "none fits{subject}: it takes {int} integer and {frac} fraction bits, and the widest format has 64"
        );
        notes.push("rescale the values at either site, give each part a format of its own, or raise --tolerance".into());
        return Finding { severity: Severity::Error, title, labels, notes };
    };
    let title = match () {
        () if format == present => format!("recommended{subject}: {format}, which it has"),
        () if present.covers(advice.needs) => {
            format!("recommended{subject}: {format}; {present} will also do")
        }
        () => format!("recommended{subject}: {format}, in place of {present}"),
    };
    if let Some(narrower) = advice.narrower {
        notes.push(format!(
            "{narrower} holds the range in {} bits, with less precision than now",
            narrower.width()
        ));
    }
    if format != present {
        notes.push(format!(
            "the precision in {format} is an estimate; profile again there to confirm it"
        ));
    }
    Finding { severity: Severity::Note, title, labels, notes }
}

fn why_precise(site: &Site, report: &Report) -> String {
    let (bits, tally) = (counted(site.needs.frac, "fraction bit"), &site.tally);
    if site.needs.frac <= site.format.frac {
        format!("{bits} keep it within {}", report.settings.tolerance)
    } else if tally.vanished > 0 && tally.excess <= 1.0 {
        format!("loses results of {}: {bits}", with_digits(tally.largest_vanished, 3))
    } else {
        format!("is off by {} times the tolerance: {bits}", with_digits(tally.excess, 2))
    }
}

/// The last line.
pub fn summary(report: &Report) -> String {
    let operations = report.sites.iter().map(|site| site.tally.count).sum::<u64>();
    let verdict = match (report.overflows(), report.first_divergence()) {
        (0, None) => format!("no overflow, and no error above {}", report.settings.tolerance),
        (0, Some(_)) => "no overflow".into(),
        (overflows, _) => counted(overflows, "overflow"),
    };
    format!(
        "{} at {}: {verdict}. This covers only the inputs that ran.",
        counted(operations, "operation"),
        counted(report.sites.len(), "site"),
    )
}
