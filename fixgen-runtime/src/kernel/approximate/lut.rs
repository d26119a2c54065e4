//! `trig = lut`: a straight line between two entries of a table.
//!
//! The sine functions take [`SIN`], or a generated `SIN` or `SIN_QUARTER` in a [`Table`]; the
//! arctangents take [`ATAN`] or a generated `ATAN`.

use fixgen_definitions::Format;

use super::{Unrounded, aligned};
use crate::kernel::generated::approximate::{ATAN_Q30, SIN_QUARTER_Q30};
use crate::kernel::math::{Point, Unit, Wave};
use crate::kernel::{Outcome, Scaled};
use crate::word::mul_32;
use crate::word::small_core::{SHORT_MULTIPLY, rarely};
use crate::word::{Raw, Word};

/// The built-in sine table: 4,096 intervals a turn, of which one quarter is stored.
pub const SIN: Table<'static, i32, 1025> = Table::new(&SIN_QUARTER_Q30, 30);
/// The built-in arctangent table: 4,096 intervals.
pub const ATAN: Table<'static, i32, 4097> = Table::new(&ATAN_Q30, 30);

functions!();

/// Equally spaced samples of a function.
#[derive(Clone, Copy)]
pub struct Table<'a, T, const N: usize> {
    entries: &'a [T; N],
    frac: u32,
}

impl<'a, T: Raw, const N: usize> Table<'a, T, N> {
    /// Of a whole turn of sines only the first quarter is read, so both layouts give the same bits.
    const INTERVALS: usize = if N >= 4 && N.is_power_of_two() { N / 4 } else { N - 1 };

    /// A generated table, whose entries have `frac` fraction bits.
    #[inline(always)]
    pub const fn new(entries: &'a [T; N], frac: u32) -> Self {
        const { assert!(Self::INTERVALS.is_power_of_two(), "a table has 2^n or 2^n + 1 entries") };
        Self { entries, frac }
    }

    #[inline(always)]
    fn sine_and_cosine<I: Word, const F: u32>(
        self,
        x: Scaled<I, F>,
        unit: Unit,
    ) -> (Unrounded, Unrounded) {
        let wave = |wave: Wave| {
            let phase_q64 = unit.rough_phase_q64(x).wrapping_add((wave as u64) << 62);
            // The distance from the nearest zero of the sine, in quarter turns.
            let (position_q63, negative) = if Scaled::<I, F>::NARROW {
                let phase_q32 = (phase_q64.wrapping_add(1 << 31) >> 32) as u32;
                (u64::from(((phase_q32 << 1) as i32).unsigned_abs()) << 32, phase_q32 >> 31 != 0)
            } else {
                (((phase_q64 << 1) as i64).unsigned_abs(), phase_q64 >> 63 != 0)
            };
            if SHORT_MULTIPLY && Scaled::<I, F>::NARROW && size_of::<T>() <= 4 && F <= self.frac {
                let steps = self.interpolate_rounded(position_q63, self.frac - F);
                return Unrounded { size_q61: i64::from(steps) << (61 - F), negative };
            }
            Unrounded { size_q61: self.interpolate_q61(position_q63), negative }
        };
        (wave(Wave::Sine), wave(Wave::Cosine))
    }

    #[inline(always)]
    fn arctangent(self, point: Point, format: Format) -> i64 {
        self.interpolate_q61(if format.width() <= 32 {
            u64::from(point.slope_q32(32)) << 31
        } else {
            let (rise, run) = point.folded();
            ((u128::from(rise) << 63) / u128::from(run)) as u64
        })
    }

    /// The entry at or before `position_q63` in `0..=1`, the rise to the next, and how far that is.
    #[inline(always)]
    fn segment(self, position_q63: u64) -> (i64, i64, u64) {
        let index_bits = const { Self::INTERVALS.ilog2() };
        let entry = |index: usize| -> i64 { self.entries[index.min(Self::INTERVALS)].into() };
        let index = (position_q63 >> (63 - index_bits)) as usize;
        let (start, rise) = (entry(index), entry(index + 1).wrapping_sub(entry(index)));
        (start, rise, position_q63 << 1 << index_bits)
    }

    /// [`Self::interpolate_q61`] in one word, rounded half up to `cut` fewer bits than the entries.
    #[inline(always)]
    fn interpolate_rounded(self, position_q63: u64, cut: u32) -> u32 {
        // With the last entry set apart, no other index needs a clamp.
        let (start, rise, offset_q64) = if position_q63 >> 63 == 0 {
            self.segment(position_q63)
        } else {
            rarely();
            self.segment(1 << 63)
        };
        let step = mul_32(rise as u32, (offset_q64 >> 32) as u32).wrapping_add(1 << 31 << cut);
        (start as u32).wrapping_add((step >> 32) as u32) >> cut
    }

    /// The rising function at `position_q63` in `0..=1`.
    #[inline(always)]
    fn interpolate_q61(self, position_q63: u64) -> i64 {
        let (start, rise, offset_q64) = self.segment(position_q63);
        let step_q61 = if size_of::<T>() <= 4 {
            let step = mul_32(rise as u32, (offset_q64 >> 32) as u32);
            aligned(step as i64, self.frac + 32, 61)
        } else {
            ((rise as u64 as u128 * u128::from(offset_q64)) >> (self.frac + 3)) as i64
        };
        aligned(start, self.frac, 61) + step_q61
    }
}

#[test]
fn one_word_rounds_as_two_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    // As generated in each format, where `Q1_31` saturates its last entry.
    for frac in 0..32 {
        let entry = |index: usize| aligned(SIN_QUARTER_Q30[4 * index].into(), 30, frac);
        let entries: [i32; 257] = core::array::from_fn(|i| entry(i).min(i32::MAX.into()) as i32);
        for table_cut in [0, rng.u32(..=frac)] {
            let (table, kept) = (Table::new(&entries, frac), frac - table_cut);
            for position_q31 in (0..10_000).map(|_| rng.u64(..1 << 31)).chain([0, 1 << 31]) {
                let size_q61 = table.interpolate_q61(position_q31 << 32);
                let steps = (size_q61 + (1 << 60 >> kept)) >> (61 - kept);
                assert_eq!(
                    i64::from(table.interpolate_rounded(position_q31 << 32, table_cut)),
                    steps
                );
            }
        }
    }
}
