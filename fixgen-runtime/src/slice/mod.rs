//! Arithmetic on whole slices, with the bits of the scalar operations.
//!
//! A plain name is checked: it panics at the first element that fails, and names its index. The
//! elements before it are written and the others are left alone. The `saturating_` and `wrapping_`
//! forms follow those policies, and [`in_place`] has the same names. Every function panics if its
//! slices differ in length. In an `Xm_n` no element fails, so the three forms are the same.
//!
//! The 16- and 32-bit formats, and sums and products in `Q32_32`, use the CPU's vectors.
//!
//! ```
//! # use fixgen_runtime::{Q16_16, slice};
//! let sides = [3, 4, 200].map(Q16_16::from_int);
//! let mut squares = [Q16_16::ZERO; 3];
//! slice::saturating_mul(&sides, &sides, &mut squares);
//! assert_eq!(squares, [Q16_16::from_int(9), Q16_16::from_int(16), Q16_16::MAX]);
//! assert_eq!(slice::dot(&sides[..2], &sides[..2]), Q16_16::from_int(25));
//! ```

pub mod in_place;

pub(crate) mod forms;
pub(crate) mod operands;
pub(crate) mod simd;

mod arithmetic;
mod element;
mod estimate;
mod exponential;
mod floats;
mod guessed;
mod map;
mod polar;
mod policy;
mod reduce;
mod wave;

use arithmetic::{ADD, Mul, MulAdd, SUB, Scale};
pub use element::{Element, Layout};
use exponential::{Exp, Ln};
use floats::{FromF32, FromF64};
use forms::for_each_policy;
use guessed::{Div, Sqrt};
use map::map;
use operands::same_length;
use polar::{Atan2, Hypot};
use policy::Policy;
use simd::Backend;
use wave::{COS, SIN};

use crate::number::Fixed;

for_each_policy! {
    twins in SliceOn, |dispatch|

    /// `out[i] = a[i] + b[i]`.
    fn add, saturating_add, wrapping_add(
        a: &[Element<L, F>], b: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, ADD, a, [b], out)
    }

    /// `out[i] = a[i] - b[i]`.
    fn sub, saturating_sub, wrapping_sub(
        a: &[Element<L, F>], b: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, SUB, a, [b], out)
    }

    /// `out[i] = a[i] * b[i]`.
    fn mul, saturating_mul, wrapping_mul(
        a: &[Element<L, F>], b: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, Mul, a, [b], out)
    }

    /// `out[i] = a[i] / b[i]`.
    fn div, saturating_div, wrapping_div(
        a: &[Element<L, F>], b: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, Div, a, [b], out)
    }

    /// `out[i] = a[i] * factor`.
    fn scale, saturating_scale, wrapping_scale(
        a: &[Element<L, F>], factor: Element<L, F>, out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, Scale(factor), a, [], out)
    }

    /// `out[i] = a[i] * b[i] + c[i]`, rounded once.
    fn mul_add, saturating_mul_add, wrapping_mul_add(
        a: &[Element<L, F>], b: &[Element<L, F>], c: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, MulAdd, a, [b, c], out)
    }

    /// `out[i] = x[i].sqrt()`.
    fn sqrt, saturating_sqrt, wrapping_sqrt(x: &[Element<L, F>], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Sqrt, x, [], out)
    }

    /// `out[i] = x[i].sin()`.
    fn sin, saturating_sin, wrapping_sin(x: &[Element<L, F>], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, SIN, x, [], out)
    }

    /// `out[i] = x[i].cos()`.
    fn cos, saturating_cos, wrapping_cos(x: &[Element<L, F>], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, COS, x, [], out)
    }

    /// `out[i] = x[i].exp()`.
    fn exp, saturating_exp, wrapping_exp(x: &[Element<L, F>], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Exp, x, [], out)
    }

    /// `out[i] = x[i].ln()`.
    fn ln, saturating_ln, wrapping_ln(x: &[Element<L, F>], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, Ln, x, [], out)
    }

    /// `out[i] = y[i].atan2(x[i])`.
    fn atan2, saturating_atan2, wrapping_atan2(
        y: &[Element<L, F>], x: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, Atan2, y, [x], out)
    }

    /// `out[i] = x[i].hypot(y[i])`.
    fn hypot, saturating_hypot, wrapping_hypot(
        x: &[Element<L, F>], y: &[Element<L, F>], out: &mut [Element<L, F>]
    ) {
        map(Chosen, dispatch, Hypot, x, [y], out)
    }

    /// `out[i] = Fixed::from_f32(x[i])`.
    fn from_f32, saturating_from_f32, wrapping_from_f32(x: &[f32], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, FromF32, x, [], out)
    }

    /// `out[i] = Fixed::from_f64(x[i])`.
    fn from_f64, saturating_from_f64, wrapping_from_f64(x: &[f64], out: &mut [Element<L, F>]) {
        map(Chosen, dispatch, FromF64, x, [], out)
    }

    /// The exact sum of `a`. Only the total has to fit.
    fn sum, saturating_sum, wrapping_sum(a: &[Element<L, F>]) -> Element<L, F> {
        Chosen::result(reduce::sum(dispatch, a))
    }

    /// The exact sum of `a[i] * b[i]`, rounded once. Only the total has to fit.
    fn dot, saturating_dot, wrapping_dot(a: &[Element<L, F>], b: &[Element<L, F>]) -> Element<L, F> {
        Chosen::result(reduce::dot(dispatch, a, b))
    }
}

/// `out[i] = x[i].to_f32()`.
#[track_caller]
pub fn to_f32<L: Layout, const F: u32>(x: &[Element<L, F>], out: &mut [f32]) {
    convert(x, out, Fixed::to_f32);
}

/// `out[i] = x[i].to_f64()`.
#[track_caller]
pub fn to_f64<L: Layout, const F: u32>(x: &[Element<L, F>], out: &mut [f64]) {
    convert(x, out, Fixed::to_f64);
}

/// The instructions that this machine uses, for logs: `"avx512"`, `"avx2"`, `"neon"`, `"simd128"` or
/// `"portable"`. Later releases may add names.
pub fn backend() -> &'static str {
    Backend::best().name()
}

/// A loop that cannot fail, which the compiler vectorises by itself.
#[inline]
#[track_caller]
fn convert<T: Copy, U>(x: &[T], out: &mut [U], function: impl Fn(T) -> U) {
    same_length(x.len(), out.len());
    for (out, &x) in out.iter_mut().zip(x) {
        *out = function(x);
    }
}
