//! The operators between [parts](super::parts) in a constant, where each is an integer or a number
//! of the site's format.

use super::parts::{Form, Pair, Part, Room, may_be_exact, part};
use super::unrounded::Unrounded;
use crate::Fixed;
use crate::expansion::operators::{Assigned, Identity};
use crate::expansion::primitive::Arithmetic;
use crate::expansion::site::Site;
use crate::expansion::symbols::Operator;
use crate::word::{Kind, Word};

impl<T, I: Word, const F: u32, K: Kind, const N: usize> Form<T, Fixed<I, F, K>, N>
where
    T: Arithmetic<Fixed<I, F, K>>,
{
    /// Its value, unless it is an integer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn const_unrounded(self) -> Option<Unrounded<Fixed<I, F, K>, N>> {
        match (self.value, Identity::<Fixed<I, F, K>, T>::of_arithmetic()) {
            (Some(mut value), Some(same)) => {
                Some(Unrounded::new(*same.place(&mut value), self.constant))
            }
            _ => self.unrounded,
        }
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    #[inline]
    #[track_caller]
    pub(super) const fn const_value<T: Arithmetic<Fixed<I, F, K>>, const N: usize>(
        &mut self,
        form: Form<T, Fixed<I, F, K>, N>,
    ) -> T {
        match (form.value, form.unrounded, Identity::<Fixed<I, F, K>, T>::of_arithmetic()) {
            (Some(value), ..) => value,
            (_, Some(unrounded), Some(same)) => same.cast(self.number(unrounded)),
            _ => unreachable!(),
        }
    }

    /// [`Self::rounded`].
    #[inline]
    #[track_caller]
    pub const fn const_rounded<
        T: Arithmetic<Fixed<I, F, K>>,
        const N: usize,
        const IS_EXACT: bool,
    >(
        mut self,
        _: Room<N, IS_EXACT>,
        part: Part<T, Fixed<I, F, K>, N, IS_EXACT>,
    ) -> T {
        self.const_value(part.0)
    }

    /// [`Self::moved`].
    #[inline]
    #[track_caller]
    pub const fn const_moved<
        T,
        const N: usize,
        const IS_EXACT: bool,
        const M: usize,
        const THERE: bool,
    >(
        mut self,
        _: Room<N, IS_EXACT>,
        moved: Part<T, Fixed<I, F, K>, N, IS_EXACT>,
    ) -> Part<T, Fixed<I, F, K>, M, THERE>
    where
        T: Arithmetic<Fixed<I, F, K>>,
    {
        match moved.0.as_sum() {
            Some(sum) => Part::unrounded(sum),
            None => part(self.const_value(moved.0)),
        }
    }

    /// [`Self::join`].
    #[inline]
    #[track_caller]
    pub const fn const_join<
        T,
        Op,
        const N: usize,
        const IS_EXACT: bool,
        const OF_A: bool,
        const OF_B: bool,
    >(
        mut self,
        op: Op,
        (Part(a), Part(b)): Pair<T, T, Fixed<I, F, K>, N, IS_EXACT, OF_A, OF_B>,
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT>
    where
        T: Arithmetic<Fixed<I, F, K>>,
        Op: Operator,
    {
        if const { may_be_exact::<Op, K>(N, IS_EXACT) }
            && let (Some(a), Some(b)) = (a.const_unrounded(), b.const_unrounded())
        {
            return Part::unrounded(self.joined::<Op, N, IS_EXACT>(op, a, b));
        }
        let (a, b) = (self.const_value(a), self.const_value(b));
        part(self.const_binary(op, a, b))
    }

    /// [`Self::negate_part`].
    #[inline]
    #[track_caller]
    pub const fn const_negate_part<
        T: Arithmetic<Fixed<I, F, K>>,
        const N: usize,
        const IS_EXACT: bool,
    >(
        self,
        op: impl Operator,
        Part(a): Part<T, Fixed<I, F, K>, N, IS_EXACT>,
    ) -> Part<T, Fixed<I, F, K>, N, IS_EXACT> {
        self.const_join::<T, _, N, IS_EXACT, true, true>(op, (Part(a), Part(a)))
    }

    /// [`Self::assign_part`].
    #[inline]
    #[track_caller]
    pub const fn const_assign_part<T, Op, const N: usize, const IS_EXACT: bool, const OF_B: bool>(
        mut self,
        _: Room<N, IS_EXACT>,
        op: Op,
        Part(b): Part<T, Fixed<I, F, K>, N, IS_EXACT, OF_B>,
        place: &mut T,
    ) -> Assigned<T>
    where
        T: Arithmetic<Fixed<I, F, K>>,
        Op: Operator,
    {
        if const { may_be_exact::<Op, K>(N, IS_EXACT) }
            && let Some(same) = Identity::<Fixed<I, F, K>, T>::of_arithmetic()
            && let Some(b) = b.const_unrounded()
        {
            self.update_exactly::<Op, N, IS_EXACT>(op, same.place(place), b);
            return Assigned::NEW;
        }
        let b = self.const_value(b);
        self.const_assign(op, b, place)
    }
}
