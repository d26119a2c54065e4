//! Decimal text to a number, rounded once however many digits it has.

use core::fmt;
use core::str::FromStr;

use fixgen_definitions::Format;

use crate::Fixed;
use crate::kernel::{Message, Outcome, Scaled};
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::word::{Kind, Word};

/// Text that is not a decimal number, or one that its format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseFixedError {
    out_of_range: bool,
    int_bits: u8,
    frac_bits: u8,
    is_extended: bool,
}

impl ParseFixedError {
    /// Whether the text is a number, but too large for the format.
    pub const fn is_out_of_range(&self) -> bool {
        self.out_of_range
    }

    const fn message(&self) -> Message {
        let (cause, way_out) = if self.out_of_range {
            ("the number is outside the range of ", ": use more integer bits")
        } else {
            ("invalid text for ", ": write a decimal number such as -1.25 or 3e-2")
        };
        let format = Format::new(self.int_bits as u32, self.frac_bits as u32);
        let mut message = Message::new();
        message.push(cause).push_format(format.extended_if(self.is_extended)).push(way_out);
        message
    }
}

impl fmt::Display for ParseFixedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.message().as_str())
    }
}

impl core::error::Error for ParseFixedError {}

impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {
    /// The number nearest to decimal `text`, such as `"-0.1"` or `"2.5e3"`.
    ///
    /// # Panics
    ///
    /// If `text` is not a number, or is out of the range of a `Qm_n`. In a `const`, that is a compile error.
    #[track_caller]
    pub const fn lit(text: &str) -> Self {
        match Self::parse(text) {
            Ok(number) => number,
            Err(error) => panic!("{}", error.message().as_str()),
        }
    }

    const fn parse(text: &str) -> Result<Self, ParseFixedError> {
        let (negative, unsigned) = split_sign(text.as_bytes());
        if unsigned.eq_ignore_ascii_case(b"inf") || unsigned.eq_ignore_ascii_case(b"infinity") {
            return Ok(if negative { Self::NEG_INFINITY } else { Self::INFINITY });
        }
        if K::IS_EXTENDED && unsigned.eq_ignore_ascii_case(b"nan") {
            return Ok(Self::from_raw(Scaled::<I, FRAC>::NAN.0));
        }
        let out_of_range = match Digits::scan(unsigned) {
            Some(digits) => {
                let size = digits.steps(FRAC);
                let overflowed =
                    size > Scaled::<I, FRAC>::FORMAT.max_raw() as u128 + negative as u128;
                match Outcome::overflowing(
                    "parse",
                    wide::signed(size, negative),
                    negative,
                    overflowed,
                )
                .option()
                {
                    Some(number) => {
                        let Digits { before_point, after_point, exponent } = digits;
                        let shadow =
                            Shadow::of_decimal(negative, before_point, after_point, exponent);
                        return Ok(Self::with_shadow(number, shadow));
                    }
                    None => true,
                }
            }
            None => false,
        };
        let (int_bits, frac_bits) = (Self::INT_BITS as u8, FRAC as u8);
        Err(ParseFixedError { out_of_range, int_bits, frac_bits, is_extended: K::IS_EXTENDED })
    }
}

/// Reads what `f32` reads. Only `Xm_n` takes NaN, or a number that is out of range, as an infinity.
impl<I: Word, const FRAC: u32, K: Kind> FromStr for Fixed<I, FRAC, K> {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, ParseFixedError> {
        Self::parse(text)
    }
}

/// An unsigned decimal number, as written.
struct Digits<'a> {
    before_point: &'a [u8],
    after_point: &'a [u8],
    exponent: i64,
}

impl<'a> Digits<'a> {
    /// No format holds 10^20, or tells 10^-21 from zero.
    const PLACES: i64 = 21;

    const fn scan(text: &'a [u8]) -> Option<Self> {
        let (before_point, rest) = split_digits(text);
        let (after_point, rest) = match rest {
            [b'.', rest @ ..] => split_digits(rest),
            _ => rest.split_at(0),
        };
        if before_point.is_empty() && after_point.is_empty() {
            return None;
        }
        let exponent = match rest {
            [] => Some(0),
            [b'e' | b'E', rest @ ..] => scan_exponent(rest),
            _ => None,
        };
        match exponent {
            Some(exponent) => Some(Self { before_point, after_point, exponent }),
            None => None,
        }
    }

    /// The digit at `index`, counted from the first one written; zero outside the text.
    const fn digit(&self, index: i64) -> u128 {
        let past_point = index - self.before_point.len() as i64;
        if index < 0 || past_point >= self.after_point.len() as i64 {
            0
        } else if past_point < 0 {
            (self.before_point[index as usize] - b'0') as u128
        } else {
            (self.after_point[past_point as usize] - b'0') as u128
        }
    }

    /// The number in steps of `2^-frac`, rounded; `u128::MAX` if its whole part is past 2^63.
    const fn steps(&self, frac: u32) -> u128 {
        let count = (self.before_point.len() + self.after_point.len()) as i64;
        let point = match self.before_point.len() as i64 + self.exponent {
            point if point < -Self::PLACES => return 0,
            point if point > count + Self::PLACES => count + Self::PLACES,
            point => point,
        };
        let (mut whole, mut index) = (0, 0);
        while index < point {
            whole = 10 * whole + self.digit(index);
            if whole > 1 << 63 {
                return u128::MAX;
            }
            index += 1;
        }
        // Horner's rule from the last digit. Nested floors equal one floor, so this is exact.
        let (mut half_steps, mut inexact, mut index) = (0, false, count);
        while index > point {
            index -= 1;
            let tenfold = (self.digit(index) << (frac + 1)) + half_steps;
            half_steps = tenfold / 10;
            inexact |= !tenfold.is_multiple_of(10);
        }
        let floor = (whole << frac) + half_steps / 2;
        floor + (half_steps & (floor | inexact as u128) & 1)
    }
}

const fn scan_exponent(text: &[u8]) -> Option<i64> {
    let (negative, unsigned) = split_sign(text);
    let (mut digits @ [_, ..], []) = split_digits(unsigned) else {
        return None;
    };
    let mut exponent = 0;
    while let [digit, rest @ ..] = digits {
        // Past the length of any text, more digits change nothing.
        if exponent < 1 << 58 {
            exponent = 10 * exponent + (*digit - b'0') as i64;
        }
        digits = rest;
    }
    Some(if negative { -exponent } else { exponent })
}

const fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

const fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    let mut count = 0;
    while count < text.len() && text[count].is_ascii_digit() {
        count += 1;
    }
    text.split_at(count)
}
