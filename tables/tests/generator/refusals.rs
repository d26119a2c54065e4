//! Each bad setting gets one line that names it.

use fixgen_tables::{Error, Recip, Rsqrt, Source, Table, Tables};

#[track_caller]
fn refused(result: Result<Source, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    assert!(!message.contains('\n') && message.len() < 500, "{message}");
}

fn table(expr: &str, range: &str) -> Table {
    Table::new("f", expr, range).bits(4)
}

#[test]
fn settings_past_their_limits() {
    refused(Tables::new().bits(25).generate(), &["bits", "to 24", "25"]);
    refused(Tables::new().bits(0).generate(), &["bits", "not 0"]);
    refused(Tables::new().bits(1).quarter_wave(true).generate(), &["from 2"]);
    refused(Tables::new().iterations(65).generate(), &["iterations", "to 64", "65"]);
    refused(Tables::new().only(["cos"]).generate(), &["`cos`", "sin, atan, cordic, rsqrt"]);
    for format in ["Q16_17", "Q0_32", "16.16", "", "Q4294967295_33", "Q64_64"] {
        refused(Tables::new().format(format).generate(), &[&format!("`{format}`"), "Q16_16"]);
    }
    refused(Tables::new().format("x64.64").generate(), &["`x64.64`", "128 bits"]);
    refused(table("x", "0..1").format("X8_24").generate(), &["`X8_24`", "write Q8_24"]);
    refused(table("x", "0..1").bits(25).generate(), &["to 24", "25"]);
    refused(table("x", "0..1").max_error(0.1).generate(), &["either"]);
    refused(Table::new("f", "x", "0..1").generate(), &["either"]);
    refused(Table::new("f", "x", "0..1").max_error(f64::NAN).generate(), &["NaN"]);
    refused(table("x", "0..1").interpolation("cubic").generate(), &["`cubic`", "quadratic"]);
    refused(Recip::new(0).generate(), &["divisor", "not 0"]);
    refused(Recip::new(256).width(8).generate(), &["to 255", "256"]);
    refused(Recip::new(3).width(65).generate(), &["width", "65"]);
    refused(Rsqrt::new().sigma(f64::NAN).generate(), &["sigma", "NaN"]);
    refused(Rsqrt::new().sigma(0.04).optimize(true).generate(), &["either"]);
    refused(Rsqrt::new().optimize(true).steps(3).generate(), &["steps", "3"]);
    for x in [0.0, -1.0, f64::INFINITY, 1e300] {
        assert!(
            Rsqrt::new()
                .float("f32")
                .explain(x)
                .unwrap_err()
                .to_string()
                .contains("positive, normal f32")
        );
    }
}

#[test]
fn malformed_expressions_and_ranges() {
    refused(table("2x", "0..1").generate(), &["column 2", "`*`"]);
    refused(table("sin(x", "0..1").generate(), &["column 6", "`)`"]);
    refused(table("sine(x)", "0..1").generate(), &["`sine`", "sinh"]);
    refused(table("max(x)", "0..1").generate(), &["`max`", "1 argument"]);
    refused(table("x\n*/ pub fn evil() {}", "0..1").generate(), &["column 4"]);
    refused(table(&"x+".repeat(3000), "0..1").generate(), &["6000", "4096"]);
    refused(table(&"(".repeat(2000), "0..1").generate(), &["nesting", "100"]);
    refused(table(&"2^".repeat(2000), "0..1").generate(), &["nesting", "100"]);
    refused(table("x", "0-1").generate(), &["`0-1`", "START..END"]);
    refused(table("x", "1..0").generate(), &["`1..0`", "rise"]);
    refused(table("x", "0..x").generate(), &["range", "`x`"]);
    refused(table("x", "0..40000").generate(), &["40000", "Q16_16"]);
}

#[test]
fn the_deepest_nesting_allowed_works() {
    let deep = format!("{}x{}", "abs(".repeat(100), ")".repeat(100));
    table(&deep, "0..1").format("Q4_4").generate().unwrap();
}

#[test]
fn trouble_in_the_range_is_named_with_its_x() {
    for (expr, range, parts) in [
        ("1/x", "-1..1", ["x = 0,", "pole"]),
        ("sin(x)/x", "-1..2", ["x = 0,", "undefined"]),
        ("ln(x)", "0..1", ["x = 0,", "logarithm"]),
        ("sqrt(x)", "-2..1", ["x = -2,", "domain"]),
        ("asin(x)", "0..2", ["x = 1.000015,", "domain"]),
        ("exp(x)", "10..11", ["x = 10.397217,", "Q16_16 holds only"]),
        ("exp(exp(x))", "30..31", ["x = 30,", "too large"]),
        // These lie between two inputs.
        ("tan(x)", "0..2", ["x = 1.570796,", "pole"]),
        ("1e-9/(x-0.1)", "0..1", ["x = 0.1,", "pole"]),
        ("ln(abs(x-0.3))", "0..1", ["x = 0.3,", "pole"]),
        ("1/(1+cos(x))", "0..4", ["x = 3.141593,", "pole"]),
    ] {
        refused(table(expr, range).generate(), &parts);
    }
    let bounded = |expr, bound| Table::new("f", expr, "0..1").max_error(bound);
    // A third of the first step.
    refused(bounded("x/3", 1e-6).generate(), &["half a step", "7.629e-6", "x = 0.000015,"]);
    refused(bounded("cos(x)", 2e-5).format("Q1_15").generate(), &["x = 0,", "saturates"]);
    refused(
        bounded("floor(2*x)", 1e-3).format("Q32_32").generate(),
        &["2^24", "x = 0.", "raise it"],
    );
}

#[test]
fn names_must_be_distinct_identifiers() {
    for name in ["", "_", "fn", "gen", "2pi", "my-table", "a b", "f(){} fn g"] {
        refused(Table::new(name, "x", "0..1").bits(1).generate(), &["identifier"]);
        refused(Recip::new(3).name(name).generate(), &["identifier"]);
    }
    let named = |name| Table::new(name, "x", "0..1").bits(1).format("Q4_4");
    refused(Tables::new().table(named("SIN")).generate(), &["`SIN`", "twice"]);
    refused(Tables::new().table(named("f")).table(named("F")).generate(), &["`F_TABLE`", "twice"]);
}
