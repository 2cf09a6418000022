//! Names and signatures of earlier releases, which keep working as wrappers around today's.

use std::path::Path;

use super::bless::Blessed;
use super::generate::Generated;
use super::hack::{Effort, Hacked};
use super::maker::CaseMaker;
use super::open::Batch;
use super::progress::Progress;
use super::solve::{Solved, View, solve_with};
use crate::error::Error;
use crate::judge::Program;
use crate::puzzle::{Puzzle, Recipe};
use crate::settings::Settings;

/// Another name for [`TriedSolution`](super::TriedSolution).
pub use super::against::TriedSolution as Rival;
/// Another name for [`CaseError`](super::CaseError).
pub use crate::error::CaseError as Fault;

impl Batch {
    /// As [`open`](Self::open), with no flags but the [`Settings`].
    ///
    /// # Errors
    ///
    /// If `cases` cannot be read or holds no case, or a settings file is bad.
    pub fn find(cases: &Path, expected: Option<&Path>, flags: Settings) -> Result<Self, Error> {
        Self::open(cases, expected, flags.into())
    }

    /// As [`bless_with`](Self::bless_with), with no program.
    ///
    /// # Errors
    ///
    /// If a file cannot be written. Each answer is then whole, or as it was.
    pub fn bless(self, force: bool, progress: &dyn Progress) -> Result<Blessed, Error> {
        self.bless_with(None, force, progress)
    }
}

/// As [`solve_with`], with no flags but the [`Settings`].
///
/// # Errors
///
/// If there is no such file, or a settings file is bad.
pub fn solve(file: Option<&Path>, flags: Settings, view: View) -> Result<Solved, Error> {
    solve_with(file, &flags.into(), view)
}

/// As [`CaseMaker::generate`], with no flags but the [`Settings`].
///
/// # Errors
///
/// If the request cannot be met, in which case nothing is written, or a file cannot be written.
pub fn generate(
    puzzle: Puzzle,
    recipe: &Recipe,
    count: usize,
    out: &Path,
    flags: Settings,
) -> Result<Generated, Error> {
    CaseMaker::new(puzzle, recipe.clone(), flags.into()).generate(count, out, None, &())
}

/// As [`CaseMaker::hack`], with no flags but the [`Settings`].
///
/// # Errors
///
/// If the program cannot start, or no cases follow `recipe`.
pub fn hack(
    puzzle: Puzzle,
    recipe: &Recipe,
    effort: Effort,
    program: &Program,
    out: Option<&Path>,
    flags: Settings,
    progress: &dyn Progress,
) -> Result<Hacked, Error> {
    CaseMaker::new(puzzle, recipe.clone(), flags.into()).hack(effort, program, out, progress)
}
