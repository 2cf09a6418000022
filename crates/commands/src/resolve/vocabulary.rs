//! Tells a lenient comparison which words of a task's answers are values.

use std::path::Path;

use crate::files::read_start;
use crate::problem::{Entry, Task};
use crate::settings::{Comparison, Vocabulary};
use crate::text::decode;

/// So much is read of so many cases. A beginner's task is smaller.
const MOST_BYTES: usize = 16 << 10;
const MOST_CASES: usize = 500;

/// It follows from all cases of the task, even those that this run leaves out, and lasts as long as the process.
pub(crate) fn vocabulary_of(task: &Task) -> &'static Vocabulary {
    let text = |path: &Path| {
        decode(&read_start(path, MOST_BYTES).unwrap_or_default())
            .text
            .into_owned()
    };
    let cases = task.all_entries().filter_map(Entry::case).take(MOST_CASES);
    let (answers, inputs): (Vec<_>, Vec<_>) = cases
        .filter_map(|case| Some((text(&case.answers().next()?), text(&case.path()))))
        .unzip();
    Box::leak(Box::new(Vocabulary::of(&answers, &inputs)))
}

pub(super) fn supply(task: &mut Task) {
    if task
        .groups
        .iter()
        .any(|it| matches!(it.settings.comparison, Comparison::Lenient(..)))
    {
        let own = vocabulary_of(task);
        for group in &mut task.groups {
            if let Comparison::Lenient(vocabulary, _) = &mut group.settings.comparison {
                *vocabulary = own;
            }
        }
    }
}
