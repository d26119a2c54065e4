//! The WebAssembly backend. A module cannot ask what its engine has, so this is chosen when it is
//! compiled, with `-C target-feature=+simd128`.

use core::arch::wasm32::*;
use core::marker::PhantomData;

use super::bytes::{plain, read, write};
use super::task::{Abilities, Task};
use super::traits::{ByteSums, Doubles, Simd, Vector};
use crate::word::Raw;

plain!(v128);

pub(super) const ABILITIES: Abilities = Abilities::of::<Simd128>();

/// An engine without the instructions would have refused the module.
#[inline]
pub(super) fn is_available() -> bool {
    true
}

/// # Safety
///
/// The backend must be [available](is_available).
#[inline]
pub(super) unsafe fn run<T: Task>(task: T) -> T::Output {
    task.run::<Simd128>()
}

/// Defines methods that are one intrinsic for each lane width.
macro_rules! by_width {
    ($($name:ident: $($bits:pat => $intrinsic:ident),+;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self::new(match Self::BITS {
                $($bits => $intrinsic(self.0, other.0),)+
            })
        }
    )*};
}

struct Simd128;

impl Simd for Simd128 {
    type Vector<L: Raw> = Ints<L>;
    type Doubles = Floats;
    type ByteSums = Sums;
    type Buffer<T: Raw> = [T; 16];
    const POLYNOMIALS: bool = false;

    #[inline(always)]
    fn mul_pairs<L: Raw, W: Raw>(Ints(a, _): Ints<L>, Ints(b, _): Ints<L>) -> Ints<W> {
        Ints::new(match Ints::<L>::BITS {
            16 => i32x4_dot_i16x8(a, b),
            _ => i64x2_add(i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)),
        })
    }
}

#[derive(Clone, Copy)]
struct Ints<L>(v128, PhantomData<L>);

impl<L: Raw> Ints<L> {
    #[inline(always)]
    fn new(register: v128) -> Self {
        Self(register, PhantomData)
    }

    /// Applies `function` to each pair of 32-bit lanes, for want of an instruction.
    #[inline(always)]
    fn by_lane(self, other: Self, function: fn(u32, u32) -> u32) -> Self {
        let (a, b): ([i32; 4], [i32; 4]) = (read(&[self.0]), read(&[other.0]));
        Self::new(read(&[0, 1, 2, 3].map(|i| function(a[i] as u32, b[i] as u32) as i32)))
    }

    /// Shifts by the instruction for this width. Those take their count modulo the width.
    #[inline(always)]
    fn shift(self, count: u32, [by_16, by_32, by_64]: [fn(v128, u32) -> v128; 3]) -> Self {
        match Self::BITS {
            bits if count == bits => Self::splat(0),
            16 => Self::new(by_16(self.0, count)),
            32 => Self::new(by_32(self.0, count)),
            _ => Self::new(by_64(self.0, count)),
        }
    }
}

impl<L: Raw> Vector for Ints<L> {
    const LANES: usize = size_of::<Self>() / size_of::<L>();
    const BITS: u32 = 8 * size_of::<L>() as u32;

    #[inline(always)]
    fn splat(value: i64) -> Self {
        Self::new(match Self::BITS {
            16 => i16x8_splat(value as i16),
            32 => i32x4_splat(value as i32),
            _ => i64x2_splat(value),
        })
    }

    #[inline(always)]
    fn load<T: Raw>(from: &[T]) -> Self {
        if size_of::<T>() == size_of::<L>() {
            Self::new(read(from))
        } else {
            Self::new(i32x4_extend_low_i16x8(i64x2_splat(read(from))))
        }
    }

    #[inline(always)]
    fn store<T: Raw>(self, to: &mut [T]) {
        if size_of::<T>() == size_of::<L>() {
            write(self.0, to);
        } else {
            write(i64x2_extract_lane::<0>(i16x8_narrow_i32x4(self.0, self.0)), to);
        }
    }

    by_width! {
        add: 16 => i16x8_add, 32 => i32x4_add, _ => i64x2_add;
        sub: 16 => i16x8_sub, 32 => i32x4_sub, _ => i64x2_sub;
        mul_low: 16 => i16x8_mul, _ => i32x4_mul;
        and: _ => v128_and;
        or: _ => v128_or;
        xor: _ => v128_xor;
        eq: 16 => i16x8_eq, 32 => i32x4_eq, _ => i64x2_eq;
        gt: 16 => i16x8_gt, 32 => i32x4_gt, _ => i64x2_gt;
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        match Self::BITS {
            16 => Self::new(i16x8_add_sat(self.0, other.0)),
            _ => self.add_and_clamp(other),
        }
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        match Self::BITS {
            16 => Self::new(i16x8_sub_sat(self.0, other.0)),
            _ => self.sub_and_clamp(other),
        }
    }

    #[inline(always)]
    fn mul_wide(self, Self(b, _): Self, addend: u32) -> (Self, Self) {
        let (high, low) = if Self::BITS == 16 {
            let [p, q] = [i32x4_extmul_low_i16x8(self.0, b), i32x4_extmul_high_i16x8(self.0, b)]
                .map(|products| i32x4_add(products, u32x4_splat(addend)));
            (
                i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(p, q),
                i16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(p, q),
            )
        } else {
            let [p, q] = [i64x2_extmul_low_i32x4(self.0, b), i64x2_extmul_high_i32x4(self.0, b)]
                .map(|products| i64x2_add(products, u64x2_splat(addend.into())));
            (i32x4_shuffle::<1, 3, 5, 7>(p, q), i32x4_shuffle::<0, 2, 4, 6>(p, q))
        };
        (Self::new(high), Self::new(low))
    }

    #[inline(always)]
    fn mul_low_words(self, other: Self) -> Self {
        let [a, b] = [self.0, other.0].map(|lanes| i32x4_shuffle::<0, 2, 0, 2>(lanes, lanes));
        Self::new(i64x2_extmul_low_i32x4(a, b))
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.shift(count, [i16x8_shl, i32x4_shl, i64x2_shl])
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.shift(count.min(Self::BITS - 1), [i16x8_shr, i32x4_shr, i64x2_shr])
    }

    #[inline(always)]
    fn shr_unsigned(self, count: u32) -> Self {
        self.shift(count, [u16x8_shr, u32x4_shr, u64x2_shr])
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self.by_lane(counts, u32::wrapping_shl)
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        self.by_lane(counts, u32::wrapping_shr)
    }

    #[inline(always)]
    fn lookup(self, table: &[i32; 16]) -> Self {
        let lanes: [i32; 4] = read(&[self.0]);
        Self::new(read(&lanes.map(|index| table[index as usize % 16])))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::new(v128_bitselect(yes.0, no.0, self.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }
}

#[derive(Clone, Copy)]
struct Floats([v128; 2]);

/// The register, and its upper half moved down.
#[inline(always)]
fn halves(register: v128) -> [v128; 2] {
    [register, i64x2_shuffle::<1, 1>(register, register)]
}

impl Doubles<Ints<i32>> for Floats {
    #[inline(always)]
    fn from_ints(ints: Ints<i32>) -> Self {
        Self(halves(ints.0).map(|half| f64x2_convert_low_i32x4(half)))
    }

    #[inline(always)]
    fn load_f32(from: &[f32]) -> Self {
        Self(halves(read(from)).map(|half| f64x2_promote_low_f32x4(half)))
    }

    #[inline(always)]
    fn load_f64(from: &[f64]) -> Self {
        Self(read(from))
    }

    #[inline(always)]
    fn scale(self, factor: f64) -> Self {
        Self(self.0.map(|half| f64x2_mul(half, f64x2_splat(factor))))
    }

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self([0, 1].map(|i| f64x2_div(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn square_sum(self, other: Self) -> Self {
        let square = |half| f64x2_mul(half, half);
        Self([0, 1].map(|i| f64x2_add(square(self.0[i]), square(other.0[i]))))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.map(|half| f64x2_sqrt(half)))
    }

    /// The conversion would make NaN zero. So this clamps, by a maximum that keeps its first operand
    /// against NaN, and adds 1.5 · 2^52, around which an `f64`'s low bits are the nearest integer.
    #[inline(always)]
    fn round(self) -> Ints<i32> {
        let [min, max, addend] =
            [i32::MIN.into(), i32::MAX.into(), (3u64 << 51) as f64].map(|x| f64x2_splat(x));
        let [low, high] =
            self.0.map(|half| f64x2_add(f64x2_pmin(max, f64x2_pmax(min, half)), addend));
        Ints::new(i32x4_shuffle::<0, 2, 4, 6>(low, high))
    }
}

#[derive(Clone, Copy)]
struct Sums(v128);

impl ByteSums for Sums {
    const LANES: usize = 16;

    #[inline(always)]
    fn zero() -> Self {
        Self(i32x4_splat(0))
    }

    #[inline(always)]
    fn add_products(self, x: &[i8], w: &[i8]) -> Self {
        let (x, w) = (read(x), read(w));
        let low = i32x4_dot_i16x8(i16x8_extend_low_i8x16(x), i16x8_extend_low_i8x16(w));
        let high = i32x4_dot_i16x8(i16x8_extend_high_i8x16(x), i16x8_extend_high_i8x16(w));
        Self(i32x4_add(self.0, i32x4_add(low, high)))
    }

    #[inline(always)]
    fn totals([a, b, c, d]: [Self; 4]) -> [i32; 4] {
        let pairs =
            |p, q| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(p, q), i32x4_shuffle::<1, 3, 5, 7>(p, q));
        read(&[pairs(pairs(a.0, b.0), pairs(c.0, d.0))])
    }
}
