//! The time of `cargo check` on an annotated module, beside the same module in floats.
//!
//! `cargo bench --bench attribute_build -- saturating` runs one policy.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 2;

/// Twenty lines, dense with arithmetic. `INDEX` makes each copy differ.
const BODY: &str = "
pub struct BodyINDEX { pub x: f32, pub v: f32, pub mass: f32, pub cell: usize }
impl BodyINDEX {
    pub fn step(&mut self, dt: f32, forces: &[f32], width: usize) -> Option<f32> {
        let mut total = 0.0;
        for (index, force) in forces.iter().enumerate() {
            total += force * 0.5 + index as f32 / 8.0;
        }
        let drag = self.v * self.v.abs() * 0.INDEX25;
        self.v += (total - drag) / self.mass * dt;
        self.x += self.v * dt;
        if self.x < -10.0 || self.x > 10.0 {
            self.v = -self.v * 0.9;
            self.x = self.x.clamp(-10.0, 10.0);
        }
        self.cell = (self.x + 10.0) as usize % width + 1;
        let energy = (self.mass * self.v * self.v).sqrt();
        Some(energy.max(self.x.sin()))
    }
}
";

/// The seconds to check a module of so many `lines` afresh, with its dependencies built.
fn check(package: &Path, attribute: &str, lines: usize) -> f64 {
    let bodies: String =
        (0..lines / 20).map(|index| BODY.replace("INDEX", &index.to_string())).collect();
    fs::write(package.join("src/lib.rs"), format!("{attribute} pub mod bodies {{ {bodies} }}"))
        .unwrap();
    let (target, cache) = (package.join("target"), package.join("target/debug/incremental"));
    if cache.exists() {
        fs::remove_dir_all(cache).unwrap();
    }
    let mut command = Command::new(env!("CARGO"));
    command
        .args(["check", "--quiet", "--offline", "--target-dir"])
        .arg(target)
        .current_dir(package);
    let start = Instant::now();
    assert!(command.status().unwrap().success());
    start.elapsed().as_secs_f64()
}

fn main() {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("attribute-build");
    let fixgen = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = format!(
        "[package]\nname = \"bodies\"\nedition = \"2024\"\n[workspace]\n[dependencies]\nfixgen.path = {fixgen:?}"
    );
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for policy in ["checked", "saturating", "wrapping", "fallible"] {
        let title = format!("build time, {policy}");
        if !filters.is_empty() && !filters.iter().any(|filter| title.contains(filter)) {
            continue;
        }
        fs::create_dir_all(package.join("src")).unwrap();
        fs::write(package.join("Cargo.toml"), &manifest).unwrap();
        let attribute = format!("#[fixgen::fixed(Q16_16, {policy})]");
        let mut best = [f64::MAX; 3];
        for _ in 0..ROUNDS {
            for (best, (attribute, lines)) in
                best.iter_mut().zip([(&*attribute, 1000), ("", 10_000), (&attribute, 10_000)])
            {
                *best = best.min(check(&package, attribute, lines));
            }
        }
        let [tenth, floats, annotated] = best;
        println!(
            "{title:<34} 10,000 lines {annotated:.2} s | floats {floats:.2} s, ratio {:.1} | 1,000 lines {tenth:.2} s, ratio {:.1}",
            annotated / floats,
            annotated / tenth
        );
    }
}
