// The tests for one format, `Real`.

use std::array::from_fn;

use fastrand::Rng;
use num_bigint::BigInt;

use crate::{cofactor, determinant, dot, is_near};

#[allow(clippy::duplicate_mod, reason = "each format has its own")]
#[path = "../../fixgen-cli/recipes/glam/wide.rs"]
mod wide;

const FRAC: u32 = Real::FRAC_BITS;

/// A finite number of up to so many `bits`.
fn random(rng: &mut Rng, bits: u32) -> Real {
    let largest = (i128::MAX >> (127 - bits)).min(Real::MAX.to_raw() as _);
    Real::from_raw(rng.i128(-largest..=largest) as _)
}

/// A vector of any size from a step to the largest.
fn vector<const N: usize>(rng: &mut Rng) -> [Real; N] {
    let bits = rng.u32(1..Real::BITS);
    from_fn(|_| random(rng, bits))
}

fn steps<const N: usize>(vector: [Real; N]) -> Vec<BigInt> {
    vector.iter().map(|x| x.to_raw().into()).collect()
}

fn check_vector<const N: usize>(vector: [Real; N]) {
    let exact = steps(vector);
    let square = dot(&exact, &exact);
    // No root of an integer lies halfway between two.
    let nearest = ((&square << 2u32).sqrt() + 1) >> 1;
    let length = wide::length(vector);
    if nearest > Real::MAX.to_raw().into() {
        assert_eq!(length, Real::INFINITY);
    } else {
        assert_eq!(steps([length]), [nearest], "the length of {vector:?}");
        let squared = BigInt::from(length.to_raw()).pow(2);
        assert_eq!(wide::compare_length(vector, length), Some(square.cmp(&squared)));
    }
    let Some(unit) = wide::unit(vector) else { return assert_eq!(vector, [Real::ZERO; N]) };
    let fine_length = (square << 400u32).sqrt();
    for (got, x) in steps(unit).iter().zip(exact) {
        assert!(is_near(got, &(x << (200 + FRAC)), &fine_length, &2.into()), "{vector:?}: {unit:?}");
    }
}

#[test]
fn lengths_are_rounded_once_and_directions_are_within_two_steps() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1000 {
        check_vector::<2>(vector(rng));
        check_vector::<3>(vector(rng));
        check_vector::<4>(vector(rng));
    }
    check_vector([Real::MAX; 4]);
    check_vector([Real::from_raw(1), Real::from_raw(-1)]);
    for bad in [Real::ZERO, Real::NAN, Real::INFINITY, Real::NEG_INFINITY] {
        assert_eq!(wide::unit([bad, Real::ZERO]), None);
    }
}

#[test]
fn a_projection_does_not_depend_on_the_length_of_its_axis() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..1000 {
        let (point, axis) = (from_fn(|_| random(rng, FRAC)), vector::<3>(rng));
        let (along, square) = (dot(&steps(point), &steps(axis)), dot(&steps(axis), &steps(axis)));
        let projection = wide::projection(point, axis);
        for (got, x) in steps(projection).iter().zip(steps(axis)) {
            assert!(is_near(got, &(x * &along), &square, &4.into()), "{point:?} on {axis:?}");
        }
    }
}

/// Inverts a well-conditioned matrix, whose rows and columns then differ widely in size.
fn check_inverse<const N: usize>(rng: &mut Rng) {
    let spread = FRAC / 3;
    let sizes: [[u32; N]; 2] = from_fn(|_| from_fn(|_| FRAC / 2 - spread + rng.u32(0..=2 * spread)));
    let turn = rng.usize(0..N);
    let matrix: [[Real; N]; N] = from_fn(|i| {
        from_fn(|j| {
            let bits = sizes[0][i] + sizes[1][j];
            let dominant = if (i + turn) % N == j { 1 << bits } else { 0 };
            Real::from_raw(dominant) + random(rng, bits - 3)
        })
    });
    let (exact, inverse) = (matrix.map(steps), wide::inverse(matrix).map(steps));
    for (i, j) in (0..N).flat_map(|i| (0..N).map(move |j| (i, j))) {
        // A step, or for an entry whose row and column make it larger than one, as much in proportion.
        // 32 bits leave the cofactors so little room that it takes four.
        let limit = BigInt::from(if Real::BITS == 32 { 4 } else { 1 }) << FRAC.saturating_sub(sizes[0][i] + sizes[1][j]);
        let numerator = cofactor(&exact, i, j) << (2 * FRAC);
        assert!(is_near(&inverse[j][i], &numerator, &determinant(&exact), &limit), "{matrix:?}");
    }
}

#[test]
fn inverses_keep_their_digits_at_every_scale() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..200 {
        check_inverse::<2>(rng);
        check_inverse::<3>(rng);
        check_inverse::<4>(rng);
    }
    let diagonal = |x: Real| -> [[Real; 4]; 4] {
        from_fn(|i| from_fn(|j| if i == j { x } else { Real::ZERO }))
    };
    for x in [Real::from_int(1000), Real::lit("0.0004"), Real::MAX, Real::from_raw(4)] {
        assert_eq!(wide::inverse(diagonal(x)), diagonal(Real::ONE / x));
    }
}

#[test]
fn a_singular_matrix_has_no_finite_inverse() {
    let dependent = [[1, 2, 3], [4, 5, 6], [7, 8, 9]].map(|row| row.map(Real::from_int));
    for matrix in [dependent, [[Real::ZERO; 3]; 3], [[Real::NAN; 3]; 3]] {
        assert!(wide::inverse(matrix).as_flattened().iter().all(|x| !x.is_finite()));
    }
}
