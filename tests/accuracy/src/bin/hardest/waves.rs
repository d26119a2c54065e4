//! `sin`, `cos` and `tan` at every argument that is not negative, by the sum of two angles.

use fixgen_accuracy::real::Function;

use crate::{Records, distance_from_half};

const RUN: usize = 1 << 12;
/// Bounds the error of a sine or cosine: four factors within 2^-52, and three roundings.
const ERROR: f64 = 1.0 / (1u64 << 49) as f64;
/// What is this near, in steps, is measured too, so that the easier formats get a record.
const NEAR: f64 = 1.0 / (1u64 << 26) as f64;

pub fn search(frac: u32, records: &Records) {
    let scale = (1u64 << frac) as f64;
    let (sines, cosines): (Vec<f64>, Vec<f64>) =
        (0..RUN).map(|i| (i as f64 / scale).sin_cos()).unzip();
    for start in (0..=1i64 << 31).step_by(RUN) {
        let (base_sin, base_cos) = (start as f64 / scale).sin_cos();
        let are_near = |(&sin, &cos): (&f64, &f64)| {
            let (sin, cos) = (base_sin * cos + base_cos * sin, base_cos * cos - base_sin * sin);
            let is_near =
                |value: f64, error: f64| distance_from_half(value * scale) < error * scale + NEAR;
            let tan = sin / cos;
            // A tangent of 2^32 steps overflows, whatever its error: its cosine is above 2^-34.
            let fits = tan.abs() * scale < (1u64 << 32) as f64;
            [
                is_near(sin, ERROR),
                is_near(cos, ERROR),
                fits & is_near(tan, 2.0 * ERROR * (1.0 + tan * tan)),
            ]
        };
        let offsets = || sines.iter().zip(&cosines).map(are_near);
        if offsets().fold(false, |any, [sin, cos, tan]| any | sin | cos | tan) {
            for (raw, flags) in (start..=1 << 31).zip(offsets()) {
                for (name, _) in ["sin", "cos", "tan"].into_iter().zip(flags).filter(|pair| pair.1)
                {
                    records.offer(Function::named(name), frac, [raw, 0]);
                }
            }
        }
    }
}
