//! The methods of `Duration` that take or give a float, exact and rounded once.

use core::time::{Duration, TryFromFloatSecsError};

use super::methods::Operand;
use super::site::Site;
use crate::Fixed;
use crate::kernel::Outcome;
use crate::number::Observed;
use crate::number::ops;
use crate::word::{Kind, Word};

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// `a * b / divisor`, rounded, as its low 128 bits and whether there are more. The divisor is at most `2^127`.
const fn scale(a: u128, b: u128, divisor: u128) -> (u128, bool) {
    let (a_quotient, a_rest) = (a / divisor, a % divisor);
    // Long multiplication of `a_rest` by `b`, reduced after each sum so that nothing overflows.
    let (mut quotient, mut rest, mut bit) = (0, 0, u128::BITS - b.leading_zeros());
    while bit > 0 {
        bit -= 1;
        (quotient, rest) = reduced(2 * quotient, 2 * rest, divisor);
        (quotient, rest) = reduced(quotient, rest + (b >> bit & 1) * a_rest, divisor);
    }
    let (product, product_overflowed) = a_quotient.overflowing_mul(b);
    let round_up = 2 * rest + ((product ^ quotient) & 1) > divisor;
    let (sum, sum_overflowed) = product.overflowing_add(quotient + round_up as u128);
    (sum, product_overflowed || sum_overflowed)
}

const fn reduced(quotient: u128, rest: u128, divisor: u128) -> (u128, u128) {
    if rest >= divisor { (quotient + 1, rest - divisor) } else { (quotient, rest) }
}

at_caller! {
    /// `a / b` in the format.
    const fn ratio<I: Word, const F: u32, K: Kind>(
        operation: &'static str,
        a: Duration,
        b: Duration,
    ) -> Observed<Fixed<I, F, K>> {
        observe!(from_duration((a, b)) = quotient(operation, a, b))
    }
}

const fn quotient<I: Word, const F: u32, K: Kind>(
    operation: &'static str,
    a: Duration,
    b: Duration,
) -> Outcome<Fixed<I, F, K>> {
    if b.is_zero() {
        return ops::div(Fixed::wrap(!a.is_zero() as i64), Fixed::ZERO);
    }
    let (steps, overflowed) = scale(a.as_nanos(), 1 << F, b.as_nanos());
    let overflowed = overflowed || steps > Fixed::<I, F, K>::MAX.long() as u128;
    Outcome::overflowing(operation, steps as i128, false, overflowed)
}

/// `duration * numerator / denominator`, or the nearest `Duration` as an error.
const fn scaled(
    duration: Duration,
    numerator: i128,
    denominator: i128,
) -> Result<Duration, Duration> {
    if denominator == 0 {
        return Err(if duration.is_zero() { Duration::ZERO } else { Duration::MAX });
    }
    if (numerator < 0 || denominator < 0) && !duration.is_zero() {
        return Err(Duration::ZERO);
    }
    let factor = numerator.unsigned_abs();
    match scale(duration.as_nanos(), factor, denominator.unsigned_abs()) {
        (nanos, false) if nanos <= Duration::MAX.as_nanos() => {
            Ok(Duration::new((nanos / NANOS_PER_SECOND) as u64, (nanos % NANOS_PER_SECOND) as u32))
        }
        _ => Err(Duration::MAX),
    }
}

macro_rules! duration_methods {
    ($as_secs:ident $div_duration:ident $mul:ident $div:ident $from_secs:ident $try_from_secs:ident) => {
        impl<I: Word, const F: u32, K: Kind, const POLICY: u8>
            Operand<Duration, Site<'_, Fixed<I, F, K>, POLICY>>
        {
            /// The seconds.
            #[track_caller]
            pub const fn $as_secs(self) -> Fixed<I, F, K> {
                self.site.resolve(ratio(stringify!($as_secs), self.value, Duration::from_secs(1)))
            }

            /// The ratio of two durations.
            #[track_caller]
            pub const fn $div_duration(self, rhs: Duration) -> Fixed<I, F, K> {
                self.site.resolve(ratio(stringify!($div_duration), self.value, rhs))
            }

            /// The duration times `rhs`.
            #[track_caller]
            pub const fn $mul(self, rhs: Fixed<I, F, K>) -> Duration {
                if rhs.is_nan() {
                    return self.site.duration(Err(Duration::ZERO));
                }
                // Where failing is no option, a saturated factor is nearer the truth than infinity.
                if rhs.is_infinite() && !Site::<(), POLICY>::LENIENT {
                    return self.site.duration(Err(Duration::MAX));
                }
                self.site.duration(scaled(self.value, rhs.long(), 1 << F))
            }

            /// The duration divided by `rhs`.
            #[track_caller]
            pub const fn $div(self, rhs: Fixed<I, F, K>) -> Duration {
                if K::IS_EXTENDED && rhs.is_infinite() {
                    return Duration::ZERO;
                }
                self.site.duration(scaled(self.value, 1 << F, rhs.long()))
            }
        }

        impl<I: Word, const F: u32, K: Kind, const POLICY: u8>
            Operand<Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY>>
        {
            /// So many seconds. The argument only names the type, which keeps its import in use.
            #[track_caller]
            pub const fn $from_secs(self, _: Duration) -> Duration {
                Operand { value: Duration::from_secs(1), site: self.site }.$mul(self.value)
            }

            /// So many seconds, or the error that a float that is negative, infinite or NaN gives.
            pub fn $try_from_secs(self, _: Duration) -> Result<Duration, TryFromFloatSecsError> {
                if !self.value.is_finite() && self.value.is_sign_positive() {
                    return Duration::try_from_secs_f32(f32::INFINITY);
                }
                scaled(Duration::from_secs(1), self.value.long(), 1 << F)
                    .or_else(|_| Duration::try_from_secs_f32(-1.0))
            }
        }
    };
}
duration_methods!(as_secs_f32 div_duration_f32 mul_f32 div_f32 from_secs_f32 try_from_secs_f32);
duration_methods!(as_secs_f64 div_duration_f64 mul_f64 div_f64 from_secs_f64 try_from_secs_f64);

impl<Q, const POLICY: u8> Site<'_, Q, POLICY> {
    /// A `Duration` that does not exist is the nearest one, or a panic as it is in `core`.
    #[track_caller]
    const fn duration(self, result: Result<Duration, Duration>) -> Duration {
        match result {
            Ok(duration) => duration,
            Err(nearest) if Self::LENIENT => nearest,
            Err(_) => panic!("the `Duration` would be negative or too long"),
        }
    }
}
