//! Code that is generic over num-traits, against the same code in `f64`.

use std::panic::catch_unwind;

use fixgen::{Q1_15, Q8_8, Q16_16, Q32_32, Q64_0};
use num_traits::real::Real;
use num_traits::{
    AsPrimitive, CheckedAdd, Euclid, FloatConst, FromPrimitive, Inv, MulAdd, Num, NumCast, One,
    Pow, SaturatingMul, Signed, ToPrimitive, WrappingSub, cast,
};

fn real<T: Real + FloatConst>() -> Vec<T> {
    let [x, y, z] = [0.625, 2.5, -1.75].map(|float| T::from(float).unwrap());
    let unary = [
        T::sqrt,
        T::cbrt,
        T::exp,
        T::exp2,
        T::exp_m1,
        T::ln,
        T::ln_1p,
        T::log2,
        T::log10,
        T::sin,
        T::cos,
        T::tan,
        T::asin,
        T::acos,
        T::atan,
        T::sinh,
        T::cosh,
        T::tanh,
        T::asinh,
        T::atanh,
        T::recip,
        T::to_degrees,
        T::to_radians,
    ];
    let signed = [T::floor, T::ceil, T::round, T::trunc, T::fract, T::abs, T::signum];
    let binary = [T::min, T::max, T::atan2, T::hypot, T::log, T::powf, T::abs_sub];
    let mut results =
        vec![y.acosh(), z.powi(-3), x.mul_add(y, z), x.sin_cos().1, T::TAU(), T::LOG2_10()];
    results.extend(unary.map(|f| f(x)).into_iter().chain(signed.map(|f| f(z))));
    results.extend(binary.into_iter().flat_map(|f| [f(x, y), f(y, x)]));
    results
}

fn field<T: nalgebra::RealField + Copy>() -> Vec<T> {
    let [zero, x, z] = [0.0, 0.625, -1.75].map(nalgebra::convert::<f64, T>);
    let unary = [
        T::real,
        T::imaginary,
        T::conjugate,
        T::modulus,
        T::modulus_squared,
        T::norm1,
        T::argument,
    ];
    let mut results = vec![z.scale(x), z.unscale(x), x.powc(z), x.copysign(z), z.clamp(zero, x)];
    results.extend([T::pi(), T::two_pi(), T::frac_pi_2(), T::frac_pi_3(), T::frac_pi_4()]);
    results.extend([T::frac_pi_6(), T::frac_pi_8(), T::frac_1_pi(), T::frac_2_pi(), T::e()]);
    results.extend([T::frac_2_sqrt_pi(), T::log2_e(), T::log10_e(), T::ln_2(), T::ln_10()]);
    for value in [zero, x, z] {
        results.extend(unary.map(|f| f(value)).into_iter().chain(value.try_sqrt()));
        results.extend([value.to_exp().0, value.to_exp().1]);
    }
    results
}

#[test]
fn generic_code_gives_the_rounded_float_results() {
    let rounded = |floats: Vec<f64>| floats.into_iter().map(Q16_16::from_f64).collect::<Vec<_>>();
    assert_eq!(real::<Q16_16>(), rounded(real()));
    assert_eq!(field::<Q16_16>(), rounded(field()));
}

/// Where the functions have their special cases.
const EDGES: [f64; 9] = [-3.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0];

type Method<T> = (&'static str, fn(T, T, T) -> T);

macro_rules! methods {
    ($x:ident $y:ident $z:ident: $($call:expr),* $(,)?) => {
        vec![$((stringify!($call), |$x, #[allow(unused)] $y, #[allow(unused)] $z| $call)),*]
    };
}

fn field_methods<T: nalgebra::RealField + Copy>() -> Vec<Method<T>> {
    methods! { x y z:
        x.clamp(y, z), nalgebra::clamp(x, y, z), nalgebra::SimdPartialOrd::simd_clamp(x, y, z),
        x.mul_add(y, z), x.min(y), x.max(y), x.copysign(y), x.atan2(y), x.hypot(y), x.powf(y),
        x.powc(y), x.log(y), x.unscale(y), x.powi(0), x.powi(-2), x.signum(), x.argument(),
        x.to_polar().1, x.to_exp().1, x.try_sqrt().unwrap_or(y), x.sqrt(), x.cbrt(), x.recip(),
        x.round(), x.fract(), x.ln(), x.ln_1p(), x.asin(), x.acos(), x.acosh(), x.atanh(),
        x.sinh_cosh().0, Signed::abs_sub(&x, &y),
        if x.is_sign_positive() { y } else { z }, if x.is_sign_negative() { y } else { z },
        if x.is_positive() { y } else { z }, if x.is_negative() { y } else { z },
    }
}

fn real_methods<T: Real + Euclid>() -> Vec<Method<T>> {
    methods! { x y z:
        x.abs_sub(y), x.signum(), x.powf(y), x.log(y), x.atan2(y), x % y, x.div_euclid(&y),
        x.rem_euclid(&y), num_traits::clamp_min(x, y), num_traits::clamp_max(x, y),
    }
}

#[test]
fn a_method_has_a_result_wherever_the_floats_have_a_finite_one() {
    let ours = field_methods::<Q16_16>().into_iter().chain(real_methods());
    let theirs = field_methods::<f64>().into_iter().chain(real_methods());
    let triples = EDGES.map(|x| EDGES.map(|y| EDGES.map(|z| [x, y, z])));
    let mut differences = Vec::new();
    for ((call, ours), (_, theirs)) in ours.zip(theirs) {
        let differs = |&&[x, y, z]: &&[f64; 3]| {
            let (expected, q) = (theirs(x, y, z), Q16_16::from_f64);
            // A float logarithm to the base 0 is finite only by way of an infinite `ln(0)`.
            let has_result = expected.is_finite() && !(call == "x.log(y)" && y == 0.0);
            has_result && catch_unwind(|| ours(q(x), q(y), q(z))).ok() != Some(q(expected))
        };
        let first = triples.as_flattened().as_flattened().iter().find(differs);
        differences.extend(first.map(|arguments| format!("{call} at {arguments:?}")));
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn operator_traits() {
    let q = Q8_8::lit;
    assert_eq!(CheckedAdd::checked_add(&q("100"), &q("28")), None);
    assert_eq!(SaturatingMul::saturating_mul(&q("100"), &q("-2")), Q8_8::MIN);
    assert_eq!(WrappingSub::wrapping_sub(&q("-100"), &q("100")), q("56"));
    assert_eq!(Euclid::div_rem_euclid(&q("-3.5"), &q("2")), (q("-2"), q("0.5")));
    assert_eq!(MulAdd::mul_add(q("100"), q("2"), q("-99")), q("101"));
    assert_eq!([q("4").inv(), q("0.5").pow(2u8), q("16").pow(q("-0.5"))], [q("0.25"); 3]);
    assert_eq!(Signed::abs_sub(&Q8_8::MIN, &Q8_8::MAX), Q8_8::ZERO);
    assert!(!Q1_15::MAX.is_one() && q("1").is_one());
    assert_eq!(Q8_8::from_str_radix("1.5", 10), Ok(q("1.5")));
    assert!(Q8_8::from_str_radix("10", 16).is_err());
}

#[test]
fn casts_lose_no_bits_and_refuse_what_does_not_fit() {
    let odd = (1 << 60) + 1;
    assert_eq!(cast(odd), Some(Q64_0::from_raw(odd)));
    assert_eq!(cast(Q32_32::from_raw(odd)), Some(Q32_32::from_raw(odd)));
    assert_eq!(cast(Q8_8::lit("-1.5")), Some(Q16_16::lit("-1.5")));
    for float in [128.0, f64::NAN, f64::INFINITY, -1e300] {
        assert_eq!(<Q8_8 as NumCast>::from(float), None);
        assert_eq!(<Q8_8 as FromPrimitive>::from_f64(float), None);
    }
    assert_eq!(Q64_0::from_u64(u64::MAX), None);
    for float in [-300.5, -1.0, -0.5, 0.0, 1.75, 255.5, 256.0] {
        let x: Q16_16 = float.as_();
        assert_eq!((x.to_u8(), x.to_i64()), (float.to_u8(), float.to_i64()));
        assert_eq!((x.as_(), x.as_(), x.as_()), (float as u8, float as i8, float as f32));
    }
}
