//! Each slice kernel on the target's vector backends, and on none. docs/slices.md has the commands.

use fastrand::Rng;
use fixgen::__private::simd::{Backend, SliceOn};
use fixgen::{Q16_16, Q32_32};
use fixgen_benches::{Entrant, race};

/// Few enough for the operands to stay in the cache.
const LENGTH: usize = 2048;

/// One that the machine lacks runs as the last does, and is named "missing".
#[cfg(target_arch = "x86_64")]
const BACKENDS: [Backend; 3] = [Backend::Avx512, Backend::Avx2, Backend::Portable];
#[cfg(not(target_arch = "x86_64"))]
const BACKENDS: [Backend; 2] = [
    if cfg!(target_arch = "wasm32") { Backend::Simd128 } else { Backend::Neon },
    Backend::Portable,
];

fn row<T: Clone + Default>(title: &str, kernel: impl Fn(SliceOn<Backend>, &mut [T]) + Copy) {
    let entrant = |backend: Backend| {
        let name = if backend.is_available() { backend.name() } else { "missing" };
        Entrant::fill(name, LENGTH, move |out| kernel(SliceOn(backend), out))
    };
    race(title, LENGTH, BACKENDS.map(entrant));
}

fn main() {
    let mut rng = Rng::with_seed(1);
    let [x, y] = [(-10.0, 10.0), (1.0, 100.0)]
        .map(|(min, max)| [(); LENGTH].map(|()| min + (max - min) * rng.f64()));
    let (a, b) = (&x.map(Q16_16::from_f64), &y.map(Q16_16::from_f64));
    row("add", |on, out| on.saturating_add(a, b, out));
    row("mul", |on, out| on.saturating_mul(a, b, out));
    row("mul_add", |on, out| on.saturating_mul_add(a, b, a, out));
    row("div", |on, out| on.saturating_div(a, b, out));
    row("dot", |on, out| out[0] = on.saturating_dot(a, b));
    row("sqrt", |on, out| on.sqrt(b, out));
    row("sin", |on, out| on.sin(a, out));
    row("exp", |on, out| on.exp(a, out));
    row("ln", |on, out| on.ln(b, out));
    row("atan2", |on, out| on.atan2(a, b, out));
    row("hypot", |on, out| on.hypot(a, b, out));
    let (a, b) = (&x.map(Q32_32::from_f64), &y.map(Q32_32::from_f64));
    row("Q32.32 add", |on, out| on.saturating_add(a, b, out));
    row("Q32.32 mul", |on, out| on.saturating_mul(a, b, out));
    row("Q32.32 mul_add", |on, out| on.saturating_mul_add(a, b, a, out));
    row("Q32.32 dot", |on, out| out[0] = on.saturating_dot(a, b));
}
