//! Tells `fixgen audit` what was expanded, through the file that the command names.
//!
//! The rewriter's notes say what is converted. They become stretches of files here, since only the
//! compiler knows where a token is, and `outline` adds what the tokens alone show.

mod outline;
mod record;

use std::env;
use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::Write;

use fixgen_definitions::audit::{ALIAS, NOTES_VARIABLE, Topic};
use fixgen_rewriter::{Build, Expansion, Note, audited_float};
use proc_macro::{TokenStream, TokenTree};

use record::{Record, Stretch};

/// What is being expanded.
pub enum Input {
    Item,
    /// The output of a `macro_rules!` in an annotated item. The notes of that item cover its text.
    MacroOutput,
}

/// Runs `rewrite` on `code`, and writes down its notes if this is an audited build.
pub fn expand(
    input: Input,
    code: TokenStream,
    rewrite: impl FnOnce(TokenStream, Build) -> Expansion,
) -> TokenStream {
    let Some(path) = env::var_os(NOTES_VARIABLE) else {
        return rewrite(code, Build::Ordinary).code.into();
    };
    let Expansion { code: rewritten, notes } = rewrite(code.clone(), Build::Audited);
    let mut notes = notes.into_iter().map(records);
    let mut records = notes.next().unwrap_or_default();
    let whole = records.len();
    let is_in_floats = records.first().is_some_and(|record| record.topic == Topic::InFloats);
    records.extend(notes.flatten());
    match input {
        Input::Item => outline::add(code, &mut records),
        // All calls of a macro share its text, so one call must not set the mode of that text.
        Input::MacroOutput => {
            if !is_in_floats {
                // The first token is the context of the call.
                outline::add(code.into_iter().skip(1).collect(), &mut records);
            }
            records.drain(..whole);
        }
    }

    write(&path, &records, rewritten.into())
}

/// Expands `float!`, which may also stand in plain code that annotated code calls.
pub fn float(expression: TokenStream) -> TokenStream {
    let Some(path) = env::var_os(NOTES_VARIABLE) else { return expression };
    // The rewriter wraps one call in another, with brackets that both lie on the word `float`.
    let is_wrapper = matches!(
        expression.clone().into_iter().next(),
        Some(TokenTree::Group(it)) if Stretch::from(it.span_open()) == it.span_close().into()
    );
    let record = Stretch::of(expression.clone())
        .filter(|_| !is_wrapper)
        .map(|it| Record::new(Topic::InFloats, it));
    write(&path, record.as_slice(), audited_float(expression.into()).into())
}

/// Gives `code` back, or an error in its place.
fn write(path: &OsStr, records: &[Record], code: TokenStream) -> TokenStream {
    let text: String = records.iter().map(Record::to_string).collect();
    let file = OpenOptions::new().create(true).append(true).open(path);
    match file.and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => code,
        Err(error) => {
            let message = format!("cannot write {}: {error}", path.display());
            format!("compile_error! {{ {message:?} }}").parse().expect("a quoted string is a token")
        }
    }
}

fn records(note: Note) -> Vec<Record> {
    let (topic, extent) = match note {
        Note::Converted(extent) => (Topic::Converted, extent),
        Note::InFloats(extent) => (Topic::InFloats, extent),
        Note::Collision { at, dropped, kept } => {
            let detail = format!("{dropped}\n{kept}");
            return vec![Record { topic: Topic::Collision, stretch: at.unwrap().into(), detail }];
        }
        Note::Constant { at, text, value, format, if_unheld, .. } => {
            let format = format.map_or(ALIAS.into(), |format| format.to_string());
            let detail = format!("{value:e} {format} {} {text}", if_unheld as u8);
            return vec![Record { topic: Topic::Constant, stretch: at.unwrap().into(), detail }];
        }
    };
    let (first, last) = (extent.first.unwrap(), extent.last.unwrap());
    let stretches = Stretch::between(first, last)
        .map_or_else(|| vec![first.into(), last.into()], |it| vec![it]);
    stretches.into_iter().map(|stretch| Record::new(topic, stretch)).collect()
}
