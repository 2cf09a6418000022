//! `four`, `eight` and `knights` against a plain BFS.

use std::collections::HashSet;

use gridjudge::Settings;

use crate::oracle::{self, eight, four, knights};
use crate::support::answer;

/// Solves all boards as one file, and compares each answer with the oracle's.
fn assert_agrees<const N: usize>(boards: &[[u8; N]], right: fn([u8; N]) -> i32) -> Vec<i32> {
    let answers: Vec<i32> = answer(oracle::file(boards))
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(answers.len(), boards.len());
    for (board, &given) in boards.iter().zip(&answers) {
        assert_eq!(given, right(*board), "{}", board.escape_ascii());
    }
    answers
}

fn histogram(answers: impl IntoIterator<Item = i32>) -> [usize; 8] {
    let mut counts = [0; 8];
    answers
        .into_iter()
        .filter(|answer| (0..8).contains(answer))
        .for_each(|a| counts[a as usize] += 1);
    counts
}

/// The boards in the drawing of a solution.
fn frames<const N: usize>(board: &[u8; N]) -> Vec<[u8; N]> {
    let case = Settings::default().read_case(board).unwrap();
    case.drawing().split("\n\n").map(oracle::board).collect()
}

#[test]
fn the_published_samples_have_their_published_answers() {
    assert_eq!(answer("BWBO\nWBWB\nBWBW\nWBWO\n"), "5\n");
    assert_eq!(answer("283104765\n"), "4\n");
    let knights = "2 10110 01*11 10111 01001 00000 01011 110*1 01110 01010 00100";
    assert_eq!(answer(knights.replace(' ', "\n")), "7\n-1\n");
}

#[test]
fn four_agrees_with_a_backward_bfs_on_every_board() {
    let answers = assert_agrees(&four::all(), four::answer);
    assert_eq!(answers.len(), 411_840);
    assert_eq!(
        histogram(answers),
        [141_536, 104_256, 58_096, 74_512, 23_184, 9_248, 880, 128]
    );

    let classes: HashSet<_> = four::all().into_iter().map(four::class).collect();
    assert_eq!(
        histogram(classes.into_iter().map(four::answer)),
        [8_920, 6_567, 3_654, 4_717, 1_487, 605, 63, 9]
    );
}

#[test]
fn every_drawn_solution_of_four_replays_legally() {
    for board in four::all() {
        let frames = frames(&board);
        let alternates_from = |first: u8| {
            let turns = [first, four::other(first)].into_iter().cycle();
            frames
                .windows(2)
                .zip(turns)
                .all(|(pair, turn)| four::moves(pair[0], turn, "").contains(&pair[1]))
        };
        assert_eq!(
            (frames[0], frames.len() as i32),
            (board, four::answer(board) + 1)
        );
        assert!(
            alternates_from(b'B') || alternates_from(b'W'),
            "{}",
            board.escape_ascii()
        );
        assert!(four::is_won(frames.last().unwrap(), ""));
    }
}

#[test]
fn eight_agrees_with_a_bfs_on_every_position() {
    let solvable: Vec<eight::Board> = eight::DISTANCES.keys().copied().collect();
    let answers = assert_agrees(&solvable, eight::answer);
    assert_eq!(
        (answers.len(), answers.iter().sum::<i32>()),
        (181_440, 3_901_468)
    );
    assert_eq!(answers.iter().filter(|&&moves| moves == 30).count(), 148);

    let swap_two_tiles = |tile| {
        if tile == b'1' || tile == b'2' {
            tile ^ 3
        } else {
            tile
        }
    };
    let unsolvable: Vec<_> = solvable
        .iter()
        .map(|board| board.map(swap_two_tiles))
        .collect();
    assert_eq!(assert_agrees(&unsolvable, eight::answer), [-1; 181_440]);
}

/// Every board within 12 moves, and of each further layer about 4,000.
fn knights_boards() -> Vec<knights::Board> {
    let mut layers = vec![Vec::new(); 17];
    knights::DISTANCES
        .iter()
        .for_each(|(&board, &moves)| layers[moves as usize].push(board));
    let thinned = layers
        .into_iter()
        .enumerate()
        .flat_map(|(moves, mut layer)| {
            layer.sort_unstable();
            let step = if moves <= 12 { 1 } else { layer.len() / 4_000 };
            layer.into_iter().step_by(step)
        });
    thinned.collect()
}

#[test]
fn knights_agrees_with_a_bfs_up_to_and_just_past_the_limit() {
    let answers = assert_agrees(&knights_boards(), knights::answer);
    assert!(answers.contains(&15) && answers.contains(&-1));
    assert_eq!(histogram(answers), [1, 8, 14, 38, 148, 368, 1_001, 2_440]);
}

#[test]
fn drawn_solutions_of_eight_and_knights_replay_legally() {
    fn replay<const N: usize>(
        board: [u8; N],
        goal: [u8; N],
        length: i32,
        moves: fn([u8; N]) -> Vec<[u8; N]>,
    ) {
        let frames = frames(&board);
        assert_eq!((frames[0], frames.len() as i32), (board, length.max(0) + 1));
        assert!(
            frames
                .windows(2)
                .all(|pair| moves(pair[0]).contains(&pair[1]))
        );
        assert_eq!(frames.last() == Some(&goal), length >= 0);
    }
    for (&board, &moves) in eight::DISTANCES
        .iter()
        .filter(|(board, _)| board[0] == b'5')
    {
        replay(board, eight::GOAL, moves, eight::moves);
    }
    for board in knights_boards().into_iter().step_by(50) {
        replay(board, knights::GOAL, knights::answer(board), knights::moves);
    }
}
