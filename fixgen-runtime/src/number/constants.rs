//! The associated constants.

use crate::Fixed;
use crate::kernel::Message;
use crate::kernel::generated::consts;
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::word::{Extended, Kind, Word, format_of};

macro_rules! rounded {
    ($($name:ident = $q124:expr, $doc:literal;)*) => {$(
        #[doc = concat!($doc, ". A compile error in a format that cannot hold it.")]
        pub const $name: Self = Self::constant(stringify!($name), $q124);
    )*};
}

impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {
    /// 0.
    pub const ZERO: Self = Self::wrap(0);
    /// The most negative finite number: `-2^(m-1)` in `Qm_n`, and `-MAX` in `Xm_n`.
    pub const MIN: Self = Self::limit(if K::IS_EXTENDED { 1 - Self::END } else { !Self::END });
    /// The largest finite number: one step below `2^(m-1)` in `Qm_n`, and two in `Xm_n`.
    pub const MAX: Self = Self::limit(Self::END - K::IS_EXTENDED as i128);
    /// In `Qm_n`, one step. In `Xm_n` it is a tolerance above rounding noise: that of `f64`, raised to
    /// 512 steps or to that of `f32`, whichever is less, and to 16 steps at least.
    pub const EPSILON: Self = Self::epsilon(f64::MANTISSA_DIGITS);
    /// One step: the distance between any two neighbouring numbers.
    pub const MIN_POSITIVE: Self = Self::limit(1);
    /// +∞. In `Qm_n`, the same as `MAX`.
    pub const INFINITY: Self =
        Self { shadow: Shadow::of_infinity(false), ..Self::limit(Self::END) };
    /// −∞. In `Qm_n`, the same as `MIN`.
    pub const NEG_INFINITY: Self = Self {
        shadow: Shadow::of_infinity(true),
        ..Self::limit(!Self::END + K::IS_EXTENDED as i128)
    };

    pub(crate) const SMALLEST_WORD: Self = Self::limit(!Self::END);
    const END: i128 = format_of::<Self>().max_raw();

    rounded! {
        ONE = 1 << 124, "1";
        PI = consts::PI_Q124, "π";
        TAU = consts::TAU_Q124, "2π";
        FRAC_PI_2 = consts::FRAC_PI_2_Q124, "π/2";
        FRAC_PI_3 = consts::FRAC_PI_3_Q124, "π/3";
        FRAC_PI_4 = consts::FRAC_PI_4_Q124, "π/4";
        FRAC_PI_6 = consts::FRAC_PI_6_Q124, "π/6";
        FRAC_PI_8 = consts::FRAC_PI_8_Q124, "π/8";
        FRAC_1_PI = consts::FRAC_1_PI_Q124, "1/π";
        FRAC_2_PI = consts::FRAC_2_PI_Q124, "2/π";
        FRAC_2_SQRT_PI = consts::FRAC_2_SQRT_PI_Q124, "2/√π";
        SQRT_2 = consts::SQRT_2_Q124, "√2";
        FRAC_1_SQRT_2 = consts::FRAC_1_SQRT_2_Q124, "1/√2";
        E = consts::E_Q124, "e";
        LOG2_E = consts::LOG2_E_Q124, "log₂ e";
        LOG2_10 = consts::LOG2_10_Q124, "log₂ 10";
        LOG10_E = consts::LOG10_E_Q124, "log₁₀ e";
        LOG10_2 = consts::LOG10_2_Q124, "log₁₀ 2";
        LN_2 = consts::LN_2_Q124, "ln 2";
        LN_10 = consts::LN_10_Q124, "ln 10";
        EULER_GAMMA = consts::EULER_GAMMA_Q124, "The Euler-Mascheroni constant γ";
        GOLDEN_RATIO = consts::GOLDEN_RATIO_Q124, "The golden ratio φ";
    }

    const fn limit(raw: i128) -> Self {
        Self::wrap_long(raw).with_shadow(Shadow::of_limit(raw, format_of::<Self>()))
    }

    /// What stands for the `EPSILON` of a float with so many `mantissa_digits`.
    pub(crate) const fn epsilon(mantissa_digits: u32) -> Self {
        // As powers of two, in steps.
        let own = (FRAC + 1).saturating_sub(mantissa_digits);
        let noise = match (FRAC + 1).saturating_sub(f32::MANTISSA_DIGITS) {
            ..4 => 4,
            single @ 4..9 => single,
            9.. => 9,
        };
        Self::limit(match own > noise {
            _ if !K::IS_EXTENDED => 1,
            true => 1 << own,
            false => 1 << noise,
        })
    }

    const fn constant(name: &str, value_q124: u128) -> Self {
        // The generated values are rounded down from irrational ones, so they are never ties.
        let steps = wide::shift((value_q124 >> 1 | 1) as i128, 123 - FRAC);
        if steps != 0 && steps <= Self::MAX.long() {
            return Self::wrap_long(steps).with_shadow(Shadow::of_q124(value_q124));
        }
        let (cause, lacking) = match steps {
            0 => ("` rounds to zero in ", "fraction"),
            _ => ("` is outside the range of ", "integer"),
        };
        let mut message = Message::new();
        message.push("`").push(name).push(cause).push_format(format_of::<Self>());
        panic!("{}", message.push(": use a format with more ").push(lacking).push(" bits").as_str())
    }
}

impl<I: Word, const FRAC: u32> Fixed<I, FRAC, Extended> {
    /// Not a number. There is only one.
    pub const NAN: Self = Self::SMALLEST_WORD;
}
