use fastrand::Rng;
use fixgen::{Fixed, Q1_63, Q64_0};
use num_bigint::BigInt;

use crate::backends::Tested;
use crate::inputs::{COUNT, Int, test_formats, values, windows, wrap};

/// The saturated and the wrapped form of `total / 2^shift`, rounded to even.
fn expected<I: Int, const F: u32>(total: BigInt, shift: u32) -> (Fixed<I, F>, Fixed<I, F>) {
    let floor = &total >> shift;
    let twice_rest = (total - (&floor << shift)) * 2;
    let steps = &floor + u8::from(twice_rest + u8::from(floor.bit(0)) > BigInt::from(1) << shift);
    let limit = BigInt::from(1) << (Fixed::<I, F>::BITS - 1);
    let saturated: BigInt = steps.clone().clamp(-&limit, limit - 1);
    let wrapped = steps & BigInt::from(u64::MAX);
    (wrap(saturated.try_into().unwrap()), wrap(wrapped.try_into().unwrap()))
}

fn check<I: Int, const F: u32>(backend: Tested, a: &[Fixed<I, F>], b: &[Fixed<I, F>]) {
    let raw = |x: &Fixed<I, F>| i128::from(x.to_raw().into());
    let sum = expected(a.iter().map(raw).sum::<i128>().into(), 0);
    assert_eq!(
        (on!(backend, saturating_sum(a)), on!(backend, wrapping_sum(a))),
        sum,
        "{backend:?}"
    );
    let dot = expected(a.iter().zip(b).map(|(a, b)| raw(a) * raw(b)).sum(), F);
    assert_eq!(
        (on!(backend, saturating_dot(a, b)), on!(backend, wrapping_dot(a, b))),
        dot,
        "{backend:?}"
    );
}

fn exact<I: Int, const F: u32>() {
    Tested::all().for_each(exact_on::<I, F>);
}

fn exact_on<I: Int, const F: u32>(backend: Tested) {
    let mut rng = Rng::with_seed(F.into());
    let [a, b] = std::array::from_fn(|_| values::<I, F>(&mut rng, COUNT));
    for window in windows(backend) {
        check(backend, &a[window.clone()], &b[window]);
    }
    // The largest numbers that the vectors of a 64-bit format take, and one that they do not.
    let [low, high] = [-1 << 55, (1 << 55) - 1].map(|raw| vec![wrap::<I, F>(raw); 3001]);
    let mixed = [&high[..2000], &[wrap(1 << 55)], &low[..1000]].concat();
    for (a, b) in [(&low, &low), (&low, &high), (&high, &high), (&mixed, &high)] {
        check(backend, a, b);
    }
    let shortened = |x: &Fixed<I, F>| wrap::<I, F>(i128::from(x.to_raw().into()) >> 9);
    check(
        backend,
        &Vec::from_iter(a.iter().map(shortened)),
        &Vec::from_iter(b.iter().map(shortened)),
    );
    // Runs of the largest products, longer than a block of the accumulators.
    let [min, max] = [Fixed::<I, F>::MIN, Fixed::MAX].map(|limit| vec![limit; 70_001]);
    check(backend, &min, &min);
    check(backend, &max, &min);

    // Huge partial sums that cancel are no overflow.
    let a = [&max[..500], &[-Fixed::MAX; 500], &[Fixed::EPSILON]].concat();
    let b = [&max[..1000], &[Fixed::ZERO]].concat();
    assert_eq!((on!(backend, sum(&a)), on!(backend, dot(&a, &b))), (Fixed::EPSILON, Fixed::ZERO));
}

test_formats!(exact);

#[test]
fn totals_past_128_bits() {
    for (backend, length) in Tested::all().flat_map(|backend| (0..10).map(move |n| (backend, n))) {
        check(backend, &vec![Q1_63::MIN; length], &vec![Q1_63::MIN; length]);
        check(backend, &vec![Q64_0::MIN; length], &vec![Q64_0::MAX; length]);
    }
}
