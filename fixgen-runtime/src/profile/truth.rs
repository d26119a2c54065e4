//! Each operation on shadows, under its own name. Those that are `const` on numbers are so here.

use core::f64::consts::{FRAC_PI_2, TAU};

use super::by_phase;

macro_rules! formulas {
    ($constness:tt $($name:ident($($x:ident),*) = $formula:expr;)*) => {$(
        formulas!(@one $constness $name($($x),*) = $formula);
    )*};
    (@one [$($constness:tt)?] $name:ident($($x:ident),*) = $formula:expr) => {
        #[inline]
        pub(super) $($constness)? fn $name($($x: f64),*) -> f64 {
            $formula
        }
    };
}

formulas! { [const]
    add(a, b) = a + b;
    sub(a, b) = a - b;
    mul(a, b) = a * b;
    div(a, b) = a / b;
    rem(a, b) = a % b;
    neg(x) = -x;
    abs(x) = x.abs();
    // Numbers have no negative zero, so that of a shadow is not to be told from the other.
    signum(x) = if x < 0.0 { -1.0 } else { 1.0 };
    copysign(x, sign) = x.abs() * signum(sign);
    min(a, b) = a.min(b);
    max(a, b) = a.max(b);
    clamp(x, low, high) = x.max(low).min(high);
    midpoint(a, b) = a.midpoint(b);
    trunc(x) = if x.abs() < (1u64 << 52) as f64 { x as i64 as f64 } else { x };
    fract(x) = x - trunc(x);
    floor(x) = if fract(x) < 0.0 { trunc(x) - 1.0 } else { trunc(x) };
    ceil(x) = if fract(x) > 0.0 { trunc(x) + 1.0 } else { trunc(x) };
    round(x) = trunc(x) + trunc(2.0 * fract(x));
    round_ties_even(x) = if fract(x).abs() == 0.5 { 2.0 * round(x / 2.0) } else { round(x) };
    rem_euclid(a, b) = if a % b < 0.0 { a % b + b.abs() } else { a % b };
    div_euclid(a, b) = round((a - rem_euclid(a, b)) / b);
    mul_add(x, a, b) = x * a + b;
    lerp(from, to, t) = from + (to - from) * t;
    recip(x) = 1.0 / x;
    sqrt(x) = by_phase!((x,), newton_sqrt, f64::sqrt);
    to_degrees(x) = x.to_degrees();
    to_radians(x) = x.to_radians();
}

formulas! { []
    atan2(y, x) = (y + 0.0).atan2(x + 0.0);
    log(x, base) = x.log(base);
    powi(x, n) = x.powf(n);
    powf(x, n) = x.powf(n);
    hypot(a, b) = a.hypot(b);
    rsqrt(x) = x.sqrt().recip();
    fast_rsqrt(x) = rsqrt(x);
    // Whole quarters are taken off exactly, so that the zeros are zeros.
    sin_turns(x) = match (4.0 * x).rem_euclid(4.0) {
        quarters @ ..1.0 => (quarters * FRAC_PI_2).sin(),
        quarters @ ..3.0 => ((2.0 - quarters) * FRAC_PI_2).sin(),
        quarters => ((quarters / 4.0 - 1.0) * TAU).sin(),
    };
    cos_turns(x) = sin_turns(fract(x) + 0.25);
}

macro_rules! methods {
    ($($name:ident)*) => { formulas!([] $($name(x) = x.$name();)*); };
}
methods!(sin cos tan asin acos atan exp exp2 exp_m1 ln ln_1p log2 log10 cbrt);
methods!(sinh cosh tanh asinh acosh atanh);

/// From above, Newton's steps fall until they reach the root.
const fn newton_sqrt(x: f64) -> f64 {
    let mut root = if x > 0.0 { x.max(1.0) } else { return 0.0 };
    while root.midpoint(x / root) < root {
        root = root.midpoint(x / root);
    }
    root
}
