//! Numbers and operations as text.

use super::records::Pair;

const DIGITS: usize = 6;

pub fn number(x: f64) -> String {
    with_digits(x, DIGITS)
}

pub fn with_digits(x: f64, digits: usize) -> String {
    let rounded = format!("{x:.*e}", digits - 1).parse().unwrap_or(x) + 0.0;
    match f64::abs(rounded) {
        0.0 | 1e-4..1e7 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    }
}

/// The fewest digits that tell these numbers apart.
pub fn digits_for(numbers: &[f64]) -> usize {
    let are_told_apart = |&digits: &usize| {
        let differ = |a: f64, b: f64| {
            a == b || a.is_nan() || with_digits(a, digits) != with_digits(b, digits)
        };
        numbers.iter().all(|&a| numbers.iter().all(|&b| differ(a, b)))
    };
    (DIGITS..17).find(are_told_apart).unwrap_or(17)
}

/// `1,234`
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 site`, `2 sites`
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The operator, or else the name.
pub fn symbol(operation: &str) -> &str {
    match operation {
        "add" => "+",
        "sub" | "neg" => "-",
        "mul" => "*",
        "div" => "/",
        "rem" => "%",
        "lt" => "<",
        "le" => "<=",
        "gt" => ">",
        "ge" => ">=",
        "eq" => "==",
        "ne" => "!=",
        "cast" => "as",
        name => name,
    }
}

/// The operation as it was carried out, on the values or on the shadows that `side` picks.
pub fn expression(
    operation: &str,
    operands: &[Pair],
    side: fn(&Pair) -> f64,
    digits: usize,
) -> String {
    let operands: Vec<String> =
        operands.iter().map(|operand| with_digits(side(operand), digits)).collect();
    match (symbol(operation), &operands[..]) {
        ("sum" | "product" | "dot" | "quotient" | "root", _) => format!("the {operation}"),
        ("as", [x]) => format!("{x} as a fixed-point number"),
        ("to_int", [x]) => format!("{x} as an integer"),
        (symbol, [a, b]) if symbol != operation => format!("{a} {symbol} {b}"),
        (name, _) => format!("{name}({})", operands.join(", ")),
    }
}
