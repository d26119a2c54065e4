//! The paths by which a recipe names items, such as `{Vec2,Vec3}::length` or `<Real as Sign>::of`.

use std::fmt;

/// A module, an item or a type, with its generic arguments as they are written, less the spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    word: String,
    arguments: Option<String>,
}

impl Name {
    /// Reads `Vector2<N>`. Of `na::Vector2<N>` it takes the last part.
    pub fn new(text: &str) -> Self {
        let text: String = text.split_whitespace().collect();
        let (path, arguments) = text.split_at(text.find('<').unwrap_or(text.len()));
        let word = path.rsplit("::").next().unwrap_or(path);
        Self {
            word: word.trim_start_matches("r#").into(),
            arguments: (!arguments.is_empty()).then(|| arguments.into()),
        }
    }

    /// A name without arguments stands for any.
    fn matches(&self, actual: &Self) -> bool {
        self.word == actual.word && (self.arguments.is_none() || self.arguments == actual.arguments)
    }
}

/// One part of a path. That of a trait's `impl` has the trait too.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub name: Name,
    pub of_trait: Option<Name>,
    /// An item of an `impl` or a trait, which a path names only together with that.
    pub is_member: bool,
}

impl Segment {
    pub fn plain(name: &str) -> Self {
        Self { name: Name::new(name), of_trait: None, is_member: false }
    }

    fn parse(text: &str) -> Option<Self> {
        let Some(inner) = text.strip_prefix('<') else {
            let word = text.split('<').next()?.trim_end_matches('!');
            let is_word = !word.is_empty()
                && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '#'));
            return is_word.then(|| Self::plain(text));
        };
        let [name, of_trait] = split(inner.strip_suffix('>')?, " as ")?[..] else { return None };
        Some(Self { name: Name::new(name), of_trait: Some(Name::new(of_trait)), is_member: false })
    }

    fn matches(&self, actual: &Self) -> bool {
        self.name.matches(&actual.name)
            && match (&self.of_trait, &actual.of_trait) {
                (Some(wanted), Some(actual)) => wanted.matches(actual),
                (wanted, actual) => wanted == actual,
            }
    }
}

/// Names every item whose full path, which starts with `crate`, ends with these segments.
#[derive(Clone, Debug)]
pub struct ItemPath {
    text: String,
    segments: Vec<Segment>,
}

impl ItemPath {
    /// One path for each choice in the braces of `text`, or `None` if it is no path.
    pub fn parse(text: &str) -> Option<Vec<Self>> {
        let Some((before, rest)) = text.split_once('{') else {
            let segments = split(text, "::")?.into_iter().map(Segment::parse);
            return Some(vec![Self {
                text: text.into(),
                segments: segments.collect::<Option<_>>()?,
            }]);
        };
        let (choices, after) = rest.split_once('}').filter(|(inner, _)| !inner.contains('{'))?;
        let paths = split(choices, ",")?.into_iter();
        let paths = paths.map(|choice| Self::parse(&format!("{before}{choice}{after}")));
        Some(paths.collect::<Option<Vec<_>>>()?.concat())
    }

    pub fn matches(&self, full: &[Segment]) -> bool {
        full.len().checked_sub(self.segments.len()).is_some_and(|start| !full[start].is_member)
            && (self.segments.iter().rev().zip(full.iter().rev()))
                .all(|(wanted, actual)| wanted.matches(actual))
    }

    /// Whether the file of `module` can hold such an item. Most files need no parsing then.
    pub fn may_be_in(&self, module: &[Segment], text: &str) -> bool {
        self.segments.iter().all(|segment| {
            let word = segment.name.word.trim_end_matches('!');
            let is_plain = word.chars().all(|c| c.is_alphanumeric() || c == '_');
            !is_plain || module.contains(segment) || text.contains(word)
        })
    }
}

impl fmt::Display for ItemPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.text)
    }
}

/// Splits `text` at each `separator` outside angle brackets, or gives `None` if those do not pair.
fn split<'a>(text: &'a str, separator: &str) -> Option<Vec<&'a str>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, character) in text.char_indices() {
        match character {
            '<' => depth += 1,
            '>' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                parts.push(text[start..at].trim());
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    (depth == 0).then_some(parts)
}
