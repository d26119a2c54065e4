//! The bodies that the recipe gives glam, against exact integers. `run`, beside this file, tests
//! the recipes as a whole.

use num_bigint::BigInt;

/// The determinant, by expansion along the first row.
fn determinant(matrix: &[Vec<BigInt>]) -> BigInt {
    match matrix.first() {
        None => 1.into(),
        Some(row) => row.iter().enumerate().map(|(j, x)| x * cofactor(matrix, 0, j)).sum(),
    }
}

fn cofactor(matrix: &[Vec<BigInt>], i: usize, j: usize) -> BigInt {
    let mut rest = matrix.to_vec();
    rest.remove(i);
    rest.iter_mut().for_each(|row| drop(row.remove(j)));
    determinant(&rest) * if (i + j).is_multiple_of(2) { 1 } else { -1 }
}

fn dot(a: &[BigInt], b: &[BigInt]) -> BigInt {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Whether `steps` is within `limit` of `numerator / denominator`.
fn is_near(steps: &BigInt, numerator: &BigInt, denominator: &BigInt, limit: &BigInt) -> bool {
    (steps * denominator - numerator).magnitude() <= (limit * denominator).magnitude()
}

mod x16_16 {
    type Real = fixgen::X16_16;
    include!("wide.rs");
}

mod x32_32 {
    type Real = fixgen::X32_32;
    include!("wide.rs");
}

mod x64_64 {
    type Real = fixgen::X64_64;
    include!("wide.rs");
}

#[path = "../../fixgen-cli/recipes/parry/words.rs"]
mod words;

#[test]
fn a_product_in_a_lane_is_rounded_to_nearest_even() {
    fn check<const FRAC: u32>(a: i64, b: i64) {
        let (exact, step) = (i128::from(a) * i128::from(b), 1 << FRAC);
        assert_eq!(words::product(a, b), exact);
        let (floor, rest) = (exact.div_euclid(step), exact.rem_euclid(step));
        let is_up = 2 * rest > step || 2 * rest == step && floor % 2 != 0;
        if let Ok(nearest) = i64::try_from(floor + i128::from(is_up)) {
            assert_eq!(words::rounded::<FRAC>(exact), nearest, "{a} * {b} in {FRAC}");
        }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    // Trailing zeros make ties.
    let mut factor = || rng.i64(..) >> rng.u32(..64) << rng.u32(..32);
    for _ in 0..50_000 {
        let (a, b) = (factor(), factor());
        for check in [check::<2>, check::<16>, check::<32>, check::<33>, check::<62>] {
            check(a, b);
        }
    }
}
