//! Between real numbers and bytes.

use fixgen_runtime::__private::simd::same_length;

/// What the bytes of a tensor or of a channel mean: `q` stands for `scale · (q - zero_point)`.
///
/// ```
/// # use fixgen_int8::Affine;
/// let volts = Affine::from_range(0.0, 5.1);
/// assert_eq!((volts.scale(), volts.zero_point()), (0.02, -128));
/// assert_eq!(volts.quantize(1.0), -78);
/// assert_eq!(volts.dequantize(-78), 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    scale: f32,
    zero_point: i8,
}

impl Affine {
    /// Takes the parameters as a model gives them.
    ///
    /// # Panics
    ///
    /// If `scale` is not positive and finite.
    #[track_caller]
    pub const fn new(scale: f32, zero_point: i8) -> Self {
        assert!(scale > 0.0 && scale.is_finite(), "a scale must be positive and finite");
        Self { scale, zero_point }
    }

    /// Spreads the 256 bytes over `min..=max`, widened to take in zero, which stays exact.
    ///
    /// # Panics
    ///
    /// If `min > max`, or either is not finite.
    #[track_caller]
    pub const fn from_range(min: f32, max: f32) -> Self {
        assert!(
            min <= max && min.is_finite() && max.is_finite(),
            "a range needs finite ends, with min <= max"
        );
        let (min, max) = (min.min(0.0) as f64, max.max(0.0) as f64);
        let scale = (((max - min) / 255.0) as f32).max(f32::MIN_POSITIVE);
        Self::new(scale, saturate(round(-128.0 - min / scale as f64)))
    }

    /// The size of one step.
    pub const fn scale(self) -> f32 {
        self.scale
    }

    /// Whether its bytes stand for nothing but zero, as those of the range `0.0..=0.0` do.
    pub(crate) const fn is_only_zero(self) -> bool {
        self.scale <= f32::MIN_POSITIVE
    }

    /// The byte that stands for zero.
    pub const fn zero_point(self) -> i8 {
        self.zero_point
    }

    /// The nearest byte, with halves away from zero as in LiteRT. It saturates, and takes NaN as 0.
    pub const fn quantize(self, x: f32) -> i8 {
        saturate(round((x / self.scale) as f64).saturating_add(self.zero_point as i32))
    }

    /// The number that `q` stands for.
    pub const fn dequantize(self, q: i8) -> f32 {
        self.scale * (q as i32 - self.zero_point as i32) as f32
    }
}

/// Quantises a tensor whose first axis has one index for each of `channels`. A single channel
/// covers the whole tensor.
///
/// # Panics
///
/// If `x` and `out` differ in length, or the channels cannot share it equally.
#[track_caller]
pub fn quantize(x: &[f32], channels: &[Affine], out: &mut [i8]) {
    by_channel(x, channels, out, Affine::quantize);
}

/// The reverse of [`quantize`], with the same panics.
#[track_caller]
pub fn dequantize(q: &[i8], channels: &[Affine], out: &mut [f32]) {
    by_channel(q, channels, out, Affine::dequantize);
}

#[track_caller]
fn by_channel<T: Copy, U>(
    x: &[T],
    channels: &[Affine],
    out: &mut [U],
    convert: impl Fn(Affine, T) -> U,
) {
    same_length(x.len(), out.len());
    let (elements, count) = (x.len(), channels.len());
    assert!(
        elements.is_multiple_of(count),
        "{elements} elements do not divide into {count} channels"
    );
    let mut pairs = x.iter().zip(out);
    for &channel in channels {
        for (&x, out) in pairs.by_ref().take(elements / count) {
            *out = convert(channel, x);
        }
    }
}

/// Rounds a layer's bias to the steps of its accumulators, which are the input's scale times the
/// weights'. `weight_scales` has one scale, or one for each output. An input whose range is just zero counts
/// as having the scale 1/256, and its layer gives the bias alone.
///
/// # Panics
///
/// If there is another number of scales, or a bias needs more than 32 bits.
#[track_caller]
pub const fn quantize_bias<const N: usize>(
    bias: &[f32; N],
    weight_scales: &[f32],
    input: Affine,
) -> [i32; N] {
    let mut steps = [0; N];
    let mut row = 0;
    while row < N {
        let exact = bias[row] as f64 / accumulator_scale::<N>(weight_scales, row, input);
        assert!(
            exact.abs() < i32::MAX as f64,
            "a bias does not fit 32 bits: use a larger weight scale, as `fixgen quantize --per-tensor` gives"
        );
        steps[row] = round(exact);
        row += 1;
    }
    steps
}

/// The size of a step in the accumulator for one `row` of `N`.
#[track_caller]
pub(crate) const fn accumulator_scale<const N: usize>(
    weight_scales: &[f32],
    row: usize,
    input: Affine,
) -> f64 {
    let count = weight_scales.len();
    assert!(count == 1 || count == N, "weights need one scale, or one for each output");
    // No bias would fit in the steps of an input that is always zero, and there any other step will do.
    let input_scale = if input.is_only_zero() { 1.0 / 256.0 } else { input.scale as f64 };
    Affine::new(weight_scales[row % count], 0).scale as f64 * input_scale
}

/// Halves go away from zero. It saturates, and takes NaN as 0.
pub(crate) const fn round(x: f64) -> i32 {
    // The largest `f64` below a half, so that the sum never rounds up from under a tie.
    (x + 0.5f64.next_down().copysign(x)) as i32
}

#[inline(always)]
pub(crate) const fn saturate(x: i32) -> i8 {
    match x {
        ..-128 => i8::MIN,
        128.. => i8::MAX,
        _ => x as i8,
    }
}
