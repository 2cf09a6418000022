//! From the shares of the cases to the points of the subtasks and of the problem.

use super::{Judge, Outcome, Verdict};
use crate::error::Error;
use crate::problem::{Scoring, Task};
use crate::settings::{Rule, ScoringMethod, Subtask, Total};
use crate::value::{Points, Share};

/// What a solution got for one problem.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The folder of the problem.
    pub problem: String,
    /// The sum over the subtasks, unless a package works it out in another way.
    pub points: Points,
    /// What a right solution gets.
    pub most: Points,
    /// In the order of the settings.
    pub subtasks: Vec<SubtaskScore>,
    /// The verdict of the whole, where a package's graders give one. Only `AC` has any points then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// What a solution got for one subtask.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SubtaskScore {
    /// Its name.
    pub name: String,
    /// What the solution got.
    pub points: Points,
    /// What a right solution gets.
    pub most: Points,
    /// Whether it was earned in full, which tells something even if it is worth nothing.
    pub is_complete: bool,
    /// A subtask that it needs and that was not earned in full.
    pub lacks: Option<String>,
}

impl Judge {
    /// `outcomes` has one for each entry of `task`, or `None` for a case that was not run.
    ///
    /// Fails if a program of the package's that works out the score fails.
    pub fn score(
        &self,
        scoring: &Scoring,
        task: &Task,
        outcomes: &[Option<&Outcome>],
    ) -> Result<Score, Error> {
        match (&scoring.method, task.first_settings()) {
            (ScoringMethod::Groups { root, .. }, Some(settings)) => {
                self.score_groups(&scoring.name, root, settings, outcomes)
            }
            _ => Ok(Score::of_subtasks(scoring, outcomes)),
        }
    }
}

impl Score {
    /// The score of someone who has nothing to be judged on, in a task of so many `cases`.
    pub(crate) fn of_nothing(scoring: &Scoring, cases: usize) -> Self {
        match &scoring.method {
            ScoringMethod::Groups { root, .. } => super::groups::no_points(&scoring.name, root),
            _ => Self::of_subtasks(scoring, &vec![None; cases]),
        }
    }

    #[doc(hidden)]
    pub fn of_subtasks(scoring: &Scoring, outcomes: &[Option<&Outcome>]) -> Self {
        let (all, method) = (&scoring.subtasks, &scoring.method);
        let part = |subtask| earned(subtask, outcomes, &Points::whole(1));
        let parts: Vec<Points> = all.iter().map(part).collect();
        // Whether each subtask lets those that need it count.
        let mut is_met: Vec<bool> = all
            .iter()
            .zip(&parts)
            .map(|(subtask, part)| match method {
                ScoringMethod::Lemon => *part != Points::default(),
                ScoringMethod::Hydro => is_accepted(subtask, outcomes),
                _ => *part == Points::whole(1),
            })
            .collect();
        let lacking = |subtask: &Subtask, is_met: &[bool]| {
            subtask
                .needs
                .iter()
                .copied()
                .find(|&needed| !is_met[needed])
        };
        while let Some(index) =
            (0..all.len()).find(|&it| is_met[it] && lacking(&all[it], &is_met).is_some())
        {
            is_met[index] = false;
        }
        let score = |(subtask, part): (&Subtask, &Points)| {
            let lacks = lacking(subtask, &is_met).map(|needed| all[needed].name.clone());
            let usual = || earned(subtask, outcomes, &subtask.points);
            let points = if lacks.is_some() {
                Points::default()
            } else {
                as_given(subtask, outcomes, method).unwrap_or_else(usual)
            };
            SubtaskScore {
                name: subtask.name.clone(),
                // Where a package leaves the points to its checker, no other bound is known.
                most: if subtask.points == Points::default() {
                    points.clone()
                } else {
                    subtask.points.clone()
                },
                points,
                is_complete: lacks.is_none() && *part == Points::whole(1),
                lacks,
            }
        };
        let subtasks: Vec<SubtaskScore> = all.iter().zip(&parts).map(score).collect();
        Self {
            problem: scoring.name.clone(),
            points: subtasks.iter().map(|subtask| &subtask.points).sum(),
            most: subtasks.iter().map(|subtask| &subtask.most).sum(),
            subtasks,
            verdict: None,
        }
    }
}

/// As Hydro has it: a `max` subtask stops at the first case that is accepted, and no case may fail before that.
fn is_accepted(subtask: &Subtask, outcomes: &[Option<&Outcome>]) -> bool {
    let mut run = subtask.cases.iter().take(if subtask.rule == Rule::Max {
        1
    } else {
        usize::MAX
    });
    run.all(|&case| outcomes[case].is_some_and(Outcome::passed))
}

/// The points of a subtask in which a checker gave points that the judge takes as they are.
fn as_given(
    subtask: &Subtask,
    outcomes: &[Option<&Outcome>],
    method: &ScoringMethod,
) -> Option<Points> {
    let own = || subtask.cases.iter().map(|&case| outcomes[case]);
    let (total, each) = match subtask.rule {
        _ if *method == ScoringMethod::Usual || own().flatten().all(|it| it.points.is_none()) => {
            return None;
        }
        Rule::Sum => (
            Total::Sum,
            subtask.points.divided_among(subtask.cases.len()),
        ),
        _ if *method == ScoringMethod::Polygon => return None,
        Rule::Max => (Total::Max, subtask.points.clone()),
        Rule::Min | Rule::SumUntilFailure => (Total::Min, subtask.points.clone()),
    };
    let of_case = |outcome: &Outcome| {
        outcome
            .points
            .as_deref()
            .cloned()
            .unwrap_or_else(|| each.times(outcome.score))
    };
    let scores: Vec<Points> = own()
        .map(|it| it.map(of_case).unwrap_or_default())
        .collect();
    let points = total.of(&scores.iter().collect::<Vec<_>>());
    Some(if total == Total::Min && *method != ScoringMethod::Lemon {
        points.min(each)
    } else {
        points
    })
}

/// The part of `points` that the cases of `subtask` earn.
fn earned(subtask: &Subtask, outcomes: &[Option<&Outcome>], points: &Points) -> Points {
    let mut own: Vec<Share> = subtask
        .cases
        .iter()
        .map(|&case| outcomes[case].map_or(Share::NONE, |it| it.score))
        .collect();
    match subtask.rule {
        Rule::Min => points.times(own.into_iter().min().unwrap_or_default()),
        Rule::Max => points.times(own.into_iter().max().unwrap_or_default()),
        Rule::Sum => points.spread_over(&own),
        Rule::SumUntilFailure => {
            let failure = own
                .iter()
                .position(|&share| share == Share::NONE)
                .unwrap_or(own.len());
            own[failure..].fill(Share::NONE);
            points.spread_over(&own)
        }
    }
}
