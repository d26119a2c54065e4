use fastrand::Rng;
use fixgen::int8::{Multiplier, Rounding};

/// `x · multiplier · 2^(shift - 31)` by division, under either rule.
pub fn requantize(x: i32, (multiplier, shift): (i32, i32), rounding: Rounding) -> i32 {
    let half_up = |value: i128, bits: i32| (2 * value + (1 << bits)).div_euclid(2 << bits);
    let product = i128::from(x) * i128::from(multiplier);
    let result = if rounding == Rounding::Once {
        half_up(product, 31 - shift)
    } else {
        let high = half_up(product << shift.max(0), 31);
        high.signum() * half_up(high.abs(), -shift.min(0))
    };
    result.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// The multiplier and the shift of `factor`, by halving and doubling.
pub fn split(mut factor: f64) -> (i32, i32) {
    let mut shift = 0;
    while factor < 0.5 {
        (factor, shift) = (factor * 2.0, shift - 1);
    }
    while (factor * 2f64.powi(31)).round() >= 2f64.powi(31) {
        (factor, shift) = (factor / 2.0, shift + 1);
    }
    ((factor * 2f64.powi(31)).round() as i32, shift)
}

#[test]
fn the_rules_differ() {
    for (x, multiplier, shift, twice, once) in
        [(7984, 1_583_594_044, -9, 12, 11), (1, 1 << 30, -1, 1, 0), (-2, 1 << 30, -1, -1, 0)]
    {
        let multiplier = Multiplier::new(multiplier, shift);
        assert_eq!(multiplier.apply(x, Rounding::Twice), twice);
        assert_eq!(multiplier.apply(x, Rounding::Once), once);
    }
}

#[test]
fn every_shift_follows_the_definition() {
    let mut rng = Rng::with_seed(1);
    for shift in -31..=30 {
        for multiplier in [0, 1 << 30, 3 << 29, i32::MAX, rng.i32(0..), rng.i32(0..)] {
            let random = std::iter::repeat_with(|| rng.i32(..) >> rng.u32(..32)).take(100);
            for x in (-9..10).chain([i32::MIN, i32::MAX]).chain(random) {
                for rounding in [Rounding::Twice, Rounding::Once] {
                    let expected = requantize(x, (multiplier, shift), rounding);
                    assert_eq!(Multiplier::new(multiplier, shift).apply(x, rounding), expected);
                }
            }
        }
    }
}

#[test]
fn factors_round_to_31_bits() {
    let mut rng = Rng::with_seed(2);
    let random = std::iter::repeat_with(|| (1.0 + rng.f64()) * 2f64.powi(rng.i32(-32..29)));
    for factor in random.take(10_000).chain([1.0, 1.0 - 1e-12, 0.5 + 2f64.powi(-32)]) {
        let (multiplier, shift) = split(factor);
        assert_eq!(Multiplier::from_f64(factor), Multiplier::new(multiplier, shift), "{factor}");
    }
    for tiny in [0.0, -0.0, 1e-10] {
        assert_eq!(Multiplier::from_f64(tiny), Multiplier::new(0, 0));
    }
    for huge in [2e9, f64::MAX, f64::INFINITY] {
        assert_eq!(Multiplier::from_f64(huge), Multiplier::new(i32::MAX, 30));
    }
}
