//! Only `*`, under each policy and in each width, which must link no table.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

macro_rules! products {
    ($($format:ident)*) => {$(
        products!(@policies $format: checked saturating wrapping);
    )*};
    (@policies $format:ident: $($policy:ident)*) => {$({
        #[fixgen::fixed($format, $policy)]
        fn probe() {
            assert!(black_box(0.5f32) * black_box(-0.75f32) == -0.375);
        }
        probe();
    })*};
}

fixgen_board::entry!(run);

fn run() {
    products!(Q1_7 Q1_15 Q16_16 Q8_24 Q32_32);
}
