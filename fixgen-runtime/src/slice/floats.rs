//! Conversions from floats. Scaling by a power of two is exact, so the FPU rounds only once.

use super::map::Kernel;
use super::policy::Outcomes;
use super::simd::{Doubles, Simd, Vector};
use crate::number::{Fixed, Observed};
use crate::word::{Kind, Word};

macro_rules! from_float {
    ($kernel:ident, $float:ty, $scalar:ident, $load:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $kernel;

        impl<I: Word, const F: u32, K: Kind> Kernel<Fixed<I, F, K>, 0> for $kernel {
            type First = $float;
            type Lane = i32;
            const NEEDS_DOUBLES: bool = true;

            #[inline(always)]
            fn scalar(self, x: $float, []: [Fixed<I, F, K>; 0]) -> Observed<Fixed<I, F, K>> {
                observe!($scalar(x))
            }

            #[inline(always)]
            fn vector<S: Simd>(
                self,
                x: &[$float],
                []: [&[Fixed<I, F, K>]; 0],
            ) -> Outcomes<S::Vector<i32>> {
                let steps = S::Doubles::$load(x).scale((1u64 << F) as f64).round();
                Outcomes::estimated(steps, Vector::splat(0), Fixed::<I, F, K>::BITS)
            }
        }
    };
}

from_float!(FromF32, f32, from_f32, load_f32);
from_float!(FromF64, f64, from_f64, load_f64);
