//! The examples in doc comments, which `cargo test` runs. Two hidden lines convert each.

use proc_macro2::TokenTree;

use super::marks;
use super::tokens::{self, attributes, items};
use crate::port::splice::{ADDED, Edit, line_ending, lines};

/// What may follow a fence, on an example that is compiled.
const TAGS: [&str; 5] = ["", "no_run", "rust", "should_panic", "standalone_crate"];

struct Line<'a> {
    start: usize,
    /// Up to the end of the `///` or the `//!`.
    lead: &'a str,
    content: &'a str,
}

/// `arguments` gives those for an example's code, or `None` if it needs no converting.
pub fn convert(
    text: &str,
    fixgen: &str,
    is_2015: bool,
    arguments: impl Fn(&[TokenTree]) -> Option<Vec<String>>,
) -> Vec<Edit> {
    let (mut edits, mut block) = (Vec::new(), Vec::<Line<'_>>::new());
    for (range, line) in lines(text) {
        let comment = line.trim_start();
        if !comment.starts_with("//!")
            && (!comment.starts_with("///") || comment.starts_with("////"))
        {
            block.clear();
            continue;
        }
        let (lead, content) = line.split_at(line.len() - comment.len() + 3);
        let is_fence = content.trim_start().starts_with("```");
        let is_open = !block.is_empty();
        if is_fence || is_open {
            block.push(Line { start: range.start, lead, content });
        }
        if is_fence && is_open {
            edits.extend(example(text, &block, fixgen, is_2015, &arguments).into_iter().flatten());
            block.clear();
        }
    }
    edits
}

/// `block` has the fences too.
fn example(
    text: &str,
    block: &[Line<'_>],
    fixgen: &str,
    is_2015: bool,
    arguments: impl Fn(&[TokenTree]) -> Option<Vec<String>>,
) -> Option<Vec<Edit>> {
    let (fence, body) = (&block[0], &block[1..block.len() - 1]);
    let mut tags = fence.content.trim().trim_start_matches('`').split([',', ' ']);
    tags.all(|tag| TAGS.contains(&tag) || tag.starts_with("edition")).then_some(())?;
    let code: Vec<&str> = body.iter().map(|line| unhidden(line.content)).collect();
    let tokens = tokens::lex(&code.join("\n"))?;
    let arguments = arguments(&tokens)?;

    // rustdoc moves these out of the `main` that it writes, and looks for them outside any macro.
    let rest = attributes(&tokens, true).1;
    let first = items(rest).into_iter().find(|item| !item.is("extern"))?;
    let first = first.tokens[0].span().start().line - 1;
    // From a last line such as `Ok::<(), E>(())`, it learns that `main` returns a `Result`.
    let last = code.iter().rposition(|line| !line.is_empty())?;
    let end = if code[last].ends_with("(())") && last > first { last } else { last + 1 };

    let indent = &fence.content[..fence.content.len() - fence.content.trim_start().len()];
    let hidden = |before: usize, code: &str| {
        let at = block[before + 1].start;
        Edit::insert(
            at,
            format!("{}{indent}# {code} // {ADDED}{}", fence.lead, line_ending(text, at)),
        )
    };
    let import = is_2015.then(|| hidden(first, &format!("extern crate {fixgen};")));
    let around = [hidden(first, &marks::opening(fixgen, &arguments)), hidden(end, "}")];
    Some(import.into_iter().chain(around).collect())
}

fn unhidden(line: &str) -> &str {
    match line.trim() {
        "#" => "",
        line => line.strip_prefix("# ").unwrap_or(line),
    }
}
