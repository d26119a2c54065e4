//! `Xm_n` and 64.64: elements against the scalar operations, and totals against exact integers.

use fastrand::Rng;
use fixgen::{Q64_64, X1_15, X8_8, X16_16, X32_32, X64_64, slice};
use num_bigint::BigInt;

use crate::backends::Tested;

/// It fills no whole number of vectors.
const COUNT: usize = 1003;

/// Raw values of every magnitude, with the ends of the word and their neighbours now and then.
fn raws(rng: &mut Rng, bits: u32) -> Vec<i128> {
    let max = i128::MAX >> (128 - bits);
    let mut raw = || match rng.u8(..16) {
        0 => [-max - 1, -max, 1 - max, max - 1, max][rng.usize(..5)],
        1 | 2 => rng.i128(-2..3) << rng.u32(..bits - 2),
        _ => rng.i128(..) >> (128 - rng.u32(1..=bits)),
    };
    (0..COUNT).map(|_| raw()).collect()
}

/// Checks each slice function against its scalar one, under whichever policy: none changes a result.
macro_rules! elements {
    ($($test:ident: $format:ident;)*) => {$(
        #[test]
        fn $test() {
            let mut rng = Rng::with_seed($format::FRAC_BITS.into());
            let mut numbers = || -> Vec<$format> {
                raws(&mut rng, $format::BITS).into_iter().map(|raw| $format::from_raw(raw as _)).collect()
            };
            let (a, b, c) = (numbers(), numbers(), numbers());
            let floats: Vec<f64> = a.iter().zip(&b).map(|(a, b)| a.to_f64() + b.to_f64() / 3.0).collect();
            let mut out = a.clone();
            let check = |name: &str, out: &[$format], scalar: &dyn Fn(usize) -> $format| {
                let wrong = (0..COUNT).find(|&i| out[i].to_raw() != scalar(i).to_raw());
                assert_eq!(wrong.map(|i| (a[i], b[i], c[i], out[i])), None, "{name}");
            };
            for backend in Tested::all() {
                on!(backend, add(&a, &b, &mut out));
                check("add", &out, &|i| a[i] + b[i]);
                on!(backend, wrapping_sub(&a, &b, &mut out));
                check("sub", &out, &|i| a[i] - b[i]);
                on!(backend, saturating_mul(&a, &b, &mut out));
                check("mul", &out, &|i| a[i] * b[i]);
                on!(backend, div(&a, &b, &mut out));
                check("div", &out, &|i| a[i] / b[i]);
                on!(backend, mul_add(&a, &b, &c, &mut out));
                check("mul_add", &out, &|i| a[i].mul_add(b[i], c[i]));
                on!(backend, sqrt(&a, &mut out));
                check("sqrt", &out, &|i| a[i].sqrt());
                on!(backend, sin(&a, &mut out));
                check("sin", &out, &|i| a[i].sin());
                on!(backend, cos(&a, &mut out));
                check("cos", &out, &|i| a[i].cos());
                on!(backend, exp(&a, &mut out));
                check("exp", &out, &|i| a[i].exp());
                on!(backend, ln(&a, &mut out));
                check("ln", &out, &|i| a[i].ln());
                on!(backend, atan2(&a, &b, &mut out));
                check("atan2", &out, &|i| a[i].atan2(b[i]));
                on!(backend, hypot(&a, &b, &mut out));
                check("hypot", &out, &|i| a[i].hypot(b[i]));
                on!(backend, from_f64(&floats, &mut out));
                check("from_f64", &out, &|i| $format::from_f64(floats[i]));
                for factor in [$format::lit("-0.75"), $format::NEG_INFINITY, $format::NAN] {
                    out.copy_from_slice(&a);
                    on!(backend, in_place::scale(&mut out, factor));
                    check("scale", &out, &|i| a[i] * factor);
                }
            }
        }
    )*};
}

elements! {
    x1_15_has_the_scalar_bits: X1_15;
    x8_8_has_the_scalar_bits: X8_8;
    x16_16_has_the_scalar_bits: X16_16;
    x32_32_has_the_scalar_bits: X32_32;
    x64_64_has_the_scalar_bits: X64_64;
}

#[test]
fn q64_64_follows_each_policy() {
    let (a, mut out) = ([Q64_64::lit("1.5"), Q64_64::MAX], [Q64_64::ZERO; 2]);
    slice::saturating_mul(&a, &a, &mut out);
    assert_eq!(out, [Q64_64::lit("2.25"), Q64_64::MAX]);
    slice::wrapping_add(&a, &a, &mut out);
    assert_eq!(out.map(Q64_64::to_raw), [3 << 64, -2]);
    let panic = std::panic::catch_unwind(|| slice::in_place::add(&mut { a }, &a)).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().starts_with("at index 1: overflow in `add`"));
}

#[test]
fn a_total_of_128_bits_is_exact() {
    let mut rng = Rng::with_seed(1);
    let (a, b) = (raws(&mut rng, 128), raws(&mut rng, 128));
    let numbers = |raws: &[i128]| raws.iter().copied().map(Q64_64::from_raw).collect::<Vec<_>>();
    let forms = |steps: BigInt| {
        let saturated = steps.clone().clamp(i128::MIN.into(), i128::MAX.into());
        let wrapped = u128::try_from(steps & BigInt::from(u128::MAX)).unwrap();
        [saturated.try_into().unwrap(), wrapped as i128].map(Q64_64::from_raw)
    };
    for (a, b) in (1..6).flat_map(|length| a.chunks(length).zip(b.chunks(length))) {
        let (x, y) = (numbers(a), numbers(b));
        let sum = a.iter().copied().map(BigInt::from).sum();
        assert_eq!([slice::saturating_sum(&x), slice::wrapping_sum(&x)], forms(sum));
        let dot: BigInt = a.iter().zip(b).map(|(&a, &b)| BigInt::from(a) * b).sum();
        let to_even = (&dot + (i64::MAX as u64 + u64::from(dot.bit(64)))) >> 64;
        assert_eq!([slice::saturating_dot(&x, &y), slice::wrapping_dot(&x, &y)], forms(to_even));
    }
}

#[test]
fn special_values_go_through_a_total_as_in_floats() {
    let values = [f64::NEG_INFINITY, -1.5, 0.0, 2.0, f64::INFINITY, f64::NAN];
    let pairs: Vec<_> = values.iter().flat_map(|&x| values.map(|y| [x, y])).collect();
    // Enough terms to fill a vector.
    let padded = |pair: &[f64; 2]| [&pair.map(X8_8::from_f64)[..], &[X8_8::ZERO; 62]].concat();
    let same = |ours: X8_8, float: f64| ours.to_f64() == float || ours.is_nan() && float.is_nan();
    for a in &pairs {
        assert!(same(slice::sum(&padded(a)), a[0] + a[1]), "{a:?}");
        for b in &pairs {
            assert!(
                same(slice::dot(&padded(a), &padded(b)), a[0] * b[0] + a[1] * b[1]),
                "{a:?} {b:?}"
            );
        }
    }
    let (max, one) = (X8_8::MAX, X8_8::ONE);
    assert_eq!(
        [slice::sum(&[max, max, -max]), slice::dot(&[max, max, one], &[max, -max, one])],
        [max, one]
    );
    assert_eq!([slice::sum(&[max, one]), -slice::dot(&[max], &[-max])], [X8_8::INFINITY; 2]);
}
