//! The host's run, and the checks on `golden.txt` itself.

use std::collections::BTreeSet;
use std::fs;

use fixgen::StateHasher;
use fixgen_accuracy::subject::Subject;
use fixgen_accuracy::{Results, exact, real};
use fixgen_conformance::for_each_case;
use fixgen_definitions::{OPERATIONS, Operation};

const GOLDEN: &str = include_str!("../golden.txt");

fn has_line(line: &str) -> bool {
    GOLDEN.lines().any(|golden| golden == line)
}

#[test]
fn the_host_gives_the_golden_hashes() {
    let (mut differing, mut count) = (Vec::new(), 0);
    for_each_case(&mut |case| {
        count += 1;
        if !has_line(&format!("{case} {:016x}", case.hash())) {
            differing.push(case.to_string());
        }
    });
    assert!(differing.is_empty(), "these hashes are missing or differ: {differing:#?}");
    assert_eq!(count, GOLDEN.lines().count(), "a golden hash has no case");
}

/// Builds the hashes again from exact integers and `f64`. With `--features fixgen-accuracy/mpfr`,
/// fixgen has no part in them; without, it stands in where `f64` cannot tell.
#[test]
fn the_references_give_the_golden_hashes() {
    let (subjects, mut rebuilt, mut unsettled) = (Subject::all(), 0, 0);
    for_each_case(&mut |case| {
        let function = real::FUNCTIONS.iter().find(|function| function.name == case.name);
        let is_exact = exact::defines(case.name);
        if !is_exact && function.is_none() {
            return;
        }
        let format = case.format;
        let subject = subjects.iter().find(|subject| subject.format == format).unwrap();
        let can_fail = OPERATIONS.iter().any(|row| row.name == case.name && row.can_fail);
        let mut hasher = StateHasher::new();
        case.for_each_input(&mut |arguments| {
            let settled = match is_exact {
                true => Some(exact::expected(case.name, format, arguments)),
                false => function.unwrap().expected(format, arguments),
            };
            unsettled += usize::from(settled.is_none());
            let Results { fails, saturating, wrapping } =
                settled.unwrap_or_else(|| (subject.operation)(case.name)(arguments));
            if can_fail {
                hasher.write(&u32::from(!fails).to_le_bytes());
            }
            let results = [wrapping, saturating, wrapping];
            for raw in &results[if can_fail { usize::from(fails) } else { 2 }..] {
                hasher.write(&raw.to_le_bytes()[..format.width() as usize / 8]);
            }
        });
        assert!(has_line(&format!("{case} {:016x}", hasher.finish())), "{case}");
        rebuilt += 1;
    });
    println!("{rebuilt} hashes rebuilt; the references left {unsettled} results to fixgen");
    assert!(rebuilt > 700);
}

#[test]
fn every_listed_operation_has_a_hash() {
    for Operation { name, .. } in OPERATIONS {
        for case in ["Q4_4 ", "Q1_15 ", "Q16_16 ", "Q32_32 ", "Q16_16 fixed::"] {
            assert!(
                GOLDEN.contains(&format!("\n{case}{name} "))
                    || GOLDEN.starts_with(&format!("{case}{name} ")),
                "`{case}{name}` has no hash"
            );
        }
    }
}

/// The public functions that are not on that list.
#[test]
fn every_other_function_is_called() {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let read = |path| fs::read_to_string(path).unwrap();
    let cases = fs::read_dir("src/cases").unwrap().map(|entry| read(entry.unwrap().path()));
    let mut called: BTreeSet<_> = cases.flat_map(|text| words(&text)).collect();
    // These compute nothing of their own.
    called.extend(["from_raw", "to_raw", "backend", "apply_on"].map(String::from));

    let files = "number/fixed number/conversions number/divisor slice/mod slice/in_place number/text/parse \
                 int8/activation int8/affine int8/dense int8/multiplier";
    for file in files.split(' ') {
        let source = read(match file.strip_prefix("int8/") {
            Some(file) => format!("../../../fixgen-int8/src/{file}.rs").into(),
            None => format!("../../../fixgen-runtime/src/{file}.rs").into(),
        });
        // The functions at the margin of `divisor.rs` belong to the attribute.
        let public =
            source.lines().filter(|line| file != "number/divisor" || line.starts_with(' '));
        let names: Vec<_> = (public.map(str::trim).filter(|line| !line.contains('$')))
            .filter_map(|line| {
                let slice_forms = line.strip_prefix("fn ").filter(|_| line.contains(", wrapping_"));
                let rest = line.strip_prefix("pub fn ").or(line.strip_prefix("pub const fn "));
                words(rest.or(slice_forms)?).into_iter().next()
            })
            .collect();
        assert!(!names.is_empty(), "{file}.rs was not understood");
        for name in names {
            assert!(called.contains(&name), "no case calls `{name}` of {file}.rs");
        }
    }
}
