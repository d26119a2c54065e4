//! What IEEE 754 and `std` make of special operands, of poles, and of arguments outside a domain.
//!
//! Each rule has the name of its operation. Zero is positive, since there is no other.

use super::class::Answer::{self, Computed, Infinity, Octants, Unchanged, Whole};
use super::class::Size::{AboveOne, BelowOne, Infinite, Nan, One, Zero};
use super::class::{Class, Size};

pub(super) use self::{
    add as midpoint, asin as acos, div as div_truncating, exp as exp2, ln as log2, ln as log10,
    mul as mul_truncating, periodic as cos, periodic as cos_turns, periodic as fract,
    periodic as sin, periodic as sin_turns, periodic as tan, powf as powi, rsqrt as fast_rsqrt,
    unbounded as asinh, unbounded as cbrt, unbounded as ceil, unbounded as floor,
    unbounded as round, unbounded as round_ties_even, unbounded as sinh, unbounded as to_degrees,
    unbounded as to_radians, unbounded as trunc,
};

const PLUS_INFINITY: Answer = Infinity { is_negative: false };
const MINUS_INFINITY: Answer = Infinity { is_negative: true };

const fn signed(size: i8, like: Class) -> i8 {
    if like.is_negative { -size } else { size }
}

/// A function that goes to either infinity along with its argument.
pub(super) const fn unbounded(x: Class) -> Answer {
    if matches!(x.size, Nan | Infinite) { Unchanged } else { Computed }
}

/// A function that has no limit at infinity.
pub(super) const fn periodic(x: Class) -> Answer {
    if matches!(x.size, Nan | Infinite) { Answer::Nan } else { Computed }
}

pub(super) const fn add(a: Class, b: Class) -> Answer {
    match (a.size, b.size) {
        (Nan, _) | (_, Nan) => Answer::Nan,
        (Infinite, Infinite) if a.is_negative != b.is_negative => Answer::Nan,
        (Infinite, _) => Unchanged,
        (_, Infinite) => Infinity { is_negative: b.is_negative },
        _ => Computed,
    }
}

pub(super) const fn sub(a: Class, b: Class) -> Answer {
    add(a, Class { is_negative: !b.is_negative, ..b })
}

pub(super) const fn mul(a: Class, b: Class) -> Answer {
    match (a.size, b.size) {
        (Nan, _) | (_, Nan) | (Infinite, Zero) | (Zero, Infinite) => Answer::Nan,
        (Infinite, _) | (_, Infinite) => Infinity { is_negative: a.is_negative != b.is_negative },
        _ => Computed,
    }
}

pub(super) const fn div(a: Class, b: Class) -> Answer {
    match (a.size, b.size) {
        (Nan, _) | (_, Nan) | (Infinite, Infinite) | (Zero, Zero) => Answer::Nan,
        (Infinite, _) | (_, Zero) => Infinity { is_negative: a.is_negative != b.is_negative },
        (_, Infinite) => Whole(0),
        _ => Computed,
    }
}

pub(super) const fn recip(x: Class) -> Answer {
    div(Class::of_integer(1), x)
}

pub(super) const fn rem(a: Class, b: Class) -> Answer {
    match (a.size, b.size) {
        (Nan | Infinite, _) | (_, Nan | Zero) => Answer::Nan,
        (_, Infinite) => Unchanged,
        _ => Computed,
    }
}

pub(super) const fn div_euclid(a: Class, b: Class) -> Answer {
    match div(a, b) {
        Whole(0) if a.is_negative => Whole(signed(-1, b)),
        answer => answer,
    }
}

pub(super) const fn rem_euclid(a: Class, b: Class) -> Answer {
    match rem(a, b) {
        Unchanged if a.is_negative => PLUS_INFINITY,
        answer => answer,
    }
}

pub(super) const fn signum(x: Class) -> Answer {
    if matches!(x.size, Nan) { Answer::Nan } else { Computed }
}

pub(super) const fn sqrt(x: Class) -> Answer {
    if x.is_negative { Answer::Nan } else { unbounded(x) }
}

pub(super) const fn rsqrt(x: Class) -> Answer {
    if x.is_negative { Answer::Nan } else { recip(x) }
}

pub(super) const fn hypot(a: Class, b: Class) -> Answer {
    match (a.size, b.size) {
        (Infinite, _) | (_, Infinite) => PLUS_INFINITY,
        (Nan, _) | (_, Nan) => Answer::Nan,
        _ => Computed,
    }
}

pub(super) const fn asin(x: Class) -> Answer {
    if matches!(x.size, Zero | BelowOne | One) { Computed } else { Answer::Nan }
}

pub(super) const fn atan(x: Class) -> Answer {
    atan2(x, Class::of_integer(1))
}

pub(super) const fn atan2(y: Class, x: Class) -> Answer {
    let octants = match (y.size, x.size, x.is_negative) {
        (Nan, ..) | (_, Nan, _) => return Answer::Nan,
        (Infinite, Infinite, false) => 1,
        (Infinite, Infinite, true) => 3,
        (Infinite, ..) => 2,
        (_, Infinite, false) => 0,
        (_, Infinite, true) => 4,
        _ => return Computed,
    };
    Octants(signed(octants, y))
}

pub(super) const fn exp(x: Class) -> Answer {
    if matches!(x.size, Infinite) && x.is_negative { Whole(0) } else { unbounded(x) }
}

pub(super) const fn exp_m1(x: Class) -> Answer {
    if matches!(x.size, Infinite) && x.is_negative { Whole(-1) } else { unbounded(x) }
}

pub(super) const fn ln(x: Class) -> Answer {
    if matches!(x.size, Zero) { MINUS_INFINITY } else { sqrt(x) }
}

pub(super) const fn ln_1p(x: Class) -> Answer {
    match x.size {
        One if x.is_negative => MINUS_INFINITY,
        AboveOne | Infinite if x.is_negative => Answer::Nan,
        _ => unbounded(x),
    }
}

pub(super) const fn log(x: Class, base: Class) -> Answer {
    /// As much of the class of `ln x` as a division asks about.
    const fn logarithm(x: Class) -> Class {
        let size: Size = match x.size {
            _ if x.is_negative => Nan,
            Zero => Infinite,
            One => Zero,
            size => size,
        };
        Class { size, is_negative: matches!(x.size, Zero | BelowOne), ..x }
    }
    div(logarithm(x), logarithm(base))
}

pub(super) const fn powf(x: Class, y: Class) -> Answer {
    // Whether the magnitude of the power grows with that of `y`.
    let grows = matches!(x.size, Zero | BelowOne) == y.is_negative;
    match (x.size, y.size) {
        (_, Zero) => Whole(1),
        (One, _) if !x.is_negative => Whole(1),
        (Nan, _) | (_, Nan) => Answer::Nan,
        (One, Infinite) => Whole(1),
        (_, Infinite) if grows => PLUS_INFINITY,
        (Zero | Infinite, _) if grows => Infinity { is_negative: x.is_negative && y.is_odd },
        (_, Infinite) | (Zero | Infinite, _) => Whole(0),
        _ if x.is_negative && !y.is_whole => Answer::Nan,
        _ => Computed,
    }
}

pub(super) const fn cosh(x: Class) -> Answer {
    if matches!(x.size, Infinite) { PLUS_INFINITY } else { unbounded(x) }
}

pub(super) const fn tanh(x: Class) -> Answer {
    if matches!(x.size, Infinite) { Whole(signed(1, x)) } else { unbounded(x) }
}

pub(super) const fn acosh(x: Class) -> Answer {
    if matches!(x.size, Zero | BelowOne) { Answer::Nan } else { sqrt(x) }
}

pub(super) const fn atanh(x: Class) -> Answer {
    if matches!(x.size, One) { Infinity { is_negative: x.is_negative } } else { asin(x) }
}
