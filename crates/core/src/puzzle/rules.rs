//! What every puzzle provides.

use std::fmt;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{AnswerKind, DepthLimit, Drawing, Puzzle, Recipe, RecipeError};
use crate::text::{self, Alphabet, MAX_BYTES, Place, ReadError};

/// The letters that stand in some puzzle's rows, or get typed for digits. A line with no other
/// letters is a title for no puzzle, so none can skip another's rows.
pub(super) const ROW_LETTERS: &str = "BWObwolI";

/// The settings that bear on a case's answer.
#[derive(Clone, Copy)]
pub struct Options {
    pub puzzle: Option<Puzzle>,
    /// What [`Puzzle::Rules`] stands for.
    pub rules: Option<&'static dyn Rules>,
    pub tables: &'static dyn super::TableStore,
    pub answer: AnswerKind,
    pub depth_limit: Option<DepthLimit>,
}

impl Options {
    /// The puzzle or the rule file that is named, if any is.
    pub fn named_rules(self) -> Option<&'static dyn Rules> {
        self.named_puzzle().map(|puzzle| puzzle.rules_under(self))
    }

    pub(super) fn named_puzzle(self) -> Option<Puzzle> {
        self.puzzle.or(self.rules.map(|_| Puzzle::Rules))
    }
}

/// A puzzle as a whole.
pub trait Rules: Sync {
    fn name(&self) -> &'static str;

    /// A text that changes with the rules.
    fn identity(&self) -> String {
        self.name().to_owned()
    }

    fn alphabet(&self) -> &'static Alphabet;

    /// Whether a line of a file can have this many cells.
    fn fits(&self, width: usize) -> bool;

    /// Reads a file. No text may be valid for two puzzles: that is how they are told apart.
    fn read(&self, text: &str, options: Options) -> Result<Parsed, ReadError>;

    /// Refuses whatever a contestant's `cin` could misread in `bytes`, which are a valid case.
    fn check_strict(&self, bytes: &[u8], header_line: Option<u32>) -> Result<(), ReadError> {
        text::check_strict(bytes, self.alphabet().symbols(), header_line)
    }

    /// Whether the statement asks for any shortest solution, and not for a certain one.
    fn accepts_any_shortest(&self) -> bool {
        false
    }

    /// Whether a rule file's cases give the size of their board.
    fn varies_in_size(&self) -> bool {
        false
    }

    /// The C++ source of a checker that accepts any shortest solution, if the answer lists moves.
    fn checker_source(&self) -> Option<String> {
        None
    }

    fn mistakes(&self) -> Vec<Mistake>;

    /// Makes as many of `count` cases as it can, all distinct and none of them `taken`.
    fn generate(
        &self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError>;

    fn hunt(&self, recipe: &Recipe, options: Options) -> Result<Hunt, RecipeError>;
}

/// The content of one case file.
pub trait Instance: Send + Sync {
    /// The answer's text, and the time that the work took on all threads together.
    fn answer(&self) -> Result<(String, Duration), Oversized>;

    /// A shortest solution of each board, for people.
    fn drawings(&self) -> Vec<Drawing>;

    /// Whether the answer is a count and then a list, whose order may be left open.
    fn answers_with_a_list(&self) -> bool {
        false
    }

    /// Whether the answer may have lines that look like comments, or spaces that count.
    fn has_free_wording(&self) -> bool {
        false
    }

    /// Whether a board has no solution, though the statement promises one.
    fn breaks_promise(&self) -> bool {
        false
    }

    /// The case as a clean file.
    fn text(&self) -> String;

    /// One key for each board or grid.
    fn keys(&self) -> Vec<Key>;

    /// The mistakes that would give a wrong answer here, each with that answer.
    fn wrong_answers(&self) -> Vec<WrongAnswer>;

    /// Plays the moves in a program's `output`, and accepts any shortest solution. `None` if the
    /// answer lists no moves, or cannot be found.
    fn replay(&self, _output: &[u8]) -> Option<Result<(), String>> {
        None
    }

    /// Simpler cases that still follow `recipe`, each one step away.
    fn simpler(&self, _recipe: &Recipe, _options: Options) -> Cases<'_> {
        Box::new(std::iter::empty())
    }
}

pub(crate) type Cases<'a> = Box<dyn Iterator<Item = Box<dyn Instance>> + Send + 'a>;

/// A file that was read.
pub struct Parsed {
    pub(super) instance: Box<dyn Instance>,
    /// The line of the header or count, if there is one.
    pub(super) header_line: Option<u32>,
    pub(super) warnings: Vec<String>,
    /// The first thing in the file that the puzzle's statement does not allow.
    pub(super) departure: Option<(Place, Departure)>,
}

impl Parsed {
    /// A file with no header, and nothing to remark on.
    pub(super) fn clean(instance: Box<dyn Instance>) -> Self {
        Self {
            instance,
            header_line: None,
            warnings: Vec::new(),
            departure: None,
        }
    }
}

/// What can be read, but is not what a puzzle's statement promises to contestants.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Departure {
    #[error("the statement has no count of boards")]
    Count,
    #[error("the statement starts a file with the number of its boards")]
    NoCount,
    #[error("the statement allows one board in a file")]
    SecondBoard,
    #[error("the statement allows at most {0} boards in a file")]
    TooManyBoards(usize),
    #[error("the statement writes each row as one run of {0} cells")]
    NotInRuns(usize),
    #[error("the statement's limit is a number, never none")]
    NoLimit,
}

impl Departure {
    /// That of a file with more boards than the `most` that the statement allows.
    pub(super) fn more_than(most: usize) -> Self {
        match most {
            1 => Self::SecondBoard,
            _ => Self::TooManyBoards(most),
        }
    }
}

/// The cases to try on a suspect program, the most revealing first.
pub struct Hunt<C = Box<dyn Instance>> {
    pub cases: Box<dyn Iterator<Item = C> + Send>,
    /// The number of cases, if they are all that the puzzle has.
    pub total: Option<u64>,
}

/// Equal for two boards or grids that count as the same test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) String);

/// A mistake that contestants make. It displays as what the program gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake(pub(super) &'static str);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// The wrong answer that a mistake gives.
pub struct WrongAnswer {
    pub mistake: Mistake,
    pub answer: String,
}

pub(super) const MAX_ROUTES: u32 = 1_000_000;

/// An answer that is too large to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Oversized {
    /// Too many routes to list.
    #[error("the listing has more than 1,000,000 routes, which is the limit; use --answer count")]
    Routes,
    /// Too much text.
    #[error("the listing is larger than {} MiB, which is the limit; use --answer count", MAX_BYTES >> 20)]
    Listing,
    /// Too much work to count.
    #[error(
        "counting within this limit would take more than the budget of about a minute; \
         lower the limit, or set it to none, which is quick"
    )]
    Count,
    /// Too much work to solve under a rule file.
    #[error(
        "the search would outgrow the rule file's budget of time and memory; under [budget], raise \
         `nodes` (by default 400,000,000, about a minute) or `memory` (by default 1024 MiB)"
    )]
    Search,
}
