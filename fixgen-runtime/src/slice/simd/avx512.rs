//! The x86-64 backend for AVX-512, chosen at run time.
//!
//! A comparison is kept as a vector, as the traits ask. The compiler turns it back into a mask.

use core::arch::x86_64::*;
use core::marker::PhantomData;

use super::bytes::{plain, read, write};
use super::task::{Abilities, Task};
use super::traits::{ByteSums, Doubles, Simd, Vector};
use crate::word::Raw;

plain!(__m256, __m512d, __m512i);

cpufeatures::new!(has_avx512, "avx512f", "avx512bw", "avx512cd", "avx512dq");

pub(super) const ABILITIES: Abilities = Abilities::of::<Avx512>();

#[inline]
pub(super) fn is_available() -> bool {
    has_avx512::get()
}

/// # Safety
///
/// The backend must be [available](is_available).
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq")]
pub(super) unsafe fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

/// Calls intrinsics that touch no memory.
macro_rules! avx512 {
    ($($code:tt)*) => {
        // SAFETY: this file's types are private, and leave it only through `run`, which needs AVX-512.
        unsafe { $($code)* }
    };
}

/// Defines methods that are one intrinsic for each lane width, or two for a comparison.
macro_rules! by_width {
    (|$operand:ident: $type:ty| $register:expr;
        $($name:ident: $($bits:pat => $intrinsic:ident $(then $finish:ident)?),+;)*
    ) => {$(
        #[inline(always)]
        fn $name(self, $operand: $type) -> Self {
            Self::new(match Self::BITS {
                $($bits => avx512!($($finish)?($intrinsic(self.0, $register))),)+
            })
        }
    )*};
}

struct Avx512;

impl Simd for Avx512 {
    type Vector<L: Raw> = Ints<L>;
    type Doubles = Floats;
    type ByteSums = Sums;
    type Buffer<T: Raw> = [T; 64];

    #[inline(always)]
    fn mul_pairs<L: Raw, W: Raw>(a: Ints<L>, b: Ints<L>) -> Ints<W> {
        if Ints::<L>::BITS == 16 {
            return Ints::new(avx512!(_mm512_madd_epi16(a.0, b.0)));
        }
        let [even, odd] = a.mul_even_and_odd(b, 0);
        Ints::new(even.add(odd).0)
    }
}

#[derive(Clone, Copy)]
struct Ints<L>(__m512i, PhantomData<L>);

impl<L: Raw> Ints<L> {
    #[inline(always)]
    fn new(register: __m512i) -> Self {
        Self(register, PhantomData)
    }

    /// `self * other + addend` for 32-bit lanes.
    #[inline(always)]
    fn mul_even_and_odd(self, other: Self, addend: i64) -> [Ints<i64>; 2] {
        let (a, b, addend) = (Ints::new(self.0), Ints::new(other.0), Ints::splat(addend));
        let odd = a.shr_unsigned(32).mul_low_words(b.shr_unsigned(32));
        [a.mul_low_words(b).add(addend), odd.add(addend)]
    }

    /// The low (0) or high (1) halves of `even` and `odd`, in turn.
    #[inline(always)]
    fn interleave([even, odd]: [Ints<i64>; 2], half: i64) -> Self {
        const LOW_HALVES: [i32; 16] = [0, 16, 2, 18, 4, 20, 6, 22, 8, 24, 10, 26, 12, 28, 14, 30];
        let order = Ints::<i32>::load(&LOW_HALVES).add(Ints::splat(half));
        Self::new(avx512!(_mm512_permutex2var_epi32(even.0, order.0, odd.0)))
    }
}

impl<L: Raw> Vector for Ints<L> {
    const LANES: usize = size_of::<Self>() / size_of::<L>();
    const BITS: u32 = 8 * size_of::<L>() as u32;

    #[inline(always)]
    fn splat(value: i64) -> Self {
        Self::new(avx512!(match Self::BITS {
            16 => _mm512_set1_epi16(value as i16),
            32 => _mm512_set1_epi32(value as i32),
            _ => _mm512_set1_epi64(value),
        }))
    }

    #[inline(always)]
    fn load<T: Raw>(from: &[T]) -> Self {
        if size_of::<T>() == size_of::<L>() {
            Self::new(read(from))
        } else {
            Self::new(avx512!(_mm512_cvtepi16_epi32(read(from))))
        }
    }

    #[inline(always)]
    fn store<T: Raw>(self, to: &mut [T]) {
        if size_of::<T>() == size_of::<L>() {
            write(self.0, to);
        } else {
            write(avx512!(_mm512_cvtsepi32_epi16(self.0)), to);
        }
    }

    by_width! { |other: Self| other.0;
        add: 16 => _mm512_add_epi16, 32 => _mm512_add_epi32, _ => _mm512_add_epi64;
        sub: 16 => _mm512_sub_epi16, 32 => _mm512_sub_epi32, _ => _mm512_sub_epi64;
        mul_low: 16 => _mm512_mullo_epi16, _ => _mm512_mullo_epi32;
        mul_low_words: _ => _mm512_mul_epi32;
        and: _ => _mm512_and_si512;
        or: _ => _mm512_or_si512;
        xor: _ => _mm512_xor_si512;
        shl_each: _ => _mm512_sllv_epi32;
        shr_each: _ => _mm512_srlv_epi32;
        eq: 16 => _mm512_cmpeq_epi16_mask then _mm512_movm_epi16,
            32 => _mm512_cmpeq_epi32_mask then _mm512_movm_epi32,
            _ => _mm512_cmpeq_epi64_mask then _mm512_movm_epi64;
        gt: 16 => _mm512_cmpgt_epi16_mask then _mm512_movm_epi16,
            32 => _mm512_cmpgt_epi32_mask then _mm512_movm_epi32,
            _ => _mm512_cmpgt_epi64_mask then _mm512_movm_epi64;
    }

    by_width! { |count: u32| _mm_cvtsi32_si128(count as i32);
        shl: 16 => _mm512_sll_epi16, 32 => _mm512_sll_epi32, _ => _mm512_sll_epi64;
        shr: 16 => _mm512_sra_epi16, _ => _mm512_sra_epi32;
        shr_unsigned: 16 => _mm512_srl_epi16, 32 => _mm512_srl_epi32, _ => _mm512_srl_epi64;
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        match Self::BITS {
            16 => Self::new(avx512!(_mm512_adds_epi16(self.0, other.0))),
            _ => self.add_and_clamp(other),
        }
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        match Self::BITS {
            16 => Self::new(avx512!(_mm512_subs_epi16(self.0, other.0))),
            _ => self.sub_and_clamp(other),
        }
    }

    #[inline(always)]
    fn mul_wide(self, other: Self, addend: u32) -> (Self, Self) {
        if Self::BITS == 16 {
            let high = Self::new(avx512!(_mm512_mulhi_epi16(self.0, other.0)));
            let low = self.mul_low(other);
            let sum = low.add(Self::splat(addend.into()));
            return (high.sub(low.gt_unsigned(sum)), sum);
        }
        let products = self.mul_even_and_odd(other, addend.into());
        (Self::interleave(products, 1), Self::interleave(products, 0))
    }

    #[inline(always)]
    fn lookup(self, table: &[i32; 16]) -> Self {
        Self::new(avx512!(_mm512_permutexvar_epi32(self.0, read(table))))
    }

    #[inline(always)]
    fn normalize(self) -> (Self, Self) {
        let zeros = Self::new(avx512!(_mm512_lzcnt_epi32(self.0)));
        (self.shl_each(zeros), zeros)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self::new(avx512!(match Self::BITS {
            16 => _mm512_mask_blend_epi16(_mm512_movepi16_mask(self.0), no.0, yes.0),
            32 => _mm512_mask_blend_epi32(_mm512_movepi32_mask(self.0), no.0, yes.0),
            _ => _mm512_mask_blend_epi64(_mm512_movepi64_mask(self.0), no.0, yes.0),
        }))
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx512!(match Self::BITS {
            16 => _mm512_movepi16_mask(self.0) != 0,
            32 => _mm512_movepi32_mask(self.0) != 0,
            _ => _mm512_movepi64_mask(self.0) != 0,
        })
    }
}

#[derive(Clone, Copy)]
struct Floats([__m512d; 2]);

/// Evaluates `$code` for each half `$i` of the lanes. A closure would not be compiled for AVX-512.
macro_rules! halves {
    (|$i:ident| $code:expr) => {
        avx512!([halves!($i = 0, $code), halves!($i = 1, $code)])
    };
    ($i:ident = $index:literal, $code:expr) => {{
        let $i: usize = $index;
        $code
    }};
}

impl Doubles<Ints<i32>> for Floats {
    #[inline(always)]
    fn from_ints(ints: Ints<i32>) -> Self {
        let halves: [__m256i; 2] = read(&[ints.0]);
        Self(halves!(|i| _mm512_cvtepi32_pd(halves[i])))
    }

    #[inline(always)]
    fn load_f32(from: &[f32]) -> Self {
        let halves: [__m256; 2] = read(from);
        Self(halves!(|i| _mm512_cvtps_pd(halves[i])))
    }

    #[inline(always)]
    fn load_f64(from: &[f64]) -> Self {
        Self(read(from))
    }

    #[inline(always)]
    fn scale(self, factor: f64) -> Self {
        Self(halves!(|i| _mm512_mul_pd(self.0[i], _mm512_set1_pd(factor))))
    }

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(halves!(|i| _mm512_div_pd(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn square_sum(self, other: Self) -> Self {
        Self(halves!(|i| _mm512_fmadd_pd(
            self.0[i],
            self.0[i],
            _mm512_mul_pd(other.0[i], other.0[i])
        )))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(halves!(|i| _mm512_sqrt_pd(self.0[i])))
    }

    #[inline(always)]
    fn round(self) -> Ints<i32> {
        let [low, high] = halves!(|i| _mm512_cvtpd_epi32(self.0[i]));
        Ints::new(avx512!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)))
    }
}

/// As in `avx2.rs`, each product is `x·w + min(x, 0)`, whose second term is the excess.
#[derive(Clone, Copy)]
struct Sums(__m512i);

impl ByteSums for Sums {
    const LANES: usize = 64;

    #[inline(always)]
    fn zero() -> Self {
        Self(avx512!(_mm512_setzero_si512()))
    }

    #[inline(always)]
    fn add_products(self, x: &[i8], w: &[i8]) -> Self {
        let (x, w) = (read(x), read(w));
        avx512! {
            let flipped = _mm512_xor_si512(w, _mm512_movm_epi8(_mm512_movepi8_mask(x)));
            let pairs = _mm512_maddubs_epi16(_mm512_abs_epi8(x), flipped);
            Self(_mm512_add_epi32(self.0, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1))))
        }
    }

    #[inline(always)]
    fn totals(sums: [Self; 4]) -> [i32; 4] {
        let [first, second] = halves!(|i| {
            let (a, b) = (sums[2 * i].0, sums[2 * i + 1].0);
            _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b))
        });
        avx512! {
            let quarters = _mm512_add_epi32(_mm512_unpacklo_epi64(first, second), _mm512_unpackhi_epi64(first, second));
            let [a, b, c, d] = read(&[quarters]);
            read(&[_mm_add_epi32(_mm_add_epi32(a, b), _mm_add_epi32(c, d))])
        }
    }
}
