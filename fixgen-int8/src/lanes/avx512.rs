//! Sixteen lanes, on x86-64 with AVX-512 and its dot products of bytes.

use core::arch::x86_64::*;

use super::operations::{Job, Lanes};

cpufeatures::new!(has_avx512, "avx512f", "avx512bw", "avx512vl", "avx512vnni");

/// Runs `job`, or gives it back if the processor lacks the instructions.
#[inline(always)]
pub(super) fn try_run<J: Job>(job: J) -> Option<J> {
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni")]
    fn run(job: impl Job) {
        job.run::<Avx512>();
    }
    if !has_avx512::get() {
        return Some(job);
    }
    // SAFETY: the processor has them.
    unsafe { run(job) };
    None
}

macro_rules! avx512 {
    ($($code:tt)*) => {
        // SAFETY: the type leaves this file only through `try_run`. Each load and store stays within its slice.
        unsafe { $($code)* }
    };
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx512!($intrinsic(self.0, other.0)))
        }
    )*};
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The lanes that a slice of this `length` has.
#[inline(always)]
fn mask(length: usize) -> u16 {
    if length >= 16 { u16::MAX } else { (1 << length) - 1 }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    const IS_ROOMY: bool = true;
    type Element = u8;
    type Weights = __m512i;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(avx512!(_mm512_set1_epi32(value)))
    }

    #[inline(always)]
    fn load_bytes(from: &[i8]) -> Self {
        avx512! {
            Self(_mm512_cvtepi8_epi32(match from.len() {
                16.. => _mm_loadu_si128(from.as_ptr().cast()),
                length => _mm_maskz_loadu_epi8(mask(length), from.as_ptr()),
            }))
        }
    }

    #[inline(always)]
    fn load_words(from: &[i32]) -> Self {
        Self(avx512!(_mm512_maskz_loadu_epi32(mask(from.len()), from.as_ptr())))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [i8]) {
        avx512! {
            // A store of bytes under a mask is slow on AMD's processors.
            let (bytes, start) = (_mm512_cvtepi32_epi8(self.0), to.as_mut_ptr());
            match to.len() {
                16.. => _mm_storeu_si128(start.cast(), bytes),
                8 => _mm_storeu_si64(start.cast(), bytes),
                length => _mm_mask_storeu_epi8(start, mask(length), bytes),
            }
        }
    }

    #[inline(always)]
    fn store_words(self, to: &mut [i32]) {
        avx512!(_mm512_mask_storeu_epi32(to.as_mut_ptr(), mask(to.len()), self.0));
    }

    binary! {
        add: _mm512_add_epi32;
        sub: _mm512_sub_epi32;
        mul: _mm512_mullo_epi32;
        min: _mm512_min_epi32;
        max: _mm512_max_epi32;
        shl: _mm512_sllv_epi32;
        shr: _mm512_srav_epi32;
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        avx512! {
            let half = _mm512_set1_epi64(1 << 30);
            let even = _mm512_add_epi64(_mm512_mul_epi32(self.0, other.0), half);
            let odd = _mm512_mul_epi32(_mm512_srli_epi64::<32>(self.0), _mm512_srli_epi64::<32>(other.0));
            let odd = _mm512_slli_epi64::<1>(_mm512_add_epi64(odd, half));
            Self(_mm512_mask_blend_epi32(0xaaaa, _mm512_srli_epi64::<31>(even), odd))
        }
    }

    #[inline(always)]
    unsafe fn weights(from: *const u8) -> __m512i {
        // SAFETY: the caller has 64 bytes there.
        unsafe { _mm512_loadu_si512(from.cast()) }
    }

    #[inline(always)]
    fn add_quad(self, weights: __m512i, quad: &[u8; 4]) -> Self {
        Self(avx512!(_mm512_dpbusd_epi32(
            self.0,
            _mm512_set1_epi32(i32::from_le_bytes(*quad)),
            weights
        )))
    }
}
