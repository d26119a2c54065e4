//! The references of 64.64, by name.

use super::Arguments;
use crate::{Results, exact};

/// What the operation `name` must give, if it has a reference. A function has one only with `mpfr`.
pub fn expected(name: &str, arguments: Arguments) -> Option<Results<i128>> {
    if exact::defines(name) {
        return Some(exact::expected_long(name, arguments));
    }
    #[cfg(feature = "mpfr")]
    if let Some(function) = crate::real::FUNCTIONS.iter().find(|function| function.name == name) {
        return Some(crate::real::mpfr::settle_long(function, arguments));
    }
    None
}
