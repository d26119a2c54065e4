//! A progress bar for loops that turn out to be slow.

#[cfg(not(feature = "progress"))]
pub(crate) fn track<I: ExactSizeIterator>(_task: &str, items: I) -> impl Iterator<Item = I::Item> {
    items
}

/// Passes `items` on, and draws a bar on a terminal once they have taken a noticeable time.
#[cfg(feature = "progress")]
pub(crate) fn track<I: ExactSizeIterator>(task: &str, items: I) -> impl Iterator<Item = I::Item> {
    use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
    use std::time::{Duration, Instant};

    const PATIENCE: Duration = Duration::from_millis(300);
    const UPDATES: usize = 1 << 12;

    let (start, total, mut bar) = (Instant::now(), items.len(), None);
    let between_updates = (total / UPDATES).next_power_of_two();
    items.enumerate().map(move |(done, item)| {
        if done & (between_updates - 1) == 0 && start.elapsed() > PATIENCE {
            let new_bar = || {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
                ProgressBar::new(total as u64)
                    .with_style(style.expect("the template is valid"))
                    .with_message(task.to_owned())
                    .with_finish(ProgressFinish::AndClear)
            };
            bar.get_or_insert_with(new_bar).set_position(done as u64);
        }
        item
    })
}
