//! What is too large is refused, with the limit and the way round it.

use crate::support::{Scratch, answer, open_grid};

#[track_caller]
fn assert_refused(case: &str, flags: &str, message: &str) {
    let scratch = Scratch::with(&[("big.in", case)]);
    assert_eq!(
        scratch
            .run(&format!("solve big.in {flags}"))
            .exits(1)
            .complains(message)
            .out,
        ""
    );
}

#[test]
fn a_grid_may_have_4096_rows_or_columns_and_no_more() {
    assert!(answer("0".repeat(4096)).starts_with("4096\n"));
    assert!(answer("0.0,".repeat(4096)).starts_with("4096\n"));
    assert!(answer(open_grid(4096, 1, "none")).starts_with("1\n"));
    assert_refused(
        &"0".repeat(4097),
        "",
        "big.in:1:4097: more than 4096 columns",
    );
    assert_refused(&"0 ".repeat(1 << 20), "", "more than 4096 columns");
    assert_refused(
        &"0\n".repeat(4097),
        "",
        "big.in:4097:1: more than 4096 rows",
    );
}

#[test]
fn a_listing_is_limited_by_its_routes_and_by_its_size() {
    assert_refused(
        &open_grid(3, 4096, "50"),
        "",
        "larger than 64 MiB, which is the limit; use --answer count",
    );
    assert_refused(
        &open_grid(3, 4096, "none"),
        "--answer transcript",
        "larger than 64 MiB",
    );
    assert_refused(&open_grid(60, 60, "none"), "", "--answer count");
}

#[test]
fn a_count_past_the_budget_is_refused_beforehand() {
    assert_refused(
        &open_grid(1000, 1000, "100000"),
        "--answer count",
        "about a minute",
    );
}

#[test]
fn an_oversized_file_fails_alone() {
    let scratch = Scratch::passing();
    std::fs::File::create(scratch.path("cases/2.in"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    scratch
        .run("check")
        .exits(1)
        .prints("cases/2.in: the file is larger than 64 MiB");
    assert_eq!(scratch.verdicts(), ["1.in AC", "2.in ERROR"]);
    scratch.run("solve cases/2.in").exits(1);
    #[cfg(unix)]
    scratch
        .shell("yes | gridjudge solve")
        .exits(1)
        .complains("larger than 64 MiB");
}
