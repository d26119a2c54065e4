//! Operands of any type, and the operators between them at run time.

use super::beside::Beside;
use super::unrounded::Unrounded;
use super::written::Constant;
use crate::expansion::any_format::Formatted;
use crate::expansion::operators::{Assigned, Identity, number};
use crate::expansion::site::Site;
use crate::expansion::symbols::Operator;
use crate::word::{Kind, Primitive, Word};
use crate::{Fixed, Number};

/// What the parts of one chain or sum share: the words `N` of a ratio, and whether the chain
/// `IS_EXACT` from its start. Otherwise only an integer that would be an infinity starts a ratio. With
/// no words there is none.
pub struct Room<const N: usize, const IS_EXACT: bool>;

/// An operand or a result of type `T`, under the format `Q` and in a [`Room`].
///
/// `HAS_NUMBER` is false for a constant that no number of the format stands for.
pub struct Part<T, Q: Number, const N: usize, const IS_EXACT: bool, const HAS_NUMBER: bool = true>(
    pub(super) Form<T, Q, N>,
);

/// A value or what is unrounded. It is no `enum` for the reason that [`Unrounded`] is none.
#[derive(Clone, Copy)]
pub(super) struct Form<T, Q: Number, const N: usize> {
    pub(super) value: Option<T>,
    /// What the value was written as, if it is a constant.
    pub(super) constant: Option<Constant<N>>,
    /// With this, `T` is `Q`.
    pub(super) unrounded: Option<Unrounded<Q, N>>,
}

impl<T, Q: Number, const N: usize, const IS_EXACT: bool> Part<T, Q, N, IS_EXACT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn unrounded(unrounded: Unrounded<Q, N>) -> Self {
        Self(Form { value: None, constant: None, unrounded: Some(unrounded) })
    }
}

/// An operand.
#[cfg_attr(not(debug_assertions), inline(always))]
pub const fn part<T, Q: Number, const N: usize, const IS_EXACT: bool>(
    value: T,
) -> Part<T, Q, N, IS_EXACT> {
    Part(Form { value: Some(value), constant: None, unrounded: None })
}

impl<T, Q: Number + Primitive, const N: usize> Form<T, Q, N> {
    /// Its value, if `T` is the format or a reference to it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unrounded(&self) -> Option<Unrounded<Q, N>> {
        match &self.value {
            Some(value) => number(value).map(|number| Unrounded::new(number, self.constant)),
            None => self.unrounded,
        }
    }

    /// It with other room, if it is a sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn as_sum<const M: usize>(&self) -> Option<Unrounded<Q, M>> {
        match self.unrounded {
            Some(unrounded) => unrounded.as_sum(),
            None => None,
        }
    }
}

/// Both operands of an operator.
pub type Pair<A, B, Q, const N: usize, const IS_EXACT: bool, const OF_A: bool, const OF_B: bool> =
    (Part<A, Q, N, IS_EXACT, OF_A>, Part<B, Q, N, IS_EXACT, OF_B>);

/// Whether the operator `Op` may do more in a room than it does elsewhere. Behind an alias most do
/// not, and their exact forms are then not even compiled.
pub(super) const fn may_be_exact<Op: Operator, K: Kind>(words: usize, is_exact: bool) -> bool {
    Op::FUSES || words > 0 && (is_exact || K::IS_EXTENDED)
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// The value of an operand, rounded if it has yet to be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn value<T, const N: usize>(&mut self, form: Form<T, Fixed<I, F, K>, N>) -> T {
        match (form.value, form.unrounded, Identity::<Fixed<I, F, K>, T>::check()) {
            (Some(value), ..) => value,
            (_, Some(unrounded), Some(same)) => same.cast(self.number(unrounded)),
            _ => unreachable!(),
        }
    }

    /// The value of a whole expression.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn rounded<T, const N: usize, const IS_EXACT: bool, const HAS_NUMBER: bool>(
        mut self,
        _: Room<N, IS_EXACT>,
        part: Part<T, Fixed<I, F, K>, N, IS_EXACT, HAS_NUMBER>,
    ) -> T {
        self.value(part.0)
    }

    /// Takes a part out of its room into another. A sum stays exact, and a ratio is rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn moved<T, const N: usize, const IS_EXACT: bool, const M: usize, const THERE: bool>(
        mut self,
        _: Room<N, IS_EXACT>,
        moved: Part<T, Fixed<I, F, K>, N, IS_EXACT>,
    ) -> Part<T, Fixed<I, F, K>, M, THERE> {
        match moved.0.as_sum() {
            Some(sum) => Part::unrounded(sum),
            None => part(self.value(moved.0)),
        }
    }

    /// `a op b`. The tag is that of [`Self::any_binary`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn join<
        A,
        B,
        T,
        Tag,
        Op,
        const N: usize,
        const IS_EXACT: bool,
        const OF_A: bool,
        const OF_B: bool,
    >(
        mut self,
        tag: Tag,
        op: Op,
        (Part(a), Part(b)): Pair<A, B, Fixed<I, F, K>, N, IS_EXACT, OF_A, OF_B>,
        original: impl FnOnce(A, B) -> T,
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT>
    where
        A: Formatted<Tag> + Beside<Fixed<I, F, K>, OF_B>,
        B: Beside<Fixed<I, F, K>, OF_A>,
        Op: Operator,
    {
        if const { may_be_exact::<Op, K>(N, IS_EXACT) }
            && let (Some(a), Some(b)) = (a.unrounded(), b.unrounded())
        {
            return Part::unrounded(self.joined::<Op, N, IS_EXACT>(op, a, b));
        }
        let (a, b) = (self.value(a), self.value(b));
        part(self.any_binary(tag, op, a, b, original))
    }

    /// `-a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn negate_part<
        A: Formatted<Tag>,
        T,
        Tag,
        Op: Operator,
        const N: usize,
        const IS_EXACT: bool,
    >(
        mut self,
        tag: Tag,
        op: Op,
        Part(a): Part<A, Fixed<I, F, K>, N, IS_EXACT>,
        original: impl FnOnce(A) -> T,
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT> {
        if const { may_be_exact::<Op, K>(N, IS_EXACT) }
            && let Some(a) = a.unrounded()
        {
            return Part::unrounded(self.joined::<Op, N, IS_EXACT>(op, a, a));
        }
        let a = self.value(a);
        part(self.any_negate(tag, op, a, original))
    }

    /// `*place op= b`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn assign_part<A, B, Tag, Op, const N: usize, const IS_EXACT: bool, const OF_B: bool>(
        mut self,
        _: Room<N, IS_EXACT>,
        tag: Tag,
        op: Op,
        Part(b): Part<B, Fixed<I, F, K>, N, IS_EXACT, OF_B>,
        place: &mut A,
        original: impl FnOnce(&mut A, B),
    ) -> Assigned<A>
    where
        A: ?Sized + Formatted<Tag> + Beside<Fixed<I, F, K>, OF_B>,
        Op: Operator,
    {
        if const { may_be_exact::<Op, K>(N, IS_EXACT) }
            && let (Some(same), Some(b)) = (Identity::<Fixed<I, F, K>, A>::check(), b.unrounded())
        {
            self.update_exactly::<Op, N, IS_EXACT>(op, same.place(place), b);
            return Assigned::NEW;
        }
        let b = self.value(b);
        if self.has_failed() { Assigned::NEW } else { self.any_assign(tag, op, b, place, original) }
    }
}
