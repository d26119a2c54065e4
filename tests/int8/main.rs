//! INT8 inference against its definition, written out in plain integers and `f64`.

mod activation;
mod affine;
#[path = "../slices/backends/mod.rs"]
mod backends;
mod classifier;
mod dense;
mod multiplier;
mod stored_model;
