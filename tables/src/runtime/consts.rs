//! The constants of `core::f32::consts` and the magic constants, for the runtime and the macro.

use super::file::File;
use crate::magic::float::Float;
use crate::real::Real;

const PRECISION: u32 = 400;

pub(super) fn files() -> [File; 2] {
    let constants = constants();

    let mut runtime = File::new(
        "fixgen-runtime/src/kernel/generated/consts.rs",
        "Mathematical constants, and those of the fast inverse square root.",
    );
    for (name, value) in &constants {
        let docs = format!("`{name} · 2^124`, rounded down.");
        let raw = format!("{:#034x}", value.floor(124));
        runtime.constant(&docs, &format!("{name}_Q124"), "u128", raw);
    }
    for float in [Float::F32, Float::F64] {
        let docs = format!("The fast inverse square root's constant for `{}`.", float.name);
        let (bits, (_, magic)) = (float.bits, float.default_magic());
        runtime.constant(
            &docs,
            &format!("RSQRT_MAGIC_F{bits}"),
            &format!("u{bits}"),
            format!("{magic:#X}"),
        );
    }

    let mut macros =
        File::new("fixgen-rewriter/src/generated.rs", "The constants that the macro folds.");
    macros.constant(
        "The fraction bits of each value in [`CONSTANTS`].",
        "CONSTANT_FRAC_BITS",
        "u32",
        320,
    );
    macros.array(
        "Each constant of `core::f32::consts` by name: its value times 2^320, rounded down, in hexadecimal.",
        "const CONSTANTS",
        "(&str, &str)",
        constants.iter().map(|(name, value)| format!("({name:?}, \"{:x}\")", value.floor(320))),
    );
    [runtime, macros]
}

fn constants() -> [(&'static str, Real); 21] {
    let int = |value: u8| Real::int(value, PRECISION);
    let (pi, ln_2, ln_10) = (Real::pi(PRECISION), Real::ln_2(PRECISION), int(10).ln());
    [
        ("E", int(1).exp()),
        ("EULER_GAMMA", euler_gamma()),
        ("FRAC_1_PI", int(1) / &pi),
        ("FRAC_1_SQRT_2", int(1) / int(2).sqrt()),
        ("FRAC_2_PI", int(2) / &pi),
        ("FRAC_2_SQRT_PI", int(2) / pi.sqrt()),
        ("FRAC_PI_2", &pi / 2),
        ("FRAC_PI_3", &pi / 3),
        ("FRAC_PI_4", &pi / 4),
        ("FRAC_PI_6", &pi / 6),
        ("FRAC_PI_8", &pi / 8),
        ("GOLDEN_RATIO", (int(5).sqrt() + 1) / 2),
        ("LN_10", ln_10.clone()),
        ("LN_2", ln_2.clone()),
        ("LOG10_2", &ln_2 / &ln_10),
        ("LOG10_E", int(1) / &ln_10),
        ("LOG2_10", &ln_10 / &ln_2),
        ("LOG2_E", int(1) / &ln_2),
        ("PI", pi.clone()),
        ("SQRT_2", int(2).sqrt()),
        ("TAU", &pi * 2),
    ]
}

/// Brent and McMillan's sum: with `w = (n^k / k!)²` and the harmonic numbers `H`,
/// `Σ w·H / Σ w - ln n` is within `π·e^(-4n)` of γ, which is 2^-459 here.
fn euler_gamma() -> Real {
    const N: i64 = 80;
    let int = |value: i64| Real::int(value, PRECISION);
    let (mut weight, mut harmonic, mut weighted, mut total) = (int(1), int(0), int(0), int(1));
    for k in 1..4 * N {
        weight = weight * (N * N) / (k * k);
        harmonic = harmonic + int(1) / k;
        weighted = weighted + &weight * &harmonic;
        total = total + &weight;
    }
    weighted / total - int(N).ln()
}
