//! The layers that combine two tensors, element by element.

use super::rescale::Output;
use super::walk::{Axis, Walk, size};
use crate::affine::Affine;
use crate::lanes::{Factor, Job, Lanes, Twice, dispatch};
use crate::multiplier::Multiplier;

/// What a [`Binary`] computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// `ADD`.
    Add,
    /// `SUB`.
    Sub,
    /// `MUL`.
    Mul,
    /// `SQUARED_DIFFERENCE`.
    SquaredDifference,
    /// `PRELU`, whose second tensor has the slopes for negative inputs.
    Prelu,
}

impl Operation {
    /// The fraction bits that the inputs gain before they are brought to one scale.
    const fn lift(self) -> i32 {
        if matches!(self, Self::SquaredDifference) { 7 } else { 20 }
    }

    /// The factors of the two inputs and of the result, for these scales.
    pub const fn factors(self, [a, b]: [Affine; 2], output: Affine) -> [Multiplier; 3] {
        let (a, b, output) = (a.scale() as f64, b.scale() as f64, output.scale() as f64);
        let (common, lift) = (2.0 * a.max(b), (1 << self.lift()) as f64);
        let [first, second, last] = match self {
            Self::Add | Self::Sub => [a / common, b / common, common / (lift * output)],
            Self::SquaredDifference => {
                [a / common, b / common, common * common / (lift * lift * output)]
            }
            Self::Mul => [1.0, 1.0, a * b / output],
            Self::Prelu => [a / output, 1.0, a * b / output],
        };
        [Multiplier::from_f64(first), Multiplier::from_f64(second), Multiplier::from_f64(last)]
    }
}

/// An [`Operation`] on two tensors of at most six axes, which are broadcast as in NumPy.
///
/// ```
/// # use fixgen_int8::{Affine, Binary, Operation, Output};
/// const INPUTS: [Affine; 2] = [Affine::new(1.0, 0), Affine::new(0.5, 0)];
/// const FACTORS: [fixgen_int8::Multiplier; 3] = Operation::Add.factors(INPUTS, Affine::new(1.0, 0));
/// static SUM: Binary = Binary::new(Operation::Add, [&[2, 2], &[2]], [0, 0], FACTORS, Output::new(0));
///
/// let mut output = [0; 4];
/// SUM.apply(&[1, 2, 3, 4], &[20, 40], &mut output);
/// assert_eq!(output, [11, 22, 13, 24]);
/// ```
#[derive(Clone, Debug)]
pub struct Binary {
    operation: Operation,
    walk: Walk,
    lengths: [usize; 2],
    zero_points: [i8; 2],
    factors: [Multiplier; 3],
    output: Output,
}

impl Binary {
    /// The `shapes` and `zero_points` are the inputs', and the `factors` are [those of the operation](Operation::factors).
    ///
    /// # Panics
    ///
    /// If the shapes cannot be broadcast.
    #[track_caller]
    pub const fn new(
        operation: Operation,
        shapes: [&[usize]; 2],
        zero_points: [i8; 2],
        factors: [Multiplier; 3],
        output: Output,
    ) -> Self {
        let (walk, lengths) = (Walk::broadcast(shapes, [1; 2]), [size(shapes[0]), size(shapes[1])]);
        Self { operation, walk, lengths, zero_points, factors, output }
    }

    /// Runs the layer.
    #[track_caller]
    pub fn apply(&self, a: &[i8], b: &[i8], output: &mut [i8]) {
        assert!(
            [a.len(), b.len()] == self.lengths && output.len() == self.walk.len(),
            "an input or the output does not suit the layer"
        );
        dispatch(Combine { layer: self, inputs: [a, b], output });
    }
}

struct Combine<'a> {
    layer: &'a Binary,
    inputs: [&'a [i8]; 2],
    output: &'a mut [i8],
}

/// The lanes of a run from `at` on, which either goes byte by byte or stays in place.
#[inline(always)]
fn load<L: Lanes>(input: &[i8], at: usize, step: isize, zero_point: i8) -> L {
    let bytes = if step == 0 { L::splat(input[at].into()) } else { L::load_bytes(&input[at..]) };
    bytes.sub(L::splat(zero_point.into()))
}

/// An input in the scale that both have. For the coarser of the two, the `factor` is just a half.
#[inline(always)]
fn aligned<L: Lanes>(x: L, factor: Multiplier, lift: i32) -> L {
    match factor == const { Multiplier::from_f64(0.5) } {
        true => x.shl(L::splat(lift - 1)),
        false => Factor::splat(factor).apply(x.shl(L::splat(lift))),
    }
}

impl Job for Combine<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        match L::COUNT > 1 && self.layer.walk.innermost().length.is_multiple_of(2 * L::COUNT) {
            true => self.combine::<Twice<L>>(),
            false => self.combine::<L>(),
        }
    }
}

impl Combine<'_> {
    #[inline(always)]
    fn combine<L: Lanes>(self) {
        let Binary { operation, ref walk, zero_points, factors, output, .. } = *self.layer;
        let (first, last) = (Factor::<L>::splat(factors[0]), Factor::splat(factors[2]));
        let (Axis { length, steps }, zero) = (walk.innermost(), L::splat(0));
        for (run, mut at) in self.output.chunks_mut(length).zip(walk.runs([0; 2])) {
            for bytes in run.chunks_mut(L::COUNT) {
                let a: L = load(self.inputs[0], at[0], steps[0], zero_points[0]);
                let b: L = load(self.inputs[1], at[1], steps[1], zero_points[1]);
                let result = match operation {
                    Operation::Mul => last.apply(a.mul(b)),
                    Operation::Prelu => {
                        first.apply(a.max(zero)).add(last.apply(a.min(zero).mul(b)))
                    }
                    _ => {
                        let (a, b) = (
                            aligned(a, factors[0], operation.lift()),
                            aligned(b, factors[1], operation.lift()),
                        );
                        last.apply(match operation {
                            Operation::Add => a.add(b),
                            Operation::Sub => a.sub(b),
                            _ => a.sub(b).mul(a.sub(b)),
                        })
                    }
                };
                output.bytes(result).store_bytes(bytes);
                at = [at[0] + steps[0] as usize * L::COUNT, at[1] + steps[1] as usize * L::COUNT];
            }
        }
    }
}
