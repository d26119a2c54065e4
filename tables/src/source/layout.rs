//! How an array is spread over lines.

use std::fmt::{self, Display, Write};

const LINE_WIDTH: usize = 100;

/// Writes an array literal, as many values to a line as fit.
pub(crate) fn array(
    out: &mut dyn Write,
    values: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    const INDENT: &str = "\n   ";
    let mut line = String::from(INDENT);
    out.write_char('[')?;
    for value in values {
        let filled = line.len();
        write!(line, " {value},")?;
        if line.len() > LINE_WIDTH && filled > INDENT.len() {
            out.write_str(&line[..filled])?;
            line.replace_range(INDENT.len()..filled, "");
        }
    }
    write!(out, "{line}\n]")
}
