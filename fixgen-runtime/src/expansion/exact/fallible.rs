//! The early return of the fallible policy, from an expression of [parts](super::parts).
//!
//! The type of a failure decides whether the function's error type needs `From<Error>`. Where a number
//! is rounded for an operator of the user's, that must be the operand's type and not the result's.

use super::beside::Beside;
use super::parts::{Form, Pair, Part, Room};
use crate::expansion::any_format::Formatted;
use crate::expansion::fallible::{Attempt, Failure, Known, Raises, Slot, attempts};
use crate::expansion::operators::Assigned;
use crate::expansion::symbols::Operator;
use crate::word::{Kind, Word};
use crate::{Error, Fixed, Number};

impl<T: Known, Q: Number, const N: usize, const IS_EXACT: bool> Known for Part<T, Q, N, IS_EXACT> {}

#[diagnostic::do_not_recommend]
impl<E, T: Raises<E>, Q: Number, const N: usize, const IS_EXACT: bool> Raises<E>
    for Part<T, Q, N, IS_EXACT>
{
    #[inline]
    fn raise(error: Error) -> E {
        T::raise(error)
    }
}

attempts! {
    rounded[T, const N: usize, const IS_EXACT: bool, const HAS_NUMBER: bool](
        room: Room<N, IS_EXACT>,
        part: Part<T, Fixed<I, F, K>, N, IS_EXACT, HAS_NUMBER>
    ) -> T;
    moved[T, const N: usize, const IS_EXACT: bool, const M: usize, const THERE: bool](
        room: Room<N, IS_EXACT>,
        part: Part<T, Fixed<I, F, K>, N, IS_EXACT>
    ) -> Part<T, Fixed<I, F, K>, M, THERE>;
    join[
        A: Formatted<Tag> + Beside<Fixed<I, F, K>, OF_B>, B: Beside<Fixed<I, F, K>, OF_A>, T, Tag,
        const N: usize, const IS_EXACT: bool, const OF_A: bool, const OF_B: bool
    ](
        tag: Tag,
        op: impl Operator,
        pair: Pair<A, B, Fixed<I, F, K>, N, IS_EXACT, OF_A, OF_B>,
        original: impl FnOnce(A, B) -> T
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT>;
    negate_part[A: Formatted<Tag>, T, Tag, const N: usize, const IS_EXACT: bool](
        tag: Tag,
        op: impl Operator,
        a: Part<A, Fixed<I, F, K>, N, IS_EXACT>,
        original: impl FnOnce(A) -> T
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT>;
    assign_part[
        A: ?Sized + Formatted<Tag> + Beside<Fixed<I, F, K>, OF_B>, B, Tag,
        const N: usize, const IS_EXACT: bool, const OF_B: bool
    ](
        room: Room<N, IS_EXACT>,
        tag: Tag,
        op: impl Operator,
        b: Part<B, Fixed<I, F, K>, N, IS_EXACT, OF_B>,
        place: &mut A,
        original: impl FnOnce(&mut A, B)
    ) -> Assigned<A>;
}

macro_rules! sides {
    ($($name:ident: $side:tt $ty:ident beside $other:tt;)*) => {$(
        /// Rounds this operand if the other is no number.
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[track_caller]
        #[allow(clippy::type_complexity, reason = "it gives the pair that it takes")]
        pub fn $name<A, B, const N: usize, const IS_EXACT: bool, const OF_A: bool, const OF_B: bool>(
            self,
            mut pair: Pair<A, B, Fixed<I, F, K>, N, IS_EXACT, OF_A, OF_B>,
        ) -> Result<Pair<A, B, Fixed<I, F, K>, N, IS_EXACT, OF_A, OF_B>, Failure<$ty>> {
            let mut slot = Slot::empty();
            if pair.$side.0.value.is_none() && pair.$other.0.unrounded().is_none() {
                let value = Some(slot.site::<Fixed<I, F, K>>().value(pair.$side.0));
                pair.$side.0 = Form { value, constant: None, unrounded: None };
            }
            slot.blaming(pair)
        }
    )*};
}

impl<I: Word, const F: u32, K: Kind> Attempt<Fixed<I, F, K>> {
    sides! {
        round_left: 0 A beside 1;
        round_right: 1 B beside 0;
    }

    /// [`Self::assign_part`], for a value that may fail itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn assign_fallible_part<A, B, Tag, const N: usize, const IS_EXACT: bool>(
        self,
        room: Room<N, IS_EXACT>,
        tag: Tag,
        op: impl Operator,
        b: Part<B, Fixed<I, F, K>, N, IS_EXACT>,
        place: &mut A,
        original: impl FnOnce(&mut A, B),
    ) -> Result<Assigned<A>, Failure<B>>
    where
        A: ?Sized + Formatted<Tag> + Beside<Fixed<I, F, K>, true>,
    {
        let mut slot = Slot::empty();
        let assigned = slot.site::<Fixed<I, F, K>>().assign_part(room, tag, op, b, place, original);
        slot.blaming(assigned)
    }
}
