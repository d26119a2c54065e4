//! The file of `module_in_a_file.rs`.
