//! The constants of the slice kernels and of INT8 inference.

use super::file::File;
use super::kernels::{cubic_through, exp2, int, pi, taylor_term};
use crate::real::Real;

pub(super) fn files() -> [File; 2] {
    [slices(), int8()]
}

fn slices() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/vector.rs",
        "Constants of the slice kernels.",
    );
    file.array(
        "`cos(π·√w)` for `w` in `0..=1/4`, constant first. Before rounding, it is within 2^-31.",
        "const COS_Q28",
        "i32",
        cosine().iter().map(|coefficient| coefficient.round(28)),
    );
    let powers = || (0..16).map(|i| exp2(int((i + 8) % 16 - 8) / 16));
    let docs = "`2^(j / 16)`, where `j` in `-8..8` is the index modulo 16.";
    file.array(docs, "const EXP2_Q30", "i32", powers().map(|power| power.round(30)));
    let rests = powers().map(|power| power.round(36) - (power.round(30) << 6));
    file.array("What rounding took from those.", "const EXP2_REST_Q36", "i32", rests);
    let mut quartics = |name: &str, formula: &str, curve: fn(Real) -> Real| {
        let segments: Vec<_> =
            (0..16).map(|i| quartic(|d| curve((d + i + int(1) / 2) / 16))).collect();
        let column = |power: usize| {
            format!("{:?}", segments.iter().map(|row| row[power].round(30)).collect::<Vec<_>>())
        };
        let docs = format!(
            "`{formula}` in 16 segments of `0..1`: the coefficients of each power of `d` in `-½..½`."
        );
        file.array(&docs, &format!("const {name}_Q30"), "[i32; 16]", (0..5).map(column));
    };
    quartics("LN", "ln(1 + p)", |p| (p + 1).ln());
    quartics("ATAN", "atan p", |p| p.atan());
    file
}

/// The coefficients, constant first, of the quartic that meets `curve` at the Chebyshev nodes of
/// `-½..½`. It is within `max |curve⁽⁵⁾| / 61440` of the curve there.
fn quartic(curve: impl Fn(Real) -> Real) -> [Real; 5] {
    // The middle node gives the constant, and what remains is `d` times a cubic.
    let start = curve(int(0));
    let nodes = [1, 3].map(|tenths| (pi() * tenths / 10).cos() / 2);
    let [b, c, e, f] = cubic_through(nodes, |d| (curve(d.clone()) - &start) / d);
    [start, b, c, e, f]
}

fn int8() -> File {
    let mut file = File::new("fixgen-int8/src/generated.rs", "Constants of INT8 inference.");
    file.array(
        "`atanh((i + ½) / 128)`, rounded down: past it, `128·tanh` rounds to more than `i`.",
        "const TANH_STEPS_Q40",
        "u64",
        (0..128).map(|i| ((int(257 + 2 * i) / (255 - 2 * i)).ln() / 2).floor(40)),
    );
    let sigmoid = |halves: i64| int(1) / ((int(-halves) / 48).exp() + int(1));
    let knot = |i: i64| {
        sigmoid(2 * i) + (sigmoid(2 * i + 1) - (sigmoid(2 * i) + sigmoid(2 * i + 2)) / 2) / 2
    };
    file.array(
        "TensorFlow Lite's knots of the sigmoid at `i / 24`. Each is raised by half of what the chord after it sags.",
        "static SIGMOID_KNOTS_Q16",
        "u16",
        (0..255).map(|i| knot(i).round(16)).chain([u16::MAX.into()]),
    );
    file
}

/// Economises the Taylor series, whose tail is below 2^-70: each top term is cancelled with a
/// multiple of a Chebyshev polynomial, which costs no more than that multiple.
fn cosine() -> Vec<Real> {
    let mut series: Vec<Real> =
        (0..=12).map(|k| taylor_term(&pi(), 2 * k) * if k % 2 == 0 { 1 } else { -1 }).collect();
    let mut error = int(0);
    while series.len() > 6 {
        let degree = series.len() - 1;
        let chebyshev = chebyshev(degree);
        let multiple = series.remove(degree) / chebyshev[degree];
        for (term, coefficient) in series.iter_mut().zip(chebyshev) {
            *term = &*term - &multiple * coefficient;
        }
        error = error + multiple.abs();
    }
    assert!(error < int(1).scaled(-31));
    series
}

/// The coefficients of `T(8w - 1)`, constant first.
fn chebyshev(degree: usize) -> Vec<i64> {
    let (mut current, mut next) = (vec![1], vec![-1, 8]);
    for _ in 0..degree {
        let at = |polynomial: &[i64], power: usize| polynomial.get(power).copied().unwrap_or(0);
        let times_w = [&[0], &next[..]].concat();
        let after =
            (0..times_w.len()).map(|k| 16 * times_w[k] - 2 * at(&next, k) - at(&current, k));
        let after = after.collect();
        (current, next) = (next, after);
    }
    current
}
