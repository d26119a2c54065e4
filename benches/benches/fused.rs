//! Float code under `fused`, beside the same code rounded at each operator.

use fixgen::{Q16_16, Q32_32, Q64_64, X32_32, X64_64, fixed};
use fixgen_benches::{Entrant, race};

const COUNT: usize = 4096;

/// Races each function of two vectors in each format.
macro_rules! races {
    ($($number:ident $arguments:tt),*) => {$(
        races!(@race $number $arguments "dot of 3" |a, b| a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
        races!(@race $number $arguments "length" |a, _b| (a[0] * a[0] + a[1] * a[1] + a[2] * a[2]).sqrt());
        races!(@race $number $arguments "a * b / c" |a, b| a[0] * a[1] / b[0]);
    )*};
    (@race $number:ident [$($policy:ident)?] $title:literal |$a:ident, $b:ident| $($body:tt)*) => {{
        #[fixed($number, fused $(, $policy)?)]
        #[inline]
        fn fused([$a, $b]: [[f32; 3]; 2]) -> f32 {
            $($body)*
        }
        #[fixed($number $(, $policy)?)]
        #[inline]
        fn unfused([$a, $b]: [[f32; 3]; 2]) -> f32 {
            $($body)*
        }
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || $number::from_f64((1.0 + 49.0 * random.f64()) * f64::from(random.i8(..) >> 7 | 1));
        let vectors: Vec<_> = (0..COUNT).map(|_| [(); 2].map(|()| [(); 3].map(|()| number()))).collect();
        let entrants =
            [Entrant::map("fused", vectors.clone(), fused), Entrant::map("unfused", vectors, unfused)];
        race(concat!($title, ", ", stringify!($number) $(, ", ", stringify!($policy))?), COUNT, entrants);
    }};
}

fn main() {
    races!(Q16_16[saturating], Q32_32[saturating], Q64_64[saturating], X32_32[], X64_64[]);
}
