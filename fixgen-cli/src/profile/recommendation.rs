//! The advice in words.

use fixgen_definitions::Format;

use super::advice::Advice;
use super::findings::{Finding, Severity};
use super::report::Report;
use super::words::{counted, number, with_digits};

/// One for each format that ran.
pub fn recommendations(report: &Report) -> Vec<Finding> {
    let advice = report.advice_by_format();
    let subject = |format: &Format| {
        if advice.len() > 1 { format!(" for the code in {format}") } else { String::new() }
    };
    advice
        .iter()
        .map(|(format, advice)| recommendation(*format, &subject(format), advice, report))
        .collect()
}

fn recommendation(present: Format, subject: &str, advice: &Advice<'_>, report: &Report) -> Finding {
    let (needs, headroom) = (advice.needs, report.settings.headroom);
    let range = format!(
        "reaches {}: {}, with the sign and {} of headroom",
        number(advice.for_range.tally.reach),
        counted(needs.int_bits, "integer bit"),
        counted(headroom, "bit"),
    );
    let labels = vec![
        (advice.for_range.place.clone(), range),
        (advice.for_precision.place.clone(), why_precise(advice, report)),
    ];
    let Some(format) = advice.recommended else {
        let Format { int_bits, frac_bits, .. } = needs;
        let title = format!(
            "none fits{subject}: it takes {int_bits} integer and {frac_bits} fraction bits, and the widest format has 64 of each"
        );
        let way_out = "rescale the values at either site, give each part a format of its own, or raise --tolerance";
        return Finding { severity: Severity::Error, title, labels, notes: vec![way_out.into()] };
    };

    let title = match () {
        () if format == present => format!("recommended{subject}: keep {format}"),
        () if present.covers(needs) => {
            format!("recommended{subject}: {format}, though {present} will also do")
        }
        () => format!("recommended{subject}: {format}, in place of {present}"),
    };
    let mut notes = Vec::new();
    if !advice.overflowed
        && present.frac_bits >= needs.frac_bits
        && (1..=headroom).contains(&needs.int_bits.saturating_sub(present.int_bits))
    {
        notes.push(format!("{present} held this run, with less headroom than --headroom asks for"));
    }
    if let Some(narrower) = advice.narrower {
        notes.push(format!(
            "{narrower} holds the range in {} bits, with less precision than now",
            narrower.width()
        ));
    }
    if format.width() == Format::LONG.width() && present.width() < format.width() {
        notes.push(format!(
            "{format} takes 16 bytes a number, and several times as long as 64 bits for `*`, `/` \
             and the functions (see docs/speed.md); to stay within 64 bits, rescale the values at either site"
        ));
    }
    if format.width() >= 64 {
        notes.push(format!("on a core with no FPU, {format} is slower than `f32` in software; `fixgen tune` can give each value 32 bits of its own"));
    }
    if let Some(site) =
        report.sites.iter().rev().find(|site| site.is_discarded && site.format == present)
    {
        notes.push(format!(
            "this leaves out the error at {}, which `min`, `max` or `clamp` discards",
            site.place
        ));
    }
    if format != present {
        notes.push(format!(
            "the precision in {format} is an estimate; profile again there to confirm it"
        ));
    }
    Finding { severity: Severity::Note, title, labels, notes }
}

fn why_precise(advice: &Advice<'_>, report: &Report) -> String {
    let (site, bits) = (advice.for_precision, counted(advice.needs.frac_bits, "fraction bit"));
    let tally = &site.tally;
    if site.is_long() && tally.excess > 1.0 && advice.needs.frac_bits == site.format.frac_bits {
        format!(
            "is off by {} times the tolerance, but no format is finer",
            with_digits(tally.excess, 2)
        )
    } else if advice.needs.frac_bits <= site.format.frac_bits {
        format!("stays within {}: {bits}", report.settings.tolerance)
    } else if tally.vanished > 0 && tally.excess <= 1.0 {
        format!("loses results of {}: {bits}", with_digits(tally.largest_vanished, 3))
    } else {
        format!("is off by {} times the tolerance: {bits}", with_digits(tally.excess, 2))
    }
}
