//! The one list of operations. A new function needs a kernel, a row here, and a reference in
//! `tests/accuracy`; all else is derived from the row.

/// Passes the list to the macro `$callback`, after any `$prefix` tokens. A row reads:
///
/// ```text
/// /// Its documentation.
/// reach [const] name(arguments) -> result [policy forms] { family, formula } [traits];
/// ```
///
/// - `name` is that of the method, and of its kernel in the runtime.
/// - `reach` says how users call the plain form: see [`Reach`](crate::Reach).
/// - `[const]` is `[]` unless the kernel is a `const fn`.
/// - The policy forms are the names of the checked, saturating and wrapping methods. An operation
///   that cannot fail has none.
/// - The profiler follows the operation in `f64` by the formula, which may call that of another row
///   or a helper in the runtime's `truth.rs`. Numbers have no negative zero, so a formula must take
///   one for zero. The runtime's `Family` says how the operation passes errors on. A row with two
///   results has neither, since each result is profiled as an operation of its own.
/// - The traits are those of `num-traits` and `simba` that have a method of this name.
#[macro_export]
macro_rules! for_each_operation {
    ($callback:ident $(, $($prefix:tt)*)?) => {
        $callback! {
            $($($prefix)*)?

            /// `self + rhs`.
            operator [const] add(rhs: Self) -> Self [checked_add saturating_add wrapping_add]
                { Plain, |x| x + rhs } [];
            /// `self - rhs`.
            operator [const] sub(rhs: Self) -> Self [checked_sub saturating_sub wrapping_sub]
                { Plain, |x| x - rhs } [];
            /// `self * rhs`.
            operator [const] mul(rhs: Self) -> Self [checked_mul saturating_mul wrapping_mul]
                { Scaling, |x| x * rhs } [];
            /// `self / rhs`. Division by zero saturates by the sign of `self`, and `0 / 0` to 0.
            operator [const] div(rhs: Self) -> Self [checked_div saturating_div wrapping_div]
                { Scaling, |x| x / rhs } [];
            /// `self % rhs`, with the sign of `self`. A zero `rhs` saturates to 0.
            operator [const] rem(rhs: Self) -> Self [checked_rem saturating_rem wrapping_rem]
                { Stepped(0.0), |x| x % rhs } [];
            /// `-self`.
            operator [const] neg() -> Self [checked_neg saturating_neg wrapping_neg]
                { Plain, |x| -x } [];

            /// The largest whole number that is not above `self`.
            method [const] floor() -> Self []
                { Stepped(0.0), |x| if fract(x) < 0.0 { trunc(x) - 1.0 } else { trunc(x) } } [Real ComplexField];
            /// The whole part, rounded toward zero.
            method [const] trunc() -> Self []
                { Stepped(0.0), |x| if x.abs() < (1u64 << 52) as f64 { x as i64 as f64 } else { x } } [Real ComplexField];
            /// `self - self.trunc()`, which has the sign of `self`.
            method [const] fract() -> Self []
                { Stepped(0.0), |x| x - trunc(x) } [Real ComplexField];
            /// The smaller of two numbers.
            method [const] min(other: Self) -> Self []
                { Choice, |x| x.min(other) } [Real RealField];
            /// The larger of two numbers.
            method [const] max(other: Self) -> Self []
                { Choice, |x| x.max(other) } [Real RealField];
            /// The number halfway between two others. Never overflows.
            method [const] midpoint(other: Self) -> Self []
                { Plain, |x| x.midpoint(other) } [];

            /// The absolute value.
            method [const] abs() -> Self [checked_abs saturating_abs wrapping_abs]
                { Plain, |x| x.abs() } [Real ComplexField];
            /// −1 below zero, else 1.
            method [const] signum() -> Self [checked_signum saturating_signum wrapping_signum]
                { Stepped(0.0), |x| if x < 0.0 { -1.0 } else { 1.0 } } [Real ComplexField];
            /// The magnitude of `self` with the sign of `sign`.
            method [const] copysign(sign: Self) -> Self [checked_copysign saturating_copysign wrapping_copysign]
                { Stepped(0.0), |x| x.abs() * signum(sign) } [RealField];
            /// `self`, held between `min` and `max`. With `min > max` it saturates to `max`.
            method [const] clamp(min: Self, max: Self) -> Self [checked_clamp saturating_clamp wrapping_clamp]
                { Choice, |x| x.max(min).min(max) } [];
            /// The smallest whole number that is not below `self`.
            method [const] ceil() -> Self [checked_ceil saturating_ceil wrapping_ceil]
                { Stepped(0.0), |x| if fract(x) > 0.0 { trunc(x) + 1.0 } else { trunc(x) } } [Real ComplexField];
            /// The nearest whole number, halves away from zero.
            method [const] round() -> Self [checked_round saturating_round wrapping_round]
                { Stepped(0.0), |x| trunc(x) + trunc(2.0 * fract(x)) } [Real ComplexField];
            /// The nearest whole number, halves to the even one.
            method [const] round_ties_even() -> Self [checked_round_ties_even saturating_round_ties_even wrapping_round_ties_even]
                { Stepped(0.0), |x| if fract(x).abs() == 0.5 { 2.0 * round(x / 2.0) } else { round(x) } } [];
            /// The whole number `n` with `self = n * rhs + self.rem_euclid(rhs)`.
            method [const] div_euclid(rhs: Self) -> Self [checked_div_euclid saturating_div_euclid wrapping_div_euclid]
                { Stepped(0.0), |x| round((x - rem_euclid(x, rhs)) / rhs) } [];
            /// The remainder in `0..|rhs|`. A zero `rhs` saturates to 0.
            method [const] rem_euclid(rhs: Self) -> Self [checked_rem_euclid saturating_rem_euclid wrapping_rem_euclid]
                { Stepped(0.0), |x| if x % rhs < 0.0 { x % rhs + rhs.abs() } else { x % rhs } } [];
            /// `self * a + b`, rounded once. Only the sum has to fit.
            method [const] mul_add(a: Self, b: Self) -> Self [checked_mul_add saturating_mul_add wrapping_mul_add]
                { Plain, |x| x * a + b } [Real ComplexField];
            /// `1 / self`.
            method [const] recip() -> Self [checked_recip saturating_recip wrapping_recip]
                { Plain, |x| 1.0 / x } [Real ComplexField];
            /// The square root. A negative number saturates to 0.
            method [const] sqrt() -> Self [checked_sqrt saturating_sqrt wrapping_sqrt]
                { Plain, |x| const_sqrt(x) } [Real ComplexField];
            /// Radians to degrees.
            method [const] to_degrees() -> Self [checked_to_degrees saturating_to_degrees wrapping_to_degrees]
                { Plain, |x| x.to_degrees() } [Real];
            /// Degrees to radians.
            method [const] to_radians() -> Self [checked_to_radians saturating_to_radians wrapping_to_radians]
                { Plain, |x| x.to_radians() } [Real];

            /// The sine of an angle in radians.
            method [] sin() -> Self [checked_sin saturating_sin wrapping_sin]
                { Plain, |x| x.sin() } [Real ComplexField];
            /// The cosine of an angle in radians.
            method [] cos() -> Self [checked_cos saturating_cos wrapping_cos]
                { Plain, |x| x.cos() } [Real ComplexField];
            /// The sine and the cosine of an angle in radians.
            method [] sin_cos() -> (Self, Self) [checked_sin_cos saturating_sin_cos wrapping_sin_cos]
                {} [Real ComplexField];
            /// The tangent of an angle in radians.
            method [] tan() -> Self [checked_tan saturating_tan wrapping_tan]
                { Plain, |x| x.tan() } [Real ComplexField];
            /// The arcsine, in `-π/2..=π/2`. Outside `-1..=1` it saturates to the nearer end.
            method [] asin() -> Self [checked_asin saturating_asin wrapping_asin]
                { Plain, |x| x.asin() } [Real ComplexField];
            /// The arccosine, in `0..=π`. Outside `-1..=1` it saturates to the nearer end.
            method [] acos() -> Self [checked_acos saturating_acos wrapping_acos]
                { Plain, |x| x.acos() } [Real ComplexField];
            /// The arctangent, in `-π/2..=π/2`.
            method [] atan() -> Self [checked_atan saturating_atan wrapping_atan]
                { Plain, |x| x.atan() } [Real ComplexField];
            /// The angle of the point `(x, self)`, in `-π..=π`. The origin's is 0.
            method [] atan2(x: Self) -> Self [checked_atan2 saturating_atan2 wrapping_atan2]
                { Stepped(6.0), |y| (y + 0.0).atan2(x + 0.0) } [Real RealField];
            /// `e^self`.
            method [] exp() -> Self [checked_exp saturating_exp wrapping_exp]
                { Plain, |x| x.exp() } [Real ComplexField];
            /// `2^self`.
            method [] exp2() -> Self [checked_exp2 saturating_exp2 wrapping_exp2]
                { Plain, |x| x.exp2() } [Real ComplexField];
            /// `e^self - 1`.
            method [] exp_m1() -> Self [checked_exp_m1 saturating_exp_m1 wrapping_exp_m1]
                { Plain, |x| x.exp_m1() } [Real ComplexField];
            /// The natural logarithm. Zero and below saturate to `MIN`.
            method [] ln() -> Self [checked_ln saturating_ln wrapping_ln]
                { Plain, |x| x.ln() } [Real ComplexField];
            /// `ln(1 + self)`. −1 and below saturate to `MIN`.
            method [] ln_1p() -> Self [checked_ln_1p saturating_ln_1p wrapping_ln_1p]
                { Plain, |x| x.ln_1p() } [Real ComplexField];
            /// The logarithm to base 2. Zero and below saturate to `MIN`.
            method [] log2() -> Self [checked_log2 saturating_log2 wrapping_log2]
                { Plain, |x| x.log2() } [Real ComplexField];
            /// The logarithm to base 10. Zero and below saturate to `MIN`.
            method [] log10() -> Self [checked_log10 saturating_log10 wrapping_log10]
                { Plain, |x| x.log10() } [Real ComplexField];
            /// `ln self / ln base`, rounded once. It saturates as that quotient would, with the
            /// logarithm of zero and below taken as −∞, and `∞ / ∞` as 0.
            method [] log(base: Self) -> Self [checked_log saturating_log wrapping_log]
                { Plain, |x| x.log(base) } [Real ComplexField];
            /// `self^n`, rounded once. `0^0` is 1, and 0 to a negative power saturates to `MAX`.
            method [] powi(n: i32) -> Self [checked_powi saturating_powi wrapping_powi]
                { Scaling, |x| x.powf(n) } [Real ComplexField];
            /// `self^n`, as `powi` for a whole `n`. Otherwise a negative `self` saturates to 0.
            method [] powf(n: Self) -> Self [checked_powf saturating_powf wrapping_powf]
                { Scaling, |x| x.powf(n) } [Real ComplexField];
            /// The cube root.
            method [] cbrt() -> Self [checked_cbrt saturating_cbrt wrapping_cbrt]
                { Plain, |x| x.cbrt() } [Real ComplexField];
            /// `√(self² + other²)`. Only the result has to fit.
            method [] hypot(other: Self) -> Self [checked_hypot saturating_hypot wrapping_hypot]
                { Plain, |x| x.hypot(other) } [Real ComplexField];
            /// The hyperbolic sine.
            method [] sinh() -> Self [checked_sinh saturating_sinh wrapping_sinh]
                { Plain, |x| x.sinh() } [Real ComplexField];
            /// The hyperbolic cosine.
            method [] cosh() -> Self [checked_cosh saturating_cosh wrapping_cosh]
                { Plain, |x| x.cosh() } [Real ComplexField];
            /// The hyperbolic tangent.
            method [] tanh() -> Self [checked_tanh saturating_tanh wrapping_tanh]
                { Plain, |x| x.tanh() } [Real ComplexField];
            /// The inverse hyperbolic sine.
            method [] asinh() -> Self [checked_asinh saturating_asinh wrapping_asinh]
                { Plain, |x| x.asinh() } [Real ComplexField];
            /// The inverse hyperbolic cosine. Below 1 it saturates to 0.
            method [] acosh() -> Self [checked_acosh saturating_acosh wrapping_acosh]
                { Plain, |x| x.acosh() } [Real ComplexField];
            /// The inverse hyperbolic tangent. From ±1 outward it saturates to `MAX` or `MIN`.
            method [] atanh() -> Self [checked_atanh saturating_atanh wrapping_atanh]
                { Plain, |x| x.atanh() } [Real ComplexField];

            /// `self + (to - self) * t`, rounded once. Only the result has to fit.
            extension [const] lerp(to: Self, t: Self) -> Self [checked_lerp saturating_lerp wrapping_lerp]
                { Plain, |x| x + (to - x) * t } [];
            /// `1 / √self`, rounded once. Zero and below saturate to `MAX`.
            extension [] rsqrt() -> Self [checked_rsqrt saturating_rsqrt wrapping_rsqrt]
                { Plain, |x| x.sqrt().recip() } [];
            /// `1 / √self` within a relative 2.5e-6 plus half a step, from two multiplications.
            /// Zero and below saturate to `MAX`.
            extension [] fast_rsqrt() -> Self [checked_fast_rsqrt saturating_fast_rsqrt wrapping_fast_rsqrt]
                { Plain, |x| rsqrt(x) } [];
            /// The sine of an angle in turns: `sin(2π·self)`.
            extension [] sin_turns() -> Self [checked_sin_turns saturating_sin_turns wrapping_sin_turns]
                { Plain, |x| sin_of_quarters(4.0 * x) } [];
            /// The cosine of an angle in turns: `cos(2π·self)`.
            extension [] cos_turns() -> Self [checked_cos_turns saturating_cos_turns wrapping_cos_turns]
                { Plain, |x| sin_turns(fract(x) + 0.25) } [];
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
            [$($form:ident)*] $shadow:tt $traits:tt;
    )*) => {
        &[$(Operation {
            name: stringify!($name),
            reach: rows!(@reach $reach),
            arguments: &[$(stringify!($ty)),*],
            result: stringify!($out),
            can_fail: !<[&str]>::is_empty(&[$(stringify!($form)),*]),
        }),*]
    };
}

/// The list, as values.
pub const OPERATIONS: &[Operation] = for_each_operation!(rows);

#[cfg(test)]
mod tests {
    macro_rules! names {
        ($(
            $(#[$doc:meta])* $reach:ident $constness:tt $name:ident $arguments:tt -> $out:tt
                [$($form:ident)*] $shadow:tt $traits:tt;
        )*) => {
            &[$((stringify!($name), &[$(stringify!($form)),*])),*]
        };
    }

    #[test]
    fn policy_forms_are_named_after_their_row() {
        let rows: &[(&str, &[&str])] = for_each_operation!(names);
        for (name, forms) in rows.iter().filter(|(_, forms)| !forms.is_empty()) {
            let policies = forms.iter().map(|form| form.strip_suffix(name));
            assert!(policies.eq(["checked_", "saturating_", "wrapping_"].map(Some)), "{forms:?}");
        }
    }
}
