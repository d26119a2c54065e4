//! Generates fixed-point tables as Rust source.

#[cfg(test)]
mod real;
#[cfg(test)]
mod runtime;
#[cfg(test)]
mod source;
