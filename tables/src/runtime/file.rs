//! The text of one generated file.

use std::fmt::Display;

use crate::source;

pub(super) const REGENERATE: &str = "FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime";

/// A generated module. Its items are exempt from rustfmt.
pub(super) struct File {
    pub(super) path: &'static str,
    pub(super) text: String,
}

impl File {
    /// `path` starts at the workspace's root.
    pub(super) fn new(path: &'static str, summary: &str) -> Self {
        let text = format!(
            "// @generated from tables/src/runtime. To change it, edit that and run:\n\
             //     {REGENERATE}\n\n//! {summary}\n"
        );
        Self { path, text }
    }

    /// Appends any item, given without its semicolon.
    pub(super) fn item(&mut self, docs: &str, item: impl Display) {
        let docs = source::doc_comment(docs);
        self.text += &format!("\n{docs}#[rustfmt::skip]\n{item};\n");
    }

    /// Appends `pub const name: ty = value;`.
    pub(super) fn constant(&mut self, docs: &str, name: &str, ty: &str, value: impl Display) {
        self.item(docs, format_args!("pub const {name}: {ty} = {value}"));
    }

    /// Appends `pub {declaration}: [element; N] = [values];`, for a declaration such as `static SIN`.
    pub(super) fn array(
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
