//! The tiles on the board.
//!
//! A board is a `u64` with four bits for each cell's tile, the first cell lowest:
//!
//! ```text
//!  1  2  3  4
//!  5  6  7  8      0x0fed_cba9_8765_4321
//!  9 10 11 12
//! 13 14 15  0
//! ```

use crate::puzzle::bits::bits;
use crate::puzzle::rules::Key;
use crate::puzzle::sliding::Square;

pub(super) const SIDE: usize = 4;
pub(super) const CELLS: usize = SIDE * SIDE;

/// For each cell, the cells beside it.
pub(super) const NEIGHBOURS: [u16; CELLS] = Square::<SIDE>::NEIGHBOURS;

/// The cell of `tile` in the goal. The blank is tile 0.
pub(super) const fn home(tile: usize) -> usize {
    (tile + CELLS - 1) % CELLS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board(u64);

impl Board {
    pub(super) const GOAL: Self = Self(0x0fed_cba9_8765_4321);

    /// The board with these tiles, row by row. Each must be there once.
    pub(super) fn from_tiles(tiles: &[u8]) -> Self {
        let pack = |packed: u64, &tile: &u8| (packed << 4) | u64::from(tile);
        Self(tiles.iter().rfold(0, pack))
    }

    #[inline]
    pub(super) fn tile(self, cell: usize) -> usize {
        ((self.0 >> (4 * cell)) & 0xf) as usize
    }

    /// The cell of the blank.
    pub(super) fn blank(self) -> usize {
        (0..CELLS).find(|&cell| self.tile(cell) == 0).unwrap_or(0)
    }

    /// The board after the tile on `from` has moved into the `blank`.
    #[inline]
    pub(super) fn slide(self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from) as u64;
        Self(self.0 ^ (tile << (4 * from)) ^ (tile << (4 * blank)))
    }

    pub(super) fn moves(self) -> impl Iterator<Item = Self> {
        let blank = self.blank();
        bits(NEIGHBOURS[blank].into()).map(move |from| self.slide(from, blank))
    }

    /// The number of pairs of tiles that are out of order.
    pub(super) fn inversions(self) -> u32 {
        let (mut seen, mut inversions) = (0u16, 0);
        let tiles = (0..CELLS).map(|cell| self.tile(cell));
        for tile in tiles.filter(|&tile| tile != 0) {
            inversions += (seen >> tile).count_ones();
            seen |= 1 << tile;
        }
        inversions
    }

    /// A slide along a row leaves the tiles' reading order as it is. One along a column carries a
    /// tile past three others, and takes the blank to the next row. So the inversions plus the
    /// blank's row keep their parity. All boards that have the goal's parity can be solved.
    pub(super) fn is_solvable(self) -> bool {
        let rows_from_home = SIDE - 1 - self.blank() / SIDE;
        (self.inversions() as usize + rows_from_home).is_multiple_of(2)
    }

    /// The rows as numbers with `gap` between them, each right-aligned to `width` characters.
    pub(super) fn rows(self, width: usize, gap: &str) -> Vec<String> {
        let number = |cell: usize| format!("{:>width$}", self.tile(cell));
        let row = |row: usize| {
            let numbers: Vec<String> = (row * SIDE..(row + 1) * SIDE).map(number).collect();
            numbers.join(gap)
        };
        (0..SIDE).map(row).collect()
    }

    pub(super) fn key(self) -> Key {
        Key(format!("{:016x}", self.0))
    }
}
