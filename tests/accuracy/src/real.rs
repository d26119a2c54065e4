//! The functions of real numbers. An `f64` settles a result unless it is close to a rounding
//! boundary; MPFR settles the rest.

use std::f64::consts::TAU;

use crate::{Arguments, Format, RawValues, Results};

/// How far the `f64` formulas may be off, relative to the result or to 1: some 60 units in the last
/// place, where a C library's functions stay within 3.
pub const TOLERANCE: f64 = 1.0 / (1u64 << 46) as f64;

/// A function, by a formula in each of the two references.
pub struct Function {
    /// The name of its method.
    pub name: &'static str,
    /// The number of its arguments.
    pub arity: usize,
    /// Where the first argument is held to; poles at the ends show as infinities.
    domain: (f64, f64),
    double: fn(f64, f64) -> f64,
    #[cfg(feature = "mpfr")]
    precise: fn(rug::Float, rug::Float) -> rug::Float,
}

const ALL: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
const POSITIVE: (f64, f64) = (0.0, f64::INFINITY);
const UNIT: (f64, f64) = (-1.0, 1.0);

macro_rules! functions {
    ($($name:ident($x:ident $(, $y:ident)?) in $domain:expr => $double:expr $(, $precise:expr)?;)*) => {
        /// Every function that is not [exact](crate::exact) arithmetic, and `sqrt` again.
        pub static FUNCTIONS: &[Function] = &[$(Function {
            name: stringify!($name),
            arity: [stringify!($x) $(, stringify!($y))?].len(),
            domain: $domain,
            double: |$x, _second| { $(let $y = _second;)? $double },
            #[cfg(feature = "mpfr")]
            precise: |$x, _second| { $(let $y = _second;)? functions!(@last $double $(, $precise)?) },
        }),*];
    };
    (@last $double:expr) => { $double };
    (@last $double:expr, $precise:expr) => { $precise };
}

functions! {
    sin(x) in ALL => x.sin();
    cos(x) in ALL => x.cos();
    atan(x) in ALL => x.atan();
    exp(x) in ALL => x.exp();
    ln(x) in POSITIVE => x.ln();
    sqrt(x) in POSITIVE => x.sqrt();
    tan(x) in ALL => x.tan();
    asin(x) in UNIT => x.asin();
    acos(x) in UNIT => x.acos();
    exp2(x) in ALL => x.exp2();
    exp_m1(x) in ALL => x.exp_m1();
    ln_1p(x) in (-1.0, f64::INFINITY) => x.ln_1p();
    log2(x) in POSITIVE => x.log2();
    log10(x) in POSITIVE => x.log10();
    cbrt(x) in ALL => x.cbrt();
    rsqrt(x) in POSITIVE => x.sqrt().recip();
    sinh(x) in ALL => x.sinh();
    cosh(x) in ALL => x.cosh();
    tanh(x) in ALL => x.tanh();
    asinh(x) in ALL => x.asinh();
    // The standard library's formulas for these two cancel near the ends of the domain.
    acosh(x) in (1.0, f64::INFINITY) => (x - 1.0 + ((x - 1.0) * (x + 1.0)).sqrt()).ln_1p(), x.acosh();
    atanh(x) in UNIT => (x.ln_1p() - (-x).ln_1p()) / 2.0, x.atanh();
    to_degrees(x) in ALL => x.to_degrees(), x * 180 / mpfr::pi();
    to_radians(x) in ALL => x.to_radians(), x * mpfr::pi() / 180;
    sin_turns(x) in ALL => (x.fract() * TAU).sin(), (x * 2u8 * mpfr::pi()).sin();
    cos_turns(x) in ALL => (x.fract() * TAU).cos(), (x * 2u8 * mpfr::pi()).cos();
    atan2(y, x) in ALL => y.atan2(x), y.atan2(&x);
    log(x, base) in POSITIVE => x.ln() / base.max(0.0).ln(), x.ln() / base.max(&rug::Float::new(2)).ln();
    powf(x, y) in ALL => x.powf(y), rug::ops::Pow::pow(x, y);
    powi(x, n) in ALL => x.powf(n), rug::ops::Pow::pow(x, n);
}

impl Function {
    /// The function called `name`.
    pub fn named(name: &str) -> &'static Self {
        FUNCTIONS.iter().find(|function| function.name == name).expect("a known function")
    }

    /// Its value by MPFR, which is NaN outside the domain.
    #[cfg(feature = "mpfr")]
    pub fn precisely(&self, x: rug::Float, y: rug::Float) -> rug::Float {
        (self.precise)(x, y)
    }

    /// The `f64` result in steps, unrounded.
    #[inline]
    pub fn steps(&self, format: Format, arguments: Arguments) -> f64 {
        let [x, y] =
            [0, 1].map(|i| arguments[i] as f64 / (1u64 << self.fraction_bits(format)[i]) as f64);
        (self.double)(x.clamp(self.domain.0, self.domain.1), y) * format.scale()
    }

    /// What the function must give. Without the feature `mpfr`, `None` where `f64` cannot tell.
    pub fn expected(&self, format: Format, arguments: Arguments) -> Option<Results> {
        let settled = self.by_double(format, arguments);
        #[cfg(feature = "mpfr")]
        let settled = settled.or_else(|| Some(mpfr::settle(self, format, arguments)));
        settled
    }

    /// What the function must give, where `f64` can tell.
    #[inline]
    pub fn by_double(&self, format: Format, arguments: Arguments) -> Option<Results> {
        let inexact = |&raw: &i64| raw as f64 as i128 != i128::from(raw);
        if format.width() == 64 && arguments[..self.arity].iter().any(inexact) {
            return None;
        }
        let steps = self.steps(format, arguments);
        if !steps.is_finite() || steps.abs() > 2.0 * format.highest() as f64 + 4.0 {
            return Some(Results::saturated(steps as i128, format).failing_if(true));
        }
        let nearest = steps.round();
        let clear = 0.5 - (steps - nearest).abs() > TOLERANCE * steps.abs().max(format.scale());
        clear.then(|| {
            Results::saturated((nearest as i64).into(), format)
                .failing_if(self.is_undefined(format, arguments.map(i128::from)))
        })
    }

    /// The exponent of `powi` is an integer.
    #[inline]
    fn fraction_bits(&self, format: Format) -> [u32; 2] {
        [
            format.frac_bits,
            if self.arity == 2 && self.name == "powi" { 0 } else { format.frac_bits },
        ]
    }

    #[inline]
    fn is_undefined(&self, format: Format, [x, y, _]: [i128; 3]) -> bool {
        let outside =
            |end: f64| end.is_finite().then(|| x.cmp(&(i128::from(end as i8) << format.frac_bits)));
        outside(self.domain.0).is_some_and(|side| side.is_lt())
            || outside(self.domain.1).is_some_and(|side| side.is_gt())
            || (self.arity == 2 && self.name == "log" && y <= 0)
    }
}

/// The reference that settles every result.
#[cfg(feature = "mpfr")]
pub mod mpfr {
    use rug::Float;

    use super::Function;
    use crate::{Arguments, Format, Results};

    const PRECISION: u32 = 512;

    /// π.
    pub fn pi() -> Float {
        Float::with_val(PRECISION, rug::float::Constant::Pi)
    }

    /// An integer, exactly.
    pub fn float(value: i128) -> Float {
        Float::with_val(PRECISION, value)
    }

    fn steps(function: &Function, format: Format, arguments: [i128; 3]) -> Float {
        let [x, y] = [0, 1].map(|i| float(arguments[i]) >> function.fraction_bits(format)[i]);
        let result = (function.precise)(x.clamp(&function.domain.0, &function.domain.1), y);
        // Dropping the last bits turns a tie that `log` reached by two roundings back into a tie.
        Float::with_val(PRECISION - 64, result << format.frac_bits)
    }

    /// How many steps the result is from a rounding boundary, within 2^-90. One that overflows is 1 away.
    pub fn distance_from_boundary(
        function: &Function,
        format: Format,
        arguments: Arguments,
    ) -> f64 {
        let [x, y] = [0, 1].map(|i| Float::with_val(128, arguments[i]) >> format.frac_bits);
        let size = ((function.precise)(x, y) << format.frac_bits).abs();
        if size < (1u64 << (format.width() - 1)) + 1 {
            (size.fract() - 0.5f64).abs().to_f64()
        } else {
            1.0
        }
    }

    /// The result in steps of 64.64, unrounded.
    pub fn long_steps(function: &Function, arguments: [i128; 3]) -> Float {
        steps(function, Format::LONG, arguments)
    }

    /// What `function` must give in 64.64.
    pub fn settle_long(function: &Function, arguments: [i128; 3]) -> Results<i128> {
        rounded(function, Format::LONG, arguments)
    }

    pub(super) fn settle(function: &Function, format: Format, arguments: Arguments) -> Results {
        let Results { fails, saturating, .. } =
            rounded(function, format, arguments.map(i128::from));
        Results::saturated(saturating, format).failing_if(fails)
    }

    /// The result, held to 128 bits.
    fn rounded(function: &Function, format: Format, arguments: [i128; 3]) -> Results<i128> {
        let steps = steps(function, format, arguments);
        let (fails, raw) = if steps.is_nan() {
            (true, 0)
        } else {
            let limit = if steps.is_sign_negative() { i128::MIN } else { i128::MAX };
            let raw = steps.clamp(&-1e40, &1e40).to_integer().and_then(|steps| steps.to_i128());
            (raw.is_none() || function.is_undefined(format, arguments), raw.unwrap_or(limit))
        };
        Results { fails, saturating: raw, wrapping: raw }
    }
}
