//! The rewriting. `visit` walks an item, and hands each kind of syntax to a file of its own.
//!
//! A handler of expressions looks at the original syntax first. If it has nothing to change it
//! returns `None` untouched; otherwise it rewrites the operands and returns what replaces the whole.

mod assignments;
mod audited;
mod bindings;
mod casts;
mod collisions;
mod constants;
mod derives;
mod exact;
mod exits;
mod expressions;
mod ieee;
mod items;
mod libraries;
mod macro_calls;
mod macro_rules;
mod methods;
mod operators;
mod paths;
mod patterns;
mod ported;
mod presumed;
mod profiled;
mod puns;
mod repairs;
mod site;
mod state;
mod tolerances;
mod trig;
mod twins;
mod vanishing;
mod visit;

pub use audited::audited_float;
pub use ported::TYPES_OF_RAND;
pub use repairs::{SIZE_OF, TRANSMUTE};
pub use state::Rewriter;
pub use tolerances::MACROS_OF_APPROX;
