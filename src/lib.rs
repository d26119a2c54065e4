//! Turns float code into deterministic fixed point.
#![no_std]
