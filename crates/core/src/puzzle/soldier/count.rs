//! Counts routes exactly, by dynamic programming from row to row, without listing them.
//!
//! A route crosses a row by entering at one cell, running straight to the right or left, and
//! leaving downwards. It always makes `rows - 1` moves down, so a limit comes down to its *slack*:
//! the sideways moves that it leaves.

use std::ops::Range;
use std::time::Duration;

use num_bigint::BigUint;

use super::DepthLimit;
use super::grid::Grid;
use super::routes::fewest_moves;
use crate::puzzle::Oversized;

/// The longest that a count may take, by [`estimate`].
const BUDGET: Duration = Duration::from_secs(60);

pub(super) fn count(grid: &Grid, limit: DepthLimit) -> Result<BigUint, Oversized> {
    let Some(limit) = effective_limit(grid, limit) else {
        let add = |sum: &mut BigUint, ways: &BigUint, times: u32| match times {
            1 => *sum += ways,
            _ => *sum += ways * times,
        };
        return Ok(unlimited(grid, BigUint::from(1u8), add));
    };
    if fewest_moves(grid) > Some(limit) {
        return Ok(BigUint::ZERO);
    }
    let slack = limit as usize + 1 - grid.rows();
    if estimate(grid, slack) > BUDGET {
        return Err(Oversized::Count);
    }
    Ok(within_slack(grid, slack))
}

/// The limit, unless no route exceeds it.
pub(super) fn effective_limit(grid: &Grid, limit: DepthLimit) -> Option<u32> {
    limit.moves().filter(|&limit| Some(limit) < longest(grid))
}

/// One route waits to enter each cell of the top row.
fn at_the_top(grid: &Grid) -> Vec<BigUint> {
    vec![BigUint::from(1u8); grid.cols()]
}

fn arrivals(grid: &Grid, entering: &[BigUint]) -> BigUint {
    let bottom = grid.free_in(grid.rows() - 1).zip(entering);
    bottom.filter(|&(free, _)| free).map(|(_, ways)| ways).sum()
}

/// Counts with no limit, in any kind of number. `add` adds a multiple of one number to another.
///
/// A route may leave a stretch of free cells anywhere, wherever it entered, so the same number of
/// routes leaves each cell of a stretch.
pub(super) fn unlimited<N: Default>(grid: &Grid, one: N, add: impl Fn(&mut N, &N, u32)) -> N {
    let mut above: Vec<(Range<usize>, N)> = vec![(0..grid.cols(), one)];
    for row in 0..grid.rows() {
        let mut passed = 0usize;
        let enter = |stretch: Range<usize>| {
            let ends_before = |(cols, _): &&(Range<usize>, N)| cols.end <= stretch.start;
            passed += above[passed..].iter().take_while(ends_before).count();
            let mut entering = N::default();
            let onwards = above[passed..].iter();
            for (cols, ways) in onwards.take_while(|(cols, _)| cols.start < stretch.end) {
                let shared = cols.end.min(stretch.end) - cols.start.max(stretch.start);
                add(&mut entering, ways, shared as u32);
            }
            (stretch, entering)
        };
        above = grid.stretches(row).map(enter).collect();
    }
    let mut routes = N::default();
    for (_, arriving) in &above {
        add(&mut routes, arriving, 1);
    }
    routes
}

/// The moves of the longest route. A limit of that or more is no limit.
fn longest(grid: &Grid) -> Option<u32> {
    let mut entering = vec![Some(0); grid.cols()];
    let plus_one = |moves: Option<u32>| moves.map(|moves| moves + 1);
    for row in 0..grid.rows() - 1 {
        let mut leaving = vec![None; grid.cols()];
        let mut run = |so_far: Option<u32>, (col, free): (usize, bool)| {
            let here = plus_one(so_far).max(entering[col]).filter(|_| free);
            leaving[col] = leaving[col].max(plus_one(here));
            here
        };
        grid.free_in(row).enumerate().fold(None, &mut run);
        grid.free_in(row).enumerate().rfold(None, &mut run);
        entering = leaving;
    }
    let bottom = grid.free_in(grid.rows() - 1).zip(entering);
    bottom
        .filter_map(|(free, moves)| moves.filter(|_| free))
        .max()
}

/// The time for a count, from the grid's size and the slack alone, so that every machine refuses
/// the same grids. The two costs were measured on open grids, on one core of an AMD EPYC.
fn estimate(grid: &Grid, slack: usize) -> Duration {
    const NANOS_PER_STEP: u64 = 30;
    const BITS_PER_NANO: u64 = 16;
    let bits = |n: usize| u64::from(n.ilog2() + 1);
    let (rows, turns) = (grid.rows(), slack.min(grid.rows()));
    // A route is told by the rows in which it turns, and by how far it goes in each.
    let bits_per_turn = bits(grid.cols()).min(bits(rows.max(slack) / turns.max(1)) + 2);
    let nanos = NANOS_PER_STEP + turns as u64 * bits_per_turn / BITS_PER_NANO;
    Duration::from_nanos(grid.area() as u64 * (slack as u64 + 1) * nanos)
}

/// Each step takes the routes that enter one row after exactly so many sideways moves. It needs
/// only the step for the row above and the step for one sideways move less, so either loop can be
/// the outer one: the choice is the one that keeps fewer numbers.
fn within_slack(grid: &Grid, slack: usize) -> BigUint {
    let rows = 0..grid.rows() - 1;
    let none = vec![BigUint::ZERO; grid.cols()];
    let from_above = |sideways| {
        if sideways == 0 {
            at_the_top(grid)
        } else {
            none.clone()
        }
    };
    let no_runs = Runs {
        right: none.clone(),
        left: none.clone(),
    };
    if slack < 2 * rows.len() {
        let mut by_sideways: Vec<_> = (0..=slack).map(from_above).collect();
        for row in rows {
            let mut runs = no_runs.clone();
            by_sideways
                .iter_mut()
                .for_each(|ways| runs.step(grid, row, ways));
        }
        return by_sideways.iter().map(|ways| arrivals(grid, ways)).sum();
    }
    let mut by_row = vec![no_runs; rows.len()];
    let arriving = |sideways| {
        let mut ways = from_above(sideways);
        rows.clone()
            .for_each(|row| by_row[row].step(grid, row, &mut ways));
        arrivals(grid, &ways)
    };
    (0..=slack).map(arriving).sum()
}

/// For each cell of a row, the routes in it that may go on to the right, and to the left.
#[derive(Clone)]
struct Runs {
    right: Vec<BigUint>,
    left: Vec<BigUint>,
}

impl Runs {
    /// Moves every run on by one cell, and lets `ways` enter. They become the ways that leave.
    fn step(&mut self, grid: &Grid, row: usize, ways: &mut [BigUint]) {
        let clear = |number: &mut BigUint| number.assign_from_slice(&[]);
        clear(&mut self.left[0]);
        self.left.rotate_left(1);
        self.right.rotate_right(1);
        clear(&mut self.right[0]);

        let mut leaving = BigUint::ZERO;
        let runs = self.right.iter_mut().zip(&mut self.left);
        for ((free, ways), (right, left)) in grid.free_in(row).zip(ways).zip(runs) {
            if free {
                *right += &*ways;
                leaving.clone_from(right);
                leaving += &*left;
                *left += &*ways;
                std::mem::swap(ways, &mut leaving);
            } else {
                [ways, right, left].into_iter().for_each(clear);
            }
        }
    }
}
