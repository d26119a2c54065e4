//! Inputs that fixed-point libraries commonly get wrong. The raw results are MPFR's, at 320 bits.

use fixgen::{Q16_16, Q32_32};

const MIN: Q16_16 = Q16_16::MIN;

fn q(text: &str) -> Q16_16 {
    Q16_16::lit(text)
}

fn raw(steps: i32) -> Q16_16 {
    Q16_16::from_raw(steps)
}

#[test]
fn results_of_exactly_min_fit() {
    assert_eq!(q("1") / raw(-2), MIN);
    assert_eq!(q("0") + MIN, MIN);
}

#[test]
fn quotients_keep_their_sign_and_last_bit() {
    assert_eq!(q("-1") / q("2"), raw(-32_768));
    assert_eq!(q("1587") / q("2000"), raw(52_003));
}

#[test]
fn products_round_alike_on_both_sides_of_zero() {
    assert_eq!((q("-0.015"), q("0.98")), (raw(-983), raw(64_225)));
    assert_eq!(q("-0.015") * q("0.98"), raw(-963));
    assert_eq!(raw(1) * q("0.5"), raw(0));
    assert_eq!(raw(3) * q("0.5"), raw(2));
}

#[test]
fn roots_of_large_numbers() {
    assert_eq!(q("16384").sqrt(), raw(8_388_608));
    assert_eq!(q("256").hypot(q("256")), raw(23_726_566));
}

#[test]
fn angles_at_the_edges() {
    assert_eq!(q("1").asin(), raw(102_944));
    assert_eq!(q("1").atan2(q("1.7320508")), raw(34_314));
    assert_eq!(q("0").atan2(q("0")), raw(0));
    assert_eq!(MIN.atan2(MIN), raw(-154_416));
    let (y, x) = (Q32_32::lit("0.3333392185"), Q32_32::lit("-0.0000000002"));
    assert_eq!((y.to_raw(), x.to_raw()), (1_431_681_042, -1));
    assert_eq!(y.atan2(x).to_raw(), 6_746_518_855);
}

#[test]
fn powers_at_the_edges() {
    assert_eq!(q("-2").powf(q("2")), raw(262_144));
    assert_eq!(MIN.exp(), raw(0));
    assert_eq!(Q16_16::MAX.saturating_exp(), Q16_16::MAX);
}
