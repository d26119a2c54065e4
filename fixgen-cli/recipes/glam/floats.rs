//! `From` between each type and its namesake in the float glam, rounding to nearest.

use super::Real;

macro_rules! both_ways {
    ($convert:ident, $to_float:expr, $from_float:expr; $($name:ident)*) => {$(
        impl From<crate::$name> for float_glam::$name {
            #[inline]
            fn from(value: crate::$name) -> Self {
                $convert!(value, $to_float)
            }
        }

        impl From<float_glam::$name> for crate::$name {
            #[inline]
            fn from(value: float_glam::$name) -> Self {
                $convert!(value, $from_float)
            }
        }
    )*};
}

macro_rules! vector {
    ($value:ident, $each:expr) => {
        Self::from_array($value.to_array().map($each))
    };
}

macro_rules! matrix {
    ($value:ident, $each:expr) => {
        Self::from_cols_array(&$value.to_cols_array().map($each))
    };
}

both_ways!(vector, Real::to_f32, Real::from_f32; Vec2 Vec3 Vec3A Vec4 Quat);
both_ways!(matrix, Real::to_f32, Real::from_f32; Mat2 Mat3 Mat3A Mat4 Affine2 Affine3A);
#[cfg(feature = "f64")]
both_ways!(vector, Real::to_f64, Real::from_f64; DVec2 DVec3 DVec4 DQuat);
#[cfg(feature = "f64")]
both_ways!(matrix, Real::to_f64, Real::from_f64; DMat2 DMat3 DMat4 DAffine2 DAffine3);
#[cfg(feature = "i32")]
both_ways!(vector, i32::from, i32::from; IVec2 IVec3 IVec4);
#[cfg(feature = "u32")]
both_ways!(vector, u32::from, u32::from; UVec2 UVec3 UVec4);
