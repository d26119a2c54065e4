//! Source as tokens, cut into items.
//!
//! No grammar is needed to find where an item ends, so this reads every edition, and code that only
//! a macro understands.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::port::splice::BOM;

/// The tokens of a file, whose spans are byte ranges of `text`.
pub fn lex(text: &str) -> Option<Vec<TokenTree>> {
    let code = text.strip_prefix(BOM).unwrap_or(text);
    let has_shebang =
        code.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let code = if has_shebang { &code[code.find('\n').unwrap_or(code.len())..] } else { code };
    let blanked = " ".repeat(text.len() - code.len()) + code;
    blanked.parse::<TokenStream>().ok().map(Vec::from_iter)
}

pub fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

pub fn word(token: &TokenTree) -> Option<String> {
    let TokenTree::Ident(word) = token else { return None };
    Some(word.to_string().trim_start_matches("r#").into())
}

pub fn group(token: &TokenTree) -> Option<&Group> {
    if let TokenTree::Group(group) = token { Some(group) } else { None }
}

pub fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

pub fn range(tokens: &[TokenTree]) -> Range<usize> {
    let range = |token: Option<&TokenTree>| token.map_or(0..0, |token| token.span().byte_range());
    range(tokens.first()).start..range(tokens.last()).end
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// The runs between commas.
pub fn list(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split(|token| is_punct(token, ',')).filter(|run| !run.is_empty())
}

/// Calls `visit` with the tokens from each one on, at every depth.
pub fn walk(tokens: &[TokenTree], visit: &mut impl FnMut(&[TokenTree])) {
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[index..]);
        if let TokenTree::Group(group) = token {
            walk(&inside(group), visit);
        }
    }
}

/// The names that some code uses.
#[derive(Clone, Default)]
pub struct Words {
    pub all: BTreeSet<String>,
    /// Those before a `!`.
    pub called: BTreeSet<String>,
    /// Those before a `::` or a `>::`, and those after a `for`.
    pub owners: BTreeSet<String>,
}

impl Words {
    pub fn of(tokens: &[TokenTree]) -> Self {
        let mut words = Self::default();
        walk(tokens, &mut |rest| {
            let Some(name) = word(&rest[0]) else { return };
            let follows = |signs: &str| {
                rest.len() > signs.len()
                    && signs.chars().zip(&rest[1..]).all(|(c, it)| is_punct(it, c))
            };
            if follows("!") && !follows("!=") {
                words.called.insert(name.clone());
            } else if follows("::") || follows(">::") {
                words.owners.insert(name.clone());
            } else if name == "for" {
                words.owners.extend(rest.get(1).and_then(word));
            }
            words.all.insert(name);
        });
        words
    }

    pub fn has(&self, word: &str) -> bool {
        self.all.contains(word)
    }
}

/// What stands between the brackets of an attribute, and where its `#` is.
pub struct Attribute {
    pub tokens: Vec<TokenTree>,
    pub start: usize,
}

impl Attribute {
    /// The last name of its path.
    pub fn name(&self) -> String {
        let path = self.tokens.iter().take_while(|it| word(it).is_some() || is_punct(it, ':'));
        path.last().and_then(word).unwrap_or_default()
    }

    pub fn arguments(&self) -> Vec<TokenTree> {
        self.tokens.last().and_then(group).map(inside).unwrap_or_default()
    }
}

/// Splits off the attributes that `tokens` start with: the inner ones, or else the outer ones.
pub fn attributes(mut tokens: &[TokenTree], is_inner: bool) -> (Vec<Attribute>, &[TokenTree]) {
    let mut found = Vec::new();
    let length = 2 + usize::from(is_inner);
    while tokens.len() >= length
        && is_punct(&tokens[0], '#')
        && is_punct(&tokens[1], '!') == is_inner
        && let Some(brackets) = group(&tokens[length - 1])
    {
        found.push(Attribute { tokens: inside(brackets), start: range(&tokens[..1]).start });
        tokens = &tokens[length..];
    }
    (found, tokens)
}

pub struct Item<'a> {
    /// All of it.
    pub tokens: &'a [TokenTree],
    pub attributes: Vec<Attribute>,
    /// What follows the attributes.
    pub code: &'a [TokenTree],
    /// What follows the visibility and words such as `unsafe` too.
    pub head: &'a [TokenTree],
}

impl Item<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.head.first().is_some_and(|first| is_word(first, keyword))
    }

    /// The name that it defines, or that of the macro that it calls.
    pub fn name(&self) -> Option<String> {
        match self.head.iter().position(|token| is_punct(token, '!')) {
            Some(bang) if self.is("macro_rules") => word(self.head.get(bang + 1)?),
            Some(bang) if self.is_call() => word(&self.head[bang - 1]),
            _ => word(self.head.get(1)?),
        }
    }

    pub fn is_call(&self) -> bool {
        let is_path = |token: &&TokenTree| word(token).is_some() || is_punct(token, ':');
        match &self.head[self.head.iter().take_while(is_path).count()..] {
            rest @ [bang, TokenTree::Group(_), ..] => {
                is_punct(bang, '!') && rest.len() < self.head.len()
            }
            _ => false,
        }
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name() == name)
    }

    /// Its last group: the body of a module or an `impl`, or the tokens of a macro.
    pub fn body(&self) -> Option<&Group> {
        self.head.iter().rev().take(2).find_map(group)
    }

    /// Whether it has a `#[fixed]` of its author's, if only under a condition.
    pub fn is_fixed(&self) -> bool {
        self.attributes.iter().any(|attribute| match attribute.name().as_str() {
            "cfg_attr" => list(&attribute.arguments())
                .skip(1)
                .any(|inner| inner.iter().any(|token| is_word(token, "fixed"))),
            name => name == "fixed",
        })
    }
}

/// The items of a file, a module or an `impl`, after its inner attributes.
pub fn items(tokens: &[TokenTree]) -> Vec<Item<'_>> {
    let (mut found, mut rest) = (Vec::new(), attributes(tokens, true).1);
    while !rest.is_empty() {
        let (attributes, code) = attributes(rest, false);
        let head = without_qualifiers(code);
        let after = &head[length(head)..];
        let [tokens, code, head] = [rest, code, head].map(|run| &run[..run.len() - after.len()]);
        found.push(Item { tokens, attributes, code, head });
        rest = after;
    }
    found
}

fn without_qualifiers(mut code: &[TokenTree]) -> &[TokenTree] {
    let is_any = |token, words: &[&str]| words.iter().any(|word| is_word(token, word));
    loop {
        code = match code {
            [first, TokenTree::Group(_), rest @ ..] if is_word(first, "pub") => rest,
            [first, TokenTree::Literal(_), rest @ ..] if is_word(first, "extern") => rest,
            [first, next, ..] if is_any(first, &["const", "extern"]) => {
                if !is_any(next, &["async", "extern", "fn", "unsafe"]) {
                    return code;
                }
                &code[1..]
            }
            [first, rest @ ..] if is_any(first, &["async", "pub", "unsafe"]) => rest,
            _ => return code,
        };
    }
}

/// How many of the tokens of `head` belong to the item that it starts.
fn length(head: &[TokenTree]) -> usize {
    let has_body = !["const", "let", "static", "type", "use"]
        .iter()
        .any(|keyword| head.first().is_some_and(|first| is_word(first, keyword)));
    let ends = |index: &usize| match &head[*index] {
        // Before these, braces hold a const argument.
        TokenTree::Group(group) if has_body && group.delimiter() == Delimiter::Brace => {
            !head.get(index + 1).is_some_and(|next| is_punct(next, '>') || is_punct(next, ','))
        }
        token => is_punct(token, ';'),
    };
    (0..head.len()).find(ends).map_or(head.len(), |last| last + 1)
}
