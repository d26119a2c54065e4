//! Gives the linker the board's memory, as `board.x`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // The stack is at the bottom of RAM, so that overflowing it faults.
    let is_large = cfg!(feature = "large");
    let (start, code, ram, stack): (u32, u32, u32, &str) = match env::var("TARGET")?.as_str() {
        "thumbv6m-none-eabi" => (0, 0, 0x2000_0000, if is_large { "64K" } else { "15K" }),
        riscv if riscv.starts_with("riscv") => (0x8000_0000, 0x8000_0000, 0x8200_0000, "64K"),
        // The MPS2 has 4 MiB where it starts, and 16 MiB at this address.
        _ => (0, if is_large { 0x2100_0000 } else { 0 }, 0x2000_0000, "64K"),
    };
    let addresses = format!("START = {start:#x};\nCODE = {code:#x};\nRAM = {ram:#x};");
    let script = format!("{addresses}\nSTACK = {stack};\n{}", include_str!("sections.x"));
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("board.x"), script)?;
    println!("cargo::rustc-link-search={out}\ncargo::rerun-if-changed=sections.x");
    Ok(())
}
