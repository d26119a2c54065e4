//! Printing and parsing at 128 bits, against decimal integers.

use fastrand::Rng;
use fixgen_runtime::{Q64_64, X64_64};
use num_bigint::BigInt;

use crate::exact::nearest;
use crate::long::{ONE, inputs};

fn raws() -> impl Iterator<Item = i128> {
    inputs::arguments(1, 600, &mut Rng::with_seed(1)).into_iter().map(|[raw, ..]| raw)
}

fn ten_to(places: usize) -> BigInt {
    BigInt::from(10).pow(places as u32)
}

/// The decimal with so many `places` that is nearest to `raw`.
fn decimal(raw: i128, places: usize) -> String {
    let digits = nearest(raw.unsigned_abs() * ten_to(places), ONE.into());
    let digits = format!("{digits:0width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!(
        "{}{whole}{}{fraction}",
        if raw < 0 { "-" } else { "" },
        if places > 0 { "." } else { "" }
    )
}

fn parsed(text: &str) -> Option<i128> {
    text.parse().ok().map(Q64_64::to_raw)
}

#[test]
fn a_precision_rounds_the_exact_value() {
    for (raw, places) in raws().zip([0, 1, 5, 19, 20, 63, 64, 70].into_iter().cycle()) {
        assert_eq!(format!("{:.places$}", Q64_64::from_raw(raw)), decimal(raw, places));
    }
}

#[test]
fn the_plain_text_is_the_shortest_that_comes_back() {
    for raw in raws() {
        let comes_back = |&places: &usize| {
            let digits = nearest(raw * ten_to(places), ONE.into());
            nearest(digits << 64, ten_to(places)) == raw.into()
        };
        let number = Q64_64::from_raw(raw);
        assert_eq!(number.to_string(), decimal(raw, (0..).find(comes_back).unwrap()));
        for text in [number.to_string(), format!("{number:?}"), format!("{number:e}")] {
            assert_eq!(parsed(&text), Some(raw), "{text}");
        }
    }
}

#[test]
fn text_at_and_around_a_tie_is_rounded_once() {
    for raw in raws() {
        let tie: BigInt = (BigInt::from(raw) * 2 + 1) * BigInt::from(5).pow(65) * ten_to(30);
        for digits in [&tie - 1, tie.clone(), &tie + 1, &tie - ten_to(95 - 19), -&tie] {
            let text = format!("{digits}e-95");
            let expected = i128::try_from(nearest(digits << 64, ten_to(95))).ok();
            assert_eq!(parsed(&text), expected, "{text}");
            let infinity = if text.starts_with('-') { -i128::MAX } else { i128::MAX };
            let extended = expected.map_or(infinity, |raw| raw.max(-i128::MAX));
            assert_eq!(text.parse::<X64_64>().unwrap().to_raw(), extended, "{text}");
        }
    }
}

#[test]
fn text_far_from_the_format() {
    for (text, raw) in [
        ("2.7e-20", 0),
        ("2.8e-20", 1),
        ("-0.000028e-15", -1),
        ("1e-400", 0),
        ("-9223372036854775808", i128::MIN),
    ] {
        assert_eq!(parsed(text), Some(raw), "{text}");
    }
    for text in
        ["9223372036854775808", "18446744073709551616", "-18446744073709551617", "1e20", "-1e400"]
    {
        assert!(text.parse::<Q64_64>().unwrap_err().is_out_of_range(), "{text}");
        assert!(text.parse::<X64_64>().unwrap().is_infinite(), "{text}");
    }
}
