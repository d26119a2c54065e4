//! `fixgen tune`: from the sources to a graph, from runs to its ranges, and from trials to its formats.

mod choice;
mod facts;
mod file;
mod html;
mod program;
mod record;
mod report;
mod runner;
mod scan;
mod search;
mod verdict;

pub use choice::Settings;
pub use html::render as render_html;
pub use program::Program;
pub use runner::{Runner, compile};
pub use search::search;
