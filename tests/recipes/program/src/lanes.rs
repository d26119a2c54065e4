use rapier3d::math::SimdReal;
use rapier3d::na::SimdValue;

/// Results feed later operations, so that values of every size meet, and infinities and NaN too.
#[test]
fn each_lane_has_the_bits_of_a_single_number() {
    let mut state = 1u64;
    let mut next = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    // Sums and products of the small ones often lie halfway between two steps.
    let sizes = [0.0, f32::MIN_POSITIVE, 0.5, 0.001, 1.0, 30.0, 20000.0, 1e8, f32::MAX, f32::INFINITY];
    let mut pool = [(SimdReal::splat(0.0), [0.0f32; 4]); 8];
    for _ in 0..200_000 {
        let ((a, x), (b, y)) = (pool[next(8)], pool[next(8)]);
        let each = |f: fn(f32, f32) -> f32| [0, 1, 2, 3].map(|lane| f(x[lane], y[lane]));
        let (lanes, singles) = match next(8) {
            0 => (a + b, each(|x, y| x + y)),
            1 => (a - b, each(|x, y| x - y)),
            2 => (a * b, each(|x, y| x * y)),
            3 => (-a / b, each(|x, y| -x / y)),
            _ => {
                let count = 1 + next(sizes.len());
                let fresh = [(); 4].map(|()| sizes[next(count)] * (next(7) as f32 - 3.0));
                (fresh.into(), fresh)
            }
        };
        for (lane, single) in singles.into_iter().enumerate() {
            let got = lanes.extract(lane);
            assert!(got == single || got.is_nan() && single.is_nan(), "{got} for {single}: {x:?} {y:?}");
        }
        pool[next(8)] = (lanes, singles);
    }
}
