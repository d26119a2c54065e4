//! Magic constants against published figures, brute force and real division.

use fixgen_tables::{Recip, Rsqrt, Tables};

use crate::{compile_and_run, figure, value_of};

/// The constant, and the report's lines for 0, 1 and 2 steps.
fn derive(rsqrt: Rsqrt, float: &str) -> (u64, Vec<String>) {
    let source = rsqrt.float(float).generate().unwrap();
    let name = format!("RSQRT_MAGIC_{}", float.to_uppercase());
    let magic = u64::from_str_radix(&value_of(&source.to_string(), &name)[2..], 16).unwrap();
    (magic, source.report().skip(1).map(str::to_owned).collect())
}

fn exact_error(line: &str, decimals: usize) -> String {
    format!("{:.decimals$e}", figure(line, ": "))
}

#[test]
fn default_constants_have_the_published_errors() {
    let (magic, report) = derive(Rsqrt::new(), "f32");
    assert_eq!((magic, figure(&report[1], "arithmetic, ")), (0x5F3759DF, 1.752339e-3));
    let (magic, report) = derive(Rsqrt::new(), "f64");
    assert_eq!((magic, &*exact_error(&report[1], 4)), (6910482905085795328, "2.0096e-3"));
}

#[test]
fn optimizing_finds_the_published_optima() {
    let best = Rsqrt::new().optimize(true);
    let (magic, report) = derive(best.clone().steps(0), "f32");
    assert_eq!((magic, &*exact_error(&report[0], 5)), (0x5F37642F, "3.42128e-2"));
    let (magic, report) = derive(best.clone(), "f32");
    assert_eq!((magic, &*exact_error(&report[1], 5)), (0x5F375A86, "1.75119e-3"));
    assert_eq!(figure(&report[1], "arithmetic, "), 1.751302e-3);
    let (magic, report) = derive(best, "f64");
    assert_eq!(magic, 0x5FE6EB50C7B537A9);
    assert!(figure(&report[3], "worse by ") > 0.0 && figure(&report[4], "worse by ") > 0.0);
}

#[test]
fn any_sigma_follows_the_formula_and_its_errors_match_a_sweep() {
    for ten_thousandths in [-2500, 0, 573, 3333, 10_000_i128] {
        let (magic, report) = derive(Rsqrt::new().sigma(ten_thousandths as f64 / 1e4), "f64");
        assert_eq!(i128::from(magic), ((3 * (10_230_000 - ten_thousandths)) << 51) / 10_000);
        let mut worst = [0.0_f64; 3];
        for bits in (1_f64.to_bits()..=4_f64.to_bits()).step_by(1 << 35) {
            let (x, mut z) = (f64::from_bits(bits), f64::from_bits(magic - (bits >> 1)));
            for worst in &mut worst {
                *worst = worst.max((z * x.sqrt() - 1.0).abs());
                z *= 1.5 - 0.5 * x * z * z;
            }
        }
        for (line, worst) in report.iter().zip(worst) {
            assert!((figure(line, ": ") / worst - 1.0).abs() < 1e-3, "{worst}: {line}");
        }
    }
}

#[test]
fn the_explanation_shows_each_step_in_order() {
    let lesson = Rsqrt::new().float("f64").explain(25.5625).unwrap();
    let mut rest = &*lesson;
    for step in [
        "sign      0",
        "10000000011 = 1027",
        "m = 0.59765625",
        "4627888421774295040",
        "2313944210887147520",
        "4596538694198647808",
        "0.20457729699475635",
        "0.1974336175311843",
        "0.197787270573659",
        "-1.788048e-3",
    ] {
        rest = rest.split_once(step).unwrap_or_else(|| panic!("no {step} in {lesson}")).1;
    }
}

#[test]
fn multipliers_are_those_that_compilers_use() {
    for (divisor, width, multiplier, shift) in [
        (3, 32, "0xAAAAAAAB", "33"),
        (7, 32, "0x124924925", "35"),
        (641, 32, "0x663D81", "32"),
        (10, 64, "0xCCCCCCCCCCCCCCCD", "67"),
        (8, 16, "0x1", "3"),
    ] {
        let source = Recip::new(divisor).width(width).name("d").generate().unwrap().to_string();
        assert_eq!(
            [value_of(&source, "D_MULTIPLIER"), value_of(&source, "D_SHIFT")],
            [multiplier, shift]
        );
    }
}

#[test]
fn compiled_divisions_are_exact() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut tables, mut calls, mut count) = (Tables::new().only(["none"]), String::new(), 0);
    for width in [1, 8, 12, 16, 31, 32, 63, 64] {
        let max = u64::MAX >> (64 - width);
        let seeded = (0..12).map(|_| random.u64(..=max) >> random.u32(..width));
        for divisor in [1, 2, 7, 10, max / 2 + 2, max - 1, max]
            .into_iter()
            .chain(seeded)
            .filter(|d| (1..=max).contains(d))
        {
            count += 1;
            tables = tables.recip(Recip::new(divisor).width(width).name(format!("d{count}")));
            calls += &format!("check(|x| d{count}(x as _) as u64, {divisor}, {max});");
        }
    }
    // Every input up to 16 bits. Beyond, both ends and the last multiples, where the error is largest.
    let main = format!(
        "fn check(divide: fn(u64) -> u64, divisor: u64, max: u64) {{
            let last = max - max % divisor;
            let ends = (0..=max.min(65_535)).flat_map(|x| [x, max - x]);
            ends.chain([divisor - 1, divisor, last - 1, last]).for_each(|x| assert_eq!(divide(x), x / divisor));
            println!();
        }}
        fn main() {{ {calls} }}"
    );
    assert_eq!(compile_and_run(tables.generate().unwrap(), main).lines().count(), count);
}
