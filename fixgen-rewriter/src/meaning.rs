//! The paths of the standard library and of other crates that the rewriter knows.

use crate::generated::CONSTANTS;
use crate::vocabulary::{self, Trait};

/// The crates that paths are known by, which a module of the same name hides.
pub const ROOTS: [&str; 9] =
    ["bytemuck", "core", "libm", "micromath", "na", "nalgebra", "num", "num_traits", "std"];

/// What a path refers to.
#[derive(PartialEq, Eq)]
pub enum Meaning {
    /// `f32`, `std::primitive::f64`.
    Float,
    /// `f32::MAX`, `f32::sqrt`, `std::f64::EPSILON`.
    Associated(String),
    /// `std::f32::consts::PI`.
    Constant(String),
    /// `libm::sqrtf`.
    Libm(String),
    /// `num_traits::Float::sqrt`.
    OfTrait(Trait, String),
    /// `nalgebra::convert`.
    Convert,
    /// `std::mem::transmute` or `transmute_copy`.
    Transmute,
    /// `bytemuck::cast`, or one of its kin.
    Bytemuck,
    /// `f32::max`, where `f32` is also a module whose items cannot be seen.
    Ambiguous,
    /// Something that the annotated code declares itself.
    Own,
    Unknown,
}

impl Meaning {
    pub fn is_of_float(&self) -> bool {
        matches!(self, Self::Float | Self::Associated(_) | Self::Constant(_))
    }
}

pub fn words<'a>(path: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    path.into_iter().map(String::as_str).collect()
}

pub fn meaning(path: &[&str]) -> Meaning {
    match *path {
        ["std" | "core", "f32" | "f64", "consts", name] if vocabulary::is_constant(name) => {
            Meaning::Constant(name.into())
        }
        ["std" | "core", "mem" | "intrinsics", "transmute" | "transmute_copy"] => {
            Meaning::Transmute
        }
        ["std" | "core", "primitive", ref rest @ ..] | ["std" | "core", ref rest @ ..] => {
            if rest.first().is_some_and(|name| vocabulary::is_float(name)) {
                meaning(rest)
            } else {
                Meaning::Unknown
            }
        }
        ["f32" | "f64"] => Meaning::Float,
        ["f32" | "f64", name] => Meaning::Associated(name.into()),
        ["libm", name] => Meaning::Libm(name.into()),
        ["nalgebra" | "na", "convert"] => Meaning::Convert,
        ["bytemuck", name] if vocabulary::OF_BYTEMUCK.contains(&name) => Meaning::Bytemuck,
        [ref owner @ .., name] => {
            Trait::at(owner).map_or(Meaning::Unknown, |which| Meaning::OfTrait(which, name.into()))
        }
        _ => Meaning::Unknown,
    }
}

/// Whether the path leads to something that the rewriter knows, or to a module that has some.
pub fn is_library(path: &[String]) -> bool {
    let names = words(path);
    is_closed(path)
        || matches!(meaning(&names), Meaning::Convert | Meaning::Bytemuck | Meaning::Transmute)
        || Trait::at(&names).is_some()
        || matches!(
            names[..],
            ["bytemuck" | "micromath" | "nalgebra" | "num" | "num_traits"]
                | ["num_traits", "cast" | "float"]
                | ["num", "traits"]
        )
}

/// Whether the path leads into `libm` or into the float modules of the standard library, from
/// which a glob brings no name that matters but those of [`members`].
pub fn is_closed(path: &[String]) -> bool {
    matches!(
        words(path)[..],
        ["libm", ..]
            | ["std" | "core", "f32" | "f64", ..]
            | ["std" | "core", "primitive", "f32" | "f64"]
    )
}

/// The names that matter among those that a glob brings from a library's `module`.
pub fn members(module: &[String]) -> Vec<String> {
    match words(module)[..] {
        ["libm"] => vocabulary::libm_names().collect(),
        ["bytemuck"] => vocabulary::OF_BYTEMUCK.iter().map(|name| name.to_string()).collect(),
        ["nalgebra"] => vec!["convert".into()],
        ["micromath" | "num" | "num_traits", ..] => {
            let is_there = |name: &&str| Trait::at(&[module[0].as_str(), name]).is_some();
            Trait::NAMES.into_iter().filter(is_there).map(String::from).collect()
        }
        [.., "consts"] => CONSTANTS.iter().map(|(name, _)| name.to_string()).collect(),
        [.., "f32" | "f64"] => vocabulary::LIMITS
            .iter()
            .chain(&["NAN", "consts"])
            .map(|name| name.to_string())
            .collect(),
        _ => Vec::new(),
    }
}
