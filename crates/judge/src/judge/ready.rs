//! Prepares a case for any number of solutions: reads it, has it validated, and reads its answer.

use std::sync::OnceLock;

use super::answer::StoredAnswer;
use super::program::Solver;
use super::score::Score;
use super::test::Test;
use super::verdict::Outcome;
use super::{Judge, JudgeError, per_case};
use crate::compile::{BuildError, BuildSettings, Source};
use crate::error::{CaseError, Error};
use crate::files::{Data, FileReader};
use crate::parallel;
use crate::problem::{CaseFile, Entry, Scoring, Task};
use crate::settings::{ScoringMethod, Subtask};
use crate::text::shown;

/// A case with its answer, or why no solution can be judged on it.
pub(crate) type Prepared<'a> = Result<ReadyCase<'a>, Unusable<'a>>;

pub struct ReadyCase<'a> {
    pub file: &'a CaseFile,
    pub test: Test<'a>,
    pub answer: Option<StoredAnswer>,
}

pub struct Unusable<'a> {
    pub error: CaseError,
    /// The case, if it could at least be read.
    test: Option<Box<Test<'a>>>,
}

impl ReadyCase<'_> {
    fn missing_answer(&self) -> String {
        format!("no answer file {}", shown(&self.file.new_answer()))
    }
}

impl Judge {
    /// `test` with the line ends that programs get on the package's own judge.
    pub fn as_programs_see<'a>(&self, mut test: Test<'a>) -> Result<Test<'a>, CaseError> {
        if test.settings.rules.drops_returns {
            let input = std::mem::replace(&mut test.input, Data::EMPTY);
            test.input = input
                .without_returns(&self.scratch)
                .map_err(|cause| CaseError::new(&test.path, cause))?;
        }
        Ok(test)
    }

    pub fn prepare<'a>(
        &self,
        entry: &'a Entry,
        task: &'a Task,
        reader: &mut FileReader,
    ) -> Result<Prepared<'a>, Error> {
        let read = entry.file().map_err(Clone::clone).and_then(|file| {
            Ok((
                file,
                self.as_programs_see(Test::read(file, task.settings_of(file), reader)?)?,
            ))
        });
        let (file, test) = match read {
            Ok(read) => read,
            Err(error) => return Ok(Err(Unusable { error, test: None })),
        };
        let answer = self
            .validate_once(&test)
            .and_then(|()| StoredAnswer::of(file, &test, reader).map_err(JudgeError::Case));
        Ok(match per_case(answer)? {
            Ok(answer) => {
                let empty = || {
                    test.settings
                        .rules
                        .answer_is_optional
                        .then(|| StoredAnswer::new(Data::EMPTY, &test))
                };
                Ok(ReadyCase {
                    answer: answer.or_else(empty),
                    file,
                    test,
                })
            }
            Err(error) => Err(Unusable {
                error,
                test: Some(Box::new(test)),
            }),
        })
    }

    /// How `solver` does on the case of `entry`.
    pub fn outcome(
        &self,
        entry: &Entry,
        prepared: &Prepared,
        solver: &Solver,
    ) -> Result<Outcome, Error> {
        let name = entry.name.clone();
        let case = match prepared {
            Ok(case) => case,
            Err(Unusable { error, test }) => {
                return Ok(Outcome::unusable(name, test.as_deref(), error));
            }
        };
        Ok(
            match per_case(self.judge(name, &case.test, case.answer.as_ref(), solver))? {
                Ok(outcome) if outcome.verdict == super::Verdict::Missing => Outcome {
                    detail: case.missing_answer(),
                    ..outcome
                },
                Ok(outcome) => outcome,
                Err(error) => Outcome::unusable(entry.name.clone(), Some(&case.test), &error),
            },
        )
    }
}

/// A task whose cases are all prepared, so that many solutions can be tried on them.
pub struct ReadyTask<'a> {
    pub task: &'a Task,
    /// One for each entry. A case that needs an answer and has none is unusable here.
    pub cases: Vec<Prepared<'a>>,
    /// Empty if the task has none.
    pub subtasks: Vec<Subtask>,
    /// For each case, what stands for it in the judge's memory of runs.
    pub(super) keys: Vec<OnceLock<Option<blake3::Hash>>>,
}

impl<'a> ReadyTask<'a> {
    pub fn new(task: &'a Task, judge: &Judge) -> Result<Self, Error> {
        judge.build_jury(task)?;
        let answered =
            |case: ReadyCase<'a>| match (&case.answer, case.test.settings.needs_no_answer()) {
                (None, false) => Err(Unusable {
                    error: CaseError::new(&case.test.path, case.missing_answer()),
                    test: None,
                }),
                _ => Ok(case),
            };
        let prepare = |entry| {
            Ok(judge
                .prepare(entry, task, &mut FileReader::default())?
                .and_then(answered))
        };
        Ok(Self {
            task,
            cases: parallel::try_map::<_, _, Error>(&task.entries, prepare)?,
            subtasks: task.subtasks()?,
            keys: vec![OnceLock::new(); task.entries.len()],
        })
    }

    /// Judges the cases under the limits of `task`, which must differ from their own in nothing else.
    pub fn use_limits_of(&mut self, task: &'a Task) {
        for case in self.cases.iter_mut().flatten() {
            case.test.settings = task.settings_of(case.file);
        }
        self.task = task;
    }

    /// Makes the case at `index` unusable, for the `fault` that is found with its file.
    pub fn withdraw(&mut self, index: usize, fault: impl FnOnce(&std::path::Path) -> CaseError) {
        if let Ok(case) = &self.cases[index] {
            self.cases[index] = Err(Unusable {
                error: fault(&case.test.path),
                test: None,
            });
        }
    }

    /// The cases that can be judged.
    pub fn ready(&self) -> impl Iterator<Item = (&Entry, &ReadyCase<'a>)> {
        let cases = self.task.entries.iter().zip(&self.cases);
        cases.filter_map(|(entry, case)| Some((entry, case.as_ref().ok()?)))
    }

    /// The errors of the cases that cannot be judged.
    pub fn faults(&self) -> impl Iterator<Item = &CaseError> {
        self.cases
            .iter()
            .filter_map(|case| Some(&case.as_ref().err()?.error))
    }

    /// What is doubtful about the cases.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.ready()
            .flat_map(|(_, case)| case.test.warnings.clone())
    }

    pub fn build_settings(&self) -> BuildSettings {
        self.task.build_settings()
    }

    pub fn build(&self, judge: &Judge, source: &Source) -> Result<Solver, BuildError> {
        judge.solver_for(source, self.task)
    }

    pub fn outcome(&self, judge: &Judge, index: usize, solver: &Solver) -> Result<Outcome, Error> {
        let run = || judge.outcome(&self.task.entries[index], &self.cases[index], solver);
        self.recalled(judge, index, solver, run)
    }

    /// `outcomes` has one for each entry, or `None` for a case that was not run.
    pub fn score(&self, judge: &Judge, outcomes: &[Option<&Outcome>]) -> Result<Score, Error> {
        judge.score(&self.scoring(), self.task, outcomes)
    }

    /// How the cases count. With no subtasks, 100 points are shared equally among them.
    pub(crate) fn scoring(&self) -> Scoring {
        let subtasks = match self.subtasks.is_empty() {
            true => vec![Subtask::of_all(self.cases.len())],
            false => self.subtasks.clone(),
        };
        let method = match &self.task.scorings[..] {
            [only] => only.method.clone(),
            _ => ScoringMethod::Usual,
        };
        Scoring {
            name: self.task.name.clone(),
            subtasks,
            method,
        }
    }

    /// The score of someone who has nothing to be judged on.
    pub fn zero(&self) -> Score {
        Score::of_nothing(&self.scoring(), self.cases.len())
    }
}
