//! Runs each student's programs on the cases.

use std::sync::OnceLock;

use super::advice::would_gain;
use super::grader_doubt::doubt_the_grader;
use super::marks::{StudentMarks, TaskMarks};
use super::progress::Progress;
use crate::class::{HandedIn, Student};
use crate::compile::{BuildError, Source, is_of_a_missing_library};
use crate::error::{Error, ErrorKind};
use crate::interrupt;
use crate::judge::{Excerpt, Judge, Outcome, Outputs, ReadyTask, Solver, Verdict};
use crate::parallel;
use crate::settings::Vocabulary;
use crate::text::shown;

/// Marks one program after another.
pub(super) struct Marker<'a> {
    pub(super) judge: &'a Judge,
    pub(super) source_bytes: usize,
    pub(super) progress: &'a dyn Progress,
    /// Whether there are too few programs to keep all threads busy with one each.
    pub(super) splits_cases: bool,
}

/// A task, with what is only worked out about it once an output is wrong.
struct MarkedOn<'a> {
    ready: &'a ReadyTask<'a>,
    vocabulary: &'a OnceLock<&'static Vocabulary>,
}

impl Marker<'_> {
    pub(super) fn mark_all(
        &self,
        students: &[&Student],
        tasks: &[ReadyTask],
    ) -> Result<Vec<StudentMarks>, Error> {
        for (index, task) in tasks.iter().enumerate() {
            let sources = students
                .iter()
                .filter_map(|it| it.handed_in[index].program());
            self.judge.builder.announce(sources, &task.build_settings());
        }
        let vocabularies = vec![OnceLock::new(); tasks.len()];
        let mark_student = |student: &&Student| {
            let mark = |index: usize| {
                self.mark(
                    &MarkedOn {
                        ready: &tasks[index],
                        vocabulary: &vocabularies[index],
                    },
                    &student.handed_in[index],
                )
            };
            Ok(StudentMarks {
                name: student.name.clone(),
                tasks: parallel::try_times(tasks.len(), mark)?,
                owner: student.owner.clone(),
                adjustments: Vec::new(),
            })
        };
        let mut marks = parallel::try_map::<_, _, Error>(students, mark_student)?;
        for (index, task) in tasks.iter().enumerate() {
            let sources = students.iter().map(|it| it.handed_in[index].program());
            doubt_the_grader(
                task,
                sources
                    .zip(marks.iter_mut().map(|it| &mut it.tasks[index]))
                    .collect(),
            );
        }
        Ok(marks)
    }

    fn mark(&self, on: &MarkedOn, handed_in: &HandedIn) -> Result<TaskMarks, Error> {
        let task = on.ready;
        let zero = |reason: &str| {
            Ok(TaskMarks {
                score: Some(task.zero()),
                ..TaskMarks::unjudged(reason)
            })
        };
        let marks = match handed_in {
            HandedIn::Nothing => zero("nothing handed in"),
            HandedIn::Misplaced(reason) => zero(reason),
            HandedIn::Outputs { files, is_meant } => match Outputs::among(files, task.task) {
                Ok(outputs) => self.mark_solver(on, &Solver::Outputs(outputs.into()), Vec::new()),
                Err(cause) if *is_meant => Ok(TaskMarks::unjudged(&cause.to_string())),
                Err(_) => zero("nothing handed in"),
            },
            HandedIn::Unclear(reason) => Ok(TaskMarks::unjudged(reason)),
            HandedIn::Program(source) => interrupt::check()
                .map_err(Error::interrupted)
                .and_then(|()| self.mark_program(on, source)),
        };
        let marks = marks.or_else(|error| match interrupt::is_requested() {
            true => Ok(TaskMarks::unjudged("the run was interrupted")),
            false => Err(error),
        })?;
        (marks.runs.len()..task.cases.len()).for_each(|_| self.progress.advance());
        Ok(marks)
    }

    fn mark_program(&self, on: &MarkedOn, source: &Source) -> Result<TaskMarks, Error> {
        let task = on.ready;
        let sources = self
            .judge
            .sources_to_show(source, &task.build_settings(), self.source_bytes);
        let solver = match task.build(self.judge, source) {
            Ok(solver) => solver,
            Err(failed @ BuildError::Failed(_)) => return Err(failed.ending_the_run(&source.path)),
            Err(unusable) => {
                // Its folder may be a temporary one, which differs from run to run.
                let name = shown(source.path.file_name().unwrap_or_default().as_ref());
                return Ok(TaskMarks {
                    sources,
                    ..TaskMarks::unjudged(&format!("cannot build {name}: {unusable}"))
                });
            }
        };
        self.mark_solver(on, &solver, sources)
    }

    fn mark_solver(
        &self,
        on: &MarkedOn,
        solver: &Solver,
        sources: Vec<(String, Excerpt)>,
    ) -> Result<TaskMarks, Error> {
        let task = on.ready;
        let run = |index| {
            self.run(task, index, solver)
                .inspect(|_| self.progress.advance())
        };
        let mut outcomes: Vec<Outcome> = match self.splits_cases {
            true => parallel::try_times(task.cases.len(), run),
            false => (0..task.cases.len()).map(run).collect(),
        }?;
        outcomes.iter_mut().for_each(doubt_a_missing_module);
        Ok(TaskMarks {
            would_gain: would_gain(task, &outcomes, on.vocabulary),
            ..TaskMarks::for_task(task, self.judge, &outcomes, sources)
        })
    }

    /// A program that cannot start, or that kills its launcher, costs only its own case.
    fn run(&self, task: &ReadyTask, index: usize, solver: &Solver) -> Result<Outcome, Error> {
        let is_own_fault = |error: &Error| match solver {
            Solver::Program(program) => {
                error.kind() == ErrorKind::Program && error.path() == Some(&program.path)
            }
            _ => false,
        };
        match task.outcome(self.judge, index, solver) {
            Err(error) if is_own_fault(&error) => {
                let (case, cause) = (
                    task.task.entries[index].name.clone(),
                    error.cause().to_owned(),
                );
                Ok(Outcome::failed(case, Verdict::RuntimeError, cause))
            }
            outcome => outcome,
        }
    }
}

/// The module may be a library that the student's machine has and this one lacks.
fn doubt_a_missing_module(outcome: &mut Outcome) {
    if outcome.verdict == Verdict::RuntimeError && is_of_a_missing_library(&outcome.detail) {
        outcome.verdict = Verdict::Error;
        outcome.detail = format!(
            "it imports a module that is not found, and may be a library that is not installed: {}",
            outcome.detail
        );
    }
}
