//! Arithmetic by its definition, as fractions of integers that cannot overflow.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use crate::{Arguments, Format, Results, subject};

/// Whether the operation `name` has a definition here.
pub fn defines(name: &str) -> bool {
    define::<i64>(name, Format::new(4, 4), [1; 3]).is_some()
}

/// The operations of so many arguments that have a definition here.
pub fn names(arity: usize) -> Vec<&'static str> {
    let defined = subject::arities().filter(|&(name, count)| count == arity && defines(name));
    defined.map(|(name, _)| name).collect()
}

/// An integer type that is wide enough for the format at hand.
pub trait Wide: Integer + Roots + Signed + ToPrimitive + Clone + From<i64> {}
impl Wide for i64 {}
impl Wide for BigInt {}

/// What the operation `name` must give.
pub fn expected(name: &str, format: Format, arguments: Arguments) -> Results {
    let results = if format.width() <= 16 {
        define::<i64>(name, format, arguments).map(|exact| exact.in_format(format))
    } else {
        define(name, format, arguments.map(BigInt::from)).map(|exact| exact.in_format(format))
    };
    results.unwrap_or_else(|| panic!("{name} has no definition"))
}

/// What the operation `name` must give in 64.64.
pub fn expected_long(name: &str, arguments: [i128; 3]) -> Results<i128> {
    let exact = define(name, Format::LONG, arguments.map(BigInt::from));
    exact.unwrap_or_else(|| panic!("{name} has no definition")).in_long()
}

/// `numerator / denominator`, rounded to nearest, ties to even.
pub fn nearest<T: Wide>(numerator: T, denominator: T) -> T {
    let twice = |value: T| value * T::from(2);
    let (half_up, rest) =
        (twice(numerator) + denominator.clone()).div_mod_floor(&twice(denominator));
    if rest.is_zero() && half_up.is_odd() { half_up - T::one() } else { half_up }
}

/// `2^bits`.
pub fn power_of_two<T: Wide>(bits: u32) -> T {
    num_traits::pow(T::from(2), bits as usize)
}

/// A rounded result of any size, before it meets the limits of a format.
pub struct Exact<T> {
    steps: T,
    wraps: bool,
    /// Whether `steps` only stands in for a result that does not exist.
    undefined: bool,
}

impl<T: Wide> Exact<T> {
    /// In an operation that wraps.
    pub fn wrapping(steps: T) -> Self {
        Self { steps, wraps: true, undefined: false }
    }

    /// In an operation that saturates under the wrapping policy too.
    pub fn saturating(steps: T) -> Self {
        Self { steps, wraps: false, undefined: false }
    }

    fn undefined(self) -> Self {
        Self { undefined: true, ..self }
    }

    /// Its results in a format of up to 64 bits.
    pub fn in_format(self, format: Format) -> Results {
        let Results { fails, saturating, wrapping } = self.fitted(format);
        Results { fails, saturating: saturating as i64, wrapping: wrapping as i64 }
    }

    /// Its results in 64.64.
    pub fn in_long(self) -> Results<i128> {
        self.fitted(Format::LONG)
    }

    fn fitted(self, format: Format) -> Results<i128> {
        let spare = 128 - format.width();
        let wrap = |raw: i128| raw << spare >> spare;
        if let Some(raw) = self.steps.to_i128().filter(|&raw| wrap(raw) == raw) {
            return Results { fails: self.undefined, saturating: raw, wrapping: raw };
        }
        let saturating = if self.steps.is_negative() { i128::MIN } else { i128::MAX } >> spare;
        let low = self.steps.mod_floor(&power_of_two(format.width())).to_u128().expect("a residue");
        Results {
            fails: true,
            saturating,
            wrapping: if self.wraps { wrap(low as i128) } else { saturating },
        }
    }
}

fn define<T: Wide>(name: &str, format: Format, [a, b, c]: [T; 3]) -> Option<Exact<T>> {
    let (one, two) = (power_of_two::<T>(format.frac_bits), T::from(2));
    let (wraps, saturates) = (Exact::wrapping, Exact::saturating);
    let by_zero =
        |dividend: T| saturates(dividend.signum() * power_of_two(format.width())).undefined();
    let sign = |value: &T| if value.is_negative() { -T::one() } else { T::one() };
    // The floor of twice the root tells the nearest integer; no root of an integer is a tie.
    let root = |square: T| saturates(((square * T::from(4)).sqrt() + T::one()) / T::from(2));
    Some(match name {
        "neg" => wraps(-a),
        "abs" => wraps(a.abs()),
        "signum" => saturates(sign(&a) * one),
        "floor" => wraps(a.div_floor(&one) * one),
        "ceil" => wraps(Integer::div_ceil(&a, &one) * one),
        "round" => {
            wraps((a.abs() * two.clone() + one.clone()) / (two * one.clone()) * sign(&a) * one)
        }
        "round_ties_even" => saturates(nearest(a, one.clone()) * one),
        "trunc" => wraps(a / one.clone() * one),
        "fract" => wraps(a % one),
        "recip" if a.is_zero() => by_zero(one),
        "recip" => wraps(nearest(one.clone() * one, a)),
        "sqrt" if a.is_negative() => root(T::zero()).undefined(),
        "sqrt" => root(a * one),
        "hypot" => root(a.clone() * a + b.clone() * b),
        "add" => wraps(a + b),
        "sub" => wraps(a - b),
        "mul" => wraps(nearest(a * b, one)),
        "mul_truncating" => wraps((a * b).div_floor(&one)),
        _ if name.starts_with("div") && b.is_zero() => by_zero(a),
        _ if name.starts_with("rem") && b.is_zero() => by_zero(b),
        "div" | "div_prepared" => wraps(nearest(a * one, b)),
        "div_truncating" | "div_prepared_truncating" => wraps(a * one / b),
        "div_euclid" => saturates(a.div_floor(&b.abs()) * sign(&b) * one),
        "rem" => wraps(a % b),
        "rem_euclid" => wraps(a.mod_floor(&b.abs())),
        "copysign" => saturates(a.abs() * sign(&b)),
        "min" => wraps(a.min(b)),
        "max" => wraps(a.max(b)),
        "midpoint" => wraps(nearest(a + b, two)),
        "mul_add" => wraps(nearest(a * b + c * one.clone(), one)),
        "lerp" => wraps(nearest(a.clone() * one.clone() + (b - a) * c, one)),
        "clamp" if b > c => wraps(c).undefined(),
        "clamp" => wraps(a.clamp(b, c)),
        _ => return None,
    })
}
