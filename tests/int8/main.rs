//! INT8 inference against its definition, written out in plain integers and `f64`.

mod activation;
mod affine;
mod classifier;
mod dense;
mod multiplier;
