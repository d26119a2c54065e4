//! A format as the tuner has it, and what the file may say of a value.

use std::fmt::{self, Display};

use fixgen_definitions::Format;
use fixgen_definitions::tuning::FRAC_BITS;

/// `Qm_n`, where either count may be negative and the two need not fill a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TunedFormat {
    /// The `m`, which counts the sign.
    pub int_bits: i32,
    /// The `n`.
    pub frac_bits: i32,
}

impl TunedFormat {
    /// `Q{int_bits}_{frac_bits}`.
    pub const fn new(int_bits: i32, frac_bits: i32) -> Self {
        Self { int_bits, frac_bits }
    }

    /// All the bits.
    pub fn bits(self) -> u32 {
        (self.int_bits + self.frac_bits) as u32
    }

    /// The bits of the integer that stores it.
    pub fn word(self) -> u32 {
        self.bits().next_power_of_two().max(16)
    }

    /// The `Qm_n` that it is, if it is one.
    pub fn built_in(self) -> Option<Format> {
        let format = Format::new(self.int_bits.try_into().ok()?, self.frac_bits.try_into().ok()?);
        format.exists().then_some(format)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let parts =
            text.trim().strip_prefix(['Q', 'q']).and_then(|rest| rest.split_once(['_', '.']));
        let counts =
            parts.and_then(|(int, frac)| int.parse::<i16>().ok().zip(frac.parse::<i16>().ok()));
        let Some((int_bits, frac_bits)) = counts else {
            return Err(format!("`{text}` is no format; write one such as `Q8_24` or `Q-4_34`"));
        };
        let format = Self::new(int_bits.into(), frac_bits.into());
        if !(2..=64).contains(&(format.int_bits + format.frac_bits)) {
            Err(format!("the two counts of `{text}` must add up to between 2 and 64 bits"))
        } else if !FRAC_BITS.contains(&format.frac_bits) {
            Err(format!(
                "`{text}` must have from {} to {} fraction bits",
                FRAC_BITS.start(),
                FRAC_BITS.end()
            ))
        } else {
            Ok(format)
        }
    }
}

impl From<Format> for TunedFormat {
    fn from(format: Format) -> Self {
        Self::new(format.int_bits as i32, format.frac_bits as i32)
    }
}

impl Display for TunedFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.int_bits, self.frac_bits)
    }
}

/// What the file says of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A format of its own.
    Own(TunedFormat),
    /// The same for a sine or a cosine, which is read from the table.
    Lut(TunedFormat),
    /// A `Qm_n` that the source names, here or for a variable that shares its type.
    Fixed(Format),
    /// The format of the code that the tuner cannot see through.
    Wide,
}

impl Entry {
    /// The format, given the file's `wide` one.
    pub fn format(self, wide: Format) -> TunedFormat {
        match self {
            Self::Own(format) | Self::Lut(format) => format,
            Self::Fixed(format) => format.into(),
            Self::Wide => wide.into(),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if let Some(format) = text.trim().strip_suffix("lut") {
            TunedFormat::parse(format).map(Self::Lut)
        } else if let Some(format) = text.trim().strip_prefix("fixed ") {
            Self::parse_built_in(format).map(Self::Fixed)
        } else if text.trim() == "wide" {
            Ok(Self::Wide)
        } else {
            TunedFormat::parse(text).map(Self::Own)
        }
    }

    pub(super) fn parse_built_in(text: &str) -> Result<Format, String> {
        let way_out = || format!("`{text}` must be a `Qm_n` that fills its word, such as `Q32_32`");
        TunedFormat::parse(text)?.built_in().ok_or_else(way_out)
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(format) => format.fmt(f),
            Self::Lut(format) => write!(f, "{format} lut"),
            Self::Fixed(format) => write!(f, "fixed {format}"),
            Self::Wide => f.write_str("wide"),
        }
    }
}
