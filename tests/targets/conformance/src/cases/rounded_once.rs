//! Constants that the format does not hold, `fused` and the accumulator.

use fixgen::{
    Accumulator, Q1_15, Q16_16, Q32_32, Q64_64, StateHash, X16_16, X32_32, X64_64, fixed,
};

use super::Cases;
use crate::operands::{Operand, Operands};
use crate::{Format, Inputs};

const SAMPLES: usize = 600;

/// Adds the cases of a format, for a `$large` and a `$small` constant that it does not hold.
macro_rules! formats {
    ($cases:ident; $($number:ident [$($argument:tt)*] $large:tt $small:tt;)*) => {$({
        const FORMAT: Format = Format::of_width($number::BITS, $number::FRAC_BITS)
            .extended_if(stringify!($number).as_bytes()[0] == b'X');

        #[fixed($number $($argument)*)]
        fn chains(x: f64, y: f64) -> ([f64; 5], [bool; 3]) {
            let whole = x.to_raw() as i32;
            (
                [x * $small, $large / x, whole as f64 / $large, -x * $small * y, x * 3e-70 / 7e-70],
                [x < $small, y >= -$large, whole as f64 > $large],
            )
        }

        #[fixed($number, fused $($argument)*)]
        fn sums(x: f64, y: f64, z: f64) -> ([f64; 5], [bool; 2]) {
            let dot = [[x, x], [y, y], [z, x], [x, x]].iter().map(|[a, b]| a * b).sum();
            (
                [x * y - z, x * y / z, (x * x - z) / (y * y + z * x), (x * x + y * z).sqrt(), dot],
                [x * y < z * z, x * x + y >= $large],
            )
        }

        // A function for each keeps the stack of a debug build small.
        fn add(cases: &mut Cases) {
            cases.format = FORMAT;
            operand_case!(cases, FORMAT, "fixed::chains", SAMPLES, |x: $number, y: $number| chains(x, y));
            operand_case!(cases, FORMAT, "fused::sums", SAMPLES, |x: $number, y: $number, z: $number| {
                sums(x, y, z)
            });
        }
        add($cases);
    })*};
}

pub(super) fn add(cases: &mut Cases) {
    formats! {
        cases;
        Q1_15 [, saturating] 4095.0 1e-5;
        Q16_16 [, wrapping, rounding = truncate] 1e6 5e-6;
        Q32_32 [, wrapping] 1e10 6.674e-11;
        Q64_64 [, saturating] 1e19 1.602e-20;
        X16_16 [] 65536.0 1e-6;
        X32_32 [] 1e12 1e-12;
    }

    const LONG: Format = Format::LONG.extended_if(true);
    cases.format = LONG;
    operand_case!(cases, LONG, "Accumulator", SAMPLES, |x: X64_64, y: X64_64, z: X64_64| {
        let (sum, other) =
            (Accumulator::product(x, x).sub_product(y, z), Accumulator::new(z).add_product(x, y));
        (sum.round(), sum.sqrt(), sum / other, sum.partial_cmp(&other).map(|order| order as i8))
    });
}
