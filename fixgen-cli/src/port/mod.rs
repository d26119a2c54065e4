//! `fixgen port`: turns a workspace and its dependencies into fixed point. See docs/port.md.
//!
//! `workspace` has cargo resolve the float program, as if there were no port yet. `plan` walks that
//! graph: `roles` says what stays, `recipes` change a `copy`, and `source` drafts the attributes.
//! `layout` makes files of the plan, which serves the preview, the check and the edit alike. `run`
//! writes them through a `journal`, has rustc `check` them, and lets `repair` answer its errors.

mod check;
mod converted;
mod copy;
mod journal;
mod layout;
mod manifest;
mod plan;
mod recipes;
mod record;
mod repair;
mod report;
mod roles;
mod run;
mod source;
mod splice;
mod workspace;

pub use run::{Port, Request, undo};
