//! Whose code a source file is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The packages whose own use of floats is either an explicit conversion, or a first guess that
/// integers then make exact.
pub const RUNTIME_PACKAGES: [&str; 3] = ["fixgen", "fixgen-runtime", "fixgen-int8"];

#[derive(Clone, PartialEq)]
pub enum Owner {
    Workspace,
    /// One of [`RUNTIME_PACKAGES`].
    Runtime,
    /// With the name of its package.
    Dependency(String),
    Standard,
}

/// The owner of each folder that holds a package, or what its build script wrote.
#[derive(Default)]
pub struct Owners(HashMap<PathBuf, Owner>);

impl Owners {
    pub fn add(&mut self, folder: &Path, owner: Owner) {
        self.0.insert(real_path(folder), owner);
    }

    /// `file` is a [`real_path`].
    pub fn of(&self, file: &str) -> Owner {
        let portable = file.replace('\\', "/");
        let is_in = |folder| portable.contains(folder);
        let is_standard = ["/rustc/", "/rust/deps/"].iter().any(|it| portable.starts_with(it))
            || is_in("/lib/rustlib/src/");
        match Path::new(file).ancestors().find_map(|folder| self.0.get(folder)) {
            _ if is_standard => Owner::Standard,
            Some(owner) => owner.clone(),
            // A standard library that was built from its source.
            None if is_in("/library/") => Owner::Standard,
            // Reached by `#[path]` or `include!`.
            None => Owner::Workspace,
        }
    }
}

/// One spelling for a path, whatever the links and `..` in it.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
