//! `hack`: finding the case that a program gets wrong, and claiming no more than was tried.

use crate::oracle::soldier::{self, Grid};
use crate::oracle::{self, four};
use crate::support::{BINARY, CONTESTANT, Scratch};

#[test]
fn each_wrong_program_for_four_fails_on_one_of_the_first_boards() {
    for mistake in four::MISTAKES {
        let scratch = Scratch::with(&[]);
        let script = "echo >> runs; exec \"$0\" four \"$1\"";
        let ran = scratch
            .judge(
                "hack four -j 1 --out found",
                &["sh", "-c", script, &CONTESTANT, mistake],
            )
            .exits(1);
        assert!(scratch.read("runs").len() <= 20, "{mistake}");
        let board = oracle::board(&scratch.read("found/case001.in"));
        let (wrong, right) = (four::answer_with(board, mistake), four::answer(board));
        assert_eq!(scratch.read("found/case001.out"), format!("{right}\n"));
        let ran = ran.prints(&format!(
            "The program's answer:\n  {wrong}\n\nThe right answer:\n  {right}\n\nSolution:"
        ));
        let ran = ran.prints("Hint:");
        assert!(mistake != "pass" || ran.out.contains("a blank may swap with the other blank"));
    }
}

#[test]
fn a_failing_grid_is_shrunk() {
    for mistake in soldier::MISTAKES {
        let scratch = Scratch::with(&[]);
        scratch
            .judge(
                "hack soldier --out found",
                &[&CONTESTANT, "soldier", mistake],
            )
            .exits(1)
            .prints("Hint:");
        let grid = Grid::parse(&scratch.read("found/case001.in"));
        assert_ne!(grid.routes(mistake), grid.routes(""));
        assert!(grid.enemies.concat().len() <= 9, "{mistake}: {grid:?}");
    }
}

#[test]
fn shrinking_keeps_a_shape_that_was_asked_for() {
    let ran = Scratch::with(&[]).judge(
        "hack soldier --rows 4 --cols 4 --depth-limit 5",
        &[&CONTESTANT, "soldier", "no-left"],
    );
    ran.exits(1).prints("Case:\n  4 4 5\n");
}

#[test]
fn a_crash_is_a_finding_and_nothing_is_written_without_out() {
    let scratch = Scratch::with(&[]);
    scratch
        .judge("hack eight", &["false"])
        .exits(1)
        .prints("RE: exit code 1");
    scratch
        .judge("hack knights", &["echo", "-1"])
        .exits(1)
        .prints("WA: ")
        .prints("Case:\n  1\n");
    assert!(scratch.list("").is_empty());
}

#[test]
fn a_spent_budget_claims_only_what_was_tried() {
    for (puzzle, out_of) in [("four", " out of 411,840"), ("soldier", "")] {
        let scratch = Scratch::with(&[]);
        let program = ["sh", "-c", "echo >> runs; exec \"$0\" solve", BINARY];
        let ran = scratch
            .judge(
                &format!("hack {puzzle} -j 1 --budget 0.3 --out found"),
                &program,
            )
            .exits(0);
        ran.prints(&format!(
            "No failure found in {} case",
            scratch.read("runs").len()
        ))
        .prints(&format!("{out_of}. The rest were not tried."));
        assert!(!scratch.has("found"));
    }
}

#[test]
fn all_is_refused_for_a_puzzle_that_cannot_be_exhausted() {
    let scratch = Scratch::with(&[]);
    scratch
        .judge("hack soldier --all", &["true"])
        .exits(2)
        .complains("too many cases");
    scratch
        .judge("hack four", &["./nowhere"])
        .exits(2)
        .complains("cannot start");
}
