//! Gives each case a verdict.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::idle_flags::Run;
use super::marks::{CaseSheet, Marked, StudentMarks, Subject, TaskMarks, TaskSheet};
use super::open::Batch;
use super::progress::Progress;
use super::set::UnfinishedProblem;
use crate::error::Error;
use crate::exec::EXCERPT;
use crate::judge::{Evidence, Excerpt, Outcome, Program, Score, Solver, Verdict, all_passed};
use crate::problem::{CaseFile, Conclusion, Scoring, Task};
use crate::puzzle::Mistake;
use crate::resolve::Purpose;
use crate::settings::{CaseKind, KindReason, Subtask};

/// The results of [`Batch::check`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// One for each case and each lost answer, in natural order.
    pub outcomes: Vec<Outcome>,
    /// One for each problem that has subtasks, if all of its cases were run.
    pub scores: Vec<Score>,
    /// Doubts about the folders. Those about a case are in its outcome.
    pub warnings: Vec<String>,
    /// What was decided about the problem, and why.
    pub conclusions: Vec<Conclusion>,
    /// The files that were passed over for their extension.
    pub other_files: usize,
    /// Whether an outside program gave the answers.
    pub by_program: bool,
    /// For a set of problems, why each that has no outcomes could not be run.
    pub unfinished: Vec<UnfinishedProblem>,
    #[doc(hidden)]
    pub doubt: Option<Doubt>,
    /// For a page: the names of the problem and the solution, and the solution's files.
    task: String,
    solution: String,
    sources: Vec<(String, Excerpt)>,
}

/// Why the built-in solver may not be the one to answer a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// Its cases are no puzzle's.
    NeedsASolution,
    /// Most of its answers are not the built-in solver's.
    MostlyDisagrees,
}

impl Checked {
    /// Whether every verdict is `AC`.
    pub fn passed(&self) -> bool {
        self.unfinished.is_empty() && all_passed(&self.outcomes)
    }

    pub(super) fn of_set(task: String, program: Option<&Program>) -> Self {
        Self {
            task,
            solution: program.map_or("reference".to_owned(), Program::name),
            ..Self::default()
        }
    }

    /// Adds the results of the problem in the subfolder `name`.
    pub(super) fn append(&mut self, name: &str, mut own: Self) {
        own.outcomes
            .iter_mut()
            .for_each(|it| it.case = format!("{name}/{}", it.case));
        self.outcomes.extend(own.outcomes);
        self.scores.extend(own.scores);
        self.other_files += own.other_files;
        self.by_program |= own.by_program;
        (self.doubt, self.sources) = (self.doubt.or(own.doubt), own.sources);
    }

    /// The run as a class of one, for its page.
    #[doc(hidden)]
    pub fn as_marks(&self) -> Marked {
        let mut outcomes = Cow::from(&self.outcomes);
        if !self.unfinished.is_empty() {
            outcomes.to_mut().extend(self.unfinished_as_errors());
        }
        let score = match &self.scores[..] {
            [only] if self.unfinished.is_empty() => only.clone(),
            _ => {
                let subtasks = vec![Subtask::of_all(outcomes.len())];
                Score::of_subtasks(
                    &Scoring {
                        subtasks,
                        ..Scoring::default()
                    },
                    &all_run(&outcomes),
                )
            }
        };
        let sheet = |outcome: &Outcome| {
            let view = outcome.evidence.as_ref().map(|it| it.case.clone());
            CaseSheet::new(&outcome.case, outcome.puzzle_name, view.unwrap_or_default())
        };
        let task = TaskSheet {
            name: self.task.clone(),
            most: score.most.clone(),
            cases: outcomes.iter().map(sheet).collect(),
            ..TaskSheet::default()
        };
        let student = StudentMarks {
            name: self.solution.clone(),
            tasks: vec![TaskMarks::new(&outcomes, score, self.sources.clone())],
            ..StudentMarks::default()
        };
        Marked {
            tasks: vec![task],
            students: vec![student],
            subject: if self.scores.len() == 1 && self.unfinished.is_empty() {
                Subject::Class
            } else {
                Subject::UnscoredSolution
            },
            ..Marked::default()
        }
    }

    /// An outcome for each problem that could not be run, so that no report is green without it.
    #[doc(hidden)]
    pub fn unfinished_as_errors(&self) -> Vec<Outcome> {
        let error = |it: &UnfinishedProblem| {
            Outcome::failed(it.name.clone(), Verdict::Error, it.cause.clone())
        };
        self.unfinished.iter().map(error).collect()
    }

    /// The modelled mistakes that fit all of a program's wrong answers.
    #[doc(hidden)]
    pub fn suspects(&self) -> Vec<Mistake> {
        Evidence::common_suspects(self.outcomes.iter().filter(|_| self.by_program))
    }
}

impl Batch {
    /// Judges `program` on each case, or else the reference solution, or else gridjudge's own.
    ///
    /// # Errors
    ///
    /// If a program cannot start, a checker does not build, or an answers folder that was given by
    /// name does not exist.
    pub fn check(
        mut self,
        program: Option<&Program>,
        progress: &dyn Progress,
    ) -> Result<Checked, Error> {
        if !self.set.members.is_empty() {
            return self.check_each(program, progress);
        }
        if let Some(expected) = &self.expected {
            expected.read_dir().map_err(Error::reading(expected))?;
        }
        let evidence_bytes = if self.explains { EXCERPT / 2 } else { 0 };
        let judge = self
            .judge(program)
            .keeping_evidence(evidence_bytes)
            .showing_cases();
        let purpose = program.map_or(Purpose::BuiltInSolver, |_| Purpose::Programs);
        let draft = self.take_draft();
        let problem = self.resolve(draft, program, purpose, &judge)?;

        let count: usize = problem.tasks.iter().map(|task| task.entries.len()).sum();
        let (mut outcomes, mut scores, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        progress.start(Some(count as u64));
        for task in &problem.tasks {
            let solvers = judge.solvers(program, task)?;
            let mut own = judge.judge_all(task, &solvers, &|| progress.advance())?;
            for scoring in &task.scorings {
                scores.push(judge.score(scoring, task, &all_run(&own))?);
            }
            doubts.extend(doubt_about(task, &solvers, &own));
            match outcomes.is_empty() {
                // A copy of a million outcomes would double the memory.
                true => outcomes = own,
                false => outcomes.append(&mut own),
            }
        }

        let run = Run::of(program, outcomes.iter().map(|it| it.puzzle));
        let shown_source = program
            .and_then(Program::as_source)
            .filter(|_| self.explains);
        let show =
            |source| judge.sources_to_show(source, &problem.tasks[0].build_settings(), EXCERPT);
        Ok(Checked {
            scores,
            unfinished: Vec::new(),
            warnings: self.warnings(&problem, run, &judge),
            conclusions: problem.conclusions.clone(),
            other_files: problem.other_files.len(),
            by_program: program.is_some() || problem.settings().any(|it| it.reference.is_some()),
            doubt: doubts.into_iter().min(),
            task: self.location.name(),
            solution: program.map_or("reference".to_owned(), Program::name),
            sources: shown_source.map(show).unwrap_or_default(),
            outcomes,
        })
    }
}

fn all_run(outcomes: &[Outcome]) -> Vec<Option<&Outcome>> {
    outcomes.iter().map(Some).collect()
}

/// What the failures of the built-in solver say about their folders.
fn doubt_about(task: &Task, solvers: &[Solver], outcomes: &[Outcome]) -> Option<Doubt> {
    if all_passed(outcomes) {
        return None;
    }
    let mut folders: FxHashMap<_, (&CaseFile, Vec<&Outcome>)> = FxHashMap::default();
    for (entry, outcome) in task.entries.iter().zip(outcomes) {
        if let Some(case) = entry
            .case()
            .filter(|case| solvers[case.folder.group].is_built_in())
        {
            folders
                .entry(&case.folder.path)
                .or_insert((case, Vec::new()))
                .1
                .push(outcome);
        }
    }
    let doubt = |(case, outcomes): &(&CaseFile, Vec<&Outcome>)| {
        let count = |counts: fn(&Outcome) -> bool| outcomes.iter().filter(|it| counts(it)).count();
        let settings = task.settings_of(case);
        let is_unread = 2 * count(|it| it.puzzle.is_none()) > outcomes.len();
        if settings.kind == CaseKind::Any
            || (is_unread && settings.kind_reason != KindReason::Named && !settings.strict)
        {
            return Some(Doubt::NeedsASolution);
        }
        let disagrees = count(|it| it.verdict == Verdict::WrongAnswer) > 0
            && 2 * count(Outcome::passed) < count(|it| it.verdict != Verdict::Missing);
        disagrees.then_some(Doubt::MostlyDisagrees)
    };
    folders.values().filter_map(doubt).min()
}
