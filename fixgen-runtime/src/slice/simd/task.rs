//! Work for a backend, and how it gets there.

use super::traits::{ByteSums, Doubles, Simd};

/// Work that is written once for every backend.
pub trait Task {
    /// What the work gives.
    type Output;

    /// Whether a backend with these abilities can do the work. If not, the next one is asked.
    #[inline(always)]
    fn suits(&self, _: Abilities) -> bool {
        true
    }

    /// Does the work, on a backend that [suits](Self::suits) it.
    fn run<S: Simd>(self) -> Self::Output;
}

/// What a task may learn of a backend before it is known that the processor has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// Whether it has `f64` lanes.
    pub doubles: bool,
    /// Whether it is quick at [products of 64 bits](Simd::LONG_PRODUCTS).
    pub long_products: bool,
    /// Whether it is quick at [polynomials](Simd::POLYNOMIALS).
    pub polynomials: bool,
    /// How many products of bytes it takes at once.
    pub byte_lanes: usize,
}

impl Abilities {
    /// Those of the instruction set `S`.
    pub const fn of<S: Simd>() -> Self {
        Self {
            doubles: S::Doubles::EXIST,
            long_products: S::LONG_PRODUCTS,
            polynomials: S::POLYNOMIALS,
            byte_lanes: S::ByteSums::LANES,
        }
    }
}

/// A choice of backend.
///
/// Public functions pass [`Best`](super::Best), which is empty, and tests pass the backend that they
/// force. As the choice is an argument, there is no global state for threads to share.
pub trait Dispatch: Copy {
    /// Runs `task`, or gives `None` if no backend takes it. The caller then goes element by element.
    fn run<T: Task>(self, task: T) -> Option<T::Output>;
}
