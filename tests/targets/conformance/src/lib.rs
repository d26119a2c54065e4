//! Hashes the results of every operation of fixgen. Every target must print `golden.txt`.
//!
//! The hashes only freeze bits that other tests prove. A line of `golden.txt` never changes, as
//! stored replays depend on it. After adding a case, check that this only adds lines:
//!
//! ```sh
//! cargo run -p fixgen-conformance > tests/targets/conformance/golden.txt
//! ```
#![no_std]

mod addresses;
mod cases;
mod inputs;
mod operands;

#[rustfmt::skip]
#[allow(dead_code, reason = "the generator writes more than the cases read")]
mod generated {
    pub mod hard_cases;
    pub mod long_hard_cases;
    pub mod tables_q16_16;
    pub mod tables_q32_32;
}

use core::fmt;

use fixgen::StateHasher;
use fixgen_definitions::Format;

pub use cases::for_each_case;
pub use inputs::{Arguments, Inputs};
pub use operands::Operands;

/// One function in one format: a line of `golden.txt`.
#[derive(Clone, Copy)]
pub struct Case {
    /// The format of the arguments.
    pub format: Format,
    /// The function.
    pub name: &'static str,
    /// What it is called with.
    pub inputs: Inputs,
    /// Calls it under each policy, and hashes the results.
    call: fn(Arguments, &mut StateHasher),
}

impl Case {
    /// The hash of the results for all inputs.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.for_each_input(&mut |arguments| (self.call)(arguments, &mut hasher));
        hasher.finish()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.format, self.name)
    }
}
