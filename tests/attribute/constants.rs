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

#[test]
fn a_constant_saturates_at_the_width_of_an_address() {
    #[fixed(Q8_8)]
    const SIZES: (usize, usize, isize, isize) =
        (5e9 as usize, -5e9 as usize, 5e9 as isize, -1e30 as isize);
    assert_eq!(SIZES, (5e9 as usize, 0, 5e9 as isize, isize::MIN));
}

/// `tests/ui/rustc/named_constant_vanishes.rs` has those that are refused.
#[test]
fn a_named_constant_may_be_zero_by_right() {
    #[fixed(Q8_8)]
    const RAWS: [f32; 4] = {
        const SMALL: f32 = 0.01;
        const OFF: f32 = 0.0;
        const HALVED: u8 = 1;
        const PARTS: [f32; 4] = [
            SMALL * SMALL * OFF,
            SMALL * 2.0 - 2.0 * SMALL,
            1.0 + SMALL * SMALL,
            (HALVED / 2) as f32 * SMALL,
        ];
        PARTS
    };
    assert_eq!(RAWS.map(fixgen::Q8_8::to_raw), [0, 0, 256, 0]);
}

same_as_floats! {
    const SIDE: usize = 3;

    macro_rules! at_compile_time { ($value:expr) => { const { $value } }; }

    #[test]
    fn integers_stay_constant() {
        type Mask = u64;
        let promoted: &'static [usize; 2] = &[SIDE * SIDE, SIDE - SIDE / SIDE];
        assert_eq!((promoted, at_compile_time!(SIDE + SIDE)), (&[9, 2], 6));
        assert_eq!([!0xFFFF_FFFF as Mask, { 0x8000_0000 } as Mask], [0xFFFF_FFFF << 32, 1 << 31]);
    }

    #[test]
    fn a_constant_infers_its_cast() {
        const fn parts(x: f32) -> (u8, i16, f32) { ((x * 100.0) as _, -x as _, x as _) }
        assert_eq!(const { parts(2.75) }, (255, -2, 2.75));
    }
}
