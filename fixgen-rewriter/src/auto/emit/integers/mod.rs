//! A tree in integers. Each has the narrowest word that its interval allows.

mod code;
mod kernels;
mod numbers;
mod products;
mod roots;

pub use code::Integers;
