//! Sine, arctangent, exponential, logarithm and root in 128-bit words. The first stage of every
//! function is built from these. An error budget leaves out what adds up to less than a hundredth of it.

use super::estimate::{Estimate, POWER_FRAC};
use crate::kernel::generated::coarse::FAST_RSQRT_DROP_Q30;
use crate::kernel::generated::consts::{LN_2_Q124, PI_Q124};
use crate::kernel::generated::fine::INVERSE_Q16;
use crate::kernel::generated::long::{
    ATAN_Q124, EVEN_INVERSES_Q128, EXP2_Q123, INVERSE_FACTORIALS_Q128, LN_Q126, ODD_INVERSES_Q128,
    SIN_Q126,
};
use crate::kernel::math::polynomial::portable_piecewise_q30;
use crate::word::round::wide;
use crate::word::{U256, joined, mul_64, mul_high_64, rough_mul_high_128 as mul, signed_mul_64};

/// `c[0] ± c[1]·x + c[2]·x² ± …` in Q128, for a small `x` and coefficients that fall from ½ or less.
///
/// Only the first `WIDE` terms take two words. The rest is off by `2.6 · 2^-64 · x^WIDE`: a unit
/// each for a cut coefficient and a cut product, half for the cut `x`, and little from later terms.
#[inline(always)]
fn series<const WIDE: usize, const TERMS: usize>(
    coefficients: [u128; TERMS],
    x_q128: u128,
    alternate: bool,
) -> u128 {
    let (head, tail) = coefficients.split_at(WIDE);
    let tail_q64 = tail.iter().rev().fold(0, |sum: u64, coefficient| {
        let term = (mul_64(sum, (x_q128 >> 64) as u64) >> 64) as u64;
        let coefficient = (coefficient >> 64) as u64;
        if alternate { coefficient - term } else { coefficient + term }
    });
    head.iter().rev().fold(joined(tail_q64, 0), |sum, coefficient| {
        if alternate { coefficient - mul(sum, x_q128) } else { coefficient + mul(sum, x_q128) }
    })
}

/// An angle, split into the middle `a` of one of 512 segments of a turn and the distance `d` from it.
#[derive(Clone, Copy)]
pub(super) struct Angle {
    /// The index of the segment, then whether the angle is past its middle.
    half_segment: u32,
    sin_d_q128: u128,
    versine_d_q128: u128,
}

impl Angle {
    /// From turns in Q128, where whole turns wrap away.
    #[inline(always)]
    pub(super) fn new(phase_q128: u128) -> Self {
        let [f2, f3, f4, f5, f6, f7, f8, f9, ..] = INVERSE_FACTORIALS_Q128;
        let before_middle = (!phase_q128 << 9) as i128 >> 127;
        let turns_q131 = (phase_q128 ^ before_middle as u128) << 10 >> 7;
        let d = mul(turns_q131, PI_Q124 << 2);
        let square = mul(d, d);
        Self {
            half_segment: (phase_q128 >> 118) as u32,
            sin_d_q128: d - mul(d, mul(square, series::<0, 4>([f3, f5, f7, f9], square, true))),
            versine_d_q128: mul(square, series::<1, 4>([f2, f4, f6, f8], square, true)),
        }
    }

    /// The sine, some `quarters` of a turn further on: `sin a + cos a · sin d - sin a · (1 - cos d)`.
    ///
    /// With `d <= π / 512`, the series of `sin d` is off by `2.6 · 2^-64 · d³ = 2^-84.6`.
    #[inline(always)]
    pub(super) fn sin(self, quarters: u32) -> Estimate {
        let half_segment = self.half_segment + (quarters << 8);
        let mirrored = half_segment ^ (half_segment >> 8 & 1).wrapping_neg();
        let segment = (mirrored >> 1) as usize % 128;
        let (sin_a, cos_a) = (SIN_Q126[segment], SIN_Q126[127 - segment]);
        let rise = wide::signed(mul(cos_a, self.sin_d_q128), mirrored & 1 == 0);
        let value = (sin_a - mul(sin_a, self.versine_d_q128)) as i128 + rise;
        Estimate { value, frac: 126, error: 1 << 42 }.negated_if(half_segment >> 9 & 1 == 1)
    }
}

/// The angle of the point `(x, y)`, which is not the origin.
///
/// It mirrors the point into the first octant and turns it back by `atan(j / 128)`. That leaves a
/// slope `u` within 2^-8 of zero, whose series is off by `2.6 · 2^-64 · u³ + u^11 / 11 = 2^-86.5`.
#[inline]
pub(super) fn point_angle(y: i128, x: i128) -> Estimate {
    let (rise, run) = (y.unsigned_abs(), x.unsigned_abs());
    let zeros = (rise | run).leading_zeros();
    // Each side gives up 8 bits, to leave room for the turn.
    let (small, large) = (rise.min(run) << zeros >> 8, rise.max(run) << zeros >> 8);
    let (rough_small, rough_large) = ((small >> 96) as u32, (large >> 96) as u32);
    let j = u128::from((rough_small * 128 + rough_large / 2) / rough_large).min(128);
    let turned_rise = (small << 7) as i128 - (large * j) as i128;
    let u = U256 { high: turned_rise.unsigned_abs(), low: 0 }.over((large << 7) + small * j);
    let ([third, fifth, seventh, ninth, ..], square) = (ODD_INVERSES_Q128, mul(u, u));
    let rest =
        u - mul(u, mul(square, series::<0, 4>([third, fifth, seventh, ninth], square, true)));
    let image = ATAN_Q124[j as usize] as i128 + wide::signed(rest >> 4, turned_rise < 0);
    let pi = PI_Q124 as i128;
    let in_quadrant = if rise > run { pi / 2 - image } else { image };
    let value = if x < 0 { pi - in_quadrant } else { in_quadrant };
    Estimate { value, frac: 124, error: 1 << 38 }.negated_if(y < 0)
}

/// The fraction bits of the exponent that [`power_of_two`] takes.
pub(super) const EXPONENT_FRAC: u32 = 119;

/// `2^t = 2^k · 2^(j/128) · e^r` with `r` in `0..ln 2 / 128`, for a `t` good to 3 units.
///
/// Error, in units of `2^(k - 123)`: the series' arithmetic 416 and tail 28, `t` 67, the rest 5.
#[inline(always)]
pub(super) fn power_of_two(t_q119: i128) -> Estimate {
    let entry = EXP2_Q123[(t_q119 >> 112) as usize % 128];
    let r = mul((t_q119 as u128) << 16 >> 7, LN_2_Q124 << 4);
    let growth = r + mul(mul(r, r), series::<5, 10>(INVERSE_FACTORIALS_Q128, r, false));
    let frac = POWER_FRAC - (t_q119 >> EXPONENT_FRAC) as i32;
    Estimate { value: (entry + mul(entry, growth)) as i128, frac, error: 1 << 10 }
}

/// `ln m` in Q126 for an `m` in `1..2`, as `ln(1 + u) - ln c`: a short `c` from a table brings
/// `m · c = 1 + u` within 2^-8 of 1.
///
/// Error, in units of 2^-120: the cut mantissa 4, and the odd powers 2.9.
#[inline(always)]
pub(super) fn ln_of_mantissa_q126(mantissa_q127: u128) -> u128 {
    let segment = (mantissa_q127 >> 120) as usize % 128;
    // In Q134, the 1 of the product falls off the top.
    let u_q134 = (mantissa_q127 >> 9).wrapping_mul(INVERSE_Q16[segment].into()) as i128;
    let u = u_q134.unsigned_abs() >> 6;
    let square = mul(u, u);
    let odd = u + mul(mul(u, square), series::<2, 6>(ODD_INVERSES_Q128, square, false));
    let even = mul(square, series::<3, 7>(EVEN_INVERSES_Q128, square, false));
    let rest_q126 = (wide::signed(odd, u_q134 < 0) - even as i128) >> 2;
    LN_Q126[segment].saturating_add_signed(rest_q126)
}

/// The root of a positive integer `4^half_order · m`, with `m` in `1..4`.
#[derive(Clone, Copy)]
pub(super) struct Root {
    /// `√m`, within 2^-106.
    pub(super) mantissa_q126: u128,
    /// `1 / √m`, within a relative 2^-54.
    pub(super) inverse_q62: i64,
    pub(super) half_order: u32,
}

impl Root {
    /// A table gives `y = 1 / √m` within 2^-18.6. With `e = 1 - m·y²`, `y · (1 + e/2 + 3e²/8)` is
    /// then good to `5e³/16`. A Newton step on `s = m·y` leaves 1.5 times the square of that.
    #[inline(always)]
    pub(super) const fn of(square: U256) -> Self {
        let (m_q126, half_order) = split_square(square);
        let m_q62 = (m_q126 >> 64) as u64;
        let guess_q30 = rough_inverse_root_q30(m_q62) as u64;
        let e_q64 = ((mul_64(m_q62, guess_q30 * guess_q30) >> 58) as i64).wrapping_neg();
        let gain_q64 = (e_q64 >> 1) + ((3 * mul_high_64(e_q64, e_q64)) >> 3);
        let guess_q62 = (guess_q30 << 32) as i64;
        let inverse_q62 = guess_q62 + mul_high_64(guess_q62, gain_q64);
        let root_q62 = (mul_64(m_q62, inverse_q62 as u64) >> 62) as u64;
        let rest_q112 = ((m_q126 >> 2).wrapping_sub(mul_64(root_q62, root_q62)) >> 12) as i64;
        let step_q126 = signed_mul_64(rest_q112, inverse_q62) >> 49;
        let mantissa_q126 = joined(root_q62, 0).wrapping_add_signed(step_q126);
        Self { mantissa_q126, inverse_q62, half_order }
    }
}

/// The top 128 bits of the `m` of [`Root`], and its `half_order`.
#[inline(always)]
pub(super) const fn split_square(square: U256) -> (u128, u32) {
    if square.high == 0 {
        let zeros = square.low.leading_zeros() & 126;
        (square.low << zeros, 63 - zeros / 2)
    } else {
        let zeros = square.high.leading_zeros() & 126;
        (square.high << zeros | square.low >> 1 >> (127 - zeros), 127 - zeros / 2)
    }
}

/// `1 / √m` within a relative 2.5e-6, for an `m` in `1..4`. The table's position is the low bit of
/// the exponent of `m`, then its mantissa.
#[inline(always)]
pub(super) const fn rough_inverse_root_q30(m_q62: u64) -> u32 {
    let position_q32 = if m_q62 >> 63 == 1 { m_q62 >> 32 } else { m_q62 >> 31 ^ 1 << 31 } as u32;
    ((1 << 30) - portable_piecewise_q30(&FAST_RSQRT_DROP_Q30, position_q32)) as u32
}
