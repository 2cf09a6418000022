//! Derives the time limit of a package that states none from its accepted solutions.

use std::time::Duration;

use crate::compile::{Source, stamp};
use crate::error::{Error, Warning};
use crate::files::cache;
use crate::judge::{Judge, Outcome, ReadyTask, Solver, Verdict};
use crate::parallel;
use crate::problem::{Draft, Example, Task, TimeRule};
use crate::settings::{Layer, Layers, Origin};
use crate::value::Seconds;

/// What solutions get while the limit is being derived from them.
const AMPLE: Seconds = Seconds::whole(30);
/// The limit if no accepted solution runs.
const UNFOUNDED: Seconds = Seconds::whole(1);

/// The package's rule, if some case has no time limit without it.
pub(crate) fn open_time_rule(task: &Task<Layers>) -> Option<TimeRule> {
    let is_open = task
        .groups
        .iter()
        .any(|group| group.settings.get(|it| it.time_limit).is_none());
    task.time_rule.filter(|_| is_open)
}

/// The draft with a limit that any accepted solution keeps, where a rule leaves that open.
pub(crate) fn with_ample_time(mut draft: Draft) -> Draft {
    for task in draft
        .tasks
        .iter_mut()
        .filter(|task| open_time_rule(task).is_some())
    {
        add_limit(task, AMPLE);
    }
    draft
}

/// The draft with the limit that the rule of one task gives for its `slowest` accepted run.
pub(crate) fn with_derived_limit(
    mut draft: Draft,
    task: usize,
    slowest: Option<Duration>,
) -> Draft {
    let task = &mut draft.tasks[task];
    let derived = task
        .time_rule
        .zip(slowest)
        .map(|(rule, slowest)| rule.limit_for(slowest));
    if let (None, Some(file)) = (
        derived,
        task.first_settings().and_then(Layers::package_file),
    ) {
        let cause = format!(
            "the package states no time limit and has no accepted solution that runs here, so it is {UNFOUNDED}; --time-limit sets another"
        );
        draft.warnings.push(Warning::new(file, cause));
    }
    add_limit(task, derived.unwrap_or(UNFOUNDED));
    draft
}

/// Any limit that is stated still wins.
fn add_limit(task: &mut Task<Layers>, limit: Seconds) {
    let mut derived = Layer::new(Origin::AcceptedSolutions);
    derived.time_limit = Some(limit);
    let derived = Layers::from(derived);
    for group in &mut task.groups {
        group.settings = group.settings.over(&derived);
    }
}

/// The result is kept in the cache for as long as the solutions and the cases stay as they are.
pub(super) fn slowest_accepted_run(task: &Task, judge: &Judge) -> Result<Option<Duration>, Error> {
    let bounds_time =
        |example: &&Example| (0..task.entries.len()).any(|case| example.bounds_time_on(case));
    let examples: Vec<&Example> = task.examples.iter().filter(bounds_time).collect();
    let accepted: Vec<&Source> = examples.iter().map(|it| &it.source).collect();
    let files = accepted.iter().map(|it| it.path.clone());
    let files = files.chain(task.cases().map(|case| case.file.path()));
    let stamps: String = files
        .filter_map(|file| stamp(&dunce::canonicalize(file).ok()?))
        .collect();
    let key = blake3::hash(
        format!(
            "slowest run: {stamps} {:?} {}",
            task.build_settings(),
            task.build_settings().rules
        )
        .as_bytes(),
    );
    if let Some(cached) = cache::load(key).and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
        return Ok(Some(cached));
    }
    if accepted.is_empty() {
        return Ok(None);
    }

    let ready = ReadyTask::new(task, judge)?;
    judge
        .builder
        .announce(accepted.iter().copied(), &task.build_settings());
    let run = |example: &&Example| match ready.build(judge, &example.source) {
        Ok(solver @ Solver::Program(_)) => {
            let outcome = |case| {
                example
                    .bounds_time_on(case)
                    .then(|| ready.outcome(judge, case, &solver))
                    .transpose()
            };
            parallel::try_times(ready.cases.len(), outcome).map(|all| slowest_run(example, &all))
        }
        _ => Ok(None),
    };
    let slowest = parallel::try_map(&examples, run)?
        .into_iter()
        .max()
        .flatten();
    let _ = slowest.map(|time| postcard::to_stdvec(&time).map(|bytes| cache::store(key, &bytes)));
    Ok(slowest)
}

/// The longest of the runs of `example` that the time limit has to leave room for.
pub(crate) fn slowest_run(example: &Example, outcomes: &[Option<Outcome>]) -> Option<Duration> {
    let has_ended = |outcome: &&Outcome| match outcome.verdict {
        Verdict::Accepted | Verdict::PartlyCorrect => true,
        Verdict::WrongAnswer | Verdict::RuntimeError => !example.demands.is_empty(),
        _ => false,
    };
    let bounding = outcomes
        .iter()
        .enumerate()
        .filter(|(case, _)| example.bounds_time_on(*case));
    bounding
        .filter_map(|(_, outcome)| outcome.as_ref())
        .filter(has_ended)
        .map(|it| it.time)
        .max()
}
