use std::ops::Range;

use fastrand::Rng;
use fixgen::{Fixed, Raw, slice};

use crate::backends::Tested;
use crate::inputs::{COUNT, Int, test_formats, values, windows};

type Kernel<'a, T> = &'a dyn Fn(Tested, Range<usize>, &mut [T]);

/// Runs `kernel` on each backend and each window of a copy of `before`. It must write `expected`
/// there, and only there.
fn check<I: Raw, const F: u32>(
    name: &str,
    before: &[Fixed<I, F>],
    expected: &[Fixed<I, F>],
    kernel: Kernel<Fixed<I, F>>,
) {
    let mut out = before.to_vec();
    for backend in Tested::all() {
        for at in windows(backend) {
            kernel(backend, at.clone(), &mut out[at.clone()]);
            assert_eq!(out[at.clone()], expected[at.clone()], "{name} in {at:?} on {backend:?}");
            out[at.clone()].copy_from_slice(&before[at]);
        }
        assert!(out == before, "{name} wrote outside its slice on {backend:?}");
    }
}

/// Checks one policy of a function, and its in-place form.
macro_rules! check_form {
    ($form:ident, $scalar:ident($a:ident $(, $rest:ident)*) $(.$unwrap:ident)?) => {{
        let expected: Vec<_> = (0..COUNT).map(|i| $a[i].$scalar($($rest[i]),*)$(.$unwrap())?).collect();
        check(stringify!($form), &vec![Fixed::MIN; COUNT], &expected, &|backend, window, out| {
            on!(backend, $form(&$a[window.clone()], $(&$rest[window.clone()],)* out))
        });
        check(concat!("in_place::", stringify!($form)), &$a, &expected, &|backend, _window, out| {
            on!(backend, in_place::$form(out, $(&$rest[_window.clone()]),*))
        });
    }};
}

/// Checks all three policies, the checked one on operands for which it succeeds.
macro_rules! check_forms {
    ($rng:ident, $plain:ident $checked:ident $saturating:ident $wrapping:ident ($a:ident $(, $rest:ident)*)) => {{
        let [mut $a, $(mut $rest),*] = std::array::from_fn(|_| values::<I, F>(&mut $rng, COUNT));
        check_form!($saturating, $saturating($a $(, $rest)*));
        check_form!($wrapping, $wrapping($a $(, $rest)*));
        for i in 0..COUNT {
            while $a[i].$checked($($rest[i]),*).is_none() {
                let other = $rng.usize(..COUNT);
                $a[i] = $a[other];
                $($rest[i] = $rest[other];)*
            }
        }
        check_form!($plain, $checked($a $(, $rest)*).unwrap);
    }};
}

fn operations<I: Int, const F: u32>() {
    let mut rng = Rng::with_seed(F.into());
    check_forms!(rng, add checked_add saturating_add wrapping_add (a, b));
    check_forms!(rng, sub checked_sub saturating_sub wrapping_sub (a, b));
    check_forms!(rng, mul checked_mul saturating_mul wrapping_mul (a, b));
    check_forms!(rng, div checked_div saturating_div wrapping_div (a, b));
    check_forms!(rng, mul_add checked_mul_add saturating_mul_add wrapping_mul_add (a, b, c));
    check_forms!(rng, sqrt checked_sqrt saturating_sqrt wrapping_sqrt (x));
    check_forms!(rng, sin checked_sin saturating_sin wrapping_sin (x));
    check_forms!(rng, cos checked_cos saturating_cos wrapping_cos (x));
    check_forms!(rng, exp checked_exp saturating_exp wrapping_exp (x));
    check_forms!(rng, ln checked_ln saturating_ln wrapping_ln (x));
    check_forms!(rng, atan2 checked_atan2 saturating_atan2 wrapping_atan2 (y, x));
    check_forms!(rng, hypot checked_hypot saturating_hypot wrapping_hypot (x, y));
}

fn scale<I: Int, const F: u32>() {
    let mut rng = Rng::with_seed(F.into());
    let a = values::<I, F>(&mut rng, COUNT);
    for factor in values(&mut rng, 2).into_iter().chain([Fixed::MIN, Fixed::MAX]) {
        let saturated: Vec<_> = a.iter().map(|a| a.saturating_mul(factor)).collect();
        check("scale", &a, &saturated, &|backend, at, out| {
            on!(backend, saturating_scale(&a[at], factor, out))
        });
        let wrapped: Vec<_> = a.iter().map(|a| a.wrapping_mul(factor)).collect();
        check("scale", &a, &wrapped, &|backend, _, out| {
            on!(backend, in_place::wrapping_scale(out, factor))
        });
    }
}

fn floats<I: Int, const F: u32>() {
    let mut rng = Rng::with_seed(F.into());
    let fixed = values::<I, F>(&mut rng, COUNT);
    let step = Fixed::<I, F>::EPSILON.to_f64();
    let float = |near: &Fixed<I, F>| match rng.u8(..16) {
        0 => [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0, 5e-324][rng.usize(..5)],
        1 => f64::from_bits(rng.u64(..)),
        2 => near.to_f64() * 1000.3,
        _ => near.to_f64() + f64::from(rng.i8(-4..5)) / 4.0 * step,
    };
    let doubles: Vec<f64> = fixed.iter().map(float).collect();
    let singles: Vec<f32> = doubles.iter().map(|&x| x as f32).collect();
    macro_rules! check_from {
        ($($form:ident($floats:ident))*) => {$(
            let expected: Vec<_> = $floats.iter().map(|&x| Fixed::$form(x)).collect();
            check(stringify!($form), &fixed, &expected, &|backend, at, out| on!(backend, $form(&$floats[at], out)));
        )*};
    }
    check_from!(saturating_from_f32(singles) wrapping_from_f32(singles));
    check_from!(saturating_from_f64(doubles) wrapping_from_f64(doubles));

    let (mut singles, mut doubles) = (singles, doubles);
    slice::to_f32(&fixed, &mut singles);
    slice::to_f64(&fixed, &mut doubles);
    for ((x, single), double) in fixed.iter().zip(singles).zip(doubles) {
        assert_eq!((single, double), (x.to_f32(), x.to_f64()));
    }
}

fn equals_scalar<I: Int, const F: u32>() {
    operations::<I, F>();
    scale::<I, F>();
    floats::<I, F>();
}

test_formats!(equals_scalar);

/// `√(1 - k·2^-31)` is so near a tie for small odd `k` that `f64` rounds it the wrong way.
#[test]
fn roots_that_f64_misrounds() {
    let x: Vec<_> = (0..1 << 16).map(|k| fixgen::Q1_31::from_raw(i32::MAX - k)).collect();
    for backend in Tested::all() {
        let mut roots = x.clone();
        on!(backend, in_place::sqrt(&mut roots));
        assert!(x.iter().zip(roots).all(|(x, root)| x.sqrt() == root), "{backend:?}");
    }
}

/// These quotients miss a tie by `1 / 2b`, which `f64` cannot see.
#[test]
fn quotients_that_f64_misrounds() {
    let b: Vec<_> = (0..COUNT as i32).map(|k| i32::MAX - 2 * k).collect();
    // `a · 2^32 = ±1 (mod b)`, by halving modulo `b`.
    let halve = |a: i64, b: i64| (a + (a & 1) * b) / 2;
    let a = b.iter().map(|&b| (0..32).fold(1, |a, _| halve(a, b.into())) as i32);
    let a: Vec<_> = a.map(fixgen::Q1_31::from_raw).collect();
    let b: Vec<_> = b.into_iter().map(fixgen::Q1_31::from_raw).collect();
    check_form!(div, checked_div(a, b).unwrap);
}
