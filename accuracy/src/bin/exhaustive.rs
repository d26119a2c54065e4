//! Checks all 2^32 inputs of each one-argument function in Q16.16, then all 2^24 inputs of the
//! three-argument operations in each 8-bit format. Names on the command line choose among them.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::thread;

use fixgen_accuracy::exact;
use fixgen_accuracy::real::{FUNCTIONS, Function};
use fixgen_accuracy::subject::Subject;

/// A chunk never holds both signs, so `cosh` is monotonic within it.
const CHUNK: i64 = 1 << 20;
const PERIODIC: [&str; 5] = ["sin", "cos", "tan", "sin_turns", "cos_turns"];

#[derive(Default)]
struct Tally {
    by_mpfr: AtomicU64,
    wrong: AtomicU64,
}

fn main() -> ExitCode {
    let functions = FUNCTIONS.iter().filter(|function| function.arity == 1);
    let known: Vec<&str> = functions
        .map(|function| function.name)
        .chain(exact::OPERATIONS[2].iter().copied())
        .collect();
    let chosen: Vec<String> = std::env::args().skip(1).collect();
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
        let inputs = if exact::OPERATIONS[2].contains(&name) {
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

fn check_function(function: &Function, tally: &Tally) {
    let next = AtomicI64::new(i32::MIN.into());
    let work = || {
        while let start @ ..=0x7fff_ffff = next.fetch_add(CHUNK, Relaxed) {
            check_chunk(function, start..=start + CHUNK - 1, tally);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
}

/// Runs the function on every input. Where a monotonic function gives one result on a run of
/// inputs, the reference is needed only at the two ends.
fn check_chunk(function: &Function, inputs: RangeInclusive<i64>, tally: &Tally) {
    let Subject { format, operation } = Subject::of::<i32, 16>();
    let (operation, periodic) = (operation(function.name), PERIODIC.contains(&function.name));
    let mut found = inputs.map(|x| (x, operation([x, 0, 0]))).peekable();
    let mut previous = None;
    while let Some((x, results)) = found.next() {
        let inside_run =
            previous == Some(results) && found.peek().is_some_and(|next| next.1 == results);
        previous = Some(results);
        if inside_run && !periodic {
            continue;
        }
        let expected = function.by_double(format, [x, 0, 0]).or_else(|| {
            tally.by_mpfr.fetch_add(1, Relaxed);
            function.expected(format, [x, 0, 0])
        });
        if expected != Some(results) && tally.wrong.fetch_add(1, Relaxed) < 10 {
            println!("{}(raw {x}) is {results:?}, not {expected:?}", function.name);
        }
    }
}

fn check_triples(name: &str, tally: &Tally) {
    for Subject { format, operation } in
        Subject::all().into_iter().filter(|subject| subject.format.bits == 8)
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
