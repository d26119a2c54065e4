//! Prints the counts that `tests/targets/count` makes a table of.
#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
fixgen_board::entry!(fixgen_instructions::count);

#[cfg(not(target_os = "none"))]
fn main() -> Result<(), &'static str> {
    Err("this program runs on a board: use tests/targets/count")
}
