//! What the symbol of a function says about it.
//!
//! The audit compiles with Rust's `v0` symbols, which spell out generic arguments.

use rustc_demangle::{demangle, try_demangle};

/// A symbol as a path, such as `<game::Ship as core::ops::drop::Drop>::drop`.
pub struct Name(String);

impl Name {
    pub fn of(symbol: &str) -> Self {
        Self(format!("{:#}", demangle(symbol)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The parts between the `::` that are outside all brackets.
    fn segments(&self) -> Vec<&str> {
        split_outside_brackets(&self.0, "::")
    }

    /// Without the generic arguments of the function itself.
    pub fn short(&self) -> String {
        let segments = self.segments().into_iter().enumerate();
        let kept = segments.filter(|(index, segment)| *index == 0 || !segment.starts_with('<'));
        kept.map(|(_, segment)| segment).collect::<Vec<_>>().join("::")
    }

    /// The name as it is called, or `{closure#0}`.
    pub fn last(&self) -> &str {
        let is_name = |segment: &&str| !segment.starts_with('<') && !segment.starts_with("{shim");
        self.segments().into_iter().rfind(is_name).unwrap_or_default()
    }

    /// The trait that it is a method of, with that trait's arguments.
    pub fn implemented_trait(&self) -> Option<&str> {
        let qualified = self.segments().first()?.strip_prefix('<')?.strip_suffix('>')?;
        split_outside_brackets(qualified, " as ").get(1).copied()
    }

    /// The argument types, if it is a method of `Fn`, `FnMut` or `FnOnce`.
    pub fn closure_arguments(&self) -> Option<&str> {
        let (path, arguments) = self.implemented_trait()?.split_once('<')?;
        path.starts_with(FN_TRAITS).then_some(arguments)
    }

    /// The traits of the trait objects among its types, as [`trait_path`] gives them.
    pub fn object_traits(&self) -> impl Iterator<Item = &str> {
        self.0.split("dyn ").skip(1).map(|bound| match bound.strip_prefix("for<") {
            Some(bound) => trait_path(bound.split_once("> ").map_or(bound, |(_, bound)| bound)),
            None => trait_path(bound),
        })
    }
}

/// What the paths of `Fn`, `FnMut` and `FnOnce` start with.
const FN_TRAITS: &str = "core::ops::function::Fn";

/// The path that `text` starts with, less its arguments. The three closure traits count as one.
pub fn trait_path(text: &str) -> &str {
    if text.starts_with(FN_TRAITS) {
        return FN_TRAITS;
    }
    let ends = |character: char| !character.is_alphanumeric() && !"_:".contains(character);
    &text[..text.find(ends).unwrap_or(text.len())]
}

/// Whether it is the symbol of a Rust item, and not one that C could define.
pub fn is_mangled(symbol: &str) -> bool {
    symbol.starts_with('_') && try_demangle(symbol).is_ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum TypeIdFunction {
    Of,
    Eq,
    Ne,
}

pub fn type_id_function(symbol: &str) -> Option<TypeIdFunction> {
    if !symbol.contains("TypeId") && !symbol.contains("6typeid2of") {
        return None;
    }
    match Name::of(symbol).short().as_str() {
        "<core::any::TypeId>::of" | "typeid::of" => Some(TypeIdFunction::Of),
        "<core::any::TypeId as core::cmp::PartialEq>::eq" => Some(TypeIdFunction::Eq),
        "<core::any::TypeId as core::cmp::PartialEq>::ne" => Some(TypeIdFunction::Ne),
        _ => None,
    }
}

/// The `T` of an instance of `TypeId::of::<T>`, with the hash of each crate that it names. `None`
/// if that text may not tell it from every other type, or may spell one type in two ways.
pub fn identified_type(symbol: &str) -> Option<String> {
    let name = demangle(symbol).to_string();
    let (_, argument) = name.split_once("::of::<")?;
    (!argument.contains(['\'', '{'])).then(|| argument.into())
}

fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, bytes) = (Vec::new(), 0, 0, text.as_bytes());
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'>' if index > 0 && bytes[index - 1] == b'-' => {}
            b'<' | b'(' | b'[' | b'{' => depth += 1,
            b'>' | b')' | b']' | b'}' => depth -= 1,
            _ if depth == 0
                && index >= start
                && bytes[index..].starts_with(separator.as_bytes()) =>
            {
                parts.push(&text[start..index]);
                start = index + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}
