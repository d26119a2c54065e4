//! The conformance cases derive from the list of operations. This guards the functions outside it.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};

use crate::modules::Crate;

/// These compute nothing of their own, or are reached through the attribute or a model.
const EXEMPT: [&str; 8] = [
    "to_raw",
    "backend",
    "apply_on",
    "div_prepared",
    "div_prepared_truncating",
    "parts",
    "from_results",
    "apply_to",
];
const OF_MODELS: [&str; 4] = ["arena", "fractions", "lanes", "layers"];

#[test]
fn every_public_function_is_called_by_a_case() {
    let cases = Crate::read("tests/targets/conformance");
    let called: BTreeSet<_> = cases.0.values().flat_map(|module| flat(&module.code)).collect();
    let (runtime, int8) = (Crate::read("fixgen-runtime"), Crate::read("fixgen-int8"));
    let public = runtime.0.iter().filter(|(path, _)| {
        let path = path.join("::");
        path.starts_with("number") || path == "slice" || path == "slice::in_place"
    });
    // The stored models reach the rest.
    let by_hand = int8
        .0
        .iter()
        .filter(|(path, _)| !path.iter().any(|name| OF_MODELS.contains(&name.as_str())));
    let names: Vec<_> =
        public.chain(by_hand).flat_map(|(_, module)| functions(&module.code)).collect();
    for known in ["total_cmp", "dot", "quantize_bias"] {
        assert!(names.iter().any(|name| name == known), "`{known}` was not found");
    }
    for name in names {
        assert!(called.contains(&name) || EXEMPT.contains(&&*name), "no case calls `{name}`");
    }
}

/// The names in `pub fn name` and `pub const fn name`, and in the slices' `fn name, saturating_name`.
fn functions(code: &TokenStream) -> Vec<String> {
    let tokens = flat(code);
    let tokens: Vec<_> = tokens.iter().map(String::as_str).collect();
    let names = (0..tokens.len()).filter_map(|start| match tokens[start..] {
        ["pub", "fn", name, ..] | ["pub", "const", "fn", name, ..] | ["fn", name, ",", ..] => {
            Some(name)
        }
        _ => None,
    });
    // A macro's `$name` is a row of the list, or a form of one.
    names.filter(|&name| name != "$").map(String::from).collect()
}

/// The tokens, with those of each group in its place.
fn flat(code: &TokenStream) -> Vec<String> {
    let each = code.clone().into_iter().flat_map(|token| match token {
        TokenTree::Group(group) => flat(&group.stream()),
        token => vec![token.to_string()],
    });
    each.collect()
}
