//! The report in words, worst first. The terminal and the page say the same.

use std::cmp::Reverse;

use fixgen_definitions::Format;

use super::records::{Note, Pair, Place, Topic};
use super::report::{Incident, Report};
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
    let list = |incidents: &[Incident<'_>], what: &str, describe: fn(Incident<'_>) -> Finding| {
        let mut shown: Vec<Finding> = incidents.iter().copied().take(most).map(describe).collect();
        if let Some(last) = shown.last_mut().filter(|_| incidents.len() > most) {
            let rest = counted(incidents.len() - most, "more site");
            last.notes.push(format!("{what} at {rest}, which --html and --json list"));
        }
        shown
    };
    let mut overflows = report.incidents(&[Topic::Overflow]);
    if overflows.iter().any(|(site, _)| site.overflows_by_itself()) {
        overflows.retain(|(site, _)| site.overflows_by_itself());
    }
    let mut findings = list(&overflows, "results also overflow", overflow);
    let followers =
        report.sites.iter().filter(|site| site.tally.overflows > 0).count() - overflows.len();
    if let Some(last) = findings.last_mut().filter(|_| followers > 0) {
        let sites = counted(followers, "more site");
        last.notes.push(format!("numbers that had already overflowed do so again at {sites}"));
    }
    findings.extend(list(
        &report.incidents(&[Topic::Undefined]),
        "there is also no result",
        undefined,
    ));

    if let Some(first @ (site, note)) = report.first_departure() {
        let is_same = |failure: &Note| (failure.pass, &failure.thread) == (note.pass, &note.thread);
        let failed = [Topic::Overflow, Topic::Undefined]
            .iter()
            .filter_map(|topic| site.notes.get(topic))
            .any(is_same);
        match findings.iter_mut().find(|failure| failed && failure.labels[0].0 == site.place) {
            None => findings.push(departure("first divergence", first, report)),
            Some(failure) => {
                failure.notes.push("this is the first divergence".into());
                // A wider range cures the overflow but not rounding drift, so report that too.
                let departures = report.incidents(&[Topic::Departure]);
                let drift = departures.into_iter().find(|(site, _)| {
                    site.tally.excess > 1.0 && site.tally.overflows + site.tally.undefined == 0
                });
                findings
                    .extend(drift.map(|drift| departure("rounding adds up too", drift, report)));
            }
        }
    }
    findings.extend(report.first_flip().map(|first| flip(first, report)));

    let mut vanished = report.incidents(&[Topic::Vanished]);
    vanished.sort_by_key(|(site, _)| {
        Reverse((site.needs.frac, 100 * site.tally.vanished / site.tally.count))
    });
    findings.extend(list(&vanished, "results also vanish", vanishing));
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

/// Names the thread, which under `cargo test` is the name of the test.
fn thread(note: &Note) -> String {
    if matches!(&*note.thread, "" | "main") {
        String::new()
    } else {
        format!(" in `{}`", note.thread)
    }
}

/// `on pass 3 of 10`
fn occasion((site, note): Incident<'_>) -> String {
    format!("on pass {} of {}{}", count(note.pass), count(site.tally.count), thread(note))
}

/// `3 of 10 results, first on pass 2`
fn frequency(times: u64, (site, note): Incident<'_>) -> String {
    let results = counted(site.tally.count, "result");
    format!("{} of {results}, first on pass {}{}", count(times), count(note.pass), thread(note))
}

fn on_values((site, note): Incident<'_>, digits: usize) -> String {
    expression(&site.operation, &note.operands, |pair| pair.value, digits)
}

fn on_shadows((site, note): Incident<'_>, digits: usize) -> String {
    expression(&site.operation, &note.operands, |pair| pair.shadow, digits)
}

fn limit(format: Format) -> f64 {
    format.limit() as f64
}

fn is_in_range(size: f64, format: Format) -> bool {
    (-limit(format)..limit(format)).contains(&size)
}

fn overflow(incident @ (site, note): Incident<'_>) -> Finding {
    let (format, tally, truth) = (site.format, &site.tally, number(note.result.shadow));
    let title = format!("`{}` overflows {format}", symbol(&site.operation));
    let label = match is_in_range(note.result.shadow, format) {
        false => {
            format!("{} is {truth}, beyond ±{}", on_shadows(incident, 6), number(limit(format)))
        }
        true => format!(
            "{} is too large; in floats, {} is {truth}",
            on_values(incident, 6),
            on_shadows(incident, 6)
        ),
    };
    let mut finding = finding(Severity::Error, title, incident, label);
    finding.notes.push(frequency(tally.overflows, incident));
    if format.is_extended {
        let result = number(note.result.value);
        finding
            .notes
            .push(format!("the program goes on with {result}, which the floats do not have"));
    }
    if tally.reach == 0.0 && tally.smallest.is_infinite() {
        finding
            .notes
            .push("it starts from `MAX`, `MIN` or `EPSILON`, so no other format cures it".into());
    } else if is_in_range(note.result.shadow, format) {
        blame(&mut finding, incident);
    } else if tally.min < tally.max {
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
    let outcome = match site.format.is_extended {
        true => format!("is {}", number(note.result.value)),
        false => "does not exist".into(),
    };
    let mut label = format!("{} {outcome}", on_values(incident, 6));
    let is_ours = note.result.shadow.is_finite()
        && note.operands.iter().any(|pair| pair.value != pair.shadow);
    if is_ours || site.format.is_extended {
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
        if site.needs.frac > site.format.frac_bits { Severity::Warning } else { Severity::Note };
    let mut finding = finding(severity, title, incident, label);
    finding.notes.push(frequency(site.tally.vanished, incident));
    finding
}

fn departure(what: &str, incident @ (site, note): Incident<'_>, report: &Report) -> Finding {
    let Pair { value, shadow } = note.result;
    let title = format!(
        "{what}: `{}` is off by {}",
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
    } else if site.is_long() {
        finding.notes.push("a shadow has only 53 bits, so the error may be its own".into());
    }
    finding
}

fn flip(incident @ (site, note): Incident<'_>, report: &Report) -> Finding {
    let digits = digits_of_operands(note);
    let answer = |result: f64| match &*site.operation {
        "cmp" => ["Less", "Equal", "Greater", "None"][(result + 1.0) as usize],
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
    if site.is_long() && note.operands[0].value == note.operands[1].value {
        finding
            .notes
            .push("the two numbers may differ in digits that a float does not have".into());
    }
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

/// The line that ends the report.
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
