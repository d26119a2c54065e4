//! Literals and constant expressions are rounded once, from their exact value.

use fixgen::fixed;

/// Each case gives its raw value both where the macro sees the format and where it does not.
macro_rules! cases {
    ($($format:ident: $($value:expr => $raw:expr),*;)*) => {$({
        type Alias = fixgen::$format;
        $({
            #[fixed($format)]
            const SEEN: f64 = $value;
            #[fixed(Alias)]
            const UNSEEN: f64 = $value;
            assert_eq!((SEEN.to_raw(), UNSEEN.to_raw()), ($raw, $raw), stringify!($value));
        })*
    })*};
}

#[test]
fn literals_round_from_their_decimal_text() {
    cases! {
        Q16_16: 0.1 => 6554, -32768.0 => i32::MIN, 32767.99999 => i32::MAX, -0.0 => 0, 0e999999999999999999999 => 0;
        // Through `f32`, 0.1 would be 429496736.
        Q32_32: 0.1f32 => 429_496_730;
        Q1_15: -1.0 => i16::MIN;
        Q1_63: 0.1 => 922_337_203_685_477_581, -1.0 => i64::MIN;
        Q64_0: -9223372036854775808.0 => i64::MIN, 9007199254740993.0 => 9_007_199_254_740_993;
    }
}

#[test]
fn ties_go_to_even() {
    cases! {
        Q8_0: 1.5 => 2, 2.5 => 2, -2.5 => -2, -3.5 => -4, 0.1 * 25.0 => 2,
            2.500000000000000000000000000000000000000000000000000000000000000000000001 => 3,
            2.5 * std::f64::consts::TAU / std::f64::consts::PI / 2.0 => 2,
            3.5 * std::f64::consts::PI / std::f64::consts::TAU * 2.0 => 4;
    }
}

#[test]
fn an_expression_is_rounded_once() {
    cases! {
        Q16_16: 1.0 / 60.0 * 600.0 => 655_360, 1e9 / (1e8 + 1e8) => 327_680, 1e-9 * 1e9 => 65_536,
            -7.5 % 2.0 => -98_304, 100_000 as f32 / -400_000 as f32 => -16_384,
            std::f32::consts::PI / 180.0 * 1000.0 => 1_143_819,
            std::f32::consts::SQRT_2 * std::f32::consts::SQRT_2 - 2.0 => 0,
            std::f32::consts::TAU % std::f32::consts::FRAC_PI_3 => 0;
    }
}

#[test]
fn a_constant_division_by_zero_follows_the_policy() {
    #[fixed(Q16_16, saturating)]
    const LIMITS: [f32; 2] = [1.0 / 0.0, -1.0 / 0.0];
    assert_eq!(LIMITS, [fixgen::Q16_16::MAX, fixgen::Q16_16::MIN]);
}
