//! The host's run, and the checks on `golden.txt` itself.

use fixgen::StateHasher;
use fixgen_accuracy::subject::Subject;
use fixgen_accuracy::{Results, exact, long, real};
use fixgen_conformance::{Case, Operands, for_each_case};
use fixgen_definitions::{Format, OPERATIONS, Operation};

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

/// Hashes `results` as the case hashes those of its policy forms.
fn hash_results(case: Case, results: Results<impl Into<i128> + Copy>, hasher: &mut StateHasher) {
    let Results { fails, saturating, wrapping } = results;
    let can_fail = OPERATIONS.iter().any(|row| row.name == case.name && row.can_fail);
    if can_fail {
        hasher.write(&u32::from(!fails).to_le_bytes());
    }
    for &raw in &[wrapping, saturating, wrapping][if can_fail { usize::from(fails) } else { 2 }..] {
        hasher.write(&raw.into().to_le_bytes()[..case.format.width() as usize / 8]);
    }
}

/// Builds the hashes again from exact integers and `f64`. With `--features fixgen-accuracy/mpfr`,
/// fixgen has no part in them; without, it stands in where `f64` cannot tell.
#[test]
fn the_references_give_the_golden_hashes() {
    let (subjects, mut rebuilt, mut unsettled) = (Subject::all(), 0, 0);
    for_each_case(&mut |case| {
        let function = real::FUNCTIONS.iter().find(|function| function.name == case.name);
        let is_exact = exact::defines(case.name);
        if !is_exact && function.is_none() || case.format.is_extended || case.format == Format::LONG
        {
            return;
        }
        let format = case.format;
        let subject = subjects.iter().find(|subject| subject.format == format).unwrap();
        let mut hasher = StateHasher::new();
        case.for_each_input(&mut |arguments| {
            let settled = match is_exact {
                true => Some(exact::expected(case.name, format, arguments)),
                false => function.unwrap().expected(format, arguments),
            };
            unsettled += usize::from(settled.is_none());
            let results = settled.unwrap_or_else(|| (subject.operation)(case.name)(arguments));
            hash_results(case, results, &mut hasher);
        });
        assert!(has_line(&format!("{case} {:016x}", hasher.finish())), "{case}");
        rebuilt += 1;
    });
    println!("{rebuilt} hashes rebuilt; the references left {unsettled} results to fixgen");
    assert!(rebuilt > 700);
}

/// The same for `Q64_64`, where only MPFR can tell a function's result.
#[test]
fn the_references_give_the_golden_hashes_of_128_bits() {
    let mut rebuilt = 0;
    for_each_case(&mut |case| {
        let Some(row) = OPERATIONS.iter().find(|row| row.name == case.name) else { return };
        if case.format != Format::LONG || long::reference::expected(row.name, [1; 3]).is_none() {
            return;
        }
        let operands = Operands::new(case.format, row.name, 1 + row.arguments.len());
        let mut hasher = StateHasher::new();
        case.for_each_input(&mut |[index, ..]| {
            hash_results(
                case,
                long::reference::expected(row.name, operands.get(index)).unwrap(),
                &mut hasher,
            );
        });
        assert!(has_line(&format!("{case} {:016x}", hasher.finish())), "{case}");
        rebuilt += 1;
    });
    println!("{rebuilt} hashes rebuilt");
    assert!(rebuilt > 25);
}

#[test]
fn every_listed_operation_has_a_hash() {
    for Operation { name, .. } in OPERATIONS {
        for case in [
            "Q4_4 ",
            "Q1_15 ",
            "Q16_16 ",
            "Q32_32 ",
            "Q64_64 ",
            "X32_32 ",
            "X64_64 ",
            "Q16_16 fixed::",
        ] {
            assert!(
                GOLDEN.contains(&format!("\n{case}{name} "))
                    || GOLDEN.starts_with(&format!("{case}{name} ")),
                "`{case}{name}` has no hash"
            );
        }
    }
}
