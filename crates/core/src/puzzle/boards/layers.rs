//! Breadth-first layers around a goal, for puzzles whose every move can be taken back.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pool;
use crate::puzzle::distance::Distance;

/// The boards 0, 1, 2, … moves away from `goal`, each layer in the order of discovery.
pub(in crate::puzzle) fn layers<B: Copy + Eq + Hash, Moves: Iterator<Item = B>>(
    goal: B,
    moves: impl Fn(B) -> Moves,
) -> impl Iterator<Item = Vec<B>> {
    let mut seen = FxHashSet::default();
    let mut layer = Vec::new();
    std::iter::from_fn(move || {
        let start = seen.is_empty().then_some(goal);
        let reached = start
            .into_iter()
            .chain(layer.iter().copied().flat_map(&moves));
        layer = reached.filter(|&board| seen.insert(board)).collect();
        (!layer.is_empty()).then(|| layer.clone())
    })
}

/// The number of each board's layer.
pub(in crate::puzzle) fn distances<B: Eq + Hash>(
    layers: impl Iterator<Item = Vec<B>>,
) -> FxHashMap<B, u32> {
    let mut table = FxHashMap::default();
    for (moves, layer) in (0..).zip(layers) {
        table.extend(layer.into_iter().map(|board| (board, moves)));
    }
    table
}

/// One pool for each layer.
pub(in crate::puzzle) fn by_layer<B>(
    layers: impl IntoIterator<Item = Vec<B>>,
) -> impl Iterator<Item = Pool<B>> {
    let answers = (0..).map(Distance::Moves);
    answers
        .zip(layers)
        .map(|(answer, boards)| Pool { answer, boards })
}
