//! Writes the answer files that are missing, and on request those that are stale.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::bless_plan::{PlanBlessings, bless_plan};
use super::check::Doubt;
use super::idle_flags::Run;
use super::open::Batch;
use super::progress::Progress;
use super::replace::Replacer;
use super::set::UnfinishedProblem;
use crate::error::{CaseError, Error};
use crate::files::{Data, FileReader, create_new};
use crate::judge::{
    Judge, JudgeError, Program, Solver, StoredAnswer, Test, Verdict, cases_per_job, per_case,
};
use crate::parallel;
use crate::problem::{CaseFile, Conclusion, Entry, Task};
use crate::puzzle::Puzzle;
use crate::resolve::{Purpose, with_ample_time};
use crate::settings::{CaseKind, CaseSettings, KindReason};
use crate::sorting::SharedSort;
use crate::text::shown;

/// The results of [`Batch::bless`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blessed {
    /// One for each case and each lost answer, in natural order.
    pub blessings: Vec<Blessing>,
    /// Doubts about the folders. Those about a case are in its blessing.
    pub warnings: Vec<String>,
    /// The folder that holds a copy of each answer that was replaced.
    pub backup: Option<PathBuf>,
    /// What was decided about the problem, and why.
    pub conclusions: Vec<Conclusion>,
    /// For a set of problems, why each that has no blessings could not be run.
    pub unfinished: Vec<UnfinishedProblem>,
    #[doc(hidden)]
    pub doubt: Option<Doubt>,
}

impl Blessed {
    /// Whether every case now has a right answer file, and every answer file a case.
    pub fn passed(&self) -> bool {
        let fails = |blessing: &Blessing| matches!(blessing.action, Action::Stale | Action::Error);
        self.unfinished.is_empty() && !self.blessings.iter().any(fails)
    }
}

/// What was done about one case's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blessing {
    /// The case's path below the folder, with `/`.
    pub case: String,
    /// What was done.
    pub action: Action,
    /// The answer file concerned, and what was wrong with it.
    pub detail: String,
    /// Doubts about the case.
    pub warnings: Vec<String>,
    puzzle: Option<Puzzle>,
}

impl Blessing {
    pub(super) fn new(case: &str, action: Action, detail: String) -> Self {
        Self {
            case: case.to_owned(),
            action,
            detail,
            warnings: Vec::new(),
            puzzle: None,
        }
    }
}

/// What [`Batch::bless`] can do about an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It was missing, and has been written.
    Written,
    /// It was stale, and has been rewritten.
    Rewritten,
    /// It matches, and was not touched.
    Unchanged,
    /// It is stale, and was left as it is.
    Stale,
    /// The case cannot be used or the solution fails on it, so nothing was written.
    Error,
}

impl Batch {
    /// Writes the missing answers as `program` gives them, or else the reference solution, or else
    /// gridjudge's own. Stale ones are rewritten only with `force`, after a backup.
    ///
    /// # Errors
    ///
    /// If a program cannot start or a file cannot be written. Each answer is then whole, or as it was.
    pub fn bless_with(
        mut self,
        program: Option<&Program>,
        force: bool,
        progress: &dyn Progress,
    ) -> Result<Blessed, Error> {
        if self.location.is_in_zip() {
            return Err(Error::refused(
                "answers cannot be written into a zip; unpack it first",
            ));
        }
        // New answers for the subfolders of `cases` go to `expected`, which only the whole folder knows.
        let is_one = self.set.may_be_one && self.layout.root().ends_with("cases");
        if !self.set.members.is_empty() && !is_one {
            return self.bless_each(program, force, progress);
        }
        let judge = self.judge(program);
        let replacer = force.then(|| Replacer::new(&self.draft, &self.layout));
        let purpose = program.map_or(Purpose::BuiltInAnswers, |_| Purpose::Programs);
        // No time limit can be derived from solutions before there are answers to judge them by.
        let mut draft = with_ample_time(self.take_draft());
        let mut planned = PlanBlessings::default();
        for task in &mut draft.tasks {
            draft.warnings.extend(task.empty_subtask.take());
            if let (Some(case), Some(_)) = (task.planned.first(), program) {
                let cause = "its planned cases get their answers from the reference, not from the given solution";
                draft.warnings.push(CaseError::new(&case.plan.file, cause));
            }
            planned.extend(bless_plan(
                task,
                &judge,
                replacer.as_ref(),
                progress,
                &mut draft.warnings,
            )?);
        }
        let problem = self.resolve(draft, program, purpose, &judge)?;

        let writer = AnswerWriter {
            judge: &judge,
            replacer: replacer.as_ref(),
            planned: &planned,
            progress,
        };
        progress.start(Some(problem.entries().count() as u64));
        let mut blessings = Vec::new();
        for task in &problem.tasks {
            blessings.extend(writer.bless_task(task, &judge.solvers(program, task)?)?);
        }
        let by_built_in = problem
            .settings()
            .filter(|it| program.is_none() && it.reference.is_none());
        let run = Run::of(program, blessings.iter().map(|it| it.puzzle));
        Ok(Blessed {
            unfinished: Vec::new(),
            warnings: self.warnings(&problem, run, &judge),
            conclusions: problem.conclusions.clone(),
            doubt: by_built_in.filter_map(|it| doubt_about(it, force)).min(),
            backup: replacer.and_then(Replacer::into_backup),
            blessings,
        })
    }
}

/// Why the built-in solver writes no answers for cases with these settings, if it does not.
fn doubt_about(settings: &CaseSettings, force: bool) -> Option<Doubt> {
    match (settings.kind, settings.kind_reason) {
        (CaseKind::Any, _) | (_, KindReason::Unreadable) => Some(Doubt::NeedsASolution),
        (_, KindReason::Contradicted) if !force => Some(Doubt::MostlyDisagrees),
        _ => None,
    }
}

struct AnswerWriter<'a> {
    judge: &'a Judge,
    /// `None` if stale answers are to be left.
    replacer: Option<&'a Replacer>,
    /// The cases that have been dealt with already.
    planned: &'a PlanBlessings,
    progress: &'a dyn Progress,
}

impl AnswerWriter<'_> {
    /// `solvers` has one for each group.
    fn bless_task(&self, task: &Task, solvers: &[Solver]) -> Result<Vec<Blessing>, Error> {
        let bless = |entry: &Entry, reader: &mut FileReader| {
            if let Some(done) = self.planned.get(&entry.name) {
                self.progress.advance();
                return Ok(done.clone());
            }
            let mut blessing = Blessing::new(&entry.name, Action::Error, String::new());
            let done = match entry.file() {
                Ok(file) => per_case(self.bless(
                    file,
                    task.settings_of(file),
                    &solvers[file.folder.group],
                    &mut blessing,
                    reader,
                ))?,
                Err(error) => Err(error.clone()),
            };
            (blessing.action, blessing.detail) =
                done.unwrap_or_else(|error| (Action::Error, error.to_string()));
            self.progress.advance();
            Ok(blessing)
        };
        let bless_job = |entries: &&[Entry]| -> Result<Vec<Blessing>, Error> {
            let mut reader = FileReader::default();
            entries.iter().map(|it| bless(it, &mut reader)).collect()
        };
        let jobs: Vec<_> = task.entries.chunks(cases_per_job(task, solvers)).collect();
        let mut blessings = Vec::with_capacity(task.entries.len());
        for mut done in parallel::try_map(&jobs, bless_job)? {
            blessings.append(&mut done);
        }
        warn_of_odd_ones(&task.entries, &mut blessings);
        Ok(blessings)
    }

    fn bless(
        &self,
        file: &CaseFile,
        settings: &CaseSettings,
        solver: &Solver,
        blessing: &mut Blessing,
        reader: &mut FileReader,
    ) -> Result<(Action, String), JudgeError> {
        let test = self
            .judge
            .as_programs_see(Test::read(file, settings, reader)?)?;
        self.judge.validate(&test)?;
        (blessing.puzzle, blessing.warnings) = (Some(test.puzzle()), test.warnings.clone());
        let doubt = doubt_about(settings, self.replacer.is_some()).filter(|_| solver.is_built_in());
        let refuse = |why: &str| {
            Err(CaseError::new(
                &test.path,
                format!("it reads as {}, but {why}", test.puzzle()),
            )
            .into())
        };
        if doubt == Some(Doubt::NeedsASolution) && test.case.is_some() {
            return refuse("its folder seems to hold another problem");
        }
        let stored: Vec<PathBuf> = file.answers().collect();
        let stored_size = stored
            .iter()
            .flat_map(|path| path.metadata())
            .map(|it| it.len())
            .max();
        let answer = self
            .judge
            .answer(&test, "solution", solver, stored_size.unwrap_or(0))?;
        if test.settings.needs_no_answer() {
            return Ok((Action::Unchanged, String::new()));
        }
        if test.case.is_none() && answer.text().is_some_and(|it| it.trim_ascii().is_empty()) {
            let warning = CaseError::new(&test.path, "the solution printed nothing");
            blessing.warnings.push(warning.to_string());
        }
        if let Some(done) = self.review(&stored, &test, &answer.saved, reader)? {
            return Ok(done);
        }
        if doubt.is_some() {
            return refuse(
                "most answers near it contradict the built-in solver, so none is written",
            );
        }
        let path = file.new_answer();
        if create_new(&[(&path, &answer.saved)])? {
            return Ok((Action::Written, shown(&path)));
        }
        // Another run has written it meanwhile, or this one through a link to the same folder.
        let reviewed = self.review(std::slice::from_ref(&path), &test, &answer.saved, reader)?;
        Ok(reviewed.ok_or_else(|| {
            CaseError::new(
                &path,
                "a compiled program stands where the answer should go",
            )
        })?)
    }

    /// Deals with the answer files that exist. `None` if there are none.
    fn review(
        &self,
        paths: &[PathBuf],
        test: &Test,
        output: &Data,
        reader: &mut FileReader,
    ) -> Result<Option<(Action, String)>, JudgeError> {
        let (mut stale, mut is_answered): (Vec<(&Path, String)>, _) = (Vec::new(), false);
        for path in paths {
            let staleness = match StoredAnswer::read(path, test, reader) {
                Ok(None) => continue,
                Ok(Some(stored)) => match self.judge.grade(test, &stored, output)? {
                    // A checker that fails has said nothing about the answer.
                    ruling if ruling.verdict == Verdict::Error => {
                        let cause =
                            format!("{}; if the answer is at fault, delete it", ruling.detail);
                        return Err(CaseError::new(path, cause).into());
                    }
                    ruling => (!ruling.passed()).then(|| CaseError::new(path, ruling.detail)),
                },
                Err(error) => Some(error),
            };
            stale.extend(staleness.map(|error| (path.as_path(), error.to_string())));
            is_answered = true;
        }
        let (paths, details): (Vec<&Path>, Vec<String>) = stale.into_iter().unzip();
        let action = match self.replacer {
            _ if paths.is_empty() => Action::Unchanged,
            None => Action::Stale,
            Some(replacer) => replacer
                .replace(&test.path, &paths, output, self.progress)
                .map(|()| Action::Rewritten)?,
        };
        Ok(is_answered.then(|| (action, details.join("; "))))
    }
}

/// Warns of a case that reads as another puzzle than all its neighbours, as a mistyped board can.
fn warn_of_odd_ones(entries: &[Entry], blessings: &mut [Blessing]) {
    let mut folders: FxHashMap<&Path, FxHashMap<Puzzle, Vec<usize>>> = FxHashMap::default();
    for (index, (entry, blessing)) in entries.iter().zip(&*blessings).enumerate() {
        if let (Some(case), Some(puzzle)) = (entry.case(), blessing.puzzle) {
            folders
                .entry(&case.folder.path)
                .or_default()
                .entry(puzzle)
                .or_default()
                .push(index);
        }
    }
    for puzzles in folders.into_values() {
        let mut groups: Vec<_> = puzzles.into_iter().collect();
        groups.order_by_key(|(puzzle, cases)| (cases.len(), puzzle.is_distinctive()));
        if let [(odd, one), (usual, others)] = &groups[..]
            && let [index] = one[..]
            && (others.len() > 1 || !odd.is_distinctive())
            && let Some(case) = entries[index].case()
        {
            let cause = format!(
                "reads as {odd}, but its neighbours as {usual}; if it is mistyped, mend it and delete its answer"
            );
            blessings[index]
                .warnings
                .push(CaseError::new(&case.path(), cause).to_string());
        }
    }
}
