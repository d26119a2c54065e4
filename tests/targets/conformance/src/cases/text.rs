//! Printing and parsing.

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use fixgen::kind::Kind;
use fixgen::{Fixed, StateHash, StateHasher, Word};

use super::Cases;
use crate::inputs::Sampler;
use crate::operands::{Operand, any_format_of};
use crate::{Format, Inputs};

type Text = ArrayString<320>;

#[rustfmt::skip]
const ODD_TEXTS: [&str; 16] = [
    "", "-", ".", "+.5", "0.", "-0", "1e", "1_0", " 1", "NaN", "inf", "-Infinity",
    "1e-99999999999999999999", "1e4294967296", "0e4294967296", "00000000000000000000000001E-1",
];

pub(super) fn add<I: Word + Operand, const F: u32, K: Kind>(cases: &mut Cases) {
    cases.add("print", Inputs::Count(60), |[seed, ..], hasher| {
        let x: Fixed<I, F, K> = match seed {
            0..3 => [Fixed::MIN, Fixed::MAX, Fixed::ZERO][seed as usize],
            3..6 if K::IS_EXTENDED => Fixed::lit(["inf", "-inf", "NaN"][seed as usize - 3]),
            _ => Operand::from_operand(Sampler::new(any_format_of::<I, F, K>(), seed).any_raw()),
        };
        text(format_args!("{x} {x:?} {x:e} {x:.2E} {x:+012.3} {x:*^9.0} {x:.64}"))
            .hash_into(hasher);
    });
    cases.add("parse", Inputs::Count(60), |[seed, ..], hasher| {
        parse_several(any_format_of::<I, F, K>(), seed, hasher, |text, hasher| {
            match text.parse::<Fixed<I, F, K>>() {
                Ok(x) => (x, Fixed::<I, F, K>::lit(text)).hash_into(hasher),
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
    let (whole, digits) = (sampler.any_raw() >> format.frac_bits, sampler.bits());
    parse(&text(format_args!("{whole}.{digits}e{}", seed % 7 - 4)), hasher);

    let (raw, frac) = (sampler.any_raw(), format.frac_bits + 1);
    let mut half_steps = raw.unsigned_abs() << 1 | 1;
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
