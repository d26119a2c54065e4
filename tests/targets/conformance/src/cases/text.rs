//! Printing and parsing.

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use fixgen::{Fixed, StateHash, StateHasher};

use super::{Cases, Word};
use crate::inputs::{Sampler, format_of};
use crate::{Format, Inputs};

type Text = ArrayString<256>;

#[rustfmt::skip]
const ODD_TEXTS: [&str; 16] = [
    "", "-", ".", "+.5", "0.", "-0", "1e", "1_0", " 1", "NaN", "inf", "-Infinity",
    "1e-99999999999999999999", "1e4294967296", "0e4294967296", "00000000000000000000000001E-1",
];

pub(super) fn add<I: Word, const F: u32>(cases: &mut Cases) {
    cases.add("print", Inputs::Count(60), |[seed, ..], hasher| {
        let x: Fixed<I, F> = match seed {
            0..3 => [Fixed::MIN, Fixed::MAX, Fixed::ZERO][seed as usize],
            _ => Sampler::new(format_of::<I, F>(), seed).number(),
        };
        text(format_args!("{x} {x:?} {x:e} {x:.2E} {x:+012.3} {x:*^9.0} {x:.64}"))
            .hash_into(hasher);
    });
    cases.add("parse", Inputs::Count(60), |[seed, ..], hasher| {
        parse_several(format_of::<I, F>(), seed, hasher, |text, hasher| {
            match text.parse::<Fixed<I, F>>() {
                Ok(x) => (x, Fixed::<I, F>::lit(text)).hash_into(hasher),
                Err(error) => error.is_out_of_range().hash_into(hasher),
            }
        });
    });
}

/// An odd text, random digits, an exact tie, and a tie that a far digit breaks.
fn parse_several(
    format: Format,
    seed: i64,
    hasher: &mut StateHasher,
    parse: fn(&str, &mut StateHasher),
) {
    let mut sampler = Sampler::new(format, seed);
    parse(ODD_TEXTS[seed as usize % ODD_TEXTS.len()], hasher);
    let (whole, digits) = (sampler.raw() >> format.frac_bits, sampler.bits());
    parse(&text(format_args!("{whole}.{digits}e{}", seed % 7 - 4)), hasher);

    let (raw, frac) = (sampler.raw(), format.frac_bits + 1);
    let mut half_steps = 2 * u128::from(raw.unsigned_abs()) + 1;
    let mut tie = text(format_args!("{}{}.", if raw < 0 { "-" } else { "" }, half_steps >> frac));
    for _ in 0..frac {
        half_steps = 10 * (half_steps & ((1 << frac) - 1));
        tie.push(char::from(b'0' + (half_steps >> frac) as u8));
    }
    parse(&tie, hasher);
    tie.push_str("00000000000000000001");
    parse(&tie, hasher);
}

fn text(arguments: fmt::Arguments) -> Text {
    let mut text = Text::new();
    text.write_fmt(arguments).expect("the buffer is long enough");
    text
}
