//! `mixed`, between words of each size with their points inside and outside.

use fastrand::Rng;
use fixgen_runtime::Shifted;
use fixgen_runtime::mixed::{self, Outcome, Scalar};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::exact::{Exact, nearest};
use crate::{Format, Results};

/// A format under test.
trait Number: Scalar {
    /// The integers of its word.
    const WORD: Format;
    fn of(raw: i64) -> Self;
    fn raw(self) -> i64;
}

macro_rules! numbers {
    ($($word:ident)*) => {$(
        impl<const FRAC: i32> Number for Shifted<$word, FRAC> {
            const WORD: Format = Format::new($word::BITS, 0);
            fn of(raw: i64) -> Self {
                Self::from_raw(raw as $word)
            }
            fn raw(self) -> i64 {
                self.to_raw() as i64
            }
        }
    )*};
}
numbers!(i8 i16 i32 i64);

/// Calls `$check::<A, B, R>()` for formats that take each path of the kernels.
macro_rules! for_each_triple {
    ($check:ident) => {
        for_each_triple!(@ $check:
            i8 4, i8 7, i8 3;      i16 15, i16 8, i16 12;   i16 15, i16 15, i32 30; i16 20, i16 14, i32 2;
            i32 16, i16 15, i32 16; i16 -3, i32 45, i32 24; i32 16, i32 16, i32 16; i32 -5, i32 45, i32 31;
            i32 45, i32 45, i32 60; i32 31, i32 0, i16 -8;  i32 40, i32 40, i32 17; i32 3, i32 20, i32 50;
            i32 24, i32 8, i64 32;  i64 32, i32 16, i32 20; i64 76, i64 32, i64 60; i64 -32, i64 96, i64 0;
            i64 96, i64 96, i64 64; i64 63, i16 -32, i64 96; i16 96, i32 96, i16 -32; i32 30, i32 28, i32 30;
        )
    };
    (@ $check:ident: $($a:ident $af:literal, $b:ident $bf:literal, $r:ident $rf:literal;)*) => {$(
        $check::<Shifted<$a, $af>, Shifted<$b, $bf>, Shifted<$r, $rf>>();
    )*};
}

/// Limits, values of every size, and values with few bits, which make ties.
fn sample<T: Number>(rng: &mut Rng) -> T {
    let bits = T::WORD.width();
    let uniform = rng.i64(..) >> (64 - bits);
    T::of(match rng.u8(..8) {
        0 => [0, 1, -1, i64::MAX >> (64 - bits), i64::MIN >> (64 - bits)][rng.usize(..5)],
        1 | 2 => uniform,
        3..6 => uniform >> rng.u32(..bits),
        _ => rng.i64(-7..8) << rng.u32(..bits),
    })
}

fn results<R: Number>(outcome: Outcome<R>) -> Results {
    let (saturating, wrapping) = (outcome.saturating().raw(), outcome.wrapping().raw());
    Results { fails: outcome.result().is_err(), saturating, wrapping }
}

/// Every value here is a whole number of 2^-POINT.
const POINT: i32 = 96;

fn arithmetic<A: Number, B: Number, R: Number>() {
    let mut rng = Rng::with_seed(1);
    let step = |frac: i32| BigInt::from(1) << (POINT - frac);
    let (one, unit) = (step(0), step(R::FRAC));
    for _ in 0..1500 {
        let (a, b): (A, B) = (sample(&mut rng), sample(&mut rng));
        let (x, y) = (a.raw() * step(A::FRAC), b.raw() * step(B::FRAC));
        let case = (a.raw(), A::FRAC, b.raw(), B::FRAC, R::FRAC);
        let check = |name: &str, found: Outcome<R>, above: BigInt, below: &BigInt| {
            let expected = Exact::wrapping(nearest(above, below * &unit)).in_format(R::WORD);
            assert_eq!(results(found), expected, "{name} {case:?}");
        };
        let whole = BigInt::from(1);
        check("convert", mixed::convert(a), x.clone(), &whole);
        check("add", mixed::add(a, b), &x + &y, &whole);
        check("sub", mixed::sub(a, b), &x - &y, &whole);
        check("mul", mixed::mul(a, b), &x * &y, &one);
        assert_eq!(mixed::compare(a, b), x.cmp(&y), "{case:?}");
        if y.is_zero() {
            let forms = [mixed::div::<R>, mixed::rem, mixed::rem_euclid];
            assert!(forms.iter().all(|form| results(form(a, b)).fails), "{case:?}");
        } else {
            check("div", mixed::div(a, b), &x * &one, &y);
            check("rem", mixed::rem(a, b), &x % &y, &whole);
            check("rem_euclid", mixed::rem_euclid(a, b), x.mod_floor(&y.abs()), &whole);
        }

        if x.is_negative() {
            assert!(results(mixed::sqrt::<R>(a)).fails, "{case:?}");
            continue;
        }
        // In half steps, an exact root may be a tie. Any other lies strictly between two of them.
        let (square, per_half) = (x * &one * 4, &unit * &unit);
        let halves: BigInt = BigInt::sqrt(&(&square / &per_half));
        let is_exact = &halves * &halves * per_half == square;
        let steps = nearest(halves * 2 + i32::from(!is_exact), BigInt::from(4));
        assert_eq!(
            results(mixed::sqrt::<R>(a)),
            Exact::saturating(steps).in_format(R::WORD),
            "sqrt {case:?}"
        );
    }
}

#[test]
fn arithmetic_between_formats_is_exact_and_rounded_once() {
    for_each_triple!(arithmetic);
}

#[cfg(feature = "mpfr")]
fn functions<A: Number, B: Number, R: Number>() {
    use crate::real::{Function, mpfr};
    use rug::Float;

    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let (a, b): (A, B) = (sample(&mut rng), sample(&mut rng));
        let (x, y) =
            (mpfr::float(a.raw().into()) >> A::FRAC, mpfr::float(b.raw().into()) >> B::FRAC);
        let check = |name: &str, found: Outcome<R>, exact: Float| {
            let (found, case) = (results(found), (a.raw(), A::FRAC, b.raw(), B::FRAC, R::FRAC));
            match (exact << R::FRAC).clamp(&-1e30, &1e30).to_integer() {
                Some(steps) => assert_eq!(
                    found,
                    Results::saturated(steps.to_i128().unwrap(), R::WORD),
                    "{name} {case:?}"
                ),
                None => assert!(found.fails, "{name} {case:?}"),
            }
        };
        macro_rules! each {
            ($($name:ident $arguments:tt)*) => {$(
                let exact = Function::named(stringify!($name)).precisely(x.clone(), y.clone());
                check(stringify!($name), mixed::$name $arguments, exact);
            )*};
        }
        each! {
            sin(a) cos(a) tan(a) asin(a) acos(a) atan(a) atan2(a, b) sinh(a) cosh(a) tanh(a) asinh(a) acosh(a)
            atanh(a) exp(a) exp2(a) exp_m1(a) ln(a) ln_1p(a) log2(a) log10(a) powf(a, b) cbrt(a) rsqrt(a)
        }
        check("hypot", mixed::hypot(a, b), x.clone().hypot(&y));
    }
}

#[test]
#[cfg(feature = "mpfr")]
fn functions_between_formats_are_correctly_rounded() {
    for_each_triple!(functions);
}

fn floats<A: Number, B: Number, R: Number>() {
    let mut rng = Rng::with_seed(B::WORD.width().into());
    for _ in 0..500 {
        // 24 bits are exact in either float.
        let a = A::of(sample::<A>(&mut rng).raw() % (1 << 24));
        let float = a.raw() as f64 * 2f64.powi(-A::FRAC);
        let steps = nearest(
            BigInt::from(a.raw()) << (POINT - A::FRAC),
            BigInt::from(1) << (POINT - R::FRAC),
        );
        let expected = Exact::wrapping(steps).in_format(R::WORD);
        assert_eq!(results(mixed::from_f64::<R>(float)), expected, "{float} to {}", R::FRAC);
        assert_eq!(results(mixed::from_f32::<R>(float as f32)), expected, "{float} to {}", R::FRAC);
    }
}

#[test]
fn floats_are_rounded_once() {
    for_each_triple!(floats);
}
