//! Whether a format has infinities and NaN: the last parameter of [`Fixed`](crate::Fixed).

/// [`Finite`] or [`Extended`]. Sealed.
pub trait Kind: sealed::Sealed + Copy + Send + Sync + Unpin + 'static {
    /// Whether it is [`Extended`].
    const IS_EXTENDED: bool;
}

/// The kind of `Qm_n`: every raw value is a number, and a policy deals with failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Finite {}

/// The kind of `Xm_n`: three raw values stand for +∞, −∞ and NaN, and behave as a float's do.
// It has no `PartialEq`, so that `Fixed` derives none for it.
#[derive(Clone, Copy, Debug)]
pub enum Extended {}

impl Kind for Finite {
    const IS_EXTENDED: bool = false;
}

impl Kind for Extended {
    const IS_EXTENDED: bool = true;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Finite {}
    impl Sealed for super::Extended {}
}
