//! The kernels that estimate, on long runs of inputs.

use fixgen::__private::simd::Backend;
use fixgen::Fixed;

use crate::backends::Tested;
use crate::inputs::{Int, wrap};

/// Tries every `stride`th value of the format, on the backends that have real registers.
fn sweep<I: Int, const F: u32>(stride: usize) {
    sweep_over::<I, F>((0..1i64 << Fixed::<I, F>::BITS).step_by(stride));
}

fn sweep_over<I: Int, const F: u32>(raws: impl Iterator<Item = i64>) {
    let backends: Vec<_> = Tested::all()
        .filter(|&backend| matches!(backend, Tested::Listed(listed) if listed != Backend::Portable))
        .collect();
    let mut inputs = raws.map(|raw| wrap::<I, F>(raw.into()));
    let (mut buffer, mut rng) = ([Fixed::ZERO; 4096], fastrand::Rng::with_seed(1));
    loop {
        let x: Vec<_> = inputs.by_ref().take(buffer.len()).collect();
        if x.is_empty() {
            return;
        }
        let out = &mut buffer[..x.len()];
        // A partner of any size for each input.
        let y: Vec<_> = x.iter().map(|_| wrap(rng.i128(..) >> (128 - rng.u32(1..=32)))).collect();
        macro_rules! check {
            ($($name:ident($($y:ident)?))*) => {$(
                let expected: Vec<_> = (0..x.len()).map(|i| x[i].$name($($y[i])?)).collect();
                for &backend in &backends {
                    on!(backend, $name(&x, $(&$y,)? out));
                    let wrong = (0..x.len()).find(|&i| out[i] != expected[i]).map(|i| (x[i], y[i]));
                    assert_eq!(wrong, None, "{} on {backend:?}", stringify!($name));
                }
            )*};
        }
        check!(saturating_sin() saturating_cos() saturating_sqrt() saturating_exp() saturating_ln());
        check!(saturating_atan2(y) saturating_hypot(y));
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
    sweep::<i32, 21>(40_009);
    sweep::<i32, 22>(20_011);
}

/// The exponential's error shows most just below its overflow.
#[test]
fn large_exponentials() {
    sweep_over::<i32, 16>(9 << 16..21 << 15);
    sweep_over::<i32, 24>((4 << 24..5 << 24).step_by(211));
}

#[test]
#[ignore = "takes minutes: cargo test --release --test slices -- --ignored"]
fn all_of_q16_16() {
    sweep::<i32, 16>(1);
}
