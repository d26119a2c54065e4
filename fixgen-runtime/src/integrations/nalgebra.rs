//! Products with the scalar on the left, which nalgebra can implement only for the primitives.

macro_rules! commuted {
    ($([$($generics:tt)*] $right:ty $(where $allocator:path)?;)*) => {$(
        commuted!(@impl [$($generics)*] $right $(where $allocator)?);
        commuted!(@impl [$($generics)*] &'a $right $(where $allocator)?);
    )*};
    (@impl [$($generics:tt)*] $right:ty $(where $allocator:path)?) => {
        impl<'a, I: Word, const FRAC: u32, K: Kind, $($generics)*> Mul<$right> for Fixed<I, FRAC, K>
        where
            Self: PartialOrd,
            $(DefaultAllocator: $allocator,)?
        {
            type Output = <$right as Mul<Self>>::Output;

            #[inline]
            fn mul(self, right: $right) -> Self::Output {
                right * self
            }
        }
    };
}

/// The products of one version. Up to 0.32, an allocator names its `$scalar` too.
macro_rules! products {
    ($version:ident: $nalgebra:ident $(, $scalar:ty)?) => {
        mod $version {
            use core::ops::Mul;

            use $nalgebra::allocator::Allocator;
            use $nalgebra::{
                DefaultAllocator, Dim, DimName, DualQuaternion, Matrix, OPoint, Quaternion, Storage,
            };

            use crate::word::{Kind, Word};
            use crate::Fixed;

            commuted! {
                [R: Dim, C: Dim, S: Storage<Self, R, C>] Matrix<Self, R, C, S>
                    where Allocator<$($scalar,)? R, C>;
                [D: DimName] OPoint<Self, D> where Allocator<$($scalar,)? D>;
                [] Quaternion<Self>;
                [] DualQuaternion<Self>;
            }
        }
    };
}

#[cfg(feature = "nalgebra-032")]
products!(v032: nalgebra_032, Self);
#[cfg(feature = "nalgebra-033")]
products!(v033: nalgebra_033);
#[cfg(feature = "nalgebra-034")]
products!(v034: nalgebra_034);
#[cfg(feature = "nalgebra")]
products!(v035: nalgebra);
