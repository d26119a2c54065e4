//! Every kind of NaN is outside the domain of a conversion, in every lane.

use fixgen::__private::simd::{Abilities, Dispatch, Doubles, Simd, Task, Vector};
use fixgen::Fixed;

use crate::backends::Tested;
use crate::failures::message;
use crate::inputs::{Int, test_formats};

/// Longer than any vector.
const LENGTH: usize = 64;

/// The bits of NaNs of both signs, quiet and signalling, with the smallest and largest payloads.
fn nan_bits(exponent_bits: u32, mantissa_bits: u32) -> impl Iterator<Item = u64> {
    let quiet: u64 = 1 << (mantissa_bits - 1);
    let infinity = ((1 << exponent_bits) - 1) << mantissa_bits;
    let sign = 1 << (exponent_bits + mantissa_bits);
    [1, quiet >> 1, quiet - 1, quiet, quiet + 1, 2 * quiet - 1]
        .into_iter()
        .flat_map(move |mantissa| [infinity | mantissa, sign | infinity | mantissa])
}

fn double_nans() -> impl Iterator<Item = f64> {
    nan_bits(11, 52).map(f64::from_bits)
}

fn single_nans() -> impl Iterator<Item = f32> {
    nan_bits(8, 23).map(|bits| f32::from_bits(bits as u32))
}

fn nan_fails_or_gives_zero<I: Int, const F: u32>() {
    let minus_one = Fixed::<I, F>::from_int(-1);
    macro_rules! check {
        ($nans:expr, $checked:ident $($lenient:ident)*) => {
            // The NaNs fall in different lanes.
            for (index, nan) in (0..).step_by(3).zip($nans) {
                let mut floats = [-1.0; LENGTH];
                floats[index] = nan;
                let mut expected = [minus_one; LENGTH];
                expected[index] = Fixed::ZERO;
                for backend in Tested::all() {
                    let case = format!("{:#x} on {backend:?}", nan.to_bits());
                    $(
                        let mut out = [Fixed::MAX; LENGTH];
                        on!(backend, $lenient(&floats, &mut out));
                        assert_eq!(out, expected, "{case}");
                    )*
                    let message = message(|| on!(backend, $checked(&floats, &mut [minus_one; LENGTH])));
                    let start = format!("at index {index}: argument outside the domain");
                    assert!(message.starts_with(&start), "{case}: {message}");
                }
            }
        };
    }
    check!(double_nans(), from_f64 saturating_from_f64 wrapping_from_f64);
    check!(single_nans(), from_f32 saturating_from_f32 wrapping_from_f32);
}

test_formats!(nan_fails_or_gives_zero);

/// Rounds a vector full of one number, and gives the first lane.
struct Round(f64);

impl Task for Round {
    type Output = i32;

    fn suits(&self, backend: Abilities) -> bool {
        backend.doubles
    }

    #[inline(always)]
    fn run<S: Simd>(self) -> i32 {
        let mut lanes = [0; LENGTH];
        S::Doubles::load_f64(&[self.0; LENGTH]).round().store(&mut lanes);
        lanes[0]
    }
}

/// The conversions multiply by 2^F before they round, which makes a signalling NaN quiet. An
/// optimised build drops a multiplication by 1, so only this test meets such a NaN in every build.
#[test]
fn backends_round_what_does_not_fit_to_an_end_of_the_range() {
    let powers = (31..1024).map(|exponent| 2f64.powi(exponent));
    let large = powers.flat_map(|x| [x, 1.5 * x, 1.5 * x + 1.0]).chain([f64::MAX, f64::INFINITY]);
    for x in double_nans().chain(large.flat_map(|x| [x, -x])) {
        for backend in Tested::all() {
            let rounded = backend.run(Round(x));
            let is_at_an_end = matches!(rounded, None | Some(i32::MIN | i32::MAX));
            assert!(is_at_an_end, "{:#x} became {rounded:?} on {backend:?}", x.to_bits());
        }
    }
}
