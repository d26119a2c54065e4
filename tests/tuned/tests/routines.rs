//! The routines beside their own source in `f64`, and one beside exact integers.

use fixgen_tuned::{self as tuned, Signals};

#[allow(dead_code, reason = "`by_hand` is held to integers")]
mod floats {
    include!(concat!(env!("OUT_DIR"), "/floats.rs"));
}

/// Each output must be within a count and 0.1% of its peak.
fn compare<const N: usize>(mut step: impl FnMut(&mut Signals, bool) -> [[i32; N]; 2]) {
    // The tuner had the seeds below 4.
    for seed in 4..8 {
        let mut signals = Signals::new(seed);
        let steps: Vec<_> = (0..2000).map(|index| step(&mut signals, index == 0)).collect();
        for lane in 0..N {
            let peak = steps.iter().map(|[_, expected]| expected[lane].abs()).max().unwrap();
            let error = steps
                .iter()
                .map(|[found, expected]| (found[lane] - expected[lane]).abs())
                .max()
                .unwrap();
            assert!(
                peak > 500 && error <= 1 + peak / 1000,
                "output {lane} is off by {error} of {peak}"
            );
        }
    }
}

#[test]
fn a_kalman_filter_follows_floats() {
    let mut pair: (tuned::tracker::Tracker, floats::tracker::Tracker) = Default::default();
    compare(|signals, is_first| {
        if is_first {
            pair = Default::default();
        }
        let [input, _] = signals.waves(200_000);
        [pair.0.step(input), pair.1.step(input)]
    });
}

#[test]
fn a_phase_locked_loop_follows_floats() {
    let mut pair: (tuned::resolver::Resolver, floats::resolver::Resolver) = Default::default();
    compare(|signals, is_first| {
        if is_first {
            pair = Default::default();
        }
        let input = signals.waves(3000);
        [pair.0.step(input), pair.1.step(input)]
    });
}

#[test]
fn a_filter_follows_floats() {
    let mut pair: (tuned::smoother::Smoother, floats::smoother::Smoother) = Default::default();
    compare(|signals, _| {
        let input = signals.noise(32767) as i16;
        [[pair.0.step(input)], [pair.1.step(input)]]
    });
}

#[test]
fn a_thermistor_follows_floats_and_keeps_to_its_range() {
    compare(|signals, _| {
        let count = (2048 + signals.noise(1960)) as u16;
        [[tuned::temperature(count)], [floats::temperature(count)]]
    });
}

#[test]
fn code_in_the_wide_format_follows_floats() {
    compare(|signals, _| {
        let count = signals.noise(30000) as i16;
        [[tuned::opaque(count)], [floats::opaque(count)]]
    });
}

/// `above / below` to nearest, ties to even, and held to a format of so many `bits`.
fn rounded(above: i64, below: i64, bits: u32) -> i64 {
    let (floor, twice_rest) = (above.div_euclid(below), 2 * above.rem_euclid(below));
    let nearest = floor + i64::from(twice_rest > below || twice_rest == below && floor % 2 != 0);
    nearest.clamp(-1 << (bits - 1), (1 << (bits - 1)) - 1)
}

#[test]
fn each_line_of_the_file_is_one_rounding_and_the_rest_is_exact() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        let [a, b] = [(); 2].map(|()| rng.i16(..) >> rng.u32(..16));
        let (x, tenth) = (i64::from(a), rounded(1 << 10, 10, 8));
        let y = rounded(x * rounded(i64::from(b) * tenth, 1 << 7, 10), 1 << 7, 14);
        let z = rounded(rounded(y << 13, x.abs() + 256, 17), 1 << 3, 12);
        // The floor of twice the root tells the nearest integer.
        let root = ((z.abs() << 6).isqrt() + 1) / 2;
        let expected = [y << 6, z << 4, root.min(255) << 5].map(|steps| steps as i32);
        assert_eq!(tuned::by_hand(a, b), expected, "{a} {b}");
    }
}
