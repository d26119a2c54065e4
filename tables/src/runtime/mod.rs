//! The generated files that fixgen's own crates commit. A test fails when one is stale; to rewrite them:
//!
//! ```text
//! FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime
//! ```

mod consts;
mod kernels;
mod vector;

use std::fmt::Display;
use std::path::Path;
use std::{env, fs};

use crate::source;

const REGENERATE: &str = "FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime";

fn files() -> Vec<File> {
    [Vec::from(consts::files()), Vec::from(kernels::files()), vec![vector::file()]]
        .into_iter()
        .flatten()
        .collect()
}

/// A generated module. Its items are exempt from rustfmt.
struct File {
    path: &'static str,
    text: String,
}

impl File {
    /// `path` starts at the workspace's root.
    fn new(path: &'static str, summary: &str) -> Self {
        let text = format!(
            "// @generated from tables/src/runtime. To change it, edit that and run:\n\
             //     {REGENERATE}\n\n//! {summary}\n"
        );
        Self { path, text }
    }

    /// Appends any item, given without its semicolon.
    fn item(&mut self, docs: &str, item: impl Display) {
        let docs = source::doc_comment(docs);
        self.text += &format!("\n{docs}#[rustfmt::skip]\n{item};\n");
    }

    /// Appends `pub const name: ty = value;`.
    fn constant(&mut self, docs: &str, name: &str, ty: &str, value: impl Display) {
        self.item(docs, format_args!("pub const {name}: {ty} = {value}"));
    }

    /// Appends `pub {declaration}: [element; N] = [values];`, for a declaration such as `static SIN`.
    fn array(
        &mut self,
        docs: &str,
        declaration: &str,
        element: &str,
        values: impl IntoIterator<Item = impl Display>,
    ) {
        let values: Vec<_> = values.into_iter().collect();
        let mut item = format!("pub {declaration}: [{element}; {}] = ", values.len());
        source::array(&mut item, values).unwrap();
        self.item(docs, item);
    }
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
