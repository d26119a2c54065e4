//! Few arguments reach this stage, so these tests send it others, and compare it with the widest
//! balls. Those share no arithmetic with it, and the accuracy suite holds both to MPFR.

use fastrand::Rng;
use fixgen_definitions::Format;

use super::*;
use crate::kernel::generated::wide::{LOG2_E, PI};
use crate::kernel::math::arc::{angle_ball, inverse_ball};
use crate::kernel::math::ball::Ball;
use crate::kernel::math::circular::{tan_ball, wave_ball};
use crate::kernel::math::exponential::{self, power_ball};
use crate::kernel::math::hyperbolic::{area_ball, atanh_ball, half_sum_ball, tanh_ball};
use crate::kernel::math::logarithm::{log_ball, ratio_ball};
use crate::kernel::math::power::real_power_ball;

type Widest = Ball<5>;

/// Seeded formats, each with two raw values of any length.
fn samples(count: usize) -> impl Iterator<Item = (Format, u32, [i64; 2])> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(move |_| {
        let (frac, raws) =
            (rng.u32(..32), [(); 2].map(|()| rng.i32(..) >> (rng.u32(..48).saturating_sub(16))));
        (Format::of_width(32, frac), frac, raws.map(i64::from))
    })
}

/// Gives `precise` the steps below the result, and expects the nearest, as far as 32 bits hold them.
#[track_caller]
fn assert_rounds(exact: Widest, format: Format, precise: impl FnOnce(i64) -> i64) {
    let held = |steps: i128| steps.clamp((-1 << 31) - 1, 1 << 31);
    let half_step = Widest::ONE.scaled(-1 - format.frac_bits as i32);
    let floor = (exact - half_step).settle_last(format).clamp(-1 << 32, 1 << 32);
    assert_eq!(held(precise(floor as i64).into()), held(exact.settle_last(format)), "{format}");
}

#[test]
fn circular_functions_round_as_balls_do() {
    for (format, frac, [raw, other]) in samples(1500) {
        let (unit, shape) = (
            [Unit::Radians, Unit::Turns][other as usize % 2],
            [Wave::Sine, Wave::Cosine][other as usize / 2 % 2],
        );
        assert_rounds(wave_ball(raw, format, unit, shape), format, |_| {
            wave(raw, frac, unit, shape)
        });
        assert_rounds(tan_ball(raw, format), format, |_| tan(raw, frac));
        let (rise, run) = (raw.unsigned_abs(), other.unsigned_abs().max(1));
        let point = Point { rise, run, below: raw < 0, behind: other < 0 };
        // A boundary that is in doubt lies close to the result, and so in its quadrant.
        if frac >= 8 && rise.min(run) << (frac - 1) > rise.max(run) {
            assert_rounds(angle_ball(point), format, |floor| angle(point, floor, frac));
        }
        let leg = raw % (1 << frac);
        assert_rounds(inverse_ball(leg, format, shape), format, |floor| {
            inverse_wave(leg, shape, floor, frac)
        });
    }
}

#[test]
fn exponential_functions_round_as_balls_do() {
    for (format, frac, [raw, other]) in samples(1000) {
        let (odd, size) = (other & 1 == 1, raw.unsigned_abs().max(1));
        let small = raw % (i64::from(33 - frac) << frac >> 1);
        let base = if odd { exponential::Base::E } else { exponential::Base::Two };
        assert_rounds(power_ball(small, format, base), format, |_| power(small, frac, odd));
        assert_rounds(half_sum_ball(small, format, odd), format, |_| half_sum(small, frac, odd));
        assert_rounds(tanh_ball(small, format), format, |_| tanh(small, frac));
        let base = [Base::E, Base::Two, Base::Ten][other as usize % 3];
        assert_rounds(log_ball(size, format, base), format, |floor| {
            logarithm(size, frac as i32, base, floor, frac)
        });
        let (x, offset) = if odd { (raw, 1) } else { (size as i64 + (1 << frac), -1) };
        assert_rounds(area_ball(x, format, offset), format, |floor| area(x, odd, floor, frac));
        let inside = raw % (1 << frac);
        assert_rounds(atanh_ball(inside, format), format, |floor| atanh(inside, floor, frac));
    }
}

#[test]
fn powers_and_logarithms_of_pairs_round_as_balls_do() {
    for (format, frac, [x, y]) in samples(500) {
        let (x, base) = (x.abs().max(1), y.abs().max(1));
        for y in [y, y % (4 << frac)] {
            let exact = real_power_ball(x as u64, y, frac, format);
            assert_rounds(exact, format, |_| real_power(x as u32, y, frac, frac));
        }
        if base != 1 << frac {
            assert_rounds(ratio_ball(x, base, format), format, |_| {
                log(x as u32, base as u32, frac)
            });
        }
    }
}

#[track_caller]
fn assert_within<const N: usize>(value: Precise<N>, exact: Widest, bits: i32) {
    let mut rest = value;
    let sum = (0..N as i32 - 1).fold(Widest::signed(0, 0), |sum, word| {
        let whole = rest.whole();
        rest = rest.with_whole(0).scaled(32);
        sum + Widest::signed(whole.into(), 32 * word)
    });
    let scaled_error = (sum - exact).scaled(bits - 1);
    assert_eq!(scaled_error.settle(Format::of_width(32, 0)), Some(0), "not within 2^-{bits}");
}

#[test]
fn the_series_meet_their_bounds() {
    for (format, frac, [raw, other]) in samples(500) {
        for shape in [Wave::Sine, Wave::Cosine] {
            let exact = wave_ball(raw, format, Unit::Radians, shape);
            assert_within(wave_at(raw, frac, Unit::Radians, shape, Depth::Shallow), exact, 91);
            assert_within(wave_at(raw, frac, Unit::Radians, shape, Depth::Deep), exact, 112);
        }
        let exact = Widest::signed(other.into(), 31).exp2();
        assert_within(Short::new(other, 31).exp2(), exact, 128 - 14);
        assert_within(Long::new(other, 31).exp2(), exact, 256 - 30);
        let size = raw.unsigned_abs().max(1);
        assert_within(Long::log2(size as u32, frac), log_ball(size, format, Base::Two), 208);
    }
    assert_within(Short::HALF_PI, Ball::constant(&PI).scaled(-1), 128);
    assert_within(Long::LOG2_E, Ball::constant(&LOG2_E), 256);
}
