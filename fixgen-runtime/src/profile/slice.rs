//! Stands in for `slice`, whose vector kernels cannot load a number that has a shadow. These go one
//! element at a time, to the same bits.
#![allow(missing_docs, reason = "the real module has them")]

use crate::kernel::Outcome;
use crate::number::Observed;
use crate::profile::ops::Terms;
use crate::word::round::wide;
use crate::{Fixed, Raw, simd};

/// Defines a function for each policy, in which `$resolve` applies that policy.
macro_rules! for_each_policy {
    ($checked:ident $saturating:ident $wrapping:ident $parameters:tt $(-> $out:ty)? , $resolve:ident => $body:expr) => {
        for_each_policy!(@form $checked checked $parameters $(-> $out)?, $resolve => $body);
        for_each_policy!(@form $saturating saturating $parameters $(-> $out)?, $resolve => $body);
        for_each_policy!(@form $wrapping wrapping $parameters $(-> $out)?, $resolve => $body);
    };
    (@form $name:ident $policy:ident $parameters:tt $(-> $out:ty)?, $resolve:ident => $body:expr) => {
        #[track_caller]
        pub fn $name<I: Raw, const F: u32> $parameters $(-> $out)? {
            use $crate::slice::$policy as $resolve;
            $body
        }
    };
}

/// Each row has the names, the slices beside the first, any scalar, and the operation.
macro_rules! elementwise {
    ($($($name:ident)+ [$($slice:ident)*] $($scalar:ident)? => $operation:ident;)*) => {
        $(for_each_policy! {
            $($name)+ (
                a: &[Fixed<I, F>], $($slice: &[Fixed<I, F>],)* $($scalar: Fixed<I, F>,)? out: &mut [Fixed<I, F>]
            ),
            resolve => {
                $(same_length(a.len(), $slice.len());)*
                same_length(a.len(), out.len());
                for i in 0..a.len() {
                    out[i] = resolve(observe!($operation(a[i] $(, $slice[i])* $(, $scalar)?)), Some(i));
                }
            }
        })*

        pub mod in_place {
            use crate::{Fixed, Raw};

            $(for_each_policy! {
                $($name)+ (a: &mut [Fixed<I, F>], $($slice: &[Fixed<I, F>],)* $($scalar: Fixed<I, F>)?),
                resolve => {
                    $(super::same_length(a.len(), $slice.len());)*
                    for i in 0..a.len() {
                        a[i] = resolve(observe!($operation(a[i] $(, $slice[i])* $(, $scalar)?)), Some(i));
                    }
                }
            })*
        }
    };
}

elementwise! {
    add saturating_add wrapping_add [b] => add;
    sub saturating_sub wrapping_sub [b] => sub;
    mul saturating_mul wrapping_mul [b] => mul;
    div saturating_div wrapping_div [b] => div;
    scale saturating_scale wrapping_scale [] factor => mul;
    mul_add saturating_mul_add wrapping_mul_add [b c] => mul_add;
    sqrt saturating_sqrt wrapping_sqrt [] => sqrt;
    sin saturating_sin wrapping_sin [] => sin;
    cos saturating_cos wrapping_cos [] => cos;
}

macro_rules! floats {
    ($($float:ty: $to:ident $from:ident $($form:ident)*;)*) => {$(
        for_each_policy! {
            $from $($form)* (x: &[$float], out: &mut [Fixed<I, F>]),
            resolve => {
                same_length(x.len(), out.len());
                for (i, (out, &x)) in out.iter_mut().zip(x).enumerate() {
                    *out = resolve(observe!($from(x)), Some(i));
                }
            }
        }

        #[track_caller]
        pub fn $to<I: Raw, const F: u32>(x: &[Fixed<I, F>], out: &mut [$float]) {
            same_length(x.len(), out.len());
            out.iter_mut().zip(x).for_each(|(out, x)| *out = x.$to());
        }
    )*};
}

floats! {
    f32: to_f32 from_f32 saturating_from_f32 wrapping_from_f32;
    f64: to_f64 from_f64 saturating_from_f64 wrapping_from_f64;
}

for_each_policy! {
    sum saturating_sum wrapping_sum (a: &[Fixed<I, F>]) -> Fixed<I, F>,
    resolve => resolve(observe!(each sum(a.iter().copied()) by sum), None)
}

for_each_policy! {
    dot saturating_dot wrapping_dot (a: &[Fixed<I, F>], b: &[Fixed<I, F>]) -> Fixed<I, F>,
    resolve => resolve(observed_dot(a, b), None)
}

#[track_caller]
fn observed_dot<I: Raw, const F: u32>(
    a: &[Fixed<I, F>],
    b: &[Fixed<I, F>],
) -> Observed<Fixed<I, F>> {
    same_length(a.len(), b.len());
    // The exact total is `total + laps · 2^128`.
    let (mut terms, mut total, mut laps) = (Terms::new("dot"), 0i128, 0isize);
    for (&a, &b) in a.iter().zip(b) {
        terms.take_product([a, b]);
        let (sum, lapped) = total.overflowing_add(i128::from(a.wide()) * i128::from(b.wide()));
        (total, laps) = (sum, laps + isize::from(lapped) * if sum < 0 { 1 } else { -1 });
    }
    let steps = wide::shift_add(total & i128::from(Fixed::<I, F>::FRACTION_MASK), F, total >> F);
    let outcome = match laps {
        0 => Outcome::fit_wide("dot", steps),
        _ => Outcome::overflowing("dot", steps as i64, laps < 0, true),
    };
    observe!(dot(terms) = outcome)
}

pub fn backend() -> &'static str {
    simd::name().unwrap_or("portable")
}

#[track_caller]
fn checked<T: Copy>(observed: Observed<T>, index: Option<usize>) -> T {
    match (observed.carries, observed.error, index) {
        (false, Some(error), Some(index)) => panic!("at index {index}: {error}"),
        _ => observed.checked(),
    }
}

fn saturating<T: Copy>(observed: Observed<T>, _: Option<usize>) -> T {
    observed.saturating()
}

fn wrapping<T: Copy>(observed: Observed<T>, _: Option<usize>) -> T {
    observed.wrapping()
}

#[track_caller]
pub(crate) fn same_length(first: usize, other: usize) {
    assert!(
        first == other,
        "slices must have the same length, but have {first} and {other} elements"
    );
}
