//! The time of `cargo check` on an annotated module, beside the same module in floats.
//!
//! Also that of `cargo build` on a table whose `PI` is imported outside the item, beside inside it.
//!
//! `cargo bench --bench attribute_build -- saturating` runs one policy, `-- X32_32` that format,
//! and `-- imported` the tables.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 3;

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

/// A module of so many `lines`.
fn bodies(attribute: &str, lines: usize) -> String {
    let bodies: String =
        (0..lines / 20).map(|index| BODY.replace("INDEX", &index.to_string())).collect();
    format!("{attribute} pub mod bodies {{ {bodies} }}")
}

/// The seconds that cargo's `verb` takes for `source` afresh, with its dependencies built.
fn seconds(package: &Path, verb: &str, source: &str) -> f64 {
    fs::write(package.join("src/lib.rs"), source).unwrap();
    let (target, cache) = (package.join("target"), package.join("target/debug/incremental"));
    if cache.exists() {
        fs::remove_dir_all(cache).unwrap();
    }
    let mut command = Command::new(env!("CARGO"));
    command.args([verb, "--quiet", "--offline", "--target-dir"]).arg(target).current_dir(package);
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
    let is_wanted =
        |title: &str| filters.is_empty() || filters.iter().any(|filter| title.contains(filter));
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    let policies =
        ["checked", "saturating", "wrapping", "fallible"].map(|it| format!("Q16_16, {it}"));
    for arguments in policies.iter().map(String::as_str).chain(["X32_32"]) {
        let title = format!("build time, {arguments}");
        if !is_wanted(&title) {
            continue;
        }
        let attribute = format!("#[fixgen::fixed({arguments})]");
        let sources = [bodies(&attribute, 1000), bodies("", 10_000), bodies(&attribute, 10_000)];
        let [tenth, floats, annotated] = best(&package, "check", &sources);
        println!(
            "{title:<34} 10,000 lines {annotated:.2} s | floats {floats:.2} s, ratio {:.1} | 1,000 lines {tenth:.2} s, ratio {:.1}",
            annotated / floats,
            annotated / tenth
        );
    }

    let entries: String = (0..1000).map(|index| format!("PI * {index}.0 / 1000.0,")).collect();
    let tables = [
        ("imported, a `const` table", format!("pub const TABLE: [f32; 1000] = [{entries}];")),
        (
            "imported, a table in a function",
            format!("pub fn table() -> [f32; 1000] {{ [{entries}] }}"),
        ),
        (
            "imported, a sum of 32 terms",
            format!("pub fn sum() -> f32 {{ 0.0 {} }}", "+ PI / 7.0".repeat(32)),
        ),
    ];
    for (title, item) in tables.iter().filter(|(title, _)| is_wanted(title)) {
        let import = "use std::f32::consts::PI;";
        let sources = [("", import), (import, "use super::*;")].map(|(outside, inside)| {
            format!("{outside} #[fixgen::fixed(Q16_16)] pub mod m {{ {inside} {item} }}")
        });
        let [inside, outside] = best(&package, "build", &sources);
        println!(
            "{title:<34} outside {outside:.2} s | inside {inside:.2} s, ratio {:.1}",
            outside / inside
        );
    }
}

/// The best time for each of the `sources`, of interleaved rounds.
fn best<const N: usize>(package: &Path, verb: &str, sources: &[String; N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (best, source) in best.iter_mut().zip(sources) {
            *best = best.min(seconds(package, verb, source));
        }
    }
    best
}
