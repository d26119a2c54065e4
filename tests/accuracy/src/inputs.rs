//! The inputs that are tried where a format has too many.

use fastrand::Rng;

use crate::{Format, RawValues};

/// Raw values that continued fractions show to be the hardest: for `to_degrees` and `to_radians`,
/// then whole numbers close to multiples of π/2.
const CONVERGENTS: [i64; 12] = [
    196_690_291,
    602_268_683,
    3_601_063_869_239_097_697,
    3_211_789_439_615_476_321,
    11,
    355,
    52_174,
    573_204,
    534_483_448,
    902_209_779_836,
    214_112_296_674_652,
    2_646_693_125_139_304_345,
];

/// Zero, the limits, ½, 1 and 2, each with both signs and its neighbours.
pub fn corners(format: Format) -> Vec<i64> {
    let one = 1i128 << format.frac_bits;
    around(format, [0, one / 2, one, 2 * one, format.highest().into()])
}

/// The corners, every power of two, and the places where some function changes its behaviour.
pub fn edges(format: Format) -> Vec<i64> {
    let one = 1i128 << format.frac_bits;
    let powers = (0..format.width()).flat_map(|bit| [1 << bit, 3 << bit]);
    let wholes = (0..=66).chain([100, 1000]).map(|whole| whole * one);
    let multiples = |unit: f64, count: i32| {
        (1..=count).map(move |k| (f64::from(k) * unit * format.scale()) as i128)
    };
    let convergents = CONVERGENTS.into_iter().flat_map(|raw| [raw.into(), i128::from(raw) * one]);
    let landmarks =
        multiples(std::f64::consts::FRAC_PI_4, 8).chain(multiples(std::f64::consts::LN_2, 65));
    around(format, powers.chain(wholes).chain(convergents).chain(landmarks))
}

fn around(format: Format, centres: impl IntoIterator<Item = i128>) -> Vec<i64> {
    let near = centres
        .into_iter()
        .flat_map(|centre| [centre - 1, centre, centre + 1])
        .flat_map(|raw| [raw, -raw]);
    let held =
        near.filter_map(|raw| i64::try_from(raw).ok()).filter(|&raw| format.wrap(raw) == raw);
    let mut raws: Vec<i64> = held.collect();
    raws.sort_unstable();
    raws.dedup();
    raws
}

/// A value that is uniform, of a random length, of an everyday size, or short enough to make ties.
pub fn sample(format: Format, rng: &mut Rng) -> i64 {
    let uniform = rng.i64(format.lowest()..=format.highest());
    let everyday = uniform >> (format.width() - format.frac_bits).saturating_sub(rng.u32(1..7));
    match rng.u8(..4) {
        0 => uniform,
        1 => uniform >> rng.u32(..format.width()),
        2 => everyday,
        _ => {
            everyday & (-1 << format.frac_bits.saturating_sub(rng.u32(..=format.frac_bits / 2 + 1)))
        }
    }
}

/// Every value of up to 16 bits, else the edges and `samples` more.
pub fn singles(format: Format, samples: usize, rng: &mut Rng) -> Vec<i64> {
    if format.width() <= 16 {
        return (format.lowest()..=format.highest()).collect();
    }
    edges(format).into_iter().chain((0..samples).map(|_| sample(format, rng))).collect()
}

/// Every pair of 8 bits, else all pairs of corners, each edge against a corner, and `samples` more.
pub fn pairs(format: Format, samples: usize, rng: &mut Rng) -> Vec<[i64; 2]> {
    let grid = if format.width() == 8 { singles(format, 0, rng) } else { corners(format) };
    let mut pairs: Vec<_> = grid.iter().flat_map(|&a| grid.iter().map(move |&b| [a, b])).collect();
    if format.width() > 8 {
        for edge in edges(format) {
            pairs.extend([
                [edge, grid[rng.usize(..grid.len())]],
                [grid[rng.usize(..grid.len())], edge],
            ]);
        }
        pairs.extend((0..samples).map(|_| [sample(format, rng), sample(format, rng)]));
    }
    pairs
}

/// Two neighbours between `low` and `high` on which `function` differs, if it does at the ends.
/// Where a function is flat, they lie very close to a rounding boundary.
pub fn step_between(mut low: i64, mut high: i64, function: impl Fn(i64) -> i64) -> [i64; 2] {
    let at_low = function(low);
    while low.abs_diff(high) > 1 {
        let middle = low.midpoint(high);
        *if function(middle) == at_low { &mut low } else { &mut high } = middle;
    }
    [low, high]
}
