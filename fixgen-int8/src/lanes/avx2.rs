//! Eight lanes, on x86-64 with AVX2. Its product of bytes saturates, so this multiplies 16 bits.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::operations::{Job, Lanes, padded, store};

cpufeatures::new!(has_avx2, "avx2");

/// Runs `job`, or gives it back if the processor lacks the instructions.
#[inline(always)]
pub(super) fn try_run<J: Job>(job: J) -> Option<J> {
    #[target_feature(enable = "avx2")]
    fn run(job: impl Job) {
        job.run::<Avx2>();
    }
    if !has_avx2::get() {
        return Some(job);
    }
    // SAFETY: the processor has them.
    unsafe { run(job) };
    None
}

macro_rules! avx2 {
    ($($code:tt)*) => {
        // SAFETY: the type leaves this file only through `try_run`. It reinterprets only integers, within their arrays.
        unsafe { $($code)* }
    };
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )*};
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type Element = u16;
    /// The first two of each lane, and the last two.
    type Weights = [__m256i; 2];

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(avx2!(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    fn load_bytes(from: &[i8]) -> Self {
        Self(avx2!(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(transmute::<[i8; 8], i64>(padded(
            from
        ))))))
    }

    #[inline(always)]
    fn load_words(from: &[i32]) -> Self {
        Self(avx2!(transmute::<[i32; 8], __m256i>(padded(from))))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [i8]) {
        avx2! {
            let halves = _mm_packs_epi32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            store(transmute::<i64, [i8; 8]>(_mm_cvtsi128_si64(_mm_packs_epi16(halves, halves))), to);
        }
    }

    #[inline(always)]
    fn store_words(self, to: &mut [i32]) {
        store(avx2!(transmute::<__m256i, [i32; 8]>(self.0)), to);
    }

    binary! {
        add: _mm256_add_epi32;
        sub: _mm256_sub_epi32;
        mul: _mm256_mullo_epi32;
        min: _mm256_min_epi32;
        max: _mm256_max_epi32;
        shl: _mm256_sllv_epi32;
        shr: _mm256_srav_epi32;
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        avx2! {
            let half = _mm256_set1_epi64x(1 << 30);
            let even = _mm256_add_epi64(_mm256_mul_epi32(self.0, other.0), half);
            let odd = _mm256_mul_epi32(_mm256_srli_epi64::<32>(self.0), _mm256_srli_epi64::<32>(other.0));
            let odd = _mm256_slli_epi64::<1>(_mm256_add_epi64(odd, half));
            Self(_mm256_blend_epi32::<0xaa>(_mm256_srli_epi64::<31>(even), odd))
        }
    }

    #[inline(always)]
    unsafe fn weights(from: *const u8) -> [__m256i; 2] {
        // SAFETY: the caller has 32 bytes there, and the processor has AVX2.
        unsafe {
            // Each byte goes to the top of 16 bits, from where a shift extends its sign.
            let bytes = _mm256_loadu_si256(from.cast());
            let first = _mm256_broadcastsi128_si256(_mm_setr_epi16(
                0,
                1 << 8,
                4 << 8,
                5 << 8,
                8 << 8,
                9 << 8,
                12 << 8,
                13 << 8,
            ));
            let last = _mm256_add_epi16(first, _mm256_set1_epi16(2 << 8));
            [
                _mm256_srai_epi16::<8>(_mm256_shuffle_epi8(bytes, first)),
                _mm256_srai_epi16::<8>(_mm256_shuffle_epi8(bytes, last)),
            ]
        }
    }

    #[inline(always)]
    fn add_quad(self, weights: [__m256i; 2], quad: &[u16; 4]) -> Self {
        avx2! {
            let pairs = quad.as_ptr().cast::<i32>();
            let first = _mm256_madd_epi16(weights[0], _mm256_set1_epi32(pairs.read_unaligned()));
            let last = _mm256_madd_epi16(weights[1], _mm256_set1_epi32(pairs.add(1).read_unaligned()));
            Self(_mm256_add_epi32(self.0, _mm256_add_epi32(first, last)))
        }
    }
}
