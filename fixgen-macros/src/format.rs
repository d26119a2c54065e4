//! The built-in formats, `Qm_n`.

use std::fmt::{self, Display};

/// The bits of a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    /// The integer bits, the sign among them.
    pub int: u32,
    pub frac: u32,
}

impl Bits {
    /// The bits that a name of the shape `Qm_n` asks for, whether or not such a format exists.
    pub fn from_name(name: &str) -> Option<Self> {
        let (int, frac) = name.strip_prefix('Q')?.split_once('_')?;
        Some(Self { int: int.parse::<u16>().ok()?.into(), frac: frac.parse::<u16>().ok()?.into() })
    }

    pub fn exists(self) -> bool {
        self.int >= 1 && matches!(self.width(), 8 | 16 | 32 | 64)
    }

    pub fn width(self) -> u32 {
        self.int + self.frac
    }

    /// The format of the nearest width that has these integer bits.
    pub fn nearest_existing(self) -> Self {
        let int = self.int.clamp(1, 64);
        let widths = [8, 16, 32, 64].into_iter().filter(|&width| width >= int);
        let width = widths.min_by_key(|width| width.abs_diff(self.width())).unwrap_or(64);
        Self { int, frac: width - int }
    }

    /// The formats to suggest, best first: the usual ones, then those of 64 bits by their balance.
    pub fn candidates() -> impl Iterator<Item = Self> {
        let usual = [(16, 16), (32, 32), (48, 16), (16, 48)];
        let lopsided = (17..=32).flat_map(|by| [(32 + by, 32 - by), (32 - by, 32 + by)]);
        let all = usual.into_iter().chain((1..16).map(|by| (32 + by, 32 - by))).chain(lopsided);
        all.map(|(int, frac)| Self { int, frac }).filter(|bits| bits.exists())
    }
}

impl Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.int, self.frac)
    }
}
