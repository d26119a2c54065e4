//! The operations that are a finite kernel and a rule, and the conversions.

use super::class::Class;
use super::rules;
use crate::kernel::{Error, ErrorKind, Outcome, Scaled, any_width};
use crate::word::Word;

/// The `outcome` of a finite kernel, or what the rule `$name` makes of its operands.
macro_rules! ruled {
    ($name:ident($first:ident $(, $other:ident)?) = $outcome:expr) => {{
        let outcome = $outcome;
        if outcome.error.is_none() && $first.is_finite() $(&& $other.is_finite())? {
            outcome.wrapped.limited()
        } else {
            $first.answered(rules::$name($first.class() $(, $other.class())?), outcome.saturated)
        }
    }};
}

macro_rules! functions {
    (@one [$($constness:tt)?] $name:ident($($operand:ident),*)) => {
        #[inline]
        pub(crate) $($constness)? fn $name<I: Word, const F: u32>(
            $($operand: Scaled<I, F>),*
        ) -> Scaled<I, F> {
            ruled!($name($($operand),*) = any_width::$name($($operand),*))
        }
    };
    ($constness:tt $($name:ident $operands:tt)*) => {
        $(functions!(@one $constness $name $operands);)*
    };
}

functions! {
    [const]
    rem(a, b) div_euclid(a, b) rem_euclid(a, b) midpoint(a, b) mul_truncating(a, b) div_truncating(a, b)
    floor(x) trunc(x) fract(x) ceil(x) round(x) round_ties_even(x) signum(x) to_degrees(x) to_radians(x)
}

functions! {
    []
    sin(x) cos(x) tan(x) sin_turns(x) cos_turns(x) asin(x) acos(x) atan(x) atan2(y, x)
    exp(x) exp2(x) exp_m1(x) ln(x) ln_1p(x) log2(x) log10(x) log(x, base) powf(x, y)
    cbrt(x) hypot(x, y) rsqrt(x) fast_rsqrt(x) sinh(x) cosh(x) tanh(x) asinh(x) acosh(x) atanh(x)
}

/// The rules, for an `outcome` that was computed in another way than by the finite kernel.
pub(crate) mod settled {
    use super::{Outcome, Scaled, Word, rules};

    macro_rules! settled {
        ($($name:ident($($operand:ident),*))*) => {$(
            #[inline]
            pub(crate) const fn $name<I: Word, const F: u32>(
                $($operand: Scaled<I, F>,)*
                outcome: Outcome<Scaled<I, F>>,
            ) -> Scaled<I, F> {
                ruled!($name($($operand),*) = outcome)
            }
        )*};
    }

    settled! {
        add(a, b) sub(a, b) mul(a, b) div(a, b) recip(x) sqrt(x)
        sin(x) cos(x) sin_turns(x) cos_turns(x) atan(x) atan2(y, x)
    }

    #[inline]
    pub(crate) const fn sin_cos<I: Word, const F: u32>(
        x: Scaled<I, F>,
        outcome: Outcome<(Scaled<I, F>, Scaled<I, F>)>,
    ) -> (Scaled<I, F>, Scaled<I, F>) {
        let (sin, cos) = outcome.saturated;
        if x.is_finite() { (sin.limited(), cos.limited()) } else { (Scaled::NAN, Scaled::NAN) }
    }
}

#[inline]
pub(crate) fn sin_cos<I: Word, const F: u32>(x: Scaled<I, F>) -> (Scaled<I, F>, Scaled<I, F>) {
    settled::sin_cos(x, any_width::sin_cos(x))
}

#[inline]
pub(crate) fn powi<I: Word, const F: u32>(x: Scaled<I, F>, n: i32) -> Scaled<I, F> {
    if n == 2 {
        return settled::mul(x, x, any_width::mul(x, x));
    }
    x.answered(rules::powi(x.class(), Class::of_integer(n)), any_width::powi(x, n).saturated)
}

macro_rules! conversions {
    ($($name:ident($source:ty))*) => {$(
        #[inline]
        pub(crate) const fn $name<I: Word, const F: u32>(source: $source) -> Scaled<I, F> {
            match any_width::$name(source) {
                Outcome { error: Some(Error { kind: ErrorKind::Domain, .. }), .. } => Scaled::NAN,
                outcome => outcome.extended(),
            }
        }
    )*};
}
conversions!(from_int(i64) from_i128(i128) from_u128(u128) from_f32(f32) from_f64(f64));
