use fixgen::{Fixed, Q1_63, Q2_6, Q4_4, Q8_8, Q16_16, Q17_15, Q32_32, Q64_0};
use num_bigint::BigInt;

use crate::{Storage, each_format, nearest, samples, steps, under_each_policy};

fn power_of_two(bits: u32) -> BigInt {
    BigInt::from(1) << bits
}

#[test]
fn integers() {
    fn check<I: Storage, const F: u32>() {
        let limit = Fixed::<I, F>::MAX.to_int();
        let near_limits = [limit, limit.wrapping_add(1), !limit, (!limit).wrapping_sub(1)];
        for n in samples::<i64, 0>(200).map(Fixed::to_raw).chain(near_limits) {
            let found = (
                Fixed::checked_from_int(n),
                Fixed::saturating_from_int(n),
                Fixed::wrapping_from_int(n),
            );
            assert_eq!(found, under_each_policy::<I, F>(BigInt::from(n) << F), "{n}");
        }
        for x in samples::<I, F>(200) {
            assert_eq!(BigInt::from(x.to_int()), steps(x) / power_of_two(F));
        }
    }
    each_format!(check);
}

#[test]
fn integers_that_always_fit_convert_with_from() {
    assert_eq!(Q16_16::from(i16::MIN), Q16_16::MIN);
    assert_eq!(Q17_15::from(u16::MAX).to_raw(), 65_535 << 15);
    assert_eq!(Q8_8::from(-3i8).to_raw(), -768);
    assert_eq!(Q2_6::from(true).to_raw(), 64);
    assert_eq!(Q32_32::from(i32::MAX).to_int(), i64::from(i32::MAX));
    assert_eq!(Q64_0::from(i64::MIN), Q64_0::MIN);
}

#[test]
fn other_formats() {
    fn check<I: Storage, const F: u32>() {
        into::<I, F, i8, 4>();
        into::<I, F, i32, 16>();
        into::<I, F, i64, 0>();
        into::<I, F, i64, 63>();
    }
    fn into<I: Storage, const F: u32, J: Storage, const G: u32>() {
        for x in samples::<I, F>(200) {
            let found = (x.checked_to_format(), x.saturating_to_format(), x.wrapping_to_format());
            assert_eq!(
                found,
                under_each_policy::<J, G>(nearest(steps(x) << G, power_of_two(F))),
                "{x}"
            );
        }
    }
    each_format!(check);
}

#[test]
fn from_floats() {
    fn check<I: Storage, const F: u32>() {
        let mut rng = fastrand::Rng::with_seed(F.into());
        for _ in 0..1000 {
            // Short mantissas make ties, and suit an `f32` too.
            let (mantissa, exponent) = (rng.i64(..) >> rng.u32(11..64), rng.i32(-126..70));
            let x = mantissa as f64 * 2f64.powi(exponent);
            let exact =
                nearest(BigInt::from(mantissa) << (F as i32 + exponent + 126), power_of_two(126));
            let expected = under_each_policy::<I, F>(exact);
            let found = (
                Fixed::checked_from_f64(x),
                Fixed::saturating_from_f64(x),
                Fixed::wrapping_from_f64(x),
            );
            assert_eq!(found, expected, "{x:e}");
            if f64::from(x as f32) == x {
                let x = x as f32;
                let found = (
                    Fixed::checked_from_f32(x),
                    Fixed::saturating_from_f32(x),
                    Fixed::wrapping_from_f32(x),
                );
                assert_eq!(found, expected, "{x:e}");
            }
        }
    }
    each_format!(check);
}

#[test]
fn from_special_floats() {
    assert_eq!(Q16_16::checked_from_f32(f32::NAN), None);
    assert_eq!(Q16_16::checked_from_f64(f64::INFINITY), None);
    assert_eq!(Q16_16::saturating_from_f32(-f32::NAN), Q16_16::ZERO);
    assert_eq!(Q16_16::wrapping_from_f64(f64::NAN), Q16_16::ZERO);
    assert_eq!(Q16_16::wrapping_from_f32(f32::NEG_INFINITY), Q16_16::MIN);
    assert_eq!(Q16_16::saturating_from_f64(f64::MAX), Q16_16::MAX);
    assert_eq!(Q16_16::wrapping_from_f64(f64::MAX), Q16_16::ZERO);
    for tiny in [0.0, -0.0, f32::from_bits(1), -f32::MIN_POSITIVE] {
        assert_eq!(Q1_63::from_f32(tiny), Q1_63::ZERO);
    }
}

/// The standard library rounds the exact decimal expansion once.
#[test]
fn to_floats() {
    fn check<I: Storage, const F: u32>() {
        for x in samples::<I, F>(300) {
            let exact = format!("{}e-{F}", steps(x) * BigInt::from(5).pow(F));
            assert_eq!((x.to_f32(), x.to_f64()), (exact.parse().unwrap(), exact.parse().unwrap()));
        }
    }
    each_format!(check);
}

#[test]
fn conversions_and_arithmetic_are_const() {
    const VALUE: f64 = Q16_16::from_f32(1.5)
        .saturating_mul(Q16_16::lit("6"))
        .sqrt()
        .wrapping_add(Q16_16::from_int(2))
        .checked_div(Q16_16::from_f64(4.0))
        .unwrap()
        .to_format::<Q4_4>()
        .to_f64();
    assert_eq!(VALUE, 1.25);
}
