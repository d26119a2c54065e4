//! Identifiers for users' tensors.

use std::collections::{HashMap, HashSet};

/// Hands out distinct identifiers.
pub(super) struct Names {
    taken: HashSet<String>,
    /// How often each spelling was tried.
    tries: HashMap<String, usize>,
}

impl Names {
    pub(super) fn new() -> Self {
        Self { taken: HashSet::from(["FRAC_BITS".to_owned()]), tries: HashMap::new() }
    }

    /// `name` in capitals and underscores, with a number added if it or its [`scales`] are taken.
    pub(super) fn claim(&mut self, name: &str) -> String {
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut words: Vec<&str> = words.collect();
        if words.first().is_none_or(|word| word.starts_with(|c: char| c.is_ascii_digit())) {
            words.insert(0, "tensor");
        }
        let base = words.join("_").to_ascii_uppercase();
        let tries = self.tries.entry(base.clone()).or_default();
        loop {
            *tries += 1;
            let identifier = if *tries == 1 { base.clone() } else { format!("{base}_{tries}") };
            let both = [scales(&identifier), identifier.clone()];
            if !both.iter().any(|name| self.taken.contains(name)) {
                self.taken.extend(both);
                return identifier;
            }
        }
    }
}

pub(super) fn scales(identifier: &str) -> String {
    format!("{identifier}_SCALES")
}
