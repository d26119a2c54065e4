//! Generates fixed-point tables as Rust source.
