//! `items.map(|item| a * b).sum()`, where `items` may be no iterator but have a `map` of its own.
//!
//! The call is written in both arms of a [fork](crate::expansion::places). In the one for iterators,
//! the closure gives a [`Part`]:
//!
//! ```text
//! Ok(ours) => ours.enter().total(tag, items.map(|item| summand(0, part))),
//! Err(_) => items.map(|item| site.rounded(room, part)).sum(),
//! ```

use core::iter::Sum;
use core::mem::ManuallyDrop;

use super::parts::Part;
use crate::expansion::any_format::{AnyFormat, Formatted};
use crate::expansion::iterators::Folding;
use crate::expansion::operators::Identity;
use crate::expansion::places::{Absent, Fork};
use crate::expansion::probe::Iterates;
use crate::expansion::site::{CorrectRounding, FALLIBLE, Site, checked};
use crate::expansion::tags::{Any, Special};
use crate::kernel::exact::Rounding;
use crate::word::{Kind, Word};
use crate::{Accumulator, Fixed, Number};

/// How a part becomes the closure's result `S`. The arm must compile for any `map`, so unless `total`
/// asks for the part itself, a [tag](crate::expansion::tags) picks the type that the closure gave before.
pub trait Summand<S, Tag> {
    /// That result.
    fn given(self) -> S;
}

impl<T, Q: Number> Summand<Self, Any> for Part<T, Q, 0, true> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(self) -> Self {
        self
    }
}

impl<T, Q: Number> Summand<T, Special> for Part<T, Q, 0, true> {
    fn given(self) -> T {
        unreachable!("this arm runs only for an iterator")
    }
}

/// The closure's result.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn summand<T, Q: Number, Tag, S>(_: Tag, part: Part<T, Q, 0, true>) -> S
where
    Part<T, Q, 0, true>: Summand<S, Tag>,
{
    part.given()
}

impl<V, Items: ?Sized, I: Word, const F: u32, K: Kind, const POLICY: u8>
    Fork<Iterates, V, Items, Site<'_, Fixed<I, F, K>, POLICY>>
{
    /// The sum, which is exact if the terms and the result have the site's format.
    #[inline]
    #[track_caller]
    pub fn total<T, Tag: Copy, S: Sum<T> + Formatted<Tag>>(
        self,
        tag: Tag,
        terms: impl Iterator<Item = Part<T, Fixed<I, F, K>, 0, true>>,
    ) -> S {
        let mut site = ManuallyDrop::into_inner(self.site);
        let are_numbers = Identity::<Fixed<I, F, K>, T>::check().is_some();
        if let Some(same) = Identity::<Fixed<I, F, K>, S>::check().filter(|_| are_numbers) {
            let empty = (Accumulator::<Fixed<I, F, K>>::ZERO, Rounding::Nearest);
            let terms = terms.filter_map(|term| term.0.unrounded());
            let (sum, rounding) = terms.fold(empty, |(sum, rounding), term| {
                (sum.plus(site.term(term)), term.rounding_or(rounding))
            });
            return same.cast(site.resolve(sum.rounded("sum", rounding)));
        }
        // A closure is checked under the fallible policy.
        let items = terms.map(|term| match POLICY {
            FALLIBLE => checked::<Fixed<I, F, K>>().value(term.0),
            _ => Site::<Fixed<I, F, K>, POLICY>::new(None).value(term.0),
        });
        Folding { items, site: site.using(AnyFormat(tag, CorrectRounding)) }.sum()
    }
}

impl<T: ?Sized> Absent<T> {
    /// Never returns.
    pub fn total<Tag, Mapped, S>(self, _: Tag, _: Mapped) -> S {
        match self.0 {}
    }
}
