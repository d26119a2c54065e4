//! Four lanes, on AArch64.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::operations::{Job, Lanes, padded, store};

/// Runs `job`. The target always has the instructions.
#[inline(always)]
pub(super) fn try_run<J: Job>(job: J) -> Option<J> {
    job.run::<Neon>();
    None
}

macro_rules! neon {
    ($($code:tt)*) => {
        // SAFETY: this file is compiled only for NEON. It reinterprets only integers, within their arrays.
        unsafe { $($code)* }
    };
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(neon!($intrinsic(self.0, other.0)))
        }
    )*};
}

#[derive(Clone, Copy)]
struct Neon(int32x4_t);

impl Lanes for Neon {
    const COUNT: usize = 4;
    const IS_ROOMY: bool = true;
    type Element = u16;
    /// The first two of each lane, and the last two.
    type Weights = [int16x8_t; 2];

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(neon!(vdupq_n_s32(value)))
    }

    #[inline(always)]
    fn load_bytes(from: &[i8]) -> Self {
        neon! {
            let bytes = vreinterpret_s8_s32(vdup_n_s32(transmute::<[i8; 4], i32>(padded(from))));
            Self(vmovl_s16(vget_low_s16(vmovl_s8(bytes))))
        }
    }

    #[inline(always)]
    fn load_words(from: &[i32]) -> Self {
        Self(neon!(transmute::<[i32; 4], int32x4_t>(padded(from))))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [i8]) {
        neon! {
            let halves = vmovn_s32(self.0);
            let word = vget_lane_s32::<0>(vreinterpret_s32_s8(vmovn_s16(vcombine_s16(halves, halves))));
            store(transmute::<i32, [i8; 4]>(word), to);
        }
    }

    #[inline(always)]
    fn store_words(self, to: &mut [i32]) {
        store(neon!(transmute::<int32x4_t, [i32; 4]>(self.0)), to);
    }

    binary! {
        add: vaddq_s32;
        sub: vsubq_s32;
        mul: vmulq_s32;
        min: vminq_s32;
        max: vmaxq_s32;
        shl: vshlq_s32;
        mul_high: vqrdmulhq_s32;
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        Self(neon!(vshlq_s32(self.0, vnegq_s32(counts.0))))
    }

    #[inline(always)]
    unsafe fn weights(from: *const u8) -> [int16x8_t; 2] {
        // SAFETY: the caller has 16 bytes there.
        unsafe {
            let pairs = vreinterpretq_s16_u8(vld1q_u8(from));
            let bytes = vreinterpretq_s8_s16(vcombine_s16(
                vget_low_s16(vuzp1q_s16(pairs, pairs)),
                vget_low_s16(vuzp2q_s16(pairs, pairs)),
            ));
            [vmovl_s8(vget_low_s8(bytes)), vmovl_high_s8(bytes)]
        }
    }

    /// A weight times an element fits 16 bits.
    #[inline(always)]
    fn add_quad(self, weights: [int16x8_t; 2], quad: &[u16; 4]) -> Self {
        neon! {
            let pairs = quad.as_ptr().cast::<i32>();
            let first = vmulq_s16(weights[0], vreinterpretq_s16_s32(vdupq_n_s32(pairs.read_unaligned())));
            let last = vmulq_s16(weights[1], vreinterpretq_s16_s32(vdupq_n_s32(pairs.add(1).read_unaligned())));
            Self(vpadalq_s16(vpadalq_s16(self.0, first), last))
        }
    }
}
