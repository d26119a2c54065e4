//! A harness that times rivals in interleaved rounds, so that their ratios hold on a noisy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Rounds go on until both of these are reached.
const MIN_ROUNDS: usize = 7;
const MIN_TIME: Duration = Duration::from_millis(250);

/// A name, and one pass over the inputs.
pub struct Entrant<'a> {
    name: &'static str,
    pass: Box<dyn FnMut() + 'a>,
}

impl<'a> Entrant<'a> {
    /// An entrant that does its own looping.
    pub fn new(name: &'static str, pass: impl FnMut() + 'a) -> Self {
        Self { name, pass: Box::new(pass) }
    }

    /// An entrant that stores `function` of each input, as a plain loop over arrays would.
    pub fn map<T: Copy + 'a, U: Clone + 'a>(
        name: &'static str,
        inputs: Vec<T>,
        function: impl Fn(T) -> U + 'a,
    ) -> Self {
        let mut outputs = vec![function(inputs[0]); inputs.len()];
        Self::new(name, move || {
            for (output, &input) in outputs.iter_mut().zip(black_box(&inputs)) {
                *output = function(input);
            }
            black_box(&mut outputs);
        })
    }
}

/// Prints one line: the best time per element of each entrant, and the first one's time over each
/// other's. `cargo bench -- TEXT` runs only the lines whose `title` contains `TEXT`.
pub fn race<const N: usize>(title: &str, elements: usize, mut entrants: [Entrant<'_>; N]) {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if !filters.is_empty() && !filters.iter().any(|filter| title.contains(filter)) {
        return;
    }
    let mut best = [Duration::MAX; N];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < MIN_ROUNDS || start.elapsed() < MIN_TIME {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            let before = Instant::now();
            (entrant.pass)();
            *best = before.elapsed().min(*best);
        }
        rounds += 1;
    }
    let nanoseconds = best.map(|time| time.as_secs_f64() * 1e9 / elements as f64);
    print!("{title:<34} {} {:6.2} ns", entrants[0].name, nanoseconds[0]);
    for (peer, time) in entrants.iter().zip(nanoseconds).skip(1) {
        print!(" | {} {time:.2} ns, ratio {:.3}", peer.name, nanoseconds[0] / time);
    }
    println!();
}
