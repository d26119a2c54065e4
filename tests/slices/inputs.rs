//! Seeded inputs, and the formats and windows that they are tried in.

use std::ops::Range;

use fastrand::Rng;
use fixgen::__private::simd::Backend;
use fixgen::{Fixed, Raw};

use crate::backends::Tested;

/// Makes a test of `$check::<I, F>()` for each width's middle format and the vector widths' extremes.
macro_rules! test_formats {
    ($check:ident) => {
        test_formats!($check: q4_4 i8 4, q16_0 i16 0, q8_8 i16 8, q1_15 i16 15, q32_0 i32 0,
            q16_16 i32 16, q10_22 i32 22, q1_31 i32 31, q32_32 i64 32);
    };
    ($check:ident: $($name:ident $raw:ident $frac:literal),*) => {$(
        #[test]
        fn $name() {
            $check::<$raw, $frac>();
        }
    )*};
}
pub(crate) use test_formats;

pub trait Int: Raw + TryFrom<i128, Error: std::fmt::Debug> {}
impl<I: Raw + TryFrom<i128, Error: std::fmt::Debug>> Int for I {}

/// The number with the low bits of `raw`.
pub fn wrap<I: Int, const F: u32>(raw: i128) -> Fixed<I, F> {
    let spare = 128 - Fixed::<I, F>::BITS;
    Fixed::from_raw(I::try_from(raw << spare >> spare).unwrap())
}

/// Limits, zeros, values of every magnitude, and values with few bits set, which make ties.
pub fn values<I: Int, const F: u32>(rng: &mut Rng, count: usize) -> Vec<Fixed<I, F>> {
    let bits = Fixed::<I, F>::BITS;
    let mut raw = || match rng.u8(..8) {
        0 => (1 << (bits - 1)) - rng.i128(0..2),
        1 => (1 << rng.u32(..bits)) * rng.i128(-1..2) + rng.i128(-2..3),
        2 | 3 => rng.i128(-7..8) << rng.u32(..bits),
        _ => rng.i128(..) >> (128 - rng.u32(1..=bits)),
    };
    (0..count).map(|_| wrap(raw())).collect()
}

/// Enough elements for [`windows`].
pub const COUNT: usize = 4096;

/// Every length from 0 to 70, and one long run. A backend with real registers also gets each length
/// at every offset into a vector, as alignment can matter only there.
pub fn windows(backend: Tested) -> impl Iterator<Item = Range<usize>> {
    let offsets = match backend {
        Tested::Listed(Backend::Portable) | Tested::Narrow | Tested::Wide => 1,
        Tested::Listed(_) => 16,
    };
    let window = |length: usize, offset| 48 * length + offset..49 * length + offset;
    let short =
        (0..=70).flat_map(move |length| (0..offsets).map(move |offset| window(length, offset)));
    short.chain(std::iter::once(0..COUNT))
}
