//! Reads `fixgen.toml`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result, refuse};

const MAX_BYTES: u64 = 1 << 20;

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = File::open(path)
        .and_then(|file| io::read_to_string(file.take(MAX_BYTES + 1)))
        .map_err(|cause| Error::io("read", path, cause))?;
    if text.len() as u64 > MAX_BYTES {
        refuse!("{} is over the limit of {MAX_BYTES} bytes for a config", path.display());
    }
    toml::from_str(&text).or_else(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        refuse!("{}, line {line}: {}", path.display(), error.message())
    })
}

/// Reads `"-8..8"` or `[-8, 8]` as the former.
pub(crate) fn range<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a range such as \"0..2*pi\" or [-8, 8]")]
    enum Range {
        Text(String),
        Whole(i64, i64),
        Fractional(f64, f64),
    }

    Ok(match Range::deserialize(deserializer)? {
        Range::Text(text) => text,
        Range::Whole(start, end) => format!("{start}..{end}"),
        Range::Fractional(start, end) => format!("{start}..{end}"),
    })
}
