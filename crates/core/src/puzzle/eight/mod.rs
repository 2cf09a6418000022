//! `eight`: slide tiles into the blank until they form a ring.
//!
//! A board is a `u64` with four bits for each cell's tile, the first cell lowest:
//!
//! ```text
//! 1 2 3
//! 8 0 4      0x567_408_321
//! 7 6 5
//! ```
//!
//! # Unsolvable boards
//!
//! A slide along a row leaves the tiles' reading order as it is, and one along a column carries a
//! tile past two others. So the parity of the pairs out of order never changes, and a board whose
//! parity is not the goal's is refused without a search. All others can be solved.
//!
//! # Pruning
//!
//! A shortest solution never takes a move back, so that move is not tried. The bound is in
//! [`patterns`].

mod a_star;
mod heap;
mod mistakes;
mod patterns;

use super::bits::bits;
use super::boards::{self, Board, Format, Model, Pool};
use super::dice::Dice;
use super::distance::Distance;
use super::layout::Count;
use super::sliding::Square;
use crate::search::{self, Solution, Space};
use crate::text::Alphabet;
use patterns::{Patterns, Placement};

const GOAL: Eight = Eight(0x567_408_321);

/// For each cell, a bit for each cell beside it.
const NEIGHBOURS: [u16; 16] = Square::<3>::NEIGHBOURS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Eight(u64);

impl Eight {
    fn cell_of(self, tile: u8) -> usize {
        (0..9).find(|&cell| self.cell(cell) == tile).unwrap_or(0)
    }

    fn swap(self, a: usize, b: usize) -> Self {
        let difference = u64::from(self.cell(a) ^ self.cell(b));
        Self(self.0 ^ difference << (4 * a) ^ difference << (4 * b))
    }

    fn moves(self) -> impl Iterator<Item = Self> {
        let blank = self.cell_of(0);
        bits(NEIGHBOURS[blank].into()).map(move |from| self.swap(blank, from))
    }

    fn parity(self) -> u32 {
        let (mut seen, mut out_of_order) = (0u16, 0);
        for tile in (0..9).map(|cell| self.cell(cell)).filter(|&tile| tile != 0) {
            out_of_order += (seen >> tile).count_ones();
            seen |= 1 << tile;
        }
        out_of_order % 2
    }
}

impl Board for Eight {
    const NAME: &str = "eight";
    const FORMAT: &Format = &Format {
        side: 3,
        alphabet: Alphabet::new("012345678"),
        pieces: &[1; 9],
        count: Count::Never,
        blank: 0,
        most_boards: 1,
        one_line: true,
    };
    const MISTAKES: &[Model<Self>] = mistakes::MODELS;
    const POOLS_ARE_COMPLETE: bool = true;
    const PROMISES_A_SOLUTION: bool = true;
    /// The wrong searches are slow, and a hunt soon meets their failures by chance.
    const HUNT_SAMPLE: usize = 40;

    type State = Position;

    fn from_cells(cells: &[u8]) -> Self {
        Self(
            cells
                .iter()
                .rfold(0, |tiles, &tile| tiles << 4 | u64::from(tile)),
        )
    }

    fn cell(self, index: usize) -> u8 {
        (self.0 >> (4 * index) & 0xf) as u8
    }

    fn solve(self) -> Option<Solution<Position>> {
        if self.parity() != GOAL.parity() {
            return None;
        }
        search::shortest(&Slides(Patterns::shared()), &[Position::new(self)], None)
    }

    fn pools(_: &mut Dice, _: usize) -> Vec<Pool<Self>> {
        let unsolvable = Pool {
            answer: Distance::Unsolvable,
            boards: boards::layers(GOAL.swap(0, 1), Self::moves)
                .flatten()
                .collect(),
        };
        let solvable = boards::by_layer(boards::layers(GOAL, Self::moves));
        std::iter::once(unsolvable).chain(solvable).collect()
    }
}

/// A board, with what the search keeps up to date from move to move.
#[derive(Clone, Copy)]
pub(super) struct Position {
    board: Eight,
    placement: Placement,
    blank: u8,
    previous_blank: u8,
}

impl Position {
    fn new(board: Eight) -> Self {
        let blank = board.cell_of(0) as u8;
        Self {
            board,
            placement: Placement::of(board),
            blank,
            previous_blank: blank,
        }
    }
}

impl From<Position> for Eight {
    fn from(position: Position) -> Self {
        position.board
    }
}

struct Slides(&'static Patterns);

impl Space for Slides {
    type State = Position;

    #[inline]
    fn successors(&self, at: Position) -> impl Iterator<Item = Position> {
        let blank = usize::from(at.blank);
        let sources = NEIGHBOURS[blank] & !(1 << at.previous_blank);
        bits(sources.into()).map(move |from| Position {
            board: at.board.swap(blank, from),
            placement: at.placement.slide(at.board.cell(from), from, blank),
            blank: from as u8,
            previous_blank: at.blank,
        })
    }

    #[inline]
    fn bound(&self, at: Position) -> Option<u32> {
        Some(self.0.bound(at.placement, at.blank.into()))
    }

    #[inline]
    fn is_goal(&self, at: Position) -> bool {
        at.board == GOAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_never_exceeds_the_true_distance() {
        let space = Slides(Patterns::shared());
        for (distance, layer) in (0..).zip(boards::layers(GOAL, Eight::moves)) {
            for board in layer {
                assert!(
                    space.bound(Position::new(board)).unwrap() <= distance,
                    "{board:x?}"
                );
            }
        }
    }
}
