//! Finds the arguments whose results lie nearest to a rounding boundary, in every 32-bit format. It
//! prints `src/hardest.rs`, and fails if one is too near for the runtime's compact last stage.
//!
//! It never calls fixgen. Each search filters in `f64`, with a bound on its error, and MPFR measures
//! what passes. The 8- and 16-bit formats need no search: their arguments are among these.

mod angles;
mod monotonic;
mod waves;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

use fixgen_accuracy::Format;
use fixgen_accuracy::real::{Function, mpfr};

/// The runtime's last stage decides a result that is `2^-n` steps from a boundary, for an `n` below this.
fn decided_bits(function: &str, frac: u32) -> f64 {
    f64::from(match (function, frac) {
        ("atan2", ..=21) => 90 - frac,
        ("atan2", _) => 110 - frac,
        _ => 48,
    })
}

/// The nearest result so far, by function and fraction bits: its distance in steps, and its arguments.
#[derive(Default)]
struct Records(Mutex<BTreeMap<(&'static str, u32), Record>>);

type Record = (f64, [i64; 2]);

impl Records {
    /// Measures a candidate.
    fn offer(&self, function: &'static Function, frac: u32, [x, y]: [i64; 2]) {
        let distance =
            mpfr::distance_from_boundary(function, Format::of_width(32, frac), [x, y, 0]);
        // Half a step is a power of two, and the last stage gives those exactly.
        if function.name == "exp2" && distance == 0.0 {
            return;
        }
        let mut records = self.0.lock().unwrap();
        let record = records.entry((function.name, frac)).or_insert((1.0, [0; 2]));
        if (distance, [x, y]) < *record {
            *record = (distance, [x, y]);
        }
    }
}

/// The distance of a number below 2^51 in size from the nearest odd half.
#[inline(always)]
fn distance_from_half(steps: f64) -> f64 {
    0.5 - (steps - steps.round_ties_even()).abs()
}

fn main() -> ExitCode {
    let records = Records::default();
    let searches: [fn(u32, &Records); 3] = [angles::search, waves::search, monotonic::search];
    let jobs = Mutex::new((0..32).rev().flat_map(|frac| searches.map(|search| (search, frac))));
    let next = || jobs.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((search, frac)) = next() {
                    search(frac, &records);
                }
            });
        }
    });

    println!("// @generated. docs/accuracy.md has the command.\n");
    println!("//! The hardest arguments to round in the 32-bit formats.\n");
    println!(
        "/// The function, the fraction bits, the raw arguments, and the `n` for which the result is"
    );
    println!(
        "/// `2^-n` steps from a boundary. A format is missing if no result came near enough to measure."
    );
    println!("#[rustfmt::skip]\npub static HARDEST: &[(&str, u32, [i32; 2], f32)] = &[");
    let mut is_proved = true;
    for ((name, frac), (distance, arguments)) in records.0.into_inner().unwrap() {
        let bits = -distance.log2();
        is_proved &= bits < decided_bits(name, frac);
        // Only a size of 2^31 does not fit. It stands for its negative, which is as hard.
        println!("    ({name:?}, {frac}, {:?}, {bits:.1}),", arguments.map(|raw| raw as i32));
    }
    println!("];");
    if is_proved { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
