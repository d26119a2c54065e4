//! Answers rustc's errors by leaving items out.
//!
//! That cannot change a result unnoticed: code that needs such an item no longer compiles. Of the
//! user's own code, only what has lost its meaning is left out.

use super::check::{Place, Problem};
use super::converted::Converted;
use super::source::{Kind, Part};

/// The errors of two `impl`s, or two members, that have become the same.
const COLLISIONS: [&str; 3] = ["E0119", "E0201", "E0592"];

/// Leaves out what causes these `problems` of one package, and says whether there was anything.
/// With `omits_tests`, a test that no longer compiles is left out too.
pub fn repair(converted: &mut Converted<'_>, problems: &[&Problem], omits_tests: bool) -> bool {
    let is_copy = converted.copy.is_some();
    let mut omissions = Vec::from_iter(problems.iter().filter_map(|it| redundant(converted, it)));
    // Other errors may only follow from those.
    if omissions.is_empty() {
        omissions.extend(problems.iter().filter_map(|problem| {
            let place = problem.place.as_ref()?;
            let (index, part) = part_at(converted, place)?;
            let may_go = if is_copy {
                part.kind != Kind::Other
            } else {
                part.kind == Kind::Test && omits_tests
            };
            may_go.then(|| (place, index, problem.message.clone()))
        }));
    }
    let mut is_repaired = false;
    for (place, index, reason) in omissions {
        let Some(draft) = converted.drafts.get_mut(&place.file) else { continue };
        let part = &mut draft.parts[index];
        if !part.is_omitted() {
            part.omit();
            converted.reasons.insert((place.file.clone(), part.code), reason);
            is_repaired = true;
        }
    }
    is_repaired
}

/// The item behind `problem`, and why, if fixed point has made it needless.
fn redundant<'a>(
    converted: &Converted<'_>,
    problem: &'a Problem,
) -> Option<(&'a Place, usize, String)> {
    let place = problem.place.as_ref()?;
    let here = part_at(converted, place)?;
    if here.1.kind == Kind::Assertion
        && ["E0080", "E0308", "E0512"].contains(&problem.code.as_str())
    {
        return Some((place, here.0, "it asserts the layout of floats".into()));
    }
    if !COLLISIONS.contains(&problem.code.as_str()) {
        return None;
    }
    let others =
        problem.related.iter().filter_map(|place| Some((place, part_at(converted, place)?)));
    let twins = Vec::from_iter(others.chain([(place, here)]));
    // Within one macro call, the two cannot be told apart.
    if twins.len() > 1 && twins.iter().all(|(_, (_, part))| std::ptr::eq(*part, here.1)) {
        return None;
    }
    // That of `f64` is kept, as it was written for the finer steps.
    let rank = |part: &Part| (part.widths.single > 0, part.widths.double == 0);
    let (place, (index, part)) = twins.into_iter().max_by_key(|(_, (_, part))| rank(part))?;
    let reason = "`f32` and `f64` are one type now, and another `impl` does its job";
    (part.kind != Kind::Other).then(|| (place, index, reason.into()))
}

/// The innermost part at a place in a file that has been written.
fn part_at<'a>(converted: &'a Converted<'_>, place: &Place) -> Option<(usize, &'a Part)> {
    let draft = converted.drafts.get(&place.file)?;
    let offset = *draft.splice().origins([place.byte]).first()?;
    draft.parts.iter().enumerate().rfind(|(_, part)| part.range.contains(&offset))
}
