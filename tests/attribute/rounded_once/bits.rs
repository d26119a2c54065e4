//! Each shape that is rounded once, against exact fractions.

use fixgen::ErrorKind;
use syn::{BinOp, Expr};

use super::fractions::{Exact, Format, Way, whole};

const SAMPLES: u64 = 1500;

type Operands = ([i128; 4], i64);
type Case<T> = (&'static str, fn(Operands) -> T);

/// Tries each case on the same operands as its text, of which `expected` knows the result.
fn check<T: PartialEq + std::fmt::Debug>(
    format: Format,
    cases: &[Case<T>],
    expected: impl Fn(&Expr, &dyn Fn(&Expr) -> Exact) -> Option<T>,
) {
    for (text, case) in cases {
        let (expr, mut rng) = (syn::parse_str(text).unwrap(), fastrand::Rng::with_seed(7));
        for _ in 0..SAMPLES {
            let mut raws = [(); 4].map(|()| format.sample(&mut rng));
            // Products that cancel, or nearly.
            if rng.u8(..6) == 0 {
                (raws[2], raws[3]) = (raws[1], raws[0] ^ rng.i128(0..2));
            }
            let n = rng.i64(..) >> rng.u32(..64);
            let named = |name: &str| match "abcd".find(name) {
                Some(index) => format.value(raws[index]),
                None => whole(n.into()),
            };
            if let Some(expected) = expected(&expr, &|expr| format.evaluate(expr, &named)) {
                assert_eq!(case((raws, n)), expected, "{text} for {raws:?} and {n}");
            }
        }
    }
}

fn check_values(format: Format, way: Way, cases: &[Case<Result<i128, ErrorKind>>]) {
    check(format, cases, |expr, value| {
        let is_quotient =
            matches!(expr, Expr::Binary(binary) if matches!(binary.op, BinOp::Div(_)));
        format.rounded(&value(expr), way, is_quotient)
    });
}

fn check_relations(format: Format, cases: &[Case<[bool; 6]>]) {
    check(format, cases, |expr, value| {
        let Expr::Binary(binary) = expr else { panic!("a comparison") };
        let order = value(&binary.left).order(&value(&binary.right));
        let is = |order_is: fn(_) -> bool| order.is_some_and(order_is);
        use std::cmp::Ordering as O;
        Some([is(O::is_lt), is(O::is_le), is(O::is_gt), is(O::is_ge), is(O::is_eq), !is(O::is_eq)])
    });
}

/// Tests the `values`, the `updates` of `a` and the `relations` under one attribute.
macro_rules! shapes {
    (
        $test:ident: $number:ident $arguments:tt $constness:tt $way:expr; $names:tt
        values { $([$($value:tt)*])* }
        updates { $([$place:ident $assign:tt $op:tt $($update:tt)*])* }
        relations { $([$left:tt $right:tt])* }
    ) => {
        #[test]
        fn $test() {
            use fixgen::$number as Number;
            let format = Format {
                bits: Number::BITS,
                frac_bits: Number::FRAC_BITS,
                is_extended: stringify!($number).starts_with('X'),
            };
            fn raw(result: Result<Number, fixgen::Error>) -> Result<i128, ErrorKind> {
                result.map(|number| number.to_raw() as i128).map_err(|error| error.kind())
            }
            check_values(format, $way, &[
                $((stringify!($($value)*), |operands| raw(shapes!(@call operands $arguments $constness $names f32, $($value)*))),)*
                $((stringify!($place $op ($($update)*)), |operands| raw(shapes!(@call operands $arguments $constness $names f32, {
                    $place $assign $($update)*;
                    $place
                }))),)*
            ]);
            check_relations(format, &[$((stringify!($left < $right), |operands| {
                shapes!(@call operands $arguments $constness $names [bool; 6], [
                    $left < $right, $left <= $right, $left > $right, $left >= $right, $left == $right, $left != $right,
                ]).unwrap()
            }),)*]);
        }
    };
    (@call $operands:ident [$($argument:tt)*] [$($constness:tt)?] [$($name:ident)*; $n:ident] $result:ty, $($body:tt)*) => {{
        #[fixgen::fixed($($argument)*)]
        #[allow(unused, clippy::eq_op, clippy::double_parens)]
        $($constness)? fn case([$(mut $name),*]: [f32; 4], $n: i64) -> Result<$result, fixgen::Error> {
            Ok($($body)*)
        }
        case($operands.0.map(|raw| Number::from_raw(raw as _)), $operands.1)
    }};
}

/// The chains, for a `$large` and a `$small` constant that the format does not hold.
macro_rules! chains {
    ($($test:ident: $number:ident $arguments:tt $constness:tt $way:expr, $large:tt $small:tt;)*) => {$(
        shapes! {
            $test: $number $arguments $constness $way; [a b c d; n]
            values {
                [a * $large] [$small * a] [a / -$large] [a / $small] [$large / a] [$small / a]
                [n as f32 / $large] [-(n as f32) * 0.3 * $small]
                [a * $small * b] [$large * a * b / (c * -d)] [a * 1.2345678901234567e-290 / 7e-291]
            }
            updates { [a *= * $small] [a /= / $large * b] }
            relations { [a $small] [(-$large) a] [(n as f32) $large] }
        }
    )*};
}

/// The shapes of `fused`, likewise.
macro_rules! sums {
    ($($test:ident: $number:ident $arguments:tt $constness:tt $way:expr, $large:tt;)*) => {$(
        shapes! {
            $test: $number $arguments $constness $way; [a b c d; n]
            values {
                [a * b - c * d] [a * a + b * b + c * c + d * d + a * a] [-(a * b) + c - (d - 0.5 * a)]
                [a * b / c] [a / (b * c)] [(a * b - c * d) / (a * a + b * b + c * c)] [(a + b) / (c * d)]
                [(a * a + b * b + c * c).sqrt()] [(a * b - c).sqrt()] [(a * b + c * d) / $large]
            }
            updates { [a -= - b * c + d * d] [a /= / b * c] }
            relations { [(a * b) (c * d)] [a (b * b + c * c - d)] [(a * a + b * b) $large] }
        }
    )*};
}

const SATURATES: Way = Way { wraps: false, fails: false, truncates: false };
const WRAPS: Way = Way { wraps: true, ..SATURATES };
const FAILS: Way = Way { fails: true, ..SATURATES };
const WRAPS_TRUNCATED: Way = Way { truncates: true, ..WRAPS };

chains! {
    chains_of_8_bits: Q8_0 [Q8_0, wrapping] [const] WRAPS, 200.0 0.4;
    chains_of_16_bits: Q1_15 [Number, fallible] [] FAILS, 4096.0 0.00001;
    chains_of_32_bits: Q16_16 [Q16_16, wrapping, rounding = truncate] [] WRAPS_TRUNCATED, 40000.0 0.000005;
    chains_of_64_bits: Q32_32 [Number, fallible] [const] FAILS, 6442450944.0 6.674e-11;
    chains_of_128_bits: Q64_64 [Q64_64, saturating] [] SATURATES, 1e19 1.602176634e-20;
    extended_chains: X32_32 [Number] [] SATURATES, 1e10 1e-12;
}

sums! {
    sums_of_8_bits: Q1_7 [Q1_7, saturating, fused] [] SATURATES, 3.0;
    sums_of_32_bits: Q16_16 [Number, wrapping, rounding = truncate, fused] [const] WRAPS_TRUNCATED, 1e6;
    sums_of_64_bits: Q32_32 [Q32_32, fallible, fused] [] FAILS, 1e12;
    sums_of_128_bits: Q64_64 [Q64_64, wrapping, fused] [] WRAPS, 1e25;
    extended_sums: X16_16 [Number, fused] [] SATURATES, 1e6;
}
