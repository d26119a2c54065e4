use fixgen::{Fixed, Q1_7, Q1_63, Q8_8, Q16_16, Q32_32, Q64_0};
use num_bigint::BigInt;

use crate::{Storage, each_format, holding, nearest, samples, steps};

fn power_of_ten(places: usize) -> BigInt {
    BigInt::from(10).pow(places as u32)
}

#[test]
fn printing_is_the_shortest_text_that_parses_back() {
    fn check<I: Storage, const F: u32>() {
        let all_of_16_bits = (-32_768..32_768).filter_map(|raw| holding::<I, F>(raw.into()));
        let count = if Fixed::<I, F>::BITS <= 16 { usize::MAX } else { 0 };
        for x in all_of_16_bits.take(count) {
            assert_eq!(x.to_string().parse(), Ok(x));
        }
        for x in samples::<I, F>(500) {
            let text = x.to_string();
            assert_eq!(
                (text.parse(), format!("{x:?}").parse(), format!("{x:e}").parse()),
                (Ok(x), Ok(x), Ok(x))
            );
            if let Some((_, places)) = text.split_once('.') {
                let (scale, one) = (power_of_ten(places.len() - 1), BigInt::from(1) << F);
                let shorter = nearest(steps(x) * &scale, one.clone());
                assert_ne!(nearest(shorter * one, scale), steps(x), "{text} could be shorter");
            }
        }
    }
    each_format!(check);
}

#[test]
fn printing_reads_like_a_float() {
    let q = Q16_16::lit;
    assert_eq!(format!("{} {} {:?} {:?}", q("0.9"), q("3"), q("3"), q("-0.1")), "0.9 3 3.0 -0.1");
    assert_eq!(format!("{} {}", Q16_16::MIN, Q16_16::MAX), "-32768 32767.99998");
    assert_eq!(
        format!("{} {}", Q64_0::MIN, Q1_63::EPSILON),
        "-9223372036854775808 0.0000000000000000001"
    );
    assert_eq!(format!("{:e} {:E} {:e}", q("1234.5"), q("0.025"), q("0")), "1.2345e3 2.5E-2 0e0");
    assert_eq!(
        format!("{:>7}|{:<+6?}|{:07}", q("0.9"), q("1"), q("-0.1")),
        "    0.9|+1.0  |-0000.1"
    );
}

/// An `f64` holds these values exactly, so its own formatting is the reference.
#[test]
fn precision_and_flags_act_as_on_a_float() {
    fn check<I: Storage, const F: u32>() {
        for x in samples::<I, F>(100).filter(|&x| Fixed::checked_from_f64(x.to_f64()) == Some(x)) {
            let y = x.to_f64();
            macro_rules! same {
                ($($spec:literal)*) => {$( assert_eq!(format!($spec, x), format!($spec, y)); )*};
            }
            same!("{:.0}" "{:.1}" "{:+8.3}" "{:*^13.2?}" "{:<012.4}" "{:é<9.1}" "{:.100}");
            same!("{:.0e}" "{:+14.3E}" "{:030.2e}" "{:.90e}");
        }
    }
    each_format!(check);
}

#[test]
fn parsing_rounds_once() {
    fn check<I: Storage, const F: u32>() {
        let mut rng = fastrand::Rng::with_seed(F.into());
        for x in samples::<I, F>(150) {
            // The exact midpoint to the next number, and a hair to either side of it.
            let places = F as usize + 1 + rng.usize(1..40);
            let midpoint = ((steps(x) * 2 + 1) * power_of_ten(places)) >> (F + 1);
            for digits in [&midpoint - 1, &midpoint + 1, midpoint] {
                let text = format!("{digits}e-{places}");
                let expected = holding::<I, F>(nearest(digits << F, power_of_ten(places)));
                assert_eq!(text.parse().ok(), expected, "{text}");
            }
        }
    }
    each_format!(check);
}

#[test]
fn parsing_accepts_what_a_float_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = ["0", "1", "25", ".", "e", "E", "-", "+", " ", "_", "inf", "INFINITY", "x", "é"];
    for _ in 0..50_000 {
        let text: String = (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        match (text.parse::<Q16_16>(), text.parse::<f64>()) {
            (Ok(x), Ok(y)) => assert_eq!(x, Q16_16::saturating_from_f64(y), "{text}"),
            (Err(error), Ok(y)) => assert!(error.is_out_of_range() && y.abs() >= 32768.0, "{text}"),
            (parsed, Err(_)) => {
                assert!(parsed.is_err_and(|error| !error.is_out_of_range()), "{text}")
            }
        }
    }
}

#[test]
fn parsing_survives_extreme_text() {
    let zeros = "0".repeat(1_000_000);
    assert_eq!(format!("0.{zeros}15e1000001").parse(), Ok(Q32_32::lit("1.5")));
    assert_eq!(format!("{zeros}15{zeros}e-1000001").parse(), Ok(Q32_32::lit("1.5")));
    assert_eq!(format!("0.00390625{zeros}1").parse(), Ok(Q1_7::EPSILON));
    assert_eq!("0e99999999999999999999999".parse(), Ok(Q8_8::ZERO));
    assert_eq!("1e-99999999999999999999999".parse(), Ok(Q8_8::ZERO));
    let error = "1e99999999999999999999999".parse::<Q8_8>().unwrap_err();
    assert_eq!(error.to_string(), "the number is outside the range of Q8_8: use more integer bits");
    assert!("NaN".parse::<Q8_8>().unwrap_err().to_string().starts_with("invalid text for Q8_8"));
}
