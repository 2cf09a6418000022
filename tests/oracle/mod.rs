//! Plain solvers that share no code with the product, to check it against.

// The tests, the benchmarks and the test programs each use a part.
#![allow(dead_code)]

pub(crate) mod eight;
pub(crate) mod four;
pub(crate) mod knights;
pub(crate) mod soldier;

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// The distance to each state that is at most `limit` moves from one of `sources`.
pub(crate) fn bfs<S: Copy + Eq + Hash>(
    sources: impl IntoIterator<Item = S>,
    limit: i32,
    neighbours: impl Fn(S) -> Vec<S>,
) -> HashMap<S, i32> {
    let mut queue: VecDeque<S> = sources.into_iter().collect();
    let mut distances: HashMap<S, i32> = queue.iter().map(|&source| (source, 0)).collect();
    while let Some(state) = queue.pop_front().filter(|state| distances[state] < limit) {
        let distance = distances[&state] + 1;
        for next in neighbours(state) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

/// The boards that come from swapping `blank` with a cell at one of the `offsets`.
fn swaps<const N: usize>(board: [u8; N], blank: u8, offsets: &[(isize, isize)]) -> Vec<[u8; N]> {
    let side = N.isqrt();
    let at = board.iter().position(|&cell| cell == blank).unwrap();
    let swap = |&(down, right): &(isize, isize)| {
        let row = (at / side)
            .checked_add_signed(down)
            .filter(|&row| row < side)?;
        let col = (at % side)
            .checked_add_signed(right)
            .filter(|&col| col < side)?;
        let mut next = board;
        next.swap(at, row * side + col);
        Some(next)
    };
    offsets.iter().filter_map(swap).collect()
}

/// The last `N` characters of `text` that are not white space.
pub(crate) fn board<const N: usize>(text: &str) -> [u8; N] {
    let cells: Vec<u8> = text.bytes().filter(|b| !b.is_ascii_whitespace()).collect();
    cells[cells.len() - N..].try_into().unwrap()
}

/// A file of square boards, row by row.
pub(crate) fn file<'a, const N: usize>(boards: impl IntoIterator<Item = &'a [u8; N]>) -> String {
    let rows = boards.into_iter().flat_map(|board| board.chunks(N.isqrt()));
    rows.flat_map(|row| [str::from_utf8(row).unwrap(), "\n"])
        .collect()
}
