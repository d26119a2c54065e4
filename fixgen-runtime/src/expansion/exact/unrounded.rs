//! The forms of a value that has yet to be rounded, and the operators between them.

use super::written::Written;
use crate::expansion::site::Site;
use crate::expansion::symbols::Operator;
use crate::kernel::exact::{Ratio, Rounding};
use crate::number::{Accumulator, ops};
use crate::profile::{Ending, Trace};
use crate::word::{Kind, Natural, Primitive, Word, bits};
use crate::{Fixed, Number};

/// The operation that gave a value: it says how that is rounded, and is blamed if it does not fit.
#[derive(Clone, Copy)]
pub(super) struct Last {
    pub(super) operation: &'static str,
    pub(super) rounding: Rounding,
}

impl Last {
    #[inline(always)]
    const fn of<Op: Operator>() -> Self {
        let (operation, truncation) = match Op::SYMBOL {
            '+' => ("add", Rounding::Nearest),
            '-' => ("sub", Rounding::Nearest),
            '*' => ("mul", Rounding::Down),
            '/' => ("div", Rounding::TowardZero),
            _ => ("neg", Rounding::Nearest),
        };
        Self { operation, rounding: if Op::TRUNCATE { truncation } else { Rounding::Nearest } }
    }
}

/// A value in the format `Q`. A ratio has `N` words above the line, and as many below.
#[derive(Clone, Copy)]
pub(super) enum Unrounded<Q: Number, const N: usize> {
    Number(Q),
    /// A constant, and the number that stands for it where it is not taken exactly.
    Constant(Q, Written),
    Sum(Accumulator<Q>, Last),
    Ratio(Ratio<N>, Trace, Last),
}

impl<Q: Number + Primitive, const N: usize> Unrounded<Q, N> {
    #[inline(always)]
    pub(super) const fn new(number: Q, written: Option<Written>) -> Self {
        match written {
            Some(written) if written.is_value_of(number) => Self::Constant(number, written),
            _ => Self::Number(number),
        }
    }
}

impl<I: Word, const F: u32, K: Kind, const N: usize> Unrounded<Fixed<I, F, K>, N> {
    /// `value as f32`, if that is an integer that must be taken exactly: because the whole chain
    /// `is_exact`, or because it would be an infinity.
    #[inline(always)]
    pub(super) const fn integer<T: Primitive>(value: T, is_exact: bool) -> Option<Self> {
        let is_negative = T::SIGNED && bits(value) < 0;
        let size = if is_negative { bits(value).unsigned_abs() } else { bits(value) as u128 };
        let largest = (Fixed::<I, F, K>::MAX.long() >> F) as u128;
        if T::FORMAT.is_some() || N == 0 || !(is_exact || K::IS_EXTENDED && size > largest) {
            return None;
        }
        let ratio = Ratio::new(is_negative, Natural::new(size, 8 * T::SIZE as u32), 0);
        let last = Last { operation: "from_int", rounding: Rounding::Nearest };
        Some(Self::Ratio(ratio, Trace::of(value), last))
    }

    #[inline(always)]
    pub(super) const fn is_ratio(&self) -> bool {
        matches!(self, Self::Ratio(..))
    }

    #[inline(always)]
    pub(super) const fn is_sum(&self) -> bool {
        matches!(self, Self::Sum(..))
    }

    /// The infinity or the NaN that it is, if any.
    #[inline(always)]
    pub(super) const fn special(self) -> Option<Fixed<I, F, K>> {
        match self {
            Self::Number(number) if K::IS_EXTENDED && !number.scaled().is_finite() => Some(number),
            Self::Sum(sum, _) => sum.special(),
            _ => None,
        }
    }

    /// Its [token](Accumulator::token).
    #[inline(always)]
    pub(super) const fn token(self) -> Fixed<I, F, K> {
        match self.special() {
            Some(special) => special,
            None => Fixed::wrap(self.ratio().sign() as i64),
        }
    }

    /// Its value, unless it is special.
    #[inline(always)]
    pub(super) const fn ratio(self) -> Ratio<N> {
        match self {
            Self::Number(number) => Ratio::of(number.scaled()),
            Self::Constant(_, written) => written.ratio(),
            Self::Sum(sum, _) => sum.total().ratio(),
            Self::Ratio(ratio, ..) => ratio,
        }
    }

    #[inline(always)]
    pub(super) const fn trace(self) -> Trace {
        match self {
            Self::Number(number) => Trace::of(number),
            Self::Constant(_, Written { is_negative, numerator, denominator, exponent, .. }) => {
                Trace::of_constant(is_negative, [numerator, denominator], exponent)
            }
            Self::Sum(sum, _) => sum.trace(),
            Self::Ratio(_, trace, _) => trace,
        }
    }

    /// How a sum with this term is rounded, if the others ask for `rounding`.
    #[inline(always)]
    pub(super) const fn rounding_or(&self, rounding: Rounding) -> Rounding {
        match self {
            Self::Sum(_, Last { rounding: Rounding::Down, .. }) => Rounding::Down,
            _ => rounding,
        }
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// The number for `value`, under the policy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) const fn number<const N: usize>(
        &mut self,
        value: Unrounded<Fixed<I, F, K>, N>,
    ) -> Fixed<I, F, K> {
        let outcome = match value {
            Unrounded::Number(number) | Unrounded::Constant(number, _) => return number,
            Unrounded::Sum(sum, last) => sum.rounded(last.operation, last.rounding),
            Unrounded::Ratio(ratio, trace, last) if const { N > 0 } => {
                let outcome = ratio.rounded::<I, F>(last.operation, last.rounding).fitted();
                trace.observed(Ending::Product, outcome)
            }
            Unrounded::Ratio(..) => unreachable!(),
        };
        self.again().resolve(outcome)
    }

    /// `value` as a term of a sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) const fn term<const N: usize>(
        &mut self,
        value: Unrounded<Fixed<I, F, K>, N>,
    ) -> Accumulator<Fixed<I, F, K>> {
        match value {
            Unrounded::Sum(sum, _) => sum,
            _ => Accumulator::new(self.number(value)),
        }
    }

    /// `a op b`, or `-a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) const fn joined<Op: Operator, const N: usize, const IS_EXACT: bool>(
        &mut self,
        op: Op,
        a: Unrounded<Fixed<I, F, K>, N>,
        b: Unrounded<Fixed<I, F, K>, N>,
    ) -> Unrounded<Fixed<I, F, K>, N> {
        if const { N > 0 } && (IS_EXACT || a.is_ratio() || b.is_ratio()) {
            self.chained::<Op, N>(a, b)
        } else if const { Op::FUSES } {
            self.fused::<Op, N>(a, b)
        } else {
            let (a, b) = (self.number(a), self.number(b));
            Unrounded::Number(self.again().operate(op, a, b))
        }
    }

    /// `*place op= b`. Under the fallible policy, a failure leaves the place as it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) const fn update_exactly<Op: Operator, const N: usize, const IS_EXACT: bool>(
        &mut self,
        op: Op,
        place: &mut Fixed<I, F, K>,
        b: Unrounded<Fixed<I, F, K>, N>,
    ) {
        let exact = self.joined::<Op, N, IS_EXACT>(op, Unrounded::Number(*place), b);
        let rounded = self.number(exact);
        if !self.has_failed() {
            *place = rounded;
        }
    }

    /// The next link of an exact chain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    const fn chained<Op: Operator, const N: usize>(
        &mut self,
        a: Unrounded<Fixed<I, F, K>, N>,
        b: Unrounded<Fixed<I, F, K>, N>,
    ) -> Unrounded<Fixed<I, F, K>, N> {
        let trace = a.trace().joined(Op::SYMBOL, b.trace());
        let is_special = a.special().is_some() || b.special().is_some();
        if is_special || Op::SYMBOL == '/' && b.ratio().sign() == 0 {
            let outcome = match Op::SYMBOL {
                '*' => ops::mul(a.token(), b.token()),
                '/' => ops::div(a.token(), b.token()),
                _ => ops::neg(a.token()),
            };
            return Unrounded::Number(
                self.again().resolve(trace.observed(Ending::Product, outcome)),
            );
        }
        let ratio = match Op::SYMBOL {
            '*' => a.ratio().times(b.ratio()),
            '/' => a.ratio().over(b.ratio()),
            _ => a.ratio().negated(),
        };
        Unrounded::Ratio(ratio, trace, Last::of::<Op>())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    const fn fused<Op: Operator, const N: usize>(
        &mut self,
        a: Unrounded<Fixed<I, F, K>, N>,
        b: Unrounded<Fixed<I, F, K>, N>,
    ) -> Unrounded<Fixed<I, F, K>, N> {
        let last = Last::of::<Op>();
        let sum = match const { Op::SYMBOL } {
            '*' => {
                return Unrounded::Sum(Accumulator::product(self.number(a), self.number(b)), last);
            }
            '/' => {
                let quotient = self.term(a).quotient(self.term(b), last.rounding);
                return Unrounded::Number(self.again().resolve(quotient));
            }
            '+' => self.term(a).plus(self.term(b)),
            '-' => self.term(a).minus(self.term(b)),
            _ => Accumulator::<Fixed<I, F, K>>::ZERO.minus(self.term(a)),
        };
        Unrounded::Sum(sum, Last { rounding: a.rounding_or(b.rounding_or(last.rounding)), ..last })
    }
}
