//! How `#[fixed]` tells `fixgen audit` which code is annotated.
//!
//! The command names a file for each call of rustc, and the macro appends notes to it. A note is
//! [`FIELDS`] strings, each ended by a zero byte: its [`Topic`], a file, the line and the column where
//! it starts, those where it ends, and a detail.

use crate::Format;

/// The variable that names the file.
pub const NOTES_VARIABLE: &str = "FIXGEN_AUDIT_NOTES";

/// The strings in a note.
pub const FIELDS: usize = 7;

/// The name of a function that returns what [`witnessed`] makes of a format behind an alias. The
/// expansion puts one on the line of each constant, since only the compiler sees through the alias.
pub const WITNESS: &str = "__fixgen_format";

/// The name of a function that returns 1 if the constant expression on its line has rounded to zero.
pub const VANISHED: &str = "__fixgen_vanished";

/// A format as the one integer that a [`WITNESS`] returns.
pub const fn witnessed(format: Format) -> u32 {
    u32::from_le_bytes([format.frac_bits as u8, format.int_bits as u8, format.is_extended as u8, 0])
}

/// The reverse of [`witnessed`].
pub const fn witnessed_format(integer: u32) -> Format {
    let [frac_bits, int_bits, is_extended, _] = integer.to_le_bytes();
    Format::new(int_bits as u32, frac_bits as u32).extended_if(is_extended != 0)
}

/// Stands in a note for a format that only a [`WITNESS`] knows.
pub const ALIAS: &str = "alias";

/// What becomes of a constant that its format does not hold. A note has it as a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfUnheld {
    /// An extended format replaces it by an infinity or one step.
    Replaced,
    /// It scales a number or is compared with one, and keeps its value.
    Exact,
    /// It scales something whose type cannot be seen, and is replaced unless that is a number.
    ExactForNumbers,
}

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Code under `#[fixed]`.
    Converted,
    /// Code that is left in floats on purpose.
    InFloats,
    /// The call of a macro.
    MacroCall,
    /// A function with a body. The detail is its name.
    Function,
    /// Code under `#[cfg]` or `#[test]`. The detail is the predicate.
    Condition,
    /// A constant. The detail is its value, its format or [`ALIAS`], its [`IfUnheld`] and its text,
    /// with spaces between.
    Constant,
    /// An `impl` that was dropped for another with a different body. The detail is their two headers, a line each.
    Collision,
}

impl Topic {
    const ALL: [Self; 7] = [
        Self::Converted,
        Self::InFloats,
        Self::MacroCall,
        Self::Function,
        Self::Condition,
        Self::Constant,
        Self::Collision,
    ];

    /// As it is written in a note.
    pub fn name(self) -> &'static str {
        match self {
            Self::Converted => "converted",
            Self::InFloats => "in-floats",
            Self::MacroCall => "macro-call",
            Self::Function => "function",
            Self::Condition => "condition",
            Self::Constant => "constant",
            Self::Collision => "collision",
        }
    }

    /// The reverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|topic| topic.name() == name)
    }
}
