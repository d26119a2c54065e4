//! Arithmetic between formats. Each function takes any [`Scalar`]s, and rounds its exact result once
//! to the format that you name.
//!
//! It gives an [`Outcome`], whose method picks the policy.
//!
//! ```
//! # use fixgen_runtime::{Q1_15, Q8_24, Q24_8, mixed};
//! let (gain, volts) = (Q1_15::lit("0.75"), Q24_8::from_int(100));
//! assert_eq!(mixed::mul::<Q8_24>(gain, volts).checked(), Q8_24::from_int(75));
//! assert_eq!(mixed::div::<Q8_24>(volts, gain).saturating(), Q8_24::MAX);
//! assert!(mixed::compare(gain, volts).is_lt());
//! ```

mod floats;
mod recorded;
mod scalar;
mod shifted;

use core::cmp::Ordering;

pub use floats::{from_f32, from_f64};
pub use scalar::Scalar;
pub use shifted::Shifted;

pub use crate::kernel::Outcome;
use crate::kernel::mixed::{self as kernel, in_i32, in_i64, in_i128};
use crate::word::mul_narrow;
use scalar::{from_steps, operand, target, typed};

/// `x` in the format `R`.
#[inline]
pub const fn convert<R: Scalar>(x: impl Scalar) -> Outcome<R> {
    let (x, to) = (operand(x), target::<R>("convert"));
    typed(match x.bits < 64 {
        true => in_i64::fit(x.raw, x.frac - to.frac, to),
        false => in_i128::fit(x.raw as i128, x.frac - to.frac, to),
    })
}

/// `x · 2^POWER`, at no cost: `R` is the same word, with its point `POWER` places further right.
///
/// ```
/// # use fixgen_runtime::{Q16_16, Shifted, mixed};
/// let small: Shifted<i32, 36> = mixed::scale::<-20, _>(Q16_16::from_int(3));
/// assert_eq!(small.to_f64(), 3.0 / 1048576.0);
/// ```
///
/// ```compile_fail,E0080
/// # use fixgen_runtime::{Q16_16, mixed};
/// let _: Q16_16 = mixed::scale::<1, _>(Q16_16::ONE);
/// ```
#[inline(always)]
pub const fn scale<const POWER: i32, R: Scalar>(x: impl Scalar<Word = R::Word>) -> R {
    const fn relabel<const POWER: i32, R: Scalar, T: Scalar>(x: T) -> R {
        const { assert!(R::FRAC == T::FRAC - POWER, "the result needs `POWER` fewer fraction bits") };
        from_steps(operand(x).raw)
    }
    relabel::<POWER, R, _>(x)
}

/// `a + b`.
#[inline]
pub const fn add<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    typed(kernel::sum(operand(a), operand(b), false, target::<R>("add")))
}

/// `a - b`.
#[inline]
pub const fn sub<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    typed(kernel::sum(operand(a), operand(b), true, target::<R>("sub")))
}

/// `a · b`.
#[inline]
pub const fn mul<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    let (a, b, to) = (operand(a), operand(b), target::<R>("mul"));
    let (shift, x, y) = (a.frac + b.frac - to.frac, a.raw as i32, b.raw as i32);
    // A product of two lowest values needs the top bit of its word, and half a step one more.
    typed(match (a.bits, b.bits) {
        (..=16, ..=16) if to.bits <= 32 && shift < 31 => in_i32::fit(x * y, shift, to),
        (..=32, ..=16) => in_i64::fit(kernel::product_32_by_16(x, y, true), shift, to),
        (..=16, ..=32) => in_i64::fit(kernel::product_32_by_16(y, x, true), shift, to),
        (..=32, ..=32) if shift < 63 => in_i64::fit(mul_narrow(a.raw, b.raw, 32), shift, to),
        _ if shift < 127 => in_i128::fit(kernel::product_64(a.raw, b.raw), shift, to),
        // At most half a step, which rounds to the even zero.
        _ => Outcome::exact(0),
    })
}

/// `a / b`.
#[inline]
pub const fn div<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    typed(kernel::quotient(operand(a), operand(b), target::<R>("div")))
}

/// `a % b`.
#[inline]
pub const fn rem<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    typed(kernel::remainder(operand(a), operand(b), false, target::<R>("rem")))
}

/// The remainder in `0..|b|`.
#[inline]
pub const fn rem_euclid<R: Scalar>(a: impl Scalar, b: impl Scalar) -> Outcome<R> {
    typed(kernel::remainder(operand(a), operand(b), true, target::<R>("rem_euclid")))
}

/// `√x`.
#[inline]
pub const fn sqrt<R: Scalar>(x: impl Scalar) -> Outcome<R> {
    typed(kernel::root(operand(x), target::<R>("sqrt")))
}

/// The order of the exact values.
#[inline]
pub const fn compare(a: impl Scalar, b: impl Scalar) -> Ordering {
    kernel::order(operand(a), operand(b))
}

macro_rules! functions {
    ($($name:ident($($x:ident),+))*) => {$(
        #[doc = concat!("`", stringify!($name), "` of the exact value, rounded once to `R`.")]
        #[inline]
        pub fn $name<R: Scalar>($($x: impl Scalar),+) -> Outcome<R> {
            typed(kernel::function::$name($(operand($x),)+ target::<R>(stringify!($name))))
        }
    )*};
}

functions! {
    sin(x) cos(x) tan(x) asin(x) acos(x) atan(x) atan2(y, x) sinh(x) cosh(x) tanh(x) asinh(x) acosh(x) atanh(x)
    exp(x) exp2(x) exp_m1(x) ln(x) ln_1p(x) log2(x) log10(x) powf(x, y) cbrt(x) rsqrt(x) hypot(x, y)
}
