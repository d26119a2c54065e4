//! The accumulator of hand-written code, and `.map(..).sum()`, against exact fractions.

use fixgen::{Accumulator, Q16_16, X32_32};

use super::fractions::{Exact, Format, Way, whole};

/// Two lists of raw values of any length up to 12, and the exact sum of their products.
fn terms(format: Format, rng: &mut fastrand::Rng) -> (Vec<[i128; 2]>, Exact) {
    let pairs: Vec<[i128; 2]> = (0..rng.usize(..4) * rng.usize(..5))
        .map(|_| [(); 2].map(|()| format.sample(rng)))
        .collect();
    let sum = pairs.iter().fold(whole(0), |sum, &[a, b]| {
        let product = format.apply(format.value(a), &syn::parse_quote!(*), format.value(b));
        format.apply(sum, &syn::parse_quote!(+), product)
    });
    (pairs, sum)
}

macro_rules! formats {
    ($($test:ident: $number:ident [$($policy:ident)?] $round:ident $sqrt:ident $div:path;)*) => {$(
        #[test]
        fn $test() {
            use fixgen::$number as Number;
            #[fixgen::fixed($number, fused $(, $policy)?)]
            fn dot(pairs: &[[f32; 2]]) -> f32 {
                pairs.iter().map(|[a, b]| a * b).sum()
            }
            let is_extended = stringify!($number).starts_with('X');
            let format = Format { bits: Number::BITS, frac_bits: Number::FRAC_BITS, is_extended };
            let way = Way { wraps: stringify!($round) == "wrapping_round", ..Way::default() };
            let agree = |number: Number, exact: &Exact| {
                let expected = format.rounded(exact, way, false);
                assert!(expected.is_none_or(|raw| raw == Ok(number.to_raw() as i128)), "{exact:?}");
            };
            let mut rng = fastrand::Rng::with_seed(3);
            for _ in 0..2000 {
                let [(sum, exact), (other, other_exact)] = [(); 2].map(|()| {
                    let (pairs, exact) = terms(format, &mut rng);
                    let pairs: Vec<_> =
                        pairs.iter().map(|pair| pair.map(|raw| Number::from_raw(raw as _))).collect();
                    agree(dot(&pairs), &exact);
                    let start = Accumulator::<Number>::ZERO;
                    (pairs.iter().fold(start, |sum, &[a, b]| sum.add_product(a, b)), exact)
                });
                agree(sum.$round(), &exact);
                agree((sum - other).$round(), &format.apply(exact.clone(), &syn::parse_quote!(-), other_exact.clone()));
                agree(sum.$sqrt(), &format.evaluate(&syn::parse_quote!(sum.sqrt()), &|_| exact.clone()));
                assert_eq!(sum.partial_cmp(&other), exact.order(&other_exact));
                agree($div(sum, other), &format.apply(exact, &syn::parse_quote!(/), other_exact));
            }
        }
    )*};
}

formats! {
    whole_numbers: Q16_0 [wrapping] wrapping_round wrapping_sqrt Accumulator::<Number>::wrapping_div;
    samples: Q1_31 [saturating] saturating_round saturating_sqrt Accumulator::<Number>::saturating_div;
    whole_words: Q64_0 [saturating] saturating_round saturating_sqrt Accumulator::<Number>::saturating_div;
    fractions: Q1_63 [wrapping] wrapping_round wrapping_sqrt Accumulator::<Number>::wrapping_div;
    extended: X32_32 [] round sqrt std::ops::Div::div;
    extended_long: X64_64 [] round sqrt std::ops::Div::div;
}

#[test]
fn operators_take_numbers_and_accumulators() {
    let [two, three, large] = [2, 3, 30_000].map(Q16_16::from_int);
    let mut sum = Accumulator::new(large) + large + Accumulator::product(two, three);
    sum -= large;
    sum += -Accumulator::from(large).sub_product(two, two);
    assert_eq!(sum.round(), Q16_16::from_int(10));
    assert_eq!([large; 4].into_iter().sum::<Accumulator<_>>() / Q16_16::from_int(8), large / two);
    assert_eq!(format!("{sum:?}"), "Accumulator { nearest: 10.0, .. }");
    assert!(Accumulator::<Q16_16>::default() == Accumulator::product(two, Q16_16::ZERO));
    assert!(Accumulator::new(X32_32::NAN) != Accumulator::new(X32_32::NAN));
}

#[test]
fn failures_are_those_of_a_number() {
    const LARGE: Accumulator<Q16_16> = Accumulator::product(Q16_16::MAX, Q16_16::MAX);
    let zero = Accumulator::ZERO;
    assert_eq!(
        [LARGE.checked_round(), (-LARGE).checked_sqrt(), LARGE.checked_div(zero)],
        [None; 3]
    );
    assert_eq!((-LARGE).saturating_sqrt(), Q16_16::ZERO);
    let quotients = [LARGE, -LARGE, zero].map(|sum| sum.wrapping_div(zero));
    assert_eq!(quotients, [Q16_16::MAX, Q16_16::MIN, Q16_16::ZERO]);
    let (message, line) = crate::panic_of(|| LARGE.round());
    assert!(message.contains("overflow in `sum` on Q16_16") && line == line!() - 1, "{message}");
}
