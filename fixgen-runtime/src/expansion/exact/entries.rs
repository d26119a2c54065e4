//! Constants and casts, which may enter a chain exactly.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::parts::{Form, Part, part};
use super::unrounded::Unrounded;
use super::written::{Constant, Written};
use crate::expansion::constants;
use crate::expansion::probe::{Casts, No, Routed};
use crate::expansion::site::{Site, checked};
use crate::word::{Kind, Primitive, Word, format_of};
use crate::{Fixed, Number};

/// A constant whose `value` stands for what was `written`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub const fn constant<
    T,
    Q: Number,
    const N: usize,
    const IS_EXACT: bool,
    const HAS_NUMBER: bool,
    const ABOVE: usize,
    const BELOW: usize,
>(
    value: T,
    written: Written<HAS_NUMBER, ABOVE, BELOW>,
) -> Part<T, Q, N, IS_EXACT, HAS_NUMBER> {
    let constant =
        if const { N > 0 } && written.applies { Some(Constant::new(written)) } else { None };
    Part(Form { value: Some(value), constant, unrounded: None })
}

/// What the format `Q` makes of a constant that is not zero, for the macro to ask where it cannot see the
/// format. The arguments are the fields of a [`constants::Constant`].
pub struct InFormat<Q, const WHOLE: i128, const FRACTION_Q96: i128>(PhantomData<Q>);

impl<I: Word, const F: u32, K: Kind, const WHOLE: i128, const FRACTION_Q96: i128>
    InFormat<Fixed<I, F, K>, WHOLE, FRACTION_Q96>
{
    const CONSTANT: constants::Constant =
        constants::Constant { whole: WHOLE, fraction_q96: FRACTION_Q96, text: "", advice: "" };
    /// Whether it is outside the range, or rounds to zero.
    pub const IS_LACKED: bool =
        matches!(Self::CONSTANT.steps(format_of::<Fixed<I, F, K>>()), None | Some(0));
    /// The same, or whether rounding would leave it with under half of the format's fraction bits.
    pub const IS_COARSE: bool = match Self::CONSTANT.steps(format_of::<Fixed<I, F, K>>()) {
        Some(steps) if steps != 0 => steps.abs() >> (F / 2) == 0 && FRACTION_Q96 << (32 + F) != 0,
        _ => true,
    };
    /// Whether an infinity or one step stands for it.
    pub const IS_REPLACED: bool = K::IS_EXTENDED && Self::IS_LACKED;
    /// Whether any number stands for it.
    pub const HAS_NUMBER: bool = K::IS_EXTENDED || !Self::IS_LACKED;
    /// That number, or else zero.
    pub const NUMBER: Fixed<I, F, K> =
        checked::<Fixed<I, F, K>>().round(Self::CONSTANT, Self::HAS_NUMBER);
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
