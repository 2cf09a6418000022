//! Builds a random grid whose shortest route has a given length.
//!
//! A route is planted first. It runs sideways only in every other row, so that it never touches
//! itself. Enemies are scattered around it, and more are added wherever a short cut remains.

use std::collections::VecDeque;

use super::grid::{Cell, Direction, Grid};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl Size {
    /// The rows in which a shortest route can run sideways: not the top or bottom one, and not
    /// two that touch.
    fn lanes(self) -> usize {
        (self.rows - 1) / 2
    }

    /// The least length that a shortest route can have.
    pub(super) fn least(self) -> u32 {
        self.rows as u32 - 1
    }

    /// The greatest: that of a snake from side to side.
    pub(super) fn most(self) -> u32 {
        self.least() + (self.lanes() * (self.cols - 1)) as u32
    }
}

/// Whether other routes may be as short as the planted one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Kept,
    Blocked,
}

/// A grid whose shortest route is `shortest`, which must be within the size's range.
pub(super) fn plant(
    size: Size,
    shortest: Distance,
    density: f64,
    ties: Ties,
    dice: &mut Dice,
) -> Grid {
    let scattered = (0..size.rows * size.cols).map(|_| u8::from(dice.chance(density)));
    let mut grid = Grid::new(size.cols, scattered.collect());
    let (route, moves) = match shortest {
        Distance::Moves(moves) => (route(size, moves, dice), moves),
        Distance::Unsolvable => (Vec::new(), u32::MAX),
    };
    for &cell in &route {
        grid.set_free(cell, true);
    }
    block_short_cuts(&mut grid, &route, moves, ties);
    grid
}

fn route(size: Size, moves: u32, dice: &mut Dice) -> Vec<Cell> {
    let last = size.cols - 1;
    // The most sideways moves that `lanes` more lanes have room for, starting at `col`.
    let room = |col: usize, lanes: usize| match lanes {
        0 => 0,
        _ => col.max(last - col) + (lanes - 1) * last,
    };
    let mut sideways = (moves - size.least()) as usize;
    let mut lanes = size.lanes();
    let first_lane = 1 + dice.below(size.rows - 2 * lanes);
    let mut col = dice.pick((0..=last).filter(|&col| room(col, lanes) >= sideways));
    let mut route = Vec::new();
    for row in 0..size.rows {
        route.push(Cell::new(row, col));
        if lanes == 0 || row < first_lane || (row - first_lane) % 2 == 1 {
            continue;
        }
        lanes -= 1;
        let leaves_room = |&to: &usize| {
            let left = sideways.checked_sub(col.abs_diff(to));
            left.is_some_and(|left| left <= room(to, lanes))
        };
        let to = dice.pick((0..=last).filter(leaves_room));
        sideways -= col.abs_diff(to);
        while col != to {
            col = if col < to { col + 1 } else { col - 1 };
            route.push(Cell::new(row, col));
        }
    }
    route
}

/// Spreads from the top row, and puts an enemy on each cell that would reach the route, or the
/// bottom row, sooner than the route does.
fn block_short_cuts(grid: &mut Grid, route: &[Cell], length: u32, ties: Ties) {
    let mut due = vec![None; grid.area()];
    for (moves, &cell) in (0..).zip(route) {
        due[grid.index(cell)] = Some(moves);
    }
    let mut seen = vec![false; grid.area()];
    let mut queue: VecDeque<(Cell, u32)> = grid.starts().map(|cell| (cell, 0)).collect();
    while let Some((cell, moves)) = queue.pop_front() {
        if !grid.is_free(cell) || std::mem::replace(&mut seen[grid.index(cell)], true) {
            continue;
        }
        let onwards = Direction::LEGAL.map(|way| grid.neighbour(cell, way));
        let onwards = onwards.into_iter().flatten();
        let is_rival = ties == Ties::Blocked && due[grid.index(cell)].is_none();
        let beats = |due: u32, arrival: u32| arrival < due || (is_rival && arrival == due);
        let cuts_in = |next| due[grid.index(next)].is_some_and(|due| beats(due, moves + 1));
        if grid.is_bottom(cell) {
            grid.set_free(cell, !beats(length, moves));
        } else if onwards.clone().any(cuts_in) {
            grid.set_free(cell, false);
        } else {
            queue.extend(onwards.map(|next| (next, moves + 1)));
        }
    }
}
