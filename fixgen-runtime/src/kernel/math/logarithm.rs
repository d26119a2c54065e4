//! Logarithms, from a split into `2^doublings · m` with `m` in `1..2`.

use fixgen_definitions::Format;

use super::ball::Ball;
use super::cubic_kernels::cubic_log2;
use super::estimate::Estimate;
use super::log_base::{Base, fine_log};
use super::polynomial::{ROUGHNESS, piecewise_q30};
use super::precise;
use super::stages::{COARSE_MAX_FRAC, Steps, ends_at_fine, first_or_later, staged};
use crate::kernel::basic::by_zero;
use crate::kernel::generated::fine::INVERSE_Q16;
use crate::kernel::generated::{coarse, fine, wide};
use crate::kernel::{ErrorKind, Outcome, Scaled};
use crate::word::small_core::SHORT_MULTIPLY;
use crate::word::{Word, normalize_32, normalize_64, rough_mul_high_64};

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
        staged(
            "log",
            || coarse_ratio(x as u64, base as u64, Scaled::<I, F>::FORMAT)?.settle(F),
            move |format| ratio_steps(x, base, format),
        )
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
    if const { SHORT_MULTIPLY && Scaled::<I, F>::NARROW && F > COARSE_MAX_FRAC } {
        return first_or_later(operation, cubic_log(raw as u32, F, base).settle(F), later);
    } else if const { F > COARSE_MAX_FRAC && F <= MEDIUM_MAX_FRAC } {
        return first_or_later(operation, medium_log(raw, F, base).settle(F), later);
    }
    staged(operation, || coarse_log(raw, Scaled::<I, F>::FORMAT, base).settle(F), later)
}

#[inline(always)]
fn log_steps(raw: u64, format: Format, base: Base) -> Steps {
    let (log, frac) = (fine_log(raw, format.frac_bits, base), format.frac_bits);
    match log.trusted_if(ends_at_fine(format)).settle(frac) {
        Some(steps) => steps.into(),
        None => last_stage!(
            format,
            log_ball(raw, format, base),
            precise::logarithm(raw, frac as i32, base, log.floor(frac), frac)
        ),
    }
}

/// The logarithm of `raw · 2^-raw_frac` in steps of `2^-frac`, where `raw` is within 63 doublings of 1.
#[inline(always)]
pub(in crate::kernel) fn short_log(raw: u32, raw_frac: i32, frac: u32, base: Base) -> i64 {
    #[cold]
    #[inline(never)]
    fn later(raw: u64, raw_frac: i32, frac: u32, base: Base) -> i64 {
        let log = fine_log(raw << (-raw_frac).max(0), raw_frac.max(0) as u32, base);
        log.settle(frac)
            .unwrap_or_else(|| precise::logarithm(raw, raw_frac, base, log.floor(frac), frac))
    }
    let first = matches!(raw_frac, 0..=32).then(|| cubic_log(raw, raw_frac as u32, base));
    first
        .and_then(|log| log.settle(frac))
        .unwrap_or_else(|| later(raw.into(), raw_frac, frac, base))
}

pub(super) fn log_ball<const N: usize>(raw: u64, format: Format, base: Base) -> Ball<N> {
    let ln = Ball::unsigned(raw.into(), format.frac_bits as i32).ln();
    match base {
        Base::E => ln,
        Base::Two => ln * Ball::constant(&wide::LOG2_E),
        Base::Ten => ln * Ball::constant(&wide::LOG10_E),
    }
}

/// A quotient `q` of logarithms that are good to `δ` is good to `δ · (1 + |q|)` over the divisor,
/// which is at least 63/64 of the power of two below its estimate.
#[inline(always)]
pub(super) fn coarse_ratio(x: u64, base: u64, format: Format) -> Option<Estimate> {
    let (above, below) = (coarse_log(x, format, Base::E), coarse_log(base, format, Base::E));
    let order = below.value.unsigned_abs().checked_ilog2().filter(|&order| order >= 16)?;
    // No logarithm reaches 2^6, which leaves room for 27 more bits.
    let value = (above.value << 27) / below.value;
    let error = (((above.error + 1) * ((1 << 27) + value.abs() + 1)) >> order) + 2;
    Some(Estimate { value, frac: 27, error })
}

#[inline(always)]
fn ratio_steps(x: i64, base: i64, format: Format) -> Steps {
    refine!(format, ratio_ball(x, base, format), |_| precise::log(
        x as u32,
        base as u32,
        format.frac_bits
    ))
}

pub(super) fn ratio_ball<const N: usize>(x: i64, base: i64, format: Format) -> Ball<N> {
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
    let value = (whole_q56 >> 26) + ((ln_q30 * (of_e_q62 >> 31)) >> 31);
    Estimate {
        value,
        frac: 30,
        error: 16 + if matches!(base, Base::E) { 0 } else { 2 * ROUGHNESS },
    }
}

/// Error, in units of 2^-38: the kernel's 5.8 times `log 2 <= 0.7`, the rough product 0.5, and two
/// floors, which pull opposite ways, 1.
#[inline(always)]
pub(super) const fn cubic_log(raw: u32, frac: u32, base: Base) -> Estimate {
    let log2 = cubic_log2(raw, frac);
    if matches!(base, Base::Two) {
        return log2;
    }
    // Adding 32 makes the logarithm positive, as the product needs.
    let (of_two_q56, lifted_q57) = (base.factors().0, ((log2.value + (32 << 38)) as u64) << 19);
    let product_q38 = rough_mul_high_64(lifted_q57, (of_two_q56 as u64) << 8) >> 19;
    Estimate { value: product_q38 as i64 - (of_two_q56 >> 13), ..log2 }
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
