//! Expressions that are rounded once: a chain of `*` and `/` with a constant that the format does not
//! hold, and the shapes of `fused`.
//!
//! Each operator is still one call, made when the operator was, and takes the original along. Its
//! operands and its result are [`Part`](parts::Part)s. Between numbers of the site's format it leaves
//! the result [`Unrounded`](unrounded::Unrounded). With any other type it rounds what was left so far,
//! and calls the original. So `a * b + c` becomes:
//!
//! ```text
//! site.rounded(Room::<0, true>, site.join(tag, Fused(Add), (
//!     site.join(tag, Fused(Mul), (part(a), part(b)), Mul::mul),
//!     part(c),
//! ), Add::add))
//! ```
//!
//! After inlining, the compiler knows which form each part has, and keeps only the arithmetic.
//! A debug build keeps every form, each with stack of its own: tens of kilobytes for one expression.
//! So here and in the kernels beneath, inlining is forced only without `debug_assertions`.

mod beside;
mod comparisons;
mod constant;
mod entries;
mod fallible;
mod parts;
mod roots;
mod sums;
mod unrounded;
mod written;

pub use comparisons::Relation;
pub use entries::{InFormat, constant};
pub use parts::{Room, part};
pub use sums::summand;
pub use written::Written;
