//! The report as stored data. `docs/choosing-a-format.md` describes it, and a test freezes it:
//! within a version, keys are only ever added.

use serde::Serialize;

use super::records::{Pair, Place};
use super::report::{Incident, Report};
use super::site::ProfiledSite;
use super::tolerance::Tolerance;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    tolerance: Tolerance,
    headroom: u32,
    recommended: Option<String>,
    formats: Vec<Usage<'a>>,
    first_divergence: Option<Divergence<'a>>,
    first_flipped_comparison: Option<Divergence<'a>>,
    sites: Vec<SiteEntry<'a>>,
    comparisons: Vec<ComparisonEntry<'a>>,
}

#[derive(Serialize)]
struct Usage<'a> {
    format: String,
    recommended: Option<String>,
    integer_bits: u32,
    fraction_bits: u32,
    range_set_by: &'a Place,
    precision_set_by: &'a Place,
}

#[derive(Serialize)]
struct Identity<'a> {
    #[serde(flatten)]
    place: &'a Place,
    operation: &'a str,
    format: String,
}

#[derive(Serialize)]
struct Divergence<'a> {
    #[serde(flatten)]
    site: Identity<'a>,
    operands: &'a [Pair],
    result: Pair,
    pass: u64,
    origin: Option<&'a Place>,
    called_from: Option<&'a Place>,
}

#[derive(Serialize)]
struct SiteEntry<'a> {
    #[serde(flatten)]
    site: Identity<'a>,
    count: u64,
    min: f64,
    max: f64,
    smallest: Option<f64>,
    worst_error: f64,
    overflows: u64,
    undefined: u64,
    vanished: u64,
    divergences: u64,
}

#[derive(Serialize)]
struct ComparisonEntry<'a> {
    #[serde(flatten)]
    site: Identity<'a>,
    count: u64,
    flips: u64,
}

fn identity(site: &ProfiledSite) -> Identity<'_> {
    Identity { place: &site.place, operation: &site.operation, format: site.format.to_string() }
}

fn divergence((site, note): Incident<'_>) -> Divergence<'_> {
    Divergence {
        site: identity(site),
        operands: &note.operands,
        result: note.result,
        pass: note.pass,
        origin: note.origin.as_ref(),
        called_from: note.caller.as_ref(),
    }
}

pub fn render(report: &Report) -> String {
    let formats = report.advice_by_format().into_iter().map(|(format, advice)| Usage {
        format: format.to_string(),
        recommended: advice.recommended.map(|format| format.to_string()),
        integer_bits: advice.needs.int_bits,
        fraction_bits: advice.needs.frac_bits,
        range_set_by: &advice.for_range.place,
        precision_set_by: &advice.for_precision.place,
    });
    // Sites in the standard library, as under `fold(0.0, f32::max)` and `sort`, are listed only if
    // something went wrong there.
    let listed = report
        .sites
        .iter()
        .filter(|site| !site.place.file.starts_with("/rustc/") || !site.notes.is_empty());
    let sites = listed.clone().filter(|site| !site.is_comparison()).map(|site| SiteEntry {
        site: identity(site),
        count: site.tally.count,
        min: site.tally.min,
        max: site.tally.max,
        smallest: Some(site.tally.smallest).filter(|size| size.is_finite()),
        worst_error: site.tally.worst_error,
        overflows: site.tally.overflows,
        undefined: site.tally.undefined,
        vanished: site.tally.vanished,
        divergences: site.tally.departures,
    });
    let comparisons = listed.filter(|site| site.is_comparison()).map(|site| ComparisonEntry {
        site: identity(site),
        count: site.tally.count,
        flips: site.tally.departures,
    });
    let document = Document {
        version: VERSION,
        tolerance: report.settings.tolerance,
        headroom: report.settings.headroom,
        recommended: report.recommended().map(|format| format.to_string()),
        formats: formats.collect(),
        first_divergence: report.first_divergence().map(divergence),
        first_flipped_comparison: report.first_flip().map(divergence),
        sites: sites.collect(),
        comparisons: comparisons.collect(),
    };
    serde_json::to_string_pretty(&document).expect("every key is a string") + "\n"
}
