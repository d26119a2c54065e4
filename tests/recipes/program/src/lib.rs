//! Every expected value here follows from geometry or from mechanics.
#![cfg(test)]

mod lanes;
mod physics;
mod vectors;
