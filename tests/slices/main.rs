//! Slice functions against the scalar operations, on the backend that this machine has.

mod elementwise;
mod failures;
mod inputs;
mod reductions;
mod sweeps;

use std::io::Write;

/// The other tests run on one backend, so say which ones they missed.
#[test]
fn the_best_backend_is_used() {
    #[cfg(target_arch = "x86_64")]
    let best = if is_x86_feature_detected!("avx2") { "avx2" } else { "portable" };
    #[cfg(not(target_arch = "x86_64"))]
    let best = if cfg!(target_arch = "aarch64") { "neon" } else { "portable" };
    assert_eq!(fixgen::slice::backend(), best);

    for backend in ["avx2", "neon"].into_iter().filter(|&backend| backend != best) {
        // Unlike `eprintln!`, this is shown for a test that passes.
        writeln!(std::io::stderr(), "skipped the {backend} backend: this CPU lacks it").unwrap();
    }
}
