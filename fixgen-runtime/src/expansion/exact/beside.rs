//! Refuses a type of the user's beside a constant that no number stands for.

use crate::Fixed;

/// What may stand beside an operand that `HAS_NUMBER` or has none.
#[diagnostic::on_unimplemented(
    message = "the constant here is outside the range of the format or rounds to zero in it, so it can \
               scale or be compared with a number, but not a `{Self}`",
    label = "this is no number of the attribute's format",
    note = "apply it to each number in turn, rescale it, or use a format that holds it"
)]
pub trait Beside<Q, const HAS_NUMBER: bool> {}

// With an `impl` for each value, the compiler would infer `HAS_NUMBER` and blame the constant's type.
#[diagnostic::do_not_recommend]
impl<T: ?Sized, Q, const HAS_NUMBER: bool> Beside<Q, HAS_NUMBER> for T
where
    Flag<HAS_NUMBER>: Choice,
    <Flag<HAS_NUMBER> as Choice>::Of<Q, T>: IsNumber<Q>,
{
}

/// A `bool` as a type.
pub struct Flag<const VALUE: bool>;

/// Picks one of two types.
pub trait Choice {
    /// The type.
    type Of<IfTrue, IfFalse: ?Sized>: ?Sized;
}

impl Choice for Flag<true> {
    type Of<IfTrue, IfFalse: ?Sized> = IfTrue;
}

impl Choice for Flag<false> {
    type Of<IfTrue, IfFalse: ?Sized> = IfFalse;
}

/// `Q` or a reference to it.
pub trait IsNumber<Q> {}

impl<I, const F: u32, K> IsNumber<Self> for Fixed<I, F, K> {}
impl<I, const F: u32, K> IsNumber<Fixed<I, F, K>> for &Fixed<I, F, K> {}
