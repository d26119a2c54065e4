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

impl Conditions {
    /// Whether code with these `attributes` may be compiled.
    pub fn allow(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().all(|attribute| match attribute.name().as_str() {
            "cfg" => self.value(&attribute.arguments()) != Some(false),
            "test" | "bench" => self.has_tests,
            _ => true,
        })
    }

    /// `None` if the target or the profile decides.
    fn value(&self, predicate: &[TokenTree]) -> Option<bool> {
        match (word(predicate.first()?)?.as_str(), &predicate[1..]) {
            ("feature", [_, name]) => Some(self.features.contains(&string(name)?)),
            ("test", []) if !self.has_tests => Some(false),
            ("doc" | "docsrs" | "doctest" | "kani", []) => Some(false),
            (operator, [TokenTree::Group(operands)]) => {
                let values: Vec<_> = list(&inside(operands)).map(|it| self.value(it)).collect();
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
