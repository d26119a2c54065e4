//! Values, as the Rust that makes them.

use std::fmt::{Display, Write};

use fixgen_int8::Multiplier;

use crate::source;

/// What the arguments of a layer are indented by.
const INDENT: &str = "\n    ";

/// `int8::function(…)`, on one line if it is short.
pub(super) fn call(function: &str, arguments: &[&dyn Display]) -> String {
    let arguments: Vec<String> = arguments.iter().map(ToString::to_string).collect();
    if arguments.iter().map(String::len).sum::<usize>() < 60
        && !arguments.iter().any(|argument| argument.contains('\n'))
    {
        return format!("int8::{function}({})", arguments.join(", "));
    }
    let lines: String = arguments
        .iter()
        .map(|argument| format!("{INDENT}{},", argument.replace('\n', INDENT)))
        .collect();
    format!("int8::{function}({lines}\n)")
}

pub(super) fn array(values: &[impl Display]) -> String {
    if values.len() <= 8 {
        return format!(
            "[{}]",
            values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        );
    }
    let mut text = String::new();
    source::array(&mut text, values).expect("a String takes any text");
    text
}

pub(super) fn slice(values: &[impl Display]) -> String {
    format!("&{}", array(values))
}

/// The compiler reads it many times faster than an array.
pub(super) fn byte_string(bytes: &[u8]) -> String {
    let mut text = String::from("b\"");
    for line in bytes.chunks(20) {
        text.extend(["\\", INDENT]);
        line.iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
    }
    text + "\""
}

pub(super) fn multiplier(factor: Multiplier) -> String {
    let (multiplier, shift) = factor.parts();
    call("Multiplier::new", &[&multiplier, &shift])
}
