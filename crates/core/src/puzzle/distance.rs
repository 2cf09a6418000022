//! The fewest moves, as an answer.

use std::fmt;

use crate::search::Solution;

/// The length of a shortest solution. It displays as that number, or as `-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Unsolvable,
    Moves(u32),
}

impl Distance {
    pub(super) fn of<State>(solution: Option<Solution<State>>) -> Self {
        solution.map_or(Self::Unsolvable, |found| Self::Moves(found.moves()))
    }

    /// The answer of a search that gives up after `limit` moves.
    pub(super) fn within(self, limit: u32) -> Self {
        if self <= Self::Moves(limit) {
            self
        } else {
            Self::Unsolvable
        }
    }

    /// Appends the answer's line. Most are short, and formatting would outlast their search.
    #[inline]
    pub(super) fn write_line(self, text: &mut String) {
        match self {
            Self::Moves(moves @ 0..10) => text.push(char::from(b'0' + moves as u8)),
            _ => text.push_str(&self.to_string()),
        }
        text.push('\n');
    }

    pub(super) fn line(self) -> String {
        format!("{self}\n")
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("-1"),
            Self::Moves(moves) => moves.fmt(f),
        }
    }
}
