//! Exact integers in one word, and the ways to move their binary point.

use super::Target;
use crate::word::small_core::SATURATES;

/// `value`, of a `word` of bits, rounded and saturated by an Arm core's instruction, where that is shorter
/// than a test. It is first held to one bit more than `to` has, which then fits in one register.
#[inline(always)]
const fn clamped(value: i64, word: u32, shift: i32, to: Target) -> Option<i32> {
    #[inline(always)]
    const fn held(value: i32, bits: i32) -> i32 {
        let max = i32::MAX >> (32 - if bits < 32 { bits } else { 32 });
        in_i32::min(in_i32::max(value, !max), max)
    }
    let bits = to.bits as i32;
    let steps = match (word, shift) {
        _ if !SATURATES || bits > 31 => return None,
        (32, 0..32) => in_i32::round(value as i32, shift),
        (32, ..0) if bits + shift > 0 => held(value as i32, bits + 1 + shift) << -shift,
        (64, 2..63) => {
            let raised = in_i64::raised(value, shift as u32);
            let high = held((raised >> 32) as i32, in_i32::max(shift + bits - 31, 2));
            (((high as i64) << 32 | raised as u32 as i64) >> shift) as i32
        }
        _ => return None,
    };
    Some(held(steps, bits))
}

macro_rules! exact {
    ($word:ident: $($(#[$doc:meta])* $name:ident($($x:ident),*) -> $out:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub const fn $name($($x: $word),*) -> $out $body
    )*};
}

macro_rules! rescaling {
    ($module:ident: $word:ident) => {
        /// Each function needs room in the word for its result, and for half a step beside `value`.
        #[allow(missing_docs, reason = "the plain operations are named as those of integers")]
        pub mod $module {
            use crate::kernel::Outcome;
            use crate::kernel::mixed::operand::Target;
            use crate::kernel::mixed::rescale::clamped;
            use crate::word::small_core::rarely;

            exact! { $word:
                add(a, b) -> $word { a + b }
                sub(a, b) -> $word { a - b }
                mul(a, b) -> $word { a * b }
                neg(a) -> $word { -a }
                abs(a) -> $word { a.abs() }
                min(a, b) -> $word { if b < a { b } else { a } }
                max(a, b) -> $word { if b > a { b } else { a } }
                copysign(a, b) -> $word { if (a < 0) == (b < 0) { a } else { -a } }
                /// As for floats, zero is positive.
                signum(a) -> $word { if a < 0 { -1 } else { 1 } }
                lt(a, b) -> bool { a < b }
                le(a, b) -> bool { a <= b }
                gt(a, b) -> bool { a > b }
                ge(a, b) -> bool { a >= b }
                eq(a, b) -> bool { a == b }
                ne(a, b) -> bool { a != b }
                cmp(a, b) -> core::cmp::Ordering {
                    use core::cmp::Ordering::*;
                    if a < b { Less } else if a > b { Greater } else { Equal }
                }
            }

            /// `value · 2^shift`.
            #[inline(always)]
            pub const fn lift(value: $word, shift: u32) -> $word {
                value.unbounded_shl(shift)
            }

            /// `value / 2^shift`, to nearest and ties to even. A negative `shift` multiplies.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn round(value: $word, shift: i32) -> $word {
                if shift <= 0 {
                    return lift(value, shift.unsigned_abs());
                }
                let shift = shift as u32;
                if shift >= $word::BITS {
                    return 0;
                }
                raised(value, shift) >> shift
            }

            /// Just under half a step carries from above a tie, and an odd floor adds the rest.
            #[inline(always)]
            pub(super) const fn raised(value: $word, shift: u32) -> $word {
                value.wrapping_add((1 << (shift - 1)) - 1 + (value >> shift & 1))
            }

            /// [`round`], into a format that may not hold the result.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn fit(value: $word, shift: i32, to: Target) -> Outcome<i64> {
                let is_rounded = 0 < shift && shift < $word::BITS as i32;
                let raised = if is_rounded { raised(value, shift as u32) } else { value };
                let sign_bit = shift + to.bits as i32 - 1;
                let high = (raised as i64 >> 32) as i32;
                let fits = match sign_bit {
                    ..0 => value == 0,
                    _ if sign_bit >= $word::BITS as i32 - 1 => true,
                    32.. if $word::BITS == 64 => matches!(high >> (sign_bit - 32), -1 | 0),
                    _ => matches!(raised >> sign_bit, -1 | 0),
                };
                let outcome = if fits {
                    Outcome::exact(round(value, shift) as i64)
                } else {
                    rarely();
                    to.overflowed(round(value, shift) as i64, value < 0)
                };
                match clamped(value as i64, $word::BITS, shift, to) {
                    Some(saturated) => Outcome { saturated: saturated as i64, ..outcome },
                    None => outcome,
                }
            }

            /// `value`, which must lie in a declared range. No policy wraps there.
            #[inline(always)]
            pub const fn within(
                value: $word,
                low: $word,
                high: $word,
                to: Target,
            ) -> Outcome<$word> {
                let nearest = Outcome::exact(min(max(value, low), high));
                if low <= value && value <= high {
                    return nearest;
                }
                Outcome { error: to.failed(crate::kernel::ErrorKind::Domain, 0).error, ..nearest }
            }

            /// `value / 2^shift`, rounded down.
            #[inline(always)]
            pub const fn floor(value: $word, shift: u32) -> $word {
                value.unbounded_shr(shift)
            }

            /// The same, rounded up.
            #[inline(always)]
            pub const fn ceil(value: $word, shift: u32) -> $word {
                floor(value - 1, shift) + 1
            }

            /// The same, rounded toward zero.
            #[inline(always)]
            pub const fn trunc(value: $word, shift: u32) -> $word {
                if shift >= $word::BITS {
                    return 0;
                }
                let just_under_one = !(-1 << shift);
                (value + (value >> ($word::BITS - 1) & just_under_one)) >> shift
            }

            /// The same, to nearest and ties away from zero, for a `shift` of 1 or more.
            #[inline(always)]
            pub const fn round_away(value: $word, shift: u32) -> $word {
                (floor(value - (value < 0) as $word, shift - 1) + 1) >> 1
            }
        }
    };
}

rescaling!(in_i32: i32);
rescaling!(in_i64: i64);
rescaling!(in_i128: i128);

/// Only this crate's tests take [`clamped`] on a desktop.
#[test]
fn an_arm_cores_saturation_gives_the_nearest_value() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300_000 {
        let (word, to) = (32 << rng.u32(..2), Target::new("", rng.u32(2..=32), 0));
        let shift = rng.i32(-31..word - 1);
        // Half a step must fit beside the value.
        let value = rng.i64(..) >> rng.i32(65 - word..64)
            & -1 << rng.i32(0..word - 1).min(rng.i32(0..word));
        let (above, below) = (i128::from(value) << (-shift).max(0), 1i128 << shift.max(0));
        let (floor, twice_rest) = (above.div_euclid(below), 2 * above.rem_euclid(below));
        let nearest =
            floor + i128::from(twice_rest > below || twice_rest == below && floor % 2 != 0);
        let found = if word == 32 {
            in_i32::fit(value as i32, shift, to)
        } else {
            in_i64::fit(value, shift, to)
        };
        let expected = nearest.clamp((!to.max()).into(), to.max().into());
        assert_eq!(i128::from(found.saturated), expected, "{value} >> {shift} to {} bits", to.bits);
        assert_eq!(found.error.is_some(), nearest != expected);
    }
}
