//! The associated constants.

use crate::kernel::Message;
use crate::kernel::generated::consts;
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::{Fixed, Raw};

macro_rules! rounded {
    ($($name:ident = $q124:expr, $doc:literal;)*) => {$(
        #[doc = concat!($doc, ". A compile error in a format that cannot hold it.")]
        pub const $name: Self = Self::constant(stringify!($name), $q124);
    )*};
}

impl<I: Raw, const FRAC: u32> Fixed<I, FRAC> {
    /// 0.
    pub const ZERO: Self = Self::wrap(0);
    /// The most negative number, `-2^(m-1)` in `Qm_n`.
    pub const MIN: Self = Self::limit(i64::MIN >> (64 - Self::BITS));
    /// The largest number, one step below `2^(m-1)` in `Qm_n`.
    pub const MAX: Self = Self::limit(i64::MAX >> (64 - Self::BITS));
    /// One step: the distance between any two neighbouring numbers.
    pub const EPSILON: Self = Self::limit(1);
    /// One step.
    pub const MIN_POSITIVE: Self = Self::EPSILON;
    /// The same as `MAX`.
    pub const INFINITY: Self = Self::MAX;
    /// The same as `MIN`.
    pub const NEG_INFINITY: Self = Self::MIN;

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

    const fn limit(raw: i64) -> Self {
        Self::wrap(raw).with_shadow(Shadow::of_limit(raw, FRAC))
    }

    const fn constant(name: &str, value_q124: u128) -> Self {
        // The generated values are rounded down from irrational ones, so they are never ties.
        let steps = wide::shift((value_q124 >> 1 | 1) as i128, 123 - FRAC);
        if steps != 0 && steps <= Self::MAX.wide() as i128 {
            return Self::wrap(steps as i64).with_shadow(Shadow::of_q124(value_q124));
        }
        let (cause, lacking) = match steps {
            0 => ("` rounds to zero in ", "fraction"),
            _ => ("` is outside the range of ", "integer"),
        };
        let mut message = Message::new();
        message.push("`").push(name).push(cause).push_format(Self::INT_BITS as u8, FRAC as u8);
        panic!("{}", message.push(": use a format with more ").push(lacking).push(" bits").as_str())
    }
}
