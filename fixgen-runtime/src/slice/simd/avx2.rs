//! The x86-64 backend for AVX2, chosen at run time.
//!
//! A vector is two registers, whose independent instructions hide each other's latency.

use core::arch::asm;
use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::bytes::{plain, read, write};
use super::task::{Abilities, Task};
use super::traits::{ByteSums, Doubles, Simd, Vector};
use crate::word::Raw;

plain!(__m128, __m128i, __m256d, __m256i);

cpufeatures::new!(has_avx2, "avx2");

pub(super) const ABILITIES: Abilities = Abilities::of::<Avx2>();

#[inline]
pub(super) fn is_available() -> bool {
    has_avx2::get()
}

/// # Safety
///
/// The backend must be [available](is_available).
#[target_feature(enable = "avx2")]
pub(super) unsafe fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

/// Calls intrinsics that touch no memory.
macro_rules! avx2 {
    ($($code:tt)*) => {
        // SAFETY: this file's types are private, and leave it only through `run`, which needs AVX2.
        unsafe { $($code)* }
    };
}

/// Evaluates `$code` for `$i` = 0 and 1. A closure would not be compiled for AVX2.
macro_rules! both {
    (|$i:ident| $code:expr) => {
        [both!($i = 0, $code), both!($i = 1, $code)]
    };
    ($i:ident = $index:literal, $code:expr) => {{
        let $i: usize = $index;
        $code
    }};
}

/// Defines methods that are one intrinsic for each lane width.
macro_rules! by_width {
    (|$i:ident, $operand:ident: $type:ty| $register:expr;
        $($name:ident: $($bits:pat => $intrinsic:ident),+;)*
    ) => {$(
        #[inline(always)]
        fn $name(self, $operand: $type) -> Self {
            Self::new(match Self::BITS {
                $($bits => avx2!(both!(|$i| $intrinsic(self.0[$i], $register))),)+
            })
        }
    )*};
}

struct Avx2;

impl Simd for Avx2 {
    type Vector<L: Raw> = Ints<L>;
    type Doubles = Floats;
    type ByteSums = Sums;
    type Buffer<T: Raw> = [T; 32];

    #[inline(always)]
    fn mul_pairs<L: Raw, W: Raw>(a: Ints<L>, b: Ints<L>) -> Ints<W> {
        if Ints::<L>::BITS == 16 {
            return Ints::new(avx2!(both!(|i| _mm256_madd_epi16(a.0[i], b.0[i]))));
        }
        let [even, odd] = a.mul_even_and_odd(b, 0);
        Ints::new(even.add(odd).0)
    }
}

#[derive(Clone, Copy)]
struct Ints<L>([__m256i; 2], PhantomData<L>);

impl<L: Raw> Ints<L> {
    #[inline(always)]
    fn new(registers: [__m256i; 2]) -> Self {
        Self(registers, PhantomData)
    }

    /// Copies each odd 32-bit lane over the even one below it.
    #[inline(always)]
    fn odd(self) -> [__m256i; 2] {
        avx2!(both!(|i| _mm256_shuffle_epi32::<0b11_11_01_01>(self.0[i])))
    }

    /// `self * other + addend` for 32-bit lanes.
    #[inline(always)]
    fn mul_even_and_odd(self, other: Self, addend: i64) -> [Ints<i64>; 2] {
        let even = avx2!(both!(|i| _mm256_mul_epi32(self.0[i], other.0[i])));
        let odd = avx2!(both!(|i| _mm256_mul_epi32(self.odd()[i], other.odd()[i])));
        [Ints::new(even).add(Ints::splat(addend)), Ints::new(odd).add(Ints::splat(addend))]
    }
}

impl<L: Raw> Vector for Ints<L> {
    const LANES: usize = size_of::<Self>() / size_of::<L>();
    const BITS: u32 = 8 * size_of::<L>() as u32;

    #[inline(always)]
    fn splat(value: i64) -> Self {
        let register = avx2!(match Self::BITS {
            16 => _mm256_set1_epi16(value as i16),
            32 => _mm256_set1_epi32(value as i32),
            _ => _mm256_set1_epi64x(value),
        });
        Self::new([register; 2])
    }

    #[inline(always)]
    fn load<T: Raw>(from: &[T]) -> Self {
        let from = &from[..Self::LANES];
        if size_of::<T>() == size_of::<L>() {
            return Self::new(read(from));
        }
        let narrow: [__m128i; 2] = read(from);
        Self::new(avx2!(both!(|i| _mm256_cvtepi16_epi32(narrow[i]))))
    }

    #[inline(always)]
    fn store<T: Raw>(self, to: &mut [T]) {
        let to = &mut to[..Self::LANES];
        if size_of::<T>() == size_of::<L>() {
            return write(self.0, to);
        }
        let interleaved = avx2!(_mm256_packs_epi32(self.0[0], self.0[1]));
        write(avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(interleaved)), to);
    }

    by_width! { |i, other: Self| other.0[i];
        add: 16 => _mm256_add_epi16, 32 => _mm256_add_epi32, _ => _mm256_add_epi64;
        sub: 16 => _mm256_sub_epi16, 32 => _mm256_sub_epi32, _ => _mm256_sub_epi64;
        mul_low_words: _ => _mm256_mul_epi32;
        shl_each: _ => _mm256_sllv_epi32;
        shr_each: _ => _mm256_srlv_epi32;
        mul_low: 16 => _mm256_mullo_epi16, _ => _mm256_mullo_epi32;
        and: _ => _mm256_and_si256;
        or: _ => _mm256_or_si256;
        xor: _ => _mm256_xor_si256;
        eq: 16 => _mm256_cmpeq_epi16, 32 => _mm256_cmpeq_epi32, _ => _mm256_cmpeq_epi64;
        gt: 16 => _mm256_cmpgt_epi16, 32 => _mm256_cmpgt_epi32, _ => _mm256_cmpgt_epi64;
    }

    by_width! { |i, count: u32| _mm_cvtsi32_si128(count as i32);
        shl: 16 => _mm256_sll_epi16, 32 => _mm256_sll_epi32, _ => _mm256_sll_epi64;
        shr: 16 => _mm256_sra_epi16, _ => _mm256_sra_epi32;
        shr_unsigned: 16 => _mm256_srl_epi16, 32 => _mm256_srl_epi32, _ => _mm256_srl_epi64;
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        if Self::BITS == 16 {
            return Self::new(avx2!(both!(|i| _mm256_adds_epi16(self.0[i], other.0[i]))));
        }
        self.add_and_clamp(other)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        if Self::BITS == 16 {
            return Self::new(avx2!(both!(|i| _mm256_subs_epi16(self.0[i], other.0[i]))));
        }
        self.sub_and_clamp(other)
    }

    #[inline(always)]
    fn lookup(self, table: &[i32; 16]) -> Self {
        let halves: [__m256i; 2] = read(table);
        let is_upper = self.shl(28);
        Self::new(avx2!(both!(|i| {
            let [lower, upper] = both!(|half| _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(
                halves[half],
                self.0[i]
            )));
            _mm256_castps_si256(_mm256_blendv_ps(lower, upper, _mm256_castsi256_ps(is_upper.0[i])))
        })))
    }

    #[inline(always)]
    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self) {
        if Self::BITS == 16 {
            let high = Self::new(avx2!(both!(|i| _mm256_mulhi_epi16(self.0[i], other.0[i]))));
            let low = self.mul_low(other);
            let sum = low.add(Self::splat(addend.into()));
            return (high.sub(low.gt_unsigned(sum)), sum);
        }
        let [even, odd] = self.mul_even_and_odd(other, addend.into());
        let odd_low = avx2!(both!(|i| _mm256_shuffle_epi32::<0b10_10_00_00>(odd.0[i])));
        let high = avx2!(both!(|i| _mm256_blend_epi32::<0b1010_1010>(even.odd()[i], odd.0[i])));
        let low = avx2!(both!(|i| _mm256_blend_epi32::<0b1010_1010>(even.0[i], odd_low[i])));
        (Self::new(high), Self::new(low))
    }

    /// Keeps the even and the odd lanes apart until the end, which shortens each step.
    #[inline(always)]
    fn horner<const TERMS: usize>(self, coefficients: &[i32; TERMS]) -> Self {
        let x = [self.0, self.odd()];
        let mut sums = [Self::splat(coefficients[TERMS - 1].into()).0; 2];
        for power in (0..TERMS - 1).rev() {
            sums = both!(|parity| {
                let products = avx2!(both!(|i| _mm256_mul_epi32(sums[parity][i], x[parity][i])));
                Self::new(Self::new(products).odd()).add(Self::splat(coefficients[power].into())).0
            });
        }
        Self::new(avx2!(both!(|i| _mm256_blend_epi32::<0b1010_1010>(sums[0][i], sums[1][i]))))
    }

    /// Adds half a step and 2^47 to each product. Its two middle 16-bit words are then the result,
    /// rounded up at a tie and with the sign bit flipped. Of the outer words, the low one is zero
    /// at a tie and the high one is zero unless the result overflows.
    #[inline(always)]
    fn mul_q16_16(self, other: Self) -> Option<Self> {
        const MIDDLE_THEN_OUTER: [u8; 16] = [2, 3, 4, 5, 10, 11, 12, 13, 0, 1, 6, 7, 8, 9, 14, 15];
        let order = avx2!(opaque(read(&[MIDDLE_THEN_OUTER; 2])));
        let [even, odd] = self.mul_even_and_odd(other, (1 << 47) + (1 << 15));
        avx2! {
            let even = both!(|i| _mm256_shuffle_epi8(even.0[i], order));
            let odd = both!(|i| _mm256_shuffle_epi8(odd.0[i], order));
            let middle = both!(|i| _mm256_unpacklo_epi32(even[i], odd[i]));
            let outer = both!(|i| _mm256_unpackhi_epi32(even[i], odd[i]));
            let tie = both!(|i| _mm256_subs_epu16(_mm256_set1_epi32(1), outer[i]));
            let rounded = Self::new(both!(|i| _mm256_andnot_si256(tie[i], middle[i])));
            let either = _mm256_or_si256(outer[0], outer[1]);
            let fits = _mm256_testz_si256(either, _mm256_set1_epi32(-1 << 16)) != 0;
            fits.then_some(rounded.xor(Self::splat(1 << 31)))
        }
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::new(avx2!(both!(|i| _mm256_blendv_epi8(no.0[i], yes.0[i], self.0[i]))))
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_movemask_epi8(_mm256_or_si256(self.0[0], self.0[1]))) != 0
    }
}

/// Hides a shuffle's order from the compiler, which would trade the one shuffle for several.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut register: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {} */", inout(ymm_reg) register, options(pure, nomem, nostack, preserves_flags))
    };
    register
}

#[derive(Clone, Copy)]
struct Floats([[__m256d; 2]; 2]);

impl Doubles<Ints<i32>> for Floats {
    #[inline(always)]
    fn from_ints(ints: Ints<i32>) -> Self {
        let quarters: [[__m128i; 2]; 2] = read(&ints.0);
        Self(avx2!(both!(|i| both!(|j| _mm256_cvtepi32_pd(quarters[i][j])))))
    }

    #[inline(always)]
    fn load_f32(from: &[f32]) -> Self {
        let quarters: [[__m128; 2]; 2] = read(from);
        Self(avx2!(both!(|i| both!(|j| _mm256_cvtps_pd(quarters[i][j])))))
    }

    #[inline(always)]
    fn load_f64(from: &[f64]) -> Self {
        Self(read(from))
    }

    #[inline(always)]
    fn scale(self, factor: f64) -> Self {
        Self(avx2!(both!(|i| both!(|j| _mm256_mul_pd(self.0[i][j], _mm256_set1_pd(factor))))))
    }

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(avx2!(both!(|i| both!(|j| _mm256_div_pd(self.0[i][j], other.0[i][j])))))
    }

    #[inline(always)]
    fn square_sum(self, other: Self) -> Self {
        Self(avx2!(both!(|i| both!(|j| {
            let (a, b) = (self.0[i][j], other.0[i][j]);
            _mm256_add_pd(_mm256_mul_pd(a, a), _mm256_mul_pd(b, b))
        }))))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx2!(both!(|i| both!(|j| _mm256_sqrt_pd(self.0[i][j])))))
    }

    #[inline(always)]
    fn round(self) -> Ints<i32> {
        let quarters = avx2!(both!(|i| both!(|j| _mm256_cvtpd_epi32(self.0[i][j]))));
        Ints::new(avx2!(both!(|i| _mm256_set_m128i(quarters[i][1], quarters[i][0]))))
    }
}

/// AVX2's byte multiply takes one unsigned operand, and saturates its 16-bit sums of two products.
/// So it is given `|x|` and `w`, or `|x|` and `!w = -w - 1` where `x` is negative. Those sums never
/// saturate, and each product is `x·w + min(x, 0)`, whose second term is this backend's excess.
#[derive(Clone, Copy)]
struct Sums(__m256i);

impl ByteSums for Sums {
    const LANES: usize = 32;

    #[inline(always)]
    fn zero() -> Self {
        Self(avx2!(_mm256_setzero_si256()))
    }

    #[inline(always)]
    fn add_products(self, x: &[i8], w: &[i8]) -> Self {
        let (x, w) = (read(x), read(w));
        avx2! {
            let flipped = _mm256_xor_si256(w, _mm256_cmpgt_epi8(_mm256_setzero_si256(), x));
            let pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(x), flipped);
            Self(_mm256_add_epi32(self.0, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))))
        }
    }

    #[inline(always)]
    fn totals(sums: [Self; 4]) -> [i32; 4] {
        avx2! {
            // Three horizontal adds would be shorter, and slower.
            let [first, second] = both!(|i| {
                let (a, b) = (sums[2 * i].0, sums[2 * i + 1].0);
                _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
            });
            let halves = _mm256_add_epi32(_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second));
            let [low, high] = read(&[halves]);
            read(&[_mm_add_epi32(low, high)])
        }
    }
}
