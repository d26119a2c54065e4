//! An array of weights. It becomes text only as it is written, since that takes five times the room.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use super::layout::array;

pub(crate) enum Elements {
    /// Signed, of `width` bytes each with the lowest first.
    Integers {
        width: usize,
        bytes: Vec<u8>,
    },
    Floats(Vec<f32>),
}

/// An array, or an array of rows.
pub(crate) struct Array {
    pub(crate) elements: Elements,
    pub(crate) row_length: Option<usize>,
}

impl Array {
    pub(crate) fn bytes(&self) -> usize {
        match &self.elements {
            Elements::Integers { bytes, .. } => bytes.len(),
            Elements::Floats(floats) => 4 * floats.len(),
        }
    }

    /// The type of an element, and their number.
    fn element(&self) -> (String, usize) {
        match &self.elements {
            Elements::Integers { width, bytes } => (format!("i{}", 8 * width), bytes.len() / width),
            Elements::Floats(floats) => ("f32".into(), floats.len()),
        }
    }

    pub(super) fn ty(&self) -> String {
        match (self.element(), self.row_length) {
            ((element, count), Some(length)) => {
                format!("[[{element}; {length}]; {}]", count / length)
            }
            ((element, count), None) => format!("[{element}; {count}]"),
        }
    }

    fn write_row(&self, out: &mut dyn Write, row: Range<usize>) -> fmt::Result {
        match &self.elements {
            Elements::Integers { width, bytes } => {
                let value = |bytes: &[u8]| {
                    let sign = i64::from(bytes[width - 1] as i8) >> 8;
                    bytes.iter().rfold(sign, |high, &byte| high << 8 | i64::from(byte))
                };
                array(out, bytes[row.start * width..row.end * width].chunks(*width).map(value))
            }
            // Unlike `Display`, `Debug` writes a float as a float literal.
            Elements::Floats(floats) => {
                array(out, floats[row].iter().map(|float| format!("{float:?}")))
            }
        }
    }
}

impl Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, count) = self.element();
        let Some(length) = self.row_length else { return self.write_row(f, 0..count) };
        for start in (0..count).step_by(length) {
            f.write_str(if start == 0 { "[" } else { ", " })?;
            self.write_row(f, start..start + length)?;
        }
        f.write_char(']')
    }
}
