//! Tries the reference on the data, before a class is marked on it.

use crate::compile::headline;
use crate::error::{CaseError, Error};
use crate::judge::{Judge, ReadyTask, Solver, Verdict};
use crate::parallel;
use crate::text::shown;

/// A case whose answer the reference contradicts is taken out of use, so that it costs nobody a mark.
/// Returns a warning about each other way in which the reference fails.
pub(super) fn check_data(task: &mut ReadyTask, judge: &Judge) -> Result<Vec<String>, Error> {
    let ready = &*task;
    let outcomes = parallel::try_times(ready.cases.len(), |index| {
        let settings = ready.cases[index].as_ref().ok().map(|it| it.test.settings);
        let Some((settings, reference)) =
            settings.and_then(|it| Some((it, it.reference.as_ref()?)))
        else {
            return Ok(None);
        };
        Ok::<_, Error>(Some(match judge.solver(None, settings) {
            Ok(Solver::Unbuilt(errors)) => Err(format!(
                "the reference {} does not build: {}",
                shown(&reference.path),
                headline(&errors)
            )),
            Ok(solver) => Ok(ready.outcome(judge, index, &solver)?),
            Err(error) => Err(error.to_string()),
        }))
    })?;
    let mut warnings = Vec::new();
    for (index, outcome) in outcomes
        .into_iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, it?)))
    {
        match outcome {
            Err(cause) => warnings.push(format!("the data is not checked: {cause}")),
            Ok(outcome) if outcome.verdict == Verdict::WrongAnswer => {
                task.withdraw(index, |path| {
                    CaseError::new(
                        path,
                        format!("the reference gets WA on it: {}", outcome.detail),
                    )
                });
            }
            Ok(outcome) if outcome.passed() => {}
            Ok(outcome) => warnings.push(format!(
                "the reference gets {} on {}: {}",
                outcome.verdict, outcome.case, outcome.detail
            )),
        }
    }
    Ok(warnings)
}
