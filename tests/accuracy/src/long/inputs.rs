//! The edges and samples of 64.64.

use std::f64::consts::{FRAC_PI_4, LN_2};

use fastrand::Rng;

use super::{Arguments, ONE};

/// Zero, the limits, ½, 1 and 2, each with both signs and its neighbours.
pub fn corners() -> Vec<i128> {
    around([0, ONE / 2, ONE, 2 * ONE, i128::MAX])
}

/// The corners, every power of two, and the places where some function changes its behaviour.
pub fn edges() -> Vec<i128> {
    let powers = (0..127).flat_map(|bit| [1 << bit, 3 << bit.min(125)]);
    let wholes = (0..=67).chain([100, 101, 1000]).map(|whole| whole * ONE);
    let multiples = |unit: f64, count: i32| {
        (1..=count).map(move |k| (f64::from(k) * unit * ONE as f64) as i128)
    };
    around(
        powers
            .chain(wholes)
            .chain(multiples(FRAC_PI_4, 8))
            .chain(multiples(LN_2, 66))
            .chain([i128::MAX]),
    )
}

/// Each centre and its neighbours, with both signs.
pub fn around(centres: impl IntoIterator<Item = i128>) -> Vec<i128> {
    let signed = centres.into_iter().flat_map(|centre| [centre, -centre]);
    let mut raws: Vec<i128> =
        signed.flat_map(|centre| [-1, 0, 1].map(|step| centre.saturating_add(step))).collect();
    raws.sort_unstable();
    raws.dedup();
    raws
}

/// A value that is uniform, of a random length, of an everyday size, near ±1, short enough to make
/// ties, or a run of ones, which brings out rare carries.
pub fn sample(rng: &mut Rng) -> i128 {
    let uniform = rng.i128(..);
    let everyday = uniform >> rng.u32(57..64);
    match rng.u8(..8) {
        0 => uniform,
        1 | 2 => uniform >> rng.u32(..128),
        3 | 4 => everyday,
        5 => (uniform >> rng.u32(64..128)) + if rng.bool() { ONE } else { -ONE },
        6 => everyday & (-1 << rng.u32(28..=64)),
        _ => (u128::MAX >> rng.u32(..128) << rng.u32(..128)) as i128 ^ -i128::from(rng.bool()),
    }
}

/// Edges, alone or against corners, and `samples` more, for an operation of `arity` arguments.
pub fn arguments(arity: usize, samples: usize, rng: &mut Rng) -> Vec<Arguments> {
    let corners = corners();
    let mut all: Vec<Arguments> = (0..samples).map(|_| [(); 3].map(|()| sample(rng))).collect();
    let grid = |index: usize| if index < arity { &corners[..] } else { &[0] };
    for &a in grid(0) {
        all.extend(grid(1).iter().flat_map(|&b| grid(2).iter().map(move |&c| [a, b, c])));
    }
    for edge in edges() {
        for place in 0..arity {
            let mut arguments = [(); 3].map(|()| corners[rng.usize(..corners.len())]);
            arguments[place] = edge;
            all.push(arguments);
        }
    }
    all
}
