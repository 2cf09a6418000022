//! The soldier's moves as a search space.
//!
//! He never moves up, so the only way back onto his route is to turn round within a row. His cell
//! and his heading therefore say all that matters about the route so far, and no visited set is
//! needed.
//!
//! # The bound
//!
//! It is the true distance to the bottom row from each cell and heading, worked out from the
//! bottom up. Every branch that the search enters thus ends in a route, and listing costs what its
//! output costs.

use super::grid::{Cell, Direction, Grid};
use crate::puzzle::bits::bits;
use crate::search::Space;

const DEAD: u32 = u32::MAX;

/// A cell, and the move that entered it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) cell: Cell,
    pub(super) heading: Direction,
}

impl Step {
    pub(super) fn start(cell: Cell) -> Self {
        let heading = Direction::Down;
        Self { cell, heading }
    }
}

/// The fewest moves from one cell to the bottom row, for a soldier who may not turn round.
#[derive(Clone, Copy)]
struct ToBottom {
    heading_right: u32,
    heading_left: u32,
}

impl ToBottom {
    const NEVER: Self = Self {
        heading_right: DEAD,
        heading_left: DEAD,
    };

    fn heading(self, direction: Direction) -> u32 {
        match direction {
            Direction::Right => self.heading_right,
            Direction::Left => self.heading_left,
            Direction::Down | Direction::Up => self.heading_right.min(self.heading_left),
        }
    }
}

pub(super) struct Routes<'a> {
    grid: &'a Grid,
    distances: Vec<ToBottom>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        let mut distances = vec![ToBottom::NEVER; grid.area()];
        let mut downwards = vec![0; grid.cols()];
        for (row, cells) in distances.chunks_mut(grid.cols()).enumerate().rev() {
            measure_row(grid, row, cells, &mut downwards);
        }
        Self { grid, distances }
    }
}

/// The length of the shortest route, whatever the limit. This keeps only one row in memory.
pub(super) fn fewest_moves(grid: &Grid) -> Option<u32> {
    let mut cells = vec![ToBottom::NEVER; grid.cols()];
    let mut downwards = vec![0; grid.cols()];
    for row in (0..grid.rows()).rev() {
        measure_row(grid, row, &mut cells, &mut downwards);
    }
    let from_the_top = cells.iter().map(|cell| cell.heading(Direction::Down));
    from_the_top.min().filter(|&moves| moves != DEAD)
}

/// Fills in the `cells` of `row`. `downwards` holds the fewest moves from each of them for a
/// soldier who leaves it downwards, and is left holding the same for the row above.
fn measure_row(grid: &Grid, row: usize, cells: &mut [ToBottom], downwards: &mut [u32]) {
    let onwards = |beside: u32, free, down: u32| match free {
        true => down.min(beside.saturating_add(1)),
        false => DEAD,
    };
    let mut beside = DEAD;
    for (col, free) in grid.free_in(row).enumerate().rev() {
        beside = onwards(beside, free, downwards[col]);
        cells[col].heading_right = beside;
    }
    beside = DEAD;
    for (col, free) in grid.free_in(row).enumerate() {
        beside = onwards(beside, free, downwards[col]);
        cells[col].heading_left = beside;
        downwards[col] = cells[col].heading(Direction::Down).saturating_add(1);
    }
}

impl Space for Routes<'_> {
    type State = Step;

    /// Moves into an enemy are among these: the bound knows them as dead. The search keeps one of
    /// these iterators for each move of a route, so it is small, and borrows nothing.
    fn successors(&self, Step { cell, heading }: Step) -> impl Iterator<Item = Step> {
        let (row, col) = (cell.row(), cell.col());
        let right = heading != Direction::Left && col + 1 < self.grid.cols();
        let left = heading != Direction::Right && col > 0;
        let down = row + 1 < self.grid.rows();
        bits(u32::from(right) | u32::from(left) << 1 | u32::from(down) << 2).map(move |way| {
            let heading = Direction::LEGAL[way];
            Step {
                cell: cell.step(heading),
                heading,
            }
        })
    }

    fn bound(&self, step: Step) -> Option<u32> {
        let moves = self.distances[self.grid.index(step.cell)].heading(step.heading);
        (moves != DEAD).then_some(moves)
    }

    fn is_goal(&self, step: Step) -> bool {
        self.grid.is_bottom(step.cell)
    }
}
