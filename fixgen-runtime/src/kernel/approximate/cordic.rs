//! `trig = cordic`: rotations by `±atan 2^-i`, with shifts and additions only.
//!
//! Every function takes [`BUILT_IN`], or generated `CORDIC_ANGLES` and `CORDIC_GAIN` in a [`Table`].

use fixgen_definitions::Format;

use super::{Unrounded, aligned};
use crate::kernel::generated::approximate::{CORDIC_ANGLES_Q61, CORDIC_GAIN_Q61};
use crate::kernel::generated::consts::PI_Q124;
use crate::kernel::math::{Point, Unit};
use crate::kernel::{Outcome, Scaled};
use crate::word::{Raw, Word};

/// The built-in angles, of which a format uses three more than it has fraction bits.
pub const BUILT_IN: Table<'static, i64, 61> =
    Table { extra_rounds: 3, ..Table::new(&CORDIC_ANGLES_Q61, CORDIC_GAIN_Q61, 61) };

functions!();

/// The angle of each round, and the length that a vector must start with to end at 1.
#[derive(Clone, Copy)]
pub struct Table<'a, T, const N: usize> {
    angles: &'a [T; N],
    gain: T,
    frac: u32,
    /// The most rounds that are run beyond one per fraction bit.
    extra_rounds: u32,
}

/// Up to here, a 32-bit word leaves seven guard bits.
const SHORT_MAX_FRAC: u32 = 22;

/// Turns `(x, y)` each round, and takes the turn from `z`: toward `y = 0` when `vectoring`, else
/// toward `z = 0`. All three come and go in Q61, and are worked on in `$word`.
macro_rules! rounds {
    ($name:ident, $word:ty) => {
        #[inline(always)]
        fn $name(self, rounds: usize, vectoring: bool, start_q61: [i64; 3]) -> [i64; 3] {
            const FRAC: u32 = <$word>::BITS - 3;
            let [mut x, mut y, mut z] = start_q61.map(|value| aligned(value, 61, FRAC) as $word);
            for (round, &angle) in self.angles.iter().take(rounds.min(FRAC as usize)).enumerate() {
                let clockwise = (if vectoring { !y } else { z }) >> (<$word>::BITS - 1);
                let directed = |value: $word| (value ^ clockwise) - clockwise;
                (x, y) = (x - directed(y >> round), y + directed(x >> round));
                z -= directed(aligned(angle.into(), self.frac, FRAC) as $word);
            }
            [x, y, z].map(|value| aligned(value.into(), FRAC, 61))
        }
    };
}

impl<'a, T: Raw, const N: usize> Table<'a, T, N> {
    /// Generated angles and their gain, with `frac` fraction bits. Each angle is one round.
    #[inline(always)]
    pub const fn new(angles: &'a [T; N], gain: T, frac: u32) -> Self {
        Self { angles, gain, frac, extra_rounds: N as u32 }
    }

    rounds!(short_rounds, i32);
    rounds!(long_rounds, i64);

    #[inline(always)]
    fn run(self, frac: u32, vectoring: bool, start_q61: [i64; 3]) -> [i64; 3] {
        let rounds = (frac + self.extra_rounds) as usize;
        if frac <= SHORT_MAX_FRAC {
            self.short_rounds(rounds, vectoring, start_q61)
        } else {
            self.long_rounds(rounds, vectoring, start_q61)
        }
    }

    #[inline(always)]
    fn sine_and_cosine<I: Word, const F: u32>(
        self,
        x: Scaled<I, F>,
        unit: Unit,
    ) -> (Unrounded, Unrounded) {
        let (quadrant, angle_q61) = match unit {
            Unit::Radians => reduce_radians(x),
            Unit::Turns => reduce_turns(x),
        };
        let [cos, sin, _] =
            self.run(F, false, [aligned(self.gain.into(), self.frac, 61), 0, angle_q61]);
        let (sin, cos) = if quadrant & 1 == 0 { (sin, cos) } else { (cos, sin) };
        // The last round can overshoot an axis; a sine past 1 would put `acos` out of its domain.
        let signed =
            |size: i64, negative: bool| Unrounded { size_q61: size.clamp(0, 1 << 61), negative };
        (signed(sin, (quadrant & 2 != 0) != x.is_negative()), signed(cos, (quadrant + 1) & 2 != 0))
    }

    #[inline(always)]
    fn arctangent(self, point: Point, format: Format) -> i64 {
        let (rise, run) = point.folded();
        // Sides below 1 leave room for the rounds to lengthen the vector by 1.65·√2.
        let side_q61 = |side: u64| (side << run.leading_zeros() >> 3) as i64;
        let [.., angle_q61] = self.run(format.frac_bits, true, [side_q61(run), side_q61(rise), 0]);
        if rise == 0 { 0 } else { angle_q61.max(0) }
    }
}

/// The quadrant of `|x|` and the angle into it in Q61, by long division with as many guard bits as
/// the format is wide.
#[inline(always)]
fn reduce_radians<I: Word, const F: u32>(x: Scaled<I, F>) -> (u32, i64) {
    macro_rules! divide {
        ($word:ty) => {{
            let frac = <$word>::BITS - Scaled::<I, F>::INT_BITS;
            let mut rest = <$word>::from(x.wide().unsigned_abs()) << (frac - F);
            let (mut quarters, mut multiple) =
                (0u32, (PI_Q124 << 1 >> (128 - <$word>::BITS)) as $word);
            for _ in 1..Scaled::<I, F>::INT_BITS {
                let fits = rest >= multiple;
                rest -= if fits { multiple } else { 0 };
                (quarters, multiple) = (quarters << 1 | u32::from(fits), multiple >> 1);
            }
            (
                quarters & 3,
                (if frac >= 61 { rest >> (frac - 61) } else { rest << (61 - frac) }) as i64,
            )
        }};
    }
    if Scaled::<I, F>::NARROW { divide!(u64) } else { divide!(u128) }
}

/// The quadrant of `|x|` and the angle into it in Q61, by long multiplication.
#[inline(always)]
fn reduce_turns<I: Word, const F: u32>(x: Scaled<I, F>) -> (u32, i64) {
    let phase_q64 = x.wide().unsigned_abs() << 1 << (63 - F);
    let (mut angle_q61, mut bits, mut weight_q61) = (0, phase_q64 << 2, (PI_Q124 >> 65) as i64);
    for _ in 2..F {
        angle_q61 += weight_q61 & (bits as i64 >> 63);
        (bits, weight_q61) = (bits << 1, weight_q61 >> 1);
    }
    ((phase_q64 >> 62) as u32, angle_q61)
}
