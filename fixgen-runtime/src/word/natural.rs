//! Natural numbers of any fixed length, for results that are worked out exactly before they are rounded.

use super::multiword::mul_64;

/// A natural number in `N` words, lowest first. The caller picks `N` so that every result leaves one
/// word spare.
#[derive(Clone, Copy)]
pub(crate) struct Natural<const N: usize> {
    words: [u64; N],
    /// It is below `2^bits`. This follows from types and constants alone, so after inlining only the
    /// narrowest arithmetic that will do is left.
    bits: u32,
}

/// The result of a division, with all that rounding asks about its remainder.
#[derive(Clone, Copy)]
pub(crate) struct Quotient {
    /// The low bits of the floor.
    pub(crate) floor: u128,
    /// Whether the floor has more bits than those.
    pub(crate) is_longer: bool,
    pub(crate) is_whole: bool,
    /// Whether the nearest whole number, or at a tie the even one, is above the floor.
    pub(crate) rounds_up: bool,
}

/// −1, 0 or 1 as `$a` is below, equal to or above `$b`.
macro_rules! order {
    ($a:expr, $b:expr) => {
        ($a > $b) as i8 - ($a < $b) as i8
    };
}

impl Quotient {
    /// That of a division by `divisor` that gave `floor` and left `rest`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn new(floor: u128, rest: u128, divisor: u128) -> Self {
        let rounds_up = rest + (floor & 1) > divisor - rest;
        Self { floor, is_longer: false, is_whole: rest == 0, rounds_up }
    }

    /// `dividend / divisor`, where both are below `2^bits` and the divisor is not zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn of(dividend: u128, divisor: u128, bits: u32) -> Self {
        if bits > 64 {
            return Self::new(dividend / divisor, dividend % divisor, divisor);
        }
        let (dividend, divisor) = (dividend as u64, divisor as u64);
        Self::new((dividend / divisor) as u128, (dividend % divisor) as u128, divisor as u128)
    }
}

impl<const N: usize> Natural<N> {
    /// A `value` below `2^bits`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn new(value: u128, bits: u32) -> Self {
        let mut words = [0; N];
        if let [low, high, ..] = words.as_mut_slice() {
            (*low, *high) = (value as u64, (value >> 64) as u64);
        }
        Self { words, bits }
    }

    /// The number with these words. Unless the last is zero, it has just as many [bits](Self::bits) as it needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn from_words(source: &[u64]) -> Self {
        let value = match *source {
            [] => 0,
            [low] => low as u128,
            [low, high] => (high as u128) << 64 | low as u128,
            [.., top] => {
                let mut words = [0; N];
                words.split_at_mut(source.len()).0.copy_from_slice(source);
                return Self { words, bits: 64 * source.len() as u32 - top.leading_zeros() };
            }
        };
        Self::new(value, 128 - value.leading_zeros())
    }

    /// The bound on its bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn bits(self) -> u32 {
        self.bits
    }

    /// The low 128 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn low(&self) -> u128 {
        (self.word(1) as u128) << 64 | self.word(0) as u128
    }

    /// Zero past either end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn word(&self, index: usize) -> u64 {
        if index < N { self.words[index] } else { 0 }
    }

    /// How many words it takes.
    const fn length(self) -> usize {
        let mut length = N;
        while length > 0 && self.words[length - 1] == 0 {
            length -= 1;
        }
        length
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_zero(self) -> bool {
        if self.bits <= 128 { self.low() == 0 } else { self.length() == 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn times(self, other: Self) -> Self {
        let (a, b, bits) = (self.low(), other.low(), self.bits + other.bits);
        match bits {
            ..=64 => Self::new((a as u64 * b as u64) as u128, bits),
            65..=128 => Self::new(a * b, bits),
            _ => Self { words: self.long_product(other), bits },
        }
    }

    /// `self · 2^shift`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn shifted(self, shift: u32) -> Self {
        match self.bits + shift {
            bits @ ..=128 => Self::new(self.low().unbounded_shl(shift), bits),
            bits => Self { words: self.long_shift(shift), bits },
        }
    }

    /// −1, 0 or 1 as it is below, equal to or above `other`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn order(self, other: Self) -> i8 {
        match self.bits <= 128 && other.bits <= 128 {
            true => order!(self.low(), other.low()),
            false => self.long_order(other),
        }
    }

    /// The quotient by a `divisor` that is not zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn over(self, divisor: Self) -> Quotient {
        match if self.bits > divisor.bits { self.bits } else { divisor.bits } {
            bits @ ..=128 => Quotient::of(self.low(), divisor.low(), bits),
            _ => self.long_quotient(divisor),
        }
    }

    const fn long_product(self, other: Self) -> [u64; N] {
        let (mut product, mut row, rows, columns) = ([0; N], 0, self.length(), other.length());
        while row < rows {
            let (mut carry, mut column) = (0, 0);
            while column < columns {
                let word = &mut product[row + column];
                let sum = mul_64(self.words[row], other.words[column]) + *word as u128 + carry;
                (*word, carry, column) = (sum as u64, sum >> 64, column + 1);
            }
            product[row + columns] = carry as u64;
            row += 1;
        }
        product
    }

    const fn long_shift(self, shift: u32) -> [u64; N] {
        let (mut shifted, skipped, bits) = ([0; N], shift as usize / 64, shift % 64);
        let mut index = skipped;
        while index < N {
            let below = self.word((index - skipped).wrapping_sub(1));
            shifted[index] = self.words[index - skipped] << bits | below >> 1 >> (63 - bits);
            index += 1;
        }
        shifted
    }

    const fn long_order(self, other: Self) -> i8 {
        let mut index = N - 1;
        while index > 0 && self.words[index] == other.words[index] {
            index -= 1;
        }
        order!(self.words[index], other.words[index])
    }

    /// Long division, a word at a time. With the divisor's top bit set, the quotient of the leading
    /// words is at most 2 too large (Knuth, volume 2, section 4.3.1).
    const fn long_quotient(self, divisor: Self) -> Quotient {
        let length = divisor.length();
        let zeros = divisor.words[length - 1].leading_zeros();
        let (mut rest, divisor) = (self.shifted(zeros), divisor.shifted(zeros));
        let (mut floor, mut is_longer) = (0u128, false);
        let mut place = (rest.length() + 1).saturating_sub(length);
        while place > 0 {
            place -= 1;
            let top = rest.word(place + length);
            let leading = (top as u128) << 64 | rest.words[place + length - 1] as u128;
            let guess = leading / divisor.words[length - 1] as u128;
            let mut word = if guess >> 64 == 0 { guess as u64 } else { u64::MAX };
            let mut above = top as i128 - rest.subtract(&divisor, length, word, place) as i128;
            while above < 0 {
                (above, word) = (above + rest.add(&divisor, length, place) as i128, word - 1);
            }
            if place + length < N {
                rest.words[place + length] = 0;
            }
            is_longer |= floor >> 64 != 0;
            floor = floor << 64 | word as u128;
        }
        let twice = Self { words: rest.long_shift(1), ..rest };
        let rounds_up = twice.long_order(divisor) + (floor & 1) as i8 > 0;
        Quotient { floor, is_longer, is_whole: rest.length() == 0, rounds_up }
    }

    /// Takes `factor` times `other` from the `length` words at `place`, and gives the borrow.
    const fn subtract(&mut self, other: &Self, length: usize, factor: u64, place: usize) -> u128 {
        let (mut borrow, mut index) = (0, 0);
        while index < length {
            let taken = mul_64(other.words[index], factor) + borrow;
            let (word, wrapped) = self.words[place + index].overflowing_sub(taken as u64);
            (self.words[place + index], borrow) = (word, (taken >> 64) + wrapped as u128);
            index += 1;
        }
        borrow
    }

    /// Adds `other` to the `length` words at `place`, and gives the carry.
    const fn add(&mut self, other: &Self, length: usize, place: usize) -> u128 {
        let (mut carry, mut index) = (0, 0);
        while index < length {
            let sum = self.words[place + index] as u128 + other.words[index] as u128 + carry;
            (self.words[place + index], carry, index) = (sum as u64, sum >> 64, index + 1);
        }
        carry
    }
}
