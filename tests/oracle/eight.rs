//! `eight`, by BFS from the goal.

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) type Board = [u8; 9];

pub(crate) const GOAL: Board = *b"123804765";

pub(crate) static DISTANCES: LazyLock<HashMap<Board, i32>> =
    LazyLock::new(|| super::bfs([GOAL], i32::MAX, moves));

pub(crate) fn moves(board: Board) -> Vec<Board> {
    super::swaps(board, b'0', &[(0, 1), (0, -1), (1, 0), (-1, 0)])
}

pub(crate) fn answer(board: Board) -> i32 {
    DISTANCES.get(&board).copied().unwrap_or(-1)
}
