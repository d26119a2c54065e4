//! Sums of products, rounded once.

use core::cmp::Ordering;
use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, Neg, Sub, SubAssign};

use super::fixed::Fixed;
use super::ops;
use crate::kernel::exact::{Rounding, Special, Total};
use crate::kernel::{Outcome, Scaled};
use crate::profile::{Ending, Observed, Trace};
use crate::word::{Kind, Number, Word};

/// An exact sum of products of numbers of the format `T`, like the accumulator of a DSP.
///
/// Adding to it neither rounds nor overflows, for up to 2<sup>63</sup> terms. Only the result has to
/// fit: the sum itself, its square root or the quotient of two sums, each rounded once. Comparisons
/// are exact. `#[fixed(.., fused)]` gives float code the same bits.
///
/// ```
/// # use fixgen_runtime::{Accumulator, Q16_16};
/// let (x, y) = (Q16_16::from_int(3000), Q16_16::from_int(4000));
/// let square = Accumulator::product(x, x).add_product(y, y);
/// assert_eq!(square.checked_round(), None);
/// assert_eq!(square.sqrt(), Q16_16::from_int(5000));
/// assert_eq!(Accumulator::product(x, y) / square, Q16_16::lit("0.48"));
/// assert!(square > Accumulator::product(x, y));
/// ```
///
/// In an `Xm_n`, infinite and NaN terms act as they do among floats, and nothing panics.
#[derive(Clone, Copy)]
#[must_use]
pub struct Accumulator<T: Number> {
    /// The fraction bits are those of `T`, which a const argument cannot name.
    total: Total<T::Word, 0>,
    special: Special,
    trace: Trace,
}

/// Defines the forms of a result, as the methods of a number have them.
macro_rules! results {
    ($what:literal, $arguments:tt = $method:ident $passed:tt; $($name:ident: $policy:ident),*) => {$(
        results!(@form $what $arguments $method $passed $name $policy);
    )*};
    (@form $what:literal ($($argument:ident)?) $method:ident $passed:tt $name:ident $policy:ident) => {
        #[doc = concat!($what, ", rounded once. ", results!(@failure $policy))]
        #[inline]
        #[track_caller]
        pub const fn $name(self $(, $argument: Self)?) -> results!(@type $policy) {
            self.$method $passed.$policy()
        }
    };
    (@type checked) => { Fixed<I, F, K> };
    (@type option) => { Option<Fixed<I, F>> };
    (@type $policy:ident) => { Fixed<I, F> };
    (@failure checked) => { "In a `Qm_n`, it panics if that does not fit or does not exist." };
    (@failure option) => { "It is `None` if that does not fit or does not exist." };
    (@failure $policy:ident) => { concat!("It follows the `", stringify!($policy), "` policy.") };
}

impl<I: Word, const F: u32, K: Kind> Accumulator<Fixed<I, F, K>> {
    /// The sum of no terms.
    pub const ZERO: Self = Self::with(Total::ZERO, Special::NONE, Trace::ZERO);

    #[inline(always)]
    const fn with(total: Total<I, F>, special: Special, trace: Trace) -> Self {
        Self { total: total.with_point(), special, trace }
    }

    #[inline(always)]
    pub(crate) const fn total(self) -> Total<I, F> {
        self.total.with_point()
    }

    #[inline(always)]
    pub(crate) const fn trace(self) -> Trace {
        self.trace
    }

    /// The sum of one number.
    #[inline(always)]
    pub const fn new(term: Fixed<I, F, K>) -> Self {
        let special = if K::IS_EXTENDED { Special::of(term.scaled()) } else { Special::NONE };
        Self::with(Total::of(term.scaled()), special, Trace::of(term))
    }

    /// `a * b`.
    #[inline(always)]
    pub const fn product(a: Fixed<I, F, K>, b: Fixed<I, F, K>) -> Self {
        let (trace, a, b) = (Trace::of(a).joined('*', Trace::of(b)), a.scaled(), b.scaled());
        let special = if K::IS_EXTENDED { Special::of_product(a, b) } else { Special::NONE };
        Self::with(Total::product(a, b), special, trace)
    }

    /// `self + a * b`.
    #[inline(always)]
    pub const fn add_product(self, a: Fixed<I, F, K>, b: Fixed<I, F, K>) -> Self {
        self.plus(Self::product(a, b))
    }

    /// `self - a * b`.
    #[inline(always)]
    pub const fn sub_product(self, a: Fixed<I, F, K>, b: Fixed<I, F, K>) -> Self {
        self.minus(Self::product(a, b))
    }

    #[inline(always)]
    pub(crate) const fn plus(self, other: Self) -> Self {
        let (total, special) = (self.total().plus(other.total()), self.special.plus(other.special));
        Self::with(total, special, self.trace.joined('+', other.trace))
    }

    #[inline(always)]
    pub(crate) const fn minus(self, other: Self) -> Self {
        let total = self.total().minus(other.total());
        let special = self.special.plus(other.special.negated());
        Self::with(total, special, self.trace.joined('-', other.trace))
    }

    /// The infinity or the NaN that it is, if any.
    #[inline(always)]
    pub(crate) const fn special(self) -> Option<Fixed<I, F, K>> {
        match self.special.value::<I, F>() {
            Some(Scaled(raw)) if K::IS_EXTENDED => Some(Fixed::from_raw(raw)),
            _ => None,
        }
    }

    /// Itself if it is special, and otherwise one step with its sign, or zero. That is all that
    /// matters about it beside a special value, or over a zero.
    #[inline(always)]
    pub(crate) const fn token(self) -> Fixed<I, F, K> {
        match self.special() {
            Some(special) => special,
            None => Fixed::wrap(self.total().sign() as i64),
        }
    }

    /// −1, 0 or 1 as it is below, equal to or above `other`, unless either is NaN.
    #[inline(always)]
    pub(crate) const fn order(self, other: Self) -> Option<i8> {
        match (self.special(), other.special()) {
            (None, None) => Some(self.total().minus(other.total()).sign()),
            _ => order_of_tokens(self.token(), other.token()),
        }
    }

    at_caller! {
        #[inline(always)]
        pub(crate) const fn rounded(
            self,
            operation: &'static str,
            rounding: Rounding,
        ) -> Observed<Fixed<I, F, K>> {
            let outcome = match self.special() {
                Some(special) => Outcome::exact(special),
                None => self.total().rounded(operation, rounding).fitted(),
            };
            self.trace.observed(Ending::Sum, outcome)
        }

        #[inline(always)]
        pub(crate) const fn root(self) -> Observed<Fixed<I, F, K>> {
            let outcome = match self.special() {
                Some(special) => ops::sqrt(special),
                None if self.total().sign() < 0 => ops::sqrt(self.token()),
                None => self.total().sqrt().fitted(),
            };
            self.trace.root().observed(Ending::Root, outcome)
        }

        #[inline(always)]
        pub(crate) const fn quotient(
            self,
            divisor: Self,
            rounding: Rounding,
        ) -> Observed<Fixed<I, F, K>> {
            let outcome = match (self.special(), divisor.special()) {
                (None, None) if divisor.total().sign() != 0 => {
                    self.total().over(divisor.total(), rounding).fitted()
                }
                _ => ops::div(self.token(), divisor.token()),
            };
            self.trace.joined('/', divisor.trace).observed(Ending::Quotient, outcome)
        }
    }

    results!("The sum", () = rounded("sum", Rounding::Nearest); round: checked);
    results!("The square root of the sum", () = root(); sqrt: checked);
}

impl<I: Word, const F: u32> Accumulator<Fixed<I, F>> {
    results! {
        "The sum", () = rounded("sum", Rounding::Nearest);
        checked_round: option, saturating_round: saturating, wrapping_round: wrapping
    }

    results! {
        "The square root of the sum", () = root();
        checked_sqrt: option, saturating_sqrt: saturating, wrapping_sqrt: wrapping
    }

    results! {
        "The quotient of the sums", (divisor) = quotient(divisor, Rounding::Nearest);
        checked_div: option, saturating_div: saturating, wrapping_div: wrapping
    }
}

/// The order of two [tokens](Accumulator::token), of which one is special.
#[inline(always)]
pub(crate) const fn order_of_tokens<I: Word, const F: u32, K: Kind>(
    a: Fixed<I, F, K>,
    b: Fixed<I, F, K>,
) -> Option<i8> {
    const UNORDERED: i8 = 2;
    match crate::word::compare(a, b, UNORDERED) {
        UNORDERED => None,
        order => Some(order),
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident by $exact:ident;)*) => {$(
        /// The right side is a number or another accumulator.
        impl<I: Word, const F: u32, K: Kind, Term: Into<Self>> $trait<Term> for Accumulator<Fixed<I, F, K>> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, term: Term) -> Self {
                self.$exact(term.into())
            }
        }

        impl<I: Word, const F: u32, K: Kind, Term: Into<Self>> $assign_trait<Term> for Accumulator<Fixed<I, F, K>> {
            #[inline(always)]
            fn $assign(&mut self, term: Term) {
                *self = self.$exact(term.into());
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign by plus;
    Sub sub SubAssign sub_assign by minus;
}

impl<I: Word, const F: u32, K: Kind> Neg for Accumulator<Fixed<I, F, K>> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO.minus(self)
    }
}

/// The quotient, rounded once. The divisor is a number or another accumulator.
impl<I: Word, const F: u32, K: Kind, Term: Into<Self>> Div<Term> for Accumulator<Fixed<I, F, K>> {
    type Output = Fixed<I, F, K>;

    #[inline]
    #[track_caller]
    fn div(self, divisor: Term) -> Fixed<I, F, K> {
        self.quotient(divisor.into(), Rounding::Nearest).checked()
    }
}

impl<I: Word, const F: u32, K: Kind, Term: Into<Self>> Sum<Term> for Accumulator<Fixed<I, F, K>> {
    #[inline]
    fn sum<Terms: Iterator<Item = Term>>(terms: Terms) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<I: Word, const F: u32, K: Kind> From<Fixed<I, F, K>> for Accumulator<Fixed<I, F, K>> {
    #[inline(always)]
    fn from(term: Fixed<I, F, K>) -> Self {
        Self::new(term)
    }
}

impl<I: Word, const F: u32, K: Kind> Default for Accumulator<Fixed<I, F, K>> {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<I: Word, const F: u32, K: Kind> PartialEq for Accumulator<Fixed<I, F, K>> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.order(*other) == Some(0)
    }
}

impl<I: Word, const F: u32, K: Kind> PartialOrd for Accumulator<Fixed<I, F, K>> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.order(*other).map(|order| order.cmp(&0))
    }
}

/// Shows the nearest number of the format.
impl<I: Word, const F: u32, K: Kind> fmt::Debug for Accumulator<Fixed<I, F, K>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = || self.total().rounded("sum", Rounding::Nearest).fitted().saturating();
        let nearest = self.special().unwrap_or_else(rounded);
        f.debug_struct("Accumulator").field("nearest", &nearest).finish_non_exhaustive()
    }
}
