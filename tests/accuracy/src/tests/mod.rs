mod approximate;
mod arithmetic;
mod functions;

use crate::{exact, real};

/// Reads the runtime's list of operations, so that a new one cannot go unchecked.
#[test]
fn every_public_operation_has_a_check() {
    let list = include_str!("../../../../fixgen-definitions/src/operations.rs");
    let forms: Vec<_> = list.lines().filter_map(|line| line.split_once("=> checked_")).collect();
    assert!(forms.len() > 40, "the list was not understood");
    for (entry, forms) in forms {
        let name = entry.split(['(', ']']).nth(1).unwrap().trim();
        assert_eq!(forms, format!("{name} saturating_{name} wrapping_{name};"));
        let checked = exact::OPERATIONS.concat().contains(&name)
            || real::FUNCTIONS.iter().any(|function| function.name == name)
            || [functions::PAIRED, approximate::FAST_ROOT].contains(&name);
        assert!(checked, "`{name}` has no accuracy check");
    }
}
