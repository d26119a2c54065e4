//! Finds the user's own `rustc-wrapper`, wherever cargo would.
//!
//! `cargo-config2` knows neither `--config` nor `include`, so it only lists the files.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

/// Cargo refuses files that include each other.
const MAX_INCLUDES: usize = 16;

/// The wrapper, given the values of the `--config` arguments.
pub fn rustc_wrapper(arguments: &[OsString]) -> Option<PathBuf> {
    let folder = env::current_dir().ok()?;
    let of_argument = |argument: &OsString| match folder.join(argument) {
        file if file.is_file() => in_file(&file, 0),
        _ => in_table(&argument.to_str()?.parse().ok()?, &folder, &folder, 0),
    };
    let variable = |name: &str| env::var_os(name).map(|program| resolved(program.into(), &folder));
    variable("RUSTC_WRAPPER")
        .or_else(|| arguments.iter().rev().find_map(of_argument))
        .or_else(|| variable("CARGO_BUILD_RUSTC_WRAPPER"))
        .or_else(|| cargo_config2::Walk::new(&folder).find_map(|file| in_file(&file, 0)))
        .filter(|program| !program.as_os_str().is_empty())
}

/// A bare name is looked up in `PATH`.
fn resolved(program: PathBuf, base: &Path) -> PathBuf {
    if program.components().count() > 1 { base.join(program) } else { program }
}

fn in_file(file: &Path, depth: usize) -> Option<PathBuf> {
    let folder = file.parent()?;
    in_table(
        &fs::read_to_string(file).ok()?.parse().ok()?,
        folder.parent().unwrap_or(folder),
        folder,
        depth,
    )
}

/// A table's own setting wins, and then that of its last include.
fn in_table(table: &Table, base: &Path, folder: &Path, depth: usize) -> Option<PathBuf> {
    let own =
        table.get("build").and_then(|build| build.get("rustc-wrapper")).and_then(Value::as_str);
    own.map(|program| resolved(program.into(), base)).or_else(|| {
        let includes =
            table.get("include").and_then(Value::as_array).filter(|_| depth < MAX_INCLUDES)?;
        includes.iter().rev().find_map(|include| {
            in_file(&folder.join(include.get("path").unwrap_or(include).as_str()?), depth + 1)
        })
    })
}
