//! The inputs. They are as frozen as the hashes, so they depend on no other crate, and on nothing
//! that is under test.

use fixgen::{Fixed, Raw};
use fixgen_definitions::Format;

use crate::Case;
use crate::generated::hard_cases::HARD_CASES;

/// Raw values. A function ignores those that it does not take.
pub type Arguments = [i64; 3];

/// The format of `Fixed<I, F>`.
pub(crate) const fn format_of<I: Raw, const F: u32>() -> Format {
    Format::of_width(Fixed::<I, F>::BITS, F)
}

/// The raw value in `format` that is nearest to `raw`.
fn hold(format: Format, raw: i128) -> i64 {
    let max = i128::from(i64::MAX >> (64 - format.width()));
    raw.clamp(!max, max) as i64
}

/// 0, ½, 1, 2 and the limit, then their negatives, then the neighbours of those ten.
fn corners_of(format: Format) -> [i64; 30] {
    let one = 1i128 << format.frac_bits;
    let centres = [0, one / 2, one, 2 * one, 1 << (format.width() - 1)];
    core::array::from_fn(|i| hold(format, centres[i % 5] * [1, -1][i / 5 % 2] + [0, 1, -1][i / 10]))
}

/// What a case is called with.
#[derive(Clone, Copy)]
pub enum Inputs {
    /// Edges and many samples, for so many arguments of a quick operation.
    Arithmetic(usize),
    /// Edges, fewer samples and the function's hard cases, for so many arguments.
    Function(usize),
    /// The numbers below this one. From each, the case makes inputs of its own.
    Count(i64),
}

impl Case {
    /// Passes on each input.
    pub fn for_each_input(&self, visit: &mut dyn FnMut(Arguments)) {
        let Self { format, name, inputs, .. } = *self;
        // With this many fraction bits, most calls of a function take its slowest stage.
        let slow = format.frac_bits > 32;
        let (arity, corners, samples) = match inputs {
            Inputs::Count(count) => return (0..count).for_each(|index| visit([index, 0, 0])),
            Inputs::Arithmetic(arity) => (arity, if arity == 3 { 10 } else { 30 }, 1500 * arity),
            Inputs::Function(arity) if slow => (arity, if arity == 1 { 30 } else { 10 }, 50),
            Inputs::Function(arity) => (arity, 30, if format.frac_bits == 16 { 1000 } else { 300 }),
        };
        let mut visit = |[x, y, z]: Arguments| match name.ends_with("powi") {
            true => visit([x, exponent(y), z]),
            false => visit([x, y, z]),
        };
        if arity == 1 && format.width() == 8 {
            return (-128..128).for_each(|x| visit([x, 0, 0]));
        }

        let corners = &corners_of(format)[..corners];
        let count = corners.len();
        for index in 0..count.pow(arity as u32) {
            visit([index, index / count, index / count / count].map(|i| corners[i % count]));
        }
        if arity == 1 {
            let powers = (0..format.width()).flat_map(|bit| [1 << bit, (1 << bit) - 1]);
            // Up to the exact tie of `exp2`, at half a step.
            let wholes =
                (3..=i128::from(format.frac_bits) + 1).rev().map(|whole| whole << format.frac_bits);
            for edge in wholes.chain(powers).step_by(if slow { 7 } else { 1 }) {
                visit([hold(format, edge), 0, 0]);
                visit([hold(format, -edge), 0, 0]);
            }
        }
        let mut sampler = Sampler::new(format, 0);
        for _ in 0..samples {
            visit([sampler.raw(), sampler.raw(), sampler.raw()]);
        }
        let hard = HARD_CASES
            .iter()
            .find(|row| (row.0, row.1, row.2) == (format.width(), format.frac_bits, name));
        for &[x, y] in hard.map_or(&[][..], |row| row.3) {
            visit([x, y, 0]);
        }
    }
}

/// Mostly a small exponent, and now and then any.
fn exponent(raw: i64) -> i64 {
    if raw % 7 == 3 { (raw as i32).into() } else { raw % 23 }
}

/// Seeded values, from a xorshift generator.
pub(crate) struct Sampler {
    format: Format,
    state: u64,
}

impl Sampler {
    pub(crate) fn new(format: Format, seed: i64) -> Self {
        Self { format, state: (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) }
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.state
    }

    /// A raw value in the format.
    pub(crate) fn raw(&mut self) -> i64 {
        let (bits, frac) = (self.format.width(), self.format.frac_bits);
        let uniform = self.bits() as i64 >> (64 - bits);
        let choices = (self.bits() >> 32) as u32;
        let (shift, int_bits) = ((choices >> 8) & (bits - 1), 1 + ((choices >> 16) & 3));
        let everyday = uniform >> (bits - frac).saturating_sub(int_bits);
        match choices & 7 {
            0 => uniform,
            1 | 2 => uniform >> shift,
            3 | 4 => everyday,
            5 => everyday & (i64::MAX >> (64 - bits)) >> (bits - frac).saturating_sub(int_bits),
            // Values with few significant bits make ties in products and quotients.
            6 => everyday & (-1 << (frac / 2)),
            _ => uniform >> (bits - 3) << shift.min(bits - 3),
        }
    }

    /// A raw value in a format of any width.
    pub(crate) fn any_raw(&mut self) -> i128 {
        if self.format.width() <= 64 {
            return self.raw().into();
        }
        let uniform = i128::from(self.bits()) << 64 | i128::from(self.bits());
        let choices = (self.bits() >> 32) as u32;
        let everyday = uniform >> (63 - ((choices >> 16) & 3));
        match choices & 7 {
            0 => uniform,
            1 | 2 => uniform >> ((choices >> 8) & 127),
            3 | 4 => everyday,
            5 | 6 => everyday & i128::MAX >> 60,
            _ => everyday & (-1 << 32 >> ((choices >> 8) & 1)),
        }
    }

    pub(crate) fn number<T: Argument>(&mut self) -> T {
        T::from_low_bits(self.raw())
    }

    /// A float around the format's range. Many are ties, and a few are any bits at all.
    pub(crate) fn float(&mut self) -> f64 {
        let (bits, frac) = (self.format.width(), self.format.frac_bits);
        let (any, choices) = (self.bits(), (self.bits() >> 32) as u32);
        let order = (choices >> 8) % (bits + 6);
        let exponent = u64::from(1023 - 3 + order - frac) << 52;
        // The mantissa's bits below half a step.
        let dropped = 54u32.saturating_sub(order).min(52);
        f64::from_bits(match choices & 15 {
            0 => any,
            1 => any & (1 << 63) | [0, 1, 0x7ff << 52, 0xfff << 51][any as usize & 3],
            2..8 => (any & !(0x7ff << 52) | exponent) >> dropped << dropped,
            _ => any & !(0x7ff << 52) | exponent,
        })
    }
}

/// What a raw value can be passed as.
pub(crate) trait Argument: Copy {
    fn from_low_bits(raw: i64) -> Self;
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Argument for $int {
            fn from_low_bits(raw: i64) -> Self {
                raw as Self
            }
        }
    )*};
}
integers!(i8 i16 i32 i64);

impl<I: Raw + Argument, const F: u32> Argument for Fixed<I, F> {
    fn from_low_bits(raw: i64) -> Self {
        Self::from_raw(I::from_low_bits(raw))
    }
}
