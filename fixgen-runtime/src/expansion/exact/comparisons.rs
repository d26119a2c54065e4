//! Comparisons of [parts](super::parts).

use super::parts::{Beside, Pair, Part, Room};
use super::unrounded::{Unrounded, Written};
use crate::Fixed;
use crate::expansion::primitive::Arithmetic;
use crate::expansion::site::Site;
use crate::number::order_of_tokens;
use crate::word::{Kind, Word, compare};

/// The operator that is number `WHICH` in `< <= > >= == !=`.
pub struct Relation<const WHICH: usize>;

/// Whether relation number `which` holds of operands with this `order`, or with none.
#[inline(always)]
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
            (Some(a), Some(b)) if N > 0 || a.is_sum() || b.is_sum() => {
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

    /// With words in the room, one side is a constant that the format does not hold.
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

/// The order of two values, of which one is a constant that the format does not hold.
#[inline(always)]
const fn order<I: Word, const F: u32, K: Kind, const N: usize>(
    a: Unrounded<Fixed<I, F, K>, N>,
    b: Unrounded<Fixed<I, F, K>, N>,
) -> Option<i8> {
    if a.special().is_some() || b.special().is_some() {
        return order_of_tokens(a.token(), b.token());
    }
    Some(match (a, b) {
        (Unrounded::Number(number), Unrounded::Constant(_, written)) => {
            beside_unheld(number, written)
        }
        (Unrounded::Constant(_, written), Unrounded::Number(number)) => {
            -beside_unheld(number, written)
        }
        _ => a.ratio().order(b.ratio()),
    })
}

/// The order of a finite `number` and a constant that is either within half a step of zero, or beyond
/// every number. The lengths of its numerator and its denominator tell which.
#[inline(always)]
const fn beside_unheld<I: Word, const F: u32, K: Kind>(
    number: Fixed<I, F, K>,
    written: Written,
) -> i8 {
    let length = bit_length(written.numerator) - bit_length(written.denominator);
    let is_tiny = length + written.exponent + F as i32 <= 0;
    match number.long().signum() as i8 {
        sign if sign != 0 && is_tiny => sign,
        _ => 2 * written.is_negative as i8 - 1,
    }
}

#[inline(always)]
const fn bit_length(words: &[u64]) -> i32 {
    match words.last() {
        Some(top) => 64 * words.len() as i32 - top.leading_zeros() as i32,
        None => 0,
    }
}
