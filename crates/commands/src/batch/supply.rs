//! Turns the candidates of `gen` and `hack` into answered cases, and tries solutions on them.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::files::Data;
use crate::judge::{Judge, JudgeError, Outcome, Solver, StoredAnswer, Test};
use crate::parallel::locked;
use crate::puzzle::{Case, Key, RecipeError};
use crate::settings::{CaseSettings, Plan};
use crate::text::shown;

/// What tells a new case from those that exist.
#[derive(Default)]
pub(super) struct KnownCases {
    pub(super) keys: FxHashSet<Key>,
    pub(super) digests: FxHashSet<blake3::Hash>,
}

impl KnownCases {
    /// Adds a case, and tells whether it is new.
    pub(super) fn add(&mut self, test: &Test) -> bool {
        match &test.case {
            Some(case) => {
                case.keys()
                    .into_iter()
                    .filter(|key| self.keys.insert(key.clone()))
                    .count()
                    > 0
            }
            None => test
                .input
                .digest()
                .is_ok_and(|digest| self.digests.insert(digest)),
        }
    }
}

/// A case that has yet to be made ready.
pub(super) enum Candidate {
    Case(Case),
    /// The argument for the generator.
    Number(u64),
    /// The index of one of the plan's entries, and the arguments for its generator.
    Planned {
        entry: usize,
        arguments: Vec<String>,
    },
}

pub(super) type Candidates = Box<dyn Iterator<Item = Candidate> + Send>;

/// A new case with its answer.
pub(super) struct AnsweredCase<'a> {
    pub(super) test: Test<'a>,
    pub(super) answer: StoredAnswer,
}

/// Turns candidates into cases, and tries solutions on them.
pub(super) struct CaseSupply {
    pub(super) judge: Judge,
    pub(super) settings: CaseSettings,
    pub(super) reference: Solver,
    /// What the cases of `any` come from, if no generator is named.
    pub(super) plan: Option<Arc<Plan>>,
}

impl CaseSupply {
    pub(super) fn test(&self, candidate: Candidate) -> Result<Test<'_>, Error> {
        match (candidate, &self.settings.generator) {
            (Candidate::Case(case), _) => {
                Ok(Test::of_case("a new case".into(), case, &self.settings))
            }
            (Candidate::Planned { entry, arguments }, _) => {
                let generator = self
                    .plan
                    .as_ref()
                    .and_then(|it| it.entries[entry].generator());
                let generator = generator.ok_or(Error::refused(RecipeError::NoGenerator))?;
                let name = format!(
                    "the case of {} {}",
                    shown(&generator.path),
                    arguments.join(" ")
                );
                let input = self
                    .judge
                    .generate(generator, &arguments, &[], &self.settings)?;
                Ok(Test::of_bytes(name.into(), input, &self.settings))
            }
            (Candidate::Number(_), None) => Err(Error::refused(RecipeError::NoGenerator)),
            (Candidate::Number(number), Some(generator)) => {
                let name = PathBuf::from(format!("the generator's case for {number}"));
                let made = |number: u64| {
                    self.judge
                        .generate(generator, &[number.to_string()], &[], &self.settings)
                };
                let is_empty = |case: &Data| case.bytes().is_some_and(<[u8]>::is_empty);
                let input = made(number)?;
                // One case may well be empty, so two others are tried.
                if is_empty(&input) && is_empty(&made(1009)?) && is_empty(&made(2)?) {
                    let cause =
                        "the generator prints nothing; it has to print its case on standard output";
                    return Err(Error::invalid(&generator.path, cause));
                }
                Ok(Test::of_bytes(name, input, &self.settings))
            }
        }
    }

    /// Has the case validated and answered.
    pub(super) fn finish<'a>(&self, test: Test<'a>) -> Result<AnsweredCase<'a>, JudgeError> {
        self.judge.validate(&test)?;
        let answer = match (&self.reference, &self.settings.interactor) {
            (Solver::BuiltIn, Some(_)) => StoredAnswer::new(Data::EMPTY, &test),
            (reference, _) => self.judge.answer(&test, "reference", reference, 0)?,
        };
        Ok(AnsweredCase { test, answer })
    }

    /// How `solver` does on a new case. If the checker itself fails, the run ends.
    pub(super) fn try_on(&self, made: &AnsweredCase, solver: &Solver) -> Result<Outcome, Error> {
        let outcome = self
            .judge
            .judge(String::new(), &made.test, Some(&made.answer), solver)?;
        match outcome.verdict.blames_the_data() {
            true => Err(Error::invalid(&made.test.path, outcome.detail)),
            false => Ok(outcome),
        }
    }
}

/// Gives the candidates to `visit` on all threads, with their ranks, until one call says to stop or the
/// `deadline` has passed. Workers take the candidates in order and finish each one that they take, so
/// all before the one that stopped them are visited, whatever their number.
pub(super) fn visit_in_order(
    candidates: impl Iterator<Item = (usize, Candidate)> + Send,
    deadline: Option<Instant>,
    visit: impl Fn(usize, Candidate) -> Result<bool, Error> + Sync,
) -> Result<(), Error> {
    let (candidates, is_over) = (Mutex::new(candidates), AtomicBool::new(false));
    let take = || locked(&candidates).next();
    let endings = rayon::broadcast(|_| {
        while let Some((rank, candidate)) = (!is_over.load(Relaxed)).then(take).flatten() {
            let goes_on = visit(rank, candidate);
            let is_late = deadline.is_some_and(|end| Instant::now() >= end);
            is_over.fetch_or(is_late || !matches!(goes_on, Ok(true)), Relaxed);
            goes_on.map_err(|error| (rank, error))?;
        }
        Ok(())
    });
    let first = endings
        .into_iter()
        .filter_map(Result::err)
        .min_by_key(|&(rank, _): &(usize, Error)| rank);
    first.map_or(Ok(()), |(_, error)| Err(error))
}
