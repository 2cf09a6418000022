//! The bound for `knights`.
//!
//! - Each knight outside its camp has to move at least once.
//! - The blank changes the colour of its square with each move, and ends on the centre. So its
//!   square tells whether the moves left are odd or even, and a bound of the wrong parity goes up.
//! - The *perimeter* holds the true distance of each board near the goal. Any other board is
//!   further away than the perimeter's depth.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{CENTRE, GOAL, Knights};
use crate::puzzle::boards;

/// Each move more makes the search faster, and the table 2.4 times as slow to build.
const DEPTH: u32 = 9;

#[inline]
pub(super) fn by_cells(board: Knights) -> u32 {
    let misplaced = (board.ones() ^ GOAL.ones() | 1 << CENTRE) & !(1 << board.blank());
    with_parity(board, misplaced.count_ones())
}

/// The least number of moves from `least` up that can end with the blank on the centre.
#[inline]
fn with_parity(board: Knights, least: u32) -> u32 {
    least + (least + board.blank() as u32) % 2
}

pub(super) struct Perimeter(FxHashMap<Knights, u32>);

impl Perimeter {
    /// The table, built on first need. The build is serial: workers that wait for it could
    /// otherwise deadlock it.
    pub(super) fn shared() -> &'static Self {
        static SHARED: OnceLock<Perimeter> = OnceLock::new();
        SHARED.get_or_init(|| {
            let near = boards::layers(GOAL, Knights::moves).take(DEPTH as usize + 1);
            Self(boards::distances(near))
        })
    }

    #[inline]
    pub(super) fn bound(&self, board: Knights) -> u32 {
        match by_cells(board) {
            far if far > DEPTH => far,
            _ => self
                .0
                .get(&board)
                .map_or(with_parity(board, DEPTH + 1), |&moves| moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_bound_exceeds_the_true_distance() {
        for (distance, layer) in (0..=16).zip(boards::layers(GOAL, Knights::moves)) {
            for board in layer {
                assert!(by_cells(board) <= distance, "{board:x?}");
                assert!(Perimeter::shared().bound(board) <= distance, "{board:x?}");
            }
        }
    }
}
