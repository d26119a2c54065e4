//! One thing that the audit reports.

use crate::sources::Place;

/// In the order of the report. Only the first is an error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Float,
    BitCast,
    Constant,
    /// Of an `impl` for `f32` and one for `f64` that differ, only the second is left.
    Collision,
    /// A call whose target the audit cannot see.
    Unfollowed,
    /// An annotated function for which there is no code.
    Uncompiled,
}

pub struct Finding {
    pub kind: Kind,
    pub place: Place,
    /// What happens there.
    pub message: String,
    /// The way out.
    pub help: String,
    /// From the annotated line to the function that `place` is in.
    pub callers: Vec<Frame>,
    /// The function that `place` is in, if it is in one.
    pub function: Option<String>,
    /// From `place` to the operation, through code that is not the user's.
    pub callees: Vec<Frame>,
}

/// A function, and the place in it from which the way goes on.
#[derive(PartialEq)]
pub struct Frame {
    pub function: String,
    /// `None` in the standard library, in fixgen, and outside Rust.
    pub place: Option<Place>,
    /// Whether it goes on through a trait object or a function pointer.
    pub is_indirect: bool,
}

impl Kind {
    pub fn is_error(self) -> bool {
        self == Self::Float
    }
}
