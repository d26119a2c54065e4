//! Tells the runtime which Arm instructions the target has, which stable Rust does not.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    let is_any = |cores: &[&str]| cores.iter().any(|core| target.starts_with(core));
    if is_any(&["armv7", "thumbv7", "thumbv8m.main"]) {
        println!("cargo::rustc-cfg=fixgen_arm_long_multiply");
    }
    // A Cortex-M33 may lack them.
    if is_any(&["armv7", "thumbv7em"]) {
        println!("cargo::rustc-cfg=fixgen_arm_dual_multiply");
    }
}
