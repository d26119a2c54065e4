//! Runs a speed loop in fixed point, and fails if it strays from the same source in floats:
//! `cargo run -p firmware-example --profile firmware --target thumbv6m-none-eabi`.
//!
//! After a change to the loop: `fixgen tune --tolerance 0.01 --target thumbv6m-none-eabi -- test`.
#![cfg_attr(target_os = "none", no_std, no_main)]

use fixgen::{Q16_16, mixed};
use fixgen_board::{entry, println};

include!("control.rs");

/// The raw speed and volts at each tick, from `f32` on the machine that built this.
static FLOAT_TRACE: [[i32; 2]; control::TICKS] = include!(concat!(env!("OUT_DIR"), "/trace.rs"));

/// In turns a second, and in volts.
const TOLERANCE: Q16_16 = Q16_16::lit("0.01");

entry!(run);

fn run() {
    let (mut rig, mut widest_gap) = (control::Rig::default(), Q16_16::ZERO);
    for (tick, expected) in (1..).zip(&FLOAT_TRACE) {
        let [speed, volts] = rig.tick().map(|value| mixed::convert::<Q16_16>(value).checked());
        for (found, &raw) in [speed, volts].into_iter().zip(expected) {
            widest_gap = widest_gap.max((found - Q16_16::from_raw(raw)).abs());
        }
        if tick % 50 == 0 {
            println!("{tick:4} ms  {speed:6.3} turns/s  {volts:6.3} V");
        }
        if tick % (control::TICKS / 2) == 0 {
            let gap = mixed::sub::<Q16_16>(speed, control::TARGET_SPEED).checked();
            assert!(gap.abs() < TOLERANCE, "the speed did not settle");
        }
    }
    println!("widest gap from floats: {widest_gap}");
    assert!(widest_gap < TOLERANCE, "the run strayed from floats");
}

#[test]
fn the_loop_settles_and_follows_floats() {
    run();
}
