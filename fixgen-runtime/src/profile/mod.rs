//! The third floor: the profiler, which `fixgen profile` builds in with `--cfg fixgen_profile`.
//!
//! It lies below the number types, which call it, so it knows a number only by its layout. The floors
//! above use the names that follow, and never ask which build this is: `on` has the profiler behind
//! them, and `off` has nothing.
//!
//! | Name | In a profiled build | Otherwise |
//! | --- | --- | --- |
//! | `Shadow`, `shadow_of_raw!` | what a number carries beside its bits | has no size |
//! | `record!`, `Observed` | an outcome, compared with its shadow | the outcome |
//! | `Trace`, `Ending` | the shadow of an expression that is rounded once | has no size |
//! | `at_caller!` | adds `#[track_caller]`, which tells sites apart | adds nothing |
//! | `inline_unless_profiled!` | adds `#[inline]` | adds `#[inline(always)]` |
//! | `without_shadow!` | drops items that take a number for its bits alone | keeps them |
//! | `shadowed_number!` | records a type's comparisons, and checks its layout | adds nothing |

#[cfg(not(fixgen_profile))]
#[macro_use]
mod off;
#[cfg(fixgen_profile)]
#[macro_use]
mod on;

#[cfg(not(fixgen_profile))]
pub(crate) use off::*;
#[cfg(fixgen_profile)]
pub use on::*;
