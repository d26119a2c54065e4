//! Where `None` is an answer, the fallible policy does not give it for a failure.

use fixgen::Q8_8;

use crate::panic_of;

#[fixgen::fixed(Q8_8, fallible)]
mod annotated {
    use std::cmp::Ordering;

    #[derive(PartialEq)]
    pub struct Doubling(pub f32);

    impl Iterator for Doubling {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            self.0 *= 2.0;
            Some(self.0)
        }
    }

    impl PartialOrd for Doubling {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            (self.0 - other.0).partial_cmp(&0.0)
        }
    }

    pub trait Shape {
        fn area(&self) -> Option<f32>;
    }

    impl Shape for Doubling {
        fn area(&self) -> Option<f32> {
            Some(self.0 * self.0)
        }
    }
}

#[test]
fn an_overflow_is_no_end_and_no_lack_of_order() {
    use annotated::{Doubling, Shape};

    let of = |whole| Doubling(Q8_8::from_int(whole));
    assert!(panic_of(|| of(1).count()).0.contains("overflow in `mul`"));
    assert!(panic_of(|| of(100) > of(-100)).0.contains("overflow in `sub`"));
    assert_eq!(of(100).area(), None);
}
