//! Constants that the format does not hold, and `fused`.

mod accumulator;
mod bits;
mod fractions;
mod meaning;
mod policies;
