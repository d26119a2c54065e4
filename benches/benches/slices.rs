//! Slice functions beside plain loops, in the cache and in memory. A copy of one operand is the limit.

use std::hint::black_box;

use fastrand::Rng;
use fixed::types::{I1F15, I16F16};
use fixgen::{Q1_15, Q16_16, slice};
use fixgen_benches::{COUNT, Entrant, race};

/// The same numbers in each rival's type.
struct Operand {
    ours: Vec<Q16_16>,
    fixed: Vec<I16F16>,
    float: Vec<f32>,
}

impl Operand {
    fn uniform(rng: &mut Rng, length: usize, min: f64, max: f64) -> Self {
        let ours: Vec<_> =
            (0..length).map(|_| Q16_16::from_f64(min + (max - min) * rng.f64())).collect();
        let fixed = ours.iter().map(|x| I16F16::from_bits(x.to_raw())).collect();
        let float = ours.iter().map(|x| x.to_f32()).collect();
        Self { ours, fixed, float }
    }
}

fn zip<'a, T: Copy + Default>(
    name: &'static str,
    a: &'a [T],
    b: &'a [T],
    function: impl Fn(T, T) -> T + 'a,
) -> Entrant<'a> {
    Entrant::fill(name, a.len(), move |out| {
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            *out = function(a, b);
        }
    })
}

fn total<'a, T>(name: &'static str, total: impl Fn() -> T + 'a) -> Entrant<'a> {
    Entrant::new(name, move || drop(black_box(black_box(&total)())))
}

fn races(n: usize) {
    let rng = &mut Rng::with_seed(1);
    let (a, b) = (&Operand::uniform(rng, n, -100.0, 100.0), &Operand::uniform(rng, n, 1.0, 100.0));
    let positive = &Operand::uniform(rng, n, 0.01, 1000.0);
    let run = |name: &str, ours: &dyn Fn(&mut [Q16_16]), [first, second]: [Entrant<'_>; 2]| {
        let copy = Entrant::fill("copy", n, |out| out.copy_from_slice(&a.ours));
        race(
            &format!("slice::{name}, {n}"),
            n,
            [Entrant::fill("fixgen", n, ours), first, second, copy],
        );
    };
    macro_rules! binary {
        ($($ours:ident: $fixed:expr, $float:expr;)*) => {$(
            let peers = [zip("fixed", &a.fixed, &b.fixed, $fixed), zip("f32", &a.float, &b.float, $float)];
            run(stringify!($ours), &|out| slice::$ours(&a.ours, &b.ours, out), peers);
        )*};
    }
    binary! {
        saturating_add: I16F16::saturating_add, |a, b| a + b;
        mul: |a, b| a.checked_mul(b).unwrap(), |a, b| a * b;
        saturating_mul: I16F16::saturating_mul, |a, b| a * b;
        wrapping_mul: I16F16::wrapping_mul, |a, b| a * b;
        saturating_div: I16F16::saturating_div, |a, b| a / b;
    }
    let factor = black_box(b.fixed[0]);
    run(
        "saturating_scale",
        &|out| slice::saturating_scale(&a.ours, b.ours[0], out),
        [
            Entrant::map("fixed", a.fixed.clone(), |a| a.saturating_mul(factor)),
            Entrant::map("f32", a.float.clone(), |a| a * 1.5),
        ],
    );
    run(
        "saturating_mul_add",
        &|out| slice::saturating_mul_add(&a.ours, &b.ours, &a.ours, out),
        [
            zip("fixed", &a.fixed, &b.fixed, |a, b| a.saturating_mul_add(b, a)),
            zip("f32", &a.float, &b.float, |a, b| a * b + a),
        ],
    );
    run(
        "saturating_sum",
        &|out| out[0] = slice::saturating_sum(&a.ours),
        [
            total("fixed", || a.fixed.iter().fold(I16F16::ZERO, |sum, &a| sum.saturating_add(a))),
            total("f32", || a.float.iter().sum::<f32>()),
        ],
    );
    let pairs = || a.fixed.iter().zip(&b.fixed);
    run(
        "saturating_dot",
        &|out| out[0] = slice::saturating_dot(&a.ours, &b.ours),
        [
            total("fixed", || {
                pairs().fold(I16F16::ZERO, |sum, (&a, &b)| sum.saturating_add(a.saturating_mul(b)))
            }),
            total("f32", || a.float.iter().zip(&b.float).map(|(a, b)| a * b).sum::<f32>()),
        ],
    );
    run(
        "wrapping_dot",
        &|out| out[0] = slice::wrapping_dot(&a.ours, &b.ours),
        [
            total("fixed", || {
                pairs().fold(I16F16::ZERO, |sum, (&a, &b)| sum.wrapping_add(a.wrapping_mul(b)))
            }),
            total("f32", || a.float.iter().zip(&b.float).map(|(a, b)| a * b).sum::<f32>()),
        ],
    );
    run(
        "sqrt",
        &|out| slice::sqrt(&positive.ours, out),
        [
            Entrant::map("fixed", positive.fixed.clone(), I16F16::sqrt),
            Entrant::map("f32", positive.float.clone(), f32::sqrt),
        ],
    );
    run(
        "sin",
        &|out| slice::sin(&a.ours, out),
        [
            Entrant::map("f32", a.float.clone(), f32::sin),
            Entrant::map("scalar", a.ours.clone(), Q16_16::sin),
        ],
    );
    let exponents = &Operand::uniform(rng, n, -10.0, 10.0);
    macro_rules! functions {
        ($($name:ident($x:ident $(, $y:ident)?);)*) => {$(
            let second = [$($y,)? $x][0];
            let peers = [
                zip("f32", &$x.float, &second.float, |x, _y| x.$name($({ _ = $y; _y })?)),
                zip("scalar", &$x.ours, &second.ours, |x, _y| x.$name($({ _ = $y; _y })?)),
            ];
            run(stringify!($name), &|out| slice::$name(&$x.ours, $(&$y.ours,)? out), peers);
        )*};
    }
    functions! {
        exp(exponents);
        ln(positive);
        atan2(a, b);
        hypot(a, b);
    }
    run(
        "from_f32",
        &|out| slice::from_f32(&a.float, out),
        [
            Entrant::map("fixed", a.float.clone(), I16F16::from_num),
            Entrant::map("scalar", a.float.clone(), Q16_16::from_f32),
        ],
    );

    let samples: Vec<_> = (0..n).map(|_| Q1_15::from_raw(rng.i16(..))).collect();
    let theirs: Vec<_> = samples.iter().map(|x| I1F15::from_bits(x.to_raw())).collect();
    let (gains, their_gains) = (samples.clone(), theirs.clone());
    race(
        &format!("Q1_15 saturating_mul, {n}"),
        n,
        [
            Entrant::fill("fixgen", n, |out| slice::saturating_mul(&samples, &gains, out)),
            zip("fixed", &theirs, &their_gains, I1F15::saturating_mul),
            Entrant::fill("copy", n, |out| out.copy_from_slice(&samples)),
        ],
    );
}

fn main() {
    println!("backend: {}", slice::backend());
    races(COUNT);
    races(4_000_000);
}
