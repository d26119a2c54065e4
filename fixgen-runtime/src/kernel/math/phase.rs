//! An angle as a *phase*: turns in Q64, where whole turns wrap away.

use crate::kernel::Scaled;
use crate::kernel::generated::fine::TURNS_PER_RADIAN_Q128;
use crate::word::{Word, mul_high_128, mul_low_64};

/// What an angle counts.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Radians,
    Turns,
}

/// The number of quarter turns by which a wave leads the sine.
#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Sine = 0,
    Cosine = 1,
}

impl Unit {
    /// The phase of `raw · 2^-frac`, within 1.5 units.
    #[inline(always)]
    pub(crate) const fn phase_q64(self, raw: i64, frac: u32) -> u64 {
        match self {
            Self::Radians => mul_high_128(raw, TURNS_PER_RADIAN_Q128 >> frac) as u64,
            Self::Turns => (raw as u64) << 1 << (63 - frac),
        }
    }

    /// The phase of `x`. Up to 32 bits, the factor is cut to one word, which costs 2^31 units.
    #[inline(always)]
    pub(crate) const fn rough_phase_q64<I: Word, const F: u32>(self, x: Scaled<I, F>) -> u64 {
        match self {
            Self::Radians if Scaled::<I, F>::NARROW => {
                mul_low_64(x.wide(), (TURNS_PER_RADIAN_Q128 >> 64) as u64 >> F)
            }
            _ => self.phase_q64(x.wide(), F),
        }
    }

    /// The phase of an `x` of up to 32 bits, within 2^17 units. It adds 16 more bits of the factor.
    #[inline(always)]
    pub(super) const fn short_phase_q64<I: Word, const F: u32>(self, x: Scaled<I, F>) -> u64 {
        let more = match self {
            Self::Radians => (TURNS_PER_RADIAN_Q128 >> F >> 48) as u16 as i32,
            Self::Turns => 0,
        };
        self.rough_phase_q64(x).wrapping_add_signed(((x.wide() as i32 >> 16) * more) as i64)
    }
}
