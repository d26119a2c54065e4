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

/// The functions of analysis that `Real` and `ComplexField` both ask for.
#[cfg(feature = "num-traits")]
macro_rules! forward_functions {
    () => {
        forward! {
            floor ceil round trunc fract abs signum recip sqrt cbrt: (self) -> Self;
            exp exp2 exp_m1 ln ln_1p log2 log10: (self) -> Self;
            sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh: (self) -> Self;
            sin_cos: (self) -> (Self, Self);
            hypot log powf: (self, other: Self) -> Self;
            powi: (self, n: i32) -> Self;
            mul_add: (self, a: Self, b: Self) -> Self;
        }
    };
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
#[cfg(feature = "nalgebra")]
mod nalgebra;
#[cfg(feature = "num-traits")]
mod num_traits;
#[cfg(feature = "rand")]
mod rand;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "simba")]
mod simba;
