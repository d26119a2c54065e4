//! The three policies as types, and the macro that gives a function a form for each.

use crate::Error;
use crate::kernel::Outcome;
use crate::simd::Vector;

/// Defines each function three times, with `Chosen` naming the policy in its body.
macro_rules! for_each_policy {
    ($(
        $(#[$doc:meta])*
        fn $checked:ident, $saturating:ident, $wrapping:ident $parameters:tt $(-> $out:ty)? $body:block
    )*) => {$(
        for_each_policy! { @form Checked
            $(#[$doc])*
            ///
            /// # Panics
            ///
            /// If a result does not fit the format or does not exist, or if slices differ in length.
            $checked $parameters $(-> $out)? $body
        }
        for_each_policy! { @form Saturating
            #[doc = concat!("[`", stringify!($checked), "`] under the saturating policy.")]
            $saturating $parameters $(-> $out)? $body
        }
        for_each_policy! { @form Wrapping
            #[doc = concat!("[`", stringify!($checked), "`] under the wrapping policy.")]
            $wrapping $parameters $(-> $out)? $body
        }
    )*};
    (@form $policy:ident $(#[$doc:meta])* $name:ident $parameters:tt $(-> $out:ty)? $body:block) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $name<I: Raw, const F: u32> $parameters $(-> $out)? {
            use $crate::slice::policy::$policy as Chosen;
            $body
        }
    };
}
pub(super) use for_each_policy;

/// What a vector kernel makes of each lane: the counterpart of [`Outcome`].
pub(super) struct Outcomes<V> {
    pub(super) saturated: V,
    pub(super) wrapped: V,
    /// The lanes that overflowed.
    pub(super) overflow: V,
    /// The lanes that only the scalar operation can settle.
    pub(super) doubt: V,
}

impl<V: Vector> Outcomes<V> {
    /// Results that are all settled.
    #[inline(always)]
    pub(super) fn certain(saturated: V, wrapped: V, overflow: V) -> Self {
        Self { saturated, wrapped, overflow, doubt: V::splat(0) }
    }

    /// 32-bit estimates for a format of `bits` bits. Those that do not fit it are in doubt too, as
    /// are those within 2^13 of the ends of `i32`, where a kernel's own checks may wrap.
    #[inline(always)]
    pub(super) fn estimated(value: V, doubt: V, bits: u32) -> Self {
        let limit = if bits < 32 { 1 << (bits - 1) } else { (1 << 31) - (1 << 13) };
        let doubt = doubt.or(value.is_outside(-limit, limit - 1));
        Self { saturated: value, wrapped: value, overflow: V::splat(0), doubt }
    }
}

pub(super) trait Policy: Copy {
    const FAILS: bool = false;
    const SATURATES: bool = false;

    #[inline(always)]
    fn scalar<T: Copy>(outcome: Outcome<T>) -> Result<T, Error> {
        match outcome.error {
            Some(error) if Self::FAILS => Err(error),
            _ => Ok(if Self::SATURATES { outcome.saturated } else { outcome.wrapped }),
        }
    }

    /// The results, and the lanes to leave to [`Self::scalar`].
    #[inline(always)]
    fn vector<V: Vector>(Outcomes { saturated, wrapped, overflow, doubt }: Outcomes<V>) -> (V, V) {
        let results = if Self::SATURATES { saturated } else { wrapped };
        (results, if Self::FAILS { doubt.or(overflow) } else { doubt })
    }

    /// The result, or a panic at the caller.
    #[inline(always)]
    #[track_caller]
    fn result<T: Copy>(self, outcome: Outcome<T>) -> T {
        match Self::scalar(outcome) {
            Ok(result) => result,
            Err(_) => outcome.checked(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Checked;

impl Policy for Checked {
    const FAILS: bool = true;
}

#[derive(Clone, Copy)]
pub(super) struct Saturating;

impl Policy for Saturating {
    const SATURATES: bool = true;
}

#[derive(Clone, Copy)]
pub(super) struct Wrapping;

impl Policy for Wrapping {}
