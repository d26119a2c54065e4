//! Plays the match with no network and prints its last hash, on any target.

use simulation::{FRAMES, World, script};

fn main() {
    let mut world = World::default();
    for frame in 0..FRAMES {
        world.step([script(0, frame), script(1, frame)]);
    }
    print(&format!("{:016x}", world.hash()));
}

#[cfg(not(target_os = "unknown"))]
fn print(line: &str) {
    println!("{line}");
}

/// WebAssembly has no standard output. The runner in fixgen's `tests/targets` provides one.
#[cfg(target_os = "unknown")]
fn print(line: &str) {
    #[link(wasm_import_module = "board")]
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }
    print(line.as_ptr(), line.len());
}
