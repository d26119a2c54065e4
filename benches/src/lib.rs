//! A harness that times rivals in interleaved rounds, so that their ratios hold on a noisy machine.

use std::hint::black_box;
use std::ops::Range;
use std::time::Duration;

use fixgen_board::{now, println};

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

    /// An entrant that writes `length` results.
    pub fn fill<T: Clone + Default + 'a>(
        name: &'static str,
        length: usize,
        kernel: impl Fn(&mut [T]) + 'a,
    ) -> Self {
        let mut out = vec![T::default(); length];
        Self::new(name, move || kernel(black_box(&mut out)))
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
    let (start, mut rounds) = (now(), 0);
    while rounds < MIN_ROUNDS || now() - start < MIN_TIME {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            let before = now();
            (entrant.pass)();
            *best = (now() - before).min(*best);
        }
        rounds += 1;
    }
    let nanoseconds = best.map(|time| time.as_secs_f64() * 1e9 / elements as f64);
    let mut line = format!("{title:<34} {} {:6.2} ns", entrants[0].name, nanoseconds[0]);
    for (peer, time) in entrants.iter().zip(nanoseconds).skip(1) {
        line += &format!(" | {} {time:.2} ns, ratio {:.3}", peer.name, nanoseconds[0] / time);
    }
    println!("{line}");
}

/// The inputs in a row. With fewer, the processor would learn the branches of a rival such as `sinf`.
pub const COUNT: usize = 65_536;

/// Everyday operands and angles.
pub const SIGNED: Range<f64> = -100.0..100.0;
/// Second operands, which are safe to divide by.
pub const SECOND: Range<f64> = 1.0..100.0;
/// Arguments of exponentials.
pub const EXPONENT: Range<f64> = -10.0..10.0;
/// Arguments of roots and logarithms.
pub const POSITIVE: Range<f64> = 0.01..1000.0;
/// Arguments of inverse sines.
pub const UNIT: Range<f64> = -0.999..0.999;

/// [`COUNT`] seeded pairs.
pub fn uniform(first: Range<f64>, second: Range<f64>) -> Vec<[f64; 2]> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut draw = |range: &Range<f64>| range.start + rng.f64() * (range.end - range.start);
    (0..COUNT).map(|_| [draw(&first), draw(&second)]).collect()
}

/// Races `"name": convert => |x, y| body` entries on the same inputs.
#[macro_export]
macro_rules! row {
    (@second $y:ident $value:expr) => { $value };
    ($title:expr, $inputs:expr, $($name:literal: $convert:expr => |$x:ident $(, $y:ident)?| $body:expr),* $(,)?) => {{
        let inputs: &[[f64; 2]] = &$inputs;
        $crate::race($title, $crate::COUNT, [$(
            $crate::Entrant::map($name, inputs.iter().map(|&[$x, _second]| ($convert($x), $($crate::row!(@second $y $convert(_second)))?)).collect(), |($x, $($y)?)| $body)
        ),*])
    }};
}
