//! Gives the linker the board's memory, as `board.x`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // The stack is at the bottom of RAM, so that overflowing it faults.
    let (flash, ram, stack): (u32, u32, &str) = match env::var("TARGET")?.as_str() {
        "thumbv6m-none-eabi" if !cfg!(feature = "large-stack") => (0, 0x2000_0000, "15K"),
        riscv if riscv.starts_with("riscv") => (0x8000_0000, 0x8040_0000, "64K"),
        _ => (0, 0x2000_0000, "64K"),
    };
    let sections = include_str!("sections.x");
    let script = format!("FLASH = {flash:#x};\nRAM = {ram:#x};\nSTACK = {stack};\n{sections}");
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("board.x"), script)?;
    println!("cargo::rustc-link-search={out}\ncargo::rerun-if-changed=sections.x");
    Ok(())
}
