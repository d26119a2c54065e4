//! Every spelling of the constants and of `libm`. Expected raw values are the published digits of π
//! and e, times 2^16 or 2^32.

use std::f32::consts::{self, E, PI};
use std::f64::consts::TAU;

use fixgen::{Q1_15, Q16_16, Q32_32, fixed};
use libm::{atan2f, cos, sqrtf};

const PI_Q32: i64 = 13_493_037_705;

#[fixed(Q32_32)]
mod inside {
    use core::f64::consts::{self, PI as HALF_TURN};
    use std::f32::consts::*;

    pub const SPELLINGS: [f32; 7] = [
        PI,
        HALF_TURN,
        consts::PI,
        std::f32::consts::PI,
        ::core::f64::consts::TAU / 2.0,
        child::PI_TOO,
        other_child::PI_TOO,
    ];

    mod child {
        use super::*;
        pub const PI_TOO: f64 = HALF_TURN;
    }

    mod other_child {
        use super::HALF_TURN as STRAIGHT;
        pub const PI_TOO: f64 = STRAIGHT;
    }

    pub fn shadowed() -> (u8, f32) {
        const PI: u8 = 3;
        const E: f32 = 0.5;
        (PI * PI, E * 2.0)
    }

    pub fn is_half_turn(x: f32) -> bool {
        matches!(x, HALF_TURN)
    }

    pub fn legacy() -> [f32; 2] {
        use std::f32::{self, EPSILON};
        [EPSILON, f32::consts::PI]
    }
}

#[test]
fn imports_inside_the_item() {
    assert_eq!(inside::SPELLINGS.map(Q32_32::to_raw), [PI_Q32; 7]);
    assert_eq!(inside::shadowed(), (9, Q32_32::ONE));
    assert_eq!(inside::legacy().map(Q32_32::to_raw), [1, PI_Q32]);
    assert!(inside::is_half_turn(Q32_32::from_raw(PI_Q32)));
}

#[test]
fn imports_outside_the_item() {
    #[fixed(Q32_32, saturating)]
    const SPELLINGS: [f32; 5] = [PI, consts::PI, TAU / 2.0, -PI / 180.0 * -180.0, TAU - 2.0 * PI];
    assert_eq!(SPELLINGS.map(Q32_32::to_raw), [PI_Q32, PI_Q32, PI_Q32, PI_Q32, 0]);

    #[fixed(Q16_16)]
    fn scaled(x: f32) -> [f32; 2] {
        [E * x, PI / 100_000.0 * 1000.0]
    }
    assert_eq!(scaled(Q16_16::ONE).map(Q16_16::to_raw), [178_145, 2059]);

    #[fixed(Q1_15)]
    const EIGHTH_TURN: f32 = PI / 4.0;
    assert_eq!(EIGHTH_TURN, Q1_15::from_raw(25_736));
}

#[test]
fn every_standard_constant_is_recognised_in_both_widths() {
    macro_rules! check {
        ($width:ident: $($name:ident)*) => {{
            use std::$width::consts::*;
            #[fixed(Q32_32)]
            const FOUND: &[f32] = &[$($name),*];
            assert_eq!(FOUND, [$(Q32_32::$name),*]);
        }};
        ($($name:ident)*) => { check!(f32: $($name)*); check!(f64: $($name)*); };
    }
    check!(E FRAC_1_PI FRAC_1_SQRT_2 FRAC_2_PI FRAC_2_SQRT_PI FRAC_PI_2 FRAC_PI_3 FRAC_PI_4 FRAC_PI_6
        FRAC_PI_8 LN_10 LN_2 LOG10_2 LOG10_E LOG2_10 LOG2_E PI SQRT_2 TAU);
}

#[test]
fn the_name_alone_proves_nothing() {
    #[derive(Debug, PartialEq)]
    struct Degrees(Q16_16);
    impl std::ops::Div<Q16_16> for Degrees {
        type Output = Self;
        fn div(self, by: Q16_16) -> Self {
            Self(self.0 / by)
        }
    }
    const TAU: Degrees = Degrees(Q16_16::from_int(360));
    const LN_2: usize = 5;
    #[fixed(Q16_16)]
    const E: f32 = 0.25;

    #[fixed(Q16_16)]
    fn own() -> (Degrees, usize, f32, f32) {
        (TAU / 4.0, LN_2 * LN_2, E * 20_000.0, E * PI * 4.0)
    }
    assert_eq!(
        own(),
        (Degrees(Q16_16::from_int(90)), 25, Q16_16::from_int(5000), Q16_16::from_raw(205_888))
    );
}

#[test]
fn libm_in_every_spelling() {
    fn sinf(text: &str) -> usize {
        text.len()
    }
    #[fixed(Q16_16, saturating)]
    fn calls(x: f32) -> ([f32; 8], usize) {
        use libm::{fabsf as magnitude, pow};
        let mapped = [x].map(sqrtf)[0];
        let results = [
            libm::sqrtf(x),
            sqrtf(-x),
            magnitude(-x),
            pow(x, 20.0),
            atan2f(0.0, -x),
            cos(0.0),
            libm::fmodf(libm::floorf(x + 1.5), 3.0),
            mapped,
        ];
        (results, sinf("own"))
    }
    let int = Q16_16::from_int;
    let expected =
        [int(2), int(0), int(4), Q16_16::MAX, Q16_16::from_raw(205_887), int(1), int(2), int(2)];
    assert_eq!(calls(int(4)), (expected, 3));
}

#[test]
#[deny(unused_imports)]
fn the_error_of_parsing() {
    use std::num::ParseFloatError;

    #[fixed(Q16_16)]
    struct Unreadable(ParseFloatError);

    #[fixed(Q16_16)]
    impl From<std::num::ParseFloatError> for Unreadable {
        fn from(cause: core::num::ParseFloatError) -> Self {
            Self(cause)
        }
    }

    #[fixed(Q16_16)]
    fn percentage(text: &str) -> Result<f32, Unreadable> {
        Ok(text.parse::<f32>()? / 100.0)
    }

    #[fixed(Q16_16)]
    mod own {
        pub struct ParseFloatError(pub f32);

        impl ParseFloatError {
            pub const AT_HALF: ParseFloatError = ParseFloatError(0.5);
        }
    }

    assert_eq!(percentage("25").ok(), Some(Q16_16::from_raw(1 << 14)));
    assert!(percentage("1e9").is_err_and(|error| error.0.is_out_of_range()));
    assert_eq!(own::ParseFloatError::AT_HALF.0.to_raw(), 1 << 15);
}

#[test]
fn long_sums_of_an_imported_constant_compile() {
    macro_rules! sums {
        ($($term:tt)*) => {{
            #[fixed(Q32_32)]
            const AT_COMPILE_TIME: f32 = 0.0 $(+ PI / $term + TAU / $term)*;
            #[fixed(crate::Real, saturating)]
            fn at_run_time() -> f32 {
                0.0 $(+ PI / $term + TAU / $term)*
            }
            (AT_COMPILE_TIME.to_raw(), at_run_time().to_raw())
        }};
    }
    let sums = sums!(72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0
        72.0 72.0 72.0 72.0 72.0 72.0 72.0 72.0);
    assert_eq!(sums, (PI_Q32, 205_887));
}

#[test]
fn own_constants_are_evaluated_step_by_step_in_a_constant_too() {
    const LN_2: usize = 5;
    #[fixed(Q16_16)]
    const E: f32 = 0.25;
    #[fixed(crate::Real)]
    const OWN: (usize, f32, f32, f32) = (LN_2 * LN_2, -E, E * (PI / 2.0) * 8.0, E);
    // π/2 is 102,944 steps.
    assert_eq!(
        (OWN.0, [OWN.1, OWN.2, OWN.3].map(Q16_16::to_raw)),
        (25, [-16_384, 205_888, 16_384])
    );
}

#[test]
fn a_table_follows_the_policy_whoever_its_constant_is() {
    macro_rules! tables {
        ($($entry:tt)*) => {{
            #[fixed(Q16_16, saturating)]
            const AT_COMPILE_TIME: [f32; 40] = [$(1.0 - -PI * $entry / (1.0 + 1.0)),*];
            #[fixed(crate::Real, fallible)]
            fn at_run_time() -> Option<[f32; 40]> {
                Some([$(1.0 - -PI * $entry / (1.0 + 1.0)),*])
            }
            #[fixed(Q16_16, saturating)]
            fn in_one_call() -> [f32; 42] {
                [PI, $(1.0 - -PI * $entry / (1.0 + 1.0),)* 0.5]
            }
            assert_eq!((&in_one_call()[1..41], in_one_call()[41].to_raw()), (&AT_COMPILE_TIME[..], 1 << 15));
            (AT_COMPILE_TIME[39].to_raw(), at_run_time().map(|table| table[39].to_raw()))
        }};
    }
    macro_rules! ending_in {
        ($last:tt) => {
            tables!(0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
                0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 $last)
        };
    }
    assert_eq!(ending_in!(2.0), (65_536 + 205_887, Some(65_536 + 205_887)));
    {
        const PI: Q16_16 = Q16_16::from_int(3);
        assert_eq!(ending_in!(2.0), (4 << 16, Some(4 << 16)));
        // The product saturates at -2^15.
        assert_eq!(ending_in!(20_000.0), ((1 + (1 << 14)) << 16, None));
    }
}
