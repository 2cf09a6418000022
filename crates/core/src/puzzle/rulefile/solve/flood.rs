//! A breadth-first search from the start, for boards from which few others can be reached.

use rustc_hash::FxHashSet;

use super::Found;
use super::move_table::MoveTable;
use super::packed::Packed;
use super::table::Extent;
use crate::puzzle::Oversized;
use crate::puzzle::rulefile::moves::MoveId;

struct Visit<const W: usize> {
    state: Packed<W>,
    depth: u32,
    /// The index of the visit that this came from, and the move from there.
    parent: usize,
    last: MoveId,
}

/// Positions are met in the order of their first shortest paths, so the first goal has the first
/// shortest solution.
pub(super) fn flood<const W: usize>(
    moves: &MoveTable<W>,
    start: Packed<W>,
    is_goal: impl Fn(Packed<W>) -> bool,
    extent: Extent,
) -> Found {
    let mut seen = FxHashSet::from_iter([start]);
    let mut visits = vec![Visit {
        state: start,
        depth: 0,
        parent: 0,
        last: 0,
    }];
    let (mut index, mut nodes) = (0usize, 0u64);
    while let Some(&Visit { state, depth, .. }) = visits.get(index) {
        if is_goal(state) {
            let back = std::iter::successors(Some(&visits[index]), |it| Some(&visits[it.parent]));
            let mut path: Vec<MoveId> = back.take(depth as usize).map(|it| it.last).collect();
            path.reverse();
            return Ok(Some(path));
        }
        if visits.len() > extent.slots / 5 || nodes > extent.nodes {
            return Err(Oversized::Search);
        }
        if extent.radius != Some(depth) {
            for (last, state) in moves.onward(state) {
                nodes += 1;
                visits.extend(seen.insert(state).then_some(Visit {
                    state,
                    depth: depth + 1,
                    parent: index,
                    last,
                }));
            }
        }
        index += 1;
    }
    Ok(None)
}
