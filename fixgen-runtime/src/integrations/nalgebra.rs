//! Products with the scalar on the left, which nalgebra can implement only for the primitives.

use core::ops::Mul;

use nalgebra::allocator::Allocator;
use nalgebra::{DefaultAllocator, Dim, DimName, DualQuaternion, Matrix, OPoint, Quaternion};

use crate::{Fixed, Raw};

macro_rules! commuted {
    ($([$($generics:tt)*] $right:ty $(where $allocator:path)?;)*) => {$(
        commuted!(@impl [$($generics)*] $right $(where $allocator)?);
        commuted!(@impl [$($generics)*] &'a $right $(where $allocator)?);
    )*};
    (@impl [$($generics:tt)*] $right:ty $(where $allocator:path)?) => {
        impl<'a, I: Raw, const FRAC: u32, $($generics)*> Mul<$right> for Fixed<I, FRAC>
        where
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

commuted! {
    [R: Dim, C: Dim, S: nalgebra::Storage<Self, R, C>] Matrix<Self, R, C, S> where Allocator<R, C>;
    [D: DimName] OPoint<Self, D> where Allocator<D>;
    [] Quaternion<Self>;
    [] DualQuaternion<Self>;
}
