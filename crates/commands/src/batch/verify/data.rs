//! What the cases, answers, validators and checker show about each other.

use std::collections::hash_map::Entry as Slot;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Diagnostic, DiagnosticKind};
use crate::compile::Source;
use crate::error::Error;
use crate::files::{Data, Identity, folder_of};
use crate::judge::{Judge, ReadyCase, ReadyTask, Solver, Test, Verdict, per_case};
use crate::parallel;
use crate::problem::Expectation;
use crate::settings::KindReason;
use crate::text::shown;

/// On how many cases the checker is tried with bad output.
const CHECKER_TRIES: usize = 4;

/// `is_confirmed` is whether an accepted solution has been run on the answers.
pub(super) fn examine(
    task: &ReadyTask,
    judge: &Judge,
    is_confirmed: bool,
) -> Result<Vec<Diagnostic>, Error> {
    let mut found = Vec::new();
    for (entry, case) in task.task.entries.iter().zip(&task.cases) {
        let fault = match case {
            Ok(case) => case
                .test
                .departure_from_statement()
                .map(|it| (DiagnosticKind::OffStatement, it)),
            Err(unusable) => Some((DiagnosticKind::UnusableCase, unusable.error.clone())),
        };
        found.extend(fault.map(|(kind, error)| kind.about(&entry.name, error.to_string())));
    }
    let faults = parallel::try_times(task.cases.len(), |index| answer_fault(task, judge, index));
    found.extend(faults?.into_iter().flatten());
    found.extend(accepted_invalid_inputs(task, judge)?);
    found.extend(unconfirmed_answers(task).filter(|_| !is_confirmed));
    found.extend(lenient_checker(task, judge)?);
    found.extend(uncaught_mistakes(task));
    found.extend(equal_cases(task));
    Ok(found)
}

/// For a task with no accepted solution. Where the cases read as a puzzle, the built-in solver is
/// then the only solution that there is, so its dissent is an error.
fn unconfirmed_answers(task: &ReadyTask) -> Option<Diagnostic> {
    let tests = task.ready().map(|(_, case)| &case.test);
    let unconfirmed: Vec<_> = tests
        .filter(|it| it.case.is_none() && it.settings.reference.is_none())
        .collect();
    let name = &task.task.name;
    let advice = "name a reference, or put a solution in submissions/accepted";
    match unconfirmed
        .iter()
        .find(|it| it.settings.kind_reason == KindReason::Contradicted)
    {
        Some(test) if task.task.examples.is_empty() => {
            let folder = shown(folder_of(&test.path));
            let message = format!(
                "{folder}: the cases read as a built-in puzzle, but most answers contradict its solver; if they are that puzzle's, name it with --puzzle, and otherwise {advice}"
            );
            Some(DiagnosticKind::RejectedAnswer.about(&folder, message))
        }
        _ if unconfirmed.is_empty() => None,
        _ => Some(DiagnosticKind::UnconfirmedAnswers.about(
            name,
            format!("nothing confirms the answers of {name}; {advice}"),
        )),
    }
}

/// Why the checker, the reference or the built-in solver rejects an answer, if one does.
fn answer_fault(
    task: &ReadyTask,
    judge: &Judge,
    index: usize,
) -> Result<Option<Diagnostic>, Error> {
    let Ok(ReadyCase { test, answer, .. }) = &task.cases[index] else {
        return Ok(None);
    };
    let name = &task.task.entries[index].name;
    let rejected = |message: String| Ok(Some(DiagnosticKind::RejectedAnswer.about(name, message)));
    let is_checked = test.settings.output_checker().is_some();
    if let Some(answer) = answer.as_ref().filter(|_| is_checked) {
        let ruling = judge.grade(
            test,
            answer,
            &judge
                .answer_file(Some(answer))
                .map_err(Error::reading(&test.path))?,
        )?;
        // The answer of a problem that is scored by quality need not be the best there is.
        if !matches!(ruling.verdict, Verdict::Accepted | Verdict::PartlyCorrect) {
            let kind = if test.settings.rules.answer_is_a_hint {
                DiagnosticKind::Other
            } else {
                DiagnosticKind::RejectedAnswer
            };
            return Ok(Some(kind.about(
                name,
                format!("{name}: the checker rejects the answer itself: {ruling}"),
            )));
        }
    }
    let reference = test
        .settings
        .reference
        .as_ref()
        .filter(|source| !is_accepted_example(task, source))
        .map(|source| judge.own_program("reference", source, &test.settings.build));
    let reference = reference
        .transpose()?
        .map(|program| ("the reference", Solver::Program(program)));
    let is_solvable = test.case.is_some() && !test.settings.needs_no_answer();
    for (who, solver) in reference
        .into_iter()
        .chain(is_solvable.then_some(("the built-in solver", Solver::BuiltIn)))
    {
        let outcome = task.outcome(judge, index, &solver)?;
        if !outcome.passed() {
            return rejected(format!(
                "{name}: {who} gets {}: {}",
                outcome.verdict, outcome.detail
            ));
        }
    }
    Ok(None)
}

/// Such a solution is run on every case anyway.
fn is_accepted_example(task: &ReadyTask, source: &Source) -> bool {
    let mut examples = task.task.examples.iter();
    examples.any(|it| it.expectation == Expectation::Accepted && it.source.path == source.path)
}

fn accepted_invalid_inputs(task: &ReadyTask, judge: &Judge) -> Result<Vec<Diagnostic>, Error> {
    let Some(last) = task.task.cases().last() else {
        return Ok(Vec::new());
    };
    let fault = |path: &PathBuf| {
        let input = Data::of_file(path).map_err(Error::reading(path))?;
        let test = judge.as_programs_see(Test::of_bytes(path.clone(), input, last.settings))?;
        let ruling = per_case(judge.validate(&test))?;
        let message = format!(
            "{}: meant to be invalid, but no validator refuses it",
            shown(path)
        );
        Ok(ruling
            .ok()
            .map(|()| DiagnosticKind::UnrefusedInput.about(&shown(path), message)))
    };
    let faults = parallel::try_map::<_, _, Error>(&task.task.invalid_inputs, fault);
    Ok(faults?.into_iter().flatten().collect())
}

fn lenient_checker(task: &ReadyTask, judge: &Judge) -> Result<Vec<Diagnostic>, Error> {
    let checked = task
        .ready()
        .filter(|(_, case)| case.test.settings.output_checker().is_some());
    let answered =
        checked.filter_map(|(entry, case)| Some((&entry.name, &case.test, case.answer.as_ref()?)));
    let tried: Vec<_> = answered
        .filter(|(.., answer)| !answer.is_blank())
        .take(CHECKER_TRIES)
        .collect();
    let mut found = Vec::new();
    for (what, output) in [
        ("an empty output", ""),
        ("junk as output", "%&junk -7x ~\n"),
    ] {
        for (name, test, answer) in &tried {
            let ruling = judge.grade(test, answer, &output.to_owned().into())?;
            let message = match ruling.verdict {
                Verdict::WrongAnswer => continue,
                Verdict::Error => format!("{name}: given {what}, {}", ruling.detail),
                _ => format!("{name}: the checker accepts {what}"),
            };
            found.push(DiagnosticKind::LenientChecker.about(name, message));
            break;
        }
    }
    Ok(found)
}

fn uncaught_mistakes(task: &ReadyTask) -> Vec<Diagnostic> {
    let catches = |case: &ReadyCase| {
        case.answer
            .as_ref()
            .map(|answer| answer.catches(&case.test))
    };
    let catches_of = |case| {
        Some((
            Result::as_ref(case).ok()?,
            catches(Result::as_ref(case).ok()?)?,
        ))
    };
    let mut caught = FxHashSet::default();
    for (case, mistakes) in parallel::map(&task.cases, catches_of).into_iter().flatten() {
        caught.extend(mistakes.into_iter().map(|it| (case.test.puzzle_name(), it)));
    }
    let mut seen = FxHashSet::default();
    let puzzles = task
        .ready()
        .filter_map(|(_, case)| case.test.case.as_ref())
        .filter(|case| seen.insert(case.puzzle_name()));
    let mistakes = puzzles.flat_map(|case| {
        case.mistakes()
            .into_iter()
            .map(|mistake| (case.puzzle_name(), mistake))
    });
    let uncaught = mistakes.filter(|it| !caught.contains(it));
    uncaught
        .map(|(puzzle, mistake)| {
            let message = format!(
                "no case of {puzzle} catches a program in which {mistake}; gen looks for such cases"
            );
            DiagnosticKind::UncaughtMistake.about(&task.task.name, message)
        })
        .collect()
}

/// Links to one file are left alone: that is how subtasks share a case.
fn equal_cases(task: &ReadyTask) -> Vec<Diagnostic> {
    let (mut files, mut firsts, mut warnings) =
        (FxHashSet::default(), FxHashMap::default(), Vec::new());
    for (entry, ReadyCase { test, .. }) in task
        .ready()
        .filter(|(_, case)| files.insert(Identity::of(&case.test.path)))
    {
        let digest = test.case.as_ref().map_or_else(
            || test.input.digest().ok(),
            |case| Some(blake3::hash(case.to_string().as_bytes())),
        );
        match firsts.entry((digest, test.settings.options.answer as u8)) {
            Slot::Occupied(first) => warnings.push(DiagnosticKind::EqualCases.about(
                &entry.name,
                format!("{} is the same case as {}", entry.name, first.get()),
            )),
            Slot::Vacant(slot) => _ = slot.insert(&entry.name),
        }
    }
    warnings
}
