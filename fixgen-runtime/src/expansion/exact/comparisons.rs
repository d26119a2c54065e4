//! Comparisons of [parts](super::parts).

use super::beside::Beside;
use super::parts::{Pair, Part, Room};
use super::unrounded::Unrounded;
use crate::Fixed;
use crate::expansion::primitive::Arithmetic;
use crate::expansion::site::Site;
use crate::kernel::exact::Ratio;
use crate::number::order_of_tokens;
use crate::word::{Kind, Word, compare};

/// The operator that is number `WHICH` in `< <= > >= == !=`.
pub struct Relation<const WHICH: usize>;

/// Whether relation number `which` holds of operands with this `order`, or with none.
#[cfg_attr(not(debug_assertions), inline(always))]
const fn holds(which: usize, order: Option<i8>) -> bool {
    let Some(order) = order else { return which == 5 };
    match which {
        0 => order < 0,
        1 => order <= 0,
        2 => order > 0,
        3 => order >= 0,
        4 => order == 0,
        _ => order != 0,
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// Compares exactly what has yet to be rounded, and anything else by the `original` operator.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn compare<A, B, const WHICH: usize, const N: usize, const OF_A: bool, const OF_B: bool>(
        mut self,
        _: Room<N, true>,
        _: Relation<WHICH>,
        (Part(a), Part(b)): Pair<A, B, Fixed<I, F, K>, N, true, OF_A, OF_B>,
        original: impl FnOnce(A, B) -> bool,
    ) -> bool
    where
        A: Beside<Fixed<I, F, K>, OF_B>,
        B: Beside<Fixed<I, F, K>, OF_A>,
    {
        match (a.unrounded(), b.unrounded()) {
            (Some(a), Some(b)) if N > 0 || a.sum.is_some() || b.sum.is_some() => {
                self.relate::<WHICH, N>(a, b)
            }
            _ => original(self.value(a), self.value(b)),
        }
    }

    /// [`Self::compare`] in a constant.
    #[inline]
    #[track_caller]
    pub const fn const_compare<
        T,
        const WHICH: usize,
        const N: usize,
        const OF_A: bool,
        const OF_B: bool,
    >(
        mut self,
        _: Room<N, true>,
        _: Relation<WHICH>,
        (Part(a), Part(b)): Pair<T, T, Fixed<I, F, K>, N, true, OF_A, OF_B>,
    ) -> bool
    where
        T: Arithmetic<Fixed<I, F, K>>,
    {
        match (a.const_unrounded(), b.const_unrounded()) {
            (Some(a), Some(b)) => self.relate::<WHICH, N>(a, b),
            _ => holds(WHICH, Some(compare(self.const_value(a), self.const_value(b), 0))),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    const fn relate<const WHICH: usize, const N: usize>(
        &mut self,
        a: Unrounded<Fixed<I, F, K>, N>,
        b: Unrounded<Fixed<I, F, K>, N>,
    ) -> bool {
        let (order, [of_a, of_b]) = if const { N == 0 } {
            let (a, b) = (self.term(a), self.term(b));
            (a.order(b), [a.trace(), b.trace()])
        } else {
            (order(a, b), [a.trace(), b.trace()])
        };
        of_a.compared::<WHICH, Fixed<I, F, K>>(of_b, order, holds(WHICH, order))
    }
}

/// The order of two values, as ratios.
#[cfg_attr(not(debug_assertions), inline(always))]
const fn order<I: Word, const F: u32, K: Kind, const N: usize>(
    a: Unrounded<Fixed<I, F, K>, N>,
    b: Unrounded<Fixed<I, F, K>, N>,
) -> Option<i8> {
    if a.special().is_some() || b.special().is_some() {
        return order_of_tokens(a.token(), b.token());
    }
    Some(match (a.as_number(), b.as_number()) {
        (Some(number), _) if b.is_constant() => beside(number, b.ratio()),
        (_, Some(number)) if a.is_constant() => -beside(number, a.ratio()),
        _ => a.ratio().order(b.ratio()),
    })
}

/// The order of a finite `number` and a `constant`. For most that the format does not hold, the signs
/// settle it.
#[cfg_attr(not(debug_assertions), inline(always))]
const fn beside<I: Word, const F: u32, K: Kind, const N: usize>(
    number: Fixed<I, F, K>,
    constant: Ratio<N>,
) -> i8 {
    let (sign, of_constant) = (number.long().signum() as i8, constant.sign());
    let is_below_a_step = constant.magnitude() < -(F as i32);
    if is_below_a_step && sign != 0 {
        sign
    } else if is_below_a_step || constant.magnitude() >= Fixed::<I, F, K>::INT_BITS as i32 {
        -of_constant
    } else {
        Ratio::of(number.scaled()).order(constant)
    }
}
