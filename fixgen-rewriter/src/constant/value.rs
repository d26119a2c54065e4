//! Exact fractions, and how they round.

use std::sync::OnceLock;

use fixgen_definitions::Format;
use num_bigint::{BigInt, BigUint, Sign};

use crate::advice;
use crate::generated::{CONSTANT_FRAC_BITS, CONSTANTS};

/// A difference below `2^-RESIDUE_BITS` is what is left of the constants' own rounding.
const RESIDUE_BITS: u64 = 200;
/// A decimal exponent is held to this, far beyond both `f64` and every format.
const MAX_EXPONENT: i64 = 2000;
/// Longer fractions lose their low bits, so that a long expression takes linear time.
const MAX_DENOMINATOR_BITS: u64 = 1 << 14;

/// `numerator / denominator`, with a positive denominator.
///
/// It is never reduced. `num-rational` would find the greatest common divisor of numbers of hundreds
/// of bits at each step, in a macro that is built unoptimised.
#[derive(Clone)]
pub struct Value {
    numerator: BigInt,
    denominator: BigInt,
    /// Whether an irrational constant went into it.
    approximate: bool,
}

/// `± numerator / denominator · 2^exponent`, in lowest terms and with both odd, unless it is zero.
pub struct Fraction {
    pub is_negative: bool,
    pub numerator: BigUint,
    pub denominator: BigUint,
    pub exponent: i32,
}

impl Value {
    /// Reads the digits of a literal, such as `1.5e-3`.
    pub fn from_decimal(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let limit = BigInt::from(MAX_EXPONENT);
        let exponent =
            i64::try_from(exponent.parse::<BigInt>().ok()?.clamp(-&limit, limit)).ok()?;
        let exponent = exponent - fraction.len() as i64;
        let power = |exponent: i64| BigInt::from(10).pow(exponent.max(0) as u32);
        let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
        Some(Self {
            numerator: digits * power(exponent),
            denominator: power(-exponent),
            approximate: false,
        })
    }

    /// It as one word, which can travel to the output of a macro.
    pub fn to_word(&self) -> String {
        format!("{:x}/{:x}/{}", self.numerator, self.denominator, self.approximate)
    }

    /// The reverse of [`Self::to_word`].
    pub fn from_word(word: &str) -> Option<Self> {
        let mut parts = word.split('/');
        let mut whole = || BigInt::parse_bytes(parts.next()?.as_bytes(), 16);
        let (numerator, denominator) = (whole()?, whole()?);
        Some(Self { numerator, denominator, approximate: parts.next()?.parse().ok()? })
    }

    /// The constant of `f32::consts` with this name.
    pub fn named(name: &str) -> Option<Self> {
        Some(Self::standard(name)?.0.clone())
    }

    /// The bits of that constant as an `f64`.
    pub fn bits_of(name: &str) -> u64 {
        Self::standard(name).map_or(0, |&(_, bits)| bits)
    }

    fn standard(name: &str) -> Option<&'static (Self, u64)> {
        static PARSED: [OnceLock<Option<(Value, u64)>>; CONSTANTS.len()] =
            [const { OnceLock::new() }; CONSTANTS.len()];
        let index = CONSTANTS.iter().position(|(constant, _)| *constant == name)?;
        let parse = || {
            let numerator = BigInt::parse_bytes(CONSTANTS[index].1.as_bytes(), 16)?;
            let denominator = BigInt::from(1) << CONSTANT_FRAC_BITS;
            let value = Self { numerator, denominator, approximate: true };
            let bits = value.to_f64().to_bits();
            Some((value, bits))
        };
        PARSED[index].get_or_init(parse).as_ref()
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.sign() == Sign::NoSign
    }

    pub fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub fn times_power_of_two(&self, power: i32) -> Self {
        let numerator = &self.numerator << power.max(0);
        Self { numerator, denominator: &self.denominator << (-power).max(0), ..*self }
    }

    /// `self operator other`, unless that divides by zero.
    pub fn combine(&self, operator: char, other: &Self) -> Option<Self> {
        if matches!(operator, '/' | '%') && other.is_zero() {
            return None;
        }
        let (left, right) =
            (&self.numerator * &other.denominator, &other.numerator * &self.denominator);
        let common = &self.denominator * &other.denominator;
        let approximate = self.approximate || other.approximate;
        let is_residue = |rest: &BigInt| approximate && rest.bits() + RESIDUE_BITS < common.bits();
        let cleaned = |rest: BigInt| if is_residue(&rest) { BigInt::ZERO } else { rest };
        let (numerator, denominator) = match operator {
            '+' => (cleaned(left + right), common),
            '-' => (cleaned(left - right), common),
            '*' => (&self.numerator * &other.numerator, common),
            '/' if right.sign() == Sign::Minus => (-left, -right),
            '/' => (left, right),
            _ => {
                let rest = left % &right;
                let shortfall = BigInt::from(right.magnitude() - rest.magnitude());
                (if is_residue(&shortfall) { BigInt::ZERO } else { cleaned(rest) }, common)
            }
        };
        let excess = denominator.bits().min(numerator.bits()).saturating_sub(MAX_DENOMINATOR_BITS);
        let approximate = approximate || excess > 0;
        Some(Self {
            numerator: numerator >> excess,
            denominator: denominator >> excess,
            approximate,
        })
    }

    /// The floor of `self * 2^frac`, with its lowest bit set if anything is cut off.
    fn sticky(&self, frac: u64) -> BigInt {
        let floor = |scaled: BigInt| {
            let (quotient, rest) = (&scaled / &self.denominator, &scaled % &self.denominator);
            (quotient - u8::from(rest.sign() == Sign::Minus), rest.sign() != Sign::NoSign)
        };
        let (floor, inexact) = if self.approximate {
            // `TAU / PI` must be 2, and not a hair below.
            let fine = (floor(&self.numerator << (RESIDUE_BITS + 1)).0 + 1) >> 1;
            let floor: BigInt = &fine >> (RESIDUE_BITS - frac);
            let inexact = &floor << (RESIDUE_BITS - frac) != fine;
            (floor, inexact)
        } else {
            floor(&self.numerator << frac)
        };
        floor | BigInt::from(u8::from(inexact))
    }

    /// The nearest number of steps of `2^-frac`, ties to even.
    pub fn steps(&self, frac: u32) -> BigInt {
        let quarters = self.sticky(u64::from(frac) + 2);
        let floor_is_odd = u8::from(quarters.bit(2));
        (quarters + 1 + floor_is_odd) >> 2
    }

    /// The raw value in a format, unless it is out of range or vanishes there.
    pub fn raw(&self, format: Format) -> Option<i128> {
        let raw = i128::try_from(self.steps(format.frac_bits)).ok()?;
        (format.holds(raw) && (raw != 0 || self.is_zero())).then_some(raw)
    }

    /// The same, where an extended format takes an infinity or one step for what it cannot hold.
    pub fn raw_or_stand_in(&self, format: Format) -> Option<i128> {
        self.raw(format).or_else(|| {
            let size = if self.vanishes_in(format) { 1 } else { format.max_raw() };
            let is_negative = self.numerator.sign() == Sign::Minus;
            format.is_extended.then_some(if is_negative { -size } else { size })
        })
    }

    /// Whether it is nearer to zero than to any other number of the format.
    pub fn vanishes_in(&self, format: Format) -> bool {
        self.steps(format.frac_bits).sign() == Sign::NoSign
    }

    /// The value for the runtime to compute with. An irrational one keeps `RESIDUE_BITS` bits.
    pub fn fraction(&self) -> Fraction {
        let (mut above, mut below) =
            (self.numerator.magnitude().clone(), self.denominator.magnitude().clone());
        if self.approximate {
            let lift = (RESIDUE_BITS + below.bits()).saturating_sub(above.bits());
            let halves = (above << (lift + 1)) / below;
            (above, below) = ((halves + 1u8) >> 1, BigUint::from(1u8) << lift);
        }
        let (mut common, mut rest) = (above.clone(), below.clone());
        while rest != BigUint::ZERO {
            (rest, common) = (common % &rest, rest);
        }
        let [(numerator, lift), (denominator, drop)] = [above, below].map(|part| {
            let part = part / &common;
            let zeros = part.trailing_zeros().unwrap_or(0);
            (part >> zeros, zeros as i32)
        });
        let is_negative = self.numerator.sign() == Sign::Minus;
        Fraction { is_negative, numerator, denominator, exponent: lift - drop }
    }

    /// The whole part, rounded toward zero.
    pub fn truncated(&self) -> BigInt {
        let halves = self.sticky(1);
        (&halves + u8::from(halves.sign() == Sign::Minus)) >> 1
    }

    /// The floor, held to just beyond every format, and the rest with 96 bits.
    pub fn split(&self) -> (i128, i128) {
        let (scaled, limit) = (self.sticky(96), BigInt::from((1i128 << 63) + 2));
        let whole: BigInt = &scaled >> 96;
        let fraction = scaled - (&whole << 96u32);
        let small = |part: BigInt| i128::try_from(part).unwrap_or_default();
        (small(whole.clamp(-&limit, limit)), small(fraction))
    }

    /// The nearest `f64`, for a value that a format holds.
    pub fn to_f64(&self) -> f64 {
        let scaled = self.sticky(RESIDUE_BITS);
        // What is cut off only sets the lowest bit, so the conversion rounds as if it saw all.
        let excess = scaled.bits().saturating_sub(100);
        let is_inexact = scaled.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let top = i128::try_from(scaled >> excess).unwrap_or_default() | i128::from(is_inexact);
        top as f64 * 2f64.powi(excess as i32 - RESIDUE_BITS as i32)
    }

    /// What to do if the format in use cannot hold this value.
    pub fn advice(&self) -> String {
        match advice::candidates().find(|&format| self.raw(format).is_some()) {
            Some(format) => format!("rescale it, or use a format that holds it, such as {format}"),
            None if self.truncated().sign() == Sign::NoSign => {
                "no format holds it: rescale it, or write `f32::EPSILON`".into()
            }
            None => "no format holds it: rescale it, or write `f32::MAX` or `f32::MIN`".into(),
        }
    }
}
