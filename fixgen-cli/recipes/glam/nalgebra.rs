//! `From` between glam's types and nalgebra's.

use ::nalgebra as na;
use na::{Const, Matrix, RawStorage};

use super::Real;

macro_rules! from {
    ($(|$value:ident: $source:ty| -> $target:ty $body:block)*) => {$(
        impl From<$source> for $target {
            #[inline]
            fn from($value: $source) -> Self $body
        }
    )*};
}

macro_rules! vectors {
    ($element:ty: $($name:ident $rows:literal)*) => {$(
        from! {
            |v: crate::$name| -> na::SVector<$element, $rows> { v.to_array().into() }
            |v: crate::$name| -> na::Point<$element, $rows> { v.to_array().into() }
            |p: na::Point<$element, $rows>| -> crate::$name { p.coords.into() }
        }

        impl<S> From<Matrix<$element, Const<$rows>, Const<1>, S>> for crate::$name
        where
            S: RawStorage<$element, Const<$rows>>,
        {
            #[inline]
            fn from(v: Matrix<$element, Const<$rows>, Const<1>, S>) -> Self {
                Self::from_array(core::array::from_fn(|row| v[row]))
            }
        }
    )*};
}

macro_rules! real_vectors {
    ($($name:ident $rows:literal)*) => {$(
        vectors!(Real: $name $rows);
        from! {
            |v: crate::$name| -> na::Translation<Real, $rows> { v.to_array().into() }
            |t: na::Translation<Real, $rows>| -> crate::$name { t.vector.into() }
            |u: na::Unit<na::SVector<Real, $rows>>| -> crate::$name { u.into_inner().into() }
        }

        impl core::convert::TryFrom<crate::$name> for na::Unit<na::SVector<Real, $rows>> {
            type Error = ();

            #[inline]
            fn try_from(v: crate::$name) -> Result<Self, ()> {
                v.try_normalize().map(|unit| Self::new_unchecked(unit.into())).ok_or(())
            }
        }
    )*};
}

macro_rules! matrices {
    ($($name:ident $rows:literal)*) => {$(
        from! {
            |m: crate::$name| -> na::SMatrix<Real, $rows, $rows> { m.to_cols_array_2d().into() }
        }

        impl<S> From<Matrix<Real, Const<$rows>, Const<$rows>, S>> for crate::$name
        where
            S: RawStorage<Real, Const<$rows>, Const<$rows>>,
        {
            #[inline]
            fn from(m: Matrix<Real, Const<$rows>, Const<$rows>, S>) -> Self {
                Self::from_cols_array(&core::array::from_fn(|index| m[index]))
            }
        }
    )*};
}

macro_rules! transforms {
    ($vec2:ident $vec3:ident $quat:ident $mat2:ident $mat3:ident $mat4:ident) => {
        from! {
            |q: crate::$quat| -> na::Quaternion<Real> { q.to_array().into() }
            |q: crate::$quat| -> na::UnitQuaternion<Real> { Self::new_unchecked(q.normalize().into()) }
            |q: crate::$quat| -> na::Rotation3<Real> { na::UnitQuaternion::from(q).into() }
            |q: crate::$quat| -> na::Isometry3<Real> { Self::from_parts(Default::default(), q.into()) }
            |q: na::Quaternion<Real>| -> crate::$quat { Self::from_array(q.coords.into()) }
            |q: na::UnitQuaternion<Real>| -> crate::$quat { q.into_inner().into() }
            |r: na::Rotation3<Real>| -> crate::$quat { na::UnitQuaternion::from(r).into() }
            |m: crate::$mat2| -> na::UnitComplex<Real> {
                let axis = m.x_axis.normalize();
                Self::from_cos_sin_unchecked(axis.x, axis.y)
            }
            |m: crate::$mat2| -> na::Rotation2<Real> { na::UnitComplex::from(m).into() }
            |r: na::Rotation2<Real>| -> crate::$mat2 { r.into_inner().into() }
            |r: na::UnitComplex<Real>| -> crate::$mat2 { r.to_rotation_matrix().into() }
            |v: crate::$vec2| -> na::Isometry2<Real> { Self::translation(v.x, v.y) }
            |v: crate::$vec3| -> na::Isometry3<Real> { Self::translation(v.x, v.y, v.z) }
            |t: na::Isometry2<Real>| -> crate::$mat3 { t.to_homogeneous().into() }
            |t: na::Isometry3<Real>| -> crate::$mat4 { t.to_homogeneous().into() }
            |t: na::Similarity2<Real>| -> crate::$mat3 { t.to_homogeneous().into() }
            |t: na::Similarity3<Real>| -> crate::$mat4 { t.to_homogeneous().into() }
        }
    };
}

real_vectors!(Vec2 2 Vec3 3 Vec3A 3 Vec4 4);
matrices!(Mat2 2 Mat3 3 Mat4 4);
transforms!(Vec2 Vec3 Quat Mat2 Mat3 Mat4);
#[cfg(feature = "f64")]
real_vectors!(DVec2 2 DVec3 3 DVec4 4);
#[cfg(feature = "f64")]
matrices!(DMat2 2 DMat3 3 DMat4 4);
#[cfg(feature = "f64")]
transforms!(DVec2 DVec3 DQuat DMat2 DMat3 DMat4);
#[cfg(feature = "i32")]
vectors!(i32: IVec2 2 IVec3 3 IVec4 4);
#[cfg(feature = "u32")]
vectors!(u32: UVec2 2 UVec3 3 UVec4 4);
