//! Literals and folded constants.

use core::marker::PhantomData;

use fixgen_definitions::Format;

use super::site::Site;
use crate::Fixed;
use crate::kernel::Message;
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::word::{Kind, Number, Primitive, Word, bits, format_of, with_bits};

/// The number of format `Q` that is `STEPS` from zero. As a path, it can be promoted and matched.
pub struct Literal<Q, const STEPS: i128>(PhantomData<Q>);

impl<I: Word, const F: u32, K: Kind, const STEPS: i128> Literal<Fixed<I, F, K>, STEPS> {
    /// The number.
    pub const VALUE: Fixed<I, F, K> = Fixed::wrap_long(STEPS);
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

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// The raw value of `constant` as a [divisor](super::By), or 0 if it cannot be one.
    pub const fn steps_or_zero(&self, constant: Constant) -> i64 {
        match constant.steps(format_of::<Fixed<I, F, K>>()) {
            Some(steps) if !Fixed::<I, F, K>::IS_LONG => steps as i64,
            _ => 0,
        }
    }

    /// The raw value of `constant`. If the format cannot hold it, that of `Xm_n` is an infinity or one
    /// step, and `Qm_n` stops the build.
    #[track_caller]
    pub const fn steps(&self, constant: Constant) -> i128 {
        let format = format_of::<Fixed<I, F, K>>();
        let (vanishes, sign) = match constant.steps(format) {
            Some(0) if constant.whole == 0 && constant.fraction_q96 == 0 => return 0,
            Some(steps) if steps != 0 => return steps,
            steps => (steps.is_some(), if constant.whole < 0 { -1 } else { 1 }),
        };
        if K::IS_EXTENDED {
            return if vanishes { sign } else { sign * format.max_raw() };
        }
        let mut message = Message::new();
        message.push("`").push(constant.text);
        message.push(if vanishes { "` rounds to zero in " } else { "` is outside the range of " });
        panic!("{}", message.push_format(format).push("; ").push(constant.advice).as_str())
    }

    /// `constant` if it is `wanted`, and otherwise zero.
    #[track_caller]
    pub const fn round(&self, constant: Constant, wanted: bool) -> Fixed<I, F, K> {
        let rounded = Fixed::wrap_long(if wanted { self.steps(constant) } else { 0 });
        rounded.with_shadow(Shadow::of_constant(constant.whole, constant.fraction_q96))
    }
}

impl Constant {
    /// The nearest number of steps, unless it is out of the range of `format`.
    pub(super) const fn steps(self, format: Format) -> Option<i128> {
        let (frac, odd) = (format.frac_bits, self.whole & 1);
        // Only the parity of the whole part matters to a tie, and all of it may fill the word.
        let rest = wide::shift_add(self.fraction_q96, 96 - frac, odd << frac);
        let Some(even) = (self.whole - odd).checked_mul(1 << frac) else { return None };
        match even.checked_add(rest) {
            Some(steps) if format.holds(steps) => Some(steps),
            _ => None,
        }
    }
}

/// −1, 0 or 1, by the sign of a factor of a constant.
pub const fn sign<T: Primitive>(factor: T) -> i8 {
    if T::SIGNED { bits(factor).signum() as i8 } else { (bits(factor) != 0) as i8 }
}

/// The `value` of the constant expression `text`. If that is a fixed-point zero though the exact value
/// has a `lost_sign`, `Xm_n` takes one step for it, and `Qm_n` stops the build.
#[track_caller]
pub const fn unless_vanished<T: Primitive>(value: T, lost_sign: i8, text: &str) -> T {
    let Some(format) = T::FORMAT else { return value };
    if lost_sign == 0 || bits(value) != 0 {
        return value;
    }
    if format.is_extended {
        return with_bits(value, lost_sign as i128);
    }
    let mut message = Message::new();
    message.push("`").push(text).push("` rounds to zero in ").push_format(format);
    panic!("{}", message.push("; rescale it, or use a format with more fraction bits").as_str())
}

/// The format `Q`, as the audit reads it.
pub const fn witness<Q: Number>() -> u32 {
    fixgen_definitions::audit::witnessed(format_of::<Q>())
}
