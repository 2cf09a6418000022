//! What can be asked about a soldier grid.

use std::fmt;
use std::str::FromStr;

use crate::value::BadValue;

/// What the answer to a soldier grid says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerKind {
    /// The count, then each route
    #[default]
    Routes,
    /// The exact count alone
    Count,
    /// The fewest moves, or -1
    Shortest,
    /// Each route drawn on the grid, as the classic Java solution prints it
    Transcript,
}

/// The most moves that a soldier's route may have. It parses from a number or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthLimit {
    /// At most this many.
    Moves(u32),
    /// Any number.
    None,
}

impl DepthLimit {
    /// No route has `u32::MAX` moves, so a larger limit means the same.
    pub(super) fn at_most(moves: u64) -> Self {
        Self::Moves(moves.try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn moves(self) -> Option<u32> {
        match self {
            Self::Moves(moves) => Some(moves),
            Self::None => None,
        }
    }
}

impl FromStr for DepthLimit {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        let moves = text
            .parse()
            .map_err(|_| BadValue("a number of moves, or none"))?;
        Ok(Self::at_most(moves))
    }
}

impl fmt::Display for DepthLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::None => f.write_str("none"),
        }
    }
}
