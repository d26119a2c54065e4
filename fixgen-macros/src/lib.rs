//! The `#[fixed]` attribute of `fixgen`.
