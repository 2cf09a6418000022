//! Warns of the flags that have no effect on a run.

use crate::error::Warning;
use crate::judge::Program;
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::settings::{CaseKind, CaseSettings, Compare, Flags, KindReason};

/// What a run did, as far as that decides whether a flag had an effect.
#[derive(Clone, Copy, Default)]
pub(super) struct Run<'a> {
    pub(super) solutions: Solutions<'a>,
    /// Whether the cases, once read, have all turned out to be no soldier grids.
    pub(super) lacks_grids: bool,
}

/// Who answered the cases.
#[derive(Clone, Copy, Default)]
pub(super) enum Solutions<'a> {
    /// The reference solution if there is one, and otherwise the built-in solver.
    #[default]
    Usual,
    Named(&'a Program),
    /// The problem's example solutions.
    Examples,
    Students,
}

impl<'a> Run<'a> {
    /// `puzzles` are those that the cases were read as.
    pub(super) fn of(
        program: Option<&'a Program>,
        mut puzzles: impl ExactSizeIterator<Item = Option<Puzzle>>,
    ) -> Self {
        Self {
            solutions: program.map_or(Solutions::Usual, Solutions::Named),
            lacks_grids: puzzles.len() > 0
                && puzzles.all(|it| it.is_some_and(|it| !it.has_answer_kinds())),
        }
    }
}

pub(super) fn idle_flags(flags: &Flags, strict: bool, problem: &Problem, run: Run) -> Vec<String> {
    let all = |holds: fn(&CaseSettings) -> bool| {
        problem.settings().next().is_some() && problem.settings().all(holds)
    };
    let (runs_solution, builds_solution) = match run.solutions {
        Solutions::Usual => {
            let has_reference = problem.settings().any(|it| it.reference.is_some());
            (has_reference, has_reference)
        }
        Solutions::Named(program) => (true, program.as_source().is_some()),
        Solutions::Examples | Solutions::Students => (true, true),
    };
    let no_solution = (!runs_solution).then_some("no solution is run");
    let no_jury = all(|it| it.jury().next().is_none());
    let jury_decides = all(|it| it.checker.is_some() || it.interactor.is_some())
        .then_some("a checker or an interactor decides");
    let no_puzzle = (runs_solution && all(|it| it.kind == CaseKind::Any))
        .then_some("the cases are no puzzle's");
    let other_puzzle =
        run.lacks_grids || all(|it| it.options.puzzle.is_some_and(|it| !it.has_answer_kinds()));
    let no_grid = no_puzzle.or(other_puzzle.then_some("the cases are no soldier grids"));
    let no_moves = all(|it| !it.options.puzzle.is_some_and(Puzzle::may_list_moves))
        .then_some("these answers list no moves");
    let no_reference = match run.solutions {
        Solutions::Named(_) => Some("another program is named"),
        Solutions::Usual | Solutions::Examples | Solutions::Students => None,
    };
    let no_source = (no_jury && !builds_solution).then_some("no source is built");
    let no_jury = no_jury.then_some("there is no checker, interactor or validator");

    let given = flags.settings;
    let compares = |way| given.compare == Some(way);
    let idle = [
        ("--time-limit", given.time_limit.is_some(), no_solution),
        ("--memory-limit", given.memory_limit.is_some(), no_solution),
        ("--output-limit", flags.output_limit.is_some(), no_solution),
        ("--io", flags.io.is_some(), no_solution),
        ("--reference", flags.reference.is_some(), no_reference),
        ("--protocol", flags.protocol.is_some(), no_jury),
        ("--compare", given.compare.is_some(), jury_decides),
        ("--compare any-order", compares(Compare::AnyOrder), no_grid),
        (
            "--compare any-shortest",
            compares(Compare::AnyShortest),
            no_moves,
        ),
        ("--tolerance", flags.tolerance.is_some(), jury_decides),
        ("--answer", given.answer.is_some(), no_grid),
        ("--depth-limit", given.depth_limit.is_some(), no_grid),
        (
            "--grader",
            flags.grader.is_some(),
            (!builds_solution).then_some("no solution is built from its source"),
        ),
        ("--strict", strict, no_puzzle),
        ("--unconfined", flags.unconfined, no_source),
    ];
    let given = idle.into_iter().filter(|&(_, is_given, _)| is_given);
    let warnings = given
        .filter_map(|(flag, _, reason)| Some(format!("{flag} has no effect, because {}", reason?)));
    let is_told = strict && no_puzzle.is_some();
    warnings
        .chain(unheld_to_strict(problem).filter(|_| !is_told))
        .collect()
}

/// A warning if `strict` is set for cases that were not read as a puzzle's, only for lack of evidence.
pub(super) fn unheld_to_strict(problem: &Problem) -> Option<String> {
    let is_unheld = |it: &CaseSettings| {
        it.strict
            && it.kind == CaseKind::Any
            && !matches!(it.kind_reason, KindReason::Named | KindReason::HasJury)
    };
    let group = problem.groups().find(|it| is_unheld(&it.settings))?;
    let cause = "`strict` has no effect here, because the cases are not known to be a puzzle's; `puzzle` says what they are";
    Some(Warning::new(&group.folder.path, cause).to_string())
}
