//! `sum` and `product` under a policy.

use core::any::TypeId;
use core::iter::{Product, Sum};
use core::mem::ManuallyDrop;

use super::operators::{Identity, number};
use super::probe::{Iterates, Routed};
use super::site::{CorrectRounding, Site};
use crate::Fixed;
use crate::word::{Kind, Word};

/// An iterator whose `sum` and `product` follow the site `S`.
pub struct Folding<Items, S> {
    pub(super) items: Items,
    pub(super) site: S,
}

/// The method of `rounding = truncate`.
#[derive(Clone, Copy)]
pub struct Truncating;

impl<V, Items, S> Routed<Iterates, V, Items, S> {
    /// The iterator.
    #[inline(always)]
    pub fn get(self) -> Folding<Items, S> {
        let items = ManuallyDrop::into_inner(self.value);
        Folding { items, site: ManuallyDrop::into_inner(self.site) }
    }

    /// The iterator, which its methods take by value anyway.
    #[inline(always)]
    pub fn copied(self) -> Folding<Items, S> {
        self.get()
    }
}

macro_rules! folds {
    ($($trait:ident::$fold:ident by $method:ty => $operation:ident;)*) => {$(
        impl<Items: Iterator, I: Word, const F: u32, K: Kind, const POLICY: u8>
            Folding<Items, Site<'_, Fixed<I, F, K>, POLICY, $method>>
        {
            /// The iterator's own method, unless the items and the result have the site's format.
            #[inline]
            #[track_caller]
            pub fn $fold<T: $trait<Items::Item>>(self) -> T {
                let numbers = [TypeId::of::<Fixed<I, F, K>>(), TypeId::of::<&Fixed<I, F, K>>()];
                let item = typeid::of::<Items::Item>();
                match Identity::<Fixed<I, F, K>, T>::check() {
                    Some(same) if item == numbers[0] || item == numbers[1] => {
                        let items = self.items.filter_map(|item| number::<Fixed<I, F, K>, _>(&item));
                        same.cast(self.site.resolve(observe!(each $fold(items) by $operation)))
                    }
                    _ => self.items.$fold(),
                }
            }
        }
    )*};
}

folds! {
    Sum::sum by CorrectRounding => sum;
    Product::product by CorrectRounding => product;
    Product::product by Truncating => product_truncating;
}
