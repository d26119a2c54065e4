//! The tables and coefficients of the first stages of 64.64.

use super::file::File;
use super::kernels::{SEGMENTS, exp2, int, limbs, middle, pi, short_inverse_ln, taylor_term};
use crate::real::Real;

pub(super) fn file() -> File {
    let mut file = File::new(
        "fixgen-runtime/src/kernel/generated/long.rs",
        "Tables and Taylor coefficients of the first stages of 64.64, each rounded to nearest.",
    );
    let mut array = |declaration: &str, frac: u32, formula: &str, len, entry: fn(i64) -> Real| {
        let entries = (0..len).map(|index| format!("{:#034x}", entry(index).round(frac)));
        file.array(&format!("`{formula}`."), &format!("{declaration}_Q{frac}"), "u128", entries);
    };
    array("static SIN", 126, "sin((i + ½)·π / 256)", SEGMENTS, |i| (middle(i) * pi() / 2).sin());
    array("static ATAN", 124, "atan(i / 128)", SEGMENTS + 1, |i| (int(i) / SEGMENTS).atan());
    array("static EXP2", 123, "2^(i / 128)", SEGMENTS, |i| exp2(int(i) / SEGMENTS));
    array("static LN", 126, "-ln INVERSE_Q16[i]", SEGMENTS, short_inverse_ln);
    array("const INVERSE_FACTORIALS", 128, "1 / (i + 2)!", 10, |i| taylor_term(&int(1), i + 2));
    array("const EVEN_INVERSES", 128, "1 / (2i + 2)", 7, |i| int(1) / (2 * i + 2));
    array("const ODD_INVERSES", 128, "1 / (2i + 3)", 6, |i| int(1) / (2 * i + 3));
    file.constant(
        "`1 / 2π`, rounded down, lowest word first.",
        "TURNS_PER_RADIAN_Q192",
        "[u64; 3]",
        limbs(&(int(1) / (pi() * 2)), 3),
    );
    file
}
