//! Each backend, the best among them, beside the layers' definitions in plain loops.
//! `tests/models` holds the best one to TensorFlow Lite Micro.

extern crate std;

use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::filters::pack;
use super::*;
use crate::lanes::tests::{FORCED, Forced};
use crate::{Affine, Multiplier, Rounding};

/// What `apply` writes to so many bytes, on which every backend must agree.
fn on_each_backend(length: usize, apply: impl Fn(&mut [i8])) -> Vec<i8> {
    let results =
        [Some(Forced::Plain), Some(Forced::Dual), Some(Forced::Avx2), None].map(|backend| {
            let mut output = vec![0; length];
            FORCED.set(backend);
            apply(&mut output);
            output
        });
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    results[0].clone()
}

fn bytes(rng: &mut Rng, length: usize) -> Vec<i8> {
    let is_extreme = rng.u8(..8) == 0;
    (0..length)
        .map(|_| if is_extreme { [i8::MIN, i8::MAX][rng.usize(..2)] } else { rng.i8(..) })
        .collect()
}

struct Channels {
    weights: Vec<i8>,
    bias: Vec<i32>,
    multipliers: Vec<i32>,
    shifts: Vec<i8>,
    packed: Vec<u8>,
    offsets: Vec<i32>,
    zero_point: i8,
}

impl Channels {
    fn new(rng: &mut Rng, count: usize, depth: usize) -> Self {
        let (weights, zero_point) = (bytes(rng, count * depth), rng.i8(..));
        let bias: Vec<i32> = (0..count).map(|_| rng.i32(-9999..9999)).collect();
        let (mut packed, mut offsets) = (vec![0; Filters::packed_len(count, depth)], bias.clone());
        pack(&weights, zero_point, &mut packed, &mut offsets);
        let multipliers = (0..count).map(|_| rng.i32(1 << 30..)).collect();
        let shifts = (0..count)
            .map(|_| if rng.u8(..9) == 0 { rng.i8(-31..3) } else { rng.i8(-11..-7) })
            .collect();
        Self { weights, bias, multipliers, shifts, packed, offsets, zero_point }
    }

    fn layer(&self) -> (Filters<'_>, Rescale<'_>) {
        let filters = Filters::new(
            &self.packed,
            &self.offsets,
            self.weights.len() / self.bias.len(),
            self.zero_point,
        );
        (filters, Rescale::new(&self.multipliers, &self.shifts, Output::new(3).clamp(-120, 125)))
    }

    /// The byte of a `channel`, given each input and the index of its weight.
    fn byte(&self, channel: usize, terms: impl Iterator<Item = (i8, usize)>) -> i8 {
        let products = terms.map(|(input, index)| {
            (i32::from(input) - i32::from(self.zero_point)) * i32::from(self.weights[index])
        });
        let factor = Multiplier::new(self.multipliers[channel], self.shifts[channel].into());
        (factor.apply(products.sum::<i32>() + self.bias[channel], Rounding::Twice) + 3)
            .clamp(-120, 125) as i8
    }
}

/// The taps of a place that are inside the image, each with its pixel.
type Inside = Vec<(usize, usize)>;

/// A window on so many `channels`, an image, and the places.
fn slide(rng: &mut Rng, channels: usize) -> (Window, Vec<i8>, Vec<Inside>) {
    let [kernel, stride, dilation] =
        [7, 3, 3].map(|most| [(); 2].map(|()| rng.usize(1..=most).min(rng.usize(1..=most + 3))));
    let (reach, is_padded) = ([0, 1].map(|axis| (kernel[axis] - 1) * dilation[axis]), rng.bool());
    let size = reach.map(|reach| rng.usize(1..8) + if is_padded { 0 } else { reach });
    let window =
        Window::new([size[0], size[1], channels], kernel).stride(stride).dilation(dilation);
    let window = if is_padded { window.padded() } else { window };
    let [rows, columns] = window.output();
    let pixel = |axis: usize, place: usize, tap: usize| {
        let padding = ((window.output()[axis] - 1) * stride[axis] + reach[axis] + 1)
            .saturating_sub(size[axis])
            / 2;
        (place * stride[axis] + tap * dilation[axis])
            .checked_sub(padding)
            .filter(|&at| at < size[axis])
    };
    let taps = |place: usize| {
        let inside = |tap: usize| {
            Some((
                tap,
                pixel(0, place / columns, tap / kernel[1])? * size[1]
                    + pixel(1, place % columns, tap % kernel[1])?,
            ))
        };
        (0..kernel[0] * kernel[1]).filter_map(inside).collect()
    };
    (window, bytes(rng, size[0] * size[1] * channels), (0..rows * columns).map(taps).collect())
}

#[test]
fn a_convolution_is_its_sums() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (inputs, outputs) = (rng.usize(1..20), rng.usize(1..70));
        let (window, image, places) = slide(&mut rng, inputs);
        let (image, depth) = (&image, window.area() * inputs);
        let channels = Channels::new(&mut rng, outputs, depth);
        let expected = (0..places.len() * outputs).map(|index| {
            let (taps, channel) = (&places[index / outputs], index % outputs);
            let terms = |&(tap, pixel)| {
                (0..inputs).map(move |at| {
                    (image[pixel * inputs + at], channel * depth + tap * inputs + at)
                })
            };
            channels.byte(channel, taps.iter().flat_map(|tap: &(usize, usize)| terms(tap)))
        });
        let layer = Conv2d::new(window, channels.layer().0, channels.layer().1);
        let found = on_each_backend(expected.len(), |output| {
            layer.apply(image, output, &mut vec![-1; Conv2d::scratch_len(depth)])
        });
        assert!(expected.eq(found), "{window:?}");
    }
}

#[test]
fn a_depthwise_convolution_and_the_pools_are_their_sums() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let count = rng.usize(1..110);
        let (window, image, places) = slide(&mut rng, count);
        let channels = Channels::new(&mut rng, count, window.area());
        let terms = |index: usize| {
            let (channel, image) = (index % count, &image);
            places[index / count]
                .iter()
                .map(move |&(tap, pixel)| (image[pixel * count + channel], tap * count + channel))
        };
        let indices = || 0..places.len() * count;
        let layer = DepthwiseConv2d::new(
            window,
            &channels.weights,
            &channels.bias,
            channels.zero_point,
            channels.layer().1,
        );
        let found = on_each_backend(indices().len(), |output| layer.apply(&image, output));
        assert!(
            indices().map(|index| channels.byte(index % count, terms(index))).eq(found),
            "{window:?}"
        );

        let found = on_each_backend(indices().len(), |output| {
            Pool::max(window, Output::new(0)).apply(&image, output)
        });
        assert!(
            indices()
                .map(|index| terms(index).map(|term| term.0).max().unwrap_or(i8::MIN))
                .eq(found)
        );
        let found = on_each_backend(indices().len(), |output| {
            Pool::average(window, Output::new(0)).apply(&image, output)
        });
        let mean = |index| {
            terms(index).map(|term| f64::from(term.0)).sum::<f64>() / terms(index).count() as f64
        };
        assert!(indices().map(|index| mean(index).round() as i8).eq(found));
    }
}

#[test]
fn a_fully_connected_layer_is_its_sums() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let (depth, outputs) = (rng.usize(1..50), rng.usize(1..70));
        let (channels, input) = (Channels::new(&mut rng, outputs, depth), bytes(&mut rng, depth));
        let layer = FullyConnected::new(channels.layer().0, channels.layer().1);
        let expected = (0..outputs)
            .map(|channel| channels.byte(channel, input.iter().copied().zip(channel * depth..)));
        assert!(expected.eq(on_each_backend(outputs, |output| layer.apply(&input, output))));
    }
}

#[test]
fn the_backends_agree_on_the_other_layers() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let (rows, length) = (rng.usize(1..7), [rng.usize(1..40), 32, 64][rng.usize(..3)]);
        let [a, b] = [(); 2].map(|()| bytes(&mut rng, rows * length));
        let [first, second, result] = [(); 3].map(|()| Affine::new(0.01 + rng.f32(), rng.i8(..)));
        let (zero_points, output) =
            ([first.zero_point(), second.zero_point()], Output::new(result.zero_point()));
        for operation in [
            Operation::Add,
            Operation::Sub,
            Operation::Mul,
            Operation::SquaredDifference,
            Operation::Prelu,
        ] {
            let width = if rng.bool() { length } else { 1 };
            let layer = Binary::new(
                operation,
                [&[rows, length], &[rows, width]],
                zero_points,
                operation.factors([first, second], result),
                output,
            );
            on_each_backend(a.len(), |output| layer.apply(&a, &b[..rows * width], output));
        }
        let layer = MatMul::new(
            [&[length, rows], &[rows, length]],
            zero_points,
            Multiplier::from_f64(0.004),
            output,
        );
        on_each_backend(length * length, |output| layer.apply(&a, &b, output));
        let layer = Softmax::new(length, Multiplier::from_f64(rng.f64() / 8.0));
        on_each_backend(a.len(), |output| layer.apply(&a, output));
        let [input, recurrent] = [length, 11].map(|depth| Channels::new(&mut rng, 44, depth));
        let layer =
            Lstm::new(input.layer(), recurrent.layer(), 12, [4e-6, 1e-5].map(Multiplier::from_f64));
        on_each_backend(rows * 11, |output| {
            layer.apply(&a, output, &mut LstmState::<11>::new(), &mut [0; 44])
        });
    }
}
