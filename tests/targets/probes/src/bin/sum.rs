//! Saturating `+` and `-`, which are one instruction each where a core has it.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

fixgen_board::entry!(run);

#[fixgen::fixed(Q16_16, saturating)]
fn run() {
    black_box(black_box(0.5f32) + black_box(2.0f32) - black_box(1.0f32));
}
