//! One board to solve, and what the search finds for it.

use super::board::Board;
use super::moves::MoveId;
use crate::puzzle::distance::Distance;

/// One start of a case file, with its goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Query {
    pub(super) start: Board,
    /// `None` if the rule file gives it.
    pub(super) goal: Option<Board>,
}

/// What the search finds for a query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SearchResult {
    Solved(Vec<MoveId>),
    /// There is a solution, but none within the limit.
    Beyond,
    /// There is no solution, or none within the limit where the answer does not tell the two apart.
    Unsolved,
}

impl SearchResult {
    pub(super) fn distance(&self) -> Distance {
        match self {
            Self::Solved(path) => Distance::Moves(path.len() as u32),
            Self::Beyond | Self::Unsolved => Distance::Unsolvable,
        }
    }
}
