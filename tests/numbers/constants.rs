use std::num::FpCategory;

use fixgen::{Q1_15, Q1_63, Q3_61, Q4_4, Q4_60, Q16_16, Q64_0};

#[test]
fn mathematical_constants_match_those_of_f64() {
    macro_rules! compare {
        ($($name:ident)*) => {$(
            assert_eq!(Q16_16::$name, Q16_16::from_f64(std::f64::consts::$name), stringify!($name));
            assert_eq!(Q4_4::$name, Q4_4::from_f64(std::f64::consts::$name), stringify!($name));
            assert_eq!(Q4_60::$name.to_f64(), std::f64::consts::$name, stringify!($name));
        )*};
    }
    compare!(PI TAU E SQRT_2 LN_2 LN_10 LOG2_E LOG2_10 LOG10_E LOG10_2 FRAC_1_SQRT_2 FRAC_2_SQRT_PI);
    compare!(FRAC_PI_2 FRAC_PI_3 FRAC_PI_4 FRAC_PI_6 FRAC_PI_8 FRAC_1_PI FRAC_2_PI);
}

#[test]
fn the_last_bits_match_published_digits() {
    assert_eq!(Q3_61::PI, Q3_61::lit("3.14159265358979323846264338327950288"));
    assert_eq!(Q3_61::E, Q3_61::lit("2.71828182845904523536028747135266250"));
    assert_eq!(Q3_61::GOLDEN_RATIO, Q3_61::lit("1.61803398874989484820458683436563812"));
    assert_eq!(Q1_63::LN_2, Q1_63::lit("0.69314718055994530941723212145817657"));
    assert_eq!(Q1_63::EULER_GAMMA, Q1_63::lit("0.57721566490153286060651209008240243"));
    assert_eq!((Q64_0::PI.to_raw(), Q64_0::ONE.to_raw(), Q16_16::ONE.to_raw()), (3, 1, 65_536));
}

#[test]
fn the_limits_stand_in_for_infinity() {
    assert_eq!((Q16_16::INFINITY.to_raw(), Q16_16::NEG_INFINITY.to_raw()), (i32::MAX, i32::MIN));
    assert_eq!((Q16_16::EPSILON.to_raw(), Q16_16::MIN_POSITIVE.to_raw()), (1, 1));
    for limit in [Q16_16::MAX, -Q16_16::MAX, Q16_16::MIN] {
        assert!(limit.is_infinite() && !limit.is_finite() && !limit.is_normal() && !limit.is_nan());
    }
    assert_eq!(Q16_16::MAX.next_down().classify(), FpCategory::Normal);
    assert_eq!(Q16_16::ZERO.classify(), FpCategory::Zero);
    assert_eq!((Q16_16::MAX.next_up(), Q16_16::MIN.next_down()), (Q16_16::MAX, Q16_16::MIN));
    assert!(Q1_15::MIN.is_finite() && Q1_15::MAX.is_finite());
}
