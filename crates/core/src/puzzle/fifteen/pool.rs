//! Random boards that have a given answer.

use std::array;

use rustc_hash::FxHashSet;

use super::board::{Board, CELLS};
use super::solver::TileSolver;
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;

/// A pool counts as used up after this many draws in a row that give nothing new.
const MOST_DRAWS: usize = 1000;

/// A climb that has not arrived after this many moves is given up.
const MOST_STEPS: usize = 1000;

/// The boards that have one answer, each once and in a random order.
pub(super) struct Pool {
    pub(super) answer: Distance,
    source: Source,
}

enum Source {
    Listed(Vec<Board>),
    Drawn(Box<Draws>),
}

struct Draws {
    dice: Dice,
    solver: TileSolver,
    given: FxHashSet<Board>,
}

impl Pool {
    /// The pool of an answer whose `boards` are all known.
    pub(super) fn listed(answer: Distance, mut boards: Vec<Board>, mut dice: Dice) -> Self {
        dice.shuffle(&mut boards);
        let source = Source::Listed(boards);
        Self { answer, source }
    }

    /// The pool of an answer that has too many boards to list.
    pub(super) fn drawn(answer: Distance, solver: TileSolver, dice: Dice) -> Self {
        let source = Source::Drawn(Box::new(Draws {
            dice,
            solver,
            given: FxHashSet::default(),
        }));
        Self { answer, source }
    }

    /// The boards that are left, if they are listed.
    pub(super) fn list(&self) -> Option<&[Board]> {
        match &self.source {
            Source::Listed(boards) => Some(boards.as_slice()),
            Source::Drawn(_) => None,
        }
    }
}

impl Iterator for Pool {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let answer = self.answer;
        match &mut self.source {
            Source::Listed(boards) => boards.pop(),
            Source::Drawn(draws) => (0..MOST_DRAWS).find_map(|_| {
                let board = match answer {
                    Distance::Unsolvable => draws.unsolvable(),
                    Distance::Moves(moves) => draws.climb(moves),
                }?;
                draws.given.insert(board).then_some(board)
            }),
        }
    }
}

impl Draws {
    fn unsolvable(&mut self) -> Option<Board> {
        let mut tiles: [u8; CELLS] = array::from_fn(|tile| tile as u8);
        self.dice.shuffle(&mut tiles);
        let board = Board::from_tiles(&tiles);
        (!board.is_solvable()).then_some(board)
    }

    /// Walks away from the goal wherever a move leads away, until the distance is `target`.
    ///
    /// Each move changes the distance by exactly one. So a neighbour that cannot be solved in one
    /// move fewer needs one more.
    fn climb(&mut self, target: u32) -> Option<Board> {
        let (mut previous, mut board, mut distance) = (Board::GOAL, Board::GOAL, 0u32);
        for _ in 0..MOST_STEPS {
            if distance == target {
                return Some(board);
            }
            let mut choices: Vec<Board> = board.moves().filter(|&next| next != previous).collect();
            self.dice.shuffle(&mut choices);
            let is_farther = |&next: &Board| {
                distance == 0 || self.solver.moves_within(next, distance - 1).is_none()
            };
            let farther = choices.iter().copied().find(is_farther);
            previous = board;
            (board, distance) = match farther {
                Some(next) => (next, distance + 1),
                None => (choices[0], distance - 1),
            };
        }
        None
    }
}
