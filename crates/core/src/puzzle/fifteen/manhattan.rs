//! The cheap bound: the Manhattan distance, which adds up each tile's steps from its home.
//!
//! A move takes one tile one step, so the sum falls by at most one and never overestimates.

use std::array;
use std::sync::LazyLock;

use super::board::{Board, CELLS, NEIGHBOURS, home};
use super::position::{Position, Slide};
use crate::puzzle::bits::bits;
use crate::search::Space;

pub(super) static MANHATTAN: LazyLock<Manhattan> =
    LazyLock::new(|| Manhattan::new(NEIGHBOURS, Weights::EXACT));

/// What one step from home adds to the bound.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) tile: u8,
    pub(super) blank: u8,
}

impl Weights {
    /// Any greater weight overestimates, as the bounds of wrong programs do.
    pub(super) const EXACT: Self = Self { tile: 1, blank: 0 };
}

/// The puzzle under this bound.
pub(super) struct Manhattan {
    neighbours: [u16; CELLS],
    /// What each tile adds to the bound on each cell.
    costs: [[u8; CELLS]; CELLS],
}

impl Manhattan {
    /// The puzzle in which tiles slide between these `neighbours`, which must join all the cells.
    pub(super) fn new(neighbours: [u16; CELLS], weights: Weights) -> Self {
        let costs = array::from_fn(|tile| {
            let weight = if tile == 0 {
                weights.blank
            } else {
                weights.tile
            };
            array::from_fn(|cell| weight * steps(&neighbours, home(tile), cell))
        });
        Self { neighbours, costs }
    }

    pub(super) fn start(&self, board: Board) -> Position<u8> {
        let costs = (0..CELLS).map(|cell| self.costs[board.tile(cell)][cell]);
        Position::new(board, costs.sum())
    }
}

fn steps(neighbours: &[u16; CELLS], from: usize, to: usize) -> u8 {
    let (mut reached, mut steps) = (1u16 << from, 0);
    while reached & (1 << to) == 0 {
        reached = bits(reached.into()).fold(reached, |all, cell| all | neighbours[cell]);
        steps += 1;
    }
    steps
}

impl Space for Manhattan {
    type State = Position<u8>;

    #[inline]
    fn successors(&self, at: Position<u8>) -> impl Iterator<Item = Position<u8>> {
        at.successors(&self.neighbours, move |sum: u8, slide: Slide| {
            let (tile, blank) = (&self.costs[slide.tile], &self.costs[0]);
            sum + tile[slide.to] + blank[slide.from] - tile[slide.from] - blank[slide.to]
        })
    }

    #[inline]
    fn bound(&self, at: Position<u8>) -> Option<u32> {
        Some(at.summary.into())
    }

    #[inline]
    fn is_goal(&self, at: Position<u8>) -> bool {
        at.board == Board::GOAL
    }
}
