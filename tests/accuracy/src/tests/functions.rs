use fastrand::Rng;
use fixgen_runtime::{Q1_15, Q16_16, Q32_32};
use num_bigint::BigInt;

use crate::hardest::HARDEST;
use crate::real::{FUNCTIONS, Function};
use crate::subject::Subject;
use crate::{Arguments, Format, exact, inputs};

pub(super) const PAIRED: &str = "sin_cos";

fn check(function: &Function, inputs: impl Fn(Subject, &mut Rng) -> Vec<Arguments>) {
    let (mut tried, mut settled) = (0, 0);
    for subject @ Subject { format, operation } in Subject::all() {
        let operation = operation(function.name);
        for arguments in inputs(subject, &mut Rng::with_seed(format.frac_bits.into())) {
            let found = operation(arguments);
            tried += 1;
            if let Some(expected) = function.expected(format, arguments) {
                settled += 1;
                assert_eq!(found, expected, "{format} {} {arguments:?}", function.name);
            }
        }
    }
    println!("{}: {settled} of {tried} settled; the feature `mpfr` settles all", function.name);
    assert!(settled > tried / 3);
}

fn with_arity(arity: usize) -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter().filter(move |function| function.arity == arity && function.name != "powi")
}

#[test]
fn one_argument() {
    for function in with_arity(1) {
        check(function, |subject, rng| {
            inputs::singles(subject.format, 1000, rng).into_iter().map(|x| [x, 0, 0]).collect()
        });
    }
}

#[test]
fn two_arguments() {
    for function in with_arity(2) {
        check(function, |subject, rng| {
            inputs::pairs(subject.format, 2000, rng).into_iter().map(|[x, y]| [x, y, 0]).collect()
        });
    }
}

#[test]
fn next_to_rounding_boundaries() {
    for function in with_arity(1).chain(with_arity(2)) {
        check(function, |Subject { format, operation }, rng| {
            let operation = operation(function.name);
            let step = |_| {
                let [low, high, y] = [(); 3].map(|()| inputs::sample(format, rng));
                inputs::step_between(low, high, |x| operation([x, y, 0]).saturating)
                    .map(|x| [x, y, 0])
            };
            (0..60).flat_map(step).collect()
        });
    }
}

#[test]
#[cfg_attr(not(feature = "mpfr"), ignore = "only MPFR settles these")]
fn the_hardest_arguments() {
    let subjects = Subject::all();
    let mut tried = 0;
    for &(name, frac, [x, y], _) in HARDEST {
        let format = Format::of_width(32, frac);
        let Some(subject) = subjects.iter().find(|subject| subject.format == format) else {
            continue;
        };
        for x in [x, x.saturating_neg()] {
            let arguments = [x.into(), y.into(), 0];
            let expected = Function::named(name).expected(format, arguments);
            assert_eq!(Some((subject.operation)(name)(arguments)), expected, "{format} {name} {x}");
            tried += 1;
        }
    }
    assert!(tried > 400);
}

fn powers(format: Format, exponents: &[i32], rng: &mut Rng) -> Vec<Arguments> {
    let bases =
        inputs::corners(format).into_iter().chain((0..60).map(|_| inputs::sample(format, rng)));
    bases.flat_map(|x| exponents.iter().map(move |&n| [x, n.into(), 0])).collect()
}

#[test]
fn large_whole_powers() {
    let exponents = [i32::MIN, -1_000_001, -256, 127, 255, 256, 65_537, i32::MAX];
    check(Function::named("powi"), |subject, rng| powers(subject.format, &exponents, rng));
}

/// Exact fractions, because ties are common here.
#[test]
fn small_whole_powers() {
    let exponents: Vec<i32> = (-18..=18).chain([33, 64]).collect();
    for Subject { format, operation } in Subject::all() {
        for arguments @ [x, n, _] in powers(format, &exponents, &mut Rng::with_seed(1)) {
            let one: BigInt = exact::power_of_two(format.frac_bits);
            let (top, bottom) =
                if n < 0 { (one.clone(), x.into()) } else { (x.into(), one.clone()) };
            let count = n.unsigned_abs() as u32;
            let steps = if x == 0 && n < 0 {
                one << 64
            } else {
                exact::nearest(top.pow(count) * one, bottom.pow(count))
            };
            assert_eq!(
                operation("powi")(arguments),
                exact::Exact::saturating(steps).in_format(format),
                "{format} {arguments:?}"
            );
        }
    }
}

#[test]
fn exact_ties_go_to_even() {
    use fixgen_runtime::{FixedExt, Q6_2, Q32_0, Q63_1};
    assert_eq!(Q16_16::from_int(-17).exp2().to_raw(), 0);
    assert_eq!(Q32_32::from_int(-33).exp2().to_raw(), 0);
    // 1.5^17 is 64570081.5 steps, and 2.25^8.5 is the same.
    assert_eq!(Q16_16::lit("1.5").powi(17).to_raw(), 64_570_082);
    assert_eq!(Q16_16::lit("2.25").powf(Q16_16::lit("8.5")).to_raw(), 64_570_082);
    assert_eq!(Q16_16::lit("-1.5").powf(Q16_16::lit("17")).to_raw(), -64_570_082);
    // 2.5^3 is 62.5 steps.
    assert_eq!(Q6_2::lit("6.25").powf(Q6_2::lit("1.5")).to_raw(), 62);
    for (x, half_steps_rounded) in [(3, 0), (27, 2), (243, 2), (2187, 4)] {
        assert_eq!(Q32_0::from_int(x).log(Q32_0::from_int(9)).to_raw(), half_steps_rounded);
    }
    assert_eq!(Q32_0::from_int(4).rsqrt().to_raw(), 0);
    assert_eq!(Q63_1::from_int(16).rsqrt().to_raw(), 0);
}

#[test]
fn sin_cos_is_the_pair() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let (short, long) = (Q16_16::from_raw(rng.i32(..)), Q32_32::from_raw(rng.i64(..)));
        assert_eq!(short.sin_cos(), (short.sin(), short.cos()));
        assert_eq!(long.sin_cos(), (long.sin(), long.cos()));
    }
    assert_eq!(Q1_15::ZERO.checked_sin_cos(), None);
    assert_eq!(Q1_15::ZERO.saturating_sin_cos(), (Q1_15::ZERO, Q1_15::MAX));
}
