//! The square root of a fused sum, whose type may have a `sqrt` of its own.

use core::marker::PhantomData;

use super::parts::{Form, Part};
use super::unrounded::Unrounded;
use crate::expansion::criteria::{Holds, HoldsNumber, held};
use crate::expansion::methods::Operand;
use crate::expansion::probe::{Holder, No, OtherFormat, Probe};
use crate::expansion::site::Site;
use crate::word::{Kind, Word};
use crate::{Fixed, Number};

/// A sum of type `T` at the site `S`, and the `Answer` to whether that is a number.
pub struct Radicand<Answer, T, Q: Number, S> {
    sum: Form<T, Q, 0>,
    site: S,
    answer: PhantomData<Answer>,
}

impl<'a, I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'a, Fixed<I, F, K>, POLICY> {
    /// Asks `question` about the type of `sum`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn radicand<T, Answer>(
        self,
        sum: Part<T, Fixed<I, F, K>, 0, true>,
        _question: fn(Probe<Fixed<I, F, K>, T>) -> Answer,
    ) -> Radicand<Answer, T, Fixed<I, F, K>, Self> {
        Radicand { sum: sum.0, site: self, answer: PhantomData }
    }

    /// The root of a `sum` that is known to be a number.
    #[inline]
    #[track_caller]
    pub const fn root(
        mut self,
        sum: Part<Fixed<I, F, K>, Fixed<I, F, K>, 0, true>,
    ) -> Fixed<I, F, K> {
        match sum.0.unrounded {
            Some(Unrounded { sum: Some(sum), .. }) => self.resolve(sum.root()),
            _ => {
                let number = self.const_value(sum.0);
                self.on(number).sqrt()
            }
        }
    }
}

impl<T, I: Word, const F: u32, K: Kind, const POLICY: u8>
    Radicand<Holder, T, Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY>>
where
    T: Holds<Fixed<I, F, K>>,
{
    /// The receiver of `sqrt`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(self) -> Self {
        self
    }

    /// The root.
    #[inline]
    #[track_caller]
    pub fn sqrt(self) -> Fixed<I, F, K> {
        let Form { value, constant, unrounded } = self.sum;
        self.site.root(Part(Form { value: value.as_ref().map(held), constant, unrounded }))
    }
}

impl<'a, T: HoldsNumber, I: Word, const F: u32, K: Kind, const POLICY: u8>
    Radicand<OtherFormat, T, Fixed<I, F, K>, Site<'a, Fixed<I, F, K>, POLICY>>
{
    /// The number, which has only the policy of the site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(mut self) -> Operand<T::Number, Site<'a, T::Number, POLICY>> {
        let value = held(&self.site.value(self.sum));
        self.site.in_format().on(value)
    }
}

impl<T, I: Word, const F: u32, K: Kind, const POLICY: u8>
    Radicand<No, T, Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY>>
{
    /// The value itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(mut self) -> T {
        self.site.value(self.sum)
    }
}
