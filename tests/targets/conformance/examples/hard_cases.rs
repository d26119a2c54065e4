//! Prints `src/generated/hard_cases.rs`: inputs whose results lie so near a rounding boundary that
//! a kernel has to pass them on to its next stage.

use std::cmp::Reverse;

use fastrand::Rng;
use fixgen_accuracy::RawValues;
use fixgen_accuracy::inputs::{sample, step_between};
use fixgen_accuracy::real::{FUNCTIONS, Function};
use fixgen_accuracy::subject::Subject;

/// The samples that come nearest to a boundary without lying on it, as far as `f64` can tell.
fn by_search(function: &Function, Subject { format, .. }: Subject, rng: &mut Rng) -> Vec<[i64; 2]> {
    let limit = (format.highest() as f64).min(2f64.powi(34));
    let mut found: Vec<(u64, [i64; 2])> = Vec::new();
    for _ in 0..1 << 20 {
        let [x, y] = draw(function, || sample(format, rng));
        let steps = function.steps(format, [x, y, 0]).abs();
        let distance = (steps.fract() - 0.5).abs();
        if steps < limit && 0.0 < distance && distance < 0.01 {
            found.push((distance.to_bits(), [x, y]));
        }
    }
    found.sort_unstable();
    found.dedup_by_key(|(distance, _)| *distance);
    found.into_iter().take(4).map(|(_, arguments)| arguments).collect()
}

/// The two neighbours of a boundary. The flatter the function, the nearer to it they are.
fn by_bisection(function: &Function, subject: Subject, rng: &mut Rng) -> [[i64; 2]; 2] {
    let (format, operation) = (subject.format, (subject.operation)(function.name));
    let candidates = (0..300).map(|_| {
        let [start, y] = draw(function, || sample(format, rng));
        let at = |x: i64| operation([x, y, 0]).saturating;
        let [near, far] = step_between(start, sample(format, rng), at);
        let flatness = if at(near).abs_diff(at(far)) == 1 { near.abs_diff(start) } else { 0 };
        (Reverse(flatness), [[near, y], [far, y]])
    });
    candidates.min().expect("there are candidates").1
}

fn draw(function: &Function, mut sample: impl FnMut() -> i64) -> [i64; 2] {
    [sample(), if function.arity == 2 { sample() } else { 0 }]
}

fn main() {
    println!("// @generated. The inputs are frozen with the hashes; they came from:");
    println!("//     cargo run --release -p fixgen-conformance --example hard_cases\n");
    println!("/// The width, the fraction bits, the function and its arguments.");
    println!("pub static HARD_CASES: &[(u32, u32, &str, &[[i64; 2]])] = &[");
    // In the other formats, samples reach the later stages often enough.
    for subject in [
        Subject::of::<i16, 8>(),
        Subject::of::<i16, 15>(),
        Subject::of::<i32, 16>(),
        Subject::of::<i32, 24>(),
        Subject::of::<i32, 31>(),
        Subject::of::<i64, 16>(),
        Subject::of::<i64, 32>(),
    ] {
        let (bits, frac) = (subject.format.width(), subject.format.frac_bits);
        for function in FUNCTIONS.iter().filter(|function| function.name != "powi") {
            let rng = &mut Rng::with_seed(1);
            let mut inputs = by_search(function, subject, rng);
            inputs.extend(by_bisection(function, subject, rng));
            println!("    ({bits}, {frac}, {:?}, &{inputs:?}),", function.name);
        }
    }
    println!("];");
}
