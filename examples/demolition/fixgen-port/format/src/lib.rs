//! The number that every float of this program becomes.

#![no_std]

/// Name another format here to switch the whole program, with its dependencies.
pub type Real = fixgen::X32_32;
