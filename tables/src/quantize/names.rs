//! Users' names, made safe for generated code.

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

/// `text` as code in a doc comment or a report, which it cannot break out of.
pub(super) fn code_span(text: &str) -> String {
    format!("`{}`", text.escape_debug().to_string().replace('`', "\\u{60}"))
}

/// `text` as one argument of a command in a comment.
pub(super) fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
        return text.to_owned();
    }
    let pieces: Vec<String> =
        text.split('\'').map(|piece| piece.escape_debug().to_string()).collect();
    format!("'{}'", pieces.join(r"'\''"))
}
