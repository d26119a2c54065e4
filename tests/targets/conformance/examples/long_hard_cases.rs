//! Prints `src/generated/long_hard_cases.rs`: inputs of 64.64 that take a function's later stages.

use fastrand::Rng;
use fixgen_accuracy::long::hard;
use fixgen_accuracy::real::FUNCTIONS;

fn main() {
    println!("// @generated. The inputs are frozen with the hashes; they came from:");
    println!(
        "//     cargo run -p fixgen-conformance --features fixgen-accuracy/mpfr --example long_hard_cases\n"
    );
    println!("/// The function and its arguments.");
    println!("pub static LONG_HARD_CASES: &[(&str, &[[i128; 2]])] = &[");
    for function in FUNCTIONS {
        let cases = hard::cases(function, 8, &mut Rng::with_seed(1));
        let hardest: Vec<_> = cases.iter().take(4).map(|&[x, y, _]| [x, y]).collect();
        println!("    ({:?}, &{hardest:?}),", function.name);
    }
    println!("];");
}
