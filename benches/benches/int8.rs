//! An INT8 layer beside the `f32` matrix-vector product of the `gemm` crate, which was faster than
//! those of `faer` and `ndarray`. Ours also adds a bias and requantises.

use std::array::from_fn;
use std::hint::black_box;

use fastrand::Rng;
use fixgen::int8::{Affine, Dense};
use fixgen_benches::{Entrant, race};

/// Passes in a row, so that each rival finds its weights in the cache.
const REPEATS: usize = 16;

fn gemv<const N: usize>(rows: &[[f32; N]], x: &[f32; N]) -> [f32; N] {
    assert_eq!(rows.len(), N);
    let (mut y, stride, serial) = ([0.0; N], N as isize, gemm::Parallelism::None);
    let (out, rows, x) = (y.as_mut_ptr(), rows.as_flattened().as_ptr(), x.as_ptr());
    // SAFETY: the sizes and strides describe the three arrays.
    #[rustfmt::skip]
    unsafe {
        gemm::gemm(N, 1, N, out, stride, 1, false, rows, 1, stride, x, stride, 1, 0.0, 1.0, false, false, false, serial);
    };
    y
}

fn layer<const N: usize>() {
    let mut rng = Rng::with_seed(1);
    let mut vector = || -> [i8; N] { from_fn(|_| rng.i8(..)) };
    let (x, rows) = (vector(), (0..N).map(|_| vector()).collect::<Vec<_>>());
    let (float_x, float_rows) =
        (x.map(f32::from), rows.iter().map(|row| row.map(f32::from)).collect::<Vec<_>>());
    let scales: [f32; N] = from_fn(|_| (1.0 + rng.f32()) / 1000.0);
    let (input, output) = (Affine::new(0.1, 3), Affine::new(0.2, -5));
    let weights = rows.first_chunk::<N>().unwrap();
    let layer = Dense::new(weights, &scales, &[0; N], input, output).with_relu();
    race(
        &format!("int8::Dense, {N}×{N}"),
        REPEATS,
        [
            Entrant::new("fixgen", || {
                (0..REPEATS).for_each(|_| _ = black_box(black_box(&layer).apply(black_box(&x))))
            }),
            Entrant::new("gemm", || {
                (0..REPEATS).for_each(|_| _ = black_box(gemv(&float_rows, black_box(&float_x))))
            }),
        ],
    );
}

fn main() {
    layer::<64>();
    layer::<256>();
    layer::<2048>();
}
