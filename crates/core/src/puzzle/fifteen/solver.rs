//! Picks the bound for a board: the cheap one near the goal, and the tables beyond.
//!
//! Both searches try moves in the same order, so both find the same solution.

use super::board::Board;
use super::manhattan::MANHATTAN;
use super::patterns::Patterns;
use super::position::Position;
use crate::puzzle::TableStore;
use crate::puzzle::distance::Distance;
use crate::search::{self, Solution};

/// Up to this many moves, a search without the tables is over before they could be loaded.
const SHALLOW: u32 = 30;

/// No board that can be solved needs more moves.
const MOST_MOVES: u32 = 80;

#[derive(Clone, Copy)]
pub(super) struct TileSolver(pub(super) &'static dyn TableStore);

impl TileSolver {
    /// The answer, found on this thread alone.
    pub(super) fn distance(self, board: Board) -> Distance {
        let moves = self.moves_within(board, MOST_MOVES);
        moves.map_or(Distance::Unsolvable, Distance::Moves)
    }

    /// The fewest moves, if they are at most `limit`, found on this thread alone.
    pub(super) fn moves_within(self, board: Board, limit: u32) -> Option<u32> {
        if !board.is_solvable() {
            return None;
        }
        if Patterns::at_hand().is_none() {
            let start = [MANHATTAN.start(board)];
            let moves = search::fewest_moves(&*MANHATTAN, start, Some(limit.min(SHALLOW)));
            if moves.is_some() || limit <= SHALLOW {
                return moves;
            }
        }
        let start = [Patterns::start(board)];
        search::fewest_moves(Patterns::shared(self.0), start, Some(limit))
    }

    /// The start and the board after each move of a shortest solution, found on the rayon pool.
    pub(super) fn solution(self, board: Board) -> Option<Vec<Board>> {
        if !board.is_solvable() {
            return None;
        }
        let shallow = search::shortest(&*MANHATTAN, &[MANHATTAN.start(board)], Some(SHALLOW));
        shallow.map(boards).or_else(|| {
            let start = [Patterns::start(board)];
            search::shortest_in_parallel(Patterns::shared(self.0), &start, None).map(boards)
        })
    }
}

fn boards<Summary>(solution: Solution<Position<Summary>>) -> Vec<Board> {
    solution.states().iter().map(|at| at.board).collect()
}
