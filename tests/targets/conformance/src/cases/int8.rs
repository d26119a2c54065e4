//! INT8 inference.

use core::array::from_fn;

use fixgen::int8::{self, Activation, Affine, Dense, Multiplier, Rounding};
use fixgen::{StateHash, StateHasher};

use super::Cases;
use crate::Inputs;
use crate::inputs::{Sampler, format_of};

const ROUNDINGS: [Rounding; 2] = [Rounding::Twice, Rounding::Once];

pub(super) fn add(cases: &mut Cases) {
    cases.select::<i8, 0>();
    macro_rules! seeded {
        ($($name:literal * $count:literal: |$sampler:ident, $hasher:ident| $body:expr;)*) => {$(
            cases.add($name, Inputs::Count($count), |[seed, ..], $hasher| {
                let $sampler = &mut Sampler::new(format_of::<i32, 16>(), seed);
                $body
            });
        )*};
    }
    seeded! {
        "int8::Affine" * 500: |sampler, hasher| {
            let affine = Affine::from_range(-scale(sampler), scale(sampler));
            let q = affine.quantize(real(sampler) * affine.scale());
            (affine.scale().to_bits(), affine.zero_point(), q, affine.dequantize(q).to_bits()).hash_into(hasher);
        };
        "int8::quantize" * 20: |sampler, hasher| {
            let channels = [affine(sampler), Affine::new(0.5, 3)];
            let (mut reals, mut bytes) = ([(); 40].map(|()| real(sampler)), [0; 40]);
            int8::quantize(&reals, &channels, &mut bytes);
            int8::dequantize(&bytes, &channels, &mut reals);
            (bytes, reals.map(f32::to_bits)).hash_into(hasher);
        };
        "int8::Multiplier" * 2000: |sampler, hasher| {
            let given = Multiplier::new((sampler.bits() >> 33) as i32, (sampler.bits() % 62) as i32 - 31);
            let rounded = Multiplier::from_f64(Some(sampler.float().abs()).filter(|x| !x.is_nan()).unwrap_or(0.0));
            let x = sampler.number();
            ROUNDINGS.map(|rounding| (given.apply(x, rounding), rounded.apply(x, rounding))).hash_into(hasher);
        };
        "int8::Dense" * 100: |sampler, hasher| {
            dense::<7, 3>(sampler, hasher);
            dense::<32, 4>(sampler, hasher);
            dense::<75, 9>(sampler, hasher);
        };
        "int8::Activation" * 10: |sampler, hasher| {
            let (input, bytes) = (affine(sampler), from_fn::<_, 256, _>(|byte| byte as i8));
            for activation in [Activation::relu, Activation::sigmoid, Activation::tanh] {
                activation(input).apply(&bytes).hash_into(hasher);
            }
        };
    }
}

/// The layers of whole networks, through the compiled models that have one of each.
pub(super) fn add_models(cases: &mut Cases) {
    cases.select::<i8, 0>();
    cases.add("int8::models", Inputs::Count(1), |_, hasher| {
        // Only what differs from the stored bytes is hashed, so more models leave the hash as it is.
        for model in fixgen_models::MODELS {
            (model.run)(&mut |found, expected| {
                let wrong = found
                    .iter()
                    .zip(expected)
                    .filter(|&(&found, &expected)| found != expected as i8);
                wrong.for_each(|(found, _)| found.hash_into(hasher));
            });
        }
    });
}

/// Quarters from −256 to 256, which make ties.
fn real(sampler: &mut Sampler) -> f32 {
    (sampler.bits() as i64 >> 53) as f32 / 4.0
}

/// Up to an eighth.
fn scale(sampler: &mut Sampler) -> f32 {
    ((sampler.bits() >> 40) + 1) as f32 / (1 << 27) as f32
}

fn byte(sampler: &mut Sampler) -> i8 {
    (sampler.bits() >> 56) as i8
}

fn affine(sampler: &mut Sampler) -> Affine {
    Affine::new(scale(sampler), byte(sampler))
}

/// The layer is a constant, as in firmware. Built at run time on s390x, it would take the
/// instruction `mdebr`, which qemu 7.2 gets wrong.
fn dense<const IN: usize, const OUT: usize>(sampler: &mut Sampler, hasher: &mut StateHasher) {
    let input = from_fn(|_| byte(sampler));
    for rounding in ROUNDINGS {
        let layer = Layer::<IN, OUT>::DENSE.with_rounding(rounding);
        (layer.apply(&input), layer.with_relu().apply(&input)).hash_into(hasher);
    }
}

struct Layer<const IN: usize, const OUT: usize>;

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const WEIGHTS: [[i8; IN]; OUT] = {
        let (mut weights, mut index) = ([[0; IN]; OUT], 0);
        while index < IN * OUT {
            weights[index / IN][index % IN] = (index * index * 37 + index / 3) as i8;
            index += 1;
        }
        weights
    };

    const DENSE: Dense<'static, IN, OUT> = {
        let (input, output) = (Affine::new(0.05, -7), Affine::new(0.11, 12));
        let scales = [0.003, 0.0007, 0.011, 0.002, 0.0041, 0.0013, 0.02, 0.005, 0.0001];
        let scales = scales.split_at(OUT).0;
        let bias = int8::quantize_bias(&[-1.3; OUT], scales, input);
        Dense::new(&Self::WEIGHTS, scales, &bias, input, output)
    };
}
