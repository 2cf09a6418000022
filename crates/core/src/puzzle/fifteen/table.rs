//! Builds the pattern tables, side by side.

use std::sync::Mutex;
use std::thread;

use super::board::{CELLS, SIDE, home};
use crate::puzzle::sliding::Square;

/// Progress is told after this many entries.
const STEP: usize = 1 << 16;

/// Fills the table of each group on a thread of its own, and tells what share of all is done.
pub(super) fn fill_all<'group, 'table>(
    tables: impl Iterator<Item = (&'group [usize], &'table mut [u8])>,
    tell: &(dyn Fn(f64) + Sync),
) {
    let tables: Vec<_> = tables.collect();
    let placements = |tiles: usize| (CELLS - tiles + 1..=CELLS).product::<usize>();
    let total: usize = tables
        .iter()
        .map(|(group, _)| placements(group.len()))
        .sum();
    let done = Mutex::new(0usize);
    // The lock is held while telling, so that the share never goes back.
    let advance = &|filled: usize| {
        if let Ok(mut done) = done.lock() {
            *done += filled;
            tell(*done as f64 / total as f64);
        }
    };
    thread::scope(|scope| {
        for (group, table) in tables {
            scope.spawn(move || fill(group, table, advance));
        }
    });
}

/// Gives each placement of `group` its fewest moves. `advance` is told how many more have them.
fn fill(group: &[usize], table: &mut [u8], advance: &impl Fn(usize)) {
    let homes: Vec<usize> = group.iter().map(|&tile| home(tile)).collect();
    let mut filled = 0;
    Square::<SIDE>::search_from_goal(&homes, home(0), |state, moves, is_new| {
        if is_new {
            table[state.placement as usize] = moves;
            filled += 1;
            if filled == STEP {
                advance(std::mem::take(&mut filled));
            }
        }
    });
    advance(filled);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::boards::layers;
    use crate::puzzle::fifteen::board::Board;

    #[test]
    fn the_tables_of_small_groups_add_up_to_at_most_the_true_distance() {
        let groups = [[1, 2, 3], [4, 7, 8], [5, 6, 9], [10, 13, 14], [11, 12, 15]];
        let mut tables = vec![vec![0; CELLS.pow(3)]; groups.len()];
        let work = groups.iter().zip(&mut tables);
        let work = work.map(|(group, table)| (group.as_slice(), table.as_mut_slice()));
        fill_all(work, &|share| assert!((0.0..=1.0).contains(&share)));
        for (distance, layer) in (0u8..15).zip(layers(Board::GOAL, Board::moves)) {
            let bound = |board: Board| -> u8 {
                let cell = |tile: usize| (0..CELLS).find(|&cell| board.tile(cell) == tile).unwrap();
                let entry = |(group, table): (&[usize; 3], &Vec<u8>)| {
                    table[group
                        .iter()
                        .rfold(0usize, |all, &tile| all * CELLS + cell(tile))]
                };
                groups.iter().zip(&tables).map(entry).sum()
            };
            assert_eq!(layer.into_iter().map(bound).max(), Some(distance));
        }
    }
}
