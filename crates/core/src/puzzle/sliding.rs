//! What `eight` and `fifteen` share: which cells are neighbours, and the search that fills an
//! additive pattern table.
//!
//! A group's table holds the fewest moves of its own tiles that bring them home. Other tiles move
//! for free, so the blank roams at no cost within a *region*: the connected cells that the group
//! leaves open.

use super::bits::bits;

/// A board of `SIDE` by `SIDE` cells. A set of cells has a bit for each.
pub(super) struct Square<const SIDE: usize>;

/// Where a group's tiles are, and where the blank can be.
#[derive(Clone, Copy)]
pub(super) struct GroupState {
    /// The cell of each tile, four bits each, with the first tile lowest.
    pub(super) placement: u32,
    pub(super) region: u16,
}

impl GroupState {
    #[inline]
    pub(super) fn cell_of(self, nth: usize) -> usize {
        (self.placement >> (4 * nth)) as usize & 0xf
    }
}

impl<const SIDE: usize> Square<SIDE> {
    const ALL: u16 = u16::MAX >> (16 - SIDE * SIDE);
    const FIRST_COLUMN: u16 = Self::ALL / ((1 << SIDE) - 1);

    /// For each cell, the cells beside it.
    pub(super) const NEIGHBOURS: [u16; 16] = {
        let mut table = [0; 16];
        let mut cell = 0;
        while cell < SIDE * SIDE {
            table[cell] = Self::beside(1 << cell);
            cell += 1;
        }
        table
    };

    /// The cells beside any of `cells`.
    #[inline]
    const fn beside(cells: u16) -> u16 {
        let sideways = ((cells << 1) & !Self::FIRST_COLUMN) | ((cells & !Self::FIRST_COLUMN) >> 1);
        (sideways | (cells << SIDE) | (cells >> SIDE)) & Self::ALL
    }

    /// The `open` cells that the blank can reach from `cell`.
    #[inline]
    fn region_of(cell: usize, open: u16) -> u16 {
        let mut region: u16 = 1 << cell;
        loop {
            let grown = region | (Self::beside(region) & open);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// A breadth-first search from the goal, in which a group's tiles are on `homes`. `reached` gets
    /// each state once, with its fewest moves, and with whether its placement is new.
    pub(super) fn search_from_goal(
        homes: &[usize],
        blank: usize,
        mut reached: impl FnMut(GroupState, u8, bool),
    ) {
        let tiles = 0..homes.len();
        let placement = homes
            .iter()
            .rfold(0u32, |cells, &cell| (cells << 4) | cell as u32);
        let open = homes
            .iter()
            .fold(Self::ALL, |open, cell| open & !(1 << cell));
        let goal = GroupState {
            placement,
            region: Self::region_of(blank, open),
        };
        // For each placement, the cells on which the blank has been.
        let mut seen = vec![0u16; 1 << (4 * homes.len())];
        seen[placement as usize] = goal.region;
        reached(goal, 0, true);
        let (mut layer, mut moves) = (vec![goal], 0u8);
        while !layer.is_empty() {
            moves += 1;
            for state in std::mem::take(&mut layer) {
                let open = tiles
                    .clone()
                    .fold(Self::ALL, |open, nth| open & !(1 << state.cell_of(nth)));
                for nth in tiles.clone() {
                    let from = state.cell_of(nth);
                    for to in bits((Self::NEIGHBOURS[from] & state.region).into()) {
                        let placement = state.placement ^ (((from ^ to) as u32) << (4 * nth));
                        let blanks = &mut seen[placement as usize];
                        if *blanks & (1 << from) == 0 {
                            let region = Self::region_of(from, open ^ (1 << from) ^ (1 << to));
                            let next = GroupState { placement, region };
                            reached(next, moves, *blanks == 0);
                            *blanks |= region;
                            layer.push(next);
                        }
                    }
                }
            }
        }
    }
}
