use num_bigint::BigInt;

use super::Real;

fn ratio(numerator: i64, denominator: i64) -> Real {
    Real::ratio(numerator, denominator, 400)
}

/// Bits 337 to 400 after the point, from mpmath at 900 bits.
#[test]
fn functions_hold_400_bits() {
    let cases = [
        (Real::pi(400), 0x66cf34e90c6cc0ac_u64),
        (Real::ln_2(400), 0x52fb4afa1b10ed2e_u64),
        (ratio(7, 3).sqrt(), 0xb1dddd519ac8af67_u64),
        (ratio(-37, 7).exp(), 0xb5bd86b6bf8656ed_u64),
        (ratio(1000, 7).ln(), 0x21ac9fd42a2f3c7d_u64),
        (ratio(1000, 7).sin(), 0xa592eaca39efeb51_u64),
        (ratio(-30, 7).cos(), 0xcae1874f2cf26d68_u64),
        (ratio(-22, 7).atan().abs(), 0xa58b6b0d2e85b85c_u64),
    ];
    for (row, (value, last_bits)) in cases.into_iter().enumerate() {
        assert_eq!(value.floor(400) & BigInt::from(u64::MAX), last_bits.into(), "row {row}");
    }
}

#[test]
fn ties_round_to_even() {
    for (halves, even) in [(1, 0), (3, 2), (5, 2), (-1, 0), (-3, -2), (-5, -2)] {
        assert_eq!(ratio(halves, 2).round(0), even.into());
        assert_eq!((ratio(halves, 10) * 5).round(0), even.into());
    }
}

#[test]
fn zero_is_exact() {
    assert!((ratio(1, 10) * 10 - 1).is_zero());
    assert!(Real::pi(400).sin().is_zero());
    assert!(ratio(1, 1).ln().is_zero());
    assert!(ratio(0, 1).atan().sqrt().is_zero());
}
