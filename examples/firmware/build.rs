//! Records what the firmware's own source computes in floats.

use std::{env, error::Error, fs, path::Path};

include!("src/control.rs");

fn main() -> Result<(), Box<dyn Error>> {
    let mut rig = control::Rig::default();
    let raw = |value: f32| (value * 65536.0).round() as i32;
    let trace: Vec<_> = (0..control::TICKS).map(|_| rig.tick().map(raw)).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("trace.rs"), format!("{trace:?}"))?;

    println!("cargo::rustc-cfg=fixed_point");
    Ok(())
}
