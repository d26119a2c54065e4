//! How the slice functions name a format with two parameters, as in `sum::<i32, 16>`.
//!
//! A function cannot give a parameter a default, so there is no third one for the kind. The first
//! stands for the word and the kind together.

use crate::number::Fixed;
use crate::word::{Extended, Finite, Kind, Word};

/// The word and the kind of a format: the word `I` itself for a `Qm_n`, and `(I, Extended)` for an
/// `Xm_n`. It is inferred from the slices. Sealed.
pub trait Layout {
    /// The integer that holds a number.
    type Word: Word;
    /// Whether there are infinities and NaN.
    type Kind: HasLayouts<Of<Self::Word> = Self>;
}

impl<I: Word> Layout for I {
    type Word = I;
    type Kind = Finite;
}

impl<I: Word> Layout for (I, Extended) {
    type Word = I;
    type Kind = Extended;
}

/// The number with the layout `L` and `F` fraction bits: `Element<i32, 16>` is `Q16_16`, and
/// `Element<(i32, Extended), 16>` is `X16_16`.
pub type Element<L, const F: u32> = <(L,) as Inferred>::Number<F>;

/// The way back from a word and a kind to their layout.
pub trait HasLayouts: Kind {
    type Of<I: Word>: Layout<Word = I, Kind = Self>;
}

impl HasLayouts for Finite {
    type Of<I: Word> = I;
}

impl HasLayouts for Extended {
    type Of<I: Word> = (I, Self);
}

/// Lets the compiler infer a layout from a number as well as a number from a layout.
///
/// It would not look into `L::Word` before it knows `L`. But a tuple has only this one impl, so it
/// takes that at once, and then solves whichever of the two bounds it can.
pub trait Inferred {
    type Number<const F: u32>;
}

impl<L, I: Word, K> Inferred for (L,)
where
    L: Layout<Word = I, Kind = K>,
    K: HasLayouts<Of<I> = L>,
{
    type Number<const F: u32> = Fixed<I, F, K>;
}
