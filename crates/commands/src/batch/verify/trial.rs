//! One of a problem's own solutions on its cases, for as long as that can tell anything new.

use super::demands;
use crate::batch::progress::Progress;
use crate::error::Error;
use crate::judge::{Judge, Outcome, ReadyTask, Score, Solver, Test, Verdict};
use crate::parallel;
use crate::problem::{Demand, Example, Expectation, Extent};
use crate::settings::{
    GradedGroup, GroupGrader, Protocol, Rule, ScoringMethod, Subtask, Total, VerdictChoice,
};
use crate::value::{Points, Share};

/// An example solution, and its build.
pub(super) type Built<'a> = (&'a Example, Solver);

/// Runs a problem's own solutions.
pub(super) struct Trials<'a> {
    pub(super) judge: &'a Judge,
    pub(super) solutions: &'a [Built<'a>],
    /// Whether a solution goes on after its result is settled.
    pub(super) runs_all: bool,
    pub(super) progress: &'a dyn Progress,
}

impl<'a> Trials<'a> {
    /// Runs each solution on the cases that `is_chosen` picks for it, if there are any.
    pub(super) fn run(
        &self,
        task: &ReadyTask,
        is_chosen: impl Fn(&Example, usize) -> bool + Sync,
    ) -> Result<Vec<Trial<'a>>, Error> {
        let chosen: Vec<_> = self
            .solutions
            .iter()
            .filter(|(example, _)| (0..task.cases.len()).any(|case| is_chosen(example, case)))
            .collect();
        parallel::try_map(&chosen, |&(example, solver)| {
            Trial::run(task, self, (example, solver), &|case| {
                is_chosen(example, case)
            })
        })
    }
}

pub(super) struct Trial<'a> {
    pub(super) example: &'a Example,
    pub(super) solver: Solver,
    /// One for each case. `None` for one that was not run.
    pub(super) outcomes: Vec<Option<Outcome>>,
    pub(super) score: Score,
    /// How it fails to be as far over the time limit as its package asks, if it does.
    too_fast: Option<String>,
    /// Whether a package's checker gives scores, so that even the best solution may lose points.
    is_scored_by_quality: bool,
}

impl<'a> Trial<'a> {
    /// A solution that will need every case runs on several at once, and any other on one after another.
    fn run(
        task: &ReadyTask,
        trials: &Trials,
        (example, solver): (&'a Example, &Solver),
        is_chosen: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<Self, Error> {
        const AT_ONCE: usize = 8;
        let &Trials {
            judge,
            runs_all,
            progress,
            ..
        } = trials;
        let mut trial = Self {
            example,
            solver: solver.clone(),
            outcomes: vec![None; task.cases.len()],
            score: task.zero(),
            too_fast: None,
            is_scored_by_quality: task.ready().any(|(_, case)| {
                case.test.settings.full_score.is_some()
                    && case
                        .test
                        .settings
                        .jury()
                        .any(|it| it.protocol == Protocol::Icpc)
            }),
        };
        let at_once = if runs_all
            || example.expectation == Expectation::Accepted
            || example
                .demands
                .iter()
                .any(|it| it.extent == Extent::EveryCase && !it.permitted.is_empty())
        {
            AT_ONCE
        } else {
            1
        };
        for indexes in (0..task.cases.len()).collect::<Vec<_>>().chunks(at_once) {
            let is_needed = |&&index: &&usize| {
                is_chosen(index)
                    && (runs_all || (task.cases[index].is_ok() && trial.needs(task, index)))
            };
            let run = |&index: &usize| Ok((index, task.outcome(judge, index, solver)?));
            let needed: Vec<usize> = indexes.iter().filter(is_needed).copied().collect();
            for (index, outcome) in parallel::try_map::<_, _, Error>(&needed, run)? {
                trial.outcomes[index] = Some(outcome);
            }
            indexes.iter().for_each(|_| progress.advance());
        }
        trial.score = task.score(
            judge,
            &trial
                .outcomes
                .iter()
                .map(Option::as_ref)
                .collect::<Vec<_>>(),
        )?;
        for demand in &example.demands {
            if let Some(margin) = demand.time_margin.filter(|_| trial.too_fast.is_none()) {
                trial.too_fast = trial.misses_margin(task, judge, solver, demand, margin)?;
            }
        }
        Ok(trial)
    }

    /// Runs the cases that were too slow again under a longer limit, until one is too slow for that too.
    fn misses_margin(
        &self,
        task: &ReadyTask,
        judge: &Judge,
        solver: &Solver,
        demand: &Demand,
        margin: f64,
    ) -> Result<Option<String>, Error> {
        let mut slowest = None;
        for (index, (case, outcome)) in task.cases.iter().zip(&self.outcomes).enumerate() {
            let (Ok(case), Some(Verdict::TimeLimit), true) = (
                case,
                outcome.as_ref().map(|it| it.verdict),
                demand.covers(index),
            ) else {
                continue;
            };
            let mut settings = case.test.settings.clone();
            settings.time_limit.0 = settings.time_limit.0.mul_f64(margin);
            let test = Test::of_bytes(
                case.test.path.clone(),
                case.test.input.borrowed(),
                &settings,
            );
            let again = judge.judge(String::new(), &test, case.answer.as_ref(), solver)?;
            if again.verdict == Verdict::TimeLimit {
                return Ok(None);
            }
            slowest = slowest.max(Some(again.time));
        }
        Ok(slowest.map(|it| {
            format!(
                "takes only {:.2} s, and is meant to take {margin} times the limit",
                it.as_secs_f64()
            )
        }))
    }

    /// The cases that it failed through its own fault.
    pub(super) fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes
            .iter()
            .flatten()
            .filter(|it| !it.passed() && !it.verdict.blames_the_data())
    }

    /// Whether the case could still change the result or the score, or be the second to catch it.
    fn needs(&self, task: &ReadyTask, case: usize) -> bool {
        let is_lost = |subtask: &Subtask| {
            let mut shares = subtask
                .cases
                .iter()
                .filter_map(|&case| Some(self.outcomes[case].as_ref()?.score));
            matches!(subtask.rule, Rule::Min | Rule::SumUntilFailure)
                && shares.any(|share| share == Share::NONE)
        };
        let is_rejected = |case: usize| {
            self.outcomes[case]
                .as_ref()
                .is_some_and(|it| !matches!(it.verdict, Verdict::Accepted | Verdict::PartlyCorrect))
        };
        let counts = match task.task.scorings.first().map(|it| &it.method) {
            Some(ScoringMethod::Groups { root, .. }) => {
                let is_cut_off = |group: &&GradedGroup| {
                    // The least score cannot be lower, unless the grader is the package's own.
                    let is_least = matches!(group.grader, GroupGrader::Standard(flags) if flags.total == Total::Min && flags.verdict == VerdictChoice::AlwaysAccepted);
                    (group.stops_at_failure || is_least)
                        && group.own_cases().any(|it| it == case)
                        && group
                            .own_cases()
                            .take_while(|&it| it != case)
                            .any(is_rejected)
                };
                !root.family().iter().any(is_cut_off)
            }
            _ => task
                .subtasks
                .iter()
                .any(|subtask| subtask.cases.contains(&case) && !is_lost(subtask)),
        };
        let enough = if self.example.expectation == Expectation::Accepted {
            1
        } else {
            2
        };
        let is_open = match &self.example.demands[..] {
            [] => self.deciding_failure().is_none(),
            demands => demands
                .iter()
                .any(|it| demands::is_open(it, &self.outcomes, case)),
        };
        counts || self.failures().count() < enough || is_open
    }

    /// The failure that its result goes by: the first, or the first beyond those that its kind allows.
    fn deciding_failure(&self) -> Option<&Outcome> {
        use Verdict::{MemoryLimit, PartlyCorrect, RuntimeError, TimeLimit, WrongAnswer};
        let allowed: &[Verdict] = match self.example.expectation {
            Expectation::TimeLimit => &[WrongAnswer, PartlyCorrect],
            Expectation::RuntimeError => &[WrongAnswer, PartlyCorrect, TimeLimit],
            Expectation::Accepted if self.is_scored_by_quality => &[PartlyCorrect],
            Expectation::Borderline => &[TimeLimit],
            Expectation::BruteForce => &[TimeLimit, RuntimeError, MemoryLimit],
            _ => &[],
        };
        let is_brute = self.example.expectation == Expectation::BruteForce;
        self.failures()
            .find(|it| !allowed.contains(&it.verdict))
            .or(self.failures().nth(1).filter(|_| is_brute))
    }

    /// What it got, if that is not what its folder says.
    pub(super) fn unexpected_result(&self) -> Option<String> {
        let mut demands = self.example.demands.iter();
        let unmet = demands
            .clone()
            .find_map(|it| demands::unmet(it, &self.outcomes, &self.score));
        match demands.next() {
            Some(_) => unmet.or(self.too_fast.clone()),
            None => self.unlike_its_folder(),
        }
    }

    fn unlike_its_folder(&self) -> Option<String> {
        use Verdict::{
            CompileError, MemoryLimit, OutputLimit, PartlyCorrect, RuntimeError, TimeLimit,
            WrongAnswer,
        };
        let (failure, score) = (
            self.deciding_failure().or(self.failures().next()),
            &self.score,
        );
        let verdict = failure.map(|it| it.verdict);
        let is_met = match self.example.expectation {
            _ if verdict == Some(CompileError) => false,
            Expectation::Accepted => self.deciding_failure().is_none(),
            Expectation::PartlyAccepted => {
                Points::default() < score.points && score.points < score.most && verdict.is_some()
            }
            Expectation::WrongAnswer => {
                matches!(verdict, Some(WrongAnswer | PartlyCorrect | OutputLimit))
            }
            Expectation::TimeLimit => verdict == Some(TimeLimit),
            Expectation::RuntimeError => {
                matches!(verdict, Some(RuntimeError | MemoryLimit | OutputLimit))
            }
            Expectation::Rejected => verdict.is_some(),
            Expectation::BruteForce => {
                matches!(verdict, Some(TimeLimit | RuntimeError | MemoryLimit))
            }
            Expectation::Borderline => matches!(verdict, None | Some(TimeLimit)),
        };
        (!is_met).then(|| match failure {
            None => "passes every case".to_owned(),
            Some(failure)
                if self.example.expectation == Expectation::PartlyAccepted
                    && failure.verdict != CompileError =>
            {
                format!("scores {} of {}", score.points, score.most)
            }
            Some(failure) => demands::got(failure),
        })
    }
}
