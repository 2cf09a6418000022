//! What generated cases should be like.

use std::str::FromStr;

use super::Oversized;
use super::distance::Distance;
use crate::text::MAX_SIDE;
use crate::value::BadValue;

/// What generated cases should be like. Whatever is `None` is left to the puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Recipe {
    /// The same seed gives the same cases.
    pub seed: u64,
    /// The answers to spread over. For `soldier`, the lengths of the shortest route.
    pub moves: Option<MoveRange>,
    /// The rows of a soldier grid.
    pub rows: Option<Side>,
    /// The columns of a soldier grid.
    pub cols: Option<Side>,
    /// The share of enemies in a soldier grid.
    pub density: Option<Density>,
}

/// An inclusive range of answers, parsed from `A..B` or `N`. `-1` stands for "no solution".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveRange {
    pub(super) first: Distance,
    pub(super) last: Distance,
}

impl MoveRange {
    pub(super) fn contains(self, distance: Distance) -> bool {
        (self.first..=self.last).contains(&distance)
    }
}

impl FromStr for MoveRange {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let end = |text: &str| match text {
            "-1" => Some(Distance::Unsolvable),
            _ => text.parse().ok().map(Distance::Moves),
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (end(first), end(last)) {
            (Some(first), Some(last)) if first <= last => Ok(Self { first, last }),
            _ => Err(BadValue("a number of moves, or A..B with A at most B")),
        }
    }
}

/// A number of rows or columns, parsed from `1` to `4096`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side(pub(super) usize);

impl FromStr for Side {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let side = text.parse().ok().filter(|n| (1..=MAX_SIDE).contains(n));
        side.map(Self).ok_or(BadValue("a number from 1 to 4096"))
    }
}

/// The chance that a cell is an enemy, parsed from `0` to `1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Density(pub(super) f64);

impl FromStr for Density {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let chance = text.parse().ok().filter(|p| (0.0..=1.0).contains(p));
        chance.map(Self).ok_or(BadValue("a fraction from 0 to 1"))
    }
}

/// Why cases cannot be generated as asked.
#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    #[error("no case has such an answer: the moves that exist are {least}..{most}")]
    NoSuchAnswer { least: u32, most: u32 },
    #[error(
        "{wanted} new cases were asked for, but only {found} distinct ones could be found; lower --count"
    )]
    TooFew { wanted: usize, found: usize },
    #[error("--rows, --cols and --density are only for soldier")]
    FixedShape,
    #[error("the rule file has no board of such a size, or none with such an answer")]
    NoSuchSize,
    #[error("cases are made only up to {0} moves, because deeper ones take too long to find")]
    TooDeep(u32),
    #[error("cases of any need --generator FILE and --reference FILE")]
    NoGenerator,
    #[error("this puzzle has too many cases for --all; use --budget")]
    Endless,
    #[error(transparent)]
    Oversized(#[from] Oversized),
}
