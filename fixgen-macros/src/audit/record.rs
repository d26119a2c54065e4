//! One note, as `fixgen_definitions::audit` describes it.

use std::fmt::{self, Display};

use fixgen_definitions::audit::Topic;
use proc_macro::{Span, TokenStream};

pub struct Record {
    pub topic: Topic,
    pub stretch: Stretch,
    pub detail: String,
}

impl Record {
    pub fn new(topic: Topic, stretch: Stretch) -> Self {
        Self { topic, stretch, detail: String::new() }
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Stretch { file, start: (line, column), end: (end_line, end_column) } = &self.stretch;
        let (topic, detail) = (self.topic.name(), self.detail.replace('\0', ""));
        write!(f, "{topic}\0{file}\0{line}\0{column}\0{end_line}\0{end_column}\0{detail}\0")
    }
}

/// A part of a file, from one line and column up to another.
#[derive(Clone, PartialEq)]
pub struct Stretch {
    file: String,
    pub start: (usize, usize),
    end: (usize, usize),
}

impl Stretch {
    /// From one token to a later one. `None` if a macro has brought them together from two places,
    /// since the text between them is then other code.
    pub fn between(first: Span, last: Span) -> Option<Self> {
        // Spans have no `==`, but one that takes on the hygiene it already has prints the same.
        let has_one_origin = format!("{first:?}") == format!("{:?}", first.resolved_at(last));
        let (first, last) = (Self::from(first), Self::from(last));
        (has_one_origin && first.file == last.file && first.start <= last.start)
            .then_some(Self { end: last.end, ..first })
    }

    /// As [`Self::between`], for the first and the last of these `tokens`.
    pub fn of(tokens: TokenStream) -> Option<Self> {
        let mut spans = tokens.into_iter().map(|token| token.span());
        let first = spans.next()?;
        Self::between(first, spans.last().unwrap_or(first))
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.start <= other.start && other.end <= self.end && self.file == other.file
    }
}

impl From<Span> for Stretch {
    fn from(span: Span) -> Self {
        let file = span.local_file().map_or_else(|| span.file(), |path| path.display().to_string());
        let end = span.end();
        Self { file, start: (span.line(), span.column()), end: (end.line(), end.column()) }
    }
}
