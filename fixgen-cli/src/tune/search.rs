//! Finds the cheapest formats that keep the outputs within the tolerance.
//!
//! Only a run shows what a closed loop makes of an error. So the code is built once, in floats that round
//! as a trial says, and each trial is a run. Their number is bounded, whatever the size of the code.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use fixgen_definitions::Format;
use fixgen_definitions::tuning::Trial;
use fixgen_rewriter::auto::{Code, Entry, Kernel, NodeId, Op, Pin, Shapes, Unfit};

use super::choice::{Choice, Level, Levels, Settings, source};
use super::facts::{Fact, Facts};
use super::file;
use super::report::Report;
use super::runner::Runner;
use super::verdict::{Judge, Verdict};
use crate::output::{Failed, note};
use crate::profile::Tolerance;

/// The share of the tolerance that the formats may take, which leaves the rest for other inputs.
const TARGET_LOAD: f64 = 0.5;
/// The share up to which values are cut to 16 bits.
const SHORT_LOAD: f64 = 0.25;
/// A value that may grow more than this has too few bits left in 16, and no run would show it.
const MAX_SHORT_GROWTH: f64 = 4.0;
/// So has one that is usually this many bits below its peak, as a reciprocal may be.
const MAX_SHORT_SPREAD: f64 = 5.5;
/// What the table of sines is good for.
const LUT_FRAC_BITS: i32 = 21;
/// Tried in turn for the code that cannot be seen through.
const WIDE_FORMATS: [Format; 5] = [
    Format::new(32, 32),
    Format::new(20, 44),
    Format::new(44, 20),
    Format::new(12, 52),
    Format::new(52, 12),
];

/// Values that change their level together: their indices among the levels.
struct Group {
    members: Vec<usize>,
    /// What lowering them saves.
    weight: u64,
    /// How likely that is to fail.
    risk: f64,
}

struct Search<'a> {
    runner: &'a Runner<'a>,
    facts: &'a Facts,
    judge: &'a Judge<'a>,
    settings: Settings,
    in_floats: PathBuf,
    max_operations: u64,
    wide: Format,
    /// The load of each trial so far, by its hash.
    tried: (RandomState, HashMap<u64, f64>),
}

/// Tunes the program, and gives the text of each package's file and whether any of its code ran.
pub fn search(
    runner: &Runner<'_>,
    tolerance: Tolerance,
    settings: Settings,
) -> Result<(Vec<(String, bool)>, Report)> {
    let (program, cargo) = (runner.program, runner.cargo);
    let in_floats = runner.drafts("floats", |package| file::draft_in_floats(program, package))?;
    let reference = runner.run(&in_floats, true)?;
    let message = format!("`{cargo}` failed with the code in floats; see its errors above");
    ensure!(reference.failure.is_none(), Failed { message, code: 1 });
    let reference = reference.record;
    ensure!(
        !reference.threads.is_empty(),
        "no value left the annotated code in `{cargo}`, so there is nothing to judge; call it from a test or a program, and have it return a float or cast one to an integer"
    );
    let (facts, judge) = (
        Facts::new(&program.graph, &reference.sites),
        Judge::new(&program.graph, &reference, tolerance),
    );
    let max_operations = 4 * reference.operations + 1_000_000;
    let mut search = Search {
        runner,
        facts: &facts,
        judge: &judge,
        settings,
        in_floats,
        max_operations,
        wide: WIDE_FORMATS[0],
        tried: Default::default(),
    };

    note("Trying formats…");
    let repeated = search.trial(&vec![Trial::default(); program.graph.nodes.len()])?;
    ensure!(
        repeated < 0.01,
        "two runs of `{cargo}` gave different outputs; give its random numbers a seed, and keep clocks and standard input out of it"
    );
    let plans = search.plans()?;
    note("Checking the fixed-point build…");
    let (shapes, verdict) = search.check(&plans, tolerance)?;
    let graph = &program.graph;
    let mut sections = graph
        .nodes
        .iter()
        .zip(&reference.sites)
        .filter(|(_, site)| site.count > 0)
        .map(|(node, _)| node.section)
        .collect::<Vec<_>>();
    sections.extend(verdict.0.keys().map(|&site| graph.nodes[site].section));
    let has_run = |package: usize| {
        sections.iter().any(|&section| graph.sections[section].origin[0] == package)
    };
    let files = (0..program.packages.len())
        .map(|package| (file::render(program, package, &shapes, &facts), has_run(package)))
        .collect();
    Ok((
        files,
        Report::new(
            program,
            &shapes,
            &facts,
            (&judge, &verdict, tolerance),
            cargo.to_string(),
            reference.is_cut(),
        ),
    ))
}

impl<'a> Search<'a> {
    fn shapes(&self, levels: &Levels, wide: Format) -> Result<Shapes<'a>> {
        let program = self.runner.program;
        let mut choice = Choice { facts: self.facts, levels, settings: self.settings };
        Shapes::new(&program.graph, wide, vec![None; program.graph.nodes.len()], &mut choice)
            .map_err(|Unfit(node, reason)| {
                anyhow!(Failed {
                    message: format!(
                        "{} stands in the way: {reason}; rescale it",
                        program.describe_node(node)
                    ),
                    code: 1
                })
            })
    }

    /// How each site imitates its format.
    fn trials(&self, levels: &Levels) -> Result<Vec<Trial>> {
        let shapes = self.shapes(levels, self.wide)?;
        let trial = |(id, node): (NodeId, &fixgen_rewriter::auto::Node)| {
            let entry = match node.op {
                Op::Read(slot) | Op::Store(slot, _) => {
                    shapes.entries[id].or(Some(shapes.slot_entry(slot)))
                }
                _ => shapes.entries[id],
            };
            let Some(entry) = entry else {
                return Trial::default();
            };
            let format = entry.format(shapes.wide);
            let frac_bits = if matches!(entry, Entry::Lut(_)) {
                format.frac_bits.min(LUT_FRAC_BITS)
            } else {
                format.frac_bits
            };
            Trial { scale: 2f64.powi(frac_bits), limit: 2f64.powi(format.int_bits - 1 + frac_bits) }
        };
        Ok(shapes.graph.nodes.iter().enumerate().map(trial).collect())
    }

    /// The share of the tolerance that a run in floats takes, if its sites round so.
    fn trial(&mut self, trials: &[Trial]) -> Result<f64> {
        let hash = self.tried.0.hash_one(trials.iter().map(Trial::to_bytes).collect::<Vec<_>>());
        if let Some(&load) = self.tried.1.get(&hash) {
            return Ok(load);
        }
        self.runner.imitate(trials, self.max_operations)?;
        let run = self.runner.run(&self.in_floats, false)?;
        let load = if run.failure.is_some() {
            f64::INFINITY
        } else {
            self.judge.judge(&run.record, true).load()
        };
        self.tried.1.insert(hash, load);
        Ok(load)
    }

    fn load(&mut self, levels: &Levels) -> Result<f64> {
        self.trials(levels).and_then(|trials| self.trial(&trials))
    }

    fn has_wide(&self) -> bool {
        let graph = &self.runner.program.graph;
        let is_unseen =
            graph.sections.iter().any(|section| matches!(section.code, Code::Unseen(_)));
        is_unseen || graph.slots.iter().any(|slot| slot.pin == Some(Pin::Wide))
    }

    /// The levels that passed their trials, cheapest first.
    fn plans(&mut self) -> Result<Vec<Levels>> {
        let graph = &self.runner.program.graph;
        let [mut words, longs] = [Level::Word, Level::Long]
            .map(|level| Levels(vec![level; graph.nodes.len() + graph.slots.len()]));
        let mut load = self.load(&words)?;
        if load > TARGET_LOAD {
            let mut best = self.load(&longs)?;
            for wide in &WIDE_FORMATS[1..] {
                if best > 1.0 && self.has_wide() {
                    self.wide = *wide;
                    (load, best) = (f64::INFINITY, self.load(&longs)?);
                }
            }
            if best > 1.0 {
                self.wide = WIDE_FORMATS[0];
                bail!(self.obstacle(&longs)?);
            } else if load > 1.0 || best < 0.8 * load {
                words = longs.clone();
                self.lower(
                    &mut words,
                    self.statements(),
                    Level::Word,
                    TARGET_LOAD.max(best.midpoint(1.0).min(1.25 * best)),
                )?;
                load = self.load(&words)?;
            }
        }
        let mut shorts = words.clone();
        let factors = self.factors(&words)?;
        self.lower(
            &mut shorts,
            factors,
            Level::Short,
            SHORT_LOAD.max(TARGET_LOAD.min(1.25 * load)).max(load),
        )?;
        Ok(vec![shorts, words, longs])
    }

    /// Lowers as many of the `groups` as keep the load within `limit`: all at once, or else by halves.
    fn lower(
        &mut self,
        levels: &mut Levels,
        mut groups: Vec<Group>,
        level: Level,
        limit: f64,
    ) -> Result<()> {
        groups.sort_by(|a, b| a.risk.total_cmp(&b.risk));
        let weight = |range: &Range<usize>| {
            groups[range.clone()].iter().map(|group| group.weight).sum::<u64>()
        };
        let (mut left, last_trial) = (
            Vec::from_iter((!groups.is_empty()).then_some(0..groups.len())),
            self.tried.1.len() + self.settings.trials,
        );
        let mut steps = 0..4 * self.settings.trials;
        while let Some(next) = (0..left.len()).rev().max_by_key(|&index| weight(&left[index]))
            && self.tried.1.len() < last_trial
            && steps.next().is_some()
        {
            let (range, mut lowered) = (left.remove(next), levels.clone());
            groups[range.clone()]
                .iter()
                .flat_map(|group| &group.members)
                .for_each(|&member| lowered.0[member] = level);
            if self.trials(&lowered).is_ok() && self.load(&lowered)? <= limit {
                *levels = lowered;
            } else if range.len() > 1 {
                let middle = range.start.midpoint(range.end);
                left.extend([range.start..middle, middle..range.end]);
            }
        }
        Ok(())
    }

    /// Each variable with its copies, and each tree of operations.
    fn statements(&self) -> Vec<Group> {
        let (graph, facts) = (&self.runner.program.graph, self.facts);
        let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
        let mut add = |key: usize, member: usize, fact: &Fact| {
            let group =
                groups.entry(key).or_insert(Group { members: Vec::new(), weight: 0, risk: 0.0 });
            group.members.push(member);
            (group.weight, group.risk) =
                (group.weight + fact.observed.count, group.risk.max(fact.spread()));
        };
        let mut roots: Vec<NodeId> = (0..graph.nodes.len()).collect();
        for id in (0..graph.nodes.len()).rev() {
            roots[id] = facts.consumers[id].map_or(id, |consumer| roots[consumer]);
            add(roots[id], id, &facts.nodes[id]);
        }
        for class in (0..graph.slots.len()).filter(|&slot| graph.class(slot) == slot) {
            let index = graph.nodes.len() + facts.leaders[class];
            add(index, index, &facts.classes[class]);
        }
        groups.into_values().collect()
    }

    /// The values that are cheaper with fewer bits: functions and arrays, and on a small core any factor.
    fn factors(&self, levels: &Levels) -> Result<Vec<Group>> {
        let (shapes, facts) = (self.shapes(levels, self.wide)?, self.facts);
        let graph = shapes.graph;
        let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
        let mut add = |member: usize, fact: &Fact, weight: u64, risk: f64| {
            if fact.is_judged
                && fact.growth() <= MAX_SHORT_GROWTH
                && (risk < 0.0 || fact.spread() <= MAX_SHORT_SPREAD)
                && levels.0[member] == Level::Word
                && weight > 0
            {
                let group = groups.entry(member).or_insert(Group {
                    members: vec![member],
                    weight: 0,
                    risk,
                });
                (group.weight, group.risk) = (group.weight + weight, group.risk.max(risk));
            }
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            let count = facts.nodes[id].observed.count;
            if let Op::Kernel(Kernel::Method(_) | Kernel::Atan2 | Kernel::Sqrt) = node.op {
                add(id, &facts.nodes[id], 8 * count, -1.0);
            }
            let is_steady = node
                .operands
                .iter()
                .all(|&factor| facts.nodes[factor].growth() <= MAX_SHORT_GROWTH);
            for &factor in node.operands.iter().filter(|_| matches!(node.op, Op::Mul) && is_steady)
            {
                let source = source(graph, factor);
                match graph.nodes[source].op {
                    _ if shapes.shape(factor).is_some_and(|shape| shape.bits() <= 16) => {}
                    Op::Read(slot)
                        if self.settings.has_short_multiply || graph.slots[slot].is_many =>
                    {
                        // What is read before it is written is state, in which errors stay.
                        let class = graph.class(slot);
                        let is_state = shapes.stores[class].iter().any(|&store| store > source);
                        let fact = &facts.classes[class];
                        add(
                            graph.nodes.len() + facts.leaders[class],
                            fact,
                            count,
                            fact.spread() + if is_state { 8.0 } else { 0.0 },
                        );
                    }
                    Op::Read(_) | Op::Kernel(Kernel::Method(_) | Kernel::Atan2 | Kernel::Sqrt) => {}
                    _ if self.settings.has_short_multiply => {
                        add(factor, &facts.nodes[factor], count, facts.nodes[factor].spread())
                    }
                    _ => {}
                }
            }
        }
        Ok(groups.into_values().collect())
    }

    /// Names the first value whose rounding breaks the tolerance, when all after it are exact.
    fn obstacle(&mut self, levels: &Levels) -> Result<Failed> {
        let (all, program) = (self.trials(levels)?, self.runner.program);
        let (mut passes, mut fails) = (0, all.len());
        while fails - passes > 1 {
            let (middle, mut trials) = (passes.midpoint(fails), all.clone());
            trials[middle..].fill(Trial::default());
            *if self.trial(&trials)? <= 1.0 { &mut passes } else { &mut fails } = middle;
        }
        let (shapes, node) = (self.shapes(levels, self.wide)?, &program.graph.nodes[passes]);
        let (name, entry, fact) = match node.op {
            Op::Read(slot) | Op::Store(slot, _) => {
                let (class, named) = (program.graph.class(slot), &program.graph.slots[slot]);
                (
                    program.describe(named.section, &named.name, named.span),
                    Some(shapes.slot_entry(slot)),
                    &self.facts.classes[class],
                )
            }
            _ => (program.describe_node(passes), shapes.entries[passes], &self.facts.nodes[passes]),
        };
        let peak = crate::profile::with_digits(fact.observed.peak, 3);
        let cause = match entry {
            Some(Entry::Fixed(format)) => format!(
                "it reaches {peak}, and the source gives it `{format}`; give it another format, or none"
            ),
            Some(Entry::Wide) => format!(
                "it reaches {peak}, and shares one format with code that the tuner cannot see through{}",
                self.unseen().map(|unseen| format!(": {unseen}")).unwrap_or_default()
            ),
            _ => format!(
                "it reaches {peak}, and 64 bits do not hold it finely enough; rescale it, split it, or allow a larger error"
            ),
        };
        Ok(Failed {
            message: format!("the tolerance cannot be met: {name} stands in the way: {cause}"),
            code: 1,
        })
    }

    /// The first function in the wide format, and what to do about it.
    fn unseen(&self) -> Option<String> {
        let program = self.runner.program;
        program.graph.sections.iter().enumerate().find_map(|(index, section)| {
            let (Code::Unseen(reason), place) = (&section.code, program.place(index, section.span)) else { return None };
            Some(format!("`{}` ({place}) has one format for all that it names, because {reason}; move that part into a function of its own", section.name))
        })
    }

    /// Builds the plans with real formats, until one passes.
    fn check(&mut self, plans: &[Levels], tolerance: Tolerance) -> Result<(Shapes<'a>, Verdict)> {
        let (program, mut drafts_so_far, mut best) =
            (self.runner.program, Vec::new(), None::<(Verdict, Option<String>)>);
        let others = WIDE_FORMATS.iter().filter(|_| self.has_wide()).map(|&wide| (&plans[0], wide));
        let first = |levels| (levels, self.wide);
        self.runner.imitate(&[], u64::MAX)?;
        for (levels, wide) in
            [first(&plans[0])].into_iter().chain(others).chain(plans[1..].iter().map(first))
        {
            let Ok(shapes) = self.shapes(levels, wide) else { continue };
            let texts: Vec<String> = (0..program.packages.len())
                .map(|package| file::draft(program, package, &shapes, self.facts))
                .collect();
            if drafts_so_far.contains(&texts) {
                continue;
            }
            let run = self.runner.run(
                &self.runner.drafts(&format!("fixed-{}", drafts_so_far.len()), |package| {
                    texts[package].clone()
                })?,
                false,
            )?;
            let verdict = self.judge.judge(&run.record, false);
            if run.failure.is_none() && verdict.load() <= 1.0 {
                return Ok((shapes, verdict));
            }
            drafts_so_far.push(texts);
            best.take_if(|(other, _)| verdict.load() < other.load());
            best.get_or_insert((verdict, run.failure));
        }
        let (verdict, failure) = best.unwrap_or_default();
        let way_out =
            self.unseen().unwrap_or_else(|| "allow a larger error, or rescale its inputs".into());
        let message = match (failure, verdict.worst()) {
            (None, Some((site, load))) => format!(
                "the tolerance of {tolerance} cannot be met: {} is off by {load:.1} times that; {way_out}",
                program.describe_node(site)
            ),
            (failure, _) => {
                note(failure.unwrap_or_default().trim_end());
                format!("`{}` failed in fixed point; see its errors above", self.runner.cargo)
            }
        };
        bail!(Failed { message, code: 1 })
    }
}
