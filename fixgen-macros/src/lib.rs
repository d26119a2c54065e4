//! The `#[fixed]` attribute of `fixgen`. Depend on `fixgen`, which re-exports it.
//!
//! The work is done by `fixgen-rewriter`. This crate only connects it to the compiler.

mod audit;
mod tuning;

use std::{env, fs};

use fixgen_rewriter::{Build, Expansion, auto, deferred};
use proc_macro::{Span, TokenStream};

use crate::audit::Input;

/// Turns the floats of an item into fixed point.
///
/// It goes on a struct, enum, function, impl, trait, const, static, type alias or inline module.
/// One inside another overrides the arguments that it gives, and inherits the rest. Put it above
/// `#[derive]`, which would otherwise see the floats.
///
/// | Argument | Meaning |
/// | --- | --- |
/// | `Q16_16`, `X32_32`, or a path to an alias | the format; a built-in name needs no import |
/// | `auto` | in its place: a format for each value, from the file that `fixgen tune` writes |
/// | `range = -40.0..=85.0` | under `auto`, what a parameter, a field or a `let` may hold |
/// | `checked`, `saturating`, `wrapping`, `fallible` | what a result that does not fit a `Qm_n` becomes; also `overflow = "saturating"` |
/// | `rounding = truncate` | `*` shifts right and `/` truncates; the default is `nearest` |
/// | `trig = lut`, `trig = cordic` | approximate trigonometry; the default is `exact` |
/// | `tables = path` | a module that holds your own generated tables |
/// | `fused` | a sum of products is exact, and rounded once |
/// | `float = f32` | which float `EPSILON` and `to_bits` mean in an `Xm_n`, where the code does not show it |
/// | `crate = path` | where `fixgen` is, if it was renamed or re-exported |
/// | `skip` | leaves this part in floats, as [`float!`] does for one expression |
///
/// `docs/attribute.md` lists what is rewritten and what is refused.
#[proc_macro_attribute]
pub fn fixed(arguments: TokenStream, item: TokenStream) -> TokenStream {
    audit::expand(Input::Item, item, |item, build| attribute(arguments, item, build))
}

fn attribute(arguments: TokenStream, item: TokenStream, build: Build) -> Expansion {
    match auto::is_auto(arguments.clone().into()) {
        true => tuning::expand(arguments, item, build),
        false => fixgen_rewriter::attribute(arguments.into(), item.into(), build),
    }
}

/// What `fixgen` exports as `fixed` in a build for `fixgen profile`.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn __fixed_profiled(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute(arguments, item, Build::Profiled).code.into()
}

/// What `fixgen port` puts on an item: [`macro@fixed`], in the format that the port names in one place.
///
/// It takes the arguments of `#[fixed]`. The command adds others, which say what stands around the
/// item, and keeps them up to date. `docs/port.md` lists them.
#[proc_macro_attribute]
pub fn ported(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let rewrite =
        |item: TokenStream, build| fixgen_rewriter::ported(arguments.into(), item.into(), build);
    audit::expand(Input::Item, item, rewrite)
}

/// What `fixgen` exports as `ported` in a build for `fixgen profile`.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn __ported_profiled(arguments: TokenStream, item: TokenStream) -> TokenStream {
    fixgen_rewriter::ported(arguments.into(), item.into(), Build::Profiled).code.into()
}

/// [`macro@ported`], for code that takes no attribute: an example in the docs, an included
/// expression, or the output of a macro.
#[proc_macro]
pub fn ported_code(code: TokenStream) -> TokenStream {
    audit::expand(Input::Item, code, |code, build| fixgen_rewriter::ported_code(code.into(), build))
}

/// What `fixgen` exports as `ported_code` in a build for `fixgen profile`.
#[doc(hidden)]
#[proc_macro]
pub fn __ported_code_profiled(code: TokenStream) -> TokenStream {
    fixgen_rewriter::ported_code(code.into(), Build::Profiled).code.into()
}

/// Leaves one expression in real floats, inside an item under [`macro@fixed`].
///
/// Read a fixed-point value there with `to_f32()` or `to_f64()`.
#[proc_macro]
pub fn float(expression: TokenStream) -> TokenStream {
    audit::float(expression)
}

/// Rewrites what a `macro_rules!` of an annotated item has expanded to.
#[doc(hidden)]
#[proc_macro]
pub fn __rewrite(input: TokenStream) -> TokenStream {
    audit::expand(Input::MacroOutput, input, |input, build| deferred(input.into(), build))
}

/// What `fixgen` exports as `__rewrite` in a build for `fixgen profile`.
#[doc(hidden)]
#[proc_macro]
pub fn __rewrite_profiled(input: TokenStream) -> TokenStream {
    deferred(input.into(), Build::Profiled).code.into()
}

/// Stands for the path of an `include!` in annotated code, and refuses a file that has floats.
#[doc(hidden)]
#[proc_macro]
pub fn __include(path: TokenStream) -> TokenStream {
    // An editor may not say which file this is, and need not check.
    let Some(including) = Span::call_site().local_file() else { return path };
    let read = |path: &str| fs::read_to_string(including.with_file_name("").join(path));
    fixgen_rewriter::check_include(path.into(), |name| env::var(name).ok(), read).into()
}

/// Derives `StateHash` for a struct or an enum, from its fields in order.
///
/// `#[state_hash(skip)]` leaves a field out, and `#[state_hash(with = path)]` hashes it by a
/// `fn(&Field, &mut StateHasher)`. On the type, `#[state_hash(crate = path)]` says where `fixgen` is.
///
/// A field that lacks the trait but derefs to a type that has it, as a `SmallVec` does, is hashed
/// as that target alone.
#[proc_macro_derive(StateHash, attributes(state_hash))]
pub fn derive_state_hash(input: TokenStream) -> TokenStream {
    fixgen_rewriter::derive_state_hash(input.into()).into()
}
