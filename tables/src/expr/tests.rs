//! A table is slow wherever intervals give up, since each value is then computed exactly.

use super::evaluate::Expr;
use super::exact::int;
use super::interval::Interval;

fn over(expr: &str, low: f64, high: f64) -> Option<Interval> {
    expr.parse::<Expr>().unwrap().over(Interval::around(low, high)).ok()
}

#[test]
fn intervals_stay_narrow_beyond_the_range_of_f64() {
    let (ln_2, ln_10) = (std::f64::consts::LN_2, std::f64::consts::LN_10);
    for x in [650.0_f64, 710.0, 1000.0, 30000.0] {
        for (expr, expected) in [
            ("ln(1 + exp(x))", x),
            ("ln(exp(-x))", -x),
            ("ln(exp(-x) + 0)", -x),
            ("exp(x) / (1 + exp(x))", 1.0),
            ("exp(-x) / (exp(-x) + exp(-x - ln(3)))", 0.75),
            ("sinh(x) / cosh(-x)", 1.0),
            ("ln(cosh(x))", x - ln_2),
            ("ln(sqrt(exp(3*x)))", 1.5 * x),
            ("ln(abs(-exp(x))^3)", 3.0 * x),
            ("ln(1 + x^200.5)", 200.5 * x.ln()),
            ("cbrt(-exp(3*x)) * exp(-x)", -1.0),
            ("log2(2^x * 2^x)", 2.0 * x),
            ("x * 1e400 / 1e399", 10.0 * x),
            ("ln(x * 1e-400)", x.ln() - 400.0 * ln_10),
            ("(sin(exp(-x)) + atan(exp(-x))) * exp(x)", 2.0),
            ("erf(exp(-x)) * exp(x)", std::f64::consts::FRAC_2_SQRT_PI),
            ("ln(max(-exp(x), exp(-x))) + ln(min(exp(2*x), exp(3*x)))", x),
            ("sign(exp(-2*x)) + cos(exp(-x)) + floor(exp(-x))", 2.0),
        ] {
            let Interval { low, high } = over(expr, x, x).expect(expr);
            let found = format!("{expr} at {x}: {low} to {high}, not {expected}");
            // The expected values carry a few roundings of their own.
            let slack = 1e-15 * expected.abs();
            assert!(low - slack <= expected && expected <= high + slack, "{found}");
            assert!(high - low < 1e-9 * expected.abs(), "{found}");
        }
    }
}

#[test]
fn a_pole_beyond_the_range_of_f64_is_still_suspected() {
    assert!(over("1 / (exp(x) - exp(900))", 899.0, 901.0).is_none());
    assert!(over("1 / (exp(x) - exp(900))", 901.0, 902.0).is_some());
    assert!(over("sqrt(exp(-x) - exp(-900))", 901.0, 902.0).is_none());
}

#[test]
fn intervals_enclose_the_exact_values_of_random_expressions() {
    fn expression(random: &mut fastrand::Rng, depth: u32) -> String {
        const LEAVES: [&str; 8] =
            ["x", "exp(x)", "exp(-x)", "exp(2*x)", "1e-400", "1e300", "0", "3"];
        const SHAPES: &str = "(A+B) (A-B) (A*B) (A/B) max(A,B) min(A,B) abs(A)^0.3 (A)^2 sqrt(A) \
                              ln(A) exp(A) sin(A) cos(A) atan(A) erf(A) sign(A) ln(abs(A))";
        if depth == 0 {
            return random.choice(LEAVES).unwrap().into();
        }
        let shape = random.choice(SHAPES.split(' ').collect::<Vec<_>>()).unwrap();
        let [a, b] = [(); 2].map(|()| expression(random, depth - 1));
        shape.replace('A', &a).replace('B', &b)
    }

    let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let (text, x) = (expression(&mut random, 3), random.i32(-2000..2000));
        let Ok(expr) = text.parse::<Expr>() else { continue };
        let radius = random.choice([0.0, 0.5, 800.0]).unwrap();
        let around = Interval::around(f64::from(x) - radius, f64::from(x) + radius);
        if let (Ok(Interval { low, high }), Ok(exact)) =
            (expr.over(around), expr.at(&int(x.into())))
        {
            let value = exact.to_f64();
            assert!(low <= value && value <= high, "{text} at {x} ± {radius}: {value:e}");
            compared += 1;
        }
    }
    assert!(compared > 500, "only {compared} had a value");
}
