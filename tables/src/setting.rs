//! Checks that several settings share.

use std::ops::RangeInclusive;

use crate::error::{Result, quote, refuse};

/// No table has more than `2^MAX_BITS` intervals.
pub(crate) const MAX_BITS: u32 = 24;

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

pub(crate) fn within(setting: &str, value: u32, limits: RangeInclusive<u32>) -> Result<u32> {
    if !limits.contains(&value) {
        refuse!("`{setting}` must be from {} to {}, not {value}", limits.start(), limits.end());
    }
    Ok(value)
}

/// The one of `choices` that `text` names, in any case.
pub(crate) fn choose<T: Copy>(
    setting: &str,
    text: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    let choices = choices.iter().copied();
    match choices.clone().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim())) {
        Some(choice) => Ok(choice),
        None => {
            let names = choices.map(name).collect::<Vec<_>>().join(", ");
            refuse!("`{setting}` cannot be {}; choose from {names}", quote(text))
        }
    }
}

pub(crate) fn identifier(name: &str) -> Result<&str> {
    let well_formed = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !well_formed || KEYWORDS.split(' ').any(|keyword| keyword == name) {
        refuse!(
            "the name {} must be a Rust identifier: ASCII letters, digits and `_`, \
             not starting with a digit and not a keyword",
            quote(name)
        );
    }
    Ok(name)
}
