//! The kernels that estimate, on long runs of inputs.

use fixgen::__private::simd::Backend;
use fixgen::Fixed;

use crate::backends::Tested;
use crate::inputs::{Int, wrap};

/// Tries every `stride`th value of the format, on the backends that have real registers.
fn sweep<I: Int, const F: u32>(stride: usize) {
    let backends: Vec<_> = Tested::all()
        .filter(|&backend| matches!(backend, Tested::Listed(listed) if listed != Backend::Portable))
        .collect();
    let mut inputs =
        (0..1u64 << Fixed::<I, F>::BITS).step_by(stride).map(|raw| wrap::<I, F>(raw.into()));
    let mut buffer = [Fixed::ZERO; 4096];
    loop {
        let x: Vec<_> = inputs.by_ref().take(buffer.len()).collect();
        if x.is_empty() {
            return;
        }
        let out = &mut buffer[..x.len()];
        macro_rules! check {
            ($($name:ident)*) => {$(
                for &backend in &backends {
                    on!(backend, $name(&x, out));
                    for (x, &out) in x.iter().zip(&*out) {
                        assert_eq!(out, x.$name(), "{} of {x} on {backend:?}", stringify!($name));
                    }
                }
            )*};
        }
        check!(saturating_sin saturating_cos saturating_sqrt);
    }
}

#[test]
fn all_of_16_bit_formats() {
    sweep::<i16, 0>(1);
    sweep::<i16, 8>(1);
    sweep::<i16, 15>(1);
}

/// With 22 fraction bits, an error bound that is too small shows 64 times as often as with 16.
#[test]
fn samples_of_32_bit_formats() {
    sweep::<i32, 0>(40_009);
    sweep::<i32, 16>(40_009);
    sweep::<i32, 22>(10_007);
}

#[test]
#[ignore = "takes minutes: cargo test --release --test slices -- --ignored"]
fn all_of_q16_16() {
    sweep::<i32, 16>(1);
}
