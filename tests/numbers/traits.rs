use std::collections::HashSet;

use fixgen::{FixedExt, Q1_15, Q16_16, Q32_32};

fn q(text: &str) -> Q16_16 {
    Q16_16::lit(text)
}

#[test]
#[expect(clippy::op_ref, reason = "the references are under test")]
fn operators_take_references() {
    let (a, b) = (q("7.5"), q("2"));
    assert_eq!(
        [&a + b, a - &b, &a * &b, &a / b, a % &b, -&a],
        ["9.5", "5.5", "15", "3.75", "1.5", "-7.5"].map(q)
    );
    let mut x = a;
    x += &b;
    x -= q("0.5");
    x *= &b;
    x /= q("4");
    x %= &b;
    assert_eq!(x, q("0.5"));
}

#[test]
fn only_the_total_of_a_sum_has_to_fit() {
    let terms = [Q32_32::MAX, Q32_32::MAX, Q32_32::MIN, Q32_32::MIN];
    assert_eq!(terms.iter().sum::<Q32_32>().to_raw(), -2);
    assert_eq!(std::iter::empty::<Q16_16>().sum::<Q16_16>(), Q16_16::ZERO);
}

#[test]
fn a_product_rounds_after_each_factor() {
    assert_eq!([Q16_16::EPSILON, q("0.5"), q("4")].iter().product::<Q16_16>(), Q16_16::ZERO);
    assert_eq!(std::iter::empty::<Q16_16>().product::<Q16_16>(), Q16_16::ONE);
    assert_eq!([Q1_15::lit("0.5"); 3].iter().product::<Q1_15>(), Q1_15::lit("0.125"));
}

#[test]
fn lerp_spans_the_whole_range() {
    let (min, max) = (Q32_32::MIN, Q32_32::MAX);
    assert_eq!(min.lerp(max, Q32_32::ZERO), min);
    assert_eq!(min.lerp(max, Q32_32::lit("0.5")), Q32_32::ZERO);
    assert_eq!(min.lerp(max, Q32_32::ONE), max);
}

#[test]
fn numbers_are_ordered_keys() {
    let mut numbers = [q("2"), Q16_16::default(), q("-3"), q("2.0")];
    numbers.sort();
    assert_eq!(numbers, ["-3", "0", "2", "2"].map(q));
    assert!(numbers[0].total_cmp(&numbers[1]).is_lt());
    assert_eq!(HashSet::from(numbers).len(), 3);
}
