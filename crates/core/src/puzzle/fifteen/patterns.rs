//! The strong bound: three additive pattern tables, of six, six and three tiles.
//!
//! ```text
//! c c c b
//! a a b b
//! a a b b
//! a a b
//! ```
//!
//! A group's table holds the fewest moves *of its own tiles* that bring them home, when the other
//! tiles move for free and the blank starts where it is best. Each real move shifts a tile of
//! exactly one group, so the three entries add up to at most the true distance.
//!
//! Mirroring a board in its main diagonal, and renaming the tiles to match, turns the goal into
//! itself and moves into moves. So the mirror image has the same distance, and the greater of the
//! two sums never overestimates either.

use std::sync::OnceLock;

use super::board::{Board, CELLS, NEIGHBOURS, SIDE, home};
use super::position::{Position, Slide};
use super::table;
use crate::puzzle::TableStore;
use crate::search::Space;

const GROUPS: [&[usize]; 3] = [&[5, 6, 9, 10, 13, 14], &[4, 7, 8, 11, 12, 15], &[1, 2, 3]];

/// The entries for six tiles and for three. An index is simply the tiles' cells, four bits each.
const LARGE: usize = CELLS.pow(6);
const SMALL: usize = CELLS.pow(3);
const ENTRIES: usize = 2 * LARGE + SMALL;

/// For each tile, the lowest bit of its cell in a [`Placement`].
const SHIFTS: [u8; CELLS] = {
    let mut shifts = [0; CELLS];
    let mut nth = 0;
    while nth < CELLS - 1 {
        shifts[GROUPS[nth / 6][nth % 6]] = 4 * nth as u8;
        nth += 1;
    }
    shifts
};

/// The same for the tile that it becomes in the mirror image.
const MIRRORED_SHIFTS: [u8; CELLS] = {
    let mut shifts = [0; CELLS];
    let mut tile = 1;
    while tile < CELLS {
        shifts[tile] = SHIFTS[mirror(home(tile)) + 1];
        tile += 1;
    }
    shifts
};

static SHARED: OnceLock<Patterns> = OnceLock::new();

/// Exchanges a cell's row and column.
#[inline]
const fn mirror(cell: usize) -> usize {
    cell % SIDE * SIDE + cell / SIDE
}

/// The cell of each tile, group by group, on a board and on its mirror image.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    direct: u64,
    mirrored: u64,
}

impl Placement {
    fn of(board: Board) -> Self {
        let all_on_first_cell = Self {
            direct: 0,
            mirrored: 0,
        };
        let slides = (0..CELLS).map(|to| Slide {
            tile: board.tile(to),
            from: 0,
            to,
        });
        slides
            .filter(|slide| slide.tile != 0)
            .fold(all_on_first_cell, Self::after)
    }

    #[inline]
    fn after(self, slide: Slide) -> Self {
        let change = slide.from ^ slide.to;
        Self {
            direct: self.direct ^ ((change as u64) << SHIFTS[slide.tile]),
            mirrored: self.mirrored ^ ((mirror(change) as u64) << MIRRORED_SHIFTS[slide.tile]),
        }
    }
}

/// The puzzle under this bound. It holds the tables one after another.
pub(super) struct Patterns(Box<[u8; ENTRIES]>);

impl Patterns {
    /// The tables, loaded or built on first need.
    pub(super) fn shared(store: &dyn TableStore) -> &'static Self {
        SHARED.get_or_init(|| {
            let description = format!("fifteen, layout 1, groups {GROUPS:?}");
            let bytes = store.table(&description, &|tell| {
                let mut bytes = vec![0; ENTRIES];
                table::fill_all(GROUPS.into_iter().zip(bytes.chunks_mut(LARGE)), tell);
                bytes
            });
            let tables = bytes.try_into().ok();
            Self(tables.expect("the store gives back what was built"))
        })
    }

    /// The tables, if they are in memory already.
    pub(super) fn at_hand() -> Option<&'static Self> {
        SHARED.get()
    }

    pub(super) fn start(board: Board) -> Position<Placement> {
        Position::new(board, Placement::of(board))
    }

    #[inline]
    fn sum(&self, cells: u64) -> u32 {
        let entry = |group: usize, entries: usize| {
            let index = (cells >> (group as u32 * LARGE.ilog2())) as usize % entries;
            u32::from(self.0[group * LARGE + index])
        };
        entry(0, LARGE) + entry(1, LARGE) + entry(2, SMALL)
    }
}

impl Space for Patterns {
    type State = Position<Placement>;

    #[inline]
    fn successors(&self, at: Self::State) -> impl Iterator<Item = Self::State> {
        at.successors(&NEIGHBOURS, Placement::after)
    }

    #[inline]
    fn bound(&self, at: Self::State) -> Option<u32> {
        let Placement { direct, mirrored } = at.summary;
        Some(self.sum(direct).max(self.sum(mirrored)))
    }

    #[inline]
    fn is_goal(&self, at: Self::State) -> bool {
        at.board == Board::GOAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_is_in_exactly_one_group() {
        let mut tiles = GROUPS.concat();
        tiles.sort_unstable();
        assert!(tiles.into_iter().eq(1..CELLS));
    }

    #[test]
    fn the_mirror_keeps_the_goal_and_exchanges_its_two_moves() {
        let goal = Placement::of(Board::GOAL);
        assert_eq!(goal.direct, goal.mirrored);
        let moved: Vec<Placement> = Board::GOAL.moves().map(Placement::of).collect();
        assert_eq!(moved[0].direct, moved[1].mirrored);
        assert_eq!(moved[1].direct, moved[0].mirrored);
    }
}
