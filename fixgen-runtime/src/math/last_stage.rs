//! Which arguments reach the third stage. `targets/instructions` counts its worst cases on them.

extern crate std;

use core::cell::Cell;
use std::vec::Vec;

use super::operations::{atan2, cos, exp, ln, sin};
use crate::outcome::Outcome;
use crate::{Fixed, Q1_15, Q8_8, Q16_16};

std::thread_local! {
    pub(super) static REACHED: Cell<bool> = const { Cell::new(false) };
}

fn reaches<T>(call: impl FnOnce() -> Outcome<T>) -> bool {
    REACHED.set(false);
    let _ = core::hint::black_box(call());
    REACHED.get()
}

fn hard_cases<const F: u32>(
    function: impl Fn(Fixed<i32, F>) -> Outcome<Fixed<i32, F>>,
) -> Vec<i32> {
    (i32::MIN..=i32::MAX).filter(|&raw| reaches(|| function(Fixed::from_raw(raw)))).collect()
}

#[test]
fn a_rare_angle_reaches_it() {
    let reaches_at = |y, x| reaches(|| atan2(Q16_16::from_raw(y), Q16_16::from_raw(x)));
    assert!(reaches_at(989_549_169, 2_006_047_591));
    assert!(!reaches_at(989_549_170, 2_006_047_591));
}

#[test]
fn no_16_bit_sine_reaches_it() {
    for raw in i16::MIN..=i16::MAX {
        assert!(!reaches(|| sin(Q8_8::from_raw(raw))) && !reaches(|| sin(Q1_15::from_raw(raw))));
    }
}

#[test]
#[ignore = "2^32 arguments each: run with --release"]
fn no_argument_of_these_q16_16_functions_reaches_it() {
    let cases =
        [hard_cases::<16>(sin), hard_cases::<16>(cos), hard_cases::<16>(exp), hard_cases::<16>(ln)];
    assert_eq!(cases.concat(), [0; 0]);
}

#[test]
#[ignore = "2^32 arguments each: run with --release"]
fn few_finer_sines_reach_it() {
    assert_eq!(hard_cases::<24>(sin), [0; 0]);
    let cases = hard_cases::<31>(sin);
    assert!(cases.len() == 30 && cases.contains(&185_827_655), "{cases:?}");
}
