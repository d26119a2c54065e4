//! `atan2`, from the continued fraction of the tangent of each rounding boundary.
//!
//! Mirror a boundary into the first octant, where its cosine `c` is above 0.7. A point `(q, p)` has the
//! *rest* `q·s - p·c`, which is its distance from that line. Euclid's algorithm finds a point `v` whose
//! rest is below 2^-32, with `q` about 2^32 at most. Take any point of up to 2^31 whose rest is below
//! 2^-40. Its cross product with `v` is a whole number below 1, so it is a multiple of `v`. So `v` is the
//! only candidate for that boundary.

use std::array::from_fn;
use std::f64::consts::PI;

use fixgen_accuracy::real::{Function, mpfr};

use crate::Records;

/// The boundaries that go through Euclid's algorithm side by side.
const LANES: usize = 32;
/// Over this many boundaries, the recurrence for their sines drifts by less than 2^-100.
const RUN: u64 = 1 << 12;
const ONE_Q126: f64 = (1u128 << 126) as f64;

pub fn search(frac: u32, records: &Records) {
    let boundaries = ((PI * (1u64 << frac) as f64).round() as u64).min((1 << 31) + 1);
    // `f(θ + h) - 2·f(θ) + f(θ - h) = -(2 - 2·cos h) · f(θ)` for the sine and the cosine.
    let curl_q128 = (mpfr::float(1) - (mpfr::float(1) >> frac).cos()) << 129u32;
    let curl_q128 = curl_q128.to_integer().and_then(|curl| curl.to_u128()).expect("it is below 1");
    let at = |boundary: u64| {
        let mut angle = mpfr::float((2 * boundary + 1).into()) >> (frac + 1);
        angle.set_prec(160);
        let (sin, cos) = angle.sin_cos(rug::Float::new(160));
        [sin, cos]
            .map(|part| (part << 126u32).to_integer().and_then(|part| part.to_i128()).unwrap())
    };
    for start in (0..boundaries).step_by(RUN as usize) {
        let (mut now, mut next) = (at(start), at(start + 1));
        for _ in (start..boundaries.min(start + RUN)).step_by(LANES) {
            let directions = from_fn(|_| {
                let after = [0, 1].map(|i| {
                    let curl =
                        mul_high(next[i].unsigned_abs(), curl_q128) as i128 * next[i].signum();
                    next[i] - curl + (next[i] - now[i])
                });
                std::mem::replace(&mut now, std::mem::replace(&mut next, after))
            });
            offer_nearest_points(directions, frac, records);
        }
    }
}

/// The high half of a product, less than 3 too low.
#[inline(always)]
fn mul_high(a: u128, b: u128) -> u128 {
    let ([a_high, a_low], [b_high, b_low]) =
        ([a >> 64, a as u64 as u128], [b >> 64, b as u64 as u128]);
    a_high * b_high + ((a_high * b_low) >> 64) + ((a_low * b_high) >> 64)
}

/// `directions` are sines and cosines in Q126.
fn offer_nearest_points(directions: [[i128; 2]; LANES], frac: u32, records: &Records) {
    let folded = directions.map(|[sin, cos]| [sin.abs().min(cos.abs()), sin.abs().max(cos.abs())]);
    let double = |q126: i128| {
        ((q126 >> 64) as i64 as f64 * 2f64.powi(64) + (q126 as u64 >> 1) as i64 as f64 * 2.0)
            / ONE_Q126
    };
    let mut bases = Bases {
        q: [[0.0; LANES], [1.0; LANES]],
        p: [[-1.0; LANES], [0.0; LANES]],
        rest: [1, 0].map(|part| folded.map(|direction| double(direction[part]))),
    };
    // An `f64` is good for half of the way. The rests are then computed again, exactly.
    bases.reduce(2f64.powi(-20));
    for point in 0..2 {
        bases.rest[point] = from_fn(|lane| {
            let ([s, c], q, p) = (folded[lane], bases.q[point][lane], bases.p[point][lane]);
            double(
                s.wrapping_mul((q as i64).into()).wrapping_sub(c.wrapping_mul((p as i64).into())),
            )
        });
    }
    // A point of up to 2^31 holds each of the two 2^32 times the other's rest at most, and each of up
    // to 16 rounds costs such a term 2^-53 of its size.
    let errors: [f64; LANES] =
        from_fn(|lane| (bases.rest[0][lane] * bases.rest[1][lane]).abs() / 65536.0);
    bases.reduce(2f64.powi(-32));
    // Angles this near are measured, which leaves some hundreds in each format.
    let near = 2f64.powi(-54 - frac as i32);
    for (lane, [sin, cos]) in directions.into_iter().enumerate() {
        let (q, p) = (bases.q[1][lane].abs(), bases.p[1][lane].abs());
        if bases.rest[1][lane].abs() < near * q + errors[lane] && q <= (1u64 << 31) as f64 {
            let [y, x] =
                if sin.abs() > cos.abs() { [q, p] } else { [p, q] }.map(|side| side as i64);
            records.offer(Function::named("atan2"), frac, [y, x * cos.signum() as i64]);
        }
    }
}

/// In each lane, two points from which all others are whole combinations.
struct Bases {
    q: [[f64; LANES]; 2],
    p: [[f64; LANES]; 2],
    rest: [[f64; LANES]; 2],
}

impl Bases {
    /// Takes Euclid's steps until the second point's rest is below `limit`.
    #[inline(always)]
    fn reduce(&mut self, limit: f64) {
        while self.rest[1].iter().fold(false, |any, rest| any | (rest.abs() >= limit)) {
            for lane in 0..LANES {
                let goes_on = self.rest[1][lane].abs() >= limit;
                let times = (self.rest[0][lane] / self.rest[1][lane]).round_ties_even();
                let step = |[first, second]: &mut [[f64; LANES]; 2]| {
                    let (a, b) = (first[lane], second[lane]);
                    first[lane] = if goes_on { b } else { a };
                    second[lane] = if goes_on { b.mul_add(-times, a) } else { b };
                };
                step(&mut self.q);
                step(&mut self.p);
                step(&mut self.rest);
            }
        }
    }
}
