//! The results of a class: what `mark` returns, a shard stores, and the pages show.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::class::Owner;
use crate::compile::headline;
use crate::gradebook::{Adjustment, Applied, Roster};
use crate::judge::{CaseView, Evidence, Excerpt, Judge, Outcome, ReadyTask, Score, Verdict};
use crate::parallel;
use crate::problem::Conclusion;
use crate::puzzle::Drawing;
use crate::text::shown;
use crate::value::{Mebibytes, Points, Seconds, Shard, Share};

/// How much of each case and answer the pages show, at most.
pub(super) const SHOWN_BYTES: usize = 8 << 10;

/// The results of [`mark`](super::mark()).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marked {
    #[doc(hidden)]
    pub tasks: Vec<TaskSheet>,
    /// In natural order.
    #[doc(hidden)]
    pub students: Vec<StudentMarks>,
    /// Whether the run was interrupted, so that some students are not judged.
    #[doc(hidden)]
    pub is_partial: bool,
    /// Whether the students' pages keep the cases and their answers to themselves.
    #[doc(hidden)]
    pub hides_cases: bool,
    /// `None` for a whole class.
    #[doc(hidden)]
    pub shard: Option<ShardStamp>,
    /// The class list, with the whole class matched to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub roster: Option<Roster>,
    /// The code that was handed out, if sources are to be compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub template: Option<Vec<(String, Excerpt)>>,
    #[serde(skip)]
    #[doc(hidden)]
    pub subject: Subject,
    /// The runs that a later `mark` need not repeat.
    #[serde(skip)]
    #[doc(hidden)]
    pub stored_runs: Vec<u8>,
    /// How many runs were taken from the earlier marks, as nothing about them had changed.
    #[serde(skip)]
    pub reused_runs: usize,
    /// Doubts about the data and the submissions.
    pub warnings: Vec<String>,
    /// What was decided about the problem, and why. A shard does not store these.
    #[serde(skip)]
    pub conclusions: Vec<Conclusion>,
}

/// Whose results they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    #[default]
    Class,
    /// A problem's own solutions, with the errors that `verify` found.
    Solutions { errors: Vec<String> },
    /// One solution, on cases that give it no score.
    UnscoredSolution,
}

/// What one student got for one task.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MarkedTask<'a> {
    /// The student's name.
    pub student: &'a str,
    /// The task's name.
    pub task: &'a str,
    /// `None` if the student could not be judged.
    pub score: Option<&'a Score>,
    /// Why there is no score or no run, such as `nothing handed in`. Otherwise empty.
    pub remark: &'a str,
    /// The compiler's first errors, if the source does not build.
    pub compiler_errors: Option<&'a str>,
}

/// One student's program on one case: a row of `results.csv`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MarkedRun<'a> {
    /// The student's name.
    pub student: &'a str,
    /// The task's name.
    pub task: &'a str,
    /// The case's path below the task's folder, with `/`.
    pub case: &'a str,
    /// How it went.
    pub verdict: Verdict,
    /// How much of the case the program got.
    pub score: Share,
    /// Its CPU time.
    pub time: Duration,
    /// Its peak resident memory in KiB, if it ran.
    pub memory_kb: Option<u64>,
    /// Why the case failed, what its checker said, or the compiler's first error.
    pub detail: &'a str,
}

impl Marked {
    /// Whether everyone was judged, whatever the scores.
    pub fn passed(&self) -> bool {
        !self.is_partial && self.totals().all(|(_, total)| total.is_some())
    }

    /// Each student's name and total, in natural order. `None` for one who could not be judged.
    pub fn totals(&self) -> impl Iterator<Item = (&str, Option<Points>)> {
        self.students
            .iter()
            .map(|student| (student.name.as_str(), student.total()))
    }

    /// Each student's score for each task, student by student.
    pub fn scores(&self) -> impl Iterator<Item = MarkedTask<'_>> {
        self.by_task().map(|(student, sheet, marks)| MarkedTask {
            student,
            task: &sheet.name,
            score: marks.score.as_ref(),
            remark: &marks.remark,
            compiler_errors: marks.compiler_errors.as_deref(),
        })
    }

    /// Every run, student by student and task by task.
    pub fn runs(&self) -> impl Iterator<Item = MarkedRun<'_>> {
        self.by_task().flat_map(|(student, sheet, marks)| {
            let first_error = marks.compiler_errors.as_deref().map(headline);
            marks
                .runs
                .iter()
                .zip(&sheet.cases)
                .map(move |(run, case)| MarkedRun {
                    student,
                    task: &sheet.name,
                    case: &case.name,
                    verdict: run.verdict,
                    score: run.share,
                    time: run.time,
                    memory_kb: run.memory_kb,
                    detail: first_error
                        .filter(|_| run.detail.is_empty())
                        .unwrap_or(&run.detail),
                })
        })
    }

    /// Whether it is a whole class that was marked to its end. Only that has files to upload.
    #[doc(hidden)]
    pub fn is_complete(&self) -> bool {
        self.shard.is_none() && !self.is_partial
    }

    /// What all tasks together are worth.
    #[doc(hidden)]
    pub fn most(&self) -> Points {
        self.tasks.iter().map(|sheet| &sheet.most).sum()
    }

    fn by_task(&self) -> impl Iterator<Item = (&str, &TaskSheet, &TaskMarks)> {
        self.students.iter().flat_map(|student| {
            let tasks = self.tasks.iter().zip(&student.tasks);
            tasks.map(|(sheet, marks)| (student.name.as_str(), sheet, marks))
        })
    }
}

/// Which part of which run a shard is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ShardStamp {
    pub(super) number: usize,
    pub(super) total: usize,
    /// A digest of the cases, the settings and the whole class.
    pub(super) fingerprint: String,
}

impl ShardStamp {
    pub(super) fn new(shard: Shard, fingerprint: String) -> Self {
        Self {
            number: shard.number(),
            total: shard.total(),
            fingerprint,
        }
    }
}

/// What is the same for all who attempt one task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskSheet {
    pub name: String,
    pub most: Points,
    pub cases: Vec<CaseSheet>,
    /// What the pages call it, if its name says too little.
    #[serde(default)]
    pub(crate) title: Option<String>,
    /// For each subtask, the indexes of its cases.
    #[serde(default)]
    pub subtasks: Vec<Vec<usize>>,
    /// Each time limit with its memory limit, in words.
    #[serde(default)]
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseSheet {
    pub name: String,
    /// `any`, or the name of a puzzle such as `four`.
    pub puzzle: String,
    pub input: Excerpt,
    /// `None` where there is nothing to compare, as with an interactor.
    pub answer: Option<Excerpt>,
    /// For a puzzle, one for each board.
    pub drawings: Vec<Drawing>,
}

impl TaskSheet {
    /// The task as the pages show it, with at most so many bytes of each text.
    pub(super) fn new(ready: &ReadyTask, most_bytes: usize) -> Self {
        let cases = parallel::times(ready.cases.len(), |index| {
            let (entry, case) = (&ready.task.entries[index], ready.cases[index].as_ref().ok());
            let view = case.map(|it| CaseView::new(&it.test, it.answer.as_ref(), most_bytes));
            CaseSheet::new(
                &entry.name,
                case.map(|it| it.test.puzzle_name()),
                view.unwrap_or_default(),
            )
        });
        let run = ready
            .ready()
            .map(|(_, case)| case.test.settings)
            .filter(|it| !it.is_output_only);
        let limits: BTreeSet<_> = run.map(|it| (it.time_limit.0, it.memory_limit.0)).collect();
        let in_words = |(time, memory)| format!("{} and {}", Seconds(time), Mebibytes(memory));
        // A folder called `cases` is named after the one that holds it.
        let folders = ready
            .task
            .groups
            .first()
            .filter(|_| ready.task.name == "cases")
            .and_then(|it| dunce::canonicalize(&it.folder.path).ok());
        let above = folders.as_ref().and_then(|it| {
            it.ancestors()
                .find(|it| it.ends_with("cases"))?
                .parent()?
                .file_name()
        });
        Self {
            name: ready.task.name.clone(),
            most: ready.zero().most,
            cases,
            title: above.map(|it| shown(it.as_ref())),
            subtasks: ready.subtasks.iter().map(|it| it.cases.clone()).collect(),
            limits: limits.into_iter().map(in_words).collect(),
        }
    }

    pub fn title(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.name)
    }
}

impl CaseSheet {
    pub(super) fn new(name: &str, puzzle: Option<&str>, view: CaseView) -> Self {
        Self {
            name: name.to_owned(),
            puzzle: puzzle.unwrap_or_default().to_owned(),
            input: view.input,
            answer: view.answer,
            drawings: view.drawings,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StudentMarks {
    /// No two students have the same, but two may differ only in letter case.
    pub name: String,
    /// One for each task.
    pub tasks: Vec<TaskMarks>,
    #[serde(default)]
    pub owner: Owner,
    /// The teacher's changes, those of the total last. The tasks' scores include theirs.
    #[serde(default)]
    pub adjustments: Vec<Applied>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TaskMarks {
    /// `None` if the student could not be judged, for the reason in `remark`.
    pub score: Option<Score>,
    /// Why there are no runs or no score, such as `nothing handed in`. Otherwise empty.
    pub remark: String,
    /// The files of the program, each with its name.
    pub sources: Vec<(String, Excerpt)>,
    /// If these are set, every run is `CE`.
    pub compiler_errors: Option<String>,
    /// One for each case of the task, or none at all.
    pub runs: Vec<RunRecord>,
    /// For a puzzle, the modelled mistakes that fit all of the wrong answers, each as a clause
    /// such as `only black starts`.
    pub mistakes: Vec<String>,
    #[serde(default)]
    pub(crate) would_gain: WouldGain,
}

/// The flags under which a program would pass more cases.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WouldGain {
    pub(crate) by_lenience: bool,
    pub(crate) by_any_exit_code: bool,
}

impl TaskMarks {
    /// `score` is not given if a case could not be judged.
    pub(super) fn new(outcomes: &[Outcome], score: Score, sources: Vec<(String, Excerpt)>) -> Self {
        let unjudged = outcomes
            .iter()
            .find(|outcome| outcome.verdict.blames_the_data());
        let unbuilt = outcomes
            .iter()
            .find(|outcome| outcome.verdict == Verdict::CompileError);
        let record = |outcome: &Outcome| {
            let Evidence {
                output,
                stderr,
                difference,
                dialogue,
                ..
            } = outcome.evidence.as_deref().cloned().unwrap_or_default();
            RunRecord {
                difference: difference.map(Box::new),
                dialogue: dialogue.map(Box::new),
                verdict: outcome.verdict,
                share: outcome.score,
                time: outcome.time,
                memory_kb: outcome.memory_kb,
                detail: if outcome.verdict == Verdict::CompileError {
                    String::new()
                } else {
                    outcome.detail.clone()
                },
                output,
                stderr,
            }
        };
        Self {
            score: unjudged.is_none().then_some(score),
            remark: unjudged
                .map(|outcome| format!("{} cannot be judged: {}", outcome.case, outcome.detail))
                .unwrap_or_default(),
            sources,
            compiler_errors: unbuilt.map(|outcome| outcome.detail.clone()),
            runs: outcomes.iter().map(record).collect(),
            mistakes: Evidence::common_suspects(outcomes.iter())
                .iter()
                .map(ToString::to_string)
                .collect(),
            would_gain: WouldGain::default(),
        }
    }

    /// The marks of a program that has an outcome for each case of `task`.
    pub(super) fn for_task(
        task: &ReadyTask,
        judge: &Judge,
        outcomes: &[Outcome],
        sources: Vec<(String, Excerpt)>,
    ) -> Self {
        match task.score(judge, &outcomes.iter().map(Some).collect::<Vec<_>>()) {
            Ok(score) => Self::new(outcomes, score, sources),
            Err(error) => Self {
                score: None,
                remark: error.to_string(),
                ..Self::new(outcomes, task.zero(), sources)
            },
        }
    }

    pub(super) fn unjudged(remark: &str) -> Self {
        Self {
            remark: remark.to_owned(),
            ..Self::default()
        }
    }
}

/// One program on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunRecord {
    pub verdict: Verdict,
    pub share: Share,
    pub time: Duration,
    pub memory_kb: Option<u64>,
    /// The difference, the checker's message, or the limit that was broken. It may quote the answer,
    /// and through standard error the case.
    pub detail: String,
    /// Kept only for a failure.
    pub output: Excerpt,
    pub stderr: Excerpt,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<crate::judge::DifferenceSpot>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<Box<Excerpt>>,
}

impl StudentMarks {
    /// `None` if a task could not be judged.
    pub fn total(&self) -> Option<Points> {
        match self
            .adjustments
            .last()
            .filter(|it| it.adjustment.task.is_none())
        {
            Some(last) => last.after.clone(),
            None => self
                .tasks
                .iter()
                .map(|task| task.score.as_ref().map(|score| &score.points))
                .sum(),
        }
    }

    /// Applies those of the tasks in order, and then those of the total.
    pub(super) fn adjust(&mut self, adjustments: &[Adjustment], tasks: &[ReadyTask]) {
        for (adjustment, index) in adjustments.iter().filter_map(|it| Some((it, it.task?))) {
            let score = &mut self.tasks[index].score;
            let applied = adjustment.apply(score.as_ref().map(|it| it.points.clone()));
            if let Some(points) = applied.after.clone() {
                let by_hand = || {
                    let mut score = tasks[index].zero();
                    score.subtasks.clear();
                    score
                };
                score.get_or_insert_with(by_hand).points = points;
            }
            self.adjustments.push(applied);
        }
        for adjustment in adjustments.iter().filter(|it| it.task.is_none()) {
            self.adjustments.push(adjustment.apply(self.total()));
        }
    }
}
