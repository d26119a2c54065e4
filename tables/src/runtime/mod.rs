//! The generated files that fixgen's own crates commit. A test fails when one is stale; to rewrite them:
//!
//! ```text
//! FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime
//! ```

mod consts;
mod file;
mod kernels;
mod long;
mod vector;

use std::path::Path;
use std::{env, fs};

use self::file::{File, REGENERATE};

fn files() -> Vec<File> {
    [
        Vec::from(consts::files()),
        Vec::from(kernels::files()),
        vec![long::file()],
        Vec::from(vector::files()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[test]
fn committed_files_are_current() {
    for File { path, text } in files() {
        let location = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
        let committed = fs::read_to_string(&location).unwrap_or_default();
        if committed.lines().ne(text.lines()) {
            assert!(
                env::var_os("FIXGEN_REGENERATE").is_some(),
                "{path} is stale; run `{REGENERATE}`"
            );
            fs::write(location, text).unwrap();
        }
    }
}
