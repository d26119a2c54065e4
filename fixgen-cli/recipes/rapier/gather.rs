//! Moves the values of four bodies or contacts into lanes, and back.

use parry::math::{Real, Rot2, Rot3, SimdReal, Vec2, Vec3};
use parry::utils::SdpMatrix3;
use simba::simd::SimdValue;

/// A value made of lanes, each of which holds a `Single`.
pub trait Gather {
    type Single;

    fn gather(singles: [Self::Single; 4]) -> Self;

    fn lane(&self, lane: usize) -> Self::Single;
}

/// The elements at `indices`, with `absent` for an index that is out of range.
#[inline(always)]
pub fn pick<'a, T>(all: &'a [T], indices: [u32; 4], absent: &'a T) -> [&'a T; 4] {
    let at = |lane: usize| all.get(indices[lane] as usize).unwrap_or(absent);
    [at(0), at(1), at(2), at(3)]
}

/// Builds `Self` from the named fields of four structs, and from the fields after the `;`.
macro_rules! gather {
    ($four:ident => $($field:ident),*; $($rest:tt)*) => {
        Self { $($field: $crate::fixed_point::gather!($four.$field),)* $($rest)* }
    };
    ($four:ident.$field:ident) => {
        $crate::fixed_point::Gather::gather([
            $four[0].$field,
            $four[1].$field,
            $four[2].$field,
            $four[3].$field,
        ])
    };
}
pub(crate) use gather;

macro_rules! implement {
    ($($lanes:ty: $single:ty, |$four:ident| $gather:expr, |$it:ident, $lane:ident| $extract:expr;)*) => {$(
        impl Gather for $lanes {
            type Single = $single;

            #[inline(always)]
            fn gather($four: [$single; 4]) -> Self {
                $gather
            }

            #[inline(always)]
            fn lane(&self, $lane: usize) -> $single {
                let $it = self;
                $extract
            }
        }
    )*};
}

implement! {
    SimdReal: Real, |four| four.into(), |it, i| it.extract(i);
    na::Vector2<SimdReal>: Vec2,
        |four| Self::new(gather!(four.x), gather!(four.y)),
        |it, i| Vec2::new(it.x.extract(i), it.y.extract(i));
    na::Vector3<SimdReal>: Vec3,
        |four| Self::new(gather!(four.x), gather!(four.y), gather!(four.z)),
        |it, i| Vec3::new(it.x.extract(i), it.y.extract(i), it.z.extract(i));
    na::UnitComplex<SimdReal>: Rot2,
        |four| Self::new_unchecked(na::Complex::new(gather!(four.re), gather!(four.im))),
        |it, i| Rot2::from_cos_sin_unchecked(it.re.extract(i), it.im.extract(i));
    na::UnitQuaternion<SimdReal>: Rot3,
        |four| Self::new_unchecked(na::Quaternion::new(
            gather!(four.w), gather!(four.x), gather!(four.y), gather!(four.z),
        )),
        |it, i| Rot3::from_xyzw(it.i.extract(i), it.j.extract(i), it.k.extract(i), it.w.extract(i));
    SdpMatrix3<SimdReal>: SdpMatrix3<Real>,
        |four| gather!(four => m11, m12, m13, m22, m23, m33;),
        |it, i| SdpMatrix3::new(
            it.m11.extract(i), it.m12.extract(i), it.m13.extract(i), it.m22.extract(i), it.m23.extract(i), it.m33.extract(i),
        );
}
