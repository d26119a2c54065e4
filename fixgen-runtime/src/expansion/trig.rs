//! `trig = lut`, `trig = cordic` and `tables = path`. A site's method is then the table.

use super::methods::Operand;
use super::site::Site;
use crate::Fixed;
use crate::number::ops::{self, cordic, lut};
use crate::word::{Kind, Raw, Word};

macro_rules! approximations {
    ($($kind:ident)*) => {$(
        impl<I: Word, const F: u32, K: Kind, const POLICY: u8, T: Raw, const N: usize>
            Operand<Fixed<I, F, K>, Site<'_, Fixed<I, F, K>, POLICY, $kind::Table<'_, T, N>>>
        {
            approximations!(@methods $kind -> Fixed<I, F, K>: sin() cos() sin_turns() cos_turns() atan() atan2(x));
            approximations!(@methods $kind -> (Fixed<I, F, K>, Fixed<I, F, K>): sin_cos());
        }
    )*};
    (@methods $kind:ident -> $out:ty: $($name:ident($($arg:ident)?))*) => {$(
        /// The approximation.
        #[inline]
        #[track_caller]
        pub fn $name(self $(, $arg: Fixed<I, F, K>)?) -> $out
        where
            I: Approximated,
        {
            let outcome = ops::$kind::$name(self.value, $($arg,)? self.site.method);
            self.site.resolve(observe!($name(self.value $(, $arg)?) = outcome))
        }
    )*};
}
approximations!(lut cordic);

/// The words that have the approximate kinds.
#[diagnostic::on_unimplemented(
    message = "64.64 has no `trig = lut`, `trig = cordic` or `tables`",
    label = "this would be approximated, to fewer bits than the format has",
    note = "leave those arguments out for the correctly rounded function, or use a format of up to 64 bits"
)]
pub trait Approximated: Raw {}

#[diagnostic::do_not_recommend]
impl<I: Raw> Approximated for I {}

/// A user's samples, which have `FRAC` fraction bits.
#[inline(always)]
pub const fn lut_table<Q: Matches<Fixed<T, FRAC>>, const FRAC: u32, T: Raw, const N: usize>(
    entries: &[T; N],
) -> lut::Table<'_, T, N> {
    lut::Table::new(entries, FRAC)
}

/// A user's angles and gain, which have `FRAC` fraction bits.
#[inline(always)]
pub const fn cordic_table<Q: Matches<Fixed<T, FRAC>>, const FRAC: u32, T: Raw, const N: usize>(
    angles: &[T; N],
    gain: T,
) -> cordic::Table<'_, T, N> {
    cordic::Table::new(angles, gain, FRAC)
}

/// The format of the code is that of its tables.
#[diagnostic::on_unimplemented(
    message = "these tables were generated for another format",
    label = "the tables hold `{Tables}`, and the code uses `{Self}`",
    note = "generate them again with the `format` that the attribute names"
)]
pub trait Matches<Tables> {}

#[diagnostic::do_not_recommend]
impl<I, const F: u32, K> Matches<Fixed<I, F>> for Fixed<I, F, K> {}
// With only one impl, rustc would take the format of the tables from it and blame them.
#[diagnostic::do_not_recommend]
impl<I: Raw, const F: u32, K> Matches<Fixed<Missing, F>> for Fixed<I, F, K> {}

/// Stands for a table that the user's module lacks.
pub struct Missing;

/// Imported in a scope around the user's tables, so that theirs win.
pub mod missing_tables {
    /// No whole turn of sines.
    pub const SIN: super::Missing = super::Missing;
    /// No quarter turn of sines.
    pub const SIN_QUARTER: super::Missing = super::Missing;
}

/// `(&SIN, &SIN_QUARTER)`, of which a module may have either.
#[diagnostic::on_unimplemented(
    message = "this module has neither `SIN` nor `SIN_QUARTER`",
    note = "generate the tables again, with the sine among them"
)]
pub trait Sines {
    /// A reference to the one to use.
    type Table;
    /// Picks it.
    fn pick(self) -> Self::Table;
}

#[diagnostic::do_not_recommend]
impl<'a, T, const N: usize, Quarter> Sines for (&'a [T; N], Quarter) {
    type Table = &'a [T; N];

    #[inline(always)]
    fn pick(self) -> Self::Table {
        self.0
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T, const N: usize> Sines for (&Missing, &'a [T; N]) {
    type Table = &'a [T; N];

    #[inline(always)]
    fn pick(self) -> Self::Table {
        self.1
    }
}
