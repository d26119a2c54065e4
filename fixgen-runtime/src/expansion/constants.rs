//! Literals and folded constants.

use core::marker::PhantomData;

use super::site::Site;
use crate::kernel::Message;
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::word::{Primitive, bits};
use crate::{Fixed, Raw};

/// The number of format `Q` that is `STEPS` from zero. As a path, it can be promoted and matched.
pub struct Literal<Q, const STEPS: i64>(PhantomData<Q>);

impl<I: Raw, const F: u32, const STEPS: i64> Literal<Fixed<I, F>, STEPS> {
    /// The number.
    pub const VALUE: Fixed<I, F> = Fixed::wrap(STEPS);
    /// Its raw value.
    pub const RAW: I = Self::VALUE.to_raw();
}

/// A constant that the macro could not round, since it cannot see the format or cannot tell yet
/// whether the constant is used.
#[derive(Clone, Copy)]
pub struct Constant {
    /// The floor, held to a little more than the range of `i64`.
    pub whole: i128,
    /// The rest. Its lowest bit is set if anything was cut off.
    pub fraction_q96: i128,
    /// The source text.
    pub text: &'static str,
    /// The way out, should the format not hold it.
    pub advice: &'static str,
}

impl<I: Raw, const F: u32, const POLICY: u8> Site<'_, Fixed<I, F>, POLICY> {
    /// The raw value of `constant`, or 0 if the format cannot hold it.
    pub const fn steps_or_zero(&self, constant: Constant) -> i64 {
        let steps = constant.steps(F);
        if Fixed::<I, F>::wrap(steps as i64).wide() as i128 == steps { steps as i64 } else { 0 }
    }

    /// The raw value of `constant`. If the format cannot hold it, this stops the build.
    #[track_caller]
    pub const fn steps(&self, constant: Constant) -> i64 {
        let steps = self.steps_or_zero(constant);
        if steps != 0 || (constant.whole == 0 && constant.fraction_q96 == 0) {
            return steps;
        }
        let vanishes = constant.steps(F) == 0;
        let mut message = Message::new();
        message.push("`").push(constant.text);
        message.push(if vanishes { "` rounds to zero in " } else { "` is outside the range of " });
        message.push_format(Fixed::<I, F>::INT_BITS as u8, F as u8);
        panic!("{}", message.push("; ").push(constant.advice).as_str())
    }

    /// `constant` if it is `wanted`, and otherwise zero.
    #[track_caller]
    pub const fn round(&self, constant: Constant, wanted: bool) -> Fixed<I, F> {
        let rounded = Fixed::wrap(if wanted { self.steps(constant) } else { 0 });
        rounded.with_shadow(Shadow::of_constant(constant.whole, constant.fraction_q96))
    }
}

impl Constant {
    const fn steps(self, frac: u32) -> i128 {
        wide::shift_add(self.fraction_q96, 96 - frac, self.whole << frac)
    }
}

/// Whether a factor of a constant is not zero.
pub const fn is_nonzero<T: Primitive>(factor: T) -> bool {
    bits(factor) != 0
}

/// The `value` of the constant expression `text`. This stops the build if it is a fixed-point zero,
/// though the exact value `is_nonzero`.
#[track_caller]
pub const fn unless_vanished<T: Primitive>(value: T, is_nonzero: bool, text: &str) -> T {
    match T::FRAC_BITS {
        Some(frac_bits) if is_nonzero && bits(value) == 0 => {
            let mut message = Message::new();
            message.push("`").push(text).push("` rounds to zero in ");
            message.push_format((8 * T::SIZE as u32 - frac_bits) as u8, frac_bits as u8);
            panic!(
                "{}",
                message.push("; rescale it, or use a format with more fraction bits").as_str()
            )
        }
        _ => value,
    }
}
