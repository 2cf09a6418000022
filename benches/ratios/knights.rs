//! `knights` beside the usual contest solution.

use std::collections::HashSet;
use std::process::Command;
use std::{env, fs, io};

use crate::measure::{faster, from_file, gridjudge, peak_memory, race, row, scaling};
use crate::oracle;
use crate::oracle::knights::{Board, GOAL, moves};

/// Makes this benchmark act as the baseline program.
pub(crate) const BASELINE_FLAG: &str = "--knights-baseline";

pub(crate) fn run() {
    let text = oracle::file(&boards());
    fs::write("boards.in", &text).unwrap();
    let (mut our_answers, mut their_answers) = (String::new(), String::new());
    let mut baseline = Command::new(env::current_exe().unwrap());
    baseline.arg(BASELINE_FLAG);
    let [ours, theirs] = race(
        5,
        [
            &mut || our_answers = gridjudge("solve boards.in -j 1"),
            &mut || their_answers = from_file(&mut baseline, "boards.in"),
        ],
    );
    assert_eq!(our_answers, their_answers);
    let result = format!(
        "{}, {} MiB",
        faster(ours, theirs),
        peak_memory("solve boards.in -j 1")
    );
    let against = ("IDA* on misplaced knights", theirs);
    row(
        "`knights`: 2,000 boards, one thread, whole process",
        ours,
        Some(against),
        &result,
    );
    scaling("knights", &text);
}

/// The ends of random walks of 10 to 24 moves from the goal, none of which repeats a board.
fn boards() -> Vec<Board> {
    let mut random = 2449u64;
    let walk = |length: usize| {
        let (mut board, mut seen) = (GOAL, HashSet::from([GOAL]));
        for _ in 0..length {
            let fresh: Vec<Board> = moves(board)
                .into_iter()
                .filter(|next| !seen.contains(next))
                .collect();
            random = random
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            board = *fresh.get((random >> 33) as usize % fresh.len().max(1))?;
            seen.insert(board);
        }
        Some(board)
    };
    (10..=24).cycle().filter_map(walk).take(2000).collect()
}

/// Reads boards from standard input, and answers each by IDA* that never undoes a move.
pub(crate) fn baseline() {
    let cells: Vec<u8> = io::read_to_string(io::stdin())
        .unwrap()
        .bytes()
        .filter(|&b| b != b'\n')
        .collect();
    for board in cells.chunks(25) {
        let mut board: Board = board.try_into().unwrap();
        let blank = board.iter().position(|&cell| cell == b'*').unwrap();
        let answer = (0..=15).find(|&limit| reaches_goal(&mut board, blank, blank, limit));
        println!("{}", answer.map_or(-1, |moves| moves as i32));
    }
}

fn reaches_goal(board: &mut Board, blank: usize, previous: usize, left: usize) -> bool {
    let misplaced = board
        .iter()
        .zip(GOAL)
        .filter(|&(&cell, goal)| cell != b'*' && cell != goal)
        .count();
    if misplaced == 0 || misplaced > left {
        return misplaced == 0;
    }
    for (down, right) in [
        (1, 2),
        (2, 1),
        (-1, 2),
        (-2, 1),
        (1, -2),
        (2, -1),
        (-1, -2),
        (-2, -1),
    ] {
        let (row, col) = (
            (blank / 5).wrapping_add_signed(down),
            (blank % 5).wrapping_add_signed(right),
        );
        if row < 5 && col < 5 && row * 5 + col != previous {
            board.swap(blank, row * 5 + col);
            let found = reaches_goal(board, row * 5 + col, blank, left - 1);
            board.swap(blank, row * 5 + col);
            if found {
                return true;
            }
        }
    }
    false
}
