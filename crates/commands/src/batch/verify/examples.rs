//! What a problem's own solutions show about its data and its time limit.

use super::findings::{Diagnostic, DiagnosticKind, SolutionRow, Verified};
use super::trial::{Built, Trial};
use crate::batch::marks::{Marked, SHOWN_BYTES, StudentMarks, Subject, TaskMarks, TaskSheet};
use crate::compile::BuildError;
use crate::error::Error;
use crate::judge::{Judge, Outcome, ReadyTask, Verdict};
use crate::parallel;
use crate::problem::{Expectation, Task};
use crate::sorting::SharedSort;

/// With more folders than this, the table has one column for all cases.
const MOST_FOLDERS: usize = 8;

/// The solutions that can be run, and a warning for each of the others.
pub(super) fn build<'a>(
    task: &'a Task,
    judge: &Judge,
) -> Result<(Vec<Built<'a>>, Vec<Diagnostic>), Error> {
    let builds = parallel::map(&task.examples, |it| judge.solver_for(&it.source, task));
    let (mut usable, mut skipped) = (Vec::new(), Vec::new());
    for (example, built) in task.examples.iter().zip(builds) {
        match built {
            Ok(solver) => usable.push((example, solver)),
            Err(failed @ BuildError::Failed(_)) => {
                return Err(failed.ending_the_run(&example.source.path));
            }
            Err(cause) => skipped.push(DiagnosticKind::SkippedSolution.about(
                &example.name,
                format!("{}: passed over: {cause}", example.name),
            )),
        }
    }
    Ok((usable, skipped))
}

/// Adds a row for each solution, and what its runs show.
pub(super) fn report(task: &ReadyTask, trials: &[Trial], verified: &mut Verified) {
    let groups = groups(task);
    let entries = task.task.entries.iter().zip(&task.cases);
    let unusable = entries
        .filter(|(_, case)| case.is_err())
        .map(|(entry, _)| &entry.name)
        .next();
    for trial in trials {
        let (name, unexpected) = (&trial.example.name, trial.unexpected_result());
        let outcomes = task.cases.iter().zip(&trial.outcomes);
        let judged =
            outcomes.filter_map(|(case, outcome)| case.as_ref().ok().and(outcome.as_ref()));
        let unjudged = judged
            .clone()
            .find(|outcome| outcome.verdict == Verdict::Error);
        let unjudged_case = unusable.or(unjudged.map(|it| &it.case)).cloned();
        verified.add(match &unexpected {
            Some(result) => {
                Some(DiagnosticKind::UnexpectedResult.about(name, format!("{name} {result}")))
            }
            None => weakness(task, trial),
        });
        verified.add(unjudged.map(|Outcome { case, detail, .. }| {
            DiagnosticKind::UnjudgedRun
                .about(name, format!("{name} cannot be judged on {case}: {detail}"))
        }));
        verified.solutions.push(SolutionRow {
            name: name.clone(),
            is_as_expected: unexpected.is_none(),
            groups: groups
                .iter()
                .map(|(_, cases)| verdict_on(task, trial, cases))
                .collect(),
            score: (!task.subtasks.is_empty() && unjudged_case.is_none())
                .then(|| trial.score.clone()),
            unjudged_case,
            slowest: judged.map(|outcome| outcome.time).max().unwrap_or_default(),
        });
    }
    verified.groups = groups.into_iter().map(|(name, _)| name).collect();
}

/// An accepted solution that is close to the limit, or a wrong one that a single case catches.
fn weakness(task: &ReadyTask, trial: &Trial) -> Option<Diagnostic> {
    let name = &trial.example.name;
    if trial.example.expectation == Expectation::PartlyAccepted
        && trial.score.points >= trial.score.most
    {
        return Some(DiagnosticKind::Other.about(name, format!("{name} gets all the points")));
    }
    if trial.example.expectation != Expectation::Accepted {
        let [only] = trial.failures().collect::<Vec<_>>()[..] else {
            return None;
        };
        return (task.cases.len() > 1 && trial.example.expectation != Expectation::Borderline)
            .then(|| {
                DiagnosticKind::CaughtOnce.about(
                    name,
                    format!("{name} is caught by only one case, {}", only.case),
                )
            });
    }
    if let Some(failure) = trial.failures().next() {
        let score = &trial.score;
        return Some(DiagnosticKind::LosesPoints.about(
            name,
            match score.points < score.most && !task.subtasks.is_empty() {
                true => format!("{name} scores only {} of {}", score.points, score.most),
                false => format!("{name} {}", super::demands::got(failure)),
            },
        ));
    }
    let runs = task
        .cases
        .iter()
        .zip(&trial.outcomes)
        .filter_map(|(case, outcome)| {
            Some((
                trial.solver.time_limit(case.as_ref().ok()?.test.settings),
                outcome.as_ref()?,
            ))
        });
    let (limit, close) = runs
        .filter(|(limit, outcome)| outcome.time > limit.0 / 2)
        .max_by_key(|(_, outcome)| outcome.time)?;
    Some(DiagnosticKind::CloseToTheLimit.about(
        name,
        format!(
            "{name} takes {:.2} s on {}, which is close to the limit of {limit}",
            close.time.as_secs_f64(),
            close.case
        ),
    ))
}

/// The subtasks, or else the folders, each with its cases.
fn groups(task: &ReadyTask) -> Vec<(String, Vec<usize>)> {
    if !task.subtasks.is_empty() {
        return task
            .subtasks
            .iter()
            .map(|subtask| (subtask.name.clone(), subtask.cases.clone()))
            .collect();
    }
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    for (index, entry) in task.task.entries.iter().enumerate() {
        let folder = entry.name.rsplit('/').nth(1).unwrap_or("cases");
        match groups.iter_mut().find(|(name, _)| name == folder) {
            Some((_, cases)) => cases.push(index),
            None => groups.push((folder.to_owned(), vec![index])),
        }
        if groups.len() > MOST_FOLDERS {
            return vec![("cases".to_owned(), (0..task.cases.len()).collect())];
        }
    }
    groups
}

fn verdict_on(task: &ReadyTask, trial: &Trial, cases: &[usize]) -> Option<Verdict> {
    let mut verdicts = cases.iter().map(|&case| match task.cases[case] {
        Ok(_) => trial.outcomes[case].as_ref().map(|outcome| outcome.verdict),
        Err(_) => Some(Verdict::Error),
    });
    let failure = verdicts
        .clone()
        .flatten()
        .find(|&verdict| verdict != Verdict::Accepted);
    failure.or(verdicts
        .all(|verdict| verdict.is_some())
        .then_some(Verdict::Accepted))
}

pub(super) fn marks(
    task: &ReadyTask,
    judge: &Judge,
    mut trials: Vec<Trial>,
    verified: &Verified,
) -> Marked {
    trials.order_by(|a, b| crate::text::natural::compare(&a.example.name, &b.example.name));
    let student = |trial: Trial| {
        let outcomes: Vec<Outcome> = trial.outcomes.into_iter().flatten().collect();
        let sources = judge.sources_to_show(
            &trial.example.source,
            &task.build_settings(),
            8 * SHOWN_BYTES,
        );
        StudentMarks {
            name: trial.example.name.clone(),
            tasks: vec![TaskMarks::for_task(task, judge, &outcomes, sources)],
            ..StudentMarks::default()
        }
    };
    Marked {
        tasks: vec![TaskSheet::new(task, SHOWN_BYTES)],
        students: trials.into_iter().map(student).collect(),
        subject: Subject::Solutions {
            errors: verified.errors.clone(),
        },
        warnings: verified.warnings.clone(),
        ..Marked::default()
    }
}
