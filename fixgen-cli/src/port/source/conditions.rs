//! `#[cfg]`, as far as a package's features decide it.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use super::tokens::{Attribute, inside, list, string, word};

#[derive(Clone, Default)]
pub struct Conditions {
    pub features: BTreeSet<String>,
    /// Whether the package's tests are ever built, which a dependency's are not.
    pub has_tests: bool,
}

/// The builds that may compile some code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Builds {
    None,
    Tests,
    All,
}

impl Conditions {
    /// Those of the `outer` builds that may compile code with these `attributes`.
    pub fn narrow(&self, outer: Builds, attributes: &[Attribute]) -> Builds {
        let allows = |attribute: &Attribute, in_tests: bool| match attribute.name().as_str() {
            "cfg" => self.value(&attribute.arguments(), in_tests) != Some(false),
            "test" | "bench" => in_tests,
            _ => true,
        };
        let own = attributes.iter().map(|attribute| match allows(attribute, false) {
            true => Builds::All,
            false if self.has_tests && allows(attribute, true) => Builds::Tests,
            false => Builds::None,
        });
        own.fold(outer, Builds::min)
    }

    /// `None` if the target or the profile decides.
    fn value(&self, predicate: &[TokenTree], in_tests: bool) -> Option<bool> {
        match (word(predicate.first()?)?.as_str(), &predicate[1..]) {
            ("feature", [_, name]) => Some(self.features.contains(&string(name)?)),
            ("test", []) => Some(in_tests),
            ("doc" | "docsrs" | "doctest" | "kani", []) => Some(false),
            (operator, [TokenTree::Group(operands)]) => {
                let values: Vec<_> =
                    list(&inside(operands)).map(|it| self.value(it, in_tests)).collect();
                let decisive = match operator {
                    "not" => return values.first()?.map(|value| !value),
                    "all" => false,
                    "any" => true,
                    _ => return None,
                };
                if values.contains(&Some(decisive)) {
                    return Some(decisive);
                }
                (!values.contains(&None)).then_some(!decisive)
            }
            _ => None,
        }
    }
}
