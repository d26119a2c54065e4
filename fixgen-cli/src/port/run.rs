//! The steps of the command: check, plan, write, verify.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Package;
use fixgen_definitions::Format;

use super::check::{Problem, Targets, check};
use super::converted::Converted;
use super::journal::Journal;
use super::layout::{Layout, pins};
use super::plan::{Plan, Stay};
use super::record::{self, CRATES, FOLDER, Record};
use super::repair::{Expendable, repair};
use super::report::{self, Report, WAYS_OUT, counted, section};
use super::roles::{Role, is_blamed};
use super::workspace::{Graph, Workspace, relative};
use crate::destination::print;
use crate::output::{Failed, note};

/// The most errors that are shown as rustc words them.
const MAX_SHOWN: usize = 5;

/// How often the errors of one package are answered. What is left out may take more with it each time.
const MAX_ROUNDS: usize = 12;

/// What the user asks for, beside what the record already says.
#[derive(Default)]
pub struct Request {
    pub format: Option<Format>,
    pub keep: Vec<String>,
    pub convert: Vec<String>,
    pub features: Vec<String>,
}

pub struct Port {
    workspace: Workspace,
    format: Format,
    record: Record,
}

/// What the tests, examples and benchmarks did as floats.
enum Tests {
    /// The port was in place already.
    Unknown,
    /// Cargo could not build what they depend on.
    Unbuildable,
    /// They built, but for the crates with these roots.
    BuiltBut(BTreeSet<PathBuf>),
}

/// How an attempt to make the port build has ended.
enum Verdict {
    /// With these errors, in tests or examples.
    Builds(Vec<Problem>),
    Fails(Vec<Problem>),
    /// The record has changed, so another plan is needed.
    Replan,
}

impl Port {
    pub fn new(manifest: Option<&Path>, request: Request) -> Result<Self> {
        let workspace = Workspace::load(manifest)?;
        let named = record::format(&workspace.root);
        let format = match request.format {
            Some(format) => format,
            None => named.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?.context(
                "name a format, as in `fixgen port --format X32_32`; X64_64 is slower, and holds nearly any value",
            )?,
        };
        let mut record = Record::read(&workspace.root)?.unwrap_or_default();
        record.keep.retain(|name| !request.convert.contains(name));
        record.convert.retain(|name| !request.keep.contains(name));
        let is_new = request.convert.iter().any(|name| !record.convert.contains(name));
        record.keep.extend(request.keep);
        record.convert.extend(request.convert);
        record.features.extend(request.features);
        let release = env!("CARGO_PKG_VERSION");
        if record.found_by != release
            || is_new
            || named.is_ok_and(|it| it.is_some_and(|it| it != format))
        {
            record.found_by = release.into();
            record.failed.clear();
            record.crates.iter_mut().for_each(|converted| converted.repairs.clear());
        }
        Ok(Self { workspace, format, record })
    }

    fn root(&self) -> &Path {
        &self.workspace.root
    }

    fn plan<'a>(&self, graph: &'a Graph) -> Result<Plan<'a>> {
        Plan::new(self.root(), graph, &self.record, self.format)
    }

    fn differences(&self, plan: &Plan<'_>, graph: &Graph) -> Result<Layout> {
        Ok(Layout::of(plan, &self.workspace, graph, &self.record)?.differences())
    }

    /// Says what a run would do.
    pub fn preview(&self) -> Result<()> {
        let graph = self.workspace.resolve(&self.record)?;
        let plan = self.plan(&graph)?;
        let mut text = listing(self.root(), "Would change", &self.differences(&plan, &graph)?);
        text += &Report { root: self.root(), plan: &plan, problems: &[] }.render();
        print(text + "Nothing was written.\n").map(drop)
    }

    /// Fails if a run would change anything.
    pub fn ensure_current(&self) -> Result<()> {
        let graph = self.workspace.resolve(&self.record)?;
        let differences = self.differences(&self.plan(&graph)?, &graph)?;
        print(listing(self.root(), "Out of date", &differences))?;
        let message = "the port is out of date; run `fixgen port`".into();
        ensure!(differences.0.is_empty(), Failed { message, code: 1 });
        print("The port is up to date.\n").map(drop)
    }

    /// With `allows_errors`, a port that does not build is left in place.
    pub fn write(mut self, allows_errors: bool) -> Result<()> {
        let journal = Journal::new(self.root().join(FOLDER))?;
        journal.watch(&self.root().join("Cargo.lock"))?;
        // Once it is ported, code may well convert by hand at the border, and so not build as floats.
        let tests =
            if self.workspace.is_ported { Tests::Unknown } else { self.check_floats(&journal)? };
        let graph = self.workspace.resolve(&self.record)?;
        let mut is_changed = false;
        loop {
            let mut plan = self.plan(&graph)?;
            let verdict = self.verify(&journal, &mut plan, &graph, &tests, &mut is_changed)?;
            let (problems, is_sound) = match verdict {
                Verdict::Replan => continue,
                Verdict::Builds(problems) => (problems, true),
                Verdict::Fails(problems) => (problems, false),
            };
            if !is_sound {
                problems.iter().take(MAX_SHOWN).for_each(|problem| note(&problem.rendered));
            }
            if !is_sound && !allows_errors {
                let mut text = String::new();
                section(
                    &mut text,
                    "Cannot be converted",
                    report::problems(self.root(), &problems),
                    30,
                    WAYS_OUT,
                );
                print(text)?;
                let message = "the program does not build in fixed point, so nothing was changed; \
                               --allow-errors leaves the port in place, for you to mend";
                bail!(Failed { message: message.into(), code: 1 });
            }
            journal.commit();
            let report = Report { root: self.root(), plan: &plan, problems: &problems }.render();
            return print(if is_changed {
                report
            } else {
                report + "Nothing changed: the port is up to date.\n"
            })
            .map(drop);
        }
    }

    /// Refuses a program that does not build.
    fn check_floats(&self, journal: &Journal) -> Result<Tests> {
        note(format_args!("{:>12} that the float program builds", "Checking"));
        let refusal = "the program does not build as it is, so nothing was written";
        let run = |targets| check(journal, self.root(), &self.record.features, targets);
        let problems = run(Targets::Programs).context(refusal)?;
        problems.iter().take(MAX_SHOWN).for_each(|problem| note(&problem.rendered));
        ensure!(
            problems.is_empty(),
            "{refusal}; mend what `cargo check` reports, and run this again"
        );
        Ok(match run(Targets::All) {
            Ok(problems) => Tests::BuiltBut(problems.into_iter().map(|it| it.crate_root).collect()),
            Err(_) => Tests::Unbuildable,
        })
    }

    /// Writes the plan, and repairs it for as long as that helps.
    fn verify(
        &mut self,
        journal: &Journal,
        plan: &mut Plan<'_>,
        graph: &Graph,
        tests: &Tests,
        is_changed: &mut bool,
    ) -> Result<Verdict> {
        let versions = |pins: &[record::Converted]| {
            Vec::from_iter(pins.iter().map(|it| (it.name.clone(), it.version.clone())))
        };
        if versions(&pins(plan, graph)) != versions(&self.record.crates) {
            // A crate that is no longer converted returns to the version that it had.
            journal.write(&Layout(
                [(self.root().join("Cargo.lock"), Some(graph.lock.clone().into()))].into(),
            ))?;
        }
        note(format_args!("{:>12} that it builds in {}", "Checking", self.format));
        let (mut targets, mut rounds) = (Targets::Programs, BTreeMap::new());
        loop {
            let differences = self.differences(plan, graph)?;
            *is_changed |= !differences.0.is_empty();
            journal.write(&differences)?;
            self.record.crates = pins(plan, graph);
            let mut problems = match check(journal, self.root(), &self.record.features, targets) {
                Err(error) if targets == Targets::All => {
                    note(format_args!("warning: the tests are not checked: {error:#}"));
                    Vec::new()
                }
                problems => problems?,
            };
            match (targets, tests) {
                (Targets::All, Tests::BuiltBut(broken)) => {
                    problems.retain(|it| !broken.contains(&it.crate_root))
                }
                (Targets::Programs, Tests::BuiltBut(_) | Tests::Unknown) if problems.is_empty() => {
                    targets = Targets::All;
                    continue;
                }
                _ => {}
            }
            if let Some(generic) = blamed_generic(plan, &problems) {
                self.record.convert.insert(generic);
                return Ok(Verdict::Replan);
            }
            let (mut is_repaired, mut failed) = (false, Vec::new());
            for converted in &mut plan.converted {
                let own =
                    Vec::from_iter(problems.iter().filter(|problem| is_in(converted, problem)));
                let has_recipe = converted.copy.as_ref().is_some_and(|copy| copy.recipe.is_some());
                let expendable = match converted.copy {
                    Some(_) if !has_recipe => Expendable::Anything,
                    None if matches!(tests, Tests::BuiltBut(_)) => Expendable::Tests,
                    _ => Expendable::Nothing,
                };
                let rounds = rounds.entry(converted.title()).or_insert(0);
                if *rounds < MAX_ROUNDS && repair(converted, &own, expendable) {
                    *rounds += 1;
                    note(format_args!(
                        "{:>12} {} in {}",
                        "Answering",
                        counted(own.len(), "error"),
                        converted.title()
                    ));
                    is_repaired = true;
                } else if has_recipe && !own.is_empty() {
                    // The recipe has missed something, and the crate is not safe without it.
                    return Ok(Verdict::Fails(problems));
                } else if let (Some(first), Some(_)) = (own.first(), &converted.copy) {
                    note(format_args!(
                        "{}{:>12} {} in floats",
                        first.rendered,
                        "Leaving",
                        converted.title()
                    ));
                    failed.push(converted.title());
                }
            }
            if !failed.is_empty() {
                self.record.failed.extend(failed);
                self.record.crates = pins(plan, graph);
                return Ok(Verdict::Replan);
            }
            match targets {
                _ if is_repaired => {}
                Targets::Programs if !problems.is_empty() => return Ok(Verdict::Fails(problems)),
                _ => return Ok(Verdict::Builds(problems)),
            }
        }
    }
}

fn is_in(converted: &Converted<'_>, problem: &Problem) -> bool {
    converted.drafts.contains_key(&problem.crate_root)
}

/// A generic crate that stays, but whose types the errors speak of.
fn blamed_generic(plan: &Plan<'_>, problems: &[Problem]) -> Option<String> {
    let generic = plan.staying.values().filter(|(_, stay)| *stay == Stay::Role(Role::Generic));
    let is_blamed = |generic: &&Package| problems.iter().any(|it| is_blamed(generic, &it.rendered));
    generic.map(|(package, _)| *package).find(is_blamed).map(|package| package.name.to_string())
}

/// Takes back all that the port added.
pub fn undo(manifest: Option<&Path>, is_preview: bool) -> Result<()> {
    let workspace = Workspace::load(manifest)?;
    let root = &workspace.root;
    let mut layout = Layout::of_floats(&workspace);
    if workspace.is_ported && root.join("Cargo.lock").exists() {
        let record = Record::read(root).ok().flatten().unwrap_or_default();
        match workspace.resolve(&record) {
            Ok(graph) => layout.put(&root.join("Cargo.lock"), graph.lock),
            Err(error) => {
                note(format_args!("warning: Cargo.lock is left for cargo to update: {error:#}"))
            }
        }
    }
    let layout = layout.differences();
    if layout.0.is_empty() {
        return print("There is no port to take back.\n").map(drop);
    }
    let text = listing(
        root,
        if is_preview { "Would take the port out of" } else { "Took the port out of" },
        &layout,
    );
    if !is_preview {
        let journal = Journal::new(root.join(FOLDER))?;
        journal.write(&layout)?;
        journal.commit();
    }
    print(text).map(drop)
}

/// The files of the `layout`, with each converted copy as one.
fn listing(root: &Path, heading: &str, layout: &Layout) -> String {
    let name = |path: &PathBuf| {
        let copy = path.ancestors().find(|folder| folder.parent() == Some(&root.join(CRATES)));
        relative(root, copy.unwrap_or(path))
    };
    let mut text = String::new();
    section(&mut text, heading, layout.0.keys().map(name), usize::MAX, "");
    text
}
