//! Checks all 2^32 inputs of each one-argument function in Q16.16, then all 2^24 inputs of the
//! three-argument operations in each 8-bit format. Names on the command line choose among them, and
//! `Q8_24` or `Q1_31` there takes the place of Q16.16.

use std::process::ExitCode;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::thread;

use fixgen_accuracy::real::{FUNCTIONS, Function};
use fixgen_accuracy::subject::{Subject, results};
use fixgen_accuracy::{Format, Results, exact};
use fixgen_runtime::__private::ops;
use fixgen_runtime::Fixed;

/// A chunk never holds both signs, so `cosh` is monotonic within it.
const CHUNK: usize = 1 << 20;

/// [`Results`] in one word, which is quicker to store and compare.
fn packed(Results { fails, saturating, wrapping }: Results) -> i64 {
    saturating << 2 | i64::from(wrapping != saturating) << 1 | i64::from(fails)
}

macro_rules! loops {
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {
        /// Fills `found` with the results from the raw input `start` on, by a loop of the function's own.
        fn run<const F: u32>(name: &str, start: i64, found: &mut [i64]) {
            match name {
                $(stringify!($name) => loops!(@one $name $arguments -> $out, start, found),)*
                _ => panic!("no operation is named `{name}`"),
            }
        }
    };
    (@one $name:ident() -> Self, $start:ident, $found:ident) => {
        for (slot, raw) in $found.iter_mut().zip($start..) {
            *slot = packed(results(ops::$name(Fixed::<i32, F>::from_raw(raw as i32))));
        }
    };
    (@one $name:ident $($other:tt)*) => {
        panic!("`{}` does not take one number to one number", stringify!($name))
    };
}
fixgen_definitions::for_each_operation!(loops);

#[derive(Default)]
struct Tally {
    by_mpfr: AtomicU64,
    wrong: AtomicU64,
}

fn main() -> ExitCode {
    let functions = FUNCTIONS.iter().filter(|function| function.arity == 1);
    let known: Vec<&str> = functions.map(|function| function.name).chain(exact::names(3)).collect();
    let (formats, chosen): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| ["Q8_24", "Q1_31"].contains(&word.as_str()));
    let check_function = match formats.last().map(String::as_str) {
        None => check_function::<16>,
        Some("Q8_24") => check_function::<24>,
        Some(_) => check_function::<31>,
    };
    if let Some(name) = chosen.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("no check is named `{name}`; choose from {}", known.join(", "));
        return ExitCode::FAILURE;
    }
    let mut all_right = true;
    for name in known
        .into_iter()
        .filter(|name| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        let tally = Tally::default();
        let inputs = if exact::names(3).contains(&name) {
            check_triples(name, &tally);
            "8 formats of 2^24"
        } else {
            check_function(Function::named(name), &tally);
            "2^32"
        };
        let (by_mpfr, wrong) = (tally.by_mpfr.into_inner(), tally.wrong.into_inner());
        println!("{name:<10} {inputs} inputs, {by_mpfr} settled by MPFR, {wrong} wrong");
        all_right &= wrong == 0;
    }
    if all_right { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check_function<const F: u32>(function: &Function, tally: &Tally) {
    let next = AtomicI64::new(i32::MIN.into());
    let work = || {
        let mut found = vec![0; CHUNK];
        while let start @ ..=0x7fff_ffff = next.fetch_add(CHUNK as i64, Relaxed) {
            run::<F>(function.name, start, &mut found);
            judge(function, Format::of_width(32, F), start, &found, tally);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
}

/// Compares each result with the reference, unless it follows from others that are compared: those
/// one turn earlier, or for a monotonic function the two ends of a run of equal results.
fn judge(function: &Function, format: Format, start: i64, found: &[i64], tally: &Tally) {
    let turn = 1 << format.frac_bits;
    let in_turns = function.name.ends_with("_turns");
    let monotonic = !in_turns && !["sin", "cos", "tan"].contains(&function.name);
    for (index, &result) in found.iter().enumerate() {
        let same_at = |other: usize| found.get(other) == Some(&result);
        if (in_turns && same_at(index.wrapping_sub(turn)))
            || (monotonic && same_at(index.wrapping_sub(1)) && same_at(index + 1))
        {
            continue;
        }
        let arguments = [start + index as i64, 0, 0];
        let expected = function.by_double(format, arguments).or_else(|| {
            tally.by_mpfr.fetch_add(1, Relaxed);
            function.expected(format, arguments)
        });
        if expected.map(packed) != Some(result) && tally.wrong.fetch_add(1, Relaxed) < 10 {
            println!(
                "{}(raw {}) is {}, but must be {expected:?}",
                function.name,
                arguments[0],
                result >> 2
            );
        }
    }
}

fn check_triples(name: &str, tally: &Tally) {
    for Subject { format, operation } in
        Subject::all().into_iter().filter(|subject| subject.format.width() == 8)
    {
        let operation = operation(name);
        for [a, b, c, _] in (0..1u32 << 24).map(u32::to_le_bytes) {
            let arguments = [a, b, c].map(|byte| i64::from(byte as i8));
            if operation(arguments) != exact::expected(name, format, arguments)
                && tally.wrong.fetch_add(1, Relaxed) < 10
            {
                println!("{format} {name}(raw {arguments:?}) is wrong");
            }
        }
    }
}
