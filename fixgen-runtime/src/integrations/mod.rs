//! The traits of other crates, each behind the feature of its name.

/// Implements trait methods by the inherent methods of the same names.
#[cfg(feature = "num-traits")]
macro_rules! forward {
    ($($($name:ident)+: $arguments:tt -> $out:ty;)*) => {$($(
        forward!(@method $name $arguments -> $out);
    )+)*};
    (@method $name:ident(self $(, $arg:ident: $ty:ty)*) -> $out:ty) => {
        #[inline]
        #[track_caller]
        fn $name(self, $($arg: $ty),*) -> $out {
            Self::$name(self, $($arg),*)
        }
    };
    (@method $name:ident(&self $(, $arg:ident: &Self)?) -> $out:ty) => {
        #[inline]
        #[track_caller]
        fn $name(&self, $($arg: &Self)?) -> $out {
            Self::$name(*self, $(*$arg)?)
        }
    };
}

/// Implements trait functions by associated constants. Only a program that calls one fails to
/// compile in a format that cannot hold it.
#[cfg(feature = "num-traits")]
macro_rules! constants {
    ($($name:ident = $constant:ident),* $(,)?) => {$(
        #[inline]
        fn $name() -> Self {
            Self::$constant
        }
    )*};
}

/// Forwards each row of the list of operations that names `$trait`.
#[cfg(feature = "num-traits")]
macro_rules! forward_listed {
    ($trait:ident) => {
        fixgen_definitions::for_each_operation!(forward_listed, @rows $trait);
    };
    (@rows $trait:ident $(
        $(#[$doc:meta])* $reach:ident $constness:tt $name:ident($($arg:ident: $ty:ty),*) -> $out:tt
            $forms:tt $shadow:tt $traits:tt;
    )*) => {$(
        forward_listed!(@if $trait in $traits { $name: (self $(, $arg: $ty)*) -> $out; });
    )*};
    // A macro can compare two names only by spelling both out.
    (@if Real in [Real $($other:ident)*] $method:tt) => { forward! $method };
    (@if ComplexField in [ComplexField $($other:ident)*] $method:tt) => { forward! $method };
    (@if RealField in [RealField $($other:ident)*] $method:tt) => { forward! $method };
    (@if $trait:ident in [$first:ident $($other:ident)*] $method:tt) => {
        forward_listed!(@if $trait in [$($other)*] $method);
    };
    (@if $trait:ident in [] $method:tt) => {};
}

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(feature = "bytemuck")]
mod bytemuck;
#[cfg(feature = "defmt")]
mod defmt;
#[cfg(feature = "fixed")]
mod fixed;
#[cfg(any(
    feature = "nalgebra",
    feature = "nalgebra-032",
    feature = "nalgebra-033",
    feature = "nalgebra-034"
))]
mod nalgebra;
#[cfg(feature = "num-traits")]
mod num_traits;
#[cfg(any(feature = "rand", feature = "rand-08", feature = "rand-09"))]
mod rand;
#[cfg(feature = "serde")]
mod serde;
#[cfg(any(feature = "simba", feature = "simba-08", feature = "simba-09"))]
mod simba;
mod special;
