//! Writes new cases with their answers.

use std::path::{Path, PathBuf};

use super::against::{self, TriedSolution};
use super::maker::CaseMaker;
use super::out_folder::OutFolder;
use super::progress::Progress;
use super::supply::{AnsweredCase, Candidate, CaseSupply, KnownCases};
use crate::error::Error;
use crate::files::{Data, Turn, read_file};
use crate::judge::{Test, first_line};
use crate::parallel;
use crate::problem::CaseFile;
use crate::puzzle::{Case, Mistake, Puzzle, RecipeError};
use crate::value::Seconds;

/// A generator has run out of cases after giving no new one for so many numbers.
const MOST_REPEATS: usize = 200;

/// The results of [`CaseMaker::generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle of the cases.
    pub puzzle: Puzzle,
    /// The cases, in the order of their numbers.
    pub cases: Vec<NewCase>,
    /// The solutions that the cases were chosen against.
    pub rivals: Vec<TriedSolution>,
    /// Doubts about the folder.
    pub warnings: Vec<String>,
    /// The puzzle's modelled mistakes.
    #[doc(hidden)]
    pub mistakes: Vec<Mistake>,
}

/// A case that was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewCase {
    /// Its file.
    pub path: PathBuf,
    /// Its answer's first line.
    pub answer: String,
    /// The mistakes that give a wrong answer on it.
    pub catches: Vec<Mistake>,
}

impl CaseMaker {
    /// Writes `count` cases into the folder `out`, after those that are there and unlike all of them.
    /// With `against`, it looks for that long for cases that catch each solution in that folder.
    ///
    /// # Errors
    ///
    /// If the request cannot be met, in which case nothing is written, or a file cannot be written.
    pub fn generate(
        &self,
        count: usize,
        out: &Path,
        against: Option<(&Path, Seconds)>,
        progress: &dyn Progress,
    ) -> Result<Generated, Error> {
        let _turn = Turn::at(out);
        let folder = OutFolder::open(out, self.puzzle)?.with_neighbours();
        let supply = self.supply(Some(&folder), None, against.map(|it| it.0).as_slice())?;
        let mut taken = self.taken(&folder, &supply);
        let tests = self.distinct_tests(count, &supply, &mut taken, progress)?;
        let settings = folder.settings_for(&self.flags, &tests.iter().collect::<Vec<_>>())?;
        progress.start(Some(count as u64));
        let finish = |test| Ok(supply.finish(test).inspect(|_| progress.advance())?);
        let mut made: Vec<AnsweredCase> = parallel::map_owned(tests, finish)
            .into_iter()
            .collect::<Result<_, Error>>()?;
        let (rivals, mut warnings) = match against {
            Some((solutions, budget)) => against::catch_solutions(
                self, &supply, &mut made, taken, solutions, budget, progress,
            )?,
            None => Default::default(),
        };

        warnings.extend(settings.write()?);
        let (first, count) = (folder.next_number(), count as u64);
        let write = |(index, made): (usize, &AnsweredCase)| {
            // Another run may take a number first. Each case then has its own series to go on in.
            let numbers = (0..).map(|round| first + index as u64 + round * count);
            Ok(NewCase {
                path: folder.write(numbers, made)?,
                answer: first_line(&made.answer.saved.start(1024)),
                catches: made.answer.catches(&made.test),
            })
        };
        Ok(Generated {
            puzzle: self.puzzle,
            cases: parallel::try_times::<_, Error>(made.len(), |index| {
                write((index, &made[index]))
            })?,
            rivals,
            mistakes: self.puzzle.mistakes_under(supply.settings.options),
            warnings: [warnings, supply.judge.warnings()].concat(),
        })
    }

    fn taken(&self, folder: &OutFolder, supply: &CaseSupply) -> KnownCases {
        let cases: Vec<&CaseFile> = folder.neighbours.all_cases().collect();
        let mut taken = KnownCases::default();
        if self.puzzle == Puzzle::Any {
            taken.digests = parallel::map(&cases, |case| Data::File(case.path()).digest())
                .into_iter()
                .flatten()
                .collect();
        } else {
            let read = |case: &&CaseFile| {
                Case::read(&read_file(&case.path()).ok()?, supply.settings.options).ok()
            };
            taken.keys =
                parallel::map(&cases, |case| read(case).map_or(Vec::new(), |it| it.keys()))
                    .into_iter()
                    .flatten()
                    .collect();
        }
        taken
    }

    fn distinct_tests<'a>(
        &self,
        count: usize,
        supply: &'a CaseSupply,
        taken: &mut KnownCases,
        progress: &dyn Progress,
    ) -> Result<Vec<Test<'a>>, Error> {
        if self.puzzle != Puzzle::Any {
            let cases = self.puzzle.generate(
                &self.recipe,
                supply.settings.options,
                count,
                taken.keys.clone(),
            );
            let tests = cases
                .map_err(Error::refused)?
                .into_iter()
                .map(|case| supply.test(Candidate::Case(case)));
            return tests
                .inspect(|test| test.iter().for_each(|test| _ = taken.add(test)))
                .collect();
        }
        let (mut candidates, _) = self.candidates(supply)?;
        let (mut tests, mut repeats) = (Vec::new(), 0);
        let most_repeats = MOST_REPEATS + taken.digests.len();
        let draw = |candidate| supply.test(candidate).inspect(|_| progress.advance());
        progress.start(None);
        while tests.len() < count {
            let next: Vec<Candidate> = candidates.by_ref().take(count - tests.len()).collect();
            let has_run_out = next.is_empty();
            for test in parallel::map_owned(next, draw) {
                let test = Some(test?).filter(|test| taken.add(test));
                repeats = if test.is_some() { 0 } else { repeats + 1 };
                tests.extend(test);
            }
            if repeats > most_repeats || has_run_out {
                return Err(Error::refused(RecipeError::TooFew {
                    wanted: count,
                    found: tests.len(),
                }));
            }
        }
        Ok(tests)
    }
}
