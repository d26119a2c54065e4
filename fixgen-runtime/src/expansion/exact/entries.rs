//! Constants and casts, which may enter a chain exactly.

use core::mem::ManuallyDrop;

use super::parts::{Form, Part, part};
use super::unrounded::Unrounded;
use super::written::{Constant, Written};
use crate::expansion::constants;
use crate::expansion::probe::{Casts, No, Routed};
use crate::expansion::site::Site;
use crate::word::{Kind, Primitive, Word, format_of};
use crate::{Fixed, Number};

/// A constant whose `value` stands for what was `written`, if that is known.
#[inline(always)]
pub const fn constant<
    const HAS_NUMBER: bool,
    T,
    Q: Number,
    const N: usize,
    const IS_EXACT: bool,
>(
    value: T,
    written: Option<Written>,
) -> Part<T, Q, N, IS_EXACT, HAS_NUMBER> {
    let constant = match written {
        Some(written) if const { N > 0 } => Some(Constant::new(written)),
        _ => None,
    };
    Part(Form { value: Some(value), constant, unrounded: None })
}

/// What the macro asks about a constant that is not zero, where it cannot see the format. The
/// arguments are the fields of a [`constants::Constant`].
impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// Whether it is outside the range, or rounds to zero.
    pub const fn lacks(&self, whole: i128, fraction_q96: i128) -> bool {
        let constant = constants::Constant { whole, fraction_q96, text: "", advice: "" };
        matches!(constant.steps(format_of::<Fixed<I, F, K>>()), None | Some(0))
    }

    /// Whether an infinity or one step stands for it.
    pub const fn replaces(&self, whole: i128, fraction_q96: i128) -> bool {
        K::IS_EXTENDED && self.lacks(whole, fraction_q96)
    }

    /// Whether any number stands for it.
    pub const fn has_number(&self, whole: i128, fraction_q96: i128) -> bool {
        K::IS_EXTENDED || !self.lacks(whole, fraction_q96)
    }

    /// The raw value of that number, or 0 if there is none.
    pub const fn steps_if_any(&self, constant: constants::Constant) -> i128 {
        if self.has_number(constant.whole, constant.fraction_q96) {
            self.steps(constant)
        } else {
            0
        }
    }
}

impl<T, J: Word, const G: u32, L: Kind, I: Word, const F: u32, K: Kind, const POLICY: u8>
    Routed<Casts, Fixed<J, G, L>, T, Site<'_, Fixed<I, F, K>, POLICY>>
{
    /// The cast as a part. Only one into the site's own format can be exact.
    #[inline]
    #[track_caller]
    pub const fn part<const N: usize, const IS_EXACT: bool>(
        self,
    ) -> Part<Fixed<J, G, L>, Fixed<I, F, K>, N, IS_EXACT>
    where
        T: Primitive,
    {
        let value = ManuallyDrop::into_inner(self.value);
        if const { size_of::<J>() == size_of::<I>() && G == F && L::IS_EXTENDED == K::IS_EXTENDED }
            && let Some(integer) = Unrounded::<Fixed<I, F, K>, N>::integer(value, IS_EXACT)
        {
            return Part::unrounded(integer);
        }
        part(self.get())
    }
}

impl<T, V: From<T>, Q: Number, const POLICY: u8> Routed<No, V, T, Site<'_, Q, POLICY>> {
    /// `f32::from` of a type of the user's.
    #[inline]
    #[track_caller]
    pub fn part<const N: usize, const IS_EXACT: bool>(self) -> Part<V, Q, N, IS_EXACT> {
        part(V::from(self.get()))
    }
}
