//! A release run under `fixgen profile`, beside the plain one.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const ROUNDS: usize = 3;

/// Runs `examples/workloads.rs`, after the `prefix` of cargo's arguments, and keeps the best times.
fn run(prefix: &[&str], best: &mut BTreeMap<String, f64>) {
    let output = Command::new(env!("CARGO"))
        .args(prefix)
        .args("run --quiet --release --package fixgen-benches --example workloads".split(' '))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")))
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
    let (mut plain, mut profiled) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..ROUNDS {
        run(&[], &mut plain);
        run(&["run", "--quiet", "--package", "fixgen-cli", "--", "profile", "--"], &mut profiled);
    }
    for ((name, plain), profiled) in plain.iter().zip(profiled.values()) {
        println!(
            "{name:<44} profiled {profiled:7.1} ns | plain {plain:.2} ns, ratio {:.1}",
            profiled / plain
        );
    }
}
