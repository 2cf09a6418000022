//! The bound for `eight`: two additive pattern tables.
//!
//! The tiles form two groups, 1–4 and 5–8. A group's table holds the fewest moves *of its own
//! tiles* that bring them home, from each placement of them and the blank, when the other tiles
//! move for free. Each real move shifts a tile of exactly one group, so the two entries add up to
//! at most the true distance.

use std::sync::OnceLock;

use super::{Eight, GOAL};
use crate::puzzle::bits::bits;
use crate::puzzle::sliding::Square;

/// A group's index is a number in base 9: the blank's cell, then the cell of each of its tiles.
const WEIGHTS: [u16; 4] = [9, 81, 729, 6561];
const ENTRIES: usize = 9usize.pow(5);

/// Where the tiles of each group are: its index, less the blank's digit.
#[derive(Clone, Copy)]
pub(super) struct Placement([u16; 2]);

impl Placement {
    pub(super) fn of(board: Eight) -> Self {
        let place = |placement: Self, tile| placement.slide(tile, 0, board.cell_of(tile));
        (1..=8).fold(Self([0; 2]), place)
    }

    #[inline]
    pub(super) fn slide(self, tile: u8, from: usize, to: usize) -> Self {
        let weight = WEIGHTS[usize::from(tile - 1) % 4];
        let moved = |index: u16| index - weight * from as u16 + weight * to as u16;
        let [low, high] = self.0;
        Self(if tile <= 4 {
            [moved(low), high]
        } else {
            [low, moved(high)]
        })
    }
}

pub(super) struct Patterns([Vec<u8>; 2]);

impl Patterns {
    /// The tables, built on first need. The build is serial: workers that wait for it could
    /// otherwise deadlock it.
    pub(super) fn shared() -> &'static Self {
        static SHARED: OnceLock<Patterns> = OnceLock::new();
        SHARED.get_or_init(|| Self([[1, 2, 3, 4], [5, 6, 7, 8]].map(table)))
    }

    #[inline]
    pub(super) fn bound(&self, placement: Placement, blank: usize) -> u32 {
        let entry = |group: usize| self.0[group][usize::from(placement.0[group]) + blank];
        u32::from(entry(0)) + u32::from(entry(1))
    }
}

fn table(group: [u8; 4]) -> Vec<u8> {
    let mut table = vec![u8::MAX; ENTRIES];
    let homes = group.map(|tile| GOAL.cell_of(tile));
    Square::<3>::search_from_goal(&homes, GOAL.cell_of(0), |state, moves, _| {
        let index: usize = (0..4)
            .map(|nth| usize::from(WEIGHTS[nth]) * state.cell_of(nth))
            .sum();
        bits(state.region.into()).for_each(|blank| table[index + blank] = moves);
    });
    table
}
