//! Finds what is wrong or weak in a problem's data.

mod data;
mod demands;
mod examples;
mod findings;
mod promises;
mod trial;

use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashSet;

pub use findings::{Diagnostic, DiagnosticKind, SolutionRow, Verified};
pub(super) use promises::broken_bounds;

use super::idle_flags::{Run, Solutions};
use super::marks::SHOWN_BYTES;
use super::open::Batch;
use super::progress::Progress;
use crate::error::{Error, Warning};
use crate::files::cache;
use crate::judge::{Judge, ReadyTask, RunMemory, Secrets};
use crate::problem::{Draft, Example, Expectation, Problem, TimeRule};
use crate::resolve::{self, Purpose};
use crate::sorting::SharedSort;
use crate::text::shown;
use trial::Trials;

/// How a time limit is suggested, where the package has no rule of its own.
const USUAL_RULE: TimeRule = TimeRule {
    factor: 3.0,
    step: Duration::from_millis(500),
};

impl Batch {
    /// Tests the data against itself and against the solutions in `submissions`, by default the
    /// problem's own. A solution is stopped once its result is settled, unless `runs_all` is set.
    ///
    /// # Errors
    ///
    /// If a checker or a validator does not build, or the machine cannot judge.
    pub fn verify(
        mut self,
        submissions: Option<&Path>,
        runs_all: bool,
        progress: &dyn Progress,
    ) -> Result<Verified, Error> {
        if self.is_taken_apart(
            submissions.is_some() || runs_all,
            "--submissions and --out are for one problem",
        )? {
            return self.verify_each(progress);
        }
        if let (Some([problem, stray]), None) = (&self.set.problem_and_stray, submissions) {
            let cause = format!(
                "{problem} is a problem of its own, whose solutions would not be run, since the case {stray} lies in no such problem; move that case, or name one problem"
            );
            return Err(Error::invalid(&self.location.path, cause));
        }
        let mut draft = resolve::with_examples(self.take_draft(), &self.layout, submissions)?;
        for task in draft.tasks.iter_mut().filter(|it| it.has_partial_scoring) {
            (task.scorings, task.promises, task.has_partial_scoring) = Default::default();
            let cause = "its subtasks reach beyond it, so they are not verified";
            draft
                .warnings
                .push(Warning::new(&self.location.path, cause));
        }
        if draft.tasks.len() > 1 && !draft.tasks[0].examples.is_empty() {
            return Err(Error::refused(
                "solutions are verified on one problem, and this contest has several",
            ));
        }
        let key = self.memory_key();
        let earlier = cache::load(key)
            .filter(|_| !self.reruns)
            .unwrap_or_default();
        let judge = self
            .judge_of_examples(&draft, runs_all)
            .remembering(RunMemory::from_bytes(&earlier));
        let plan_faults = promises::plan_faults(&draft.tasks[0], &judge)?;
        let open_rule = resolve::open_time_rule(&draft.tasks[0]);
        let resolved = |draft| self.resolve(draft, None, Purpose::Programs, &judge);

        // The accepted solutions run first, since the others' time limit may follow from them.
        let first = resolved(resolve::with_ample_time(draft.clone()))?;
        let jury = first
            .settings()
            .flat_map(|it| it.jury())
            .map(|it| &it.source);
        let sources = first.tasks[0]
            .examples
            .iter()
            .map(|it| &it.source)
            .chain(jury.collect::<FxHashSet<_>>());
        judge
            .builder
            .announce(sources, &first.tasks[0].build_settings());
        let (tasks, built) = rayon::join(
            || ready_tasks(&first, &judge),
            || examples::build(&first.tasks[0], &judge),
        );
        let (mut tasks, (solutions, skipped)) = (tasks?, built?);
        progress.start(Some((solutions.len() * tasks[0].cases.len()) as u64));
        let trials = Trials {
            judge: &judge,
            solutions: &solutions,
            runs_all,
            progress,
        };
        let count = tasks[0].cases.len();
        let goes_first = |example: &Example, case| match open_rule {
            Some(_) => example.bounds_time_on(case),
            None => example.expectation == Expectation::Accepted,
        };
        let mut done = trials.run(&tasks[0], goes_first)?;
        let slowest = done
            .iter()
            .filter_map(|it| resolve::slowest_run(it.example, &it.outcomes))
            .max();
        // One that has only been timed on some cases is run again under the limit.
        let is_settled = |it: &Example| (0..count).all(|case| goes_first(it, case));
        done.retain(|it| is_settled(it.example));

        let derived = open_rule.map(|_| resolved(resolve::with_derived_limit(draft, 0, slowest)));
        let derived = derived.transpose()?;
        let problem = derived.as_ref().unwrap_or(&first);
        tasks[0].use_limits_of(&problem.tasks[0]);
        done.extend(trials.run(&tasks[0], |it, _| !is_settled(it))?);
        done.order_by_key(|it| it.example.expectation != Expectation::Accepted);

        let is_confirmed = done
            .iter()
            .any(|it| it.example.expectation == Expectation::Accepted);
        let mut verified = Verified {
            conclusions: problem.conclusions.clone(),
            cases: problem.entries().count(),
            suggested_time_limit: slowest.map(|it| open_rule.unwrap_or(USUAL_RULE).limit_for(it)),
            timing: slowest.zip(problem.tasks[0].first_settings().map(|it| it.time_limit)),
            ..Verified::default()
        };
        let run = Run {
            solutions: if solutions.is_empty() {
                Solutions::Usual
            } else {
                Solutions::Examples
            },
            ..Run::default()
        };
        let of_cases = tasks.iter().flat_map(ReadyTask::warnings);
        let others = self
            .warnings(problem, run, &judge)
            .into_iter()
            .chain(of_cases);
        verified.add(others.map(|warning| DiagnosticKind::Other.about("", warning)));
        verified.add(skipped.into_iter().chain(plan_faults));
        for task in &tasks {
            verified.add(data::examine(task, &judge, is_confirmed)?);
            verified.add(promises::broken_bounds(task, &judge)?);
            verified.add(promises::unexpected_solvers(task, &judge, &done)?);
        }
        examples::report(&tasks[0], &done, &mut verified);
        if let Some(memory) = &judge.memory {
            verified.reused_runs = memory.reused();
            // A cache that cannot be written only costs time.
            let _ = Some(memory.to_bytes())
                .filter(|it| *it != earlier)
                .map(|it| cache::store(key, &it));
        }
        verified.marks = (runs_all && tasks.len() == 1)
            .then(|| examples::marks(&tasks[0], &judge, done, &verified));
        Ok(verified)
    }

    /// Where the cache keeps this problem's runs.
    fn memory_key(&self) -> blake3::Hash {
        let here = std::env::current_dir().unwrap_or_default();
        blake3::hash(format!("runs of {:?}", here.join(shown(&self.location.path))).as_bytes())
    }

    /// A judge that keeps each example solution from the others.
    fn judge_of_examples(&self, draft: &Draft, runs_all: bool) -> Judge {
        let examples = draft.tasks[0]
            .examples
            .iter()
            .map(|it| it.source.path.as_path());
        let judge = Judge::new(&self.flags, None, Secrets::of(draft).and_folders(examples));
        judge
            .keeping_evidence(if runs_all { SHOWN_BYTES } else { 0 })
            .without_probing_checkers()
    }
}

fn ready_tasks<'a>(problem: &'a Problem, judge: &Judge) -> Result<Vec<ReadyTask<'a>>, Error> {
    problem
        .tasks
        .iter()
        .map(|task| ReadyTask::new(task, judge))
        .collect()
}
