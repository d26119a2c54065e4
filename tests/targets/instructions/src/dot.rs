//! A dot product of 64 terms.

use fixed::types::I1F15;
use fixgen::{Q1_15, slice};
use fixgen_board::meter::Meter;

use crate::{CALLS, Tally};

const TERMS: usize = 64;

/// Counts `$body` on two slices of `$number`. The length is an argument, as it is in a library.
macro_rules! row {
    ($meter:ident, $who:literal, $number:ty, $from:expr, |$a:ident, $b:ident| $body:expr) => {{
        #[unsafe(export_name = concat!("Q1_15.dot.", $who))]
        extern "C" fn subject(terms: usize, length: usize) -> usize {
            // SAFETY: below, `terms` is the address of twice `length` such numbers.
            let terms = unsafe { core::slice::from_raw_parts(terms as *const $number, 2 * length) };
            let ($a, $b) = terms.split_at(length);
            ($body) as usize
        }
        let (mut tally, mut rng) = (Tally::new($meter, subject), fastrand::Rng::with_seed(1));
        for _ in 0..CALLS / 64 {
            let terms: [$number; 2 * TERMS] = core::array::from_fn(|_| $from(rng.f32() - 0.5));
            tally.sample(terms.as_ptr() as usize, TERMS);
        }
        tally.print(concat!("Q1_15.dot.", $who));
    }};
}

pub(crate) fn count(meter: &Meter) {
    row!(meter, "fixgen", Q1_15, Q1_15::from_f32, |a, b| slice::saturating_dot(a, b).to_raw());
    row!(meter, "float", f32, f32::from, |a, b| {
        a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>().to_bits()
    });
    row!(meter, "fixed", I1F15, I1F15::from_num::<f32>, |a, b| {
        let add = |sum, (&a, &b): (&I1F15, &I1F15)| a.saturating_mul_add(b, sum);
        a.iter().zip(b).fold(I1F15::ZERO, add).to_bits()
    });
}
