//! The policy on operands that may have another format than the site's.
//!
//! Only the policy carries over. `rounding` and `trig` say how the site's own format is computed.

use core::any::TypeId;
use core::iter::{Product, Sum};

use super::iterators::{Folding, Truncating};
use super::operators::Assigned;
use super::site::{CorrectRounding, Site};
use super::symbols::{Nearest, Operator};
use super::tags::{Any, Special, with_integers};
use crate::Fixed;
use crate::word::{Kind, Word};

/// Finds the format of an operand, by a [tag](super::tags).
#[diagnostic::on_unimplemented(
    message = "`#[fixed]` learns too late that this operand is a `{Self}`",
    note = "its type waits for an integer to become `i32` by default; give that integer a type"
)]
pub trait Formatted<Tag> {
    /// The format, or the site's own `Q` if the operand is no fixed-point number.
    type Number<Q: Operates>: Operates;
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Formatted<Any> for T {
    type Number<Q: Operates> = Q;
}

macro_rules! formatted {
    (@one [$($generics:tt)*] [$number:ty] $operand:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Formatted<Special> for $operand {
            type Number<Q: Operates> = $number;
        }
    };
    ($generics:tt $number:tt $($operand:ty)*) => {$(
        formatted!(@one $generics $number $operand);
        formatted!(@one $generics $number &$operand);
    )*};
}
formatted!([I: Word, const F: u32, K: Kind] [Fixed<I, F, K>] Fixed<I, F, K>);
formatted!([] [Q] f32 f64);
with_integers!(formatted, [], [Q]);

macro_rules! operators {
    ($($any:ident: $name:ident[$($bound:tt)*]<$($other:ident),*>($($arg:ident: $ty:ty),*) -> $out:ty;)*) => {
        /// What a site of this format does, for code that has the format as one type.
        pub trait Operates: crate::Number {
            $(
                #[doc = concat!("[`Site::", stringify!($name), "`].")]
                fn $name<A: $($bound)*, $($other,)* const POLICY: u8>(
                    site: Site<'_, Self, POLICY>,
                    op: impl Operator,
                    $($arg: $ty),*
                ) -> $out;
            )*

            /// [`Folding::sum`].
            fn sum<Items: Iterator, T: Sum<Items::Item>, const POLICY: u8>(
                folding: Folding<Items, Site<'_, Self, POLICY>>,
            ) -> T;

            /// [`Folding::product`], which rounds down if it `truncates`.
            fn product<Items: Iterator, T: Product<Items::Item>, const POLICY: u8>(
                folding: Folding<Items, Site<'_, Self, POLICY>>,
                truncates: bool,
            ) -> T;
        }

        impl<I: Word, const F: u32, K: Kind> Operates for Fixed<I, F, K> {
            $(
                #[cfg_attr(not(debug_assertions), inline(always))]
                #[track_caller]
                fn $name<A: $($bound)*, $($other,)* const POLICY: u8>(
                    site: Site<'_, Self, POLICY>,
                    op: impl Operator,
                    $($arg: $ty),*
                ) -> $out {
                    site.$name(op, $($arg),*)
                }
            )*

            #[inline]
            #[track_caller]
            fn sum<Items: Iterator, T: Sum<Items::Item>, const POLICY: u8>(
                folding: Folding<Items, Site<'_, Self, POLICY>>,
            ) -> T {
                folding.sum()
            }

            #[inline]
            #[track_caller]
            fn product<Items: Iterator, T: Product<Items::Item>, const POLICY: u8>(
                folding: Folding<Items, Site<'_, Self, POLICY>>,
                truncates: bool,
            ) -> T {
                let Folding { items, site } = folding;
                match truncates {
                    true => Folding { items, site: site.using(Truncating) }.product(),
                    false => Folding { items, site }.product(),
                }
            }
        }

        impl<Q: Operates, const POLICY: u8> Site<'_, Q, POLICY> {$(
            #[doc = concat!("[`Site::", stringify!($name), "`], in the format of the first operand.")]
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[track_caller]
            pub fn $any<A: Formatted<Tag> + $($bound)*, $($other,)* Tag, Op: Operator>(
                self,
                _: Tag,
                op: Op,
                $($arg: $ty),*
            ) -> $out {
                if const { Op::TRUNCATE } && !is_same::<A::Number<Q>, Q>() {
                    return <A::Number<Q>>::$name(self.in_format(), Nearest(op), $($arg),*);
                }
                <A::Number<Q>>::$name(self.in_format(), op, $($arg),*)
            }
        )*}
    };
}

operators! {
    any_binary: binary[Sized]<B, T>(a: A, b: B, original: impl FnOnce(A, B) -> T) -> T;
    any_negate: negate[Sized]<T>(a: A, original: impl FnOnce(A) -> T) -> T;
    any_assign: assign[?Sized]<B>(b: B, place: &mut A, original: impl FnOnce(&mut A, B)) -> Assigned<A>;
}

#[inline]
fn is_same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

/// The method of a `sum` or a `product` in the format of its result: a tag, and how the site's own
/// format is rounded.
#[derive(Clone, Copy)]
pub struct AnyFormat<Tag, Rounding>(pub Tag, pub Rounding);

macro_rules! folds {
    ($($trait:ident::$fold:ident by $rounding:ty $(, $truncates:expr)?;)*) => {$(
        impl<Items: Iterator, Q: Operates, const POLICY: u8, Tag: Copy>
            Folding<Items, Site<'_, Q, POLICY, AnyFormat<Tag, $rounding>>>
        {
            /// The iterator's own method, unless the items and the result have one format.
            #[inline]
            #[track_caller]
            pub fn $fold<T: $trait<Items::Item> + Formatted<Tag>>(self) -> T {
                let folding = Folding { items: self.items, site: self.site.in_format() };
                <T::Number<Q>>::$fold(folding $(, $truncates)?)
            }
        }
    )*};
}

folds! {
    Sum::sum by CorrectRounding;
    Product::product by CorrectRounding, false;
    Product::product by Truncating, is_same::<T::Number<Q>, Q>();
}
