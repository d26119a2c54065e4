//! The forms of a value that has yet to be rounded, and the operators between them.

use super::written::Constant;
use crate::expansion::site::Site;
use crate::expansion::symbols::Operator;
use crate::kernel::exact::{Ratio, Rounding};
use crate::number::{Accumulator, ops};
use crate::profile::{Ending, Trace};
use crate::word::{Kind, Natural, Primitive, Word, bits};
use crate::{Fixed, Number};

/// The operation that gave a value: it says how that is rounded, and is blamed if it does not fit.
#[derive(Clone, Copy)]
struct Last {
    operation: &'static str,
    rounding: Rounding,
}

impl Last {
    const CAST: Self = Self { operation: "from_int", rounding: Rounding::Nearest };

    #[cfg_attr(not(debug_assertions), inline(always))]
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

/// A value in the format `Q`: a number, a sum or a ratio. A constant is both a ratio and the number that
/// stands for it. A ratio has `N` words above the line, and as many below.
///
/// As an `enum`, its forms would share memory, and the compiler could no longer keep them in registers.
#[derive(Clone, Copy)]
pub(super) struct Unrounded<Q: Number, const N: usize> {
    pub(super) number: Option<Q>,
    pub(super) sum: Option<Accumulator<Q>>,
    ratio: Option<(Ratio<N>, Trace)>,
    last: Last,
}

impl<Q: Number + Primitive, const N: usize> Unrounded<Q, N> {
    const NONE: Self = Self { number: None, sum: None, ratio: None, last: Last::CAST };

    /// A `number`, which may stand for a `constant`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn new(number: Q, constant: Option<Constant<N>>) -> Self {
        let ratio = match constant {
            Some(constant) if constant.is_value_of(number) => {
                Some((constant.ratio, constant.trace))
            }
            _ => None,
        };
        Self { number: Some(number), ratio, ..Self::NONE }
    }

    /// The same sum with other room, if it is a sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn as_sum<const M: usize>(self) -> Option<Unrounded<Q, M>> {
        let Self { sum, last, .. } = self;
        if sum.is_some() { Some(Unrounded { sum, last, ..Unrounded::NONE }) } else { None }
    }
}

impl<I: Word, const F: u32, K: Kind, const N: usize> Unrounded<Fixed<I, F, K>, N> {
    /// `value as f32`, if that is an integer that must be taken exactly: because the whole chain
    /// `is_exact`, or because it would be an infinity.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn integer<T: Primitive>(value: T, is_exact: bool) -> Option<Self> {
        let is_negative = T::SIGNED && bits(value) < 0;
        let size = if is_negative { bits(value).unsigned_abs() } else { bits(value) as u128 };
        let largest = (Fixed::<I, F, K>::MAX.long() >> F) as u128;
        if T::FORMAT.is_some() || N == 0 || !(is_exact || K::IS_EXTENDED && size > largest) {
            return None;
        }
        let ratio = Ratio::new(is_negative, Natural::new(size, 8 * T::SIZE as u32), 0);
        Some(Self { ratio: Some((ratio, Trace::of(value))), ..Self::NONE })
    }

    /// Whether it is part of a chain that is exact.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn is_link(&self) -> bool {
        self.ratio.is_some() && self.number.is_none()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn is_constant(&self) -> bool {
        self.ratio.is_some() && self.number.is_some()
    }

    /// The number that it is, unless it is any more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn as_number(&self) -> Option<Fixed<I, F, K>> {
        if self.ratio.is_none() { self.number } else { None }
    }

    /// The infinity or the NaN that it is, if any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn special(self) -> Option<Fixed<I, F, K>> {
        match (self.as_number(), self.sum) {
            (Some(number), _) if K::IS_EXTENDED && !number.scaled().is_finite() => Some(number),
            (_, Some(sum)) => sum.special(),
            _ => None,
        }
    }

    /// Its [token](Accumulator::token).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn token(self) -> Fixed<I, F, K> {
        match self.special() {
            Some(special) => special,
            None => Fixed::wrap(self.ratio().sign() as i64),
        }
    }

    /// Its value, unless it is special.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn ratio(self) -> Ratio<N> {
        match self {
            Self { ratio: Some((ratio, _)), .. } => ratio,
            Self { sum: Some(sum), .. } => sum.total().ratio(),
            Self { number, .. } => Ratio::of(number.unwrap().scaled()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn trace(self) -> Trace {
        match self {
            Self { ratio: Some((_, trace)), .. } => trace,
            Self { sum: Some(sum), .. } => sum.trace(),
            Self { number, .. } => Trace::of(number.unwrap()),
        }
    }

    /// How a sum with this term is rounded, if the others ask for `rounding`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn rounding_or(&self, rounding: Rounding) -> Rounding {
        match self.last.rounding {
            Rounding::Down if self.sum.is_some() => Rounding::Down,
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
        let Last { operation, rounding } = value.last;
        let outcome = match value {
            Unrounded { number: Some(number), .. } => return number,
            Unrounded { sum: Some(sum), .. } => sum.rounded(operation, rounding),
            Unrounded { ratio: Some((ratio, trace)), .. } if const { N > 0 } => {
                trace.observed(Ending::Product, ratio.rounded::<I, F>(operation, rounding).fitted())
            }
            _ => unreachable!(),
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
        match value.sum {
            Some(sum) => sum,
            None => Accumulator::new(self.number(value)),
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
        if const { N > 0 } && (IS_EXACT || a.is_link() || b.is_link()) {
            self.chained::<Op, N>(a, b)
        } else if const { Op::FUSES } {
            self.fused::<Op, N>(a, b)
        } else {
            let (a, b) = (self.number(a), self.number(b));
            Unrounded::new(self.again().operate(op, a, b), None)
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
        let exact = self.joined::<Op, N, IS_EXACT>(op, Unrounded::new(*place, None), b);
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
            let number = self.again().resolve(trace.observed(Ending::Product, outcome));
            return Unrounded::new(number, None);
        }
        let ratio = match Op::SYMBOL {
            '*' => a.ratio().times(b.ratio()),
            '/' => a.ratio().over(b.ratio()),
            _ => a.ratio().negated(),
        };
        Unrounded { ratio: Some((ratio, trace)), last: Last::of::<Op>(), ..Unrounded::NONE }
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
                let sum = Some(Accumulator::product(self.number(a), self.number(b)));
                return Unrounded { sum, last, ..Unrounded::NONE };
            }
            '/' => {
                let quotient = self.term(a).quotient(self.term(b), last.rounding);
                return Unrounded::new(self.again().resolve(quotient), None);
            }
            '+' => self.term(a).plus(self.term(b)),
            '-' => self.term(a).minus(self.term(b)),
            _ => Accumulator::<Fixed<I, F, K>>::ZERO.minus(self.term(a)),
        };
        let rounding = a.rounding_or(b.rounding_or(last.rounding));
        Unrounded { sum: Some(sum), last: Last { rounding, ..last }, ..Unrounded::NONE }
    }
}
