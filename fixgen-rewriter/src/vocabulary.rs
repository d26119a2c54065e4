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
        "NAN" => {
            "a Q format has no NaN; use one such as `X32_32`, or an `Option` for a value that may be missing"
        }
        "from_bits" | "from_be_bytes" | "from_le_bytes" | "from_ne_bytes" => {
            "a fixed-point number has no IEEE 754 bits; `from_raw` takes the integer behind one, \
             and `f32::from_f32(f32::from_bits(bits))` reads a stored float; a format such as `X32_32` has them"
        }
        "to_bits" | "to_be_bytes" | "to_le_bytes" | "to_ne_bytes" => {
            "a fixed-point number has no IEEE 754 bits; `to_raw` gives the integer behind one, \
             and a format such as `X32_32` computes those of the nearest float"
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
    /// `to_f64`, which may be that of `ToPrimitive`.
    ToFloat,
    /// It may read a pointer or a slice as one of another type.
    Cast,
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
    (MethodKind::ToFloat, 0, &["to_f32", "to_f64"]),
    (MethodKind::Cast, 0, &["cast", "align_to", "align_to_mut"]),
    (MethodKind::BitTrick, 0, &["to_bits", "to_be_bytes", "to_le_bytes", "to_ne_bytes"]),
];

/// Whether the arguments of the method `name` are floats.
pub fn takes_floats(name: &str) -> bool {
    match OPERATIONS.iter().find(|row| row.name == name) {
        Some(row) => row.arguments.iter().all(|&ty| ty == "Self"),
        None => !name.starts_with("div_duration"),
    }
}

/// Whether a float has a method `name` that computes something.
pub fn is_operation(name: &str) -> bool {
    OPERATIONS.iter().any(|row| row.name == name && row.reach != Reach::Operator)
}

/// Whether `f32::name` is something of the type's own.
pub fn is_associated(name: &str) -> bool {
    is_operation(name) || LIMITS.contains(&name) || refusal(name).is_some() || name == "from"
}

/// Whether `name` is a conversion to a real float.
pub fn gives_real_float(name: &str) -> bool {
    matches!(name, "to_f32" | "to_f64")
}

/// The methods that show their receiver to be an `Option`.
#[rustfmt::skip]
pub const OF_OPTION: &[&str] = &[
    "and_then", "expect", "filter", "is_none", "is_some", "is_some_and", "map", "map_or", "ok_or",
    "ok_or_else", "unwrap", "unwrap_or", "unwrap_or_default", "unwrap_or_else",
];

/// The traits of other crates through which floats are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// `Float` and `FloatCore` of `num_traits`, and `F32Ext` of `micromath`.
    Float,
    FloatConst,
    ToPrimitive,
}

impl Trait {
    pub const NAMES: [&str; 5] = ["F32Ext", "Float", "FloatConst", "FloatCore", "ToPrimitive"];

    /// The trait at `path`, if that is one.
    pub fn at(path: &[&str]) -> Option<Self> {
        match *path {
            ["micromath", "F32Ext"] | ["num_traits" | "num", .., "Float" | "FloatCore"] => {
                Some(Self::Float)
            }
            ["num_traits" | "num", .., "FloatConst"] => Some(Self::FloatConst),
            ["num_traits" | "num", .., "ToPrimitive"] => Some(Self::ToPrimitive),
            _ => None,
        }
    }
}

/// Our method for the function `name` of a [`Trait::Float`].
pub fn float_method(name: &str) -> &str {
    match name {
        "abs_sub" => "fdim",
        "inv" => "recip",
        "invsqrt" => "rsqrt",
        _ => name,
    }
}

/// The associated constant that the function `name` of a [`Trait::Float`] gives.
pub fn float_limit(name: &str) -> Option<&'static str> {
    Some(match name {
        "epsilon" => "EPSILON",
        "infinity" => "INFINITY",
        "max_value" => "MAX",
        "min_positive_value" => "MIN_POSITIVE",
        "min_value" => "MIN",
        "nan" => "NAN",
        "neg_infinity" => "NEG_INFINITY",
        _ => return None,
    })
}

/// The functions of `bytemuck` that read memory as another type.
#[rustfmt::skip]
pub const OF_BYTEMUCK: &[&str] = &[
    "bytes_of", "bytes_of_mut", "cast", "cast_mut", "cast_ref", "cast_slice", "cast_slice_mut",
    "from_bytes", "from_bytes_mut", "must_cast", "must_cast_slice", "pod_read_unaligned",
    "try_cast", "try_cast_mut", "try_cast_ref", "try_cast_slice", "try_cast_slice_mut", "try_from_bytes",
];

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
    ("fdim", "fdim", 2), ("floor", "floor", 1), ("fma", "mul_add", 3), ("fmax", "max", 2),
    ("fmaximum", "max", 2), ("fmaximum_num", "max", 2), ("fmin", "min", 2), ("fminimum", "min", 2),
    ("fminimum_num", "min", 2), ("fmod", "rem", 2), ("hypot", "hypot", 2), ("ilogb", "ilogb", 1),
    ("ldexp", "ldexp", 2), ("log", "ln", 1), ("log10", "log10", 1), ("log1p", "ln_1p", 1),
    ("log2", "log2", 1), ("modf", "modf", 1), ("nextafter", "nextafter", 2), ("pow", "powf", 2),
    ("remainder", "remainder", 2), ("remquo", "remquo", 2), ("rint", "round_ties_even", 1),
    ("round", "round", 1), ("roundeven", "round_ties_even", 1), ("scalbn", "ldexp", 2),
    ("sin", "sin", 1), ("sincos", "sin_cos", 1), ("sinh", "sinh", 1), ("sqrt", "sqrt", 1),
    ("tan", "tan", 1), ("tanh", "tanh", 1), ("trunc", "trunc", 1),
];

/// The function that `libm` has under this name, if fixgen has it too.
pub fn libm(name: &str) -> Option<Libm> {
    let row = |name: &str| LIBM.binary_search_by_key(&name, |row| row.0).ok();
    let (double, method, arguments) = LIBM[row(name).or_else(|| row(name.strip_suffix('f')?))?];
    Some(Libm { method, arguments, single: double != name })
}

/// Every name that [`libm`] knows.
pub fn libm_names() -> impl Iterator<Item = String> {
    LIBM.iter().flat_map(|row| [row.0.into(), format!("{}f", row.0)])
}

/// The names in `libm` that users also give to functions of other things than floats.
pub const COMMON_WORDS: [&str; 7] = ["ceil", "floor", "log", "pow", "remainder", "round", "trunc"];

/// The macros whose arguments are not code to run.
#[rustfmt::skip]
pub const OPAQUE_MACROS: &[&str] = &[
    "asm", "cfg", "compile_error", "concat", "env", "global_asm", "include_bytes", "include_str",
    "naked_asm", "offset_of", "option_env", "parse_quote", "quote", "quote_spanned", "stringify",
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
