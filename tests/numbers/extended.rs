//! `Xm_n` against its two definitions: `f64` where a value is special, and `Qm_n` where none is.

use std::hint::black_box;

use fixgen::kind::Extended;
use fixgen::{Fixed, NumberExt, Q8_8, Q16_16, Q32_32, Word, X1_15, X8_8, X16_16, X32_32};

type X<I, const F: u32> = Fixed<I, F, Extended>;

/// One of each class that IEEE 754 tells apart, with both signs. All are exact in every format here.
const VALUES: [f64; 14] = {
    const INF: f64 = f64::INFINITY;
    [f64::NAN, INF, -INF, 0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 2.5, -2.5, 3.0, -3.0]
};

/// What `f64` lacks of the list of operations.
trait Missing {
    fn lerp(self, to: f64, t: f64) -> f64;
    fn rsqrt(self) -> f64;
    fn fast_rsqrt(self) -> f64;
    fn sin_turns(self) -> f64;
    fn cos_turns(self) -> f64;
}

impl Missing for f64 {
    fn lerp(self, to: f64, t: f64) -> f64 {
        self + (to - self) * t
    }
    fn rsqrt(self) -> f64 {
        1.0 / self.sqrt()
    }
    fn fast_rsqrt(self) -> f64 {
        self.rsqrt()
    }
    fn sin_turns(self) -> f64 {
        (self * std::f64::consts::TAU).sin()
    }
    fn cos_turns(self) -> f64 {
        (self * std::f64::consts::TAU).cos()
    }
}

#[track_caller]
fn assert_agrees<I: Word, const F: u32>(name: &str, operands: &[f64], ours: X<I, F>, float: f64) {
    let tolerance = if name == "fast_rsqrt" { 4e-6 } else { 1e-14 } + 0.5f64.powi(F as i32 + 1);
    let float = if float.abs() > X::<I, F>::MAX.to_f64() { float * f64::INFINITY } else { float };
    let got = ours.to_f64();
    let agrees = got == float || (got - float).abs() <= tolerance || got.is_nan() && float.is_nan();
    assert!(agrees, "{name}{operands:?} with {F} fraction bits: {got}, and {float} in f64");
}

macro_rules! against_floats {
    (@row clamp $arguments:tt) => {};
    (@row sin_cos ()) => {
        for x in VALUES {
            let (sin, cos) = X::<I, F>::from_f64(x).sin_cos();
            assert_agrees("sin_cos", &[x], sin, x.sin());
            assert_agrees("sin_cos", &[x], cos, x.cos());
        }
    };
    (@row powi $arguments:tt) => {
        for (x, n) in VALUES.into_iter().flat_map(|x| (-3..=3).map(move |n| (x, n))) {
            assert_agrees("powi", &[x, n.into()], X::<I, F>::from_f64(x).powi(n), x.powi(n));
        }
    };
    (@row $name:ident ($($arg:ident: $ty:ty),*)) => {
        against_floats!(@loops $name [first $($arg)*] first $($arg)*)
    };
    (@loops $name:ident [$first:ident $($arg:ident)*]) => {
        let ours = X::<I, F>::from_f64($first).$name($(X::<I, F>::from_f64($arg)),*);
        assert_agrees(stringify!($name), &[$first, $($arg),*], ours, $first.$name($($arg),*));
    };
    (@loops $name:ident $all:tt $next:ident $($rest:ident)*) => {
        for $next in VALUES {
            against_floats!(@loops $name $all $($rest)*);
        }
    };
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        #[allow(unstable_name_collisions)]
        fn operations<I: Word, const F: u32>() {
            use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
            $(against_floats!(@row $name $arguments);)*
        }
    };
}
fixgen_definitions::for_each_operation!(against_floats);

fn the_rest<I: Word, const F: u32>() {
    let number = X::<I, F>::from_f64;
    for a in VALUES {
        let x = number(a);
        assert_eq!(
            (x.classify(), x.is_finite(), x.is_infinite(), x.is_normal(), x.is_sign_negative()),
            (a.classify(), a.is_finite(), a.is_infinite(), a.is_normal(), a.is_sign_negative())
        );
        assert_eq!((x.to_int(), x.to_f32().to_bits()), (a as i64, (a as f32).to_bits()));
        assert_eq!(X::<I, F>::from_f32(a as f32).to_raw(), x.to_raw());
        assert_eq!(
            format!("{x} {x:?} {x:+} {x:e} {x:8.1} {x:<8.2} {x:08}"),
            format!("{a} {a:?} {a:+} {a:e} {a:8.1} {a:<8.2} {a:08}")
        );
        assert_eq!(a.to_string().parse::<X<I, F>>().unwrap().to_raw(), x.to_raw());
        assert_agrees(
            "clamp",
            &[a],
            x.clamp(number(-1.0), X::INFINITY),
            a.clamp(-1.0, f64::INFINITY),
        );
        for b in VALUES {
            let y = number(b);
            assert_eq!(
                (
                    [x < y, x <= y, x > y, x >= y, x == y, x != y],
                    x.partial_cmp(&y),
                    x.total_cmp(&y)
                ),
                (
                    [a < b, a <= b, a > b, a >= b, a == b, a != b],
                    a.partial_cmp(&b),
                    a.total_cmp(&b)
                )
            );
            assert_agrees("Divisor", &[a, b], x / fixgen::Divisor::new(y), a / b);
            for c in VALUES {
                let (numbers, floats) = ([x, y, number(c)], [a, b, c]);
                assert_agrees("sum", &floats, numbers.into_iter().sum::<X<I, F>>(), a + b + c);
                assert_agrees("product", &floats, numbers.iter().product::<X<I, F>>(), a * b * c);
            }
        }
    }
    let (max, infinity) = (X::<I, F>::MAX, X::<I, F>::INFINITY);
    let ups = [-infinity, max, infinity, X::NAN].map(|x| x.next_up().to_raw());
    assert_eq!(ups, [-max, infinity, infinity, X::NAN].map(X::to_raw));
    let downs = [infinity, -max, -infinity, X::NAN].map(|x| x.next_down().to_raw());
    assert_eq!(downs, [max, -infinity, -infinity, X::NAN].map(X::to_raw));
}

#[test]
fn special_values_behave_as_in_f64() {
    macro_rules! formats {
        ($($word:ty: $frac:literal),*) => {$(
            operations::<$word, $frac>();
            the_rest::<$word, $frac>();
        )*};
    }
    formats!(i16: 8, i32: 16, i64: 32, i128: 64);
}

#[test]
#[should_panic = "min > max, or either was NaN"]
fn clamp_refuses_a_bound_that_is_nan() {
    let _ = X16_16::ONE.clamp(black_box(X16_16::NAN), X16_16::ONE);
}

/// Holds the result of `Xm_n` to that of `Qm_n`, which the accuracy suite holds to the exact one. A
/// result that `Qm_n` lacks must be special, and so must one that it has in a word that is given up.
#[track_caller]
fn assert_extends<const F: u32>(
    name: &str,
    operands: &[i16],
    ours: X<i16, F>,
    (checked, saturated): (Option<Fixed<i16, F>>, impl Fn() -> Fixed<i16, F>),
) {
    let right = match checked {
        Some(finite) => ours.to_raw() == finite.to_raw().max(-i16::MAX),
        // The logarithm of the base is −∞.
        None if name == "log" && operands[0] > 0 && operands[1] == 0 => ours.to_raw() == 0,
        None => {
            ours.is_nan()
                || ours.is_infinite() && ours.to_raw() == saturated().to_raw().max(-i16::MAX)
        }
    };
    assert!(
        right,
        "{name} of the words {operands:?} with {F} fraction bits: {ours}, and {checked:?}"
    );
}

macro_rules! against_finite {
    (@row $words:ident clamp $($rest:tt)*) => {};
    (@row $words:ident sin_cos $($rest:tt)*) => {
        let (x, finite) = (X::<i16, F>::from_raw($words[0]), Fixed::<i16, F>::from_raw($words[0]));
        assert_extends("sin_cos", &$words, x.sin_cos().0, (finite.checked_sin(), || finite.saturating_sin()));
        assert_extends("sin_cos", &$words, x.sin_cos().1, (finite.checked_cos(), || finite.saturating_cos()));
    };
    (@row $words:ident powi $($rest:tt)*) => {
        let (finite, n) = (Fixed::<i16, F>::from_raw($words[0]), i32::from($words[1] % 6));
        let ours = X::<i16, F>::from_raw($words[0]).powi(n);
        assert_extends("powi", &$words, ours, (finite.checked_powi(n), || finite.saturating_powi(n)));
    };
    (@row $words:ident $name:ident ($($arg:ident: $ty:ty),*) $forms:tt) => {
        let [first, $($arg,)* ..] = $words;
        let finite = Fixed::<i16, F>::from_raw(first);
        let ours = X::<i16, F>::from_raw(first).$name($(Fixed::from_raw($arg)),*);
        let theirs = against_finite!(@finite finite $name ($(Fixed::<i16, F>::from_raw($arg)),*) $forms);
        assert_extends(stringify!($name), &$words, ours, theirs);
    };
    (@finite $x:ident $name:ident $arguments:tt []) => {
        (Some($x.$name $arguments), || unreachable!())
    };
    (@finite $x:ident $name:ident $arguments:tt [$checked:ident $saturating:ident $wrapping:ident]) => {
        ($x.$checked $arguments, || $x.$saturating $arguments)
    };
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        /// Every operation on as many of these finite `words` as it takes.
        fn on_words<const F: u32>(words: [i16; 3]) {
            use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
            $(against_finite!(@row words $name $arguments $forms);)*
        }
    };
}
fixgen_definitions::for_each_operation!(against_finite);

const FINITE_WORDS: std::ops::RangeInclusive<i16> = 1 - i16::MAX..=i16::MAX - 1;

/// Each finite word as the first operand, with so many seeded `partners`.
fn all_words<const F: u32>(partners: usize) {
    let mut rng = fastrand::Rng::with_seed(F.into());
    let mut partner = || rng.i16(FINITE_WORDS) >> rng.u32(..16);
    for word in FINITE_WORDS {
        (0..partners).for_each(|_| on_words::<F>([word, partner(), partner()]));
    }
}

#[test]
fn finite_results_have_the_bits_of_q() {
    all_words::<8>(1);
    all_words::<15>(1);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn finite_results_have_the_bits_of_q_in_every_format_of_16_bits() {
    macro_rules! formats {
        ($($frac:literal)*) => {$( all_words::<$frac>(8); )*};
    }
    formats!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

/// The fast paths take only the middle of the range, so these words lie on both sides of its ends.
#[test]
fn large_numbers_keep_their_bits_or_overflow() {
    let sizes = [60, 61, 62].into_iter().flat_map(|bit| [-1, 0, 1].map(|by| (1i64 << bit) + by));
    let sizes = sizes.chain([0, 1, 1 << 31, 1 << 32, 1 << 33, i64::MAX - 2, i64::MAX - 1]);
    let words: Vec<i64> = sizes.flat_map(|size| [size, -size]).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    // Clearing low bits makes ties.
    let mut seeded = || (rng.i64(1 - i64::MAX..i64::MAX) >> rng.u32(1..64)) & (-1 << rng.u32(..32));
    let seeded: Vec<_> = (0..50_000).map(|_| (seeded(), seeded())).collect();
    for (a, b) in words.iter().flat_map(|&a| words.iter().map(move |&b| (a, b))).chain(seeded) {
        let ([x, y], [p, q]) = ([a, b].map(X32_32::from_raw), [a, b].map(Q32_32::from_raw));
        let mut pairs = vec![
            (x + y, p.saturating_add(q)),
            (x - y, p.saturating_sub(q)),
            (x * y, p.saturating_mul(q)),
            (x.mul_add(y, x), p.saturating_mul_add(q, p)),
            (x.abs().sqrt(), p.abs().sqrt()),
        ];
        if b != 0 {
            pairs.extend([(x / y, p.saturating_div(q)), (y.recip(), q.saturating_recip())]);
        }
        for (ours, finite) in pairs {
            assert_eq!(ours.to_raw(), finite.to_raw().max(-i64::MAX), "of the words {a} and {b}");
        }
    }
}

#[test]
fn conversions_keep_special_values() {
    for (narrow, wide) in
        [(X8_8::INFINITY, X32_32::INFINITY), (X8_8::NEG_INFINITY, X32_32::NEG_INFINITY)]
    {
        assert_eq!((narrow.to_format(), wide.to_format()), (wide, narrow));
        assert_eq!(narrow.checked_to_format::<Q32_32>(), None);
    }
    assert!(X8_8::NAN.to_format::<X32_32>().is_nan() && X32_32::NAN.to_format::<X1_15>().is_nan());
    assert_eq!(X8_8::NAN.checked_to_format::<Q16_16>(), None);
    assert_eq!(X8_8::NAN.saturating_to_format::<Q16_16>(), Q16_16::ZERO);
    assert_eq!(X8_8::NEG_INFINITY.wrapping_to_format::<Q16_16>(), Q16_16::MIN);
    // The lowest `Qm_n` has the word of NaN.
    assert_eq!(Q8_8::MIN.to_format::<X8_8>(), X8_8::NEG_INFINITY);
    assert_eq!(Q8_8::MIN.to_format::<X16_16>().to_f64(), -128.0);
    assert_eq!(
        [X16_16::from(i16::MIN), X16_16::from(40_000u32)],
        [-X16_16::INFINITY, X16_16::INFINITY]
    );
    assert_eq!(
        [X8_8::lit("1e30"), X8_8::lit("-128"), X8_8::lit("1e-30")].map(X8_8::to_raw),
        [32767, -32767, 0]
    );
}

#[test]
fn limits() {
    let limits = [X16_16::MAX, X16_16::MIN, X16_16::MIN_POSITIVE, X16_16::EPSILON, X16_16::NAN];
    assert_eq!(limits.map(X16_16::to_raw), [i32::MAX - 1, 1 - i32::MAX, 1, 16, i32::MIN]);
    assert_eq!(fixgen::X64_64::EPSILON.to_f64(), f64::EPSILON);
    assert_eq!((X32_32::EPSILON.to_f32(), fixgen::X16_48::EPSILON.to_raw()), (f32::EPSILON, 512));
}

/// Geometry libraries take two unit vectors for opposite if their dot product is below `2ε - 1`.
#[test]
fn epsilon_is_above_the_noise_of_a_unit_vector() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut misses = |size: f64, epsilon: X32_32| {
        let is_missed = |_: &u32| {
            let vector = [(); 3].map(|()| X32_32::from_f64(size * (2.0 * rng.f64() - 1.0)));
            let dot = |v: [X32_32; 3]| v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
            let scale = dot(vector).sqrt().recip();
            -dot(vector.map(|part| part * scale)) >= epsilon + epsilon - X32_32::ONE
        };
        (0..1000).filter(is_missed).count()
    };
    let sizes = [1.0, 10.0, 100.0];
    assert_eq!(sizes.map(|size| misses(size, X32_32::EPSILON)), [0; 3]);
    assert!(misses(100.0, X32_32::from_raw(16)) > 250);
}
