//! From optional flags to a builder.

/// Calls a builder's setter if its flag was given.
pub trait Set: Sized {
    fn set<T>(self, flag: Option<T>, setter: impl Fn(Self, T) -> Self) -> Self {
        flag.into_iter().fold(self, setter)
    }
}

impl<Builder> Set for Builder {}
