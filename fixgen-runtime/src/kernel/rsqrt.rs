//! The fast inverse square root of Quake III, for floats.
//!
//! Halving a float's bits and subtracting them from a magic constant negates and halves its
//! logarithm, roughly. Newton steps then refine that guess. The argument must be positive, normal
//! and finite; anything else gives a meaningless number.
//!
//! ```
//! # use fixgen_runtime::rsqrt;
//! assert_eq!(rsqrt::fast_f64(25.5625), 0.1974336175311843);
//! let refined = rsqrt::fast_f32_with(4.0, 0x5F37_5A86, 2);
//! assert!((refined - 0.5).abs() < 3e-6);
//! ```

pub use crate::kernel::generated::consts::{RSQRT_MAGIC_F32, RSQRT_MAGIC_F64};

macro_rules! fast {
    ($float:ident $bits:ident, $fast:ident $with:ident, $magic:ident, $bound:literal) => {
        #[doc = concat!("`1 / √x` from [`", stringify!($magic), "`] and one Newton step, within a relative ", $bound, ".")]
        #[inline]
        #[must_use]
        pub const fn $fast(x: $float) -> $float {
            $with(x, $magic, 1)
        }

        /// `1 / √x` from a chosen constant and number of Newton steps.
        #[inline]
        #[must_use]
        pub const fn $with(x: $float, magic: $bits, mut steps: u32) -> $float {
            let mut z = $float::from_bits(magic.wrapping_sub(x.to_bits() >> 1));
            while steps > 0 {
                z *= 1.5 - 0.5 * x * z * z;
                steps -= 1;
            }
            z
        }
    };
}

fast!(f32 u32, fast_f32 fast_f32_with, RSQRT_MAGIC_F32, "1.7524e-3");
fast!(f64 u64, fast_f64 fast_f64_with, RSQRT_MAGIC_F64, "2.0097e-3");
