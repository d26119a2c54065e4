//! Names that only look like those of `f32` or `libm` keep their own meaning.

use fixgen::{Q16_16, fixed};
use libm::{floor, pow};

same_as_floats! {
    mod with_a_module_named_like_the_type {
        mod f32 {
            pub const EPSILON: f32 = 0.25;
            pub fn sqrt(x: f32) -> f32 { x + 1.0 }
        }

        #[test]
        fn its_items_come_first() {
            let x: f32 = 4.0;
            assert_eq!([f32::sqrt(x), f32::EPSILON, f32::abs(-x), <f32>::sqrt(x)], [5.0, 0.25, 4.0, 2.0]);
        }
    }

    mod with_a_module_named_like_the_crate {
        mod libm {
            pub fn cosf(degrees: f32) -> f32 { 1.0 - degrees / 90.0 }
        }

        #[test]
        fn it_hides_the_crate() {
            assert_eq!([libm::cosf(45.0), ::libm::cosf(0.0)], [0.5, 1.0]);
        }
    }

    #[test]
    fn a_type_parameter_hides_an_alias() {
        type Scalar = f32;
        trait Counted { fn sqrt(&mut self); }
        impl Counted for u8 {
            fn sqrt(&mut self) { *self += 1; }
        }
        fn counted<Scalar: Counted + Copy>(mut n: Scalar) -> Scalar {
            n.sqrt();
            Scalar::sqrt(&mut n);
            n
        }
        assert_eq!((counted(1u8), Scalar::sqrt(9.0)), (3, 3.0));
    }
}

mod outside {
    #[fixgen::fixed(Q16_16)]
    pub fn tanh(x: f32) -> f32 {
        x.clamp(-1.0, 1.0)
    }

    pub fn exp<T: Copy + std::ops::Add<Output = T>>(x: T) -> T {
        x + x
    }

    pub fn round<T>(x: T) -> [T; 1] {
        [x]
    }
}

#[test]
fn functions_outside_the_item_are_told_by_their_identity() {
    #[fixed(Q16_16)]
    fn calls(x: f32) -> ([f32; 4], [u8; 1]) {
        ([outside::tanh(x), outside::exp(x), floor(x), pow(x, 2.0)], outside::round(7))
    }
    let (numbers, whole) = calls(Q16_16::lit("1.5"));
    assert_eq!((numbers.map(Q16_16::to_f32), whole), ([1.0, 3.0, 1.0, 2.25], [7]));
}

#[test]
fn they_are_told_apart_as_values_in_a_constant() {
    #[fixed(Q16_16)]
    const FUNCTIONS: [fn(f32) -> f32; 3] = [outside::tanh, outside::exp, self::floor];
    assert_eq!(FUNCTIONS.map(|function| function(Q16_16::lit("2.5")).to_f32()), [1.0, 5.0, 2.0]);
}

#[test]
fn a_method_may_call_the_function_of_its_name() {
    struct Length(Q16_16);

    impl Length {
        #[fixed(Q16_16)]
        fn floor(&self) -> f32 {
            floor(self.0)
        }
    }
    assert_eq!(Length(Q16_16::lit("2.5")).floor().to_int(), 2);
}

mod beside_a_module_named_like_the_crate {
    mod libm {
        #[fixgen::fixed(Q16_16)]
        pub fn sqrt(x: f64) -> f64 {
            x + 1.0
        }
    }

    #[test]
    #[fixgen::fixed(Q16_16)]
    fn it_hides_the_crate() {
        assert_eq!([libm::sqrt(4.0), ::libm::sqrt(4.0)], [5.0, 2.0]);
    }
}
