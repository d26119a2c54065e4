//! The names that float code uses, and what becomes of each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fixgen_definitions::{OPERATIONS, Reach};

use crate::generated::CONSTANTS;

pub const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

pub fn is_float(name: &str) -> bool {
    matches!(name, "f32" | "f64")
}

/// The error of `parse::<f32>`.
pub const PARSE_ERROR: &str = "ParseFloatError";

/// Whether `f32::consts` has this name.
pub fn is_constant(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && CONSTANTS.iter().any(|(constant, _)| *constant == name)
}

/// The associated constants of `f32` that `Fixed` has too.
pub const LIMITS: [&str; 6] = ["EPSILON", "INFINITY", "MAX", "MIN", "MIN_POSITIVE", "NEG_INFINITY"];

/// Why the associated item `name` of `f32` has no counterpart, and what to do about it.
pub fn refusal(name: &str) -> Option<String> {
    let reason = match name {
        "NAN" => "fixed point has no NaN; use an `Option` for a value that may be missing",
        "from_bits" | "from_be_bytes" | "from_le_bytes" | "from_ne_bytes" => {
            "a fixed-point number has no IEEE 754 bits; `from_raw` takes the integer behind one, \
             and `f32::from_f32(f32::from_bits(bits))` reads a stored float"
        }
        "to_bits" | "to_be_bytes" | "to_le_bytes" | "to_ne_bytes" => {
            "a fixed-point number has no IEEE 754 bits; `to_raw` gives the integer behind one"
        }
        "RADIX" | "DIGITS" | "MANTISSA_DIGITS" | "MIN_EXP" | "MAX_EXP" | "MIN_10_EXP"
        | "MAX_10_EXP" => {
            "a fixed-point number has no mantissa and no exponent; see `INT_BITS` and `FRAC_BITS`"
        }
        _ => return None,
    };
    Some(format!("`{name}` cannot be converted: {reason}"))
}

/// How a method is reached.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MethodKind {
    /// An inherent operation that can fail.
    Inherent,
    /// The same, on `FixedExt`.
    Extension,
    /// It cannot fail, but `Ord` has a method of its name.
    Extremum,
    /// A method of iterators.
    Fold,
    /// A method of `Duration` that takes or gives a float.
    Duration,
    /// It reads the bits of a float.
    BitTrick,
}

/// The kind of the method `name`, and its number of arguments after the receiver.
pub fn method(name: &str) -> Option<(MethodKind, usize)> {
    static METHODS: LazyLock<BTreeMap<&str, (MethodKind, usize)>> = LazyLock::new(|| {
        let operations = OPERATIONS.iter().filter(|row| row.can_fail).filter_map(|row| {
            let kind = match row.reach {
                Reach::Operator => return None,
                Reach::Method => MethodKind::Inherent,
                Reach::Extension => MethodKind::Extension,
            };
            Some((row.name, (kind, row.arguments.len())))
        });
        let others = OTHER_METHODS.iter().flat_map(|&(kind, arguments, names)| {
            names.iter().map(move |&name| (name, (kind, arguments)))
        });
        operations.chain(others).collect()
    });
    METHODS.get(name).copied()
}

/// The methods that matter here, beside the operations that can fail.
#[rustfmt::skip]
const OTHER_METHODS: &[(MethodKind, usize, &[&str])] = &[
    (MethodKind::Extremum, 1, &["min", "max"]),
    (MethodKind::Fold, 0, &["sum", "product"]),
    (MethodKind::Duration, 0, &["as_secs_f32", "as_secs_f64"]),
    (MethodKind::Duration, 1, &["mul_f32", "mul_f64", "div_f32", "div_f64", "div_duration_f32", "div_duration_f64"]),
    (MethodKind::BitTrick, 0, &["to_bits", "to_be_bytes", "to_le_bytes", "to_ne_bytes"]),
];

/// Whether the arguments of the method `name` are floats.
pub fn takes_floats(name: &str) -> bool {
    match OPERATIONS.iter().find(|row| row.name == name) {
        Some(row) => row.arguments.iter().all(|&ty| ty == "Self"),
        None => !name.starts_with("div_duration"),
    }
}

/// Whether the method `name` of a float gives one float.
pub fn gives_float(name: &str) -> bool {
    matches!(method(name), Some((MethodKind::Inherent | MethodKind::Extremum, _)))
        && OPERATIONS.iter().all(|row| row.name != name || row.result == "Self")
}

/// The constructors of `Duration` that take a float.
pub const FROM_SECONDS: [&str; 4] =
    ["from_secs_f32", "from_secs_f64", "try_from_secs_f32", "try_from_secs_f64"];

/// Whether the arguments of the function `name` are real floats.
pub fn takes_real_floats(name: &str) -> bool {
    let plain =
        ["checked_", "saturating_", "wrapping_"].iter().find_map(|form| name.strip_prefix(form));
    matches!(plain.unwrap_or(name), "from_f32" | "from_f64")
}

/// A function of `libm`.
#[derive(Clone, Copy)]
pub struct Libm {
    /// The method that does its job.
    pub method: &'static str,
    pub arguments: usize,
    /// Whether it is the form for `f32`.
    pub single: bool,
}

/// The name for `f64`, the method and the number of arguments, sorted.
#[rustfmt::skip]
const LIBM: &[(&str, &str, usize)] = &[
    ("acos", "acos", 1), ("acosh", "acosh", 1), ("asin", "asin", 1), ("asinh", "asinh", 1),
    ("atan", "atan", 1), ("atan2", "atan2", 2), ("atanh", "atanh", 1), ("cbrt", "cbrt", 1),
    ("ceil", "ceil", 1), ("copysign", "copysign", 2), ("cos", "cos", 1), ("cosh", "cosh", 1),
    ("exp", "exp", 1), ("exp2", "exp2", 1), ("expm1", "exp_m1", 1), ("fabs", "abs", 1),
    ("floor", "floor", 1), ("fma", "mul_add", 3), ("fmax", "max", 2), ("fmaximum", "max", 2),
    ("fmin", "min", 2), ("fminimum", "min", 2), ("fmod", "rem", 2), ("hypot", "hypot", 2),
    ("log", "ln", 1), ("log10", "log10", 1), ("log1p", "ln_1p", 1), ("log2", "log2", 1),
    ("pow", "powf", 2), ("rint", "round_ties_even", 1), ("round", "round", 1),
    ("roundeven", "round_ties_even", 1), ("sin", "sin", 1), ("sincos", "sin_cos", 1),
    ("sinh", "sinh", 1), ("sqrt", "sqrt", 1), ("tan", "tan", 1), ("tanh", "tanh", 1),
    ("trunc", "trunc", 1),
];

/// The function that `libm` has under this name, if fixgen has it too.
pub fn libm(name: &str) -> Option<Libm> {
    let double = name.strip_suffix('f').unwrap_or(name);
    let (_, method, arguments) = LIBM[LIBM.binary_search_by_key(&double, |row| row.0).ok()?];
    Some(Libm { method, arguments, single: double != name })
}

/// Every name that [`libm`] knows.
pub fn libm_names() -> impl Iterator<Item = String> {
    LIBM.iter().flat_map(|row| [row.0.into(), format!("{}f", row.0)])
}

/// The names in `libm` that users also give to generic functions, which no type tells apart.
pub const COMMON_WORDS: [&str; 6] = ["ceil", "floor", "log", "pow", "round", "trunc"];

/// The macros whose arguments are not code to run.
#[rustfmt::skip]
pub const OPAQUE_MACROS: &[&str] = &[
    "asm", "cfg", "compile_error", "concat", "env", "global_asm", "include", "include_bytes",
    "include_str", "naked_asm", "offset_of", "option_env", "stringify",
];

/// Whether the macro `name` of the standard library takes any expression. Another may be looking
/// for `$a:ident + $b:ident`.
pub fn takes_expressions(name: &str) -> bool {
    let words = ["vec", "dbg", "format", "format_args", "panic", "matches", "thread_local"];
    words.contains(&name)
        || ["assert", "debug_assert", "print", "eprint", "write"]
            .iter()
            .any(|start| matches!(name.strip_prefix(start), Some("" | "ln" | "_eq" | "_ne")))
}

#[test]
fn libm_is_sorted() {
    assert!(LIBM.is_sorted());
}
