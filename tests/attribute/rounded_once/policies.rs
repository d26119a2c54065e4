//! Failures, other formats and extended formats in what is rounded once.

use std::hint::black_box;
use std::ops::{Add, Mul, MulAssign};

use fixgen::{Error, ErrorKind, Q8_8, Q16_16, Q32_32, X16_16, fixed};

use crate::panic_of;

#[test]
#[fixed(Q16_16, fused)]
fn a_panic_names_the_outermost_operator_and_its_line() {
    let x = black_box(300.0f32);
    let (message, line) = panic_of(|| x * x - x);
    assert!(message.contains("overflow in `sub`") && line == line!() - 1, "{message}");
    let (message, line) = panic_of(|| x / 1e-9);
    assert!(message.contains("overflow in `div`") && line == line!() - 1, "{message}");
    let (message, line) = panic_of(|| (x - x * x).sqrt());
    assert!(message.contains("domain of `sqrt`") && line == line!() - 1, "{message}");
    let (message, line) = panic_of(|| [x].iter().map(|x| x * x).sum::<f32>());
    assert!(message.contains("overflow in `sum`") && line == line!() - 1, "{message}");
}

/// A type whose operators must not run once an operand has failed.
#[derive(Debug, PartialEq)]
struct Untouched;

impl Mul<Q16_16> for Untouched {
    type Output = Self;

    fn mul(self, _: Q16_16) -> Self {
        self
    }
}

impl Add<Q16_16> for Untouched {
    type Output = Self;

    fn add(self, _: Q16_16) -> Self {
        panic!("it ran")
    }
}

impl MulAssign<Q16_16> for Untouched {
    fn mul_assign(&mut self, _: Q16_16) {
        panic!("it ran")
    }
}

#[test]
fn a_failure_returns_before_an_operator_of_the_users_runs() {
    #[fixed(Q16_16, fallible, fused)]
    fn added(x: f32) -> Result<Untouched, Error> {
        Ok(Untouched + x * x)
    }
    #[fixed(Q16_16, fallible)]
    fn scaled(x: f32) -> Result<(), Error> {
        let mut own = Untouched;
        own *= x * 1e6;
        Ok(())
    }
    #[fixed(Q16_16, fallible, fused)]
    fn accumulate(total: &mut f32, x: f32) -> Option<()> {
        *total += x * x;
        Some(())
    }
    let (large, mut total) = (Q16_16::from_int(300), Q16_16::ONE);
    assert_eq!(added(large).unwrap_err().operation(), "mul");
    assert_eq!(scaled(large).unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!((accumulate(&mut total, large), total), (None, Q16_16::ONE));
}

#[test]
fn only_numbers_ask_for_a_conversion_of_the_error() {
    #[fixed(crate::Real, fallible, fused)]
    fn others(i: u8, j: u8) -> Result<(Untouched, u8, bool), ()> {
        Ok((Untouched * 2.0 * 0.5, i * j + j * j, i * i > j))
    }
    assert_eq!(others(3, 2), Ok((Untouched, 10, true)));
}

#[test]
#[fixed(Q16_16, saturating, fused)]
fn another_format_has_the_policy_but_does_not_fuse() {
    let x = black_box(Q8_8::from_int(100));
    assert_eq!([x * x - x * x, (x * x + x).sqrt()], [Q8_8::ZERO, Q8_8::MAX.sqrt()]);
    assert_eq!([x].iter().map(|x| x * x - *x).sum::<Q8_8>(), Q8_8::MAX - x);
}

#[test]
#[fixed(Q16_16, fused)]
fn an_inner_attribute_turns_it_off() {
    let half_step = black_box([0.00390625f32, 0.001953125]);
    let [a, b] = half_step;
    #[fixed(fused = false)]
    let stepwise = a * b + a * b;
    macro_rules! twice {
        ($a:expr, $b:expr) => {
            $a * $b + $a * $b
        };
    }
    assert_eq!([stepwise, a * b + a * b, twice!(a, b)].map(f32::to_raw), [0, 1, 1]);
}

/// In a format that holds every constant of a chain, each operator rounds as it always has.
#[test]
fn constants_that_fit_keep_their_bits_behind_an_alias() {
    type Wide = Q32_32;
    #[fixed(Wide)]
    fn chain(n: i32, x: f32) -> (f32, bool) {
        (n as f32 * 0.001 * x / 0.3, x > 0.1)
    }
    let (n, x) = (Q32_32::from_int(12_345), Q32_32::lit("0.1"));
    assert_eq!(chain(12_345, x), (n * Q32_32::lit("0.001") * x / Q32_32::lit("0.3"), false));
}

#[test]
#[fixed(X16_16)]
fn an_integer_that_would_be_infinite_is_taken_exactly() {
    let (small, large, random) = black_box((7, 123_000, u64::MAX / 4));
    assert_eq!([large as f32 / 1000.0, random as f32 / u64::MAX as f32], [123.0, 0.25]);
    assert_eq!((random >> 11) as f32 * (1.0 / (1u64 << 53) as f32), 0.25);
    assert_eq!([large as f32 * 2.0, -(large as f32) / 0.0], [f32::INFINITY, f32::NEG_INFINITY]);
    assert_eq!(small as f32 * 0.001, X16_16::from_int(7) * X16_16::lit("0.001"));
}

#[test]
#[fixed(X16_16)]
fn beside_a_type_of_the_users_an_extended_format_has_its_stand_in() {
    struct Scaled(f32);
    impl Mul<f32> for Scaled {
        type Output = f32;

        fn mul(self, k: f32) -> f32 {
            self.0 * k
        }
    }
    assert_eq!([Scaled(1.0) * 1e-12, Scaled(1.0) * -1e12], [f32::from_raw(1), f32::NEG_INFINITY]);
}

/// Constants that an extended format replaces, by each way of naming them.
macro_rules! named_constants {
    ($($module:ident: $format:ident;)*) => {$(
        #[fixed($format)]
        mod $module {
            use std::f64::consts::PI;
            use std::hint::black_box;

            use self::nature::CHARGE;

            mod nature {
                pub const CHARGE: f64 = 1.6e-19;
                pub const PLANCK: f64 = 6.626e-34;
            }

            const REDUCED: f64 = nature::PLANCK / TURN;
            const TURN: f64 = 2.0 * PI;
            const TINY: f64 = 1e-20;

            struct Star;

            impl Star {
                const MASS: f64 = 2e30;

                fn suns(mass: f64) -> f64 {
                    mass * 1e30 / Self::MASS
                }
            }

            macro_rules! scaled {
                ($x:expr) => {
                    $x * TINY * 1e20
                };
            }

            #[test]
            fn a_name_scales_by_its_written_value() {
                let x = black_box(3.0f64);
                assert_eq!([x * TINY, x * TINY * 1e20, scaled!(x), TINY], [0.0, 3.0, 3.0, f64::from_raw(1)]);
                assert_eq!([x * CHARGE * 1e19, Star::suns(x), x / -Star::MASS * 1e30], [4.8, 1.5, -1.5]);
                assert!((x * REDUCED * 1e34 - 3.163682).abs() < 1e-6);
                let mut y = black_box(1e9);
                y *= TINY;
                assert_eq!(y, 0.0);
            }

            #[test]
            fn the_nearest_declaration_counts() {
                const TINY: f64 = 4e-20;
                assert_eq!(black_box(3.0) * TINY * 1e20, 12.0);
                {
                    const TINY: f64 = 0.25f64.sqrt();
                    assert_eq!(black_box(3.0) * TINY, 1.5);
                }
            }

            #[test]
            fn another_constant_of_the_name_keeps_its_value() {
                use super::outside::CHARGE;
                assert_eq!((black_box(3.0) * CHARGE, black_box(1.0) < CHARGE), (6.0, true));
                assert_eq!((CHARGE < 3.0, CHARGE > 0.0), (true, true));
            }

            #[test]
            fn a_sentinel_equals_its_name() {
                let (best, overflowed) = black_box((Star::MASS, f64::INFINITY));
                assert!(best == Star::MASS && overflowed > Star::MASS && 0.0 < TINY);
            }
        }
    )*};
}

named_constants! {
    named: X32_32;
    named_behind_an_alias: Extended;
}

type Extended = fixgen::X32_32;

#[fixed(X32_32)]
mod outside {
    pub const CHARGE: f64 = 2.0;
}
