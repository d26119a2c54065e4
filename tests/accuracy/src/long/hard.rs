//! Inputs of 64.64 that are built to lie near a rounding boundary, so that later stages run.

use fastrand::Rng;
use rug::{Float, Integer};

use super::inputs::sample;
use super::{Arguments, ONE, operation};
use crate::real::{Function, mpfr};

/// The hard cases of `function`, the hardest first. `effort` scales their number.
pub fn cases(function: &Function, effort: usize, rng: &mut Rng) -> Vec<Arguments> {
    let mut cases: Vec<_> = match function.name {
        "to_degrees" => multiples_near_halves(180 / mpfr::pi()),
        "to_radians" => multiples_near_halves(mpfr::pi() / 180),
        "atan2" => (0..effort).flat_map(|_| points_near_a_boundary(rng)).collect(),
        "sin" | "cos" | "tan" => near_quarter_turns(),
        "powi" => return whole_powers_near_ties(),
        "powf" => real_powers_near_ties(),
        "exp2" => vec![[-65 * ONE, 0, 0]],
        _ => Vec::new(),
    };
    cases.extend((0..effort).flat_map(|_| by_bisection(function, rng)));
    cases.sort_by_cached_key(|&arguments| (closeness(function, arguments), arguments));
    cases.dedup();
    cases
}

/// The `n` for which the result is about `2^n` steps from a rounding boundary; 0 if it is out of range.
pub fn closeness(function: &Function, arguments: Arguments) -> i32 {
    let steps = mpfr::long_steps(function, arguments).abs();
    if steps.is_nan() || steps >= i128::MAX {
        return 0;
    }
    (steps.fract() - 0.5f64).get_exp().unwrap_or(i32::MIN)
}

/// The two neighbours of a boundary, for each whole slope that a function may have over a long stretch.
/// The less it departs from that slope, the nearer to the boundary they are.
fn by_bisection(function: &Function, rng: &mut Rng) -> Vec<Arguments> {
    let operation = operation(function.name);
    // Functions are flat far out, and sines also near their peaks.
    let quarter_turn =
        (mpfr::pi() << 63u32).to_integer().and_then(|raw| raw.to_i128()).expect("π/2 fits");
    let starts = [sample(rng), 0, ONE / 4, quarter_turn, i128::MAX >> 1, 22 * ONE, -44 * ONE];
    let y = if function.arity == 2 { sample(rng) } else { 0 };
    let steps = [0, 1, -1].into_iter().flat_map(|slope| starts.map(|start| (slope, start)));
    let neighbours = steps.filter_map(|(slope, start): (i128, i128)| {
        let at = |x: i128| operation([x, y, 0]).saturating.wrapping_sub(x.wrapping_mul(slope));
        // The first boundary from a point near the start.
        let mut low = start.saturating_add(rng.i128(..) >> rng.u32(80..128));
        let at_low = at(low);
        let mut high =
            (0..127).map(|bit| low.saturating_add(1 << bit)).find(|&x| at(x) != at_low)?;
        while low.abs_diff(high) > 1 {
            let middle = low.midpoint(high);
            *if at(middle) == at_low { &mut low } else { &mut high } = middle;
        }
        Some([[low, y, 0], [high, y, 0]])
    });
    neighbours.flatten().collect()
}

/// The best fractions `p / q` for a positive `value`, while both parts are below 2^127.
pub fn convergents(mut value: Float) -> Vec<(i128, i128)> {
    let (mut last, mut before) =
        ([Integer::from(1), Integer::new()], [Integer::new(), Integer::from(1)]);
    let mut found = Vec::new();
    loop {
        let whole = value.clone().floor().to_integer().expect("an irrational number");
        let next = [0, 1].map(|i| whole.clone() * &last[i] + &before[i]);
        let (Some(p), Some(q)) = (next[0].to_i128(), next[1].to_i128()) else { return found };
        found.push((p, q));
        (value, before, last) = (value.fract().recip(), last, next);
    }
}

/// The raw values whose product with `factor` is nearest to a multiple of ½.
fn multiples_near_halves(factor: Float) -> Vec<Arguments> {
    let raws = convergents((factor * 2u8).fract()).into_iter().map(|(_, q)| q);
    raws.flat_map(|q| [[q, 0, 0], [-q, 0, 0]]).collect()
}

/// The raw values that are nearest to a multiple of π/2, and some on the way to them, at which a
/// tangent is huge and still in range.
fn near_quarter_turns() -> Vec<Arguments> {
    let raws = convergents(mpfr::pi() << 63u32).into_iter().map(|(p, _)| p);
    raws.flat_map(|p| [0, 3, -1000].map(|offset| [p + offset, 0, 0])).collect()
}

/// The points whose slope is nearest to that of a boundary: about 2^-190 steps from it.
fn points_near_a_boundary(rng: &mut Rng) -> Vec<Arguments> {
    let half_steps = 2 * rng.i128(0..3 * ONE / 2) + 1;
    let slope = (mpfr::float(half_steps) >> 65u32).tan();
    let sign = if rng.bool() { 1 } else { -1 };
    convergents(slope).into_iter().rev().step_by(10).map(|(y, x)| [sign * y, x, 0]).collect()
}

/// Powers with 65 fraction bits are ties. The reciprocals of `(2^129 + 1) / 9` steps and of
/// `(2^129 - 1) / 7` steps miss one narrowly.
fn whole_powers_near_ties() -> Vec<Arguments> {
    let ties = [(5, 13), (13, 5), (65, 1)]
        .into_iter()
        .flat_map(|(n, frac)| [1, 3, -3, 7].map(|odd| [odd << (64 - frac), n, 0]));
    let inverses = [[2 * ONE, -65, 0], [-32 * ONE, -13, 0], [8192 * ONE, -5, 0]];
    let near =
        [(u128::MAX / 9 * 2 + 1) as i128, (u128::MAX / 7 * 2 + 1) as i128].map(|x| [x, -1, 0]);
    ties.chain(inverses).chain(near).collect()
}

/// The same ties, and those of squares and fourth powers to a fractional power.
fn real_powers_near_ties() -> Vec<Arguments> {
    let whole = whole_powers_near_ties().into_iter().map(|[x, n, _]| [x, n * ONE, 0]);
    let fractional = [1, 3, 5].into_iter().flat_map(|odd: i128| {
        [[odd.pow(2) << 38, 5 * ONE / 2, 0], [odd.pow(4) << 44, 13 * ONE / 4, 0]]
    });
    whole
        .chain(fractional)
        .chain([[ONE + 1, ONE / 2, 0], [ONE - 1, ONE / 2, 0], [4 * ONE, -65 * ONE / 2, 0]])
        .collect()
}
