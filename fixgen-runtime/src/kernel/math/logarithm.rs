//! Logarithms, from a split into `2^doublings · m` with `m` in `1..2`.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::estimate::Estimate;
use super::fine_kernels::fine_ln;
use super::polynomial::piecewise_q30;
use super::stages::{COARSE_MAX_FRAC, Steps, ends_at_fine, first_or_later, rounded, staged};
use crate::kernel::basic::by_zero;
use crate::kernel::generated::consts::{LN_2_Q124, LOG2_E_Q124, LOG10_2_Q124, LOG10_E_Q124};
use crate::kernel::generated::fine::INVERSE_Q16;
use crate::kernel::generated::{coarse, fine, wide};
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::{Word, mul_high_64, normalize_32, normalize_64};

/// `ln x`.
#[inline]
pub(crate) fn ln<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    logarithm("ln", x.wide().into(), Base::E)
}

/// `ln(1 + x)`.
#[inline]
pub(crate) fn ln_1p<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    logarithm("ln_1p", i128::from(x.wide()) + (1 << F), Base::E)
}

/// `log₂ x`.
#[inline]
pub(crate) fn log2<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    logarithm("log2", x.wide().into(), Base::Two)
}

/// `log₁₀ x`.
#[inline]
pub(crate) fn log10<I: Word, const F: u32>(x: Scaled<I, F>) -> Outcome<Scaled<I, F>> {
    logarithm("log10", x.wide().into(), Base::Ten)
}

/// `ln x / ln base`.
#[inline]
pub(crate) fn log<I: Word, const F: u32>(
    x: Scaled<I, F>,
    base: Scaled<I, F>,
) -> Outcome<Scaled<I, F>> {
    let (x, base) = (x.wide(), base.wide());
    let sign_of_ln = |raw: i64| i128::from(raw).cmp(&(1 << F)) as i64;
    if base <= 0 {
        Scaled::failed("log", ErrorKind::Domain, Scaled::ZERO)
    } else if x <= 0 {
        Scaled::failed(
            "log",
            ErrorKind::Domain,
            if sign_of_ln(base) < 0 { Scaled::MAX } else { Scaled::MIN },
        )
    } else if sign_of_ln(base) == 0 {
        by_zero("log", sign_of_ln(x))
    } else {
        rounded("log", |format| ratio_steps(x, base, format))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    E,
    Two,
    Ten,
}

impl Base {
    /// The logarithms to this base of 2 in Q56, rounded, and of e in Q62.
    #[inline(always)]
    const fn factors(self) -> (i64, i64) {
        let (of_two, of_e) = match self {
            Self::E => (LN_2_Q124, 1 << 124),
            Self::Two => (1 << 124, LOG2_E_Q124),
            Self::Ten => (LOG10_2_Q124, LOG10_E_Q124),
        };
        (((of_two >> 67) as i64 + 1) >> 1, (of_e >> 62) as i64)
    }

    /// The logarithm to this base of `2^doublings · m`, from `ln m`.
    #[inline(always)]
    const fn join_q56(self, doublings: i64, ln_q62: i64) -> i64 {
        let (of_two_q56, of_e_q62) = self.factors();
        doublings * of_two_q56 + (mul_high_64(ln_q62, of_e_q62) >> 4)
    }
}

/// `raw` may be one bit wider than the format.
#[inline(always)]
fn logarithm<I: Word, const F: u32>(
    operation: &'static str,
    raw: i128,
    base: Base,
) -> Outcome<Scaled<I, F>> {
    if raw <= 0 {
        return Scaled::failed(operation, ErrorKind::Domain, Scaled::MIN);
    }
    let raw = raw as u64;
    let later = move |format| log_steps(raw, format, base);
    if const { F > COARSE_MAX_FRAC && F <= MEDIUM_MAX_FRAC } {
        return first_or_later(operation, medium_log(raw, F, base).settle(F), later);
    }
    staged(operation, || coarse_log(raw, Scaled::<I, F>::FORMAT, base).settle(F), later)
}

#[inline(always)]
fn log_steps(raw: u64, format: Format, base: Base) -> Steps {
    fine_log(raw, format.frac_bits, base)
        .trusted_if(ends_at_fine(format))
        .settle(format.frac_bits)
        .map_or_else(|| wide_log_steps(raw, format, base), Steps::from)
}

#[cold]
fn wide_log_steps(raw: u64, format: Format, base: Base) -> Steps {
    refine_wide!(format, log_ball(raw, format, base))
}

pub(super) fn log_ball<const N: usize>(raw: u64, format: Format, base: Base) -> Ball<N> {
    let ln = Ball::unsigned(raw.into(), format.frac_bits as i32).ln();
    match base {
        Base::E => ln,
        Base::Two => ln * Ball::constant(&wide::LOG2_E),
        Base::Ten => ln * Ball::constant(&wide::LOG10_E),
    }
}

fn ratio_steps(x: i64, base: i64, format: Format) -> Steps {
    refine!(format, ratio_ball(x, base, format))
}

fn ratio_ball<const N: usize>(x: i64, base: i64, format: Format) -> Ball<N> {
    Ball::fixed(x, format).ln() / Ball::fixed(base, format).ln()
}

/// Error, in units of 2^-30: the table 5.4 + 2.5 and the cut mantissa 0.5, times `log e <= 1.45`;
/// 0.4 for the cut factor, and 2 for the two shifts.
#[inline(always)]
pub(super) const fn coarse_log(raw: u64, format: Format, base: Base) -> Estimate {
    let (mantissa_q31, top_bit) = normalize_32(raw, format.width());
    let ln_q30 = piecewise_q30(&coarse::LN_Q30, mantissa_q31 << 1) as i64;
    let (of_two_q56, of_e_q62) = base.factors();
    let whole_q56 = (top_bit as i64 - format.frac_bits as i64) * of_two_q56;
    Estimate { value: (whole_q56 >> 26) + ((ln_q30 * (of_e_q62 >> 31)) >> 31), frac: 30, error: 16 }
}

/// Up to here [`medium_log`] is in doubt for at most one input in 64.
const MEDIUM_MAX_FRAC: u32 = 34;

/// [`fine_log`] with four terms of the series, and no product wider than 64 bits.
///
/// Error, in units of 2^-47: the series' tail 25.7, the cut mantissa 1, the cut `u` 1.1, the cut
/// square 1 and the bracket 1.6, times `log e <= 1.45`; and 0.1 for the rest. That is below 2^-41.
#[inline(always)]
pub(super) const fn medium_log(raw: u64, frac: u32, base: Base) -> Estimate {
    let (mantissa_q63, top_bit) = normalize_64(raw);
    let segment = (mantissa_q63 >> 56) as usize % 128;
    let u_q63 = (((mantissa_q63 >> 16) * INVERSE_Q16[segment] as u64) ^ (1 << 63)) as i64;
    let u_q39 = u_q63 >> 24;
    // ln(1 + u) = u - u² · (1/2 - u/3 + u²/4)
    let square_q46 = (u_q39 * u_q39) >> 32;
    let bracket_q32 = (1 << 31) - ((u_q39 * ((1 << 32) / 3)) >> 39) + (square_q46 >> 16);
    let ln_q62 = fine::LN_Q62[segment] + (u_q63 >> 1) - ((square_q46 * bracket_q32) >> 16);
    Estimate {
        value: base.join_q56(top_bit as i64 - frac as i64, ln_q62),
        frac: 56,
        error: 1 << 15,
    }
}

/// Error, in units of 2^-56: half for each of up to 63 doublings, and 1.4 for the rest.
#[inline(always)]
pub(super) const fn fine_log(raw: u64, frac: u32, base: Base) -> Estimate {
    let (mantissa_q63, top_bit) = normalize_64(raw);
    let value = base.join_q56(top_bit as i64 - frac as i64, fine_ln(mantissa_q63).value);
    Estimate { value, frac: 56, error: 64 }
}
