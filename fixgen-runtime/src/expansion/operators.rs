//! Operators on operands of any type.
//!
//! Each takes the `original` operator as a closure. That alone decides the types, exactly as it did
//! in the float code, and it runs unless the operands turn out to be of the site's format.
//!
//! Inlining is forced only in release builds. Unoptimised, a function with hundreds of operators would
//! get a copy of each one's locals, and overflow its stack.

use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::transmute_copy;

use super::primitive::{Arithmetic, integer_operator};
use super::site::Site;
use super::symbols::Operator;
use crate::number::{Observed, div_prepared, div_prepared_truncating, ops};
use crate::word::{Kind, Word};
use crate::{Divisor, Fixed, Number};

/// The result of a compound assignment to a `T`, which tells the fallible policy that type.
pub struct Assigned<T: ?Sized>(pub(super) PhantomData<T>);

impl<T: ?Sized> Assigned<T> {
    pub(super) const NEW: Self = Self(PhantomData);

    /// The value of the assignment.
    #[inline]
    pub const fn done(self) {}
}

at_caller! {
    #[inline(always)]
    const fn apply<Op: Operator, I: Word, const F: u32, K: Kind>(
        _: Op,
        a: Fixed<I, F, K>,
        b: Fixed<I, F, K>,
    ) -> Observed<Fixed<I, F, K>> {
        if const { Op::DIVISOR != 0 } {
            let divisor = &const { Divisor::new(Fixed::<I, F, K>::wrap(Op::DIVISOR)) };
            return observe!(
                div(a, b) = match Op::TRUNCATE {
                    false => div_prepared(a, divisor),
                    true => div_prepared_truncating(a, divisor),
                }
            );
        }
        match Op::SYMBOL {
            '+' => observe!(add(a, b)),
            '-' => observe!(sub(a, b)),
            '*' if Op::TRUNCATE => observe!(mul(a, b) = ops::mul_truncating(a, b)),
            '*' => observe!(mul(a, b)),
            '/' if Op::TRUNCATE => observe!(div(a, b) = ops::div_truncating(a, b)),
            '/' => observe!(div(a, b)),
            '%' => observe!(rem(a, b)),
            _ => observe!(neg(a)),
        }
    }
}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    inline_unless_profiled! {
        #[track_caller]
        pub(super) const fn operate(self, op: impl Operator, a: Fixed<I, F, K>, b: Fixed<I, F, K>) -> Fixed<I, F, K> {
            self.resolve(apply(op, a, b))
        }

        #[track_caller]
        const fn update(self, op: impl Operator, place: &mut Fixed<I, F, K>, b: Fixed<I, F, K>) {
            let outcome = apply(op, *place, b);
            self.store(place, outcome);
        }
    }

    /// `a op b`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn binary<A, B, T>(
        self,
        op: impl Operator,
        a: A,
        b: B,
        original: impl FnOnce(A, B) -> T,
    ) -> T {
        match (number(&a), number(&b), Identity::<Fixed<I, F, K>, T>::check()) {
            (Some(a), Some(b), Some(same)) => same.cast(self.operate(op, a, b)),
            _ => original(a, b),
        }
    }

    /// `-a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn negate<A, T>(self, op: impl Operator, a: A, original: impl FnOnce(A) -> T) -> T {
        match (number(&a), Identity::<Fixed<I, F, K>, T>::check()) {
            (Some(a), Some(same)) => same.cast(self.operate(op, a, a)),
            _ => original(a),
        }
    }

    /// `*place op= b`. As with floats, the right side is evaluated before the place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn assign<A: ?Sized, B>(
        self,
        op: impl Operator,
        b: B,
        place: &mut A,
        original: impl FnOnce(&mut A, B),
    ) -> Assigned<A> {
        match (number(&b), Identity::<Fixed<I, F, K>, A>::check()) {
            (Some(b), Some(same)) => self.update(op, same.place(place), b),
            _ => original(place, b),
        }
        Assigned(PhantomData)
    }

    /// `a op b` in a constant, where only integers and the site's format have operators.
    #[inline]
    #[track_caller]
    pub const fn const_binary<T>(self, op: impl Operator, mut a: T, b: T) -> T
    where
        T: Arithmetic<Fixed<I, F, K>>,
    {
        self.const_assign(op, b, &mut a);
        a
    }

    /// `-a` in a constant.
    #[inline]
    #[track_caller]
    pub const fn const_negate<T: Arithmetic<Fixed<I, F, K>>>(self, op: impl Operator, a: T) -> T {
        self.const_binary(op, a, a)
    }

    /// `*place op= b` in a constant.
    #[inline]
    #[track_caller]
    pub const fn const_assign<T>(self, op: impl Operator, b: T, place: &mut T) -> Assigned<T>
    where
        T: Arithmetic<Fixed<I, F, K>>,
    {
        if let Some(same) = Identity::<Fixed<I, F, K>, T>::of_arithmetic() {
            let (place, mut b) = (same.place(place), b);
            self.update(op, place, *same.place(&mut b));
        } else {
            *place = integer_operator::<Fixed<I, F, K>, T, _>(op, *place, b);
        }
        Assigned(PhantomData)
    }
}

/// The operand, if it is a `Q` or a `&Q`: the two types that the operators of `Q` take.
///
/// `typeid` ignores lifetimes, so this is sound only for a `Q` that has none, as the bound ensures.
#[inline]
pub(crate) fn number<Q: Number, T>(operand: &T) -> Option<Q> {
    let (operand, id) = (&raw const *operand, typeid::of::<T>());
    if id == TypeId::of::<Q>() {
        // SAFETY: `T` is `Q`.
        Some(unsafe { *operand.cast::<Q>() })
    } else if id == TypeId::of::<&Q>() {
        // SAFETY: `T` is `&Q`, with a lifetime that outlasts this call.
        Some(unsafe { **operand.cast::<&Q>() })
    } else {
        None
    }
}

/// Proof that `T` is `Q`.
pub(super) struct Identity<Q, T: ?Sized>(PhantomData<(*mut Q, *mut T)>);

impl<I: Word, const F: u32, K: Kind, T: ?Sized> Identity<Fixed<I, F, K>, T> {
    /// `typeid` ignores lifetimes, and `Fixed` has none.
    #[inline]
    pub(super) fn check() -> Option<Self> {
        if typeid::of::<T>() == TypeId::of::<Fixed<I, F, K>>() {
            Some(Self(PhantomData))
        } else {
            None
        }
    }

    /// [`Self::check`] in a constant. The only fixed-point type that is `Arithmetic<Q>` is `Q`.
    #[inline]
    pub(super) const fn of_arithmetic() -> Option<Self>
    where
        T: Arithmetic<Fixed<I, F, K>>,
    {
        if const { T::FORMAT.is_some() } { Some(Self(PhantomData)) } else { None }
    }

    #[inline]
    pub(super) const fn cast(&self, value: Fixed<I, F, K>) -> T
    where
        T: Sized,
    {
        // SAFETY: the types are the same, and `Copy`.
        unsafe { transmute_copy(&value) }
    }

    #[inline]
    pub(super) const fn place<'a>(&self, place: &'a mut T) -> &'a mut Fixed<I, F, K> {
        // SAFETY: the types are the same.
        unsafe { &mut *(&raw mut *place).cast() }
    }
}
