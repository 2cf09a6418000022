//! One search, with the tables that there are and a number of nodes to spend.

use std::cell::Cell;

use super::compiled::PackedGame;
use super::packed::Packed;
use super::patterns::Patterns;
use super::table::Table;
use super::travel::Estimate;
use super::{Found, Omission};
use crate::puzzle::Oversized;
use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::moves::MoveId;
use crate::search::{self, Space};

/// More goals than this are tested only where the bound is 0.
const FEW_GOALS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    state: Packed<W>,
    last: MoveId,
}

pub(super) struct Search<'a, const W: usize> {
    pub(super) packed: &'a PackedGame<W>,
    pub(super) perimeter: &'a Table<W>,
    pub(super) patterns: Option<&'a Patterns<W>>,
    pub(super) omission: Omission,
    /// The nodes that are left. Without any, every position counts as dead, which ends the search.
    pub(super) fuel: Cell<u64>,
}

impl<const W: usize> Search<'_, W> {
    /// The first shortest solution from `board`, whichever side opens.
    pub(super) fn run(&self, board: &[Symbol], limit: Option<u32>) -> Found {
        let target = &self.packed.target;
        let openers = target.mechanics.openers.iter().enumerate();
        let starts: Vec<Node<W>> = openers
            .filter(|&(index, _)| self.omission != Omission::Opener(index))
            .map(|(_, &side)| Node {
                state: target.layout.pack(board, side),
                last: target.mechanics.no_move(),
            })
            .collect();
        let Some(mut best) = self.shortest(&starts, limit)? else {
            return Ok(None);
        };
        // A later side may open a solution that is as short, with an earlier move.
        if self.packed.game.wording.solved.shows_the_way() {
            for start in starts.chunks(1).skip(1) {
                if let Some(path) = self.shortest(start, Some(best.len() as u32))? {
                    best = best.min(path);
                }
            }
        }
        Ok(Some(best))
    }

    fn shortest(&self, starts: &[Node<W>], limit: Option<u32>) -> Found {
        match search::shortest(self, starts, limit) {
            Some(found) => Ok(Some(found.states()[1..].iter().map(|it| it.last).collect())),
            None if self.fuel.get() == 0 => Err(Oversized::Search),
            None => Ok(None),
        }
    }

    #[inline]
    fn omits(&self, id: MoveId) -> bool {
        let labels = &self.packed.game.labels;
        matches!(self.omission, Omission::Moves(it) if it == labels[usize::from(id)].family)
    }
}

impl<const W: usize> Space for Search<'_, W> {
    type State = Node<W>;

    #[inline]
    fn successors(&self, node: Node<W>) -> impl Iterator<Item = Node<W>> {
        let moves = &self.packed.moves;
        let worth_trying = self.packed.target.mechanics.worth_trying(node.last);
        moves.candidates(node.state).iter().filter_map(move |&id| {
            if !worth_trying[usize::from(id)] || self.omits(id) {
                return None;
            }
            let state = moves.play(id, node.state)?;
            Some(Node { state, last: id })
        })
    }

    #[inline]
    fn bound(&self, node: Node<W>) -> Option<u32> {
        self.fuel.set(self.fuel.get().checked_sub(1)?);
        let Some(beyond) = self.perimeter.beyond else {
            return self.perimeter.distance(node.state);
        };
        let travel = match &self.packed.travel {
            Some(travel) => travel.estimate(node.state)?,
            None => Estimate::default(),
        };
        // A look-up may wait for memory, so it is spared a position that is clearly further out.
        if travel.bound < beyond
            && let Some(exact) = self.perimeter.distance(node.state)
        {
            return Some(exact);
        }
        let patterns = self.patterns.map_or(Some(0), |it| it.bound(node.state))?;
        Some(travel.with(beyond.max(patterns)))
    }

    #[inline]
    fn is_goal(&self, node: Node<W>) -> bool {
        let may_be = self.packed.target.goals.len() <= FEW_GOALS
            || self
                .perimeter
                .distance(node.state)
                .or(self.perimeter.beyond)
                == Some(0);
        may_be && self.packed.is_goal(node.state, self.omission)
    }
}
