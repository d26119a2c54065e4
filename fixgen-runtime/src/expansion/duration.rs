//! The methods of `Duration` that take or give a float, exact and rounded once.

use core::time::{Duration, TryFromFloatSecsError};

use super::methods::Operand;
use super::site::Site;
use crate::kernel::Outcome;
use crate::number::Observed;
use crate::number::ops;
use crate::{Fixed, Raw};

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// `a * b / divisor`, rounded, as its low 128 bits and whether there are more. `a` and the divisor
/// are below `2^127`.
const fn scale(a: u128, b: u64, divisor: u128) -> (u128, bool) {
    let (a_quotient, a_rest) = (a / divisor, a % divisor);
    // Long multiplication of `a_rest` by `b`, reduced at each bit so that nothing overflows.
    let (mut quotient, mut rest, mut bit) = (0, 0, u64::BITS - b.leading_zeros());
    while bit > 0 {
        bit -= 1;
        (quotient, rest) = (2 * quotient, 2 * rest + (b >> bit & 1) as u128 * a_rest);
        while rest >= divisor {
            (quotient, rest) = (quotient + 1, rest - divisor);
        }
    }
    let (product, product_overflowed) = a_quotient.overflowing_mul(b as u128);
    let round_up = 2 * rest + ((product ^ quotient) & 1) > divisor;
    let (sum, sum_overflowed) = product.overflowing_add(quotient + round_up as u128);
    (sum, product_overflowed || sum_overflowed)
}

at_caller! {
    /// `a / b` in the format.
    const fn ratio<I: Raw, const F: u32>(
        operation: &'static str,
        a: Duration,
        b: Duration,
    ) -> Observed<Fixed<I, F>> {
        observe!(from_duration((a, b)) = quotient(operation, a, b))
    }
}

const fn quotient<I: Raw, const F: u32>(
    operation: &'static str,
    a: Duration,
    b: Duration,
) -> Outcome<Fixed<I, F>> {
    if b.is_zero() {
        return ops::div(Fixed::wrap(!a.is_zero() as i64), Fixed::ZERO);
    }
    let (steps, overflowed) = scale(a.as_nanos(), 1 << F, b.as_nanos());
    let overflowed = overflowed || steps > Fixed::<I, F>::MAX.wide() as u128;
    Outcome::overflowing(operation, steps as i64, false, overflowed)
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
    let factor = numerator.unsigned_abs() as u64;
    match scale(duration.as_nanos(), factor, denominator.unsigned_abs()) {
        (nanos, false) if nanos <= Duration::MAX.as_nanos() => {
            Ok(Duration::new((nanos / NANOS_PER_SECOND) as u64, (nanos % NANOS_PER_SECOND) as u32))
        }
        _ => Err(Duration::MAX),
    }
}

macro_rules! duration_methods {
    ($as_secs:ident $div_duration:ident $mul:ident $div:ident $from_secs:ident $try_from_secs:ident) => {
        impl<I: Raw, const F: u32, const POLICY: u8>
            Operand<Duration, Site<'_, Fixed<I, F>, POLICY>>
        {
            /// The seconds.
            #[track_caller]
            pub const fn $as_secs(self) -> Fixed<I, F> {
                self.site.resolve(ratio(stringify!($as_secs), self.value, Duration::from_secs(1)))
            }

            /// The ratio of two durations.
            #[track_caller]
            pub const fn $div_duration(self, rhs: Duration) -> Fixed<I, F> {
                self.site.resolve(ratio(stringify!($div_duration), self.value, rhs))
            }

            /// The duration times `rhs`.
            #[track_caller]
            pub const fn $mul(self, rhs: Fixed<I, F>) -> Duration {
                // Where failing is no option, a saturated factor is nearer the truth than infinity.
                if rhs.is_infinite() && !Site::<(), POLICY>::LENIENT {
                    return self.site.duration(Err(Duration::MAX));
                }
                self.site.duration(scaled(self.value, rhs.wide() as i128, 1 << F))
            }

            /// The duration divided by `rhs`.
            #[track_caller]
            pub const fn $div(self, rhs: Fixed<I, F>) -> Duration {
                self.site.duration(scaled(self.value, 1 << F, rhs.wide() as i128))
            }
        }

        impl<I: Raw, const F: u32, const POLICY: u8>
            Operand<Fixed<I, F>, Site<'_, Fixed<I, F>, POLICY>>
        {
            /// So many seconds. The argument only names the type, which keeps its import in use.
            #[track_caller]
            pub const fn $from_secs(self, _: Duration) -> Duration {
                Operand { value: Duration::from_secs(1), site: self.site }.$mul(self.value)
            }

            /// So many seconds, or the error that a negative or an infinite float gives.
            pub fn $try_from_secs(self, _: Duration) -> Result<Duration, TryFromFloatSecsError> {
                if self.value.is_infinite() && self.value.is_sign_positive() {
                    return Duration::try_from_secs_f32(f32::INFINITY);
                }
                scaled(Duration::from_secs(1), self.value.wide() as i128, 1 << F)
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
