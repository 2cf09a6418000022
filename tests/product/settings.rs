//! `gridjudge.toml`, and what wins over what.

use crate::support::{BOARD, GRID, Scratch};

#[test]
fn the_nearest_file_wins_key_by_key_then_a_flag_then_a_header() {
    let scratch = Scratch::with(&[
        (
            "cases/gridjudge.toml",
            "answer = \"count\"\ndepth-limit = 3\n",
        ),
        ("cases/a.in", GRID),
        (
            "cases/deep/gridjudge.toml",
            "\u{feff}depth-limit = \"none\"\r\n",
        ),
        ("cases/deep/er/b.in", GRID),
        ("cases/deep/er/c.in", &format!("4 4 4\n{GRID}")),
    ]);
    scratch.run("bless").exits(0);
    let answers =
        ["a", "deep/er/b", "deep/er/c"].map(|name| scratch.read(format!("expected/{name}.out")));
    assert_eq!(answers, ["1\n", "6\n", "3\n"]);
    for start in [".", "cases/deep", "cases/deep/er", "cases/deep/er/b.in"] {
        scratch.run(&format!("check {start}")).exits(0);
    }
    assert_eq!(scratch.run("solve cases/deep/er/b.in").out, "6\n");
    assert_eq!(
        scratch.run("solve cases/deep/er/b.in --depth-limit 5").out,
        "5\n"
    );
    assert_eq!(
        scratch.run("solve cases/deep/er/c.in --depth-limit 5").out,
        "3\n"
    );
}

#[test]
fn a_folder_can_pin_its_puzzle_and_its_comparison() {
    let scratch = Scratch::with(&[("cases/1.in", &BOARD.repeat(2)), ("expected/1.out", "5 5")]);
    scratch.run("check").exits(1).prints("WA");
    scratch.write("cases/gridjudge.toml", "compare = \"tokens\"");
    scratch.run("check").exits(0);
    scratch.write("cases/gridjudge.toml", "puzzle = \"eight\"");
    scratch.run("check").exits(1).prints("ERROR");
}

#[test]
fn a_bad_settings_file_stops_the_run_and_says_where() {
    let scratch = Scratch::passing();
    for (text, message) in [
        (
            "\ndepth_limit = 7",
            "cases/gridjudge.toml:2:1: unknown field `depth_limit`",
        ),
        (
            "answer = \"all\"",
            "gridjudge.toml:1:10: unknown variant `all`",
        ),
        (
            "depth-limit = -1",
            "gridjudge.toml:1:15: expected a number of moves",
        ),
        ("time-limit = 0", "expected a number of seconds"),
        ("memory-limit = true", "expected a whole number of MiB"),
        ("answer = count", "gridjudge.toml:1:10: "),
    ] {
        scratch.write("cases/gridjudge.toml", text);
        scratch.run("check").exits(2).complains(message);
        assert!(!scratch.has("report.csv"));
    }
}
