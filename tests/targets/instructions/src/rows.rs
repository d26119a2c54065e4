//! The scalar operations, and the numbers that they are given.

use fixed::types::{I1F15, I1F31, I8F8, I8F24, I16F16, I32F32};
use fixgen::__private::ops::{div_truncating, mul_truncating};
use fixgen::{Q1_15, Q1_31, Q8_8, Q8_24, Q16_16, Q32_32, fixed};
use fixgen_board::meter::{Meter, Subject};

use crate::{CALLS, Tally};

/// Where each argument is drawn from, evenly, in thousandths.
type Ranges = [(i64, i64); 2];

const UNIT: Ranges = [(-1000, 1000); 2];
const FRACTION: Ranges = [(0, 1000); 2];
const SMALL: Ranges = [(-10_000, 10_000); 2];
const LARGE: Ranges = [(-100_000, 100_000); 2];
const POSITIVE: Ranges = [(1, 100_000); 2];
const TURN: Ranges = [(-6283, 6283); 2];
const POWERS: Ranges = [(100, 10_000), (-2000, 2000)];
const NEAR_ONE: Ranges = [(1000, 4000); 2];

/// Raw pairs that count only toward the worst figures.
const EDGES: [[i32; 2]; 21] = [
    [0, 0],
    [1, 1],
    [i32::MAX, 1],
    [1, i32::MAX],
    [i32::MIN, i32::MAX],
    [i32::MIN, -1],
    [i32::MAX, i32::MAX],
    // Products of `Q16_16` that are ties, and overflow.
    [0x4000_8000, 0x4000_0001],
    [0x4000_8000, -0x4000_0001],
    // 1.5^17 is a tie in `Q16_16`.
    [0x1_8000, 17 << 16],
    // From `tests/accuracy/src/hardest.rs`, the arguments that are likeliest to need the last stage:
    // of `atan2` twice, `sin`, `tan` twice, `asin`, `tanh`, `sinh`, and `asinh` twice.
    [910339403, -1953906981],
    [1586678201, -719310438],
    [1350269627, 1],
    [1530505983, 1],
    [1659305326, 1],
    [8927770, 1],
    [1181742, 1],
    [76257927, 1],
    [1472366018, 1],
    [28096618, 1],
    // Another that needs it, for `sin` in `Q1_31`.
    [185_827_655, 1],
];

/// A number as it is passed in a register.
trait Register {
    fn load(register: usize) -> Self;
    fn store(self) -> usize;
}

macro_rules! registers {
    ($load:ident $store:ident: $($number:ty)*) => {$(
        impl Register for $number {
            #[inline(always)]
            fn load(register: usize) -> Self {
                Self::$load(register as _)
            }

            #[inline(always)]
            fn store(self) -> usize {
                self.$store() as usize
            }
        }
    )*};
}
registers!(from_raw to_raw: Q16_16 Q8_24 Q1_31 Q8_8 Q1_15);
registers!(from_bits to_bits: I16F16 I8F24 I1F31 I8F8 I1F15 f32);

/// A 64-bit number is passed by its address, and both halves of a result are kept.
macro_rules! addresses {
    ($($load:ident $store:ident: $number:ty;)*) => {$(
        impl Register for $number {
            #[inline(always)]
            fn load(register: usize) -> Self {
                // SAFETY: `row` passes the address of a live `i64`.
                Self::$load(unsafe { *(register as *const i64) })
            }

            #[inline(always)]
            fn store(self) -> usize {
                (self.$store() ^ self.$store() >> 32) as usize
            }
        }
    )*};
}
addresses!(from_raw to_raw: Q32_32; from_bits to_bits: I32F32;);

fn row(meter: &Meter, symbol: &str, subject: Subject, [int, frac]: [u32; 2], ranges: Ranges) {
    let is_wide = int + frac == 64;
    let register = |raw: &i64| match symbol.ends_with(".float") {
        true => (*raw as f32 / (1u64 << frac) as f32).store(),
        false if is_wide => &raw const *raw as usize,
        false => *raw as usize,
    };
    let (mut tally, mut rng) = (Tally::new(meter, subject), fastrand::Rng::with_seed(1));
    let [first, second] = ranges.map(|(low, high)| (low << frac) / 1000..(high << frac) / 1000);
    for _ in 0..CALLS {
        let (a, b) = (rng.i64(first.clone()), rng.i64(second.clone()) | 1);
        tally.sample(register(&a), register(&b));
    }
    if symbol.ends_with(".fixgen") {
        let spare = if is_wide { 0 } else { 32 };
        let mut any_length = || rng.i64(..) >> rng.u32(spare..64);
        let edges = EDGES.map(|pair| pair.map(i64::from));
        for [a, b] in (0..CALLS).map(|_| [any_length(), any_length()]).chain(edges) {
            tally.edge(register(&a), register(&b));
        }
        for a in (i16::MIN..=i16::MAX).filter(|_| int + frac == 16) {
            tally.edge(register(&a.into()), register(&1));
        }
    }
    tally.print(symbol);
}

/// `name(arguments) in range { ours, soft-float's, that of fixed if it has one }`
macro_rules! rows {
    ($meter:ident, $format:ident, $peer:ident: $(
        $name:ident($($x:ident),*) in $range:ident { $ours:expr, $float:expr $(, $fixed:expr)? }
    )*) => {$(
        rows!(@all $meter, $format, $peer, $name, ($($x),*), $range, $ours, $float $(, $fixed)?);
    )*};
    (@all $meter:ident, $format:ident, $peer:ident, $name:ident, $x:tt, $range:ident,
        $ours:expr, $float:expr $(, $fixed:expr)?) => {
        rows!(@one $meter, $format, $name, "fixgen", $format, $x, $range, $ours);
        rows!(@one $meter, $format, $name, "float", f32, $x, $range, $float);
        $(rows!(@one $meter, $format, $name, "fixed", $peer, $x, $range, $fixed);)?
    };
    (@one $meter:ident, $format:ident, $name:ident, $who:literal, $number:ident,
        ($a:ident $(, $b:ident)?), $range:ident, $body:expr) => {{
        #[unsafe(export_name = concat!(stringify!($format), ".", stringify!($name), ".", $who))]
        extern "C" fn subject(a: usize, _b: usize) -> usize {
            let $a = $number::load(a);
            $(let $b = $number::load(_b);)?
            $body.store()
        }
        let symbol = concat!(stringify!($format), ".", stringify!($name), ".", $who);
        row($meter, symbol, subject, [$format::INT_BITS, $format::FRAC_BITS], $range);
    }};
}

#[fixed(Q16_16, saturating, trig = lut)]
mod lut {
    #[inline(always)]
    pub fn sin(x: f32) -> f32 {
        x.sin()
    }

    #[inline(always)]
    pub fn atan2(y: f32, x: f32) -> f32 {
        y.atan2(x)
    }
}

#[fixed(Q16_16, saturating, trig = cordic)]
#[inline(always)]
fn cordic_sin(x: f32) -> f32 {
    x.sin()
}

#[fixed(Q16_16, saturating)]
#[inline(always)]
fn over_a_literal(x: f32) -> f32 {
    x / 7.3
}

pub(crate) fn count(meter: &Meter) {
    const LITERAL: I16F16 = I16F16::lit("7.3");
    rows! { meter, Q16_16, I16F16:
        saturating_add(a, b) in LARGE { a.saturating_add(b), a + b, a.saturating_add(b) }
        wrapping_mul(a, b) in LARGE { a.wrapping_mul(b), a * b, a.wrapping_mul(b) }
        saturating_mul(a, b) in LARGE { a.saturating_mul(b), a * b, a.saturating_mul(b) }
        checked_mul(a, b) in LARGE {
            a.checked_mul(b).unwrap_or_default(), a * b, a.checked_mul(b).unwrap_or_default()
        }
        wrapping_div(a, b) in LARGE { a.wrapping_div(b), a / b, a.wrapping_div(b) }
        saturating_div(a, b) in LARGE { a.saturating_div(b), a / b, a.saturating_div(b) }
        checked_div(a, b) in LARGE {
            a.checked_div(b).unwrap_or_default(), a / b, a.checked_div(b).unwrap_or_default()
        }
        div_by_literal(x) in LARGE { over_a_literal(x), x / 7.3, x.saturating_div(LITERAL) }
        sqrt(x) in POSITIVE { x.saturating_sqrt(), libm::sqrtf(x), x.sqrt() }
        hypot(x, y) in LARGE { x.saturating_hypot(y), libm::hypotf(x, y), x.saturating_hypot(y) }
        sin(x) in TURN { x.saturating_sin(), libm::sinf(x) }
        sin_lut(x) in TURN { lut::sin(x), libm::sinf(x) }
        sin_cordic(x) in TURN { cordic_sin(x), libm::sinf(x) }
        atan2(y, x) in LARGE { y.saturating_atan2(x), libm::atan2f(y, x) }
        atan2_lut(y, x) in LARGE { lut::atan2(y, x), libm::atan2f(y, x) }
        exp(x) in SMALL { x.saturating_exp(), libm::expf(x) }
        ln(x) in POSITIVE { x.saturating_ln(), libm::logf(x) }
        powf(x, y) in POWERS { x.saturating_powf(y), libm::powf(x, y) }
        truncating_mul(a, b) in LARGE { mul_truncating(a, b).wrapping(), a * b, a.wrapping_mul(b) }
    }
    macro_rules! other_formats {
        ($($format:ident $peer:ident $range:ident $positive:ident;)*) => {$(
            rows! { meter, $format, $peer:
                saturating_mul(a, b) in $range { a.saturating_mul(b), a * b, a.saturating_mul(b) }
                saturating_div(a, b) in $range { a.saturating_div(b), a / b, a.saturating_div(b) }
                sqrt(x) in $positive { x.saturating_sqrt(), libm::sqrtf(x), x.sqrt() }
                sin(x) in $range { x.saturating_sin(), libm::sinf(x) }
            }
        )*};
    }
    other_formats! {
        Q8_24 I8F24 SMALL POSITIVE;
        Q1_31 I1F31 UNIT FRACTION;
        Q8_8 I8F8 SMALL POSITIVE;
        Q1_15 I1F15 UNIT FRACTION;
    }
    macro_rules! truncating {
        ($($format:ident $peer:ident $range:ident;)*) => {$(
            rows! { meter, $format, $peer:
                truncating_mul(a, b) in $range {
                    mul_truncating(a, b).saturating(), a * b, a.saturating_mul(b)
                }
                truncating_div(a, b) in $range {
                    div_truncating(a, b).saturating(), a / b, a.saturating_div(b)
                }
            }
        )*};
    }
    truncating! {
        Q8_8 I8F8 SMALL;
        Q1_15 I1F15 UNIT;
    }
    rows! { meter, Q8_24, I8F24:
        atan2(y, x) in LARGE { y.saturating_atan2(x), libm::atan2f(y, x) }
        exp(x) in UNIT { x.saturating_exp(), libm::expf(x) }
        ln(x) in POSITIVE { x.saturating_ln(), libm::logf(x) }
        rsqrt(x) in POSITIVE { x.saturating_rsqrt(), 1.0 / libm::sqrtf(x) }
    }
    macro_rules! other_functions {
        ($($format:ident $peer:ident;)*) => {$(
            rows! { meter, $format, $peer:
                tan(x) in UNIT { x.saturating_tan(), libm::tanf(x) }
                asin(x) in UNIT { x.saturating_asin(), libm::asinf(x) }
                cbrt(x) in LARGE { x.saturating_cbrt(), libm::cbrtf(x) }
                tanh(x) in SMALL { x.saturating_tanh(), libm::tanhf(x) }
                sinh(x) in NEAR_ONE { x.saturating_sinh(), libm::sinhf(x) }
                asinh(x) in LARGE { x.saturating_asinh(), libm::asinhf(x) }
            }
        )*};
    }
    other_functions! {
        Q16_16 I16F16;
        Q8_24 I8F24;
    }
    rows! { meter, Q32_32, I32F32:
        saturating_mul(a, b) in LARGE { a.saturating_mul(b), a * b, a.saturating_mul(b) }
        saturating_div(a, b) in LARGE { a.saturating_div(b), a / b, a.saturating_div(b) }
        sqrt(x) in POSITIVE { x.saturating_sqrt(), libm::sqrtf(x), x.sqrt() }
    }
}
