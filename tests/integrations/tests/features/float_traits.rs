//! `Xm_n` in code that is written for floats, against the same code in `f64`.

use std::fmt::Debug;

use fixgen::{Q16_16, Q64_64, X16_16, X32_32, X64_64};
use num_complex::Complex;
use num_traits::float::{FloatCore, TotalOrder};
use num_traits::{AsPrimitive, Euclid, Float, FloatConst, NumCast, Pow, Signed, ToPrimitive, cast};
use ordered_float::{NotNan, OrderedFloat};
use rand::RngExt;

const INFINITY: f64 = f64::INFINITY;
const VALUES: [f64; 10] = [-INFINITY, -2.5, -1.0, 0.0, 0.5, 1.0, 2.0, 3.0, INFINITY, f64::NAN];

type Method<T> = (&'static str, fn(T, T) -> T);

macro_rules! methods {
    ($x:ident $y:ident: $($call:expr),* $(,)?) => {
        vec![$((stringify!($call), |#[allow(unused)] $x, #[allow(unused)] $y| $call)),*]
    };
}

fn number<T: NumCast>(value: impl ToPrimitive) -> T {
    T::from(value).unwrap()
}

fn bit<T: NumCast>(holds: bool) -> T {
    number(holds as u8)
}

fn float_methods<T: Float + FloatConst + Euclid + Pow<T, Output = T>>() -> Vec<Method<T>> {
    methods! { x y:
        x.floor(), x.ceil(), x.round(), x.trunc(), x.fract(), x.abs(), x.signum(), x.recip(),
        x.sqrt(), x.cbrt(), x.exp(), x.exp2(), x.exp_m1(), x.ln(), x.ln_1p(), x.log2(), x.log10(),
        x.sin(), x.cos(), x.tan(), x.asin(), x.acos(), x.atan(), x.sin_cos().1, x.sinh(), x.cosh(),
        x.tanh(), x.asinh(), x.acosh(), x.atanh(), x.to_degrees(), x.to_radians(), x.powi(-3),
        x.powf(y), x.pow(y), x.log(y), x.min(y), x.max(y), x.hypot(y), x.atan2(y), x.mul_add(y, y),
        x.abs_sub(y), x.clamp(T::zero(), T::one()), x.copysign(-T::one()), x.rem_euclid(&y),
        x.div_euclid(&y), bit(x.is_nan()), bit(x.is_infinite()), bit(x.is_finite()),
        bit(x.is_normal()), bit(x.is_zero()), bit(x.is_one()), number(x.classify() as u8),
        T::nan(), T::infinity(), T::neg_infinity(), T::neg_zero(), T::PI(), T::LN_2(),
        number(x.to_i8().unwrap_or(9)), number(x.to_u128().unwrap_or(9)),
    }
}

fn core_methods<T: FloatCore + Signed + TotalOrder>() -> Vec<Method<T>> {
    methods! { x y:
        x.floor(), x.ceil(), x.round(), x.trunc(), x.fract(), x.abs(), x.signum(), x.recip(),
        x.powi(3), x.min(y), x.max(y), x.to_degrees(), x.to_radians(), Signed::abs_sub(&x, &y),
        bit(x.is_sign_negative()), bit(x.is_positive()), number(x.total_cmp(&y) as i8),
    }
}

fn field_methods<T: nalgebra::RealField + NumCast + Copy>() -> Vec<Method<T>> {
    methods! { x y:
        x.clamp(y, T::one()), T::one().clamp(x, y), x.clamp(T::zero(), y), x.unscale(y),
        x.try_sqrt().unwrap_or(y), x.modulus_squared(), bit(x.is_finite()),
        bit(x.abs_diff_eq(&y, T::one())), bit(x.abs_diff_eq(&T::one(), y)),
        bit(x.relative_eq(&y, T::zero(), number(0.5))), bit(T::one().relative_eq(&x, y, T::zero())),
        bit(T::one().relative_eq(&x, T::zero(), y)), bit(x.ulps_eq(&T::one(), y, 4)),
        bit(x.ulps_eq(&y, T::zero(), 4)),
    }
}

fn assert_agree<T: Float + Debug>(ours: Vec<Method<T>>, theirs: Vec<Method<f64>>, step: f64) {
    let mut differences = Vec::new();
    for ((call, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        for [x, y] in VALUES.into_iter().flat_map(|x| VALUES.map(|y| [x, y])) {
            let (found, expected): (f64, f64) = (number(ours(number(x), number(y))), theirs(x, y));
            let is_near = (found - expected).abs() <= step / 2.0 + 1e-15 * expected.abs().min(1e9);
            if !(is_near || found == expected || found.is_nan() && expected.is_nan()) {
                differences.push(format!("{call} at {x}, {y} is {found}, not {expected}"));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn each_trait_method_gives_what_floats_give() {
    macro_rules! check {
        ($($format:ident)*) => {$(
            let step = 0.5f64.powi($format::FRAC_BITS as i32);
            assert_agree::<$format>(float_methods(), float_methods(), step);
            assert_agree::<$format>(core_methods(), core_methods(), step);
            assert_agree::<$format>(field_methods(), field_methods(), step);
        )*};
    }
    check!(X16_16 X64_64);
}

#[test]
fn a_number_decodes_as_its_nearest_float() {
    let mut rng = crate::seeded();
    let ties = [(1 << 53) + 1, (1 << 53) + 3, (1 << 54) - 1, (1 << 120) + (1 << 67) + 1];
    let raws = (0..2000).map(|shift| rng.random::<i128>() >> (shift % 127));
    for raw in raws.chain(ties).chain([0, 1, i128::MAX - 1]) {
        let float = raw as f64 / 2f64.powi(64);
        assert_eq!(Float::integer_decode(X64_64::from_raw(raw)), Float::integer_decode(float));
    }
    for float in VALUES {
        let decoded = FloatCore::integer_decode(X16_16::from_f64(float));
        assert_eq!(decoded, FloatCore::integer_decode(float));
    }
}

#[test]
fn casts_are_those_of_floats() {
    for float in VALUES {
        let x: X16_16 = float.as_();
        assert_eq!((x.as_(), x.as_(), x.as_()), (float as u8, float as i128, float as u64));
    }
    let too_large: [X16_16; 4] =
        [number(1e30f32), number(40_000u16), number(u128::MAX), number(X64_64::MAX)];
    assert_eq!(too_large, [X16_16::INFINITY; 4]);
    assert_eq!(cast(i128::MIN), Some(X64_64::NEG_INFINITY));
    assert_eq!(cast(X32_32::NEG_INFINITY), Some(X64_64::NEG_INFINITY));
    assert!(number::<X64_64>(X32_32::NAN).is_nan());
    assert_eq!([cast(X32_32::NAN), cast(X32_32::INFINITY)], [None::<Q16_16>; 2]);

    let odd = (1 << 62) + 1;
    assert_eq!(cast(odd as u64), Some(Q64_64::from_raw(odd << 64)));
    assert_eq!(cast(X64_64::from_raw(odd << 9 | 1)), Some(X64_64::from_raw(odd << 9 | 1)));
    assert_eq!(Q64_64::from_raw(-(odd << 64) - 1).to_i128(), Some(-odd));
    assert_eq!(cast::<_, Q64_64>(1u64 << 63), None);
}

#[test]
fn libraries_for_floats_take_it_as_it_is() {
    let x = X32_32::lit;
    let z = Complex::new(x("3"), x("4"));
    assert_eq!((z.norm(), z * z.conj()), (x("5"), x("25").into()));
    assert!((z.sqrt() - Complex::new(x("2"), x("1"))).norm() < x("1e-8"));
    assert!((z / Complex::<X32_32>::default()).is_nan());

    let v = euclid::default::Vector2D::new(x("0"), x("-2"));
    assert_eq!((v.length(), v.normalize().y), (x("2"), x("-1")));
    assert_eq!((v * X32_32::ZERO).try_normalize(), None);
    assert_eq!(v.cast::<i32>().to_array(), [0, -2]);

    let mut keys = ["2", "NaN", "inf", "-1"].map(|text| OrderedFloat(x(text)));
    keys.sort();
    assert_eq!(keys.map(|key| key.to_string()), ["-1", "2", "inf", "NaN"]);
    assert!(NotNan::new(X32_32::NAN).is_err());

    assert!(nalgebra::Vector2::<X32_32>::zeros().normalize().x.is_nan());
    let far = nalgebra::Vector2::new(1e12, 1.5).cast::<X32_32>();
    assert_eq!(x("2") * far, nalgebra::Vector2::new(X32_32::INFINITY, x("3")));
    assert_eq!(far.cast::<X64_64>().try_cast::<Q16_16>(), None);
}
