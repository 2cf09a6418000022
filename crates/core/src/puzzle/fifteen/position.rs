//! A board in the middle of a search.

use super::board::{Board, CELLS};
use crate::puzzle::bits::bits;

/// A board, with a `summary` from which a bound is read and which each move keeps up to date.
#[derive(Clone, Copy)]
pub(super) struct Position<Summary> {
    pub(super) board: Board,
    pub(super) summary: Summary,
    blank: u8,
    previous_blank: u8,
}

/// One move: a tile goes from its cell to that of the blank.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) tile: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

impl<Summary: Copy> Position<Summary> {
    pub(super) fn new(board: Board, summary: Summary) -> Self {
        let blank = board.blank() as u8;
        Self {
            board,
            summary,
            blank,
            previous_blank: blank,
        }
    }

    /// The positions one move on, in the order of the cells that the tiles come from. A shortest
    /// solution never takes a move back, so that move is left out.
    #[inline]
    pub(super) fn successors(
        self,
        neighbours: &[u16; CELLS],
        update: impl Fn(Summary, Slide) -> Summary,
    ) -> impl Iterator<Item = Self> {
        // The remainder changes nothing, but spares a check of the index at every node.
        let to = usize::from(self.blank) % CELLS;
        let sources = neighbours[to] & !(1 << self.previous_blank);
        bits(sources.into()).map(move |from| {
            let tile = self.board.tile(from);
            Self {
                board: self.board.slide(from, to),
                summary: update(self.summary, Slide { tile, from, to }),
                blank: from as u8,
                previous_blank: self.blank,
            }
        })
    }
}
