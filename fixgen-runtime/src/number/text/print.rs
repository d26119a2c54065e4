//! A number to decimal text, with the formatting options of `f32`.

use core::fmt::{self, Alignment, Formatter, Write};

use crate::Fixed;
use crate::word::{Kind, Word};

macro_rules! styles {
    ($($trait:ident => $style:expr;)*) => {$(
        /// Without a precision, the shortest decimal that parses back to the same bits.
        impl<I: Word, const FRAC: u32, K: Kind> fmt::$trait for Fixed<I, FRAC, K> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                if K::IS_EXTENDED && !self.is_finite() {
                    return special(self.is_nan(), self.is_sign_negative(), f);
                }
                print(self.long(), FRAC, $style, f)
            }
        }
    )*};
}

styles! {
    Display => Style::Plain { min_places: 0 };
    Debug => Style::Plain { min_places: 1 };
    LowerExp => Style::Scientific('e');
    UpperExp => Style::Scientific('E');
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Plain { min_places: usize },
    Scientific(char),
}

/// The digits of a magnitude, as values from 0 to 9. A step of `2^-n` has `n` decimal places.
struct Decimal([u8; Self::POINT + 64]);

impl Decimal {
    /// Room for 2^63 and a leading zero, which takes a carry.
    const POINT: usize = 20;

    fn exact(magnitude: u128, frac: u32) -> Self {
        let mut digits = [0; Self::POINT + 64];
        let (before, after) = digits.split_at_mut(Self::POINT);
        let mut whole = (magnitude >> frac) as u64;
        for digit in before.iter_mut().rev() {
            (*digit, whole) = ((whole % 10) as u8, whole / 10);
        }
        let mut rest = magnitude;
        for digit in &mut after[..frac as usize] {
            rest = 10 * (rest & ((1 << frac) - 1));
            *digit = (rest >> frac) as u8;
        }
        Self(digits)
    }

    /// Rounds to the first `keep` digits, ties to even.
    fn round(&mut self, keep: usize) {
        let Some((kept, dropped @ [_, ..])) = self.0.split_at_mut_checked(keep) else {
            return;
        };
        let breaks_tie = kept[keep - 1] % 2 == 1 || dropped[1..].iter().any(|&digit| digit != 0);
        let mut carry = dropped[0] + u8::from(breaks_tie) > 5;
        dropped.fill(0);
        for digit in kept.iter_mut().rev() {
            (*digit, carry) = match *digit + u8::from(carry) {
                10 => (0, true),
                sum => (sum, false),
            };
        }
    }

    /// The index of the first digit that is not zero, or of the units in zero.
    fn first(&self) -> usize {
        self.0.iter().position(|&digit| digit != 0).unwrap_or(Self::POINT - 1)
    }

    /// The number of digits after `index`, without trailing zeros.
    fn places_after(&self, index: usize) -> usize {
        self.0[index..].iter().rposition(|&digit| digit != 0).unwrap_or(0)
    }
}

/// The fewest decimal places at which the nearest decimal is less than half a step away.
fn shortest_places(magnitude: u128, frac: u32) -> usize {
    let one = 1u128 << frac;
    let (mut places, mut step, mut rest) = (0, 1, magnitude & (one - 1));
    // `rest` and `step` count in units of the last place divided by `one`.
    while 2 * rest.min(one - rest) >= step {
        (places, step, rest) = (places + 1, 10 * step, (10 * rest) & (one - 1));
    }
    places
}

pub(crate) fn print(raw: i128, frac: u32, style: Style, f: &mut Formatter<'_>) -> fmt::Result {
    let mut decimal = Decimal::exact(raw.unsigned_abs(), frac);
    let units = Decimal::POINT - 1;
    let last_before_point = |decimal: &Decimal| match style {
        Style::Plain { .. } => units,
        Style::Scientific(_) => decimal.first(),
    };
    decimal.round(match f.precision() {
        Some(places) => last_before_point(&decimal) + 1 + places,
        None => Decimal::POINT + shortest_places(raw.unsigned_abs(), frac),
    });
    let last = last_before_point(&decimal);
    let first = decimal.first().min(last);
    let exponent = units as isize - last as isize;
    let (min_places, exponent_len) = match style {
        Style::Plain { min_places } => (min_places, 0),
        Style::Scientific(_) => {
            (0, 2 + usize::from(exponent < 0) + usize::from(exponent.abs() > 9))
        }
    };
    let places = f.precision().unwrap_or_else(|| decimal.places_after(last).max(min_places));
    let len = last + 1 - first + usize::from(places > 0) + places + exponent_len;
    padded(f, sign(raw < 0, f), len, |f| {
        for index in first..=last + places {
            if index == last + 1 {
                f.write_char('.')?;
            }
            f.write_char(char::from(b'0' + decimal.0.get(index).unwrap_or(&0)))?;
        }
        match style {
            Style::Plain { .. } => Ok(()),
            Style::Scientific(letter) => write!(f, "{letter}{exponent}"),
        }
    })
}

/// An infinity or NaN, which has no sign even where one is asked for.
fn special(is_nan: bool, negative: bool, f: &mut Formatter<'_>) -> fmt::Result {
    let (sign, word) = if is_nan { ("", "NaN") } else { (sign(negative, f), "inf") };
    padded(f, sign, word.len(), |f| f.write_str(word))
}

fn sign(negative: bool, f: &Formatter<'_>) -> &'static str {
    match (negative, f.sign_plus()) {
        (true, _) => "-",
        (false, true) => "+",
        (false, false) => "",
    }
}

/// Writes the sign and padding around `len` characters. `Formatter::pad_integral` would need them
/// in a buffer, and a precision has no useful bound.
fn padded(
    f: &mut Formatter<'_>,
    sign: &str,
    len: usize,
    body: impl FnOnce(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let spare = f.width().unwrap_or(0).saturating_sub(sign.len() + len);
    let (before, zeros, after) = match f.align() {
        _ if f.sign_aware_zero_pad() => (0, spare, 0),
        Some(Alignment::Left) => (0, 0, spare),
        Some(Alignment::Center) => (spare / 2, 0, spare.div_ceil(2)),
        Some(Alignment::Right) | None => (spare, 0, 0),
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_str(sign)?;
    (0..zeros).try_for_each(|_| f.write_char('0'))?;
    body(f)?;
    (0..after).try_for_each(|_| f.write_char(fill))
}
