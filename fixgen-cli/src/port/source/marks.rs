//! What the port adds to source, and how to take it out again.

use std::collections::BTreeMap;

use proc_macro2::TokenTree;

use super::tokens::{self, Attribute, attributes, inside, is_punct, is_word, list, range, stream};
use crate::port::splice::{ADDED, Edit, Splice, lines};

/// The arguments that each run writes anew. Any other is the user's, or a repair, and stays.
const HINTS: [&str; 5] = ["aliases", "foreign", "imports", "macros", "opaque"];

/// An attribute of an earlier run.
pub struct Earlier {
    /// As it was written, with the white space after it.
    pub text: String,
    /// Its arguments, less the hints.
    pub arguments: Vec<String>,
}

/// The earlier attributes, by the place where each stood.
pub type EarlierAttributes = BTreeMap<usize, Earlier>;

/// The attribute with these arguments. `fixgen` is what the package calls that crate.
pub fn attribute(fixgen: &str, arguments: &[String]) -> String {
    format!("#[{fixgen}::ported{}]", parenthesized(arguments))
}

/// What goes before code that takes no attribute. A `}` goes after it.
pub fn opening(fixgen: &str, arguments: &[String]) -> String {
    match arguments {
        [] => format!("{fixgen}::ported_code! {{"),
        _ => format!("{fixgen}::ported_code! {{ #![ported{}]", parenthesized(arguments)),
    }
}

/// Puts the code from `start` to `end` into a `ported_code!`.
pub fn wrap(fixgen: &str, arguments: &[String], start: usize, end: usize) -> [Edit; 2] {
    [Edit::insert(start, opening(fixgen, arguments) + " "), Edit::insert(end, " }")]
}

fn parenthesized(arguments: &[String]) -> String {
    if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) }
}

/// Whether two attributes differ in nothing but what rustfmt changes.
pub fn are_alike(a: &str, b: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<String>().replace(",)", ")");
    plain(a) == plain(b)
}

/// The text as it was before the port.
pub fn strip(text: &str) -> (String, EarlierAttributes) {
    let mark = format!("// {ADDED}");
    let added = lines(text).filter(|(_, line)| line.trim_end().ends_with(&mark));
    let text = Splice::new(added.map(|(range, _)| Edit::remove(range))).apply(text);
    let Some(tokens) = text.contains("ported").then(|| tokens::lex(&text)).flatten() else {
        return (text, EarlierAttributes::new());
    };

    let space_after = |end: usize| text.len() - text[end..].trim_start().len();
    let mut removed = Vec::new();
    tokens::walk(&tokens, &mut |rest| match rest {
        [hash, TokenTree::Group(brackets), ..] if is_punct(hash, '#') => {
            let attribute = Attribute { tokens: inside(brackets), start: range(&rest[..1]).start };
            if attribute.name() == "ported" && attribute.tokens.len() > 2 {
                let range = attribute.start..space_after(range(&rest[..2]).end);
                let arguments = own_arguments(&text, &attribute.arguments());
                removed
                    .push((range.clone(), Some(Earlier { text: text[range].into(), arguments })));
            }
        }
        [_, colon, _, name, _, TokenTree::Group(braces), ..]
            if is_punct(colon, ':') && is_word(name, "ported_code") =>
        {
            let content = inside(braces);
            let hints = content.len() - attributes(&content, true).1.len();
            let opened = braces.span_open().byte_range().end.max(range(&content[..hints]).end);
            let (start, close) = (space_after(opened), braces.span_close().byte_range());
            removed.push((range(rest).start..start, None));
            removed.push((text[..close.start].trim_end().len().max(start)..close.end, None));
        }
        _ => {}
    });

    removed.sort_by_key(|(range, _)| range.start);
    let splice = Splice::new(removed.iter().map(|(range, _)| Edit::remove(range.clone())));
    let (mut earlier, mut shift) = (EarlierAttributes::new(), 0);
    for (range, attribute) in removed {
        earlier.extend(attribute.map(|attribute| (range.start - shift, attribute)));
        shift += range.len();
    }
    (splice.apply(&text), earlier)
}

fn own_arguments(text: &str, arguments: &[TokenTree]) -> Vec<String> {
    let own =
        list(arguments).filter(|argument| !HINTS.iter().any(|hint| is_word(&argument[0], hint)));
    own.map(|argument| match &text[range(argument)] {
        written if written.contains('\n') => stream(argument).to_string(),
        written => written.into(),
    })
    .collect()
}
