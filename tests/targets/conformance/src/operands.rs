//! The inputs of 64.64 and of `Xm_n`, as raw values of any width. They are as frozen as the others.

use fixgen::kind::Kind;
use fixgen::{Fixed, Word};
use fixgen_definitions::Format;

use crate::generated::long_hard_cases::LONG_HARD_CASES;
use crate::inputs::Sampler;

/// The number of corners: see [`Operands::corner`].
const CORNERS: usize = 14;

/// The inputs of one case, which its [`Inputs::Count`](crate::Inputs::Count) goes through by index.
#[derive(Clone, Copy)]
pub struct Operands {
    format: Format,
    name: &'static str,
    arity: usize,
}

impl Operands {
    /// Those of the function `name` of `arity` arguments.
    pub const fn new(format: Format, name: &'static str, arity: usize) -> Self {
        Self { format, name, arity }
    }

    /// Every combination of corners, the hard cases, and so many `samples`.
    pub(crate) fn count(self, samples: usize) -> i64 {
        (self.combinations() + self.hard_cases().len() + samples) as i64
    }

    /// The raw values at `index`. A function ignores those that it does not take.
    pub fn get(self, index: i64) -> [i128; 3] {
        let place = index as usize;
        let [x, y, z] = match place.checked_sub(self.combinations()) {
            None => [1, CORNERS, CORNERS * CORNERS].map(|unit| self.corner(place / unit % CORNERS)),
            Some(rest) => match self.hard_cases().get(rest) {
                Some(&[x, y]) => return [x, y, 0],
                None => {
                    let mut sampler = Sampler::new(self.format, index);
                    [(); 3].map(|()| sampler.any_raw())
                }
            },
        };
        [x, if self.name == "powi" { y % 23 } else { y }, z]
    }

    fn combinations(self) -> usize {
        CORNERS.pow(self.arity as u32)
    }

    /// 0, a step, and ½, 1, 2 and 3 with both signs. Then the four raw values at the ends, which in
    /// `Xm_n` are `MAX`, the infinities and NaN.
    fn corner(self, index: usize) -> i128 {
        let (half, end) = (1 << (self.format.frac_bits - 1), self.format.max_raw());
        match index {
            0..2 => index as i128,
            2..10 => [1, -1, 2, -2, 4, -4, 6, -6][index - 2] * half,
            _ => [end - 1, end, -end, !end][index - 10],
        }
    }

    fn hard_cases(self) -> &'static [[i128; 2]] {
        let row =
            LONG_HARD_CASES.iter().find(|row| self.format == Format::LONG && row.0 == self.name);
        row.map_or(&[], |row| row.1)
    }
}

/// The format of `Fixed<I, F, K>`.
pub(crate) const fn any_format_of<I: Word, const F: u32, K: Kind>() -> Format {
    Format::of_width(Fixed::<I, F, K>::BITS, F).extended_if(K::IS_EXTENDED)
}

/// What a raw value of any width can be passed as.
pub(crate) trait Operand: Copy {
    fn from_operand(raw: i128) -> Self;
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Operand for $int {
            fn from_operand(raw: i128) -> Self {
                raw as Self
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128);

impl<I: Word + Operand, const F: u32, K: Kind> Operand for Fixed<I, F, K> {
    fn from_operand(raw: i128) -> Self {
        Self::from_raw(I::from_operand(raw))
    }
}
