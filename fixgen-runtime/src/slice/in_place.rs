//! The element-wise functions, with the first operand as the output.
//!
//! ```
//! # use fixgen_runtime::{Q1_15, slice};
//! let mut mix = [Q1_15::lit("0.25"), Q1_15::lit("0.75")];
//! slice::in_place::saturating_add(&mut mix, &[Q1_15::lit("0.5"); 2]);
//! assert_eq!(mix, [Q1_15::lit("0.75"), Q1_15::MAX]);
//! ```

use super::arithmetic::{ADD, Mul, MulAdd, SUB, Scale};
use super::element::{Element, Layout};
use super::exponential::{Exp, Ln};
use super::forms::for_each_policy;
use super::guessed::{Div, Sqrt};
use super::map::{InPlace, map};
use super::polar::{Atan2, Hypot};
use super::wave::{COS, SIN};

for_each_policy! {
    twins in InPlaceOn, |dispatch|

    /// `a[i] = a[i] + b[i]`.
    fn add, saturating_add, wrapping_add(a: &mut [Element<L, F>], b: &[Element<L, F>]) {
        map(Chosen, dispatch, ADD, InPlace, [b], a)
    }

    /// `a[i] = a[i] - b[i]`.
    fn sub, saturating_sub, wrapping_sub(a: &mut [Element<L, F>], b: &[Element<L, F>]) {
        map(Chosen, dispatch, SUB, InPlace, [b], a)
    }

    /// `a[i] = a[i] * b[i]`.
    fn mul, saturating_mul, wrapping_mul(a: &mut [Element<L, F>], b: &[Element<L, F>]) {
        map(Chosen, dispatch, Mul, InPlace, [b], a)
    }

    /// `a[i] = a[i] / b[i]`.
    fn div, saturating_div, wrapping_div(a: &mut [Element<L, F>], b: &[Element<L, F>]) {
        map(Chosen, dispatch, Div, InPlace, [b], a)
    }

    /// `a[i] = a[i] * factor`.
    fn scale, saturating_scale, wrapping_scale(a: &mut [Element<L, F>], factor: Element<L, F>) {
        map(Chosen, dispatch, Scale(factor), InPlace, [], a)
    }

    /// `a[i] = a[i] * b[i] + c[i]`, rounded once.
    fn mul_add, saturating_mul_add, wrapping_mul_add(
        a: &mut [Element<L, F>], b: &[Element<L, F>], c: &[Element<L, F>]
    ) {
        map(Chosen, dispatch, MulAdd, InPlace, [b, c], a)
    }

    /// `x[i] = x[i].sqrt()`.
    fn sqrt, saturating_sqrt, wrapping_sqrt(x: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Sqrt, InPlace, [], x)
    }

    /// `x[i] = x[i].sin()`.
    fn sin, saturating_sin, wrapping_sin(x: &mut [Element<L, F>]) {
        map(Chosen, dispatch, SIN, InPlace, [], x)
    }

    /// `x[i] = x[i].cos()`.
    fn cos, saturating_cos, wrapping_cos(x: &mut [Element<L, F>]) {
        map(Chosen, dispatch, COS, InPlace, [], x)
    }

    /// `x[i] = x[i].exp()`.
    fn exp, saturating_exp, wrapping_exp(x: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Exp, InPlace, [], x)
    }

    /// `x[i] = x[i].ln()`.
    fn ln, saturating_ln, wrapping_ln(x: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Ln, InPlace, [], x)
    }

    /// `y[i] = y[i].atan2(x[i])`.
    fn atan2, saturating_atan2, wrapping_atan2(y: &mut [Element<L, F>], x: &[Element<L, F>]) {
        map(Chosen, dispatch, Atan2, InPlace, [x], y)
    }

    /// `x[i] = x[i].hypot(y[i])`.
    fn hypot, saturating_hypot, wrapping_hypot(x: &mut [Element<L, F>], y: &[Element<L, F>]) {
        map(Chosen, dispatch, Hypot, InPlace, [y], x)
    }
}
