//! Chooses new cases because they catch real solutions.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::maker::CaseMaker;
use super::progress::Progress;
use super::supply::{AnsweredCase, CaseSupply, KnownCases, visit_in_order};
use crate::compile::{Source, programs_below};
use crate::error::Error;
use crate::judge::{Solver, Verdict};
use crate::parallel::{self, locked};
use crate::puzzle::Mistake;
use crate::sorting::SharedSort;
use crate::text::shown;
use crate::value::Seconds;

/// A solution that new cases were chosen against.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TriedSolution {
    /// Its path below the folder of solutions.
    pub name: String,
    /// Whether it could be built. One that could not was not tried.
    pub builds: bool,
    /// The index of a new case that it fails, and how.
    pub caught: Option<(usize, Verdict)>,
}

/// Swaps some of the `made` cases for ones that catch the solutions in `folder` that these miss.
/// Returns how each solution fared, and warnings.
pub(super) fn catch_solutions<'a>(
    maker: &CaseMaker,
    supply: &'a CaseSupply,
    made: &mut [AnsweredCase<'a>],
    taken: KnownCases,
    folder: &Path,
    budget: Seconds,
    progress: &dyn Progress,
) -> Result<(Vec<TriedSolution>, Vec<String>), Error> {
    let (mut solutions, solvers, warnings) = build(supply, folder)?;
    let deadline = Instant::now() + budget.0;
    progress.start(None);
    let first_failure = |solver: &Option<Solver>| {
        for (index, (case, solver)) in made.iter().zip(solver.iter().cycle()).enumerate() {
            let outcome = supply.try_on(case, solver)?;
            if !outcome.passed() {
                return Ok(Some((index, outcome.verdict)));
            }
        }
        Ok(None)
    };
    let caught: Vec<_> = parallel::try_map::<_, _, Error>(&solvers, first_failure)?;
    solutions
        .iter_mut()
        .zip(caught)
        .for_each(|(solution, caught)| solution.caught = caught);

    // For each solution that is not caught yet, the earliest further case that it fails.
    let uncaught: Vec<usize> = (0..solutions.len())
        .filter(|&it| solutions[it].builds && solutions[it].caught.is_none())
        .collect();
    let state = Mutex::new((taken, vec![None; solutions.len()], Vec::new()));
    let lock = || locked(&state);
    let candidates = maker
        .candidates(supply)?
        .0
        .enumerate()
        .take_while(|_| !uncaught.is_empty());
    visit_in_order(candidates, Some(deadline), |rank, candidate| {
        let test = supply.test(candidate)?;
        if !lock().0.add(&test) {
            return Ok(true);
        }
        let case = supply.finish(test)?;
        let mut is_useful = false;
        for (&solution, solver) in uncaught
            .iter()
            .filter_map(|solution| Some((solution, solvers[*solution].as_ref()?)))
        {
            let is_open =
                |found: &Option<(usize, Verdict)>| found.is_none_or(|(earlier, _)| rank < earlier);
            if !is_open(&lock().1[solution]) {
                continue;
            }
            let outcome = supply.try_on(&case, solver)?;
            let found = &mut lock().1[solution];
            if !outcome.passed() && is_open(found) {
                (*found, is_useful) = (Some((rank, outcome.verdict)), true);
            }
        }
        progress.advance();
        let (_, found, cases) = &mut *lock();
        cases.extend(is_useful.then_some((rank, case)));
        Ok(uncaught.iter().any(|&solution| found[solution].is_none()))
    })?;

    let (_, found, mut cases) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let catches = |rank: usize| found.iter().flatten().filter(|it| it.0 == rank).count();
    cases.retain(|&(rank, _)| catches(rank) > 0);
    cases.order_by_key(|&(rank, _)| (Reverse(catches(rank)), rank));
    for (rank, case) in cases {
        let Some(index) = least_useful(made, &solutions) else {
            break;
        };
        made[index] = case;
        for (solution, found) in solutions.iter_mut().zip(&found) {
            solution.caught = solution.caught.or(found
                .filter(|it| it.0 == rank)
                .map(|(_, verdict)| (index, verdict)));
        }
    }
    Ok((solutions, warnings))
}

/// A case that no solution is caught by, and that the fewest modelled mistakes depend on.
fn least_useful(made: &[AnsweredCase], solutions: &[TriedSolution]) -> Option<usize> {
    let catches: Vec<Vec<Mistake>> = made
        .iter()
        .map(|case| case.answer.catches(&case.test))
        .collect();
    let is_rare =
        |mistake: &&Mistake| catches.iter().filter(|all| all.contains(mistake)).count() == 1;
    let spare = (0..made.len()).filter(|&index| {
        solutions
            .iter()
            .all(|it| it.caught.is_none_or(|(case, _)| case != index))
    });
    spare.min_by_key(|&index| {
        (
            catches[index].iter().filter(is_rare).count(),
            catches[index].len(),
        )
    })
}

type BuiltSolutions = (Vec<TriedSolution>, Vec<Option<Solver>>, Vec<String>);

fn build(supply: &CaseSupply, folder: &Path) -> Result<BuiltSolutions, Error> {
    folder.read_dir().map_err(Error::reading(folder))?;
    let (sources, settings) = (
        programs_below(folder, &supply.settings.build.languages),
        &supply.settings.build,
    );
    if sources.is_empty() {
        return Err(Error::invalid(
            folder,
            "no solutions found in a known language",
        ));
    }
    supply.judge.builder.announce(sources.iter(), settings);
    let build = |source: &Source| supply.judge.build_solver(source, settings);
    let mut solutions = BuiltSolutions::default();
    for (source, built) in sources.iter().zip(parallel::map(&sources, build)) {
        let solver = built
            .map_err(|error| {
                solutions
                    .2
                    .push(error.ending_the_run(&source.path).to_string())
            })
            .ok()
            .filter(|it| matches!(it, Solver::Program(_)));
        let name = shown(source.path.strip_prefix(folder).unwrap_or(&source.path));
        solutions.0.push(TriedSolution {
            name,
            builds: solver.is_some(),
            caught: None,
        });
        solutions.1.push(solver);
    }
    Ok(solutions)
}
