//! The profiler's names in an ordinary build, where they leave nothing behind.

pub(crate) use crate::kernel::Outcome as Observed;

/// Takes the place of a number's shadow. Its constructors take integers, so that no float is computed
/// for one, even in a debug build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shadow;

macro_rules! constructors {
    ($($name:ident($($parameter:ty),*);)*) => {$(
        #[inline(always)]
        pub(crate) const fn $name($(_: $parameter),*) -> Self {
            Self
        }
    )*};
}

impl Shadow {
    pub(crate) const ZERO: Self = Self;

    constructors! {
        of_limit(i128, fixgen_definitions::Format);
        of_infinity(bool);
        of_q124(u128);
        of_constant(i128, i128);
        of_decimal(bool, &[u8], &[u8], i64);
    }
}

/// What an expression that is rounded once ends in.
pub(crate) enum Ending {
    Sum,
    Product,
    Quotient,
    Root,
}

/// Takes the place of such an expression's shadow.
#[derive(Clone, Copy)]
pub(crate) struct Trace;

impl Trace {
    pub(crate) const ZERO: Self = Self;

    constructors! {
        of(impl Copy);
        of_constant(bool, [&[u64]; 2], i32);
    }

    #[inline(always)]
    pub(crate) const fn joined(self, _: char, _: Self) -> Self {
        self
    }

    #[inline(always)]
    pub(crate) const fn root(self) -> Self {
        self
    }

    #[inline(always)]
    pub(crate) const fn observed<T: Copy>(self, _: Ending, outcome: Observed<T>) -> Observed<T> {
        outcome
    }

    #[inline(always)]
    #[allow(clippy::extra_unused_type_parameters, reason = "a profiled build records the format")]
    pub(crate) const fn compared<const WHICH: usize, T>(
        self,
        _: Self,
        _: Option<i8>,
        holds: bool,
    ) -> bool {
        holds
    }
}

macro_rules! shadow_of_raw {
    ($raw:expr, $frac_bits:expr, $kind:ty) => {
        $crate::profile::Shadow
    };
}

macro_rules! export {
    ($number:ident as $float:ty) => {};
}

macro_rules! record {
    ($name:ident($($operand:expr),*) = $outcome:expr) => {
        $outcome
    };
    (each $name:ident($items:expr) by $function:path) => {
        $function($items)
    };
    ($each:ident $name:ident $operands:tt = $outcome:expr) => {
        $outcome
    };
}

macro_rules! at_caller {
    ($($function:item)*) => { $($function)* };
}

macro_rules! inline_unless_profiled {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

macro_rules! without_shadow {
    ($($item:item)*) => { $($item)* };
}

macro_rules! shadowed_number {
    ($number:ident) => {};
}
