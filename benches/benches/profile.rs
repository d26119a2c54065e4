//! A release run of `src/bin/workloads.rs` under `fixgen profile`, beside the plain one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

const ROUNDS: usize = 10;

/// Runs the `package`, after the `prefix` of cargo's arguments, and keeps the best times.
fn run(package: &Path, prefix: &str, best: &mut BTreeMap<String, f64>) {
    let output = Command::new(env!("CARGO"))
        .args(prefix.split_whitespace())
        .args(["run", "--quiet", "--offline", "--release", "--manifest-path"])
        .arg(package.join("Cargo.toml"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let (name, nanoseconds) = line.split_once(": ").unwrap();
        let time = best.entry(name.into()).or_insert(f64::MAX);
        *time = time.min(nanoseconds.parse().unwrap());
    }
}

fn main() {
    // A package of its own, so that the peers of the other benchmarks are not built again.
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("profiled");
    let fixgen = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = format!(
        "[package]\nname = \"workloads\"\nedition = \"2024\"\n[workspace]\n[dependencies]\nfixgen.path = {fixgen:?}"
    );
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::write(package.join("src/main.rs"), include_str!("../src/bin/workloads.rs")).unwrap();

    let (mut plain, mut profiled) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..ROUNDS {
        run(&package, "", &mut plain);
        run(&package, "run --quiet --package fixgen-cli -- profile --", &mut profiled);
    }
    for ((name, plain), profiled) in plain.iter().zip(profiled.values()) {
        let ratio = profiled / plain;
        println!("{name:<38} profiled {profiled:5.1} ns | plain {plain:.2} ns, ratio {ratio:.1}");
    }
}
