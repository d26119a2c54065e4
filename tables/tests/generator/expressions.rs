//! How expressions read, and what their functions are worth.

use fixgen_tables::Table;

use crate::array;

/// The value at `x`, read from the first entry of a table that starts there.
fn value(expr: &str, x: f64, frac_bits: i32) -> f64 {
    let range = format!("{x:.40}..{x:.40} + 2^-{frac_bits}");
    let table =
        Table::new("f", expr, range).format(format!("Q{}_{frac_bits}", 64 - frac_bits)).bits(1);
    array(&table.generate().unwrap().to_string(), "F_TABLE")[0] as f64 / 2_f64.powi(frac_bits)
}

#[test]
fn precedence_is_that_of_mathematics() {
    for (expr, expected) in [
        ("-x^2", -9.0),
        ("2^3^2", 512.0),
        ("x^2+1", 10.0),
        ("2^-x", 0.125),
        ("-2**2", -4.0),
        ("(-x)^3", -27.0),
        ("(1-x)^-2", 0.25),
        ("12/x/2", 2.0),
        ("10-x-2", 5.0),
        ("1 - x*2 + 8/-4", -7.0),
        ("2*--x", 6.0),
        (" .5 + 2. + 25e-2\n+ 1E1 ", 12.75),
        ("2·x − COS(π)", 7.0),
        ("floor(0.1*x*10)", 3.0),
        ("(x-3)^0 + (x-3)^x", 1.0),
    ] {
        assert_eq!(value(expr, 3.0, 16), expected, "{expr}");
    }
}

#[test]
fn functions_agree_with_the_standard_library() {
    for x in [-0.875_f64, -0.125, 0.0, 0.375, 0.75] {
        let y = x * 4.0 + 4.75;
        for (expr, expected) in [
            ("abs(x) + sign(x)", x.abs() + f64::from(i8::from(x > 0.0) - i8::from(x < 0.0))),
            ("sin(y) + 2*cos(y)", y.sin() + 2.0 * y.cos()),
            ("tan(x)", x.tan()),
            ("asin(x) + 3*acos(x)", x.asin() + 3.0 * x.acos()),
            ("atan(y)", y.atan()),
            ("sinh(x) + 2*cosh(x)", x.sinh() + 2.0 * x.cosh()),
            ("tanh(x)", x.tanh()),
            ("asinh(x) + acosh(y) + atanh(x)", x.asinh() + y.acosh() + x.atanh()),
            ("exp(x) + exp2(x) + e", x.exp() + x.exp2() + 1_f64.exp()),
            ("ln(y) + log(y) + log2(y) + log10(y)", 2.0 * y.ln() + y.log2() + y.log10()),
            ("sqrt(y) + cbrt(x) + hypot(x, y)", y.sqrt() + x.cbrt() + x.hypot(y)),
            ("pow(y, x) + y^0.3", y.powf(x) + y.powf(0.3)),
            ("floor(y) + ceil(x) + round(4*x)", y.floor() + x.ceil() + (4.0 * x).round()),
            ("min(x, 0.25) + 2*max(x, 0.25)", x.min(0.25) + 2.0 * x.max(0.25)),
            ("clamp(x, -0.5, 0.5) * tau", x.clamp(-0.5, 0.5) * std::f64::consts::TAU),
        ] {
            let expr = expr.replace("hypot", "HYPOT").replace('y', "(x*4 + 4.75)");
            // Intervals settle the first format, and only the precise arithmetic the second.
            for (frac_bits, tolerance) in [(24, 3e-8), (56, 1e-14)] {
                let found = value(&expr, x, frac_bits);
                assert!(
                    (found - expected).abs() < tolerance,
                    "{expr} at {x}: {found}, not {expected}"
                );
            }
        }
    }
}

/// Abramowitz and Stegun, table 7.1.
#[test]
fn erf_agrees_with_the_published_table() {
    for (x, expected) in
        [(0.5, 0.5204998778), (-1.0, -0.8427007929), (2.0, 0.9953222650), (40.0, 1.0)]
    {
        for frac_bits in [36, 56] {
            assert!((value("erf(x)", x, frac_bits) - expected).abs() < 1e-10, "at {x}");
        }
    }
}

#[test]
fn cancellation_and_overflow_on_the_way_do_no_harm() {
    assert_eq!(value("(1 - cos(x))/x^2", 2_f64.powi(-30), 32), 0.5);
    assert_eq!(value("ln(1 + exp(x))", 30000.0, 16), 30000.0);
    assert_eq!(value("(x + 1e30) - 1e30", 3.0, 16), 3.0);
}

#[test]
fn arbitrary_text_never_panics() {
    let words = "x x x 0 1 2 0.5 1e9 1e-300 9e32767 . e pi + - * / ^ ( ) ) , sin( tan( exp( ln( sqrt( \
                 floor( erf( asin( max( .. = é \0 \n ' */";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut word = || {
            if random.u8(..30) == 0 {
                random.char(..).into()
            } else {
                String::from(*random.choice(&words).unwrap())
            }
        };
        let text: String = (0..7).map(|_| word()).collect::<Vec<_>>()[..random.usize(..8)].concat();
        let (expr, range) = if random.u8(..4) == 0 {
            ("x", format!("0..{text}"))
        } else {
            (&*text, "-1..2".into())
        };
        accepted +=
            usize::from(Table::new("f", expr, range).format("Q6_2").bits(2).generate().is_ok());
    }
    assert!(accepted > 200, "only {accepted} got past the parser");
}
