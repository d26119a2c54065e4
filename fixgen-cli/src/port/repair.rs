//! Answers rustc's errors, by telling the attribute more or by leaving items out.
//!
//! Leaving out cannot change a result unnoticed: code that needs such an item no longer compiles. Of
//! the user's own code, only what has lost its meaning is left out.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::check::{Place, Problem};
use super::converted::Converted;
use super::source::{BITS, Kind, OMIT, Part};

/// The errors of two `impl`s, or two members, that have become the same.
const COLLISIONS: [&str; 3] = ["E0119", "E0201", "E0592"];
const UNRESOLVED_IMPORT: &str = "E0432";
const TRANSMUTE_OF_ANOTHER_SIZE: &str = "E0512";
const FAILED_ASSERTIONS: [&str; 3] = ["E0080", "E0308", TRANSMUTE_OF_ANOTHER_SIZE];

/// What may be left out of a package, beside what fixed point has made needless.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expendable {
    Nothing,
    Tests,
    Anything,
}

/// An argument for the attribute of one part.
struct Answer {
    file: PathBuf,
    part: usize,
    argument: String,
    reason: String,
}

/// A part in a file that has been written.
#[derive(Clone, Copy)]
struct Found<'a> {
    place: &'a Place,
    index: usize,
    part: &'a Part,
}

impl Found<'_> {
    /// `None` if that has been tried.
    fn answer(self, argument: impl Into<String>, reason: &str) -> Option<Answer> {
        let (file, argument) = (self.place.file.clone(), argument.into());
        let is_new = !self.part.repairs().any(|tried| *tried == argument || tried == OMIT);
        is_new.then(|| Answer { file, part: self.index, argument, reason: reason.into() })
    }
}

/// Answers these `problems` of one package, and says whether there was any answer.
pub fn repair(
    converted: &mut Converted<'_>,
    problems: &[&Problem],
    expendable: Expendable,
) -> bool {
    let harmless = |it: &&Problem| collision(converted, it).or_else(|| layout(converted, it));
    let mut answers = Vec::from_iter(problems.iter().filter_map(harmless));
    // Other errors may only follow from those.
    if answers.is_empty() {
        answers.extend(problems.iter().flat_map(|it| omissions(converted, it, expendable)));
    }
    let is_answered = !answers.is_empty();
    for Answer { file, part, argument, reason } in answers {
        converted.amend(&file, part, argument, reason);
    }
    is_answered
}

/// Keeps the `impl` of `f64`, as that was written for the finer steps.
fn collision(converted: &Converted<'_>, problem: &Problem) -> Option<Answer> {
    COLLISIONS.contains(&problem.code.as_str()).then_some(())?;
    let places = problem.place.iter().chain(&problem.related);
    let mut twins = Vec::from_iter(places.filter_map(|it| parts_at(converted, it).pop()));
    twins.sort_by_key(|it| Reverse((it.part.widths.single > 0, it.part.widths.double == 0)));
    let (first, name) = (*twins.first()?, *quoted_names(&problem.message).first()?);
    let reason = "`f32` and `f64` are one type now, and another `impl` does its job";
    // A macro may write much else beside the one `impl`.
    let mut calls = twins.iter().enumerate().take_while(|(index, it)| {
        it.part.kind == Kind::Call && (*index == 0 || it.part.widths.single > 0)
    });
    calls.find_map(|(_, call)| call.answer(format!("{OMIT}({name})"), reason)).or_else(|| {
        let are_one = twins.len() > 1 && twins.iter().all(|it| std::ptr::eq(it.part, first.part));
        first.answer(OMIT, reason).filter(|_| !are_one && first.part.kind != Kind::Other)
    })
}

/// Answers code that counts on the size or the bits of a float.
fn layout(converted: &Converted<'_>, problem: &Problem) -> Option<Answer> {
    let (parts, code) = (parts_at(converted, problem.place.as_ref()?), problem.code.as_str());
    let (outermost, innermost) = (*parts.first()?, *parts.last()?);
    if innermost.part.kind == Kind::Assertion && FAILED_ASSERTIONS.contains(&code) {
        return innermost.answer(OMIT, "it asserts the layout of floats");
    }
    let is_pun = code == TRANSMUTE_OF_ANOTHER_SIZE || problem.message.contains("no IEEE 754 bits");
    let has_cast = ["transmute", "cast"].iter().any(|word| problem.rendered.contains(word));
    let is_in_macro = outermost.part.kind == Kind::Call;
    outermost.answer(BITS, "").filter(|_| is_pun && (has_cast || is_in_macro))
}

fn omissions(converted: &Converted<'_>, problem: &Problem, expendable: Expendable) -> Vec<Answer> {
    let Some(found) = problem.place.as_ref().and_then(|it| parts_at(converted, it).pop()) else {
        return Vec::new();
    };
    let may_go = expendable == Expendable::Anything
        || expendable == Expendable::Tests && found.part.is_for_tests;
    let arguments = match found.part.kind {
        _ if !may_go => Vec::new(),
        Kind::Other => Vec::new(),
        Kind::Import if problem.code == UNRESOLVED_IMPORT => {
            quoted_names(&problem.message).iter().map(|name| format!("{OMIT}({name})")).collect()
        }
        _ => vec![OMIT.into()],
    };
    arguments.into_iter().filter_map(|it: String| found.answer(it, &problem.message)).collect()
}

/// The parts around a place, from the outermost.
fn parts_at<'a>(converted: &'a Converted<'_>, place: &'a Place) -> Vec<Found<'a>> {
    let Some(draft) = converted.drafts.get(&place.file) else { return Vec::new() };
    let offset = draft.splice().origins([place.byte])[0];
    let around = draft.parts.iter().enumerate().filter(|(_, part)| part.range.contains(&offset));
    around.map(|(index, part)| Found { place, index, part }).collect()
}

/// The last name of each path that a `message` quotes, without its generic arguments.
fn quoted_names(message: &str) -> Vec<&str> {
    let paths = message.split('`').skip(1).step_by(2);
    let names = paths.filter_map(|path| path.split('<').next()?.rsplit("::").next());
    names.filter(|name| syn::parse_str::<syn::Ident>(name).is_ok()).collect()
}
