//! What rounded results cannot show: that each first stage keeps to its error bound, and that it
//! settles everyday arguments. The accuracy suite compares the results themselves with MPFR.

use fastrand::Rng;

use super::arc::{angle_ball, first_inverse, inverse_ball};
use super::circular::{angle, tan_ball, wave_ball};
use super::estimate::Estimate;
use super::exponential::{exp_ball, first_exp};
use super::first_stage::{Root, point_angle};
use super::hyperbolic::*;
use super::logarithm::{Base, first_log, first_ratio, log_ball, ratio_ball};
use super::power::*;
use super::root::{first_rsqrt, rsqrt_ball};
use super::steps::ONE;
use crate::kernel::math::ball::Ball;
use crate::kernel::math::{Unit, Wave};
use crate::word::U256;

const SAMPLES: usize = 1500;

#[track_caller]
fn assert_encloses(Estimate { value, frac, error }: Estimate, exact: Ball<5>) {
    let distance = Ball::signed(value, 0) - exact.scaled(frac);
    // Twice a tie is none.
    let (size, _) =
        distance.settle_long().or(distance.scaled(1).settle_long()).expect("a narrow ball");
    assert!(size < error as u128, "{size} away, bound {error}");
}

/// A positive raw value below `2^bits`, of that length or of a random one.
fn positive(rng: &mut Rng, bits: u32) -> i128 {
    (rng.i128(0..) >> (127 - bits) >> (rng.u32(..bits) * rng.u32(..2))).max(1)
}

fn signed(rng: &mut Rng, bits: u32) -> i128 {
    positive(rng, bits) * if rng.bool() { 1 } else { -1 }
}

fn sampled(seed: u64, check: impl Fn(&mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    (0..SAMPLES).for_each(|_| check(&mut rng));
}

#[test]
fn circular_stages_meet_their_bounds() {
    sampled(1, |rng| {
        let (x, wave) = (signed(rng, 127), [Wave::Sine, Wave::Cosine][rng.usize(..2)]);
        let unit = [Unit::Radians, Unit::Turns][rng.usize(..2)];
        let exact = wave_ball::<5>(x, unit, wave);
        assert_encloses(angle(x, unit).sin(wave as u32), exact);
        let at = angle(x, Unit::Radians);
        if let Some(tan) = at.sin(0).over(at.sin(1)) {
            assert_encloses(tan, tan_ball(x));
        }
        let (y, leg) = (signed(rng, 127), signed(rng, 64));
        assert_encloses(point_angle(y, x), angle_ball(y, x));
        for leg in [leg, ONE - leg.abs()] {
            assert_encloses(first_inverse(leg, wave), inverse_ball(leg, wave));
        }
    });
}

#[test]
fn exponential_stages_meet_their_bounds() {
    sampled(2, |rng| {
        let (x, odd) = (signed(rng, 70), rng.bool());
        assert_encloses(first_exp(x), exp_ball(x));
        assert_encloses(first_half_sum(x / 2, odd), half_sum_ball(x / 2, odd));
        assert_encloses(first_tanh(x / 3), tanh_ball(x / 3));
    });
}

#[test]
fn logarithmic_stages_meet_their_bounds() {
    sampled(3, |rng| {
        let (x, other, inside) = (positive(rng, 127), signed(rng, 126), signed(rng, 64));
        let base = [Base::E, Base::Two, Base::Ten][rng.usize(..3)];
        assert_encloses(first_log(x as u128, 64, base), log_ball(x as u128, base));
        if let Some(ratio) = first_ratio(x, ONE + other.abs()) {
            assert_encloses(ratio, ratio_ball(x, ONE + other.abs()));
        }
        assert_encloses(first_asinh(other), asinh_ball(other));
        assert_encloses(first_acosh(ONE + other.abs()), acosh_ball(ONE + other.abs()));
        assert_encloses(first_atanh(inside), atanh_ball(inside));
    });
}

#[test]
fn power_stages_meet_their_bounds() {
    sampled(4, |rng| {
        let (x, y) = (positive(rng, 127), signed(rng, 64));
        assert_encloses(first_power(x as u128, y), power_ball(x as u128, y));
        assert_encloses(first_cbrt(x), cbrt_ball(x));
        // The nearer the base is to 1, the larger a power stays in range.
        let bits = rng.u32(1..63);
        let (base, y) = ((ONE + signed(rng, bits)) as u128, signed(rng, (132 - bits).min(127)));
        assert_encloses(first_power(base, y), power_ball(base, y));
        let (base, n) =
            (rng.i128(ONE / 2..2 * ONE) as u128, rng.i128(1..=MAX_MULTIPLIED_POWER as i128));
        for n in [n, -n] {
            assert_encloses(first_multiplied(base, n as i32), power_ball(base, n * ONE));
        }
    });
}

#[test]
fn root_stages_meet_their_bounds() {
    sampled(5, |rng| {
        // The table is at its worst at the ends of a segment.
        for x in [positive(rng, 127), rng.i128(16..64) << 121] {
            let root = Root::of(U256 { high: 0, low: x as u128 });
            let (value, frac) = (root.mantissa_q126 as i128, 126 - root.half_order as i32);
            assert_encloses(Estimate { value, frac, error: 1 << 20 }, Ball::signed(x, 0).sqrt());
            assert_encloses(first_rsqrt(x), rsqrt_ball(x));
        }
    });
}

#[test]
fn first_stages_settle_everyday_arguments() {
    let mut rng = Rng::with_seed(6);
    let unsettled = (0..SAMPLES).flat_map(|_| {
        let (x, y) = (rng.i128(2 * ONE..20 * ONE), rng.i128(-ONE..ONE));
        let at = angle(x, Unit::Radians);
        let estimates = [
            at.sin(0),
            at.sin(0).over(at.sin(1)).unwrap(),
            point_angle(y, x),
            first_exp(x),
            first_ratio(y.abs(), x).unwrap(),
            first_power(x as u128, 5 * y),
            first_asinh(x),
            first_rsqrt(x),
        ];
        estimates.into_iter().filter(|estimate| estimate.settle().is_none())
    });
    assert!(unsettled.count() < SAMPLES / 100);
}
