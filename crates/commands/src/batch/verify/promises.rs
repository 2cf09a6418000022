//! What the settings promise beyond the cases: each subtask's bounds and solvers, and planned files
//! that come out as their lock has them.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::findings::{Diagnostic, DiagnosticKind};
use super::trial::Trial;
use crate::compile::Source;
use crate::error::{CaseError, Error};
use crate::files::Identity;
use crate::judge::{Judge, Outcome, ReadyTask, Test, Verdict, per_case};
use crate::parallel;
use crate::plan::{Locks, Made, Maker, Pin};
use crate::problem::{PlannedCase, Task};
use crate::settings::{Layers, Naming, Promise};
use crate::text::shown;

/// What is wrong with the plan's programs, or with the files that they once made.
pub(super) fn plan_faults(task: &Task<Layers>, judge: &Judge) -> Result<Vec<Diagnostic>, Error> {
    let varying = varying_generators(task, judge)?;
    if varying.is_empty() {
        stale_files(task, judge)
    } else {
        Ok(varying)
    }
}

/// The pinned files that lie in their folders, and that the plan would now make differently. Those that
/// are absent are made anyway, and held to the lock then.
fn stale_files(task: &Task<Layers>, judge: &Judge) -> Result<Vec<Diagnostic>, Error> {
    let locks = Locks::read(&task.planned)?;
    let is_present = |case: &&PlannedCase| locks.exists_for(case) && case.path().exists();
    let present: Vec<_> = task.planned.iter().filter(is_present).collect();
    let maker = Maker::new(&present, task, judge, false)?;
    let found = parallel::try_map(&present, |&case| {
        let files = [Made::found(&case.paths[0])?, Made::found(&case.paths[1])?];
        let input = maker.case(case, files[0].as_ref())?;
        let differs =
            |part, file: &Made| Ok::<_, Error>(locks.compare(case, part, file)? == Pin::Differs);
        let stale = if differs(0, &input)? {
            &case.paths[0]
        } else if differs(1, &maker.answer(case, &input, files[1].as_ref())?)? {
            &case.paths[1]
        } else {
            return Ok(None);
        };
        let message = CaseError::new(stale, case.plan.mismatch()).to_string();
        Ok::<_, Error>(Some(
            DiagnosticKind::UnusableCase.about(&task.entries[case.index].name, message),
        ))
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// Runs each entry's generator afresh for its first case, which has to come out as the lock has it,
/// or else the same twice.
fn varying_generators(task: &Task<Layers>, judge: &Judge) -> Result<Vec<Diagnostic>, Error> {
    // A package's recipe has an entry for each case, so there one case of each generator has to do.
    let mut seen = FxHashSet::default();
    let is_first = |case: &&PlannedCase| match (case.entry().generator(), &case.entry().naming) {
        (None, _) => false,
        (Some(generator), Naming::Given(_)) => seen.insert(generator.clone()),
        (Some(_), Naming::Numbered(_)) => case.number == 1,
    };
    let firsts: Vec<_> = task.planned.iter().filter(is_first).collect();
    if firsts.is_empty() {
        return Ok(Vec::new());
    }
    let (locks, maker) = (
        Locks::read(&task.planned)?,
        Maker::new(&firsts, task, judge, false)?,
    );
    let found = parallel::try_map(&firsts, |&case| {
        let (name, made) = (&case.entry().name, maker.case_afresh(case)?);
        let fault = match locks.compare(case, 0, &made)? {
            Pin::Holds => return Ok(None),
            _ if maker.case_afresh(case)?.digest != made.digest => {
                "differs from run to run; seed it with its arguments alone".to_owned()
            }
            Pin::Absent => return Ok(None),
            Pin::Differs => format!(
                "is not what {} has; either it has changed, or it is seeded by the clock",
                case.plan.lock_name()
            ),
        };
        let message = format!("the plan's entry {name}: the generator's output {fault}");
        Ok::<_, Error>(Some(DiagnosticKind::UnusableCase.about(name, message)))
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// The cases that the validator refuses when it is given their subtask's arguments.
pub(in crate::batch) fn broken_bounds(
    task: &ReadyTask,
    judge: &Judge,
) -> Result<Vec<Diagnostic>, Error> {
    let bounded = task
        .task
        .promises
        .iter()
        .filter(|it| !it.validator_arguments.is_empty());
    let pairs: Vec<_> = bounded
        .flat_map(|it| it.subtask.cases.iter().map(move |&case| (it, case)))
        .collect();
    let found = parallel::try_map(&pairs, |&(promise, index)| {
        let Ok(case) = &task.cases[index] else {
            return Ok(None);
        };
        let (mut settings, subtask) = (case.test.settings.clone(), &promise.subtask.name);
        if settings.validators.is_empty() {
            return Err(Error::refused(format!(
                "subtask {subtask} has validator-args, but there is no validator"
            )));
        }
        for validator in &mut settings.validators {
            validator
                .arguments
                .extend_from_slice(&promise.validator_arguments);
        }
        let test = Test::of_bytes(
            case.test.path.clone(),
            case.test.input.borrowed(),
            &settings,
        );
        let refusal = per_case(judge.validate_once(&test))?.err();
        Ok(refusal.map(|error| {
            DiagnosticKind::UnusableCase.about(
                &task.task.entries[index].name,
                format!("outside the bounds of subtask {subtask}: {error}"),
            )
        }))
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// The solutions that fail a subtask which names them, or pass one with points which does not.
pub(super) fn unexpected_solvers(
    task: &ReadyTask,
    judge: &Judge,
    trials: &[Trial],
) -> Result<Vec<Diagnostic>, Error> {
    let promises = &task.task.promises;
    let mut seen = FxHashSet::default();
    let named: Vec<&PathBuf> = promises
        .iter()
        .flat_map(|it| &it.solved_by)
        .filter(|it| seen.insert(Identity::of(it).ok_or(*it)))
        .collect();
    let found = parallel::try_map(&named, |&path| {
        let (name, identity) = (shown(path), Identity::of(path));
        if identity.is_none() {
            return Err(Error::invalid(
                path,
                "solved-by names it, but there is no such file",
            ));
        }
        let trial = trials
            .iter()
            .find(|it| Identity::of(&it.example.source.path) == identity);
        let solver = match trial {
            Some(trial) => trial.solver.clone(),
            None => judge
                .solver_for(&Source::named(path), task.task)
                .map_err(|it| it.ending_the_run(path))?,
        };
        let mut outcomes = trial.map_or(vec![None; task.cases.len()], |it| it.outcomes.clone());
        let mut failures: Vec<Option<Outcome>> = Vec::new();
        for promise in promises {
            let mut failure = None;
            for &index in promise
                .subtask
                .cases
                .iter()
                .filter(|&&it| task.cases[it].is_ok())
            {
                let outcome = outcomes[index]
                    .take()
                    .map_or_else(|| task.outcome(judge, index, &solver), Ok)?;
                failure = Some(&*outcomes[index].insert(outcome))
                    .filter(|it| !it.passed())
                    .cloned();
                if failure.is_some() {
                    break;
                }
            }
            failures.push(failure);
        }
        let fault = |(index, promise): (usize, &Promise)| {
            let is_named = promise
                .solved_by
                .iter()
                .any(|it| Identity::of(it) == identity);
            let subtask = &promise.subtask.name;
            let message = match first_failure(promises, &failures, index) {
                Some(it) if is_named || it.verdict == Verdict::Error => {
                    format!(
                        "{name} gets {} on {}, so it does not solve subtask {subtask}",
                        it.verdict, it.case
                    )
                }
                None if !is_named && promise.subtask.points != Default::default() => {
                    format!("{name} solves subtask {subtask}, whose solved-by does not name it")
                }
                _ => return None,
            };
            Some(DiagnosticKind::UnexpectedResult.about(&name, message))
        };
        Ok(promises
            .iter()
            .enumerate()
            .filter_map(fault)
            .collect::<Vec<_>>())
    })?;
    Ok(found.concat())
}

/// A failure in the subtask at `index`, or in one that it needs.
fn first_failure<'a>(
    promises: &[Promise],
    failures: &'a [Option<Outcome>],
    index: usize,
) -> Option<&'a Outcome> {
    let (mut waiting, mut seen) = (vec![index], FxHashSet::default());
    while let Some(next) = waiting.pop() {
        if let Some(failure) = &failures[next] {
            return Some(failure);
        }
        waiting.extend(
            promises[next]
                .subtask
                .needs
                .iter()
                .filter(|&&it| seen.insert(it)),
        );
    }
    None
}
