//! The number type as a user sees it. The results of its operations are checked in `tests/accuracy`.

mod cases;
mod constants;
mod conversions;
mod extended;
mod failures;
mod text;
mod traits;

use fixgen::{Fixed, Raw};
use num_bigint::BigInt;

/// Calls the generic function `check` for every 8- and 16-bit format and a spread of the wider ones.
macro_rules! each_format {
    ($check:ident) => {
        each_format!($check, i8: 0 1 2 3 4 5 6 7);
        each_format!($check, i16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        each_format!($check, i32: 0 8 16 24 31);
        each_format!($check, i64: 0 1 16 32 53 62 63);
    };
    ($check:ident, $raw:ty: $($frac:literal)*) => {$( $check::<$raw, $frac>(); )*};
}
use each_format;

trait Storage: Raw + TryFrom<BigInt> + TryFrom<i64> {}
impl<I: Raw + TryFrom<BigInt> + TryFrom<i64>> Storage for I {}

/// The limits and their neighbours, then seeded values of every length.
fn samples<I: Storage, const F: u32>(count: usize) -> impl Iterator<Item = Fixed<I, F>> {
    let (bits, mut rng) = (Fixed::<I, F>::BITS, fastrand::Rng::with_seed(F.into()));
    let max = i64::MAX >> (64 - bits);
    let seeded = (0..count).map(move |_| rng.i64(..) >> (64 - bits) >> rng.u32(..bits));
    [!max, -max, -1, 0, 1, max - 1, max]
        .into_iter()
        .chain(seeded)
        .map(|raw| holding(raw.into()).unwrap())
}

/// The number of so many steps, if the format holds it.
fn holding<I: Storage, const F: u32>(steps: BigInt) -> Option<Fixed<I, F>> {
    I::try_from(steps).ok().map(Fixed::from_raw)
}

fn steps<I: Raw, const F: u32>(x: Fixed<I, F>) -> BigInt {
    BigInt::from(x.to_raw().into())
}

/// `numerator / denominator` for a positive `denominator`, rounded to nearest, ties to even.
fn nearest(numerator: BigInt, denominator: BigInt) -> BigInt {
    let (quotient, twice_rest) = (&numerator / &denominator, (&numerator % &denominator) * 2u8);
    let away = twice_rest.magnitude() > denominator.magnitude()
        || (twice_rest.magnitude() == denominator.magnitude() && quotient.bit(0));
    quotient + if numerator < BigInt::ZERO { -i8::from(away) } else { i8::from(away) }
}

/// What the checked, saturating and wrapping forms make of a rounded result.
fn under_each_policy<I: Storage, const F: u32>(
    exact: BigInt,
) -> (Option<Fixed<I, F>>, Fixed<I, F>, Fixed<I, F>) {
    let (min, max) = (steps(Fixed::<I, F>::MIN), steps(Fixed::<I, F>::MAX));
    let wrapped = ((&exact - &min) & (&max - &min)) + &min;
    (holding(exact.clone()), holding(exact.clamp(min, max)).unwrap(), holding(wrapped).unwrap())
}
