//! Operands of any type, and the operators between them at run time.

use super::unrounded::Unrounded;
use super::written::Written;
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

#[derive(Clone, Copy)]
pub(super) enum Form<T, Q: Number, const N: usize> {
    /// A value, and what was written if it is a constant.
    Value(T, Option<Written>),
    /// `T` is `Q`, unless the fallible policy is about to return.
    Unrounded(Unrounded<Q, N>),
}

/// An operand.
#[inline(always)]
pub const fn part<T, Q: Number, const N: usize, const IS_EXACT: bool>(
    value: T,
) -> Part<T, Q, N, IS_EXACT> {
    Part(Form::Value(value, None))
}

/// What may stand beside an operand that `HAS_NUMBER` or has none.
#[diagnostic::on_unimplemented(
    message = "the constant here is outside the range of the format or rounds to zero in it, so it can \
               scale or be compared with a number, but not a `{Self}`",
    label = "this is no number of the attribute's format",
    note = "apply it to each number in turn, rescale it, or use a format that holds it"
)]
pub trait Beside<Q, const HAS_NUMBER: bool> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized, Q> Beside<Q, true> for T {}
#[diagnostic::do_not_recommend]
impl<Q: Number> Beside<Q, false> for Q {}
#[diagnostic::do_not_recommend]
impl<I, const F: u32, K> Beside<Fixed<I, F, K>, false> for &Fixed<I, F, K> {}

impl<T, Q: Number + Primitive, const N: usize> Form<T, Q, N> {
    /// Its value, if `T` is the format or a reference to it.
    #[inline(always)]
    pub(super) fn unrounded(&self) -> Option<Unrounded<Q, N>> {
        match self {
            Self::Value(value, written) => match number(value) {
                Some(number) => Some(Unrounded::new(number, *written)),
                None => None,
            },
            Self::Unrounded(unrounded) => Some(*unrounded),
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
        match (form, Identity::<Fixed<I, F, K>, T>::check()) {
            (Form::Value(value, _), _) => value,
            (Form::Unrounded(unrounded), Some(same)) => same.cast(self.number(unrounded)),
            (Form::Unrounded(_), None) => unreachable!(),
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
        match moved.0 {
            Form::Unrounded(Unrounded::Sum(sum, last)) => {
                Part(Form::Unrounded(Unrounded::Sum(sum, last)))
            }
            other => part(self.value(other)),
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
            return Part(Form::Unrounded(self.joined::<Op, N, IS_EXACT>(op, a, b)));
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
            return Part(Form::Unrounded(self.joined::<Op, N, IS_EXACT>(op, a, a)));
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
