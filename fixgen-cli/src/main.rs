//! The `fixgen` command.

fn main() {}
