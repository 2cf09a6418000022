//! Searches for a case that a program gets wrong.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::maker::CaseMaker;
use super::out_folder::OutFolder;
use super::progress::Progress;
use super::supply::{AnsweredCase, Candidate, CaseSupply, KnownCases, visit_in_order};
use crate::error::Error;
use crate::exec::EXCERPT;
use crate::files::Data;
use crate::judge::{Outcome, Program, Solver, Test, Verdict, per_case};
use crate::parallel::locked;

use crate::puzzle::{Case, Mistake, Puzzle, Recipe, RecipeError};
use crate::text::MAX_BYTES;
use crate::value::Seconds;

/// The longest that the search for a simpler failing case goes on.
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// How many more of a generator's cases are looked at for a smaller one that fails.
const SMALLER_TRIES: usize = 300;

/// How long [`CaseMaker::hack`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// No new case is started after this time.
    Budget(Seconds),
    /// Until every case of the puzzle has been tried.
    All,
}

/// The results of [`CaseMaker::hack`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Hacked {
    /// The distinct cases that the program got right.
    pub passed: u64,
    /// The number of cases that the puzzle has, if all could be tried.
    pub total: Option<u64>,
    /// The first case that it got wrong.
    pub finding: Option<Finding>,
    /// Doubts about the folder for the finding.
    pub warnings: Vec<String>,
    /// Whether only some of the puzzle's answers were asked for.
    #[doc(hidden)]
    pub is_narrowed: bool,
}

/// A case that a program got wrong.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The case.
    pub case: Case,
    /// How the program failed.
    pub outcome: Outcome,
    /// What it printed.
    pub output: String,
    /// The right answer.
    pub answer: String,
    /// The modelled mistakes that give the same wrong answer.
    pub suspects: Vec<Mistake>,
    /// Where the case was saved, or why it could not be. `None` if no folder was given.
    pub saved: Option<Result<PathBuf, Error>>,
}

/// A case that the program failed.
struct Failure<'a> {
    made: AnsweredCase<'a>,
    outcome: Outcome,
}

impl CaseMaker {
    /// Runs `program` on one case after another, the most revealing first, until it fails or the
    /// `effort` is spent. A failing case is saved in `out`, if that is given.
    ///
    /// # Errors
    ///
    /// If a program cannot start or does not build, or no cases follow the recipe.
    pub fn hack(
        &self,
        effort: Effort,
        program: &Program,
        out: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Hacked, Error> {
        let folder = out
            .map(|path| OutFolder::open(path, self.puzzle).map(OutFolder::with_neighbours))
            .transpose()?;
        let mut supply = self.supply(folder.as_ref(), Some(program), &[])?;
        supply.judge = supply.judge.keeping_evidence(EXCERPT - 1);
        supply.settings.output_limit = program.output_limit.or(supply.settings.output_limit);
        let solver = supply.judge.solver(Some(program), &supply.settings)?;
        let mut hacked = Hacked {
            passed: 0,
            total: None,
            finding: None,
            warnings: Vec::new(),
            is_narrowed: self.recipe.moves.is_some(),
        };
        let start = Instant::now();
        let candidates;
        (candidates, hacked.total) = self.candidates(&supply)?;
        let budget = match effort {
            Effort::Budget(budget) => Some(budget.0),
            Effort::All if hacked.total.is_some() => None,
            Effort::All => return Err(Error::refused(RecipeError::Endless)),
        };
        progress.start(hacked.total.filter(|_| budget.is_none()));

        let search = FailureSearch {
            supply: &supply,
            solver,
            taken: Mutex::default(),
        };
        let mut candidates = candidates.enumerate();
        let failure;
        (hacked.passed, failure) =
            search.first_failure(&mut candidates, budget.map(|it| start + it), progress)?;
        if let Some(failure) = failure {
            let left = budget.map_or(SHRINK_TIME, |it| {
                it.saturating_sub(start.elapsed()).max(it / 2)
            });
            let deadline = Instant::now() + left.min(SHRINK_TIME);
            let failure = match self.puzzle {
                _ if failure.outcome.verdict == Verdict::CompileError => failure,
                Puzzle::Any => {
                    search.smallest(failure, candidates.take(SMALLER_TRIES), deadline)?
                }
                _ => search.shrink(failure, &self.recipe, deadline)?,
            };
            let is_telling = failure.outcome.verdict != Verdict::CompileError;
            let saved = folder
                .filter(|_| is_telling)
                .map(|folder| self.save(&failure.made, &folder, &mut hacked.warnings));
            hacked.finding = Some(failure.into_finding(saved));
        }
        hacked.warnings.extend(supply.judge.warnings());
        Ok(hacked)
    }

    fn save(
        &self,
        made: &AnsweredCase,
        folder: &OutFolder,
        warnings: &mut Vec<String>,
    ) -> Result<PathBuf, Error> {
        if let Some(twin) = folder.twin_of(&made.test) {
            return Ok(twin);
        }
        let settings = folder.settings_for(&self.flags, &[&made.test])?;
        warnings.extend(settings.write()?);
        folder.write(folder.next_number().., made)
    }
}

impl Failure<'_> {
    fn into_finding(self, saved: Option<Result<PathBuf, Error>>) -> Finding {
        let Self { made, mut outcome } = self;
        let evidence = outcome.evidence.take().unwrap_or_default();
        let text = |data: &Data| String::from_utf8_lossy(&data.start(MAX_BYTES)).into_owned();
        let answer = text(&made.answer.saved);
        Finding {
            case: made
                .test
                .case
                .unwrap_or_else(|| Case::answered(text(&made.test.input), answer.clone())),
            outcome,
            output: evidence.output.text,
            answer,
            suspects: evidence.suspects,
            saved,
        }
    }
}

/// Tries one program on new cases.
struct FailureSearch<'a> {
    supply: &'a CaseSupply,
    solver: Solver,
    /// A generator may print the same case again.
    taken: Mutex<KnownCases>,
}

impl<'a> FailureSearch<'a> {
    /// The number of cases passed, and the failure that comes first in the order of the candidates.
    fn first_failure(
        &self,
        candidates: impl Iterator<Item = (usize, Candidate)> + Send,
        deadline: Option<Instant>,
        progress: &dyn Progress,
    ) -> Result<(u64, Option<Failure<'a>>), Error> {
        let (passed, failures) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        visit_in_order(candidates, deadline, |rank, candidate| {
            let test = self.supply.test(candidate)?;
            if test.case.is_none() && !locked(&self.taken).add(&test) {
                return Ok(true);
            }
            let Some(failure) = self.attempt(self.supply.finish(test)?)? else {
                passed.fetch_add(1, Relaxed);
                progress.advance();
                return Ok(true);
            };
            locked(&failures).push((rank, failure));
            Ok(false)
        })?;
        let first = locked(&failures).drain(..).min_by_key(|&(rank, _)| rank);
        Ok((passed.into_inner(), first.map(|(_, failure)| failure)))
    }

    fn attempt(&self, made: AnsweredCase<'a>) -> Result<Option<Failure<'a>>, Error> {
        let outcome = self.supply.try_on(&made, &self.solver)?;
        Ok((!outcome.passed()).then_some(Failure { made, outcome }))
    }

    /// The smallest failing case among `failure` and those of `candidates`. Of equals, the first.
    fn smallest(
        &self,
        failure: Failure<'a>,
        candidates: impl Iterator<Item = (usize, Candidate)> + Send,
        deadline: Instant,
    ) -> Result<Failure<'a>, Error> {
        let size = |test: &Test| test.input.size().unwrap_or(u64::MAX);
        let best = Mutex::new(((size(&failure.made.test), 0), failure));
        visit_in_order(candidates, Some(deadline), |rank, candidate| {
            let test = self.supply.test(candidate)?;
            let place = (size(&test), rank);
            if place < locked(&best).0
                && let Some(failure) = self.attempt(self.supply.finish(test)?)?
            {
                let mut best = locked(&best);
                if place < best.0 {
                    *best = (place, failure);
                }
            }
            Ok(true)
        })?;
        Ok(best.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// Moves on to a simpler case for as long as one fails in the same way.
    fn shrink(
        &self,
        mut failure: Failure<'a>,
        recipe: &Recipe,
        deadline: Instant,
    ) -> Result<Failure<'a>, Error> {
        let options = self.supply.settings.options;
        loop {
            let mut simpler = None;
            let cases = failure
                .made
                .test
                .case
                .iter()
                .flat_map(|case| case.simpler(recipe, options));
            for case in cases.take_while(|_| Instant::now() < deadline) {
                // One that is invalid or too large to answer is no step forward.
                let Ok(made) =
                    per_case(self.supply.finish(self.supply.test(Candidate::Case(case))?))?
                else {
                    continue;
                };
                simpler = self
                    .attempt(made)?
                    .filter(|it| it.outcome.verdict == failure.outcome.verdict);
                if simpler.is_some() {
                    break;
                }
            }
            match simpler {
                Some(simpler) => failure = simpler,
                None => return Ok(failure),
            }
        }
    }
}
