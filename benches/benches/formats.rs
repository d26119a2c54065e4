//! What infinities and 128 bits cost: `Xm_n` and 64.64 beside the formats that they stand in for.

use std::array;
use std::hint::black_box;

use fixed::types::I64F64;
use fixgen::{NumberExt, Q32_32, Q64_64, X32_32, X64_64};
use fixgen_benches::{
    COUNT, EXPONENT, Entrant, POSITIVE, SECOND, SIGNED, UNIT, race, row, uniform,
};

/// The same float code, in a module for each format.
macro_rules! workloads {
    ($($module:ident: $number:ident $(, $policy:ident)?;)*) => {$(
        #[fixgen::fixed($number $(, $policy)?)]
        mod $module {
            /// Drag, gravity and a bounce.
            pub fn step([x, y, vx, vy]: [f64; 4]) -> [f64; 4] {
                let drag = (vx * vx + vy * vy).sqrt() * 0.1;
                let (vx, vy) = (vx - vx * drag * 0.02, vy - (vy * drag + 9.81) * 0.02);
                let (x, y) = (x + vx * 0.02, y + vy * 0.02);
                if y < 0.0 { [x, -y, vx, -vy * 0.9] } else { [x, y, vx, vy] }
            }

            /// A spring, with no root to hide the cost of the arithmetic.
            pub fn spring([x, y, vx, vy]: [f64; 4]) -> [f64; 4] {
                let (vx, vy) = (vx - (x * 3.7 + vx * 0.3) * 0.02, vy - (y * 3.7 + vy * 0.3) * 0.02);
                [x + vx * 0.02, y + vy * 0.02, vx, vy]
            }

            pub fn product(a: &[[f64; 4]; 4], b: &[[f64; 4]; 4]) -> [[f64; 4]; 4] {
                let mut product = [[0.0; 4]; 4];
                for (row, [w, x, y, z]) in product.iter_mut().zip(*a) {
                    for (j, entry) in row.iter_mut().enumerate() {
                        *entry = w * b[0][j] + x * b[1][j] + y * b[2][j] + z * b[3][j];
                    }
                }
                product
            }
        }
    )*};
}

workloads! {
    saturating: Q32_32, saturating;
    extended: X32_32;
    long: X64_64;
}

fn whole_programs() {
    let values = uniform(SIGNED, EXPONENT);
    let states = (0..COUNT / 4).map(|i| {
        let ([x, vx], [y, vy]) = (values[2 * i], values[2 * i + 1]);
        [x, y.abs(), vx, vy]
    });
    let states: Vec<[f64; 4]> = states.collect();
    macro_rules! races {
        ($($first:ident $module:ident, $second:ident $other:ident;)*) => {$(
            races!(@race "particle step", $first $module, $second $other, step);
            races!(@race "spring step", $first $module, $second $other, spring);
            race(concat!(stringify!($first), " 4x4 matrix product"), COUNT / 16, [
                races!(@matrices $first $module),
                races!(@matrices $second $other),
            ]);
        )*};
        (@race $title:literal, $first:ident $module:ident, $second:ident $other:ident, $step:ident) => {
            race(concat!(stringify!($first), " ", $title), states.len(), [
                Entrant::map(stringify!($first), races!(@states $first), $module::$step),
                Entrant::map(stringify!($second), races!(@states $second), $other::$step),
            ])
        };
        (@states $number:ident) => {
            states.iter().map(|state| state.map($number::from_f64)).collect::<Vec<_>>()
        };
        (@matrices $number:ident $module:ident) => {{
            let rows = races!(@states $number);
            let matrices: Vec<[_; 4]> = rows.chunks(4).map(|rows| array::from_fn(|i| rows[i])).collect();
            let other = black_box(matrices[0]);
            Entrant::map(stringify!($number), matrices, move |matrix| $module::product(&matrix, &other))
        }};
    }
    races! {
        X32_32 extended, Q32_32 saturating;
        X64_64 long, X32_32 extended;
    }
}

fn beside_fixed() {
    let (ours, theirs) = (Q64_64::from_f64, I64F64::from_num::<f64>);
    for (domain, inputs) in
        [("", uniform(SIGNED, SECOND)), (", around 1", uniform(SIGNED, -2.0..2.0))]
    {
        let title = |operation: &str| format!("Q64_64 {operation}{domain}");
        row!(&title("* checked"), inputs, "fixgen": ours => |a, b| a * b, "fixed": theirs => |a, b| a.checked_mul(b).unwrap());
        row!(&title("* saturating"), inputs, "fixgen": ours => |a, b| a.saturating_mul(b), "fixed": theirs => |a, b| a.saturating_mul(b));
        row!(&title("* wrapping"), inputs, "fixgen": ours => |a, b| a.wrapping_mul(b), "fixed": theirs => |a, b| a.wrapping_mul(b));
        row!(&title("/ checked"), inputs, "fixgen": ours => |a, b| a / b, "fixed": theirs => |a, b| a.checked_div(b).unwrap());
        row!(&title("/ saturating"), inputs, "fixgen": ours => |a, b| a.saturating_div(b), "fixed": theirs => |a, b| a.saturating_div(b));
        row!(&title("/ wrapping"), inputs, "fixgen": ours => |a, b| a.wrapping_div(b), "fixed": theirs => |a, b| a.wrapping_div(b));
    }
    row!("Q64_64 sqrt", uniform(POSITIVE, UNIT), "fixgen": ours => |x| x.sqrt(), "fixed": theirs => |x| x.sqrt());
}

fn beside_64_bits() {
    macro_rules! each {
        ($($first:expr, $second:expr => $($title:literal |$($arg:ident),*| $body:expr),*;)*) => {$($(
            row!(concat!("X64_64 ", $title), uniform($first, $second),
                "X64_64": X64_64::from_f64 => |$($arg),*| $body, "X32_32": X32_32::from_f64 => |$($arg),*| $body);
        )*)*};
    }
    each! {
        SIGNED, SECOND => "+" |a, b| a + b, "*" |a, b| a * b, "/" |a, b| a / b, "sin" |x| x.sin(),
            "sin_cos" |x| x.sin_cos(), "tan" |x| x.tan(), "atan2" |y, x| y.atan2(x), "hypot" |x, y| x.hypot(y),
            "cbrt" |x| x.cbrt();
        POSITIVE, -2.0..2.0 => "sqrt" |x| x.sqrt(), "rsqrt" |x| x.rsqrt(), "ln" |x| x.ln(), "powf" |x, y| x.powf(y);
        EXPONENT, UNIT => "exp" |x| x.exp(), "tanh" |x| x.tanh(), "powi(3)" |x| x.powi(3);
        UNIT, UNIT => "acos" |x| x.acos();
    }
    row!("X64_64 exp of 40, in balls", uniform(39.0..41.0, UNIT), "X64_64": X64_64::from_f64 => |x| x.exp());
}

fn main() {
    whole_programs();
    beside_fixed();
    beside_64_bits();
}
