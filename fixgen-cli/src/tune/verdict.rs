//! Judges the outputs of a run against those in floats, each against its own peak.

use std::collections::BTreeMap;

use fixgen_definitions::tuning::Output;
use fixgen_rewriter::auto::{Graph, NodeId, Op};

use super::record::Record;
use crate::profile::Tolerance;

/// A site that gives up to this many outputs in a call gives an array, whose elements each have a peak.
const MAX_LANES: usize = 64;
/// With fewer calls, those peaks would be of a few samples.
const MIN_CALLS: usize = 8;

/// The integers over which the share that is a count off is taken.
const WINDOW: usize = 64;
/// What that share can add to a load. It never fails a run by itself.
const MAX_STRAIN: f64 = 0.9;

pub struct Judge<'a> {
    graph: &'a Graph,
    reference: &'a Record,
    tolerance: Tolerance,
    /// For each site, the peak of each lane or else of all.
    peaks: BTreeMap<NodeId, Vec<f64>>,
}

/// For each site, its worst error as a share of what the tolerance allows. That is infinite if the site
/// ran another number of times.
#[derive(Clone, Default)]
pub struct Verdict(pub BTreeMap<NodeId, f64>);

impl Verdict {
    pub fn worst(&self) -> Option<(NodeId, f64)> {
        self.0.iter().map(|(&site, &load)| (site, load)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn load(&self) -> f64 {
        self.worst().map_or(0.0, |(_, load)| load)
    }
}

/// `f32::MAX` and beyond stand for "none".
fn is_number(output: &Output) -> bool {
    output.value.abs() < 1e38
}

fn by_site(outputs: &[Output]) -> BTreeMap<NodeId, Vec<&Output>> {
    let mut sites: BTreeMap<_, Vec<_>> = BTreeMap::new();
    outputs.iter().for_each(|output| sites.entry(output.site as NodeId).or_default().push(output));
    sites
}

impl<'a> Judge<'a> {
    pub fn new(graph: &'a Graph, reference: &'a Record, tolerance: Tolerance) -> Self {
        let mut lanes: BTreeMap<NodeId, (usize, Vec<f64>)> = BTreeMap::new();
        for output in
            reference.threads.values().flatten().flatten().filter(|output| is_number(output))
        {
            let ((calls, peaks), lane) = (
                lanes.entry(output.site as NodeId).or_default(),
                (output.lane as usize).min(MAX_LANES),
            );
            *calls += usize::from(lane == 0);
            peaks.resize(peaks.len().max(lane + 1), 0.0);
            peaks[lane] = peaks[lane].max(output.value.abs());
        }
        let peaks = lanes.into_iter().map(|(site, (calls, peaks))| {
            let whole = Some(peaks.iter().copied().fold(0.0, f64::max))
                .filter(|&peak| peak > 0.0)
                .unwrap_or(1.0);
            // A lane that holds only the floats' own rounding has no scale of its own.
            let own = |&peak: &f64| if peak < 1e-9 * whole { whole } else { peak };
            (
                site,
                if calls >= MIN_CALLS && peaks.len() <= MAX_LANES {
                    peaks.iter().map(own).collect()
                } else {
                    vec![whole]
                },
            )
        });
        Self { graph, reference, tolerance, peaks: peaks.collect() }
    }

    pub fn peak(&self, site: NodeId) -> f64 {
        self.peaks.get(&site).into_iter().flatten().copied().fold(0.0, f64::max)
    }

    /// A cast cuts, so the least error can move its result by a count, and one count is always allowed.
    /// A search must still see the error grow within it. To be `is_wary`, this also takes how often a result
    /// is a count off, which estimates the error before the cast.
    pub fn judge(&self, run: &Record, is_wary: bool) -> Verdict {
        let mut verdict = Verdict::default();
        for (name, threads) in &self.reference.threads {
            for (index, expected) in threads.iter().enumerate() {
                let found = by_site(
                    run.threads
                        .get(name)
                        .and_then(|threads| threads.get(index))
                        .map_or(&[], Vec::as_slice),
                );
                for (site, expected) in by_site(expected) {
                    let load = self.load(
                        site,
                        &expected,
                        found.get(&site).map_or(&[], Vec::as_slice),
                        is_wary,
                    );
                    let worst = verdict.0.entry(site).or_default();
                    *worst = worst.max(load);
                }
            }
        }
        verdict
    }

    fn load(&self, site: NodeId, expected: &[&Output], found: &[&Output], is_wary: bool) -> f64 {
        // A run that waits for a threshold may end a step sooner or later.
        if expected.len().abs_diff(found.len()) > expected.len() / 100 {
            return f64::INFINITY;
        }
        let count =
            if matches!(self.graph.nodes[site].op, Op::Output(Some(_))) { 0.0 } else { 1.0 };
        let peaks = self.peaks.get(&site).map_or(&[1.0][..], Vec::as_slice);
        let load = |(expected, found): (&&Output, &&Output)| {
            let peak = peaks[(expected.lane as usize).min(peaks.len() - 1)];
            let load =
                ((expected.value - found.value).abs() - count) / self.tolerance.allowed(peak);
            if load.is_nan() { f64::INFINITY } else { load }
        };
        let pairs = || expected.iter().zip(found).filter(|(expected, _)| is_number(expected));
        let counts = 1.0 + self.tolerance.allowed(self.peak(site)).floor();
        let (mut strain, mut sum): (f64, f64) = (0.0, 0.0);
        for (index, (expected, found)) in pairs().enumerate().filter(|_| is_wary) {
            sum =
                (expected.value - found.value).abs() + if index % WINDOW == 0 { 0.0 } else { sum };
            strain = strain.max(count * sum / WINDOW as f64 / counts);
        }
        pairs().map(load).fold(strain.min(MAX_STRAIN), f64::max)
    }
}
