//! Inner attributes behind `cfg_attr`.

use fixgen::{Q8_8, Q16_16};

#[fixgen::fixed(Q8_8)]
mod annotated {
    #[derive(Default)]
    pub struct Fields {
        #[cfg_attr(test, fixed(skip))]
        pub skipped: f32,
        #[cfg_attr(not(test), fixed(skip))]
        pub converted: f32,
        #[cfg_attr(test, allow(unused), cfg_attr(all(), fixgen::fixed(Q16_16)))]
        pub wider: f32,
    }

    pub enum Variants {
        #[cfg_attr(test, fixed(skip))]
        Skipped(f32),
        Half(#[cfg_attr(test, fixed(skip))] f32, f32),
    }

    impl Fields {
        #[cfg_attr(test, fixed(skip))]
        #[cfg_attr(not(test), fixed(wrapping))]
        pub fn third() -> f32 {
            1.0 / 3.0
        }
    }

    pub fn squares(x: f32, #[cfg_attr(test, fixed(skip))] _: f32) -> [f32; 4] {
        #[cfg_attr(test, fixed(saturating))]
        let bound = x * x;
        let mut assigned = x;
        #[cfg_attr(test, fixed(wrapping))]
        (assigned *= x);
        let matched = match x {
            #[cfg_attr(test, fixed(saturating))]
            1.0.. => -x * x,
            _ => x,
        };
        #[cfg_attr(test, fixed(wrapping))]
        [bound, assigned, matched, x * x]
    }
}

#[test]
fn the_condition_decides() {
    let annotated::Fields { skipped, converted, wider } = Default::default();
    assert_eq!((skipped, converted, wider), (0f32, Q8_8::ZERO, Q16_16::ZERO));
    for variant in [annotated::Variants::Skipped(0.5), annotated::Variants::Half(0.5, Q8_8::ZERO)] {
        let (annotated::Variants::Skipped(real) | annotated::Variants::Half(real, Q8_8::ZERO)) =
            variant
        else {
            panic!()
        };
        assert_eq!(real, 0.5);
    }
    assert_eq!(annotated::Fields::third(), 1.0 / 3.0);
    let wrapped = Q8_8::from_int(289 - 256);
    assert_eq!(
        annotated::squares(Q8_8::from_int(17), 0f32),
        [Q8_8::MAX, wrapped, Q8_8::MIN, wrapped]
    );
}
