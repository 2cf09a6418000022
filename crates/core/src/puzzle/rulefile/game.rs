//! A rule file that has been read.

use super::board::{Board, Census, Pattern, Quota, Shape, Symbol, Symbols};
use super::format::Format;

use super::moves::Mechanics;
use super::query::Query;

use super::wording::{Template, Wording};

/// All that a rule file says.
pub(super) struct Game {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) symbols: Symbols,
    /// The counts that every start must have.
    pub(super) quota: Quota,
    /// The same, if they are fixed for all symbols.
    pub(super) counts: Option<Census>,
    pub(super) mechanics: Mechanics,
    /// One for each move.
    pub(super) labels: Vec<Label>,
    /// `None` if the case gives it.
    pub(super) start: Option<Board>,
    /// Any one of these solves the puzzle. Empty if the case gives the goal.
    pub(super) goals: Vec<Goal>,
    pub(super) format: Format,
    pub(super) wording: Wording,
    pub(super) budget: Budget,
}

/// How a move is known to people.
pub(super) struct Label {
    pub(super) name: Template,
    /// The same for moves that differ only in their place or side.
    pub(super) family: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) pattern: Pattern,
    /// The same for goals that come from one board or set of cells in the file.
    pub(super) family: usize,
}

/// What the search for one board may use.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The positions that it may look at.
    pub(super) nodes: u64,
    pub(super) bytes: u64,
}

impl Game {
    pub(super) fn is_goal(&self, query: &Query, board: &[Symbol]) -> bool {
        match &query.goal {
            Some(goal) => goal.as_slice() == board,
            None => self.goals.iter().any(|goal| goal.pattern.matches(board)),
        }
    }
}
