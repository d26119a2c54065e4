//! The report as stored data. `docs/audit.md` describes it, and a test freezes it: within a version,
//! keys and kinds are only ever added.

use serde::Serialize;

use super::Report;
use super::finding::{Finding, Frame, Kind};
use crate::sources::Place;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    errors: usize,
    warnings: usize,
    findings: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    level: &'static str,
    kind: &'static str,
    #[serde(flatten)]
    place: &'a Place,
    function: Option<&'a str>,
    message: &'a str,
    help: &'a str,
    callers: Vec<Call<'a>>,
    callees: Vec<Call<'a>>,
}

#[derive(Serialize)]
struct Call<'a> {
    function: &'a str,
    place: Option<&'a Place>,
    indirect: bool,
}

pub fn render(report: &Report) -> String {
    let document = Document {
        version: VERSION,
        errors: report.errors(),
        warnings: report.warnings(),
        findings: report.findings.iter().map(entry).collect(),
    };
    serde_json::to_string_pretty(&document).expect("strings and integers always serialise") + "\n"
}

fn entry(finding: &Finding) -> Entry<'_> {
    Entry {
        level: if finding.kind.is_error() { "error" } else { "warning" },
        kind: match finding.kind {
            Kind::Float => "float",
            Kind::BitCast => "bit-cast",
            Kind::Constant => "constant",
            Kind::Collision => "collision",
            Kind::Unfollowed => "unfollowed",
            Kind::Uncompiled => "uncompiled",
        },
        place: &finding.place,
        function: finding.function.as_deref(),
        message: &finding.message,
        help: &finding.help,
        callers: finding.callers.iter().map(call).collect(),
        callees: finding.callees.iter().map(call).collect(),
    }
}

fn call(frame: &Frame) -> Call<'_> {
    Call { function: &frame.function, place: frame.place.as_ref(), indirect: frame.is_indirect }
}
