//! An exact constant, at any scale.

use super::shape::Shape;
use crate::constant::Value;

/// A number that is known when the code is compiled.
#[derive(Clone)]
pub struct Constant(pub(super) Value);

impl Constant {
    pub(super) fn whole(whole: i128) -> Self {
        Self(Value::from_decimal(&whole.to_string()).expect("an integer is a decimal"))
    }

    /// `self operator other`, unless that divides by zero.
    pub(super) fn combine(&self, operator: char, other: &Self) -> Option<Self> {
        self.0.combine(operator, &other.0).map(Self)
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64()
    }

    fn scaled(&self, power: i32) -> Value {
        self.0.times_power_of_two(power)
    }

    /// The nearest number of steps of `2^-frac`, held to 126 bits.
    pub fn steps(&self, frac: i32) -> i128 {
        let limit = num_bigint::BigInt::from(1i128 << 125);
        self.scaled(frac).steps(0).clamp(-&limit, limit).try_into().expect("it is clamped")
    }

    /// The numbers of steps just below and above it, which are equal if it is one.
    pub(super) fn neighbours(&self, frac: i32) -> (i128, i128) {
        let nearest = self.steps(frac);
        let rest = Self(self.scaled(frac))
            .combine('-', &Self::whole(nearest))
            .map_or(0.0, |rest| rest.to_f64());
        (nearest - i128::from(rest < 0.0), nearest + i128::from(rest > 0.0))
    }

    /// It as an odd integer of up to 62 bits and a scale, if it is that.
    pub fn exactly(&self) -> Option<Shape> {
        let fraction = self.0.fraction();
        let size = i64::try_from(&fraction.numerator).ok().filter(|size| size >> 61 == 0)?;
        let steps = if fraction.is_negative { -size } else { size }.into();
        let frac = if size == 0 { 0 } else { -fraction.exponent };
        (fraction.denominator.bits() == 1 && frac.abs() <= 96).then_some(Shape {
            frac,
            low: steps,
            high: steps,
        })
    }
}
