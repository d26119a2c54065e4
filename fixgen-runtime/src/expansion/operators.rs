//! Operators on operands of any type.
//!
//! Each takes the `original` operator as a closure. That alone decides the types, exactly as it did
//! in the float code, and it runs unless the operands turn out to be of the site's format.
//!
//! Nothing here is `inline(always)`: unoptimised, a function with hundreds of operators would get a
//! copy of each one's locals, and overflow its stack.

use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::transmute_copy;

use super::primitive::{Arithmetic, integer_operator};
use super::site::Site;
use crate::outcome::Outcome;
use crate::{Divisor, Fixed, Raw, ops};

/// The operator `SYMBOL`, with `'~'` for negation. A `DIVISOR` other than zero is the raw value of a
/// constant right operand of `/`.
pub struct Op<const SYMBOL: char, const TRUNCATE: bool = false, const DIVISOR: i64 = 0>;

/// The result of a compound assignment to a `T`, which tells the fallible policy that type.
pub struct Assigned<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Assigned<T> {
    /// The value of the assignment.
    #[inline]
    pub const fn done(self) {}
}

impl<const SYMBOL: char, const TRUNCATE: bool, const DIVISOR: i64> Op<SYMBOL, TRUNCATE, DIVISOR> {
    #[inline]
    const fn apply<I: Raw, const F: u32>(
        self,
        a: Fixed<I, F>,
        b: Fixed<I, F>,
    ) -> Outcome<Fixed<I, F>> {
        if const { DIVISOR != 0 } {
            let divisor = &const { Divisor::new(Fixed::<I, F>::wrap(DIVISOR)) };
            return match TRUNCATE {
                false => ops::div_prepared(a, divisor),
                true => ops::div_prepared_truncating(a, divisor),
            };
        }
        match SYMBOL {
            '+' => ops::add(a, b),
            '-' => ops::sub(a, b),
            '*' if TRUNCATE => ops::mul_truncating(a, b),
            '*' => ops::mul(a, b),
            '/' if TRUNCATE => ops::div_truncating(a, b),
            '/' => ops::div(a, b),
            '%' => ops::rem(a, b),
            _ => ops::neg(a),
        }
    }
}

impl<I: Raw, const F: u32, const POLICY: u8> Site<'_, Fixed<I, F>, POLICY> {
    /// `a op b`.
    #[inline]
    #[track_caller]
    pub fn binary<const SYMBOL: char, const TRUNCATE: bool, const DIVISOR: i64, A, B, T>(
        self,
        op: Op<SYMBOL, TRUNCATE, DIVISOR>,
        a: A,
        b: B,
        original: impl FnOnce(A, B) -> T,
    ) -> T {
        match (number(&a), number(&b), Identity::<Fixed<I, F>, T>::check()) {
            (Some(a), Some(b), Some(same)) => same.cast(self.resolve(op.apply(a, b))),
            _ => original(a, b),
        }
    }

    /// `-a`.
    #[inline]
    #[track_caller]
    pub fn negate<A, T>(self, a: A, original: impl FnOnce(A) -> T) -> T {
        match (number(&a), Identity::<Fixed<I, F>, T>::check()) {
            (Some(a), Some(same)) => same.cast(self.resolve(ops::neg(a))),
            _ => original(a),
        }
    }

    /// `*place op= b`. As with floats, the right side is evaluated before the place.
    #[inline]
    #[track_caller]
    pub fn assign<const SYMBOL: char, const TRUNCATE: bool, const DIVISOR: i64, A: ?Sized, B>(
        self,
        op: Op<SYMBOL, TRUNCATE, DIVISOR>,
        b: B,
        place: &mut A,
        original: impl FnOnce(&mut A, B),
    ) -> Assigned<A> {
        match (number(&b), Identity::<Fixed<I, F>, A>::check()) {
            (Some(b), Some(same)) => {
                let place = same.place(place);
                let outcome = op.apply(*place, b);
                self.store(place, outcome);
            }
            _ => original(place, b),
        }
        Assigned(PhantomData)
    }

    /// `a op b` in a constant, where only integers and the site's format have operators.
    #[inline]
    #[track_caller]
    pub const fn const_binary<const SYMBOL: char, const TRUNCATE: bool, const DIVISOR: i64, T>(
        self,
        op: Op<SYMBOL, TRUNCATE, DIVISOR>,
        mut a: T,
        b: T,
    ) -> T
    where
        T: Arithmetic<Fixed<I, F>>,
    {
        self.const_assign(op, b, &mut a);
        a
    }

    /// `-a` in a constant.
    #[inline]
    #[track_caller]
    pub const fn const_negate<T: Arithmetic<Fixed<I, F>>>(self, a: T) -> T {
        self.const_binary(Op::<'~'>, a, a)
    }

    /// `*place op= b` in a constant.
    #[inline]
    #[track_caller]
    pub const fn const_assign<const SYMBOL: char, const TRUNCATE: bool, const DIVISOR: i64, T>(
        self,
        op: Op<SYMBOL, TRUNCATE, DIVISOR>,
        b: T,
        place: &mut T,
    ) -> Assigned<T>
    where
        T: Arithmetic<Fixed<I, F>>,
    {
        if const { T::FRAC_BITS.is_some() } {
            // SAFETY: the only fixed-point type that is `Arithmetic<Q>` is `Q`.
            let same = unsafe { Identity::<Fixed<I, F>, T>::assume() };
            let (place, mut b) = (same.place(place), b);
            let outcome = op.apply(*place, *same.place(&mut b));
            self.store(place, outcome);
        } else {
            *place = integer_operator::<SYMBOL, Fixed<I, F>, T>(*place, b);
        }
        Assigned(PhantomData)
    }
}

/// The operand, if it is a `Q` or a `&Q`: the two types that the operators of `Q` take.
#[inline]
pub(crate) fn number<Q: Copy + 'static, T>(operand: &T) -> Option<Q> {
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

impl<I: Raw, const F: u32, T: ?Sized> Identity<Fixed<I, F>, T> {
    /// `typeid` ignores lifetimes, and `Fixed` has none.
    #[inline]
    pub(super) fn check() -> Option<Self> {
        if typeid::of::<T>() == TypeId::of::<Fixed<I, F>>() {
            Some(Self(PhantomData))
        } else {
            None
        }
    }

    /// # Safety
    ///
    /// The two types must be the same.
    #[inline]
    const unsafe fn assume() -> Self {
        Self(PhantomData)
    }

    #[inline]
    pub(super) const fn cast(&self, value: Fixed<I, F>) -> T
    where
        T: Sized,
    {
        // SAFETY: the types are the same, and `Copy`.
        unsafe { transmute_copy(&value) }
    }

    #[inline]
    const fn place<'a>(&self, place: &'a mut T) -> &'a mut Fixed<I, F> {
        // SAFETY: the types are the same.
        unsafe { &mut *(&raw mut *place).cast() }
    }
}
