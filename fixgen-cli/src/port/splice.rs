//! Edits as byte ranges over an untouched text, so that all else stays as its author wrote it.

use std::ops::Range;

pub const BOM: &str = "\u{feff}";

/// Ends each whole line that the port adds, after the sign of a comment.
pub const ADDED: &str = "added by fixgen port";

#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { range: at..at, text: text.into() }
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }
}

/// Edits that do not overlap, in order. Insertions at one place keep the order that they came in.
pub struct Splice(Vec<Edit>);

impl Splice {
    pub fn new(edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        Self(edits)
    }

    pub fn apply(&self, original: &str) -> String {
        let (mut result, mut done) = (String::with_capacity(original.len()), 0);
        for Edit { range, text } in &self.0 {
            result.push_str(&original[done..range.start]);
            result.push_str(text);
            done = range.end;
        }
        result + &original[done..]
    }

    /// Where each of these bytes of the result came from, in ascending order. New text comes from the
    /// start of its edit.
    pub fn origins(&self, offsets: impl IntoIterator<Item = usize>) -> Vec<usize> {
        // The edits before `next` end at `original` in the one text and at `result` in the other.
        let (mut next, mut original, mut result) = (0, 0, 0);
        let origin = |offset: usize| {
            while let Some(Edit { range, text }) = self.0.get(next) {
                let start = result + (range.start - original);
                if offset < start {
                    break;
                }
                if offset < start + text.len() {
                    return range.start;
                }
                (next, original, result) = (next + 1, range.end, start + text.len());
            }
            original + (offset - result)
        };
        offsets.into_iter().map(origin).collect()
    }
}

/// The start of the line that holds `offset`, after any byte order mark.
pub fn line_start(text: &str, offset: usize) -> usize {
    let first = if text.starts_with(BOM) { BOM.len() } else { 0 };
    text[..offset].rfind('\n').map_or(first.min(offset), |end| end + 1)
}

/// The start of the line after the one that holds `offset`, or the end of the text.
pub fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1)
}

/// How the line that holds `offset` ends. A last line with no ending goes by the one before.
pub fn line_ending(text: &str, offset: usize) -> &'static str {
    let before = &text[..next_line(text, offset)];
    let is_crlf = before.rfind('\n').is_some_and(|end| before[..end].ends_with('\r'));
    if is_crlf { "\r\n" } else { "\n" }
}

/// Each line with its ending, and where it is.
pub fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut start = if text.starts_with(BOM) { BOM.len() } else { 0 };
    text[start..].split_inclusive('\n').map(move |line| {
        start += line.len();
        (start - line.len()..start, line)
    })
}
