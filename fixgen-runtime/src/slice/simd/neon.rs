//! The AArch64 backend.

use core::arch::aarch64::*;
use core::marker::PhantomData;

use super::bytes::{Plain, plain, read, write};
use super::task::{Abilities, Task};
use super::traits::{ByteSums, Doubles, Simd, Vector};
use crate::word::Raw;

plain!(int8x16_t, int16x4_t, int16x8_t, int32x4_t, int64x2_t, float32x4_t, float64x2_t);
plain!(uint8x16x4_t, uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t);

pub(super) const ABILITIES: Abilities = Abilities::of::<Neon>();

/// Every processor of the targets for which this file is compiled has NEON.
#[inline]
pub(super) fn is_available() -> bool {
    true
}

/// # Safety
///
/// The backend must be [available](is_available).
#[inline]
pub(super) unsafe fn run<T: Task>(task: T) -> T::Output {
    task.run::<Neon>()
}

/// Calls intrinsics that touch no memory.
macro_rules! neon {
    ($($code:tt)*) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $($code)* }
    };
}

/// Defines methods that are one intrinsic for each lane width.
macro_rules! by_width {
    (|$operand:ident: $type:ty| $vector:expr;
        $($name:ident: $($bits:pat => $intrinsic:ident),+;)*
    ) => {$(
        #[inline(always)]
        fn $name(self, $operand: $type) -> Self {
            match Self::BITS {
                $($bits => Self::new(neon!($intrinsic(self.view(), $vector.view()))),)+
            }
        }
    )*};
}

struct Neon;

impl Simd for Neon {
    type Vector<L: Raw> = Ints<L>;
    type Doubles = Floats;
    type ByteSums = Sums;
    type Buffer<T: Raw> = [T; 16];
    /// A scalar product takes just two instructions.
    const LONG_PRODUCTS: bool = false;

    #[inline(always)]
    fn mul_pairs<L: Raw, W: Raw>(a: Ints<L>, b: Ints<L>) -> Ints<W> {
        let [first, second] = a.mul_halves::<W>(b);
        first.add(second)
    }
}

#[derive(Clone, Copy)]
struct Ints<L>(uint8x16_t, PhantomData<L>);

impl<L: Raw> Ints<L> {
    #[inline(always)]
    fn new(register: impl Plain) -> Self {
        Self(read(&[register]), PhantomData)
    }

    /// The register, in the type that an intrinsic wants.
    #[inline(always)]
    fn view<R: Plain>(self) -> R {
        read(&[self.0])
    }

    /// The products of the first and of the second half of the lanes, in lanes twice as wide.
    #[inline(always)]
    fn mul_halves<W: Raw>(self, other: Self) -> [Ints<W>; 2] {
        neon!(if Self::BITS == 16 {
            let (a, b) = (self.view(), other.view());
            [vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)].map(Ints::new)
        } else {
            let (a, b) = (self.view(), other.view());
            [vmull_s32(vget_low_s32(a), vget_low_s32(b)), vmull_high_s32(a, b)].map(Ints::new)
        })
    }

    /// [`Vector::mul_wide`] through lanes `W`.
    #[inline(always)]
    fn mul_wide_in<W: Raw>(self, other: Self, addend: u32) -> (Self, Self) {
        let addend = Ints::<W>::splat(addend.into());
        let [first, second] = self.mul_halves(other).map(|half| Self::new(half.add(addend).0));
        (first.odd_lanes(second), first.even_lanes(second))
    }

    by_width! { |other: Self| other;
        even_lanes: 16 => vuzp1q_s16, _ => vuzp1q_s32;
        odd_lanes: 16 => vuzp2q_s16, _ => vuzp2q_s32;
    }
}

impl<L: Raw> Vector for Ints<L> {
    const LANES: usize = size_of::<Self>() / size_of::<L>();
    const BITS: u32 = 8 * size_of::<L>() as u32;

    #[inline(always)]
    fn splat(value: i64) -> Self {
        neon!(match Self::BITS {
            16 => Self::new(vdupq_n_s16(value as i16)),
            32 => Self::new(vdupq_n_s32(value as i32)),
            _ => Self::new(vdupq_n_s64(value)),
        })
    }

    #[inline(always)]
    fn load<T: Raw>(from: &[T]) -> Self {
        if size_of::<T>() == size_of::<L>() {
            Self(read(from), PhantomData)
        } else {
            Self::new(neon!(vmovl_s16(read(from))))
        }
    }

    #[inline(always)]
    fn store<T: Raw>(self, to: &mut [T]) {
        if size_of::<T>() == size_of::<L>() {
            write(self.0, to);
        } else {
            write(neon!(vqmovn_s32(self.view())), to);
        }
    }

    by_width! { |other: Self| other;
        add: 16 => vaddq_s16, 32 => vaddq_s32, _ => vaddq_s64;
        sub: 16 => vsubq_s16, 32 => vsubq_s32, _ => vsubq_s64;
        saturating_add: 16 => vqaddq_s16, 32 => vqaddq_s32, _ => vqaddq_s64;
        saturating_sub: 16 => vqsubq_s16, 32 => vqsubq_s32, _ => vqsubq_s64;
        and: _ => vandq_u8;
        or: _ => vorrq_u8;
        xor: _ => veorq_u8;
        eq: 16 => vceqq_s16, 32 => vceqq_s32, _ => vceqq_s64;
        gt: 16 => vcgtq_s16, 32 => vcgtq_s32, _ => vcgtq_s64;
        gt_unsigned: 16 => vcgtq_u16, 32 => vcgtq_u32, _ => vcgtq_u64;
        shl_each: _ => vshlq_s32;
    }

    by_width! { |count: u32| Self::splat(count.into());
        shl: 16 => vshlq_s16, 32 => vshlq_s32, _ => vshlq_s64;
    }

    by_width! { |count: u32| Self::splat(-i64::from(count));
        shr: 16 => vshlq_s16, _ => vshlq_s32;
        shr_unsigned: 16 => vshlq_u16, 32 => vshlq_u32, _ => vshlq_u64;
    }

    #[inline(always)]
    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self) {
        match Self::BITS {
            16 => self.mul_wide_in::<i32>(other, addend),
            _ => self.mul_wide_in::<i64>(other, addend),
        }
    }

    #[inline(always)]
    fn mul_low_words(self, other: Self) -> Self {
        Self::new(neon!(vmull_s32(vmovn_s64(self.view()), vmovn_s64(other.view()))))
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        Self::new(neon!(vshlq_u32(self.view(), vnegq_s32(counts.view()))))
    }

    #[inline(always)]
    fn lookup(self, table: &[i32; 16]) -> Self {
        let index = self.and(Self::splat(15)).view();
        let bytes = Self::new(neon!(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), index, 0x0404_0404)));
        Self::new(neon!(vqtbl4q_u8(read(table), bytes.0)))
    }

    #[inline(always)]
    fn normalize(self) -> (Self, Self) {
        let zeros = Self::new(neon!(vclzq_s32(self.view())));
        (self.shl_each(zeros), zeros)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::new(neon!(vbslq_u8(self.0, yes.0, no.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        neon!(vmaxvq_u32(self.view())) != 0
    }
}

#[derive(Clone, Copy)]
struct Floats([float64x2_t; 2]);

impl Doubles<Ints<i32>> for Floats {
    #[inline(always)]
    fn from_ints(ints: Ints<i32>) -> Self {
        let wide = neon!([vmovl_s32(vget_low_s32(ints.view())), vmovl_high_s32(ints.view())]);
        Self(wide.map(|half| neon!(vcvtq_f64_s64(half))))
    }

    #[inline(always)]
    fn load_f32(from: &[f32]) -> Self {
        let singles = read(from);
        Self(neon!([vcvt_f64_f32(vget_low_f32(singles)), vcvt_high_f64_f32(singles)]))
    }

    #[inline(always)]
    fn load_f64(from: &[f64]) -> Self {
        Self(read(from))
    }

    #[inline(always)]
    fn scale(self, factor: f64) -> Self {
        Self(self.0.map(|half| neon!(vmulq_n_f64(half, factor))))
    }

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self([0, 1].map(|i| neon!(vdivq_f64(self.0[i], other.0[i]))))
    }

    #[inline(always)]
    fn square_sum(self, other: Self) -> Self {
        Self(
            [0, 1]
                .map(|i| neon!(vfmaq_f64(vmulq_f64(self.0[i], self.0[i]), other.0[i], other.0[i]))),
        )
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.map(|half| neon!(vsqrtq_f64(half))))
    }

    /// NEON's conversion makes NaN zero, so this rounds by adding 1.5 · 2^52 instead. Around that
    /// number the `f64`s are the integers, and their bits count them: the sum's bits, less those of
    /// the addend, are the result. For NaN, infinity and any `|x| >= 2^51`, that difference is at
    /// least 2^51 in magnitude, so narrowing it saturates.
    #[inline(always)]
    fn round(self) -> Ints<i32> {
        let addend = neon!(vdupq_n_f64((3u64 << 51) as f64));
        let bits = |doubles| neon!(vreinterpretq_s64_f64(doubles));
        let [low, high] =
            self.0.map(|half| neon!(vsubq_s64(bits(vaddq_f64(half, addend)), bits(addend))));
        Ints::new(neon!(vqmovn_high_s64(vqmovn_s64(low), high)))
    }
}

#[derive(Clone, Copy)]
struct Sums(int32x4_t);

impl ByteSums for Sums {
    const LANES: usize = 16;

    #[inline(always)]
    fn zero() -> Self {
        Self(neon!(vdupq_n_s32(0)))
    }

    #[inline(always)]
    fn add_products(self, x: &[i8], w: &[i8]) -> Self {
        let (x, w) = (read(x), read(w));
        neon! {
            let sums = vpadalq_s16(self.0, vmull_s8(vget_low_s8(x), vget_low_s8(w)));
            Self(vpadalq_s16(sums, vmull_high_s8(x, w)))
        }
    }

    #[inline(always)]
    fn totals([a, b, c, d]: [Self; 4]) -> [i32; 4] {
        read(&[neon!(vpaddq_s32(vpaddq_s32(a.0, b.0), vpaddq_s32(c.0, d.0)))])
    }
}
