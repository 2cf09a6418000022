//! Decides, once, what a problem is.
//!
//! ```text
//! CASES ─ open ─▶ Draft ─ time limit, evidence, defaults ─▶ Problem
//! ```
//!
//! [`open()`] finds the files and stacks up the settings. [`resolve`] is the only way from there to a
//! [`Problem`].

mod conclusions;
mod evidence;
mod examples;
mod foreign;
mod open;
mod plans;
mod sets;
mod tasks;
mod time_limit;
mod unused;
mod vocabulary;

pub(crate) use evidence::is_contradicted;
pub(crate) use examples::with_examples;
pub(crate) use open::open;
pub(crate) use open::{Location, Opened};
pub(crate) use sets::ProblemSet;
pub(crate) use tasks::{split_into_tasks, task_names};
pub(crate) use time_limit::{open_time_rule, slowest_run, with_ample_time, with_derived_limit};
pub(crate) use unused::unused_beside;
pub(crate) use vocabulary::vocabulary_of;

use crate::error::Error;
use crate::judge::Judge;
use crate::problem::{Draft, Problem, Task, Topic};
use crate::settings::Layers;

/// What a command is about to do with the cases, which decides how much evidence it takes to treat
/// them as a puzzle. With a reference solution in the settings, it is always as for `Programs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Programs are judged, or the data goes to another judge. The cases are a puzzle's only if the
    /// settings or the evidence say so.
    Programs,
    /// The built-in solver is tried on every case, so no evidence is needed.
    BuiltInSolver,
    /// The built-in solver is to write answers, which it must not where the stored ones contradict it.
    BuiltInAnswers,
}

/// The problem that `draft` describes. If it leaves the time limit to its accepted solutions,
/// `judge` runs those first.
pub(crate) fn resolve(draft: Draft, purpose: Purpose, judge: &Judge) -> Result<Problem, Error> {
    if let Some(empty) = draft.tasks.iter().find_map(|it| it.empty_subtask.clone()) {
        return Err(empty.into());
    }
    let mut draft = crate::plan::supply(draft, judge)?;
    for index in 0..draft.tasks.len() {
        let task = &draft.tasks[index];
        if open_time_rule(task).is_some() && runs_programs(task, purpose) {
            let alone = Draft {
                tasks: vec![task.clone()],
                ..Draft::default()
            };
            let trial = apply_defaults(with_ample_time(alone), purpose)?;
            let slowest = time_limit::slowest_accepted_run(&trial.tasks[0], judge)?;
            draft = with_derived_limit(draft, index, slowest);
        }
    }
    apply_defaults(draft, purpose)
}

/// Whether a program, and not the built-in solver, answers any of the cases.
fn runs_programs(task: &Task<Layers>, purpose: Purpose) -> bool {
    let mut layers = task.groups.iter().flat_map(|group| group.settings.iter());
    purpose == Purpose::Programs || layers.any(|layer| layer.reference.is_some())
}

fn apply_defaults(draft: Draft, purpose: Purpose) -> Result<Problem, Error> {
    let settings = evidence::settings_of_groups(&draft, purpose)?;
    let conclusions = conclusions::about_settings(&draft, &settings);
    let mut problem = draft.with_settings(settings);
    problem.tasks.iter_mut().for_each(vocabulary::supply);
    if problem
        .conclusions
        .iter()
        .all(|it| it.topic != Topic::Tasks)
    {
        let reason = "since this command takes all the cases as one task";
        let is_package = problem.tasks.iter().any(|task| task.source_name.is_some());
        problem.conclusions.push(tasks::conclusion(
            &problem,
            if is_package {
                "as the package has it"
            } else {
                reason
            },
        ));
    }
    problem.conclusions.extend(conclusions);
    Ok(problem)
}
