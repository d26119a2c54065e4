mod approximate;
mod arithmetic;
mod functions;
mod long;
mod long_text;
mod mixed;

use crate::{exact, real, subject};

#[test]
fn every_operation_has_a_reference() {
    for (name, arity) in subject::arities() {
        let checked = exact::defines(name)
            || real::FUNCTIONS
                .iter()
                .any(|function| (function.name, function.arity) == (name, arity))
            || [functions::PAIRED, approximate::FAST_ROOT].contains(&name);
        assert!(checked, "`{name}` has no reference: define it in `exact.rs` or `real.rs`");
    }
}
