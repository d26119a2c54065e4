//! Links a table, so that the search for tables is seen to find one.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

fixgen_board::entry!(run);

fn run() {
    black_box(black_box(fixgen::Q16_16::ONE).sin());
}
