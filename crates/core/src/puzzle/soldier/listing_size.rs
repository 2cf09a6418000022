//! Sees that a listing is too large before it is begun.
//!
//! A route through a large grid can have millions of cells, and the search needs hundreds of
//! megabytes to reach the end of one. Both tests here add up less than the true size, so they
//! never refuse a listing that would fit.

use super::routes::{Routes, Step};
use super::{AnswerKind, GridCase, count};
use crate::search::Space;
use crate::text::MAX_BYTES;

/// A listing for a smaller grid soon runs into its limits by itself.
const LARGE_AREA: usize = 1 << 20;

const MOST_BYTES: u64 = MAX_BYTES as u64;

/// Whether the limit hides no route, and there are too many. This keeps only one row in memory.
pub(super) fn has_too_many_routes(case: &GridCase) -> bool {
    let grid = &case.grid;
    if grid.area() < LARGE_AREA || count::effective_limit(grid, case.limit).is_some() {
        return false;
    }
    let add = |sum: &mut u64, ways: &u64, times: u32| {
        *sum = sum.saturating_add(ways.saturating_mul(u64::from(times)));
    };
    let routes = count::unlimited(grid, 1, add);
    routes.saturating_mul(least_bytes(case, grid.rows() as u64 - 1)) > MOST_BYTES
}

/// Whether the first route and those that branch off it are too much already. Each move that is
/// passed over, and that can reach the bottom within the limit, stands for a route of its own.
pub(super) fn has_too_many_branches(case: &GridCase, routes: &Routes) -> bool {
    if case.grid.area() < LARGE_AREA {
        return false;
    }
    let limit = case.limit.moves().map_or(u64::MAX, u64::from);
    let mut choices: Vec<Step> = case.grid.starts().map(Step::start).collect();
    let (mut moves, mut passed_over) = (0u64, 0u64);
    loop {
        let mut open = choices.iter().filter_map(|&step| {
            let length = moves + u64::from(routes.bound(step)?);
            (length <= limit).then(|| (step, least_bytes(case, length)))
        });
        let Some((first, bytes)) = open.next() else {
            return false;
        };
        passed_over += open.map(|(_, bytes)| bytes).sum::<u64>();
        if passed_over + bytes > MOST_BYTES {
            return true;
        }
        if routes.is_goal(first) {
            return false;
        }
        choices.clear();
        choices.extend(routes.successors(first));
        moves += 1;
    }
}

/// The least that a route of so many `moves` adds to the listing.
fn least_bytes(case: &GridCase, moves: u64) -> u64 {
    let is_drawn = case.kind == AnswerKind::Transcript;
    let picture = if is_drawn { 2 * case.grid.area() } else { 0 };
    picture as u64 + (moves + 1) * "<0,0> ".len() as u64
}
