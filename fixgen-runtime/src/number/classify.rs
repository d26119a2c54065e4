//! What sort of value a number is, its neighbours, and its order.

use core::cmp::Ordering;
use core::num::FpCategory;

use super::fixed::Fixed;
use super::ops;
use crate::word::{Finite, Kind, Word};

impl<I: Word, const FRAC: u32, K: Kind> Fixed<I, FRAC, K> {
    /// One step up. [`INFINITY`](Self::INFINITY) and NaN stay.
    #[inline]
    #[must_use]
    pub const fn next_up(self) -> Self {
        if const { K::IS_EXTENDED } && self.long() == Self::NEG_INFINITY.long() {
            return Self::MIN;
        }
        observe!(add(self, Self::MIN_POSITIVE)).saturating()
    }

    /// One step down. [`NEG_INFINITY`](Self::NEG_INFINITY) and NaN stay.
    #[inline]
    #[must_use]
    pub const fn next_down(self) -> Self {
        if const { K::IS_EXTENDED } && self.long() == Self::INFINITY.long() {
            return Self::MAX;
        }
        observe!(sub(self, Self::MIN_POSITIVE)).saturating()
    }

    at_caller! {
        /// The order of `<`, with NaN above all else.
        #[inline]
        pub fn total_cmp(&self, other: &Self) -> Ordering {
            if const { K::IS_EXTENDED } {
                // Negation leaves NaN at the bottom.
                return ops::neg(*other).wrapped.__raw.cmp(&ops::neg(*self).wrapped.__raw);
            }
            self.as_finite().cmp(&other.as_finite())
        }
    }

    /// The same bits as a `Qm_n`.
    #[inline(always)]
    pub(crate) const fn as_finite(self) -> Fixed<I, FRAC, Finite> {
        Fixed::from_raw(self.__raw).with_shadow(self.shadow)
    }

    /// Whether `self` is below zero. There is no negative zero, and no negative NaN.
    #[inline]
    pub const fn is_sign_negative(self) -> bool {
        self.scaled().is_negative() && !self.is_nan()
    }

    /// The negation of [`is_sign_negative`](Self::is_sign_negative).
    #[inline]
    pub const fn is_sign_positive(self) -> bool {
        !self.is_sign_negative()
    }

    /// Whether `self` is +∞ or −∞.
    ///
    /// In `Qm_n` those are `MAX`, `-MAX` and `MIN`, where saturation ends up. It is never true in
    /// `Q1_n`, where −1 is an ordinary sample.
    #[inline]
    pub const fn is_infinite(self) -> bool {
        if const { K::IS_EXTENDED } {
            return !self.scaled().is_finite() && !self.is_nan();
        }
        Self::INT_BITS > 1 && !self.scaled().is_finite()
    }

    /// Whether `self` is neither [infinite](Self::is_infinite) nor NaN.
    #[inline]
    pub const fn is_finite(self) -> bool {
        if const { K::IS_EXTENDED } { self.scaled().is_finite() } else { !self.is_infinite() }
    }

    /// Whether `self` is NaN, which no `Qm_n` is.
    #[inline]
    pub const fn is_nan(self) -> bool {
        K::IS_EXTENDED && self.scaled().is_nan()
    }

    /// Always false: precision is the same everywhere.
    #[inline]
    pub const fn is_subnormal(self) -> bool {
        false
    }

    /// Whether `self` is [finite](Self::is_finite) and not zero.
    #[inline]
    pub const fn is_normal(self) -> bool {
        matches!(self.classify(), FpCategory::Normal)
    }

    /// `Zero`, [`Infinite`](Self::is_infinite), `Nan` or `Normal`.
    #[inline]
    pub const fn classify(self) -> FpCategory {
        match self.long() {
            0 => FpCategory::Zero,
            _ if self.is_nan() => FpCategory::Nan,
            _ if self.is_infinite() => FpCategory::Infinite,
            _ => FpCategory::Normal,
        }
    }
}

without_shadow! {
    impl<I: Word, const FRAC: u32> PartialEq for Fixed<I, FRAC, crate::word::Extended> {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            (self.__raw == other.__raw) & !self.is_nan()
        }
    }

    /// NaN is the lowest word, so only the side that is said to be lower needs a test for it.
    impl<I: Word, const FRAC: u32> PartialOrd for Fixed<I, FRAC, crate::word::Extended> {
        #[inline]
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            if self.is_nan() || other.is_nan() { None } else { Some(self.__raw.cmp(&other.__raw)) }
        }

        #[inline]
        fn lt(&self, other: &Self) -> bool {
            (self.__raw < other.__raw) & !self.is_nan()
        }

        #[inline]
        fn le(&self, other: &Self) -> bool {
            (self.__raw <= other.__raw) & !self.is_nan()
        }

        #[inline]
        fn gt(&self, other: &Self) -> bool {
            other.lt(self)
        }

        #[inline]
        fn ge(&self, other: &Self) -> bool {
            other.le(self)
        }
    }
}
