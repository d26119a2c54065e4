//! One biquad section over 16 samples, with its coefficients in memory.

use fixed::types::I16F16;
use fixgen::{Q16_16, fixed};
use fixgen_board::meter::{Meter, Subject};

use crate::{CALLS, Tally};

/// A low-pass at a tenth of the sample rate.
const COEFFICIENTS: [f32; 5] = [0.0675, 0.1349, 0.0675, -1.143, 0.4128];

struct Block<T> {
    coefficients: [T; 5],
    history: [T; 4],
    samples: [T; 16],
}

#[inline(always)]
fn filter<T: Copy>(block: usize, output: impl Fn([T; 5], [T; 5]) -> T) -> usize {
    // SAFETY: `row` passes the address of a block of this type, and does not touch it meanwhile.
    let block = unsafe { &mut *(block as *mut Block<T>) };
    let [mut x1, mut x2, mut y1, mut y2] = block.history;
    let coefficients = block.coefficients;
    for sample in &mut block.samples {
        let y = output(coefficients, [*sample, x1, x2, y1, y2]);
        (x2, x1, y2, y1, *sample) = (x1, *sample, y1, y, y);
    }
    block.history = [x1, x2, y1, y2];
    0
}

fn row<T>(meter: &Meter, symbol: &str, subject: Subject, number: fn(f32) -> T) {
    let (mut tally, mut rng) = (Tally::new(meter, subject), fastrand::Rng::with_seed(1));
    for _ in 0..CALLS / 16 {
        let mut noise = |_: usize| number(2.0 * rng.f32() - 1.0);
        let mut block = Block {
            coefficients: COEFFICIENTS.map(number),
            history: core::array::from_fn(&mut noise),
            samples: core::array::from_fn(&mut noise),
        };
        tally.sample(&raw mut block as usize, 0);
    }
    // Products that are ties, and overflow.
    let mut block = Block {
        coefficients: [127.0 + 1.0 / 65536.0; 5].map(number),
        history: [1000.5; 4].map(number),
        samples: [1000.5; 16].map(number),
    };
    tally.edge(&raw mut block as usize, 0);
    tally.print(symbol);
}

macro_rules! rows {
    ($meter:ident, $name:literal, $policy:ident, $add:ident $sub:ident $mul:ident) => {
        rows!(@floats $meter, $name, "fixgen", Q16_16::from_f32, #[fixed(Q16_16, $policy)]);
        rows!(@floats $meter, $name, "float", |x| x,);
        rows!(@one $meter, $name, "fixed", I16F16::from_num::<f32>, |c: [I16F16; 5], x| {
            let term = |index: usize| c[index].$mul(x[index]);
            term(0).$add(term(1)).$add(term(2)).$sub(term(3)).$sub(term(4))
        });
    };
    (@floats $meter:ident, $name:literal, $who:literal, $number:expr, $(#[$attribute:meta])?) => {{
        $(#[$attribute])?
        #[inline(always)]
        fn output(c: [f32; 5], x: [f32; 5]) -> f32 {
            c[0] * x[0] + c[1] * x[1] + c[2] * x[2] - c[3] * x[3] - c[4] * x[4]
        }
        rows!(@one $meter, $name, $who, $number, output);
    }};
    (@one $meter:ident, $name:literal, $who:literal, $number:expr, $output:expr) => {{
        #[unsafe(export_name = concat!("Q16_16.", $name, ".", $who))]
        extern "C" fn subject(block: usize, _: usize) -> usize {
            filter(block, $output)
        }
        row($meter, concat!("Q16_16.", $name, ".", $who), subject, $number);
    }};
}

pub(crate) fn count(meter: &Meter) {
    rows!(meter, "wrapping_biquad", wrapping, wrapping_add wrapping_sub wrapping_mul);
    rows!(meter, "saturating_biquad", saturating, saturating_add saturating_sub saturating_mul);
}
