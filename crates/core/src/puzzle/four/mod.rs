//! `four`: slide pieces, colours alternating, until one colour fills a line.
//!
//! A set of cells is a `u16`, with a bit for each:
//!
//! ```text
//!  0  1  2  3        B W B O
//!  4  5  6  7        W B W B      black = 0b0010_0101_1010_0101
//!  8  9 10 11        B W B W      white = 0b0101_1010_0101_0010
//! 12 13 14 15        W B W O
//! ```
//!
//! # The bound
//!
//! A move brings at most one piece onto a line, so a colour whose best line lacks `n` pieces needs
//! `n` moves of its own. One that lacks a single piece needs two, unless a spare piece stands beside
//! the gap and the gap can be blank when the colour next moves. The colours alternate: `n` moves of
//! its own take `2n - 1` for the colour whose turn it is, and `2n` for the other. Either may win, so
//! the bound is the smaller of the two.
//!
//! A bound of 0 or 1 is exact. So is one of 2, if the first move need not go into a gap.

mod mistakes;

use super::bits::bits;
use super::boards::{Board, Format, Model, Pool};
use super::dice::Dice;
use super::distance::Distance;
use super::layout::Count;
use crate::parallel;
use crate::search::{self, Solution, Space};
use crate::text::Alphabet;

const ROWS: [u16; 4] = [0x000f, 0x00f0, 0x0f00, 0xf000];
const COLUMNS: [u16; 4] = [0x1111, 0x2222, 0x4444, 0x8888];
const FALLING_DIAGONAL: u16 = 0x8421;
const RISING_DIAGONAL: u16 = 0x1248;

#[rustfmt::skip]
const LINES: [u16; 10] = [
    ROWS[0], ROWS[1], ROWS[2], ROWS[3],
    COLUMNS[0], COLUMNS[1], COLUMNS[2], COLUMNS[3],
    FALLING_DIAGONAL, RISING_DIAGONAL,
];

/// How near one colour's pieces are to a line.
#[derive(Clone, Copy)]
struct Prospect {
    /// The cells into which one slide completes a line.
    finishes: u16,
    /// Twice the colour's own moves at least: if its first can go into one of those, and if not.
    plies: [u8; 2],
}

impl Prospect {
    const fn of(pieces: u16) -> Self {
        let (mut lacking, mut finishes, mut line) = (4, 0, 0);
        while line < LINES.len() && pieces.count_ones() == 7 {
            let (holes, spare) = (LINES[line] & !pieces, pieces & !LINES[line]);
            if (holes.count_ones() as u8) < lacking {
                lacking = holes.count_ones() as u8;
            }
            if holes.count_ones() == 1 {
                finishes |= holes & beside(spare);
            }
            line += 1;
        }
        let plies = [2 * lacking, if lacking == 1 { 4 } else { 2 * lacking }];
        Self { finishes, plies }
    }

    /// The bound for a colour that moves second, and whose first move can only go into `free`.
    #[inline]
    fn bound(&self, free: u16) -> u32 {
        self.plies[usize::from(self.finishes & free == 0)].into()
    }
}

/// One for each set of seven pieces.
#[allow(long_running_const_eval)]
static PROSPECTS: [Prospect; 1 << 16] = {
    let mut table = [Prospect::of(0); 1 << 16];
    let mut pieces = 0;
    while pieces < table.len() {
        table[pieces] = Prospect::of(pieces as u16);
        pieces += 1;
    }
    table
};

/// The two cells of each slide, by the upper or left of them: vertical slides, then horizontal ones.
static SLIDES: [u16; 32] = {
    let (mut table, mut cell) = ([0; 32], 0);
    while cell < 16 {
        (table[cell], table[16 + cell]) = (0b1_0001 << cell, 0b11 << cell);
        cell += 1;
    }
    table
};

/// The cells that are one step from any of `cells`.
#[inline]
const fn beside(cells: u16) -> u16 {
    cells << 4 | cells >> 4 | (cells & !COLUMNS[3]) << 1 | (cells & !COLUMNS[0]) >> 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Four {
    black: u16,
    white: u16,
}

impl Four {
    /// The board with either colour to move, black first.
    fn starts(self) -> [Turn; 2] {
        let black = Turn {
            mover: self.black,
            waiter: self.white,
            black_moves: true,
        };
        [black, black.pass()]
    }

    fn map(self, change: impl Fn(u16) -> u16) -> Self {
        let (black, white) = (change(self.black), change(self.white));
        Self { black, white }
    }

    fn all() -> impl Iterator<Item = Self> {
        let blacks = (0..=u16::MAX).filter(|black| black.count_ones() == 7);
        blacks.flat_map(|black| {
            let pairs = (0..16).flat_map(|high| (0..high).map(move |low| 1 << high | 1 << low));
            let free = pairs.filter(move |blanks| blanks & black == 0);
            free.map(move |blanks| Self {
                black,
                white: !(black | blanks),
            })
        })
    }
}

impl Board for Four {
    const NAME: &str = "four";
    const FORMAT: &Format = &Format {
        side: 4,
        alphabet: Alphabet::new("BWO").alias('0', 'O').alias('.', 'O'),
        pieces: &[7, 7, 2],
        count: Count::Allowed,
        blank: 2,
        most_boards: 1,
        one_line: false,
    };
    const MISTAKES: &[Model<Self>] = mistakes::MODELS;
    const POOLS_ARE_COMPLETE: bool = true;

    type State = Turn;

    fn from_cells(cells: &[u8]) -> Self {
        let set = |value| {
            cells
                .iter()
                .rfold(0, |set, &cell| set << 1 | u16::from(cell == value))
        };
        Self {
            black: set(0),
            white: set(1),
        }
    }

    fn cell(self, index: usize) -> u8 {
        match (self.black >> index & 1, self.white >> index & 1) {
            (1, _) => 0,
            (_, 1) => 1,
            _ => 2,
        }
    }

    fn solve(self) -> Option<Solution<Turn>> {
        search::shortest(&Slides, &self.starts(), None)
    }

    fn distance(self) -> Distance {
        search::fewest_moves(&Slides, self.starts(), None)
            .map_or(Distance::Unsolvable, Distance::Moves)
    }

    fn pools(_: &mut Dice, _: usize) -> Vec<Pool<Self>> {
        let all: Vec<Self> = Self::all().collect();
        let mut solved: Vec<(Distance, Self)> = parallel::map(&all, |&b| (b.distance(), b));
        solved.sort_unstable();
        let pool = |same: &[(Distance, Self)]| Pool {
            answer: same[0].0,
            boards: same.iter().map(|&(_, board)| board).collect(),
        };
        solved.chunk_by(|a, b| a.0 == b.0).map(pool).collect()
    }

    /// The least of the board's images under rotation, mirroring and colour swap.
    fn class(self) -> Self {
        let (mut image, mut least) = (self, self);
        for reflect in [upside_down, transposed].repeat(4) {
            image = image.map(reflect);
            let swapped = Self {
                black: image.white,
                white: image.black,
            };
            least = least.min(image).min(swapped);
        }
        least
    }
}

fn upside_down(cells: u16) -> u16 {
    let halves_swapped = cells.swap_bytes();
    (halves_swapped & 0x0f0f) << 4 | (halves_swapped & 0xf0f0) >> 4
}

fn transposed(cells: u16) -> u16 {
    (0..16)
        .map(|index| (cells >> index & 1) << (index % 4 * 4 + index / 4))
        .sum()
}

/// A board, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    mover: u16,
    waiter: u16,
    black_moves: bool,
}

impl Turn {
    fn blanks(self) -> u16 {
        !(self.mover | self.waiter)
    }

    #[inline]
    fn prospects(self) -> [&'static Prospect; 2] {
        let of = |pieces: u16| &PROSPECTS[usize::from(pieces)];
        [of(self.mover), of(self.waiter)]
    }

    fn pass(self) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover,
            black_moves: !self.black_moves,
        }
    }

    /// Moves the mover's piece between the two `cells`, and hands the turn over.
    fn slide(self, cells: u16) -> Self {
        let mover = self.mover ^ cells;
        Self { mover, ..self }.pass()
    }
}

impl From<Turn> for Four {
    fn from(turn: Turn) -> Self {
        let turn = if turn.black_moves { turn } else { turn.pass() };
        Self {
            black: turn.mover,
            white: turn.waiter,
        }
    }
}

struct Slides;

impl Space for Slides {
    type State = Turn;

    #[inline]
    fn successors(&self, turn: Turn) -> impl Iterator<Item = Turn> {
        let (mover, blanks) = (turn.mover, turn.blanks());
        let vertical = mover & blanks >> 4 | blanks & mover >> 4;
        let horizontal = (mover & blanks >> 1 | blanks & mover >> 1) & !COLUMNS[3];
        let slides = bits(u32::from(horizontal) << 16 | u32::from(vertical));
        slides.map(move |slide| turn.slide(SLIDES[slide]))
    }

    #[inline]
    fn bound(&self, turn: Turn) -> Option<u32> {
        let ([mover, waiter], blanks) = (turn.prospects(), turn.blanks());
        let blank_next = blanks | turn.mover & beside(blanks);
        Some(
            mover
                .bound(blanks)
                .saturating_sub(1)
                .min(waiter.bound(blank_next)),
        )
    }

    #[inline]
    fn is_goal(&self, turn: Turn) -> bool {
        self.bound(turn) == Some(0)
    }

    #[inline]
    fn is_exact(&self, turn: Turn, bound: u32) -> bool {
        let gap = turn.prospects()[1].finishes;
        let has_other_move = turn.mover & beside(turn.blanks() & !gap) != 0;
        let exact_up_to = if has_other_move { 2 } else { 1 };
        bound <= exact_up_to
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn the_bound_never_exceeds_the_true_distance_and_is_exact_where_it_says_so() {
        for cells in oracle::four::all() {
            let values = cells.map(|cell| Four::FORMAT.alphabet.value(cell.into()).unwrap());
            for (start, turn) in Four::from_cells(&values).starts().into_iter().zip(*b"BW") {
                let distance = oracle::four::DISTANCES.get(&(cells, turn));
                let distance = distance.map_or(u32::MAX, |&moves| moves as u32);
                let bound = Slides.bound(start).unwrap();
                assert!(bound <= distance, "{start:x?}");
                assert!(
                    bound == distance || !Slides.is_exact(start, bound),
                    "{start:x?}"
                );
            }
        }
    }
}
