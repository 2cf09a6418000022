//! What the runs of a whole class say about the way in which it was marked.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::marks::{Marked, WouldGain};
use crate::judge::{Outcome, ReadyTask, Verdict, between};
use crate::resolve::vocabulary_of;
use crate::settings::{Comparison, Vocabulary};
use crate::text::cut;

/// Fewer programs can all fail a case by chance.
const FEWEST_PROGRAMS: usize = 3;
const MOST_NAMED_CASES: usize = 3;

/// `vocabulary` is the task's, once it has been needed.
pub(super) fn would_gain(
    task: &ReadyTask,
    outcomes: &[Outcome],
    vocabulary: &OnceLock<&'static Vocabulary>,
) -> WouldGain {
    let mut gain = WouldGain::default();
    for (case, outcome) in task.cases.iter().zip(outcomes) {
        let (Ok(case), Some(evidence)) = (case, &outcome.evidence) else {
            continue;
        };
        let settings = case.test.settings;
        let is_known = evidence.has_exited
            && !evidence.output.is_cut
            && settings.checker.is_none()
            && !settings.needs_no_answer();
        let Some(answer) = case
            .answer
            .as_ref()
            .and_then(|it| it.text())
            .filter(|_| is_known)
        else {
            continue;
        };
        let passes =
            |comparison| between(comparison, answer, evidence.output.text.as_bytes()).is_none();
        let lenient =
            || Comparison::Lenient(vocabulary.get_or_init(|| vocabulary_of(task.task)), None);
        match outcome.verdict {
            Verdict::RuntimeError if passes(settings.comparison) => gain.by_any_exit_code = true,
            Verdict::RuntimeError if passes(lenient()) => {
                gain = WouldGain {
                    by_lenience: true,
                    by_any_exit_code: true,
                }
            }
            // What it printed is right, but was wanted in a file.
            Verdict::WrongAnswer if passes(settings.comparison) => {}
            Verdict::WrongAnswer => gain.by_lenience = gain.by_lenience || passes(lenient()),
            _ => {}
        }
    }
    gain
}

impl Marked {
    /// Signs that the marks say more about the data or the flags than about the students.
    #[doc(hidden)]
    pub fn advice(&self) -> Vec<String> {
        let helped = |gains: fn(WouldGain) -> bool| {
            self.students
                .iter()
                .filter(|it| it.tasks.iter().any(|it| gains(it.would_gain)))
                .count()
        };
        let flags = [
            (
                helped(|it| it.by_lenience),
                "--compare lenient, which forgives prompts and labels around right values",
            ),
            (
                helped(|it| it.by_any_exit_code),
                "--ignore-exit-code, which forgives the exit code after a right output",
            ),
        ];
        let about_flag = |(count, flag)| {
            format!(
                "{count} student{} would pass more cases with {flag}",
                if count == 1 { "" } else { "s" }
            )
        };
        let about_cases = (0..self.tasks.len()).flat_map(|task| self.failed_by_all(task));
        flags
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(about_flag)
            .chain(about_cases)
            .collect()
    }

    fn failed_by_all(&self, task: usize) -> Vec<String> {
        let sheet = &self.tasks[task];
        let marks = self.students.iter().map(|it| &it.tasks[task]);
        let programs: Vec<_> = marks
            .filter(|it| it.compiler_errors.is_none() && !it.runs.is_empty())
            .collect();
        let is_failed = |case: &usize| {
            programs.iter().map(|it| it.runs[*case].verdict).all(|it| {
                !matches!(it, Verdict::Accepted | Verdict::PartlyCorrect) && !it.blames_the_data()
            })
        };
        let failed: Vec<usize> = (0..sheet.cases.len())
            .filter(|_| programs.len() > 1)
            .filter(is_failed)
            .collect();
        let of_task = if self.tasks.len() > 1 {
            format!("{}: ", sheet.name)
        } else {
            String::new()
        };
        let about = |&case: &usize| {
            let mut outputs: FxHashMap<&str, usize> = FxHashMap::default();
            for run in programs.iter().map(|it| &it.runs[case]).filter(|it| {
                it.verdict == Verdict::WrongAnswer && !it.output.text.trim().is_empty()
            }) {
                *outputs.entry(run.output.text.trim()).or_default() += 1;
            }
            let most = outputs
                .into_iter()
                .map(|(output, count)| (count, output))
                .max()
                .filter(|&(count, _)| 2 * count > programs.len());
            let start = format!(
                "{of_task}all {} programs that build fail {}",
                programs.len(),
                sheet.cases[case].name
            );
            match most {
                Some((count, output)) => Some(format!(
                    "{start}, and {count} of them print the same, \"{}\"; its answer may be wrong",
                    cut(output, 40)
                )),
                None => (programs.len() >= FEWEST_PROGRAMS)
                    .then(|| format!("{start}; --reference checks the data")),
            }
        };
        let mut advice: Vec<String> = failed.iter().filter_map(about).collect();
        if advice.len() > MOST_NAMED_CASES {
            let more = advice.split_off(MOST_NAMED_CASES).len();
            advice.push(format!(
                "{of_task}they all fail {more} more of its {} cases too",
                sheet.cases.len()
            ));
        }
        advice
    }
}
