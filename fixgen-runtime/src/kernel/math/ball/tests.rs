//! What rounded results cannot show: that each error bound holds, and how many bits the widest
//! ball keeps. The accuracy suite compares the results themselves with MPFR.

use fixgen_definitions::Format;

use super::{Ball, LAST_LONG_WORDS};
use crate::kernel::Scaled;
use crate::kernel::generated::wide::{PI, TURNS_PER_RADIAN};
use crate::kernel::math::arc::{angle_ball, coarse_angle, coarse_inverse, inverse_ball};
use crate::kernel::math::circular::{coarse_sin, coarse_tan, tan_ball};
use crate::kernel::math::cubic_kernels::{cubic_angle, cubic_log2, cubic_power, cubic_sin};
use crate::kernel::math::estimate::Estimate;
use crate::kernel::math::exponential::{self, coarse_power, power_ball};
use crate::kernel::math::fine_kernels::{fine_angle, fine_exp2, fine_ln, fine_sin};
use crate::kernel::math::hyperbolic::{
    area_ball, atanh_ball, coarse_area, coarse_atanh, coarse_half_sum, coarse_tanh, half_sum_ball,
    tanh_ball,
};
use crate::kernel::math::integer_root::{inverse_root_q30, position};
use crate::kernel::math::log_base::{self, fine_log};
use crate::kernel::math::logarithm::{
    coarse_log, coarse_ratio, cubic_log, log_ball, medium_log, ratio_ball,
};
use crate::kernel::math::phase::{Unit, Wave};
use crate::kernel::math::point::Point;
use crate::kernel::math::power::{fine_power, real_power_ball};
use crate::kernel::math::root::{cbrt_ball, coarse_cbrt, cubic_cbrt};
use crate::kernel::math::stages::COARSE_MAX_FRAC;

type Widest = Ball<5>;

const SAMPLES: usize = 4000;

#[track_caller]
fn assert_encloses<const N: usize>(ball: Ball<N>, exact: Widest) {
    assert_encloses_wider(ball, exact);
}

#[track_caller]
fn assert_encloses_wider<const N: usize, const M: usize>(ball: Ball<N>, exact: Ball<M>) {
    assert!(
        exact.error < exact.order.max(0) + 64 - Ball::<M>::BITS,
        "the reference keeps too few bits"
    );
    let distance = ball.centre().resized() - exact;
    assert!(distance.order <= ball.error, "2^{} away, bound 2^{}", distance.order, ball.error);
}

/// An integer of a random length.
fn spread(rng: &mut fastrand::Rng) -> u64 {
    (rng.u64(..) >> rng.u32(..64)).max(1)
}

#[test]
fn sine_kernels_meet_their_bounds() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..SAMPLES {
        let (raw, frac) = (rng.i64(..), rng.u32(16..64));
        let turns = Widest::signed(raw.into(), frac as i32) * Ball::constant(&TURNS_PER_RADIAN);
        let phase_q64 = Unit::Radians.phase_q64(raw, frac);
        assert_encloses(Widest::estimate(fine_sin(phase_q64)), turns.sin_turns());
        assert_within_bound(coarse_sin((phase_q64 >> 32) as u32), turns.sin_turns());
    }
}

#[test]
fn angle_kernels_meet_their_bounds() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..SAMPLES {
        let cut = rng.u32(..60);
        let (rise, run) = (rng.u64(..) >> cut, rng.u64(..) >> cut | 1);
        let point = Point { rise, run, below: rng.bool(), behind: rng.bool() };
        let side = |size: u64, negative| Widest::unsigned(size.into(), 0).negated_if(negative);
        let exact = side(rise, point.below).atan2(side(run, point.behind));
        assert_encloses(Widest::estimate(fine_angle(point)), exact);
        assert_encloses(Widest::estimate(coarse_angle(point, 65 - cut)), exact);
    }
}

#[test]
fn exponential_kernels_meet_their_bounds() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..SAMPLES {
        let t_q64 = rng.i128(-64 << 64..64 << 64);
        assert_encloses(Widest::estimate(fine_exp2(t_q64)), Ball::signed(t_q64, 64).exp2());
        let format = Format::of_width(32, rng.u32(..=16));
        for (base, reach) in [(exponential::Base::E, 10), (exponential::Base::Two, 14)] {
            let raw = rng.i64(-17 << format.frac_bits..reach << format.frac_bits);
            let coarse = coarse_power(raw, format.frac_bits, base).unwrap();
            assert_encloses(Widest::estimate(coarse), power_ball(raw, format, base));
        }
    }
}

#[test]
fn logarithm_kernels_meet_their_bounds() {
    use log_base::Base;
    let mut rng = fastrand::Rng::with_seed(4);
    for base in [Base::E, Base::Two, Base::Ten].into_iter().cycle().take(SAMPLES) {
        let (raw, format) = (spread(&mut rng), Format::of_width(64, rng.u32(..64)));
        let exact = log_ball(raw, format, base);
        assert_encloses(Widest::estimate(coarse_log(raw, format, base)), exact);
        assert_encloses(Widest::estimate(medium_log(raw, format.frac_bits, base)), exact);
        assert_encloses(Widest::estimate(fine_log(raw, format.frac_bits, base)), exact);
        let mantissa_q63 = rng.u64(1 << 63..);
        assert_encloses(
            Widest::estimate(fine_ln(mantissa_q63)),
            Ball::unsigned(mantissa_q63.into(), 63).ln(),
        );
    }
}

#[test]
fn derived_kernels_meet_their_bounds() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..SAMPLES {
        let frac = rng.u32(..=COARSE_MAX_FRAC);
        let (format, odd) = (Format::of_width(32, frac), rng.bool());
        let (leg, wave) =
            (rng.i64(-1 << frac..=1 << frac), if odd { Wave::Sine } else { Wave::Cosine });
        assert_within_bound(coarse_inverse(leg, frac, wave), inverse_ball(leg, format, wave));
        let inside = leg - leg.signum();
        assert_encloses(Widest::estimate(coarse_atanh(inside, frac)), atanh_ball(inside, format));
        let raw = rng.i32(..) >> rng.u32(..32);
        let offset = if odd || raw >> frac < 1 { 1 } else { -1 };
        assert_encloses(
            Widest::estimate(coarse_area(raw, frac, offset)),
            area_ball(raw.into(), format, offset),
        );
        if let Some(tan) = coarse_tan((Unit::Radians.phase_q64(raw.into(), frac) >> 32) as u32) {
            assert_encloses(Widest::estimate(tan), tan_ball(raw.into(), format));
        }
        let format @ Format { frac_bits: frac, .. } = Format::of_width(32, frac % 17);
        let raw = rng.i64(-8 << frac..=8 << frac);
        assert_encloses(
            Widest::estimate(coarse_half_sum(raw, frac, odd).unwrap()),
            half_sum_ball(raw, format, odd),
        );
        assert_encloses(Widest::estimate(coarse_tanh(raw, frac).unwrap()), tanh_ball(raw, format));
    }
}

/// As [`assert_encloses`], without rounding the bound up to a power of two.
#[track_caller]
fn assert_within_bound(Estimate { value, frac, error }: Estimate, exact: Widest) {
    for (end, is_below) in [(value - error, true), (value + error, false)] {
        assert_eq!((Widest::signed(end.into(), frac) - exact).negative, is_below);
    }
}

#[test]
fn cubic_kernels_meet_their_bounds() {
    use log_base::Base;
    let mut rng = fastrand::Rng::with_seed(8);
    for base in [Base::E, Base::Two, Base::Ten].into_iter().cycle().take(SAMPLES) {
        let (raw, format) = (rng.i32(..), Format::of_width(32, rng.u32(..32)));
        let turns = Widest::signed(raw.into(), 22) * Ball::constant(&TURNS_PER_RADIAN);
        let phase_q64 = Unit::Radians.short_phase_q64(Scaled::<i32, 22>(raw));
        assert_within_bound(cubic_sin(phase_q64), turns.sin_turns());

        let (size, frac) = ((rng.u32(..) >> rng.u32(1..32)).max(1), format.frac_bits);
        let point = Point::new(Scaled::<i32, 0>(raw >> rng.u32(..16)), Scaled(rng.i32(..) >> 8));
        assert_within_bound(cubic_angle(point), angle_ball(point));
        assert_within_bound(cubic_log(size, frac, base), log_ball(size.into(), format, base));

        let y = raw >> rng.u32(..8) >> 24u32.saturating_sub(frac);
        let power = cubic_power(cubic_log2(size, frac), y, frac);
        if let Some(power) = power.filter(|power| (-60..140).contains(&power.frac)) {
            assert_within_bound(power, real_power_ball(size.into(), y.into(), frac, format));
        }
    }
}

#[test]
fn root_and_ratio_kernels_meet_their_bounds() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..SAMPLES {
        let [raw, base] = [(); 2].map(|()| (rng.u32(..) >> rng.u32(1..32)).max(1));
        let format @ Format { frac_bits: frac, .. } = Format::of_width(32, rng.u32(..32));
        let steps = cbrt_ball(raw.into(), format).scaled(frac as i32);
        assert_within_bound(cubic_cbrt(raw, frac), steps);
        if frac <= 20 {
            assert_within_bound(coarse_cbrt(raw, frac), steps);
        }
        let (position_q32, half_order) = position(raw.into(), 32, 0);
        let value = inverse_root_q30(position_q32).into();
        let exact = Widest::unsigned(raw.into(), 0).sqrt().recip();
        assert_within_bound(Estimate { value, frac: 30 + half_order as i32, error: 46 }, exact);
        if let Some(ratio) = coarse_ratio(raw.into(), base.into(), format) {
            assert_within_bound(ratio, ratio_ball(raw.into(), base.into(), format));
        }
    }
}

#[test]
fn the_power_kernel_meets_its_bound() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..SAMPLES {
        let (x, y, format) = (spread(&mut rng), rng.i64(..), Format::of_width(64, rng.u32(..64)));
        let y_frac = rng.u32(62..64);
        let exact = real_power_ball(x, y, y_frac, format);
        assert_encloses(
            Widest::estimate(fine_power(x, format.frac_bits, y, y_frac).unwrap()),
            exact,
        );
    }
}

#[test]
fn narrow_balls_enclose_the_widest() {
    fn formulas<const N: usize>(a: u64, b: i64) -> [Ball<N>; 8] {
        // The factor makes the arguments inexact, so that inherited errors count too.
        let inexact = |raw: i128| Ball::signed(raw, 60) * Ball::constant(&PI);
        let (a, b) = (inexact(a.into()), inexact(b.into()));
        [a + b, a * b, b / a, a.sqrt(), b.exp(), a.ln(), b.cos_turns(), b.atan2(a - Ball::ONE)]
    }
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..SAMPLES / 4 {
        let (a, b) = (spread(&mut rng), rng.i64(..) >> rng.u32(..60));
        let (one, two) = (formulas::<1>(a, b), formulas::<2>(a, b));
        for (index, exact) in formulas::<5>(a, b).into_iter().enumerate() {
            assert_encloses(one[index], exact);
            assert_encloses(two[index], exact);
        }
        let (three, five) = (formulas::<3>(a, b), formulas::<5>(a, b));
        for (index, exact) in formulas::<LAST_LONG_WORDS>(a, b).into_iter().enumerate() {
            assert_encloses_wider(three[index], exact);
            assert_encloses_wider(five[index], exact);
        }
    }
}

/// The series are tied to the constants, which come from other arithmetic; Newton's method ties
/// the other functions to the series.
#[test]
fn the_widest_balls_meet_known_values() {
    assert_meets_known_values::<5>();
    assert_meets_known_values::<LAST_LONG_WORDS>();
}

fn assert_meets_known_values<const N: usize>() {
    let int = |value: i128| Ball::<N>::signed(value, 0);
    for (ball, exact) in [
        (int(1).scaled(-1).exp2() * int(1).scaled(-1).exp2(), int(2)),
        (int(12).recip().sin_turns(), int(1).scaled(-1)),
        (int(3).recip().cos_turns(), int(-1).scaled(-1)),
        (int(1).atan2(int(1)).scaled(2), Ball::constant(&PI)),
        (int(3).ln() + int(7).ln(), int(21).ln()),
        (int(7).sqrt() * int(7).sqrt(), int(7)),
    ] {
        assert!(ball.error < 40 - Ball::<N>::BITS);
        assert_encloses_wider(ball, exact);
    }
}
