//! Writes the routines without their attributes, as the reference in `f64`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/routines.rs");
    let source = fs::read_to_string("src/routines.rs")?;
    let mut parts = source.split("#[fixed(");
    let first = parts.next().unwrap_or_default().to_owned();
    let floats = first
        + &parts.filter_map(|part| Some(part.split_once(")]")?.1.trim_start())).collect::<String>();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("floats.rs"), floats)?)
}
