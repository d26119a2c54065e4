//! Each scalar operation beside its peers, over 65,536 uniform inputs.

use std::f64::consts::TAU;

use fixed::types::{I16F16, I32F32};
use fixgen::__private::ops::{self, cordic, lut};
use fixgen::{Divisor, FixedExt, Q2_62, Q8_24, Q16_16, Q32_32};
use fixgen_benches::{EXPONENT, POSITIVE, SECOND, SIGNED, UNIT, row, uniform};

fn single(x: f64) -> f32 {
    x as f32
}

/// `idsp` takes a phase with a whole turn in 32 bits, so it skips the reduction of radians.
fn phase(radians: f64) -> i32 {
    (radians / TAU * 2f64.powi(32)) as i64 as i32
}

fn arithmetic() {
    let (ours, theirs) = (Q16_16::from_f64, I16F16::from_num::<f64>);
    let inputs = uniform(SIGNED, SECOND);
    macro_rules! policies {
        ($($op:tt $truncating:ident $checked:ident $saturating:ident $wrapping:ident;)*) => {$(
            policies!(@ $op "checked", $truncating checked, |a, b| a $op b, a.$checked(b).unwrap());
            policies!(@ $op "saturating", $truncating saturating, |a, b| a.$saturating(b), a.$saturating(b));
            policies!(@ $op "wrapping", $truncating wrapping, |a, b| a.$wrapping(b), a.$wrapping(b));
        )*};
        (@ $op:tt $name:literal, $truncating:ident $policy:ident, |$a:ident, $b:ident| $our:expr, $their:expr) => {
            row!(concat!("Q16.16 ", stringify!($op), " ", $name), inputs,
                "fixgen": ours => |$a, $b| $our, "fixed": theirs => |$a, $b| $their, "f32": single => |a, b| a $op b);
            row!(concat!("Q16.16 ", stringify!($op), " ", $name, ", truncate"), inputs,
                "fixgen": ours => |a, b| ops::$truncating(a, b).$policy(), "fixed": theirs => |$a, $b| $their);
        };
    }
    policies! {
        * mul_truncating checked_mul saturating_mul wrapping_mul;
        / div_truncating checked_div saturating_div wrapping_div;
    }
    let divisor = std::hint::black_box(7.3);
    let (prepared, plain) = (Divisor::new(ours(divisor)), theirs(divisor));
    row!("Q16.16 / Divisor", inputs, "fixgen": ours => |a| a / prepared, "fixed": theirs => |a| a.checked_div(plain).unwrap());
    let (ours, theirs) = (Q32_32::from_f64, I32F32::from_num::<f64>);
    row!("Q32.32 * checked", inputs, "fixgen": ours => |a, b| a * b, "fixed": theirs => |a, b| a.checked_mul(b).unwrap());
    row!("Q32.32 / checked", inputs, "fixgen": ours => |a, b| a / b, "fixed": theirs => |a, b| a.checked_div(b).unwrap());
}

/// The main functions on everyday inputs, then on inputs from the whole range of the format.
macro_rules! main_functions {
    ($name:literal, $ours:ty, $theirs:ty, $float_name:literal, $float:ty) => {
        let (ours, theirs, float) = (<$ours>::saturating_from_f64, <$theirs>::saturating_from_num::<f64>, |x: f64| x as $float);
        let max = <$ours>::MAX.to_f64();
        for (domain, [angles, seconds, exponents, positives]) in [
            ("", [SIGNED, SECOND, EXPONENT, POSITIVE]),
            (", whole range", [-max..max, -max..max, -max..max, 0.01..max]),
        ] {
            let title = |function: &str| format!("{} {function}{domain}", $name);
            let (angles, exponents, positives) = (uniform(angles, seconds), uniform(exponents, UNIT), uniform(positives, UNIT));
            row!(&title("sqrt"), positives, "fixgen": ours => |x| x.sqrt(), "fixed": theirs => |x| x.sqrt(),
                $float_name: float => |x| x.sqrt(), "fixed_analytics": theirs => |x| fixed_analytics::sqrt(x).ok());
            row!(&title("sin"), angles, "fixgen": ours => |x| x.sin(), $float_name: float => |x| x.sin(),
                "fixed_analytics": theirs => |x| fixed_analytics::sin(x), "idsp": phase => |x| idsp::cossin(x).1);
            row!(&title("cos"), angles, "fixgen": ours => |x| x.cos(), $float_name: float => |x| x.cos(),
                "fixed_analytics": theirs => |x| fixed_analytics::cos(x), "idsp": phase => |x| idsp::cossin(x).0);
            row!(&title("atan2"), angles, "fixgen": ours => |y, x| y.atan2(x), $float_name: float => |y, x| y.atan2(x),
                "fixed_analytics": theirs => |y, x| fixed_analytics::atan2(y, x),
                "idsp": (|x: f64| (x / max * f64::from(i32::MAX)) as i32) => |y, x| idsp::atan2(y, x));
            row!(&title("exp"), exponents, "fixgen": ours => |x| x.saturating_exp(), $float_name: float => |x| x.exp(),
                "fixed_analytics": theirs => |x| fixed_analytics::exp(x));
            row!(&title("ln"), positives, "fixgen": ours => |x| x.ln(), $float_name: float => |x| x.ln(),
                "fixed_analytics": theirs => |x| fixed_analytics::ln(x).ok());
        }
    };
}

fn other_functions() {
    let ours = Q16_16::from_f64;
    macro_rules! each {
        ($($first:expr => $($name:ident($($y:ident in $second:expr)?))*;)*) => {$($(
            row!(concat!("Q16.16 ", stringify!($name)), uniform($first, [$($second,)? UNIT][0].clone()),
                "fixgen": ours => |x $(, $y)?| x.$name($($y)?), "f32": single => |x $(, $y)?| x.$name($($y)?));
        )*)*};
    }
    each! {
        SIGNED => sin_cos() atan() asinh() cbrt() hypot(y in SECOND);
        -1.5..1.5 => tan();
        UNIT => asin() acos() atanh();
        EXPONENT => exp2() exp_m1() sinh() cosh() tanh();
        SECOND => ln_1p() log2() log10() acosh() log(base in 2.0..10.0) powf(y in -2.0..2.0);
    }
    row!("Q16.16 powi(3)", uniform(EXPONENT, UNIT), "fixgen": ours => |x| x.powi(3), "three products": ours => |x| x * x * x * x, "f32": single => |x| x.powi(3));
    let (positives, angles) = (uniform(POSITIVE, UNIT), uniform(SIGNED, SECOND));
    row!("Q16.16 rsqrt", positives, "fixgen": ours => |x| x.rsqrt(), "sqrt and /": ours => |x| Q16_16::ONE / x.sqrt(), "f32": single => |x| x.sqrt().recip());
    row!("Q16.16 fast_rsqrt", positives, "fixgen": ours => |x| x.fast_rsqrt(), "rsqrt": ours => |x| x.rsqrt());
    row!("Q16.16 sin by kind", angles, "exact": ours => |x| x.sin(), "lut": ours => |x| lut::sin(x, lut::SIN).checked(),
        "cordic": ours => |x| cordic::sin(x, cordic::BUILT_IN).checked());
    row!("Q8.24 sin", angles, "fixgen": Q8_24::from_f64 => |x| x.sin(), "f32": single => |x| x.sin());
    row!("Q2.62 sin", uniform(UNIT, UNIT), "fixgen": Q2_62::from_f64 => |x| x.sin(), "f64": f64::from => |x| x.sin());
}

fn main() {
    arithmetic();
    main_functions!("Q16.16", Q16_16, I16F16, "f32", f32);
    main_functions!("Q32.32", Q32_32, I32F32, "f64", f64);
    other_functions();
}
