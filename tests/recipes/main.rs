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
