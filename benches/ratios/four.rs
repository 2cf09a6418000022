//! `four`: the search beside `pathfinding`, and the whole process beside a peer.

use std::fs;
use std::process::Command;

use pathfinding::directed::idastar::idastar;

use crate::measure::{faster, from_file, gridjudge, peer, race, row, solver};
use crate::oracle::{self, four};

/// The peer gets every so many boards.
const SAMPLING: usize = 41;

/// The pieces of the colour to move, and of the other.
type State = (u16, u16);

pub(crate) fn run() {
    let boards = four::all();
    let text = oracle::file(&boards);
    let total: i32 = boards.iter().map(|&board| four::answer(board)).sum();

    let lacking = lacking();
    let pieces =
        |board: &four::Board, colour| (0..16).map(|i| u16::from(board[i] == colour) << i).sum();
    let states: Vec<State> = boards
        .iter()
        .map(|board| (pieces(board, b'B'), pieces(board, b'W')))
        .collect();
    let mut theirs = || {
        assert_eq!(
            states
                .iter()
                .map(|&state| by_pathfinding(state, &lacking))
                .sum::<i32>(),
            total
        )
    };
    let [ours, theirs] = race(7, [&mut solver(&text, 1), &mut theirs]);
    let against = ("`pathfinding::idastar`, same bound", theirs);
    row(
        "`four`: the search on all boards, one thread",
        ours,
        Some(against),
        &faster(ours, theirs),
    );

    let Some(peer) = peer("FOUR_PEER") else {
        return;
    };
    fs::write("all.in", text).unwrap();
    fs::write("sample.in", oracle::file(boards.iter().step_by(SAMPLING))).unwrap();
    let mut theirs = || {
        let answers = from_file(Command::new("sh").args(["-c", &peer]), "sample.in");
        assert_eq!(answers.lines().count(), boards.len().div_ceil(SAMPLING));
    };
    let [ours, theirs] = race(3, [&mut || _ = gridjudge("solve all.in"), &mut theirs]);
    let theirs = theirs * SAMPLING as u32;
    let against = ("the peer, scaled up from a sample", theirs);
    row(
        "`four`: `solve` on all boards, whole process",
        ours,
        Some(against),
        &faster(ours, theirs),
    );
}

/// The table behind gridjudge's bound: how many pieces a colour's best line lacks.
fn lacking() -> Vec<u8> {
    let lines = || {
        (0..4)
            .flat_map(|i| [0xf << (4 * i), 0x1111 << i])
            .chain([0x8421, 0x1248u16])
    };
    let least = |pieces: u16| {
        lines()
            .map(|line| (line & !pieces).count_ones() as u8)
            .min()
            .unwrap()
    };
    (0..=u16::MAX).map(least).collect()
}

/// `None` is a root whose two successors, at no cost, are the two colours starting.
fn by_pathfinding((black, white): State, lacking: &[u8]) -> i32 {
    let bound = |(mover, waiter): State| {
        let [mover, waiter] = [mover, waiter].map(|pieces| i32::from(lacking[usize::from(pieces)]));
        (2 * mover - 1).max(0).min(2 * waiter)
    };
    let successors = |node: &Option<State>| {
        let starts = node
            .is_none()
            .then_some([(Some((black, white)), 0), (Some((white, black)), 0)]);
        let (mover, waiter) = node.unwrap_or_default();
        let blanks = !(mover | waiter);
        let vertical = mover & blanks >> 4 | blanks & mover >> 4;
        let horizontal = (mover & blanks >> 1 | blanks & mover >> 1) & 0x7777;
        let mut slides = u32::from(horizontal) << 16 | u32::from(vertical);
        let moves = std::iter::from_fn(move || {
            let slide = (slides != 0).then(|| slides.trailing_zeros())?;
            slides &= slides - 1;
            let cells = if slide < 16 {
                0x11 << slide
            } else {
                0x3 << (slide - 16)
            };
            Some((Some((waiter, mover ^ cells)), 1))
        });
        starts.into_iter().flatten().chain(moves)
    };
    let at_root = bound((black, white)).min(bound((white, black)));
    let heuristic = |node: &Option<State>| node.map_or(at_root, bound);
    idastar(&None, successors, heuristic, |node| heuristic(node) == 0)
        .unwrap()
        .1
}
