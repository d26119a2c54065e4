//! Reads the tuner's file for `#[fixed(auto)]`.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::{env, fs};

use fixgen_definitions::tuning::{DRAFTS_VARIABLE, FILE_NAME};
use fixgen_rewriter::auto::{self, Tuning};
use fixgen_rewriter::{Build, Expansion};
use proc_macro::TokenStream;

thread_local! {
    /// The text that was read last, and what it says. A crate may have a thousand annotated items.
    static LAST: RefCell<Option<(String, Result<Tuning, String>)>> = const { RefCell::new(None) };
}

/// The command's draft for this package if it has one, or else the file beside `Cargo.toml`.
fn path() -> PathBuf {
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
    let draft =
        env::var_os(DRAFTS_VARIABLE).map(|folder| PathBuf::from(folder).join(package + ".toml"));
    let stored =
        || PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(FILE_NAME);
    draft.filter(|draft| draft.exists()).unwrap_or_else(stored)
}

pub fn expand(arguments: TokenStream, item: TokenStream, build: Build) -> Expansion {
    let path = path();
    let text = match fs::read_to_string(&path) {
        Ok(text) => text,
        Err(error) => {
            let message = match error.kind() {
                ErrorKind::NotFound => format!(
                    "there is no {FILE_NAME} beside Cargo.toml; run `fixgen tune -- test` to write it"
                ),
                _ => format!("cannot read {}: {error}; run `fixgen tune` again", path.display()),
            };
            return auto::expand(arguments.into(), item.into(), Err(&message), None, build);
        }
    };
    LAST.with_borrow_mut(|last| {
        last.take_if(|(known, _)| *known != text);
        let (_, tuning) = last.get_or_insert_with(|| (text.clone(), Tuning::parse(&text)));
        auto::expand(
            arguments.into(),
            item.into(),
            tuning.as_ref().map_err(String::as_str),
            path.to_str(),
            build,
        )
    })
}
