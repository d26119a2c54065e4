//! Generated lookups, compiled and run against the standard library's `f64` functions.

use std::f64::consts::{PI, TAU};

use fixgen_tables::{Table, Tables};

use crate::{array, compile_and_run, figure};

const SIGMOID: &str = "1/(1+exp(-x))";
const SIGMOID_IN_RUST: &str = "1.0 / (1.0 + (-x).exp())";

/// Prints the worst error over the range, or over 400,000 of its inputs, and checks the clamping.
const HARNESS: &str = r#"
fn measure<T: TryFrom<i128> + Into<i128>>(table: fn(T) -> T, exact: fn(f64) -> f64, frac_bits: i32, from: f64, to: f64) {
    let (one, limit) = (2f64.powi(frac_bits), 1_i128 << (8 * size_of::<T>() - 1));
    let (from, to) = ((from * one).ceil() as i128, ((to * one).floor() as i128).min(limit - 1));
    let run = |raw: i128| -> i128 { table(raw.try_into().ok().unwrap()).into() };
    assert_eq!((run(-limit), run(limit - 1)), (run(from), run(to)));
    let stride = if to - from <= 1 << 24 { 1 } else { ((to - from) / 400_000) | 1 };
    let inputs = (from..to).step_by(stride as usize).chain([to]);
    let error = |raw: i128| (run(raw) as f64 / one - exact(raw as f64 / one)).abs();
    println!("{}", inputs.map(error).fold(0.0, f64::max));
}"#;

/// The expression, the same in Rust, the range, the format, the interpolation and the bound.
type Case = (&'static str, &'static str, (f64, f64), &'static str, &'static str, f64);

#[rustfmt::skip]
const CASES: &[Case] = &[
    (SIGMOID, SIGMOID_IN_RUST, (-8.0, 8.0), "Q16_16", "linear", 1e-4),
    (SIGMOID, SIGMOID_IN_RUST, (-2.0, 1.0), "Q16_16", "nearest", 1e-3),
    (SIGMOID, SIGMOID_IN_RUST, (-2.0, 1.0), "Q16_16", "quadratic", 1e-4),
    // Two thirds of a step, which takes guard bits.
    (SIGMOID, SIGMOID_IN_RUST, (0.5, 2.0), "Q16_16", "linear", 1e-5),
    // Half a step, which takes an entry for each input.
    ("sin(x)", "x.sin()", (-3.0, 3.0), "Q8_8", "linear", 0.001953125),
    // The whole format, with a peak that saturates and parabolas that overshoot it.
    ("cos(pi*x)", "(PI * x).cos()", (-1.0, 1.0), "Q1_15", "quadratic", 1e-3),
    ("-x", "-x", (-1.0, 1.0), "Q1_7", "linear", 0.02),
    ("x^2/300", "x * x / 300.0", (-32768.0 / 16.0, 3000.0), "Q16_0", "quadratic", 0.6),
    ("sqrt(1-x^2)", "(1.0 - x * x).sqrt()", (-1.0, 1.0), "Q4_12", "linear", 1e-2),
    ("-100*ln(x)", "-100.0 * x.ln()", (0.1, 7.3), "Q48_16", "linear", 1e-2),
    ("3", "3.0 + 0.0 * x", (0.0, 1.0), "Q8_8", "nearest", 1e-2),
    // Too many inputs to check them all.
    ("sin(x)", "x.sin()", (0.0, TAU), "Q8_24", "linear", 5e-8),
    ("tanh(x)", "x.tanh()", (-4.0, 4.0), "Q8_24", "nearest", 1e-3),
    ("abs(sin(x))", "x.sin().abs()", (-1.0, 3.0 * PI), "Q8_24", "linear", 1e-3),
    ("exp(x)", "x.exp()", (-3.0, 2.0), "Q32_32", "quadratic", 1e-9),
    ("x^3", "x * x * x", (-1.0, 1.0), "Q1_31", "linear", 1e-5),
    ("x^3 - x/2", "x * x * x - x / 2.0", (-1.0, 1.0), "Q1_63", "quadratic", 1e-8),
    ("1 - x^2", "1.0 - x * x", (-1.0, 1.0), "Q1_63", "quadratic", 1e-12),
];

#[test]
fn compiled_lookups_meet_their_bounds_and_their_reports() {
    let (mut tables, mut calls) = (Tables::new().only(["none"]), String::new());
    for (n, &(expr, rust, (from, to), format, interpolation, bound)) in CASES.iter().enumerate() {
        let table = Table::new(format!("f{n}"), expr, format!("{from}..{to}"));
        tables = tables.table(table.format(format).interpolation(interpolation).max_error(bound));
        let frac_bits = format.split_once('_').unwrap().1;
        calls += &format!("measure(f{n}, |x| {rust}, {frac_bits}, {from:?}, {to:?});\n");
    }
    let source = tables.generate().unwrap();
    let printed = compile_and_run(
        &source,
        format!("use std::f64::consts::PI;{HARNESS} fn main() {{ {calls} }}"),
    );
    assert_eq!(printed.lines().count(), CASES.len());

    for ((case, measured), report) in CASES.iter().zip(printed.lines()).zip(source.report()) {
        let (measured, reported): (f64, _) =
            (measured.parse().unwrap(), figure(report, "worst error "));
        assert!(measured <= case.5, "{case:?}: {measured}");
        if report.contains("checked on all") {
            assert!(
                (measured - reported).abs() <= reported / 1000.0 + 1e-14,
                "{measured}; {report}"
            );
        } else {
            assert!(measured <= reported + 1e-15, "{measured}; {report}");
        }
    }
}

fn entries(table: Table) -> Vec<i128> {
    array(&table.generate().unwrap().to_string(), "F_TABLE")
}

#[test]
fn the_table_is_the_smallest_that_meets_the_bound() {
    // The chord of x² over a width h is off by h²/4, so 4 / √(4 · 0.0101) = 19.9 intervals are needed.
    assert_eq!(
        entries(Table::new("f", "x^2", "0..4").format("Q8_24").max_error(0.0101 * 65.0 / 64.0))
            .len(),
        21
    );
    assert_eq!(
        entries(Table::new("f", "x^2", "0..4").format("Q20_12").max_error(0.0103)).len(),
        21
    );
    // The nearest entry of x is off by h/2.
    let nearest = Table::new("f", "x", "0..1").format("Q20_12").interpolation("nearest");
    assert_eq!(entries(nearest.max_error(0.051)).len(), 11);
    // Three intervals put an entry on the kink; four or five would not.
    assert_eq!(
        entries(Table::new("f", "abs(x)", "-1..2").format("Q8_8").max_error(0.002)).len(),
        4
    );
    let parabola = Table::new("f", "x^2+1", "-2..2").format("Q8_8").interpolation("quadratic");
    assert_eq!(entries(parabola.max_error(0.003)).len(), 3);
}

#[test]
fn bits_set_the_size_unless_there_are_fewer_inputs() {
    let table = Table::new("f", "x^2", "0..1").format("Q8_8");
    for interpolation in ["nearest", "linear", "quadratic"] {
        let table = table.clone().interpolation(interpolation);
        assert_eq!([1, 5, 12].map(|bits| entries(table.clone().bits(bits)).len()), [3, 33, 257]);
    }
}

#[test]
fn entries_that_tie_go_to_even() {
    let halves = Table::new("f", "0.1*x*5", "-3..5").format("Q8_0").bits(3);
    assert_eq!(entries(halves), [-2, -1, 0, 0, 0, 1, 2, 2, 2]);
}

#[test]
fn sampling_does_not_step_over_a_narrow_spike() {
    let spike = Table::new("f", "exp(-1e12*(x-0.7)^2)", "0..3").format("Q8_24").bits(4);
    let report = spike.generate().unwrap().report().collect::<String>();
    assert!(figure(&report, "worst error ") > 0.99, "{report}");
}
