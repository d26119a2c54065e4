//! The fast inverse square root in one float type: its constant, and its error.

use crate::real::Real;

const PRECISION: u32 = 192;
/// Offsets within these limits keep the first guess below √3 times the answer, where Newton's step
/// maps a larger error to a larger error.
pub(super) const SIGMA_LIMITS: [f64; 2] = [-0.25, 1.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Float {
    pub(crate) name: &'static str,
    pub(crate) bits: u32,
    pub(super) mantissa_bits: u32,
    pub(super) bias: u64,
}

impl Float {
    pub(crate) const F32: Self = Self { name: "f32", bits: 32, mantissa_bits: 23, bias: 127 };
    pub(crate) const F64: Self = Self { name: "f64", bits: 64, mantissa_bits: 52, bias: 1023 };

    /// `⌊3/2 · 2^p · (bias − σ)⌋`.
    pub(super) fn magic(self, sigma: &Real) -> u64 {
        let scaled = ((Real::int(self.bias, PRECISION) - sigma) * 3 / 2).floor(self.mantissa_bits);
        scaled.try_into().expect("σ is within its limits")
    }

    /// The offset σ and the constant that the runtime uses.
    pub(crate) fn default_magic(self) -> (Real, u64) {
        if self == Self::F32 {
            let sigma = Real::ratio(450_465, 10_000_000, PRECISION);
            return (sigma.clone(), self.magic(&sigma));
        }
        // The best offset for `log2(1 + m) ≈ m + σ`. The constant is rounded to 53 bits.
        let ln_2 = Real::ln_2(PRECISION);
        let sigma = (-((ln_2.ln() + 1) / ln_2) + 1) / 2;
        (sigma.clone(), self.magic(&sigma) as f64 as u64)
    }

    /// The constant with the least worst error after `steps` Newton steps.
    pub(super) fn best_magic(self, steps: u32) -> u64 {
        // A larger constant raises every guess, so the best is where the two sides' errors cross.
        let [high, low] = [0, 1].map(|eighths| self.magic(&Real::ratio(eighths, 8, PRECISION)));
        let crossing = first_where(low, high, |magic| {
            let [under, over] = self.extreme_ratios(magic).map(|ratio| error_after(ratio, steps));
            over >= under
        });
        if self.worst_error(crossing - 1, steps) < self.worst_error(crossing, steps) {
            crossing - 1
        } else {
            crossing
        }
    }

    /// The worst relative error over all positive normal inputs, with the steps in exact arithmetic.
    pub(super) fn worst_error(self, magic: u64, steps: u32) -> Real {
        let [under, over] = self.extreme_ratios(magic).map(|ratio| error_after(ratio, steps));
        if under > over { under } else { over }
    }

    /// The least and greatest ratio of the first guess to the true value.
    ///
    /// The ratios repeat whenever `x` is multiplied by 4. From 1 to 4, the exponent of `x` changes
    /// once and so does that of the guess. Between such changes both are linear in the bits, so the
    /// ratio is least at an end and has one peak.
    fn extreme_ratios(self, magic: u64) -> [Real; 2] {
        // Positions are the bits of `x` shifted right. Of the two inputs that share one, and with it
        // a guess, the odd one has the greater ratio.
        let squared_ratio = |position: u64, odd: u64| {
            let guess = self.decode(magic - position);
            &guess * &guess * self.decode(2 * position + odd)
        };
        let octave = 1 << (self.mantissa_bits - 1);
        let one = self.bias * octave;
        let mut edges =
            [one, one + octave, one + (magic - one) % (2 * octave) + 1, one + 2 * octave];
        edges.sort_unstable();

        let (mut least, mut greatest) = (squared_ratio(one, 0), squared_ratio(one, 0));
        for pair in edges.windows(2).filter(|pair| pair[0] < pair[1]) {
            let (first, last) = (pair[0], pair[1] - 1);
            let peak = first_where(first, last, |position| {
                squared_ratio(position + 1, 1) < squared_ratio(position, 1)
            });
            for ratio in [squared_ratio(first, 0), squared_ratio(last, 0), squared_ratio(peak, 1)] {
                if ratio < least {
                    least = ratio;
                } else if ratio > greatest {
                    greatest = ratio;
                }
            }
        }
        [least.sqrt(), greatest.sqrt()]
    }

    /// The biased exponent and the mantissa of a positive float.
    pub(super) fn fields(self, bits: u64) -> (u64, u64) {
        (bits >> self.mantissa_bits, bits & ((1 << self.mantissa_bits) - 1))
    }

    /// The value of a positive normal float.
    pub(super) fn decode(self, bits: u64) -> Real {
        let (exponent, mantissa) = self.fields(bits);
        let significand = Real::int(mantissa | (1 << self.mantissa_bits), PRECISION);
        significand.scaled(exponent as i64 - self.bias as i64 - i64::from(self.mantissa_bits))
    }
}

/// A Newton step takes the ratio `r` of a guess to the true value to `r · (3 − r²) / 2`.
fn error_after(ratio: Real, steps: u32) -> Real {
    ((0..steps).fold(ratio, |r, _| (-(&r * &r) + 3) * r / 2) - 1).abs()
}

/// The first of `low..high` from which `holds` is true, or else `high`.
fn first_where(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// One Newton step as the runtime takes it, in the type of its operands.
macro_rules! newton {
    ($x:expr, $z:expr) => {
        $z * (1.5 - 0.5 * $x * $z * $z)
    };
}
pub(super) use newton;

/// The worst relative errors after 0, 1 and 2 steps that are rounded as `f32` rounds them.
pub(super) fn worst_errors_in_f32(magic: u32) -> [f64; 3] {
    let mut worst = [0.0_f64; 3];
    for bits in 1_f32.to_bits()..4_f32.to_bits() {
        let (x, mut z) = (f32::from_bits(bits), f32::from_bits(magic - (bits >> 1)));
        let root = f64::from(x).sqrt();
        for worst in &mut worst {
            *worst = worst.max((f64::from(z) * root - 1.0).abs());
            z = newton!(x, z);
        }
    }
    worst
}
