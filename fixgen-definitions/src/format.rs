//! `Qm_n` as a value.

use core::fmt::{self, Display};

/// The bits of a format. It prints as its name.
///
/// Not every such value is a format that [exists](Self::exists), so it can also say what a program
/// needs, or what a user asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Format {
    /// The `m` of `Qm_n`, which counts the sign.
    pub int_bits: u32,
    /// The `n` of `Qm_n`.
    pub frac_bits: u32,
}

impl Format {
    /// The widths that formats come in.
    pub const WIDTHS: [u32; 4] = [8, 16, 32, 64];

    /// `Q{int_bits}_{frac_bits}`.
    #[inline(always)]
    pub const fn new(int_bits: u32, frac_bits: u32) -> Self {
        Self { int_bits, frac_bits }
    }

    /// The format of `width` bits in all, of which `frac_bits` are the fraction.
    #[inline(always)]
    pub const fn of_width(width: u32, frac_bits: u32) -> Self {
        Self::new(width - frac_bits, frac_bits)
    }

    /// The bits that a name of the shape `Qm_n` asks for.
    pub fn from_name(name: &str) -> Option<Self> {
        let (int, frac) = name.strip_prefix('Q')?.split_once('_')?;
        Some(Self::new(int.parse::<u16>().ok()?.into(), frac.parse::<u16>().ok()?.into()))
    }

    /// All the bits.
    #[inline(always)]
    pub const fn width(self) -> u32 {
        self.int_bits + self.frac_bits
    }

    /// Whether there is a number type with these bits.
    pub fn exists(self) -> bool {
        self.int_bits >= 1 && Self::WIDTHS.contains(&self.width())
    }

    /// Whether it has at least the integer bits and the fraction bits of `other`.
    pub const fn covers(self, other: Self) -> bool {
        self.int_bits >= other.int_bits && self.frac_bits >= other.frac_bits
    }

    /// The magnitude of the most negative number, in a format that exists.
    pub const fn limit(self) -> u64 {
        1 << (self.int_bits - 1)
    }

    /// The distance between neighbouring numbers, exactly, in a format that exists.
    pub const fn step(self) -> f64 {
        1.0 / (1_u64 << self.frac_bits) as f64
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Q{}_{}", self.int_bits, self.frac_bits)
    }
}
