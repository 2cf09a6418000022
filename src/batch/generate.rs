//! Writes new cases with their answers.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::load::Loaded;
use crate::error::{Cause, Error, shown};
use crate::puzzle::{Case, Mistake, Puzzle, Recipe, Unmet};
use crate::settings::Settings;
use crate::suite::{self, CaseFile, Configs, Layout, Suite};
use crate::verdict::first_line;

/// The results of [`generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle of the cases.
    pub puzzle: Puzzle,
    /// The cases, in the order of their numbers.
    pub cases: Vec<NewCase>,
    /// Doubts about the folder.
    pub warnings: Vec<String>,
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

/// Writes `count` cases into the folder `out`, after those that are there and unlike all of them.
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
    let folder = OutFolder::open(out, puzzle, flags)?;
    let pinned = Settings {
        puzzle: Some(puzzle),
        ..flags
    };
    let suite = Suite::find(&folder.layout, pinned)?;
    let keys = |file: &CaseFile| {
        let path = file.path();
        Loaded::read(&path, file.settings(), false).map_or(Vec::new(), |loaded| loaded.case.keys())
    };
    let taken = suite.cases().par_bridge().flat_map_iter(keys).collect();
    let cases = puzzle.generate(recipe, folder.settings.options(), count, taken)?;

    let first = suite::next_case_number(&folder.layout);
    let compare = folder.settings.comparison();
    let write = |(index, case): (usize, &Case)| {
        let answer = case.answer().map_err(Unmet::from)?.text;
        let mut blunders = case.blunders();
        blunders.retain(|wrong| {
            compare
                .difference(answer.as_bytes(), wrong.answer.as_bytes())
                .is_some()
        });
        Ok(NewCase {
            path: folder.write(first + index as u64, case, &answer)?,
            answer: first_line(answer.as_bytes()),
            catches: blunders.iter().map(|blunder| blunder.mistake).collect(),
        })
    };
    let cases = cases
        .par_iter()
        .enumerate()
        .map(write)
        .collect::<Result<_, Error>>()?;
    Ok(Generated {
        puzzle,
        cases,
        warnings: folder.warnings,
    })
}

/// A folder that new cases go to. It need not exist yet.
pub(super) struct OutFolder {
    pub(super) layout: Layout,
    /// The flags, over the folder's own settings.
    pub(super) settings: Settings,
    pub(super) warnings: Vec<String>,
}

impl OutFolder {
    pub(super) fn open(path: &Path, puzzle: Puzzle, flags: Settings) -> Result<Self, Error> {
        if path.exists() {
            path.read_dir().map_err(Error::writing(path))?;
        }
        let layout = Layout::of_folder(path, None)?;
        let own = Configs::new(&layout).of(layout.root())?;
        if let Some(pinned) = own.puzzle.filter(|&pinned| pinned != puzzle) {
            return Err(Cause::OtherPuzzle {
                folder: shown(path),
                pinned,
            }
            .into());
        }
        let settings = flags.or(own);
        let answers_differ =
            puzzle == Puzzle::Soldier && settings.options().answer != own.options().answer;
        let warning = answers_differ.then(|| {
            format!(
                "to check these answers without --answer, set `answer` in {}",
                shown(&path.join("gridjudge.toml"))
            )
        });
        Ok(Self {
            layout,
            settings,
            warnings: warning.into_iter().collect(),
        })
    }

    /// Writes a case and its answer, and returns the case's path.
    pub(super) fn write(&self, number: u64, case: &Case, answer: &str) -> Result<PathBuf, Error> {
        let (case_path, answer_path) = self.layout.new_pair(&suite::generated_name(number));
        let text = case.to_string();
        suite::create_new(&[
            (&case_path, text.as_bytes()),
            (&answer_path, answer.as_bytes()),
        ])?;
        Ok(case_path)
    }
}
