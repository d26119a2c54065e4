//! Maths that annotated code calls through `num_traits`, `micromath` and `nalgebra`.

use fixgen::{Q8_8, Q16_48, fixed};

#[test]
#[fixed(Q8_8, saturating)]
fn the_functions_of_a_float_trait() {
    use num_traits::Float;
    use num_traits::float::FloatCore as Core;

    let x: f32 = 6.25;
    let roots = [
        micromath::F32Ext::sqrt(x),
        Float::sqrt(x),
        <f32 as Float>::sqrt(x),
        [x].map(<f64 as Float>::sqrt)[0],
    ];
    assert_eq!(roots, [2.5; 4]);
    assert_eq!(
        [Float::powi(x, 3), Float::mul_add(x, 2.0, 1.0), Core::floor(x)],
        [f32::MAX, 13.5, 6.0]
    );
    assert_eq!([micromath::F32Ext::invsqrt(x * 0.64), Float::abs_sub(x, 7.0)], [0.5, 0.0]);
    assert!(Core::is_sign_positive(x));
}

#[test]
fn a_float_trait_stays_for_real_floats() {
    #[fixed(Q8_8)]
    fn root<T: num_traits::Float>(x: T) -> T {
        num_traits::Float::sqrt(x)
    }
    assert_eq!(root(1e10f64), 1e5);
}

#[test]
fn the_constants_of_a_float_trait() {
    #[fixed(Q8_8)]
    fn imported_inside() -> [f32; 4] {
        use num_traits::{Float, FloatConst};
        [f32::PI(), <f64 as FloatConst>::TAU(), f32::epsilon(), f64::neg_infinity()]
    }
    use num_traits::FloatConst;
    #[fixed(Q8_8)]
    fn imported_outside() -> f32 {
        f32::E()
    }
    assert_eq!(imported_inside().map(Q8_8::to_raw), [804, 1608, 1, i16::MIN]);
    assert_eq!(imported_outside().to_raw(), 696);
}

#[test]
fn conversions_to_a_float() {
    #[fixed(Q8_8)]
    fn converted<T: num_traits::ToPrimitive>(x: f32, any: T) -> Option<([Option<f32>; 3], f32)> {
        use num_traits::ToPrimitive;
        let real = x.to_f64();
        Some(([3u64.to_f64(), 300u64.to_f32(), any.to_f64()], x.to_f64()? + f32::from_f64(real)))
    }
    let whole = Q8_8::from_int;
    assert_eq!(
        converted(whole(2), 1.5f64),
        Some(([Some(whole(3)), None, Some(Q8_8::from_raw(384))], whole(4)))
    );
}

#[test]
fn the_conversion_of_generic_code() {
    #[fixed(Q16_48)]
    fn scaled<T: nalgebra::RealField>(x: T, count: u8) -> T {
        x * nalgebra::convert(1000.1) / nalgebra::convert::<f64, T>(count as f64)
    }
    // 1000.1 · 2^48 ends in .6, and has more bits than an `f64`.
    assert_eq!(scaled(Q16_48::ONE, 1).to_raw(), 281_503_124_208_327_066);
    assert_eq!(scaled(2.0f32, 2), 1000.1);
}
