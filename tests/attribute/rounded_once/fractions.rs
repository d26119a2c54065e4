//! The reference: source text evaluated in exact fractions, and seeded operands to try it on.

use std::cmp::Ordering;

use fixgen::ErrorKind;
use num_bigint::{BigInt, Sign};
use syn::{BinOp, Expr, Lit};

/// A format, as the tests need to know it.
#[derive(Clone, Copy)]
pub struct Format {
    pub bits: u32,
    pub frac_bits: u32,
    pub is_extended: bool,
}

/// How a result becomes a raw value.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub wraps: bool,
    pub fails: bool,
    pub truncates: bool,
}

#[derive(Clone, Debug)]
pub enum Exact {
    /// A numerator, and a denominator that is positive.
    Fraction(BigInt, BigInt),
    /// An infinity or NaN.
    Special(f64),
    /// The square root of a fraction that is not negative.
    Root(BigInt, BigInt),
    Failure(ErrorKind),
}

impl Format {
    fn max(self) -> i128 {
        i128::MAX >> (128 - self.bits)
    }

    pub fn value(self, raw: i128) -> Exact {
        match raw {
            _ if !self.is_extended || raw.unsigned_abs() < self.max() as u128 => {
                Exact::Fraction(raw.into(), BigInt::from(1) << self.frac_bits)
            }
            _ if raw == !self.max() => Exact::Special(f64::NAN),
            _ => Exact::Special(f64::INFINITY * raw as f64),
        }
    }

    /// A raw value: an edge, one with few bits set, which makes ties, or one of any length.
    pub fn sample(self, rng: &mut fastrand::Rng) -> i128 {
        let (max, unused) = (self.max(), 128 - self.bits);
        match rng.u8(..8) {
            0 => [0, 1, -1, max, max - 1, -max, 1 - max, !max][rng.usize(..8)],
            1 | 2 => rng.i128(-15..16) << rng.u32(..self.bits - 4),
            3 => rng.i128(..) >> unused,
            _ => rng.i128(..) >> rng.u32(unused..128),
        }
    }

    /// The raw value for `exact`, or why there is none. With `truncates`, a quotient goes toward zero
    /// and all else down. Where a lenient policy hides a failure, it is `None`.
    pub fn rounded(
        self,
        exact: &Exact,
        way: Way,
        is_quotient: bool,
    ) -> Option<Result<i128, ErrorKind>> {
        let max = self.max();
        let steps = match exact {
            Exact::Failure(kind) => return way.fails.then_some(Err(*kind)),
            Exact::Special(special) if special.is_nan() => return Some(Ok(!max)),
            Exact::Special(special) => return Some(Ok(max * special.signum() as i128)),
            // The root of a whole number of squared steps is never a tie.
            Exact::Root(above, below) => {
                (((above << (2 * self.frac_bits + 2)) / below).sqrt() + 1) >> 1
            }
            Exact::Fraction(above, below) => {
                let above = above << self.frac_bits;
                let toward_zero = &above / below;
                let floor = &toward_zero - u8::from((&above % below).sign() == Sign::Minus);
                let twice_the_rest: BigInt = 2 * (above - &floor * below);
                match twice_the_rest.cmp(below) {
                    _ if way.truncates && is_quotient => toward_zero,
                    _ if way.truncates => floor,
                    Ordering::Less => floor,
                    Ordering::Equal => &floor + u8::from(floor.bit(0)),
                    Ordering::Greater => floor + 1,
                }
            }
        };
        let min = if self.is_extended { -max } else { !max };
        let nearest = steps.clone().clamp(min.into(), max.into());
        let steps = match () {
            _ if nearest == steps || self.is_extended => nearest,
            _ if way.fails => return Some(Err(ErrorKind::Overflow)),
            _ if way.wraps && !matches!(exact, Exact::Root(..)) => {
                ((steps - min) & ((BigInt::from(1) << self.bits) - 1)) + min
            }
            _ => nearest,
        };
        Some(Ok(steps.try_into().unwrap()))
    }

    /// The value of `expr`, whose variables `named` gives.
    pub fn evaluate(self, expr: &Expr, named: &impl Fn(&str) -> Exact) -> Exact {
        let value = |expr| self.evaluate(expr, named);
        match expr {
            Expr::Binary(binary) => {
                self.apply(value(&binary.left), &binary.op, value(&binary.right))
            }
            Expr::Cast(cast) => value(&cast.expr),
            Expr::Lit(syn::ExprLit { lit: Lit::Float(float), .. }) => {
                decimal(float.base10_digits())
            }
            Expr::MethodCall(call) if call.method == "sqrt" => match value(&call.receiver) {
                Exact::Fraction(above, below) if above.sign() != Sign::Minus => {
                    Exact::Root(above, below)
                }
                other if self.is_extended => Exact::Special(other.rough().sqrt()),
                _ => Exact::Failure(ErrorKind::Domain),
            },
            Expr::Paren(paren) => value(&paren.expr),
            Expr::Path(path) => named(&path.path.segments[0].ident.to_string()),
            Expr::Unary(unary) => self.apply(whole(0), &syn::parse_quote!(-), value(&unary.expr)),
            _ => panic!("the reference knows no such expression"),
        }
    }

    pub fn apply(self, a: Exact, op: &BinOp, b: Exact) -> Exact {
        use Exact::{Failure, Fraction, Special};
        let divides_by_zero = matches!(op, BinOp::Div(_)) && b.rough() == 0.0;
        match (&a, op, &b) {
            (Failure(kind), ..) | (.., Failure(kind)) => Failure(*kind),
            _ if divides_by_zero && !self.is_extended => Failure(ErrorKind::DivisionByZero),
            (Fraction(a, p), BinOp::Add(_), Fraction(b, q)) => Fraction(a * q + b * p, p * q),
            (Fraction(a, p), BinOp::Sub(_), Fraction(b, q)) => Fraction(a * q - b * p, p * q),
            (Fraction(a, p), BinOp::Mul(_), Fraction(b, q)) => Fraction(a * b, p * q),
            (Fraction(a, p), BinOp::Div(_), Fraction(b, q)) if !divides_by_zero => {
                Fraction(a * q * b, p * b * b)
            }
            _ => {
                let (a, b) = (a.rough(), b.rough());
                let result = match op {
                    BinOp::Add(_) => a + b,
                    BinOp::Sub(_) => a - b,
                    BinOp::Mul(_) => a * b,
                    _ => a / b,
                };
                if result == 0.0 { whole(0) } else { Special(result) }
            }
        }
    }
}

impl Exact {
    /// An `f64` that acts like it beside a special value.
    fn rough(&self) -> f64 {
        match self {
            Self::Fraction(above, _) => f64::from(above.sign().cmp(&Sign::NoSign) as i8),
            Self::Special(special) => *special,
            _ => f64::NAN,
        }
    }

    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Fraction(a, p), Self::Fraction(b, q)) => Some((a * q).cmp(&(b * p))),
            _ => self.rough().partial_cmp(&other.rough()),
        }
    }
}

pub fn whole(n: i128) -> Exact {
    Exact::Fraction(n.into(), 1.into())
}

fn decimal(text: &str) -> Exact {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let places = digits.split_once('.').map_or(0, |(_, after)| after.len() as i32);
    let exponent = exponent.parse::<i32>().unwrap() - places;
    let power = |exponent: i32| BigInt::from(10).pow(exponent.max(0) as u32);
    let digits: BigInt = digits.replace('.', "").parse().unwrap();
    Exact::Fraction(digits * power(exponent), power(-exponent))
}
