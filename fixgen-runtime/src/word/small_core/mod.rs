//! Exact products and quotients for cores that lack the instructions, where the compiler would
//! call a general 64-bit routine. Each gives the same bits as the wide integers.
//!
//! With `RUSTFLAGS="--cfg fixgen_small_core"` any target takes the Cortex-M0's paths, so that the
//! accuracy suite can judge them on a desktop.

pub(crate) mod arm;
pub(crate) mod byte_products;

mod product;
mod quotient;
#[cfg(test)]
mod samples;
mod target;

pub(crate) use product::{
    long_product, mul_low_64, product_q16, product_q32, signed_product, unsigned_product,
};
pub(crate) use quotient::{
    divide_32, divide_64, divide_128, fraction, fraction_39, quick_divide, reciprocal,
};

pub(crate) use target::{
    LONG_REGISTERS, SATURATES, SHORT_DIVIDE, SHORT_MULTIPLY, WAITING_CLZ, leading_zeros, rarely,
};
