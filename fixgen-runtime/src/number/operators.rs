//! The operator traits, `Sum` and `Product`. All are checked.

use core::iter::{Product, Sum};
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use crate::Fixed;
use crate::word::{Kind, Word};

macro_rules! binary {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident;)*) => {$(
        binary!(@value $trait $method: [] []);
        binary!(@value $trait $method: [] [& *]);
        binary!(@value $trait $method: [& *] []);
        binary!(@value $trait $method: [& *] [& *]);
        binary!(@assign $assign_trait $assign $method: []);
        binary!(@assign $assign_trait $assign $method: [& *]);
    )*};
    (@value $trait:ident $method:ident: [$($left:tt $load_left:tt)?] [$($right:tt $load_right:tt)?]) => {
        impl<I: Word, const FRAC: u32, K: Kind> $trait<$($right)? Fixed<I, FRAC, K>> for $($left)? Fixed<I, FRAC, K> {
            type Output = Fixed<I, FRAC, K>;

            #[inline]
            #[track_caller]
            fn $method(self, rhs: $($right)? Fixed<I, FRAC, K>) -> Fixed<I, FRAC, K> {
                observe!($method($($load_left)? self, $($load_right)? rhs)).checked()
            }
        }
    };
    (@assign $trait:ident $assign:ident $method:ident: [$($right:tt $load_right:tt)?]) => {
        impl<I: Word, const FRAC: u32, K: Kind> $trait<$($right)? Fixed<I, FRAC, K>> for Fixed<I, FRAC, K> {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, rhs: $($right)? Self) {
                *self = observe!($method(*self, $($load_right)? rhs)).checked();
            }
        }
    };
}

binary! {
    Add add, AddAssign add_assign;
    Sub sub, SubAssign sub_assign;
    Mul mul, MulAssign mul_assign;
    Div div, DivAssign div_assign;
    Rem rem, RemAssign rem_assign;
}

impl<I: Word, const FRAC: u32, K: Kind> Neg for Fixed<I, FRAC, K> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        observe!(neg(self)).checked()
    }
}

impl<I: Word, const FRAC: u32, K: Kind> Neg for &Fixed<I, FRAC, K> {
    type Output = Fixed<I, FRAC, K>;

    #[inline]
    #[track_caller]
    fn neg(self) -> Fixed<I, FRAC, K> {
        -*self
    }
}

macro_rules! folds {
    ($($trait:ident $method:ident;)*) => {$(
        impl<I: Word, const FRAC: u32, K: Kind> $trait for Fixed<I, FRAC, K> {
            #[inline]
            #[track_caller]
            fn $method<Items: Iterator<Item = Self>>(items: Items) -> Self {
                observe!(each $method(items) by $method).checked()
            }
        }

        impl<'a, I: Word, const FRAC: u32, K: Kind> $trait<&'a Self> for Fixed<I, FRAC, K> {
            #[inline]
            #[track_caller]
            fn $method<Items: Iterator<Item = &'a Self>>(items: Items) -> Self {
                observe!(each $method(items.copied()) by $method).checked()
            }
        }
    )*};
}

folds! {
    Sum sum;
    Product product;
}
