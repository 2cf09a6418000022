//! Keeps a faulty grader from costing a class its marks.
//!
//! Some faults, such as a missing helper, show only once a solution is built with the grader, and then
//! look like that solution's. Only a solution that works proves the grader sound.

use rustc_hash::FxHashSet;

use super::marks::TaskMarks;
use crate::compile::{GraderFile, Source, headline};
use crate::judge::{ReadyTask, Verdict};
use crate::text::shown;

/// Leaves unjudged each student who fails in the grader's own file, unless another's program in that
/// language has got through a case.
pub(super) fn doubt_the_grader(
    task: &ReadyTask,
    mut students: Vec<(Option<&Source>, &mut TaskMarks)>,
) {
    let Some(grader) = task.build_settings().grader else {
        return;
    };
    let language_of = |source: Option<&Source>| GraderFile::new(source?.path.clone()).language();
    let got_through = |marks: &TaskMarks| {
        marks.runs.iter().any(|it| {
            !matches!(
                it.verdict,
                Verdict::CompileError | Verdict::RuntimeError | Verdict::Error
            )
        })
    };
    let proven: FxHashSet<_> = students
        .iter()
        .filter(|(_, marks)| got_through(marks))
        .map(|(source, _)| language_of(*source))
        .collect();
    for (_, marks) in students
        .iter_mut()
        .filter(|(source, _)| !proven.contains(&language_of(*source)))
    {
        let failure = marks
            .compiler_errors
            .as_ref()
            .or(marks.runs.first().map(|it| &it.detail))
            .cloned()
            .unwrap_or_default();
        if grader
            .files
            .iter()
            .any(|it| it.language().is_some() && failure.contains(&shown(&it.name)))
        {
            marks.score = None;
            marks.remark = format!(
                "it fails in the grader, with which no solution in this language works, so the grader may be at fault: {}",
                headline(&failure)
            );
        }
    }
}
