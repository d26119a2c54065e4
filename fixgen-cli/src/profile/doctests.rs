//! Finds the line of the docs that a doctest's line comes from.
//!
//! Rustdoc joins the doctests in one temporary file, of which a profiled process leaves a copy.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::sources::Place;

/// How many lines on either side tell two equal lines apart.
const NEIGHBOURS: usize = 8;

#[derive(Default)]
pub struct Doctests {
    /// The lines of each joined file, by the name of its folder.
    bundles: HashMap<String, Vec<String>>,
    /// The workspace's files that have examples, with their lines.
    docs: Vec<(String, Vec<String>)>,
}

/// A line of an example, without the marks that make it a comment or hide it.
fn code(line: &str) -> &str {
    let line = line.trim_start();
    let line =
        ["///", "//!"].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line).trim_start();
    line.strip_prefix("# ").unwrap_or(line).trim()
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

impl Doctests {
    pub fn new(bundles: HashMap<String, String>, root: &Path) -> Self {
        let files = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
            !bundles.is_empty() && !entry.path().join("CACHEDIR.TAG").exists()
        });
        let files = files.flatten().filter(|entry| {
            entry.path().extension().is_some_and(|extension| extension == "rs" || extension == "md")
        });
        let docs = files.filter_map(|entry| {
            let text = fs::read_to_string(entry.path()).ok().filter(|text| text.contains("```"))?;
            Some((entry.path().to_str()?.into(), lines(&text)))
        });
        Self {
            docs: docs.collect(),
            bundles: bundles.iter().map(|(folder, text)| (folder.clone(), lines(text))).collect(),
        }
    }

    /// `place` in the docs, if it is in a joined file.
    pub fn locate(&self, place: &Place) -> Option<Place> {
        let bundle = self.bundles.get(Path::new(&place.file).parent()?.file_name()?.to_str()?)?;
        let index = place.line.checked_sub(1)?;
        let wanted = bundle.get(index)?;
        let likeness = |lines: &[String], at: usize| {
            let is_equal = |step: isize| {
                let line = |lines: &[String], from: usize| {
                    Some(code(lines.get(from.checked_add_signed(step)?)?).to_owned())
                };
                line(lines, at).is_some() && line(lines, at) == line(bundle, index)
            };
            (1..=NEIGHBOURS as isize)
                .map(|step| usize::from(is_equal(step)) + usize::from(is_equal(-step)))
                .sum::<usize>()
        };
        let candidates = self.docs.iter().flat_map(|(file, lines)| {
            let is_example =
                move |line: &String| !file.ends_with(".rs") || line.trim_start().starts_with("//");
            // Rustdoc drops a comment at the end of an example.
            let equal = lines
                .iter()
                .enumerate()
                .filter(move |(_, line)| is_example(line) && code(line).starts_with(code(wanted)));
            equal.map(move |(at, line)| (file, at, line, likeness(lines, at)))
        });
        let (file, at, line, _) =
            candidates.min_by_key(|&(.., likeness)| std::cmp::Reverse(likeness))?;
        let start = |line: &str| line.find(code(line)).unwrap_or(0);
        Some(Place {
            file: file.clone(),
            line: at + 1,
            column: (place.column + start(line)).saturating_sub(start(wanted)).max(1),
        })
    }
}
