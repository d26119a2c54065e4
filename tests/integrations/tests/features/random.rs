//! rand: uniform draws, weights, and the stand-ins for what it computes in floats.

use fixgen::__private::random::{Bernoulli, UniformFloat, chance, ratio};
use fixgen::{Q1_63, Q5_3, Q8_0, Q16_16, Q32_32, Q64_64, X1_15, X32_32, X64_64, fixed};
use rand::distr::uniform::{Error, UniformSampler};
use rand::distr::weighted::{self, WeightedIndex};
use rand::distr::{Open01, OpenClosed01, Uniform};
use rand::{Rng, RngExt};

use crate::seeded;

/// Asserts that `draw` gives each raw value of `raws` about as often, and no other.
#[track_caller]
fn assert_uniform(raws: std::ops::Range<i8>, mut draw: impl FnMut() -> Q5_3) {
    let mut counts = vec![0; raws.len()];
    for _ in 0..1000 * raws.len() {
        counts[(draw().to_raw() - raws.start) as usize] += 1;
    }
    // Five standard deviations.
    assert!(counts.iter().all(|count| (850..1150).contains(count)), "{counts:?}");
}

#[test]
#[fixed(Q5_3)]
fn rand_draws_every_step_of_a_range() {
    let mut rng = seeded();
    assert_uniform(-8..4, || rng.random_range(-1.0..0.5));
    assert_uniform(-8..5, || rng.random_range(-1.0..=0.5));
    assert_uniform(0..8, || rng.random::<f32>());
    assert_uniform(1..8, || rng.sample(Open01));
    assert_uniform(1..9, || rng.sample(OpenClosed01));
    assert!(Uniform::new(1.0, 1.0).is_err());
}

#[test]
fn the_stand_in_for_rands_sampler_of_floats_draws_every_step_of_a_range() {
    let (mut rng, low, high) = (seeded(), Q5_3::from_raw(-8), Q5_3::from_raw(4));
    assert_uniform(-8..4, || UniformFloat::<Q5_3>::new(low, high).unwrap().sample(&mut rng));
    let closed = UniformFloat::<Q5_3>::new_inclusive(low, high).unwrap();
    assert_uniform(-8..5, || closed.sample(&mut rng));
    assert_eq!(UniformFloat::<Q5_3>::new(low, low), Err(Error::EmptyRange));
    assert_eq!(UniformFloat::<X32_32>::new(X32_32::ZERO, X32_32::NAN), Err(Error::NonFinite));
}

#[test]
fn rand_takes_the_top_bits_of_the_generator() {
    let (mut rng, mut twin) = (seeded(), seeded());
    for _ in 0..100 {
        assert_eq!(rng.random::<Q16_16>().to_raw() as u32, twin.next_u32() >> 16);
        assert_eq!(rng.random::<Q1_63>().to_raw() as u64, twin.next_u64() >> 1);
        let in_range = rng.random_range(Q16_16::ZERO..Q16_16::from_int(4));
        assert_eq!(in_range.to_raw() as u32, twin.next_u32() >> 14);
    }
    assert_eq!(rng.random::<Q8_0>(), Q8_0::ZERO);
}

#[test]
fn an_extended_format_draws_the_bits_of_the_finite_one() {
    let (mut rng, mut twin) = (seeded(), seeded());
    for end in 1..100 {
        assert_eq!(rng.random::<X32_32>().to_raw(), twin.random::<Q32_32>().to_raw());
        let (x, q) = (X32_32::from_int(end), Q32_32::from_int(end));
        assert_eq!(rng.random_range(-x..x).to_raw(), twin.random_range(-q..q).to_raw());
    }
    for end in [X32_32::INFINITY, X32_32::NAN] {
        assert_eq!(Uniform::new(X32_32::ZERO, end).unwrap_err(), Error::NonFinite);
        assert!(WeightedIndex::new([X32_32::ONE, end]).is_err());
    }
    // One draw in 32,768 has the bits of the infinity.
    assert!((0..300_000).all(|_| rng.random::<X1_15>().is_finite()));
    assert!(Bernoulli::new(X1_15::INFINITY).is_err() && Bernoulli::new(X1_15::NAN).is_err());
}

#[test]
fn a_format_of_128_bits_draws_what_f64_draws() {
    let (mut rng, mut twin) = (seeded(), seeded());
    for end in (0..200).map(|power| 1.2f64.powi(power) / 100.0) {
        assert!((rng.random::<X64_64>().to_f64() - twin.random::<f64>()).abs() < 1e-15);
        let drawn = rng.random_range(X64_64::from_f64(-end)..X64_64::from_f64(3.0 * end));
        assert!((drawn.to_f64() - twin.random_range(-end..3.0 * end)).abs() < 1e-14 * end);
    }
    let steps = Q64_64::from_raw;
    let small = |number: Q64_64| Q5_3::from_raw(number.to_raw() as i8);
    assert_uniform(-2..3, || small(rng.random_range(steps(-2)..steps(3))));
    assert_uniform(-2..4, || small(rng.random_range(steps(-2)..=steps(3))));
    let whole = Uniform::new_inclusive(Q64_64::MIN, Q64_64::MAX).unwrap();
    assert_eq!(seeded().sample(whole).to_raw(), i128::MIN ^ i128::from(seeded().next_u64()) << 64);
    assert_eq!(Uniform::new(Q64_64::MIN, Q64_64::MIN).unwrap_err(), Error::EmptyRange);
}

#[test]
#[fixed(Q5_3)]
fn numbers_are_weights() {
    let (mut rng, weights) = (seeded(), WeightedIndex::new([0.25, 0.0, 0.5, 0.25]).unwrap());
    // The index of half the weight is spread over two counts.
    assert_uniform(0..4, || match rng.sample(&weights) {
        1 => unreachable!("it has no weight"),
        2 => Q5_3::from_raw(rng.random_range(1..=2)),
        index => Q5_3::from_raw(index as i8),
    });
    assert_eq!(WeightedIndex::new([15.0, 1.0]).unwrap_err(), weighted::Error::Overflow);
}

/// A generator that gives one word.
struct Constant(u64);

impl rand_08::RngCore for Constant {
    fn next_u32(&mut self) -> u32 {
        self.0 as u32
    }

    fn next_u64(&mut self) -> u64 {
        self.0
    }

    fn fill_bytes(&mut self, _: &mut [u8]) {
        unreachable!("only words are drawn")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), rand_08::Error> {
        unreachable!("only words are drawn")
    }
}

/// The least word that draws `false`, or the largest if there is none.
fn threshold(draw: impl Fn(&mut Constant) -> bool) -> u64 {
    let bit_by_bit = (0..64).rev().map(|bit| 1 << bit);
    bit_by_bit
        .fold(0, |word, bit| if draw(&mut Constant(word + bit - 1)) { word + bit } else { word })
}

#[test]
fn a_chance_has_the_threshold_of_rands_own() {
    use rand_08::Rng;
    let mut rng = seeded();
    let edges = [0.0, -0.0, 1.0, 0.5, 1f64.next_down(), 5e-324, 5.5e-20, 5.4e-20];
    let floats = (0..500).map(|shift| RngExt::random::<f64>(&mut rng) / 1.1f64.powi(shift));
    for float in floats.chain(edges) {
        let expected = threshold(|rng| rng.gen_bool(float));
        assert_eq!(threshold(|rng| rng.sample(chance(float))), expected, "{float}");
        let number = Q32_32::from_f64(float);
        let expected = threshold(|rng| rng.gen_bool(number.to_f64()));
        assert_eq!(threshold(|rng| rng.sample(chance(number))), expected, "{number}");
    }
    let ratios = (0..500).map(|shift| {
        let denominator = (rng.next_u32() >> (shift % 32)).max(1);
        (RngExt::random_range(&mut rng, 0..=denominator) >> (shift / 32), denominator)
    });
    for (n, d) in ratios.chain([(0, 1), (1, 1), (1, u32::MAX), (u32::MAX - 1, u32::MAX)]) {
        let expected = threshold(|rng| rng.gen_ratio(n, d));
        assert_eq!(threshold(|rng| rng.sample(ratio(n, d))), expected, "{n} / {d}");
    }
}

#[test]
fn a_chance_takes_the_words_that_rands_own_takes() {
    let (mut rng, mut twin) = (seeded(), seeded());
    for eighths in (0..=8).cycle().take(90) {
        let probability = Q5_3::from_raw(eighths);
        assert_eq!(rng.sample(chance(probability)), twin.random_bool(probability.to_f64()));
    }
    assert_eq!(rng.next_u64(), twin.next_u64());
}

#[test]
fn a_probability_is_between_zero_and_one() {
    for float in [-1e-300, 1f64.next_up(), f64::NAN, -f64::NAN, f64::INFINITY] {
        assert!(Bernoulli::new(float).is_err(), "{float}");
    }
    for number in [-Q16_16::EPSILON, Q16_16::ONE.next_up(), Q16_16::MAX] {
        assert!(Bernoulli::new(number).is_err(), "{number}");
    }
    assert!(Bernoulli::from_ratio(0, 0).is_err() && Bernoulli::from_ratio(3, 2).is_err());
}
