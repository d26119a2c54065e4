//! Arithmetic by its definition, as fractions of integers that cannot overflow.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use crate::{Arguments, Format, RawValues, Results, subject};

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
        define::<i64>(name, format, arguments)
    } else {
        define::<BigInt>(name, format, arguments)
    };
    results.unwrap_or_else(|| panic!("{name} has no definition"))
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

/// A rounded result in an operation that saturates under the wrapping policy too.
pub fn saturated<T: Wide>(steps: T, format: Format) -> Results {
    let limit = if steps.is_negative() { i128::MIN } else { i128::MAX };
    Results::saturated(steps.to_i128().unwrap_or(limit), format)
}

/// A rounded result in an operation that wraps.
pub fn wrapped<T: Wide>(steps: T, format: Format) -> Results {
    let low = steps.mod_floor(&power_of_two(format.width())).to_u64().expect("a residue");
    Results { wrapping: format.wrap(low as i64), ..saturated(steps, format) }
}

fn define<T: Wide>(name: &str, format: Format, arguments: Arguments) -> Option<Results> {
    let [a, b, c] = arguments.map(T::from);
    let (one, two) = (power_of_two::<T>(format.frac_bits), T::from(2));
    let (wraps, saturates) =
        (|steps| wrapped::<T>(steps, format), |steps| saturated::<T>(steps, format));
    let by_zero =
        |dividend: T| saturates(dividend.signum() * power_of_two(format.width())).failing_if(true);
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
        "sqrt" if a.is_negative() => root(T::zero()).failing_if(true),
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
        "clamp" if b > c => wraps(c).failing_if(true),
        "clamp" => wraps(a.clamp(b, c)),
        _ => return None,
    })
}
