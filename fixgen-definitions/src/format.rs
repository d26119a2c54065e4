//! `Qm_n` or `Xm_n` as a value.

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
    /// Whether it is `Xm_n`, which has infinities and NaN.
    pub is_extended: bool,
}

impl Format {
    /// The widths in which the point may stand anywhere.
    pub const WIDTHS: [u32; 4] = [8, 16, 32, 64];
    /// The only split of 128 bits.
    pub const LONG: Self = Self::new(64, 64);

    /// `Q{int_bits}_{frac_bits}`.
    #[inline(always)]
    pub const fn new(int_bits: u32, frac_bits: u32) -> Self {
        Self { int_bits, frac_bits, is_extended: false }
    }

    /// The format of `width` bits in all, of which `frac_bits` are the fraction.
    #[inline(always)]
    pub const fn of_width(width: u32, frac_bits: u32) -> Self {
        Self::new(width - frac_bits, frac_bits)
    }

    /// The same bits, as `Xm_n` if `is_extended` and as `Qm_n` if not.
    #[inline(always)]
    pub const fn extended_if(self, is_extended: bool) -> Self {
        Self { is_extended, ..self }
    }

    /// The bits that a name of the shape `Qm_n` or `Xm_n` asks for.
    pub fn from_name(name: &str) -> Option<Self> {
        let (int, frac) = name.strip_prefix(['Q', 'X'])?.split_once('_')?;
        let bits = Self::new(int.parse::<u16>().ok()?.into(), frac.parse::<u16>().ok()?.into());
        Some(bits.extended_if(name.starts_with('X')))
    }

    /// All the bits.
    #[inline(always)]
    pub const fn width(self) -> u32 {
        self.int_bits + self.frac_bits
    }

    /// Whether there is a number type with these bits.
    pub const fn exists(self) -> bool {
        match self.width() {
            8 => self.int_bits >= 1 && !self.is_extended,
            16 | 32 | 64 => self.int_bits >= 1,
            width => width == Self::LONG.width() && self.int_bits == Self::LONG.int_bits,
        }
    }

    /// The largest raw value of its word, which in `Xm_n` is +∞. There, its negation is −∞, and the
    /// one raw value below that is NaN.
    #[inline(always)]
    pub const fn max_raw(self) -> i128 {
        i128::MAX >> (128 - self.width())
    }

    /// Whether this many steps are a finite number of a format that exists.
    #[inline(always)]
    pub const fn holds(self, steps: i128) -> bool {
        match self.is_extended {
            true => -self.max_raw() < steps && steps < self.max_raw(),
            false => !self.max_raw() <= steps && steps <= self.max_raw(),
        }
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
        1.0 / (1_u128 << self.frac_bits) as f64
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.is_extended { 'X' } else { 'Q' };
        write!(f, "{letter}{}_{}", self.int_bits, self.frac_bits)
    }
}
