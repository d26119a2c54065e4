//! `fixgen port`.

#[allow(dead_code, unused_imports)]
pub mod recipes;
