//! Links soft-float, so that the search for it is seen to find some.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

fixgen_board::entry!(run);

fn run() {
    black_box(black_box(0.5f32) * black_box(-0.75));
}
