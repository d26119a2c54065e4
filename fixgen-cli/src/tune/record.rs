//! What one run has left.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fixgen_definitions::tuning::{MAX_OUTPUTS, Observed, Output, RECORD_EXTENSION};

#[derive(Default)]
pub struct Record {
    pub sites: Vec<Observed>,
    /// The most operations of one thread.
    pub operations: u64,
    /// The outputs of each thread, by the name of its program and its own.
    pub threads: BTreeMap<String, Vec<Vec<Output>>>,
}

impl Record {
    /// Reads the records in `folder`, and removes them.
    pub fn take(folder: &Path, sites: usize) -> Result<Self> {
        let mut record = Self { sites: vec![Observed::default(); sites], ..Self::default() };
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == RECORD_EXTENSION) {
                record
                    .add(&fs::read(&path)?)
                    .context("the run's record is cut short; is the temporary folder full?")?;
                fs::remove_file(path)?;
            }
        }
        // Threads of one name come in any order. How they begin tells them apart.
        let start =
            |outputs: &[Output]| outputs.iter().take(64).map(|output| output.value).sum::<f64>();
        for threads in record.threads.values_mut() {
            threads.sort_by(|a, b| {
                (a.first().map(|first| first.site), a.len())
                    .cmp(&(b.first().map(|first| first.site), b.len()))
                    .then(start(a).total_cmp(&start(b)))
            });
        }
        Ok(record)
    }

    fn add(&mut self, bytes: &[u8]) -> Option<()> {
        let (header, rest) = bytes.split_first_chunk::<24>()?;
        let [operations, name, sites] =
            std::array::from_fn(|index| u64::from_le_bytes(header.as_chunks().0[index]));
        let (name, rest) = rest.split_at_checked(name as usize)?;
        let (sites, outputs) = rest.split_at_checked(40 * sites as usize)?;
        self.operations = self.operations.max(operations);
        for (all, site) in self.sites.iter_mut().zip(sites.as_chunks().0) {
            all.merge(Observed::from_bytes(site));
        }
        let outputs: Vec<Output> = outputs.as_chunks().0.iter().map(Output::from_bytes).collect();
        if !outputs.is_empty() {
            self.threads.entry(String::from_utf8_lossy(name).into()).or_default().push(outputs);
        }
        Some(())
    }

    /// Whether a thread had more outputs than it keeps.
    pub fn is_cut(&self) -> bool {
        self.threads.values().flatten().any(|outputs| outputs.len() >= MAX_OUTPUTS)
    }
}
