//! The one list of operations that can fail.

/// Passes the list to the macro `$callback`. Each entry is a function in `ops`, and says how users
/// reach its plain form, as an `operator`, an inherent `method` or an `extension` on `FixedExt`,
/// and whether it is `const`.
#[macro_export]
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
            /// Radians to degrees.
            method [const] to_degrees() -> Self => checked_to_degrees saturating_to_degrees wrapping_to_degrees;
            /// Degrees to radians.
            method [const] to_radians() -> Self => checked_to_radians saturating_to_radians wrapping_to_radians;

            /// The sine of an angle in radians.
            method [] sin() -> Self => checked_sin saturating_sin wrapping_sin;
            /// The cosine of an angle in radians.
            method [] cos() -> Self => checked_cos saturating_cos wrapping_cos;
            /// The sine and the cosine of an angle in radians.
            method [] sin_cos() -> (Self, Self) => checked_sin_cos saturating_sin_cos wrapping_sin_cos;
            /// The tangent of an angle in radians.
            method [] tan() -> Self => checked_tan saturating_tan wrapping_tan;
            /// The arcsine, in `-π/2..=π/2`. Outside `-1..=1` it saturates to the nearer end.
            method [] asin() -> Self => checked_asin saturating_asin wrapping_asin;
            /// The arccosine, in `0..=π`. Outside `-1..=1` it saturates to the nearer end.
            method [] acos() -> Self => checked_acos saturating_acos wrapping_acos;
            /// The arctangent, in `-π/2..=π/2`.
            method [] atan() -> Self => checked_atan saturating_atan wrapping_atan;
            /// The angle of the point `(x, self)`, in `-π..=π`. The origin's is 0.
            method [] atan2(x: Self) -> Self => checked_atan2 saturating_atan2 wrapping_atan2;
            /// `e^self`.
            method [] exp() -> Self => checked_exp saturating_exp wrapping_exp;
            /// `2^self`.
            method [] exp2() -> Self => checked_exp2 saturating_exp2 wrapping_exp2;
            /// `e^self - 1`.
            method [] exp_m1() -> Self => checked_exp_m1 saturating_exp_m1 wrapping_exp_m1;
            /// The natural logarithm. Zero and below saturate to `MIN`.
            method [] ln() -> Self => checked_ln saturating_ln wrapping_ln;
            /// `ln(1 + self)`. −1 and below saturate to `MIN`.
            method [] ln_1p() -> Self => checked_ln_1p saturating_ln_1p wrapping_ln_1p;
            /// The logarithm to base 2. Zero and below saturate to `MIN`.
            method [] log2() -> Self => checked_log2 saturating_log2 wrapping_log2;
            /// The logarithm to base 10. Zero and below saturate to `MIN`.
            method [] log10() -> Self => checked_log10 saturating_log10 wrapping_log10;
            /// `ln self / ln base`, rounded once. It saturates as that quotient would, with the
            /// logarithm of zero and below taken as −∞, and `∞ / ∞` as 0.
            method [] log(base: Self) -> Self => checked_log saturating_log wrapping_log;
            /// `self^n`, rounded once. `0^0` is 1, and 0 to a negative power saturates to `MAX`.
            method [] powi(n: i32) -> Self => checked_powi saturating_powi wrapping_powi;
            /// `self^n`, as `powi` for a whole `n`. Otherwise a negative `self` saturates to 0.
            method [] powf(n: Self) -> Self => checked_powf saturating_powf wrapping_powf;
            /// The cube root.
            method [] cbrt() -> Self => checked_cbrt saturating_cbrt wrapping_cbrt;
            /// `√(self² + other²)`. Only the result has to fit.
            method [] hypot(other: Self) -> Self => checked_hypot saturating_hypot wrapping_hypot;
            /// The hyperbolic sine.
            method [] sinh() -> Self => checked_sinh saturating_sinh wrapping_sinh;
            /// The hyperbolic cosine.
            method [] cosh() -> Self => checked_cosh saturating_cosh wrapping_cosh;
            /// The hyperbolic tangent.
            method [] tanh() -> Self => checked_tanh saturating_tanh wrapping_tanh;
            /// The inverse hyperbolic sine.
            method [] asinh() -> Self => checked_asinh saturating_asinh wrapping_asinh;
            /// The inverse hyperbolic cosine. Below 1 it saturates to 0.
            method [] acosh() -> Self => checked_acosh saturating_acosh wrapping_acosh;
            /// The inverse hyperbolic tangent. From ±1 outward it saturates to `MAX` or `MIN`.
            method [] atanh() -> Self => checked_atanh saturating_atanh wrapping_atanh;

            /// `self + (to - self) * t`, rounded once. Only the result has to fit.
            extension [const] lerp(to: Self, t: Self) -> Self => checked_lerp saturating_lerp wrapping_lerp;
            /// `1 / √self`, rounded once. Zero and below saturate to `MAX`.
            extension [] rsqrt() -> Self => checked_rsqrt saturating_rsqrt wrapping_rsqrt;
            /// `1 / √self` within a relative 2.5e-6 plus half a step, from two multiplications.
            /// Zero and below saturate to `MAX`.
            extension [] fast_rsqrt() -> Self => checked_fast_rsqrt saturating_fast_rsqrt wrapping_fast_rsqrt;
            /// The sine of an angle in turns: `sin(2π·self)`.
            extension [] sin_turns() -> Self => checked_sin_turns saturating_sin_turns wrapping_sin_turns;
            /// The cosine of an angle in turns: `cos(2π·self)`.
            extension [] cos_turns() -> Self => checked_cos_turns saturating_cos_turns wrapping_cos_turns;
        }
    };
}

/// How users reach the plain form of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// As an operator, such as `*`.
    Operator,
    /// As an inherent method, which `f32` has too.
    Method,
    /// As a method of `FixedExt`, since `f32` lacks it.
    Extension,
}

/// A row of the list, as a value.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    /// The name of its method.
    pub name: &'static str,
    /// How its plain form is reached.
    pub reach: Reach,
    /// The types of its arguments after the receiver, with `Self` for the number.
    pub arguments: &'static [&'static str],
    /// The type of its result, likewise.
    pub result: &'static str,
    /// Whether it can fail, and so has a form for each policy.
    pub can_fail: bool,
}

macro_rules! rows {
    (@reach operator) => { Reach::Operator };
    (@reach method) => { Reach::Method };
    (@reach extension) => { Reach::Extension };
    ($(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:ty
            => $($form:ident)*;
    )*) => {
        &[$(Operation {
            name: stringify!($name),
            reach: rows!(@reach $reach),
            arguments: &[$(stringify!($ty)),*],
            result: stringify!($out),
            can_fail: true,
        }),*]
    };
}

/// The list, as values.
pub const OPERATIONS: &[Operation] = for_each_operation!(rows);
