//! Tests fixgen's optional features against the real crates:
//! `cargo test -p fixgen-integrations --features all`.

#[cfg(all(doctest, feature = "all"))]
#[doc = include_str!("../../../docs/integrations.md")]
struct Manual;
