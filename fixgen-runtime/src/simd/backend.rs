//! Stands in for `avx2.rs` and `neon.rs` on the targets that have neither.

use super::Task;

pub(crate) fn name() -> Option<&'static str> {
    None
}

#[inline(always)]
pub(crate) fn run<T: Task>(_task: T) -> Option<T::Output> {
    None
}
