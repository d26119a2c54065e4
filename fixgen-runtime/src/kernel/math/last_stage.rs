//! Which arguments reach the third stage. [`super::stages::ends_at_fine`] rests on these tests, and
//! `tests/targets/instructions` counts its worst cases on what they find.

extern crate std;

use std::vec::Vec;

use super::ball::REACHED_LAST_STAGE;
use super::*;
use crate::kernel::{Outcome, Scaled};
use crate::word::Word;

fn reaches<T>(call: impl FnOnce() -> Outcome<T>) -> bool {
    REACHED_LAST_STAGE.set(false);
    let _ = core::hint::black_box(call());
    REACHED_LAST_STAGE.get()
}

/// Tries every argument.
fn hard_cases<I: Word, const F: u32>(
    function: impl Fn(Scaled<I, F>) -> Outcome<Scaled<I, F>>,
) -> Vec<i64> {
    (Scaled::<I, F>::MIN.wide()..Scaled::<I, F>::MAX.wide() + 1)
        .filter(|&raw| reaches(|| function(Scaled::wrap(raw))))
        .collect()
}

fn assert_ends_at_fine<I: Word, const F: u32>() {
    macro_rules! functions {
        ($($name:ident)*) => {$(
            let cases = hard_cases($name::<I, F>);
            assert!(cases.is_empty(), "{}, {F} fraction bits: {cases:?}", stringify!($name));
        )*};
    }
    functions!(sin cos sin_turns cos_turns exp exp_m1 ln ln_1p log2 log10);
}

#[test]
fn nothing_reaches_it_in_8_or_16_bits() {
    macro_rules! formats {
        ($raw:ty: $($frac:literal)*) => { $(assert_ends_at_fine::<$raw, $frac>();)* };
    }
    formats!(i8: 0 1 2 3 4 5 6 7);
    formats!(i16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

#[test]
#[ignore = "2^32 arguments each: run with --release"]
fn nothing_reaches_it_in_q16_16() {
    assert_ends_at_fine::<i32, 16>();
}

#[test]
#[ignore = "2^32 arguments each: run with --release"]
fn few_finer_sines_reach_it() {
    assert_eq!(hard_cases(sin::<i32, 24>), [0; 0]);
    let cases = hard_cases(sin::<i32, 31>);
    assert!(cases.len() == 30 && cases.contains(&185_827_655), "{cases:?}");
}

#[test]
fn a_rare_angle_reaches_it() {
    let reaches_at = |y, x| reaches(|| atan2(Scaled::<i32, 16>(y), Scaled(x)));
    assert!(reaches_at(989_549_169, 2_006_047_591));
    assert!(!reaches_at(989_549_170, 2_006_047_591));
}
