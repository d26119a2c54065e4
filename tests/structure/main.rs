//! The shape of the source: which module imports which, and what the conformance cases reach.

mod conformance;
mod imports;
mod modules;
