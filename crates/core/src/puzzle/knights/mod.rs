//! `knights`: jump knights into the blank until each colour is in its camp, in at most 15 moves.
//!
//! A board is a `u32`. Bits 0 to 24 are set where a `1` stands, and the bits above hold the
//! blank's cell. The goal, and the cells' numbers:
//!
//! ```text
//! 1 1 1 1 1       0  1  2  3  4
//! 0 1 1 1 1       5  6  7  8  9
//! 0 0 * 1 1      10 11 12 13 14
//! 0 0 0 0 1      15 16 17 18 19
//! 0 0 0 0 0      20 21 22 23 24
//! ```
//!
//! # Pruning
//!
//! A shortest solution never takes a move back, so that move is not tried. The bound is in
//! [`bound`].

mod bound;
mod mistakes;
mod pools;

use super::bits::bits;
use super::boards::{Board, Format, Model, Pool};
use super::dice::Dice;
use super::layout::Count;
use crate::search::{self, Solution, Space};
use crate::text::Alphabet;
use bound::Perimeter;

/// Boards further from the goal are answered -1.
const LIMIT: u32 = 15;

/// Boards this near are solved without the perimeter, so that they do not pay for building it.
const NEAR: u32 = 7;

const CELLS: usize = 25;
const CENTRE: usize = 12;
const BLANK: u8 = 2;
const GOAL: Knights = Knights::new(0b00000_10000_11000_11110_11111, CENTRE);

/// For each cell, a bit for each cell a knight's move away.
const JUMPS: [u32; CELLS] = {
    let mut table = [0; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let (from, to) = (pair / CELLS, pair % CELLS);
        if (from / 5).abs_diff(to / 5) * (from % 5).abs_diff(to % 5) == 2 {
            table[from] |= 1 << to;
        }
        pair += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Knights(u32);

impl Knights {
    const fn new(ones: u32, blank: usize) -> Self {
        Self((blank as u32) << CELLS | ones)
    }

    const fn ones(self) -> u32 {
        self.0 & ((1 << CELLS) - 1)
    }

    const fn blank(self) -> usize {
        (self.0 >> CELLS) as usize
    }

    #[inline]
    fn jump(self, from: usize) -> Self {
        let colour = self.0 >> from & 1;
        Self::new(self.ones() ^ colour << from ^ colour << self.blank(), from)
    }

    fn moves(self) -> impl Iterator<Item = Self> {
        bits(JUMPS[self.blank()]).map(move |from| self.jump(from))
    }

    fn solve_within(self, limit: u32) -> Option<Solution<Position>> {
        let start = [Position::new(self)];
        if bound::by_cells(self) > limit {
            return None;
        }
        search::shortest(&Jumps(bound::by_cells), &start, Some(NEAR)).or_else(|| {
            let perimeter = Perimeter::shared();
            search::shortest(&Jumps(|board| perimeter.bound(board)), &start, Some(limit))
        })
    }
}

impl Board for Knights {
    const NAME: &str = "knights";
    const FORMAT: &Format = &Format {
        side: 5,
        alphabet: Alphabet::new("01*"),
        pieces: &[12, 12, 1],
        count: Count::Usual,
        blank: BLANK,
        most_boards: 10,
        one_line: false,
    };
    const MISTAKES: &[Model<Self>] = mistakes::MODELS;
    const POOLS_ARE_COMPLETE: bool = false;

    type State = Position;

    fn from_cells(cells: &[u8]) -> Self {
        let ones = cells
            .iter()
            .rfold(0, |ones, &cell| ones << 1 | u32::from(cell == 1));
        Self::new(
            ones,
            cells.iter().position(|&cell| cell == BLANK).unwrap_or(0),
        )
    }

    fn cell(self, index: usize) -> u8 {
        if index == self.blank() {
            BLANK
        } else {
            (self.0 >> index & 1) as u8
        }
    }

    fn solve(self) -> Option<Solution<Position>> {
        self.solve_within(LIMIT)
    }

    fn pools(dice: &mut Dice, wanted: usize) -> Vec<Pool<Self>> {
        pools::pools(dice, wanted)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    board: Knights,
    previous_blank: u32,
}

impl Position {
    fn new(board: Knights) -> Self {
        Self {
            board,
            previous_blank: board.blank() as u32,
        }
    }

    /// The positions one move on, except the one that it came from.
    #[inline]
    fn onward(self) -> impl Iterator<Item = Self> {
        let blank = self.board.blank();
        bits(JUMPS[blank] & !(1 << self.previous_blank)).map(move |from| Self {
            board: self.board.jump(from),
            previous_blank: blank as u32,
        })
    }
}

impl From<Position> for Knights {
    fn from(position: Position) -> Self {
        position.board
    }
}

/// The moves, with one of the two bounds.
struct Jumps<Bound>(Bound);

impl<Bound: Fn(Knights) -> u32> Space for Jumps<Bound> {
    type State = Position;

    #[inline]
    fn successors(&self, at: Position) -> impl Iterator<Item = Position> {
        at.onward()
    }

    #[inline]
    fn bound(&self, at: Position) -> Option<u32> {
        Some(self.0(at.board))
    }

    #[inline]
    fn is_goal(&self, at: Position) -> bool {
        at.board == GOAL
    }
}
