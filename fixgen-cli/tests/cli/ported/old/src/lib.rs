#![deny(warnings)]

use std::f64::consts::PI;

pub mod core;

#[macro_export]
macro_rules! twice {
    ($x:expr) => {
        2.0 * $x
    };
}

/// ```
/// assert!((old::turn(0.5) - 180.0).abs() < 1e-4);
/// ```
pub fn turn(turns: f64) -> f64 {
    (crate::twice!(PI) * turns).to_degrees() + 1e-5
}
