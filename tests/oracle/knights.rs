//! `knights`, by BFS from the goal.

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) type Board = [u8; 25];

pub(crate) const GOAL: Board = *b"111110111100*110000100000";

/// A knight's moves, as rows down and columns right.
pub(crate) const JUMPS: [(isize, isize); 8] = [
    (1, 2),
    (2, 1),
    (-1, 2),
    (-2, 1),
    (1, -2),
    (2, -1),
    (-1, -2),
    (-2, -1),
];

/// To one move past the limit.
pub(crate) static DISTANCES: LazyLock<HashMap<Board, i32>> =
    LazyLock::new(|| super::bfs([GOAL], 16, moves));

pub(crate) fn moves(board: Board) -> Vec<Board> {
    super::swaps(board, b'*', &JUMPS)
}

pub(crate) fn answer(board: Board) -> i32 {
    DISTANCES
        .get(&board)
        .copied()
        .filter(|&moves| moves <= 15)
        .unwrap_or(-1)
}
