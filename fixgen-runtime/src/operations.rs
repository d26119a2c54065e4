//! The one list of operations that can fail.

/// Passes the list to the macro `$callback`. Each entry is a function in `ops`, and says how users
/// reach its plain form, as an `operator`, an inherent `method` or an `extension` on `FixedExt`,
/// and whether it is `const`.
macro_rules! for_each_operation {
    ($callback:ident) => {
        $callback! {
            /// `self + rhs`.
            operator [const] add(rhs: Self) -> Self => checked_add saturating_add wrapping_add;
            /// `self - rhs`.
            operator [const] sub(rhs: Self) -> Self => checked_sub saturating_sub wrapping_sub;
            /// `self * rhs`.
            operator [const] mul(rhs: Self) -> Self => checked_mul saturating_mul wrapping_mul;
            /// `self / rhs`. Division by zero saturates by the sign of `self`, and `0 / 0` to 0.
            operator [const] div(rhs: Self) -> Self => checked_div saturating_div wrapping_div;
            /// `self % rhs`, with the sign of `self`. A zero `rhs` saturates to 0.
            operator [const] rem(rhs: Self) -> Self => checked_rem saturating_rem wrapping_rem;
            /// `-self`.
            operator [const] neg() -> Self => checked_neg saturating_neg wrapping_neg;

            /// The absolute value.
            method [const] abs() -> Self => checked_abs saturating_abs wrapping_abs;
            /// −1 below zero, else 1.
            method [const] signum() -> Self => checked_signum saturating_signum wrapping_signum;
            /// The magnitude of `self` with the sign of `sign`.
            method [const] copysign(sign: Self) -> Self => checked_copysign saturating_copysign wrapping_copysign;
            /// `self`, held between `min` and `max`. With `min > max` it saturates to `max`.
            method [const] clamp(min: Self, max: Self) -> Self => checked_clamp saturating_clamp wrapping_clamp;
            /// The smallest whole number that is not below `self`.
            method [const] ceil() -> Self => checked_ceil saturating_ceil wrapping_ceil;
            /// The nearest whole number, halves away from zero.
            method [const] round() -> Self => checked_round saturating_round wrapping_round;
            /// The nearest whole number, halves to the even one.
            method [const] round_ties_even() -> Self => checked_round_ties_even saturating_round_ties_even wrapping_round_ties_even;
            /// The whole number `n` with `self = n * rhs + self.rem_euclid(rhs)`.
            method [const] div_euclid(rhs: Self) -> Self => checked_div_euclid saturating_div_euclid wrapping_div_euclid;
            /// The remainder in `0..|rhs|`. A zero `rhs` saturates to 0.
            method [const] rem_euclid(rhs: Self) -> Self => checked_rem_euclid saturating_rem_euclid wrapping_rem_euclid;
            /// `self * a + b`, rounded once. Only the sum has to fit.
            method [const] mul_add(a: Self, b: Self) -> Self => checked_mul_add saturating_mul_add wrapping_mul_add;
            /// `1 / self`.
            method [const] recip() -> Self => checked_recip saturating_recip wrapping_recip;
            /// The square root. A negative number saturates to 0.
            method [const] sqrt() -> Self => checked_sqrt saturating_sqrt wrapping_sqrt;

            /// `self + (to - self) * t`, rounded once. Only the result has to fit.
            extension [const] lerp(to: Self, t: Self) -> Self => checked_lerp saturating_lerp wrapping_lerp;
        }
    };
}
