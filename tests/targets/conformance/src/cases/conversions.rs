//! Integers, floats, other formats and constants.

use fixgen::kind::{Finite, Kind};
use fixgen::{Fixed, Q1_63, Q4_4, Q8_8, Q16_16, Q32_32, Q64_0, StateHash, rsqrt};

use super::{Cases, Word};
use crate::Inputs;
use crate::inputs::{Argument, Sampler};
use crate::operands::any_format_of;

pub(super) fn add<I: Word, const F: u32>(cases: &mut Cases) {
    add_constructors::<I, F>(cases);
    case!(cases, "to_int", Arithmetic, |x: Fixed<I, F>| x.to_int());
    case!(cases, "to_f32", Arithmetic, |x: Fixed<I, F>| x.to_f32().to_bits());
    case!(cases, "to_f64", Arithmetic, |x: Fixed<I, F>| x.to_f64().to_bits());

    macro_rules! into_each {
        ($x:ident: $($format:ty)*) => {($((
            $x.checked_to_format::<$format>().map(|y| (y, $x.to_format::<$format>())),
            $x.saturating_to_format::<$format>(),
            $x.wrapping_to_format::<$format>(),
        )),*)};
    }
    case!(cases, "to_format", Arithmetic, |x: Fixed<I, F>| {
        into_each!(x: Q4_4 Q8_8 Q16_16 Q32_32 Q64_0 Q1_63)
    });
}

pub(super) fn add_constructors<I: fixgen::Word, const F: u32>(cases: &mut Cases) {
    macro_rules! constructors {
        ($($name:ident $checked:ident $saturating:ident $wrapping:ident: $source:expr;)*) => {$(
            cases.add(stringify!($name), Inputs::Count(500), |[seed, ..], hasher| {
                let value = $source(&mut Sampler::new(any_format_of::<I, F, Finite>(), seed));
                Fixed::<I, F>::$checked(value).map(|x| (x, Fixed::<I, F>::$name(value))).hash_into(hasher);
                (Fixed::<I, F>::$saturating(value), Fixed::<I, F>::$wrapping(value)).hash_into(hasher);
            });
        )*};
    }
    constructors! {
        from_int checked_from_int saturating_from_int wrapping_from_int: integer;
        from_f32 checked_from_f32 saturating_from_f32 wrapping_from_f32: single;
        from_f64 checked_from_f64 saturating_from_f64 wrapping_from_f64: Sampler::float;
    }
}

pub(super) fn integer(sampler: &mut Sampler) -> i64 {
    sampler.bits() as i64 >> (sampler.bits() >> 58)
}

pub(super) fn single(sampler: &mut Sampler) -> f32 {
    sampler.float() as f32
}

pub(super) fn add_constants<I: fixgen::Word, const F: u32, K: Kind>(cases: &mut Cases) {
    macro_rules! constants {
        ($($name:ident)*) => { [$(Fixed::<I, F, K>::$name),*] };
    }
    cases.format = any_format_of::<I, F, K>();
    cases.add("constants", Inputs::Count(1), |_, hasher| {
        constants!(
            ZERO ONE MIN MAX EPSILON MIN_POSITIVE INFINITY NEG_INFINITY PI TAU FRAC_PI_2 FRAC_PI_3
            FRAC_PI_4 FRAC_PI_6 FRAC_PI_8 FRAC_1_PI FRAC_2_PI FRAC_2_SQRT_PI SQRT_2 FRAC_1_SQRT_2 E
            LOG2_E LOG2_10 LOG10_E LOG10_2 LN_2 LN_10 EULER_GAMMA GOLDEN_RATIO
        )
        .hash_into(hasher);
    });
}

/// The Quake III roots, of positive and normal floats: the bits of a NaN are not portable.
pub(super) fn add_float_roots(cases: &mut Cases) {
    cases.select::<i64, 32>();
    case!(cases, "rsqrt::fast_f32", Arithmetic, |x: Q32_32| {
        let x = x.to_f32().abs().max(1e-30);
        [rsqrt::fast_f32(x), rsqrt::fast_f32_with(x, 0x5f37_5a86, 2)].map(f32::to_bits)
    });
    case!(cases, "rsqrt::fast_f64", Arithmetic, |x: Q32_32| {
        let x = x.to_f64().abs().max(1e-300);
        [rsqrt::fast_f64(x), rsqrt::fast_f64_with(x, rsqrt::RSQRT_MAGIC_F64, 3)].map(f64::to_bits)
    });
}
