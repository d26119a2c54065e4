//! Every operation of 64.64.

use fastrand::Rng;
use fixgen_runtime::__private::ops;
use fixgen_runtime::{FixedExt, NumberExt, Q32_32, Q64_64};
use num_bigint::BigInt;

use crate::exact::{self, Exact, nearest, power_of_two};
use crate::long::{ONE, inputs, operation, results};

fn check_arithmetic(samples: usize) {
    for arity in 1..=3 {
        let inputs = inputs::arguments(arity, samples, &mut Rng::with_seed(arity as u64));
        for name in exact::names(arity) {
            let operation = operation(name);
            for &arguments in &inputs {
                assert_eq!(
                    operation(arguments),
                    exact::expected_long(name, arguments),
                    "{name} {arguments:?}"
                );
            }
        }
    }
}

#[test]
fn arithmetic() {
    check_arithmetic(3000);
}

#[test]
#[ignore = "a million samples each: run with --release"]
fn arithmetic_at_length() {
    check_arithmetic(1_000_000);
}

/// `r² + r` is the last square that rounds to `r`, so a root of it is as near to a tie as any.
#[test]
fn roots_next_to_rounding_boundaries() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let root =
            (rng.i128(0..1 << 31) << 64 >> rng.u32(..32) & !(ONE - 1)) - i128::from(rng.bool());
        let x = i128::try_from((BigInt::from(root) * (root + 1)) >> 64).unwrap();
        let side = rng.i128(0..1 << 63) >> rng.u32(..63);
        for step in [-1, 0, 1] {
            for (name, arguments) in
                [("sqrt", [x + step, 0, 0]), ("hypot", [side * side + step, side, 0])]
            {
                assert_eq!(
                    operation(name)(arguments),
                    exact::expected_long(name, arguments),
                    "{name} {arguments:?}"
                );
            }
        }
    }
}

/// Exact fractions, because ties are common here.
#[test]
fn small_whole_powers() {
    let mut rng = Rng::with_seed(2);
    let samples = (0..60).map(|_| inputs::sample(&mut rng));
    for x in inputs::corners().into_iter().chain(samples).chain([-8 * ONE, 3 * ONE / 2, 3 << 51]) {
        for n in (-8..=8i32).chain([-65, -64, 13, 21, 63, 64, 65]) {
            let one = BigInt::from(ONE);
            let (top, bottom) =
                if n < 0 { (one.clone(), x.into()) } else { (x.into(), one.clone()) };
            let count = n.unsigned_abs();
            let steps = if x == 0 && n < 0 {
                one << 64
            } else {
                nearest(top.pow(count) * one, bottom.pow(count))
            };
            let expected = Exact::saturating(steps).in_long();
            assert_eq!(operation("powi")([x, n.into(), 0]), expected, "{x} {n}");
            assert_eq!(operation("powf")([x, i128::from(n) * ONE, 0]), expected, "{x} {n}");
        }
    }
}

#[test]
fn sums_and_products() {
    let mut rng = Rng::with_seed(3);
    for count in (0..6).cycle().take(3000) {
        let raws: Vec<i128> = (0..count).map(|_| inputs::sample(&mut rng)).collect();
        let numbers = || raws.iter().copied().map(Q64_64::from_raw);
        let total: BigInt = raws.iter().sum();
        assert_eq!(results(ops::sum(numbers())), Exact::wrapping(total).in_long(), "{raws:?}");
        for (name, found) in [
            ("mul", ops::product(numbers())),
            ("mul_truncating", ops::product_truncating(numbers())),
        ] {
            let mut expected = Exact::wrapping(BigInt::from(ONE)).in_long();
            for &factor in &raws {
                let next = exact::expected_long(name, [expected.wrapping, factor, 0]);
                expected.saturating =
                    exact::expected_long(name, [expected.saturating, factor, 0]).saturating;
                (expected.wrapping, expected.fails) = (next.wrapping, expected.fails || next.fails);
            }
            assert_eq!(results(found), expected, "{name} {raws:?}");
        }
    }
}

#[test]
fn from_integers() {
    let mut rng = Rng::with_seed(4);
    for [whole, ..] in inputs::arguments(1, 1000, &mut rng) {
        let expected = |whole: BigInt| Exact::wrapping(whole << 64).in_long();
        assert_eq!(results(ops::from_i128(whole)), expected(whole.into()));
        assert_eq!(results(ops::from_u128(whole as u128)), expected((whole as u128).into()));
        assert_eq!(results(ops::from_int(whole as i64)), expected((whole as i64).into()));
    }
}

/// The value of a finite float in steps, as a fraction.
fn fraction_of(float: f64) -> (BigInt, BigInt) {
    let (mantissa, exponent, sign) = num_traits::Float::integer_decode(float);
    let (steps, shift) = (BigInt::from(mantissa) * sign, i32::from(exponent) + 64);
    (steps << shift.max(0), power_of_two((-shift).max(0) as u32))
}

#[test]
fn from_floats() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..20_000 {
        let mantissa = rng.i64(..) >> rng.u32(..64);
        let float = mantissa as f64 * 2f64.powi(rng.i32(-140..100));
        for (found, float) in
            [(ops::from_f64(float), float), (ops::from_f32(float as f32), (float as f32).into())]
        {
            if float.is_finite() {
                let (top, bottom) = fraction_of(float);
                assert_eq!(
                    results(found),
                    Exact::wrapping(nearest(top, bottom)).in_long(),
                    "{float:e}"
                );
            }
        }
    }
    for (float, stand_in) in
        [(f64::NAN, 0), (f64::INFINITY, i128::MAX), (f64::NEG_INFINITY, i128::MIN)]
    {
        let expected = crate::Results { fails: true, saturating: stand_in, wrapping: stand_in };
        assert_eq!(results(ops::from_f64(float)), expected);
        assert_eq!(results(ops::from_f32(float as f32)), expected);
    }
}

/// The standard library reads exact decimal text to the nearest float.
#[test]
fn to_floats() {
    let mut rng = Rng::with_seed(6);
    for [raw, ..] in inputs::arguments(1, 2000, &mut rng) {
        let text = format!("{}e-64", BigInt::from(raw) * BigInt::from(5).pow(64));
        let number = Q64_64::from_raw(raw);
        assert_eq!(
            (number.to_f32(), number.to_f64()),
            (text.parse().unwrap(), text.parse().unwrap())
        );
    }
}

#[test]
fn sin_cos_is_the_pair() {
    for [raw, ..] in inputs::arguments(1, 3000, &mut Rng::with_seed(7)) {
        let x = Q64_64::from_raw(raw);
        assert_eq!(x.sin_cos(), (x.sin(), x.cos()));
    }
}

#[test]
fn the_fast_root_keeps_its_bound_and_is_that_of_narrower_formats() {
    for [raw, ..] in inputs::arguments(1, 3000, &mut Rng::with_seed(8)) {
        let found = operation("fast_rsqrt")([raw, 0, 0]);
        if raw <= 0 {
            assert!(found.fails && found.saturating == i128::MAX);
            continue;
        }
        let exact = 2f64.powi(96) / (raw as f64).sqrt();
        assert!(!found.fails && (found.saturating as f64 - exact).abs() <= 2.5e-6 * exact, "{raw}");
        // Below 1, `Q32_32` holds the table's value exactly.
        let short = Q32_32::from_raw(i64::from(raw as u32) | 1);
        assert_eq!(short.to_format::<Q64_64>().fast_rsqrt(), short.fast_rsqrt().to_format());
    }
}

#[cfg(feature = "mpfr")]
mod functions {
    use fastrand::Rng;

    use crate::long::{Arguments, hard, inputs, operation};
    use crate::real::{FUNCTIONS, Function, mpfr};

    fn check(function: &Function, inputs: &[Arguments]) {
        let operation = operation(function.name);
        for &arguments in inputs {
            assert_eq!(
                operation(arguments),
                mpfr::settle_long(function, arguments),
                "{} {arguments:?}",
                function.name
            );
        }
    }

    fn check_samples(samples: usize) {
        for (function, seed) in FUNCTIONS.iter().zip(0..) {
            let mut inputs = inputs::arguments(function.arity, samples, &mut Rng::with_seed(seed));
            if function.name == "powi" {
                let exponent =
                    |raw: i128| if raw % 3 == 0 { (raw as i32).into() } else { raw % 80 };
                inputs.iter_mut().for_each(|[_, n, _]| *n = exponent(*n));
            }
            check(function, &inputs);
        }
    }

    fn check_hard_cases(effort: usize) {
        for (function, seed) in FUNCTIONS.iter().zip(0..) {
            let cases = hard::cases(function, effort, &mut Rng::with_seed(seed));
            let closeness = hard::closeness(function, cases[0]);
            println!(
                "{}: {} cases, down to 2^{closeness} steps from a boundary",
                function.name,
                cases.len()
            );
            assert!(closeness <= -24, "{} has no hard case", function.name);
            check(function, &cases);
        }
    }

    #[test]
    fn edges_and_samples() {
        check_samples(2000);
    }

    #[test]
    fn next_to_rounding_boundaries() {
        check_hard_cases(8);
    }

    #[test]
    #[ignore = "300,000 samples each: run with --release"]
    fn at_length() {
        check_samples(300_000);
        check_hard_cases(500);
    }

    /// What the kernel of `to_degrees` and `to_radians` rests on. No multiple of a number is nearer
    /// to an integer than that by the last denominator of its continued fraction.
    #[test]
    fn no_converted_angle_is_too_near_a_boundary() {
        for factor in [180u8 / mpfr::pi(), mpfr::pi() / 180u8] {
            let twice: rug::Float = (factor * 2u8).fract();
            let (p, q) = *hard::convergents(twice.clone()).last().unwrap();
            assert!((twice * q - p).get_exp().unwrap() > -138);
        }
    }
}
