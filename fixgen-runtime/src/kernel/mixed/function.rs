//! The functions between formats, as formulas on balls.
//!
//! The last stage has 448 bits. Its hardest cases are tiny arguments: the sine of 2^-96 is 2^-290 below it.

use core::cmp::Ordering::{Equal, Greater, Less};

use fixgen_definitions::Format;

use super::{Operand, Target, in_i128, order};
use crate::kernel::generated::wide::{LOG2_E, LOG10_E, THIRD, TURNS_PER_RADIAN};
use crate::kernel::math::ball::{Ball, LAST_LONG_WORDS};
use crate::kernel::math::{Base, short_log};
use crate::kernel::{ErrorKind, Outcome};

const ONE: Operand = Operand::new(1, 2, 0);
const MINUS_ONE: Operand = Operand::new(-1, 2, 0);

/// Rounds `$formula`, in which the operands are balls and `$one` is 1.
macro_rules! rounded {
    ($to:ident, |$one:pat_param, $($x:ident),+| $formula:expr) => {{
        fn formula<const N: usize>($($x: Operand),+) -> Ball<N> {
            let $one = Ball::<N>::ONE;
            $(let $x = Ball::<N>::signed($x.raw.into(), $x.frac);)+
            $formula
        }
        let whole = Format::new(64, 0);
        let steps = formula::<2>($($x),+).scaled($to.frac).settle(whole).unwrap_or_else(|| {
            formula::<LAST_LONG_WORDS>($($x),+).scaled($to.frac).settle_last(whole)
        });
        in_i128::fit(steps, 0, $to).never_wrapping()
    }};
}

/// Defines functions that every argument suits.
macro_rules! total {
    ($($name:ident: |$one:pat_param, $($x:ident),+| $formula:expr;)*) => {$(
        pub(crate) fn $name($($x: Operand,)+ to: Target) -> Outcome<i64> {
            rounded!(to, |$one, $($x),+| $formula)
        }
    )*};
}

total! {
    sin: |_, x| turns(x).sin_turns();
    cos: |_, x| turns(x).cos_turns();
    tan: |_, x| turns(x).sin_turns() / turns(x).cos_turns();
    atan: |one, x| x.atan2(one);
    exp: |_, x| x.exp();
    exp2: |_, x| x.exp2();
    exp_m1: |one, x| x.exp() - one;
    sinh: |_, x| (x.exp() - x.exp().recip()).scaled(-1);
    cosh: |_, x| (x.exp() + x.exp().recip()).scaled(-1);
    tanh: |one, x| one - (x.scaled(1).exp() + one).recip().scaled(1);
    asinh: |one, x| (x.negated_if(x.is_negative()) + (x * x + one).sqrt()).ln().negated_if(x.is_negative());
}

fn turns<const N: usize>(radians: Ball<N>) -> Ball<N> {
    radians * Ball::constant(&TURNS_PER_RADIAN)
}

/// The result at the nearest argument in `-1..=1`, which fails if that is another than `x`.
fn on_unit_circle(x: Operand, to: Target, angle: impl Fn(Operand) -> Outcome<i64>) -> Outcome<i64> {
    match (order(x, MINUS_ONE), order(x, ONE)) {
        (Less, _) => to.failed(ErrorKind::Domain, angle(MINUS_ONE).saturated),
        (_, Greater) => to.failed(ErrorKind::Domain, angle(ONE).saturated),
        _ => angle(x),
    }
}

pub(crate) fn asin(x: Operand, to: Target) -> Outcome<i64> {
    on_unit_circle(x, to, |x| rounded!(to, |one, x| x.atan2(((one - x) * (one + x)).sqrt())))
}

pub(crate) fn acos(x: Operand, to: Target) -> Outcome<i64> {
    on_unit_circle(x, to, |x| rounded!(to, |one, x| ((one - x) * (one + x)).sqrt().atan2(x)))
}

pub(crate) fn acosh(x: Operand, to: Target) -> Outcome<i64> {
    match order(x, ONE) {
        Less => to.failed(ErrorKind::Domain, 0),
        Equal => Outcome::exact(0),
        Greater => rounded!(to, |one, x| (x + ((x - one) * (x + one)).sqrt()).ln()),
    }
}

pub(crate) fn atanh(x: Operand, to: Target) -> Outcome<i64> {
    match (order(x, MINUS_ONE), order(x, ONE)) {
        (Greater, Less) => rounded!(to, |one, x| ((one + x) / (one - x)).ln().scaled(-1)),
        _ => to.failed(ErrorKind::Domain, to.limit(x.raw < 0)),
    }
}

pub(crate) fn ln_1p(x: Operand, to: Target) -> Outcome<i64> {
    match order(x, MINUS_ONE) {
        Greater => rounded!(to, |one, x| (one + x).ln()),
        _ => to.failed(ErrorKind::Domain, to.limit(true)),
    }
}

macro_rules! logarithms {
    ($($(#[$doc:meta])* $name:ident in $base:ident: |$ln:ident| $formula:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(x: Operand, to: Target) -> Outcome<i64> {
            fn in_balls(x: Operand, to: Target) -> Outcome<i64> {
                rounded!(to, |_, x| {
                    let $ln = x.ln();
                    $formula
                })
            }
            if x.raw <= 0 {
                to.failed(ErrorKind::Domain, to.limit(true))
            } else if x.bits <= 32 && matches!((x.frac, to.frac), (-32..=63, 0..=44)) {
                let steps = short_log(x.raw as u32, x.frac, to.frac as u32, Base::$base);
                super::in_i64::fit(steps, 0, to).never_wrapping()
            } else {
                in_balls(x, to)
            }
        }
    )*};
}

logarithms! {
    /// `ln x`.
    ln in E: |ln| ln;
    /// `log₂ x`.
    log2 in Two: |ln| ln * Ball::constant(&LOG2_E);
    /// `log₁₀ x`.
    log10 in Ten: |ln| ln * Ball::constant(&LOG10_E);
}

pub(crate) fn cbrt(x: Operand, to: Target) -> Outcome<i64> {
    if x.raw == 0 {
        return Outcome::exact(0);
    }
    rounded!(to, |_, x| {
        let size = (x.negated_if(x.is_negative()).ln() * Ball::constant(&THIRD)).exp();
        size.negated_if(x.is_negative())
    })
}

pub(crate) fn rsqrt(x: Operand, to: Target) -> Outcome<i64> {
    match x.raw {
        ..0 => to.failed(ErrorKind::Domain, to.max()),
        0 => to.failed(ErrorKind::DivisionByZero, to.max()),
        1.. => rounded!(to, |_, x| x.sqrt().recip()),
    }
}

pub(crate) fn atan2(y: Operand, x: Operand, to: Target) -> Outcome<i64> {
    if y.raw == 0 && x.raw >= 0 { Outcome::exact(0) } else { rounded!(to, |_, y, x| y.atan2(x)) }
}

pub(crate) fn hypot(x: Operand, y: Operand, to: Target) -> Outcome<i64> {
    if x.raw == 0 && y.raw == 0 {
        return Outcome::exact(0);
    }
    rounded!(to, |_, x, y| (x * x + y * y).sqrt())
}

pub(crate) fn powf(x: Operand, y: Operand, to: Target) -> Outcome<i64> {
    // The place of the exponent's last bit: a whole number has none below 0, and an odd one has it there.
    let last_bit = y.raw.trailing_zeros() as i32 - y.frac;
    match (x.raw, y.raw) {
        (_, 0) => in_i128::fit(1, -to.frac, to).never_wrapping(),
        (0, ..0) => to.failed(ErrorKind::DivisionByZero, to.max()),
        (0, _) => Outcome::exact(0),
        (..0, _) if last_bit < 0 => to.failed(ErrorKind::Domain, 0),
        _ => {
            let sign = if x.raw < 0 && last_bit == 0 { MINUS_ONE } else { ONE };
            rounded!(to, |_, x, y, sign| (x.negated_if(x.is_negative()).ln() * y).exp() * sign)
        }
    }
}
