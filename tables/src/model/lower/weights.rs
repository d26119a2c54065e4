//! The constants of a layer that multiplies, and their literals.

use fixgen_int8::__private::pack;
use fixgen_int8::{Affine, Filters, Multiplier};

use super::state::ensure_shapes;
use crate::error::{Result, refuse};
use crate::model::graph::{CONVERT, Tensor};
use crate::model::literal::{byte_string, call, slice};

/// A row of weights, a bias and a factor for each channel.
#[derive(Default)]
pub(super) struct Weights {
    pub(super) bytes: Vec<i8>,
    pub(super) bias: Vec<i32>,
    pub(super) factors: Vec<Multiplier>,
}

/// The factor of a product of two tensors with one scale each. TensorFlow Lite multiplies those in `f32`.
pub(super) fn product_factor(a: f32, b: f32, output: f32) -> Multiplier {
    Multiplier::from_f64(f64::from(a * b) / f64::from(output))
}

impl Weights {
    /// Those of a `tensor` whose channels are along this `axis`, from the `input`'s scale to the `output`'s.
    pub(super) fn read(
        tensor: &Tensor<'_>,
        axis: usize,
        bias: Option<Tensor<'_>>,
        [input, output]: [f32; 2],
    ) -> Result<Self> {
        let (bytes, channels) = (tensor.bytes()?, tensor.shape[axis]);
        let is_by_channel = tensor.scales.len() == channels && tensor.channel_axis == axis as i32;
        if !(tensor.scales.len() == 1 || is_by_channel)
            || tensor.zero_points.iter().take(channels).any(|zero_point| zero_point != 0)
        {
            refuse!(
                "{tensor} needs zero points of 0, and one scale or one for each output; {CONVERT}"
            );
        }
        let factor = |channel: usize| {
            Ok(match tensor.shape.len() == 2 && tensor.scales.len() == 1 {
                true => product_factor(input, tensor.scale(0)?, output),
                false => Multiplier::from_f64(
                    f64::from(input) * f64::from(tensor.scale(channel)?) / f64::from(output),
                ),
            })
        };
        let bias =
            bias.map_or(Ok(vec![0; channels]), |bias| bias.constant("int32", i32::from_le_bytes))?;
        ensure_shapes(bias.len() == channels)?;
        Ok(Self { bytes, bias, factors: (0..channels).map(factor).collect::<Result<_>>()? })
    }

    /// Adds the channels of `other`.
    pub(super) fn append(&mut self, other: Self) {
        self.bytes.extend(other.bytes);
        self.bias.extend(other.bias);
        self.factors.extend(other.factors);
    }

    /// The channels of one `group`, out of so many `groups`.
    pub(super) fn group(&self, group: usize, groups: usize) -> Self {
        fn part<T: Copy>(all: &[T], group: usize, groups: usize) -> Vec<T> {
            all[group * (all.len() / groups)..][..all.len() / groups].to_vec()
        }
        Self {
            bytes: part(&self.bytes, group, groups),
            bias: part(&self.bias, group, groups),
            factors: part(&self.factors, group, groups),
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.bytes.len() / self.bias.len()
    }

    /// The bytes of [`Self::filters`] and [`Self::rescale`].
    pub(super) fn packed_size(&self) -> usize {
        Filters::packed_len(self.bias.len(), self.depth()) + 9 * self.bias.len()
    }

    /// An `int8::Filters`.
    pub(super) fn filters(&self, input: Affine) -> String {
        let (mut packed, mut offsets) =
            (vec![0; Filters::packed_len(self.bias.len(), self.depth())], self.bias.clone());
        pack(&self.bytes, input.zero_point(), &mut packed, &mut offsets);
        call(
            "Filters::new",
            &[&byte_string(&packed), &slice(&offsets), &self.depth(), &input.zero_point()],
        )
    }

    /// An `int8::Rescale`.
    pub(super) fn rescale(&self, output: &str) -> String {
        let (multipliers, shifts): (Vec<i32>, Vec<i32>) =
            self.factors.iter().map(|factor| factor.parts()).unzip();
        call("Rescale::new", &[&slice(&multipliers), &slice(&shifts), &output])
    }
}
