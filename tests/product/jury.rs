//! Checkers, interactors and validators, in each protocol.

use crate::any::sums;
use crate::support::{Row, Scratch};

/// A problem whose answer is 5, judged by a shell script in `role` with the command `solution`.
#[track_caller]
fn judged(role: &str, script: &str, flags: &str, solution: &str) -> Row {
    let settings =
        "checker-time-limit = 1\ntime-limit = 0.3\n[[subtask]]\ncases = [\"*\"]\npoints = 10";
    let scratch = Scratch::with(&[
        ("data/1.in", "2 3\n"),
        ("data/1.out", "\u{feff}5\r\n"),
        ("data/gridjudge.toml", settings),
    ]);
    scratch.write("jury", format!("#!/bin/sh\n{script}\n"));
    let ran = scratch.judge(
        &format!("check data --{role} jury {flags}"),
        &["sh", "-c", solution],
    );
    let mut row = scratch.report().remove(0);
    let ran = ran.exits(i32::from(row.verdict != "AC"));
    row.detail += &format!(
        " | {}",
        ran.out
            .lines()
            .find(|line| line.starts_with("score"))
            .unwrap()
    );
    row
}

#[track_caller]
fn assert_ruling(row: &Row, verdict: &str, detail: &str) {
    assert!(
        row.verdict == verdict && row.detail.contains(detail),
        "{row:?}"
    );
}

#[test]
fn a_testlib_checker_is_read_by_its_words_and_then_by_its_exit_code() {
    for (script, verdict, detail) in [
        (
            "echo ok $(cat $1 $2 $3) >&2",
            "AC",
            "ok 2 3 4 5 | score: 10 of",
        ),
        ("exit 0", "AC", ""),
        ("echo wrong answer no >&2; exit 1", "WA", "wrong answer no"),
        ("exit 2", "WA", "score: 0 of"),
        ("echo 'Wrong Answer!'", "WA", "score: 0 of"),
        ("if true", "ERROR", "crashed"),
        (
            "printf 'got:\\npartially correct (100)'; exit 1",
            "WA",
            "score: 0 of",
        ),
        ("printf 'got:\\nFAIL'; exit 1", "WA", "score: 0 of"),
        (
            "printf 'no\\n    at least 3' >&2; exit 1",
            "WA",
            "score: 0 of",
        ),
        (
            "printf 'ok so far\\npartially correct (0)' >&2",
            "WA",
            "score: 0 of",
        ),
        ("echo points 0.5 >&2", "PC", "score: 5 of"),
        (
            "echo points 0.25 close >&2; exit 7",
            "PC",
            "close | score: 2.5 of",
        ),
        ("echo points 40 >&2; exit 7", "PC", "score: 4 of"),
        ("echo points 1 >&2; exit 7", "AC", ""),
        (
            "echo 'partially correct (3) hm' >&2; exit 3",
            "PC",
            "score: 0.3 of",
        ),
        ("echo 'partially correct (0) hm' >&2; exit 0", "WA", ""),
        (
            "echo points points_info=x >&2; exit 7",
            "ERROR",
            "no part of a case",
        ),
        (
            "echo FAIL bad answer >&2; exit 3",
            "ERROR",
            "its own failure: FAIL bad answer",
        ),
        (
            "echo ok >&2; kill -SEGV $$",
            "ERROR",
            "the checker jury crashed",
        ),
        (
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            "ERROR",
            "crashed",
        ),
        (
            "exec sleep 30",
            "ERROR",
            "wall time passed the limit of 1 s",
        ),
        ("exit 42", "ERROR", "--protocol icpc"),
    ] {
        assert_ruling(&judged("checker", script, "", "echo 4"), verdict, detail);
    }
    assert_ruling(
        &judged("checker", "exit 0", "", "exit 3"),
        "RE",
        "exit code 3",
    );
}

#[test]
fn icpc_and_lemon_checkers_get_their_own_arguments() {
    for (protocol, script, verdict, detail) in [
        (
            "icpc",
            "echo $(cat $1 $2 -) > ${3}judgemessage.txt; exit 42",
            "AC",
            "2 3 5 4",
        ),
        ("icpc", "exit 43", "WA", ""),
        ("icpc", "exit 0", "ERROR", "not 42 or 43"),
        (
            "icpc",
            "echo 0.5 > ${3}score_multiplier.txt; exit 42",
            "PC",
            "score: 5 of",
        ),
        (
            "lemon",
            "echo $4 > $5; echo $(cat $1 $2 $3) > $6",
            "AC",
            "2 3 4 5",
        ),
        ("lemon", "echo $(($4 / 4)) > $5", "PC", "score: 2.5 of"),
        ("lemon", "echo 0 > $5", "WA", ""),
        ("lemon", "true", "ERROR", "wrote no score"),
        ("lemon", "echo $4 > $5; exit 1", "ERROR", "exit code 1"),
    ] {
        assert_ruling(
            &judged(
                "checker",
                script,
                &format!("--protocol {protocol}"),
                "echo 4",
            ),
            verdict,
            detail,
        );
    }
}

#[test]
fn whichever_side_of_a_talk_first_goes_wrong_is_to_blame() {
    let asks = "read a b < $1; echo $a $b; read sum || exit NO; [ $sum = $((a + b)) ] && exit YES; exit NO";
    for (flags, yes, no) in [("", "0", "1"), ("--protocol icpc", "42", "43")] {
        let script = asks.replace("YES", yes).replace("NO", no);
        for (solution, verdict, detail) in [
            ("read a b; echo $((a + b))", "AC", ""),
            ("read a b; echo 6", "WA", ""),
            ("true", "WA", ""),
            ("exit 3", "RE", "exit code 3"),
            ("echo 6; exit 3", "WA", ""),
            ("echo 5; exit 3", "RE", "exit code 3"),
            ("echo 6; while :; do :; done", "WA", ""),
            ("echo 5; while :; do :; done", "TLE", "CPU time"),
            ("read a b; read more", "TLE", "waiting for each other"),
        ] {
            assert_ruling(
                &judged("interactor", &script, flags, solution),
                verdict,
                detail,
            );
        }
    }
    assert_ruling(
        &judged("interactor", "kill -SEGV $$", "", "read a || exit 1"),
        "ERROR",
        "the interactor jury crashed",
    );
    assert_ruling(
        &judged("interactor", "exec sleep 30", "", "true"),
        "ERROR",
        "was stopped",
    );
    assert_ruling(
        &judged("interactor", "exec yes", "", "exec yes"),
        "ERROR",
        "was stopped",
    );
}

#[test]
fn a_solution_is_stopped_once_the_interactor_has_rejected_it_and_only_then() {
    for (exit, code, runs_on) in [("1", 1, false), ("0", 0, true)] {
        let talk = format!("#!/bin/sh\nexit {exit}\n");
        let scratch = Scratch::with(&[("data/1.in", "7\n"), ("talk", &talk)]);
        let late = scratch.path("late");
        let script = format!("sleep 3; : > '{}'", late.display());
        let check = "check data --interactor talk --time-limit 30";
        scratch.judge(check, &["sh", "-c", &script]).exits(code);
        assert_eq!(late.exists(), runs_on);
    }
}

#[test]
fn an_interactor_needs_no_answer_and_may_leave_a_record_for_the_checker() {
    let scratch = Scratch::with(&[
        ("data/1.in", "7\n"),
        ("talk", "#!/bin/sh\ncat $1; read said; echo $said > $2\n"),
        ("check", "#!/bin/sh\ncmp $1 $2\n"),
    ]);
    scratch
        .judge("check data --interactor talk", &["head", "-n1"])
        .exits(0);
    scratch
        .judge(
            "check data --interactor talk --checker check",
            &["head", "-n1"],
        )
        .exits(0);
    scratch
        .judge(
            "check data --interactor talk --checker check",
            &["echo", "8"],
        )
        .exits(1)
        .prints("WA");
    scratch
        .judge("bless data --interactor talk", &["head", "-n1"])
        .exits(0);
    assert_eq!(scratch.list("data"), ["1.in"]);
    for flags in ["--io a", "--protocol lemon"] {
        scratch
            .judge(&format!("check data --interactor talk {flags}"), &["true"])
            .exits(2);
    }
}

#[test]
fn a_case_that_a_validator_refuses_is_an_error_and_gets_no_answer() {
    for (protocol, valid) in [("testlib", 0), ("icpc", 42)] {
        let scratch = sums();
        scratch.write(
            "valid",
            format!("#!/bin/sh\ngrep -q -- - || exit {valid}\necho FAIL negative >&2; exit 3\n"),
        );
        scratch.write(
            "data/gridjudge.toml",
            format!(
                "validator = \"../valid\"\nprotocol = \"{protocol}\"\nreference = \"../sum.c\""
            ),
        );
        scratch
            .run("check data")
            .exits(1)
            .prints("refuses this case: FAIL negative")
            .prints("4 AC, 1 ERROR");
        scratch
            .shell("rm data/*.out; gridjudge bless data")
            .exits(1);
        assert!(scratch.has("data/2.out") && !scratch.has("data/3.out"));
    }
}

#[test]
fn a_checker_that_does_not_build_ends_the_run_and_says_where_testlib_goes() {
    let scratch = sums();
    scratch.write("check.c", "#include \"testlib.h\"\nint main(void) {}");
    let ran = scratch
        .run("check data --solution sum.c --checker check.c")
        .exits(2);
    ran.complains("the checker check.c does not build")
        .complains(".config/gridjudge/testlib.h");
    scratch.write(".config/gridjudge/testlib.h", "");
    scratch
        .run("check data --solution sizes.c --checker check.c")
        .exits(0);
}

#[test]
fn with_a_checker_bless_keeps_another_right_answer_and_writes_no_wrong_one() {
    let scratch = Scratch::with(&[
        ("data/1.in", "x"),
        ("data/1.out", "2\n"),
        ("data/2.in", "y"),
        ("even", "#!/bin/sh\nexit $(($(cat $2) % 2))\n"),
    ]);
    scratch
        .judge("bless data --checker even --force", &["echo", "3"])
        .exits(1)
        .prints("against itself");
    scratch
        .judge("bless data --checker even --force", &["echo", "4"])
        .exits(0);
    assert_eq!(
        [scratch.read("data/1.out"), scratch.read("data/2.out")],
        ["2\n", "4\n"]
    );
}

#[test]
fn what_an_interactor_tells_the_solution_is_not_its_ruling() {
    let row = judged(
        "interactor",
        "read a; sleep 0.1; echo FAIL; exit 1",
        "",
        "echo 0",
    );
    assert_ruling(&row, "WA", "");
}

#[test]
fn a_checker_that_fails_costs_no_answer() {
    let scratch = sums();
    scratch.write("check.sh", "#!/bin/sh\ncmp -s $2 $3 || exit 3\n");
    scratch
        .judge("bless data --force --checker check.sh", &["echo", "0"])
        .exits(1)
        .prints("its own failure");
    assert_eq!(scratch.read("data/1.out"), "3\n");
}

#[test]
fn an_interactor_that_never_listens_is_to_blame() {
    let row = judged("interactor", "exec sleep 60", "", "echo 5; read reply");
    assert_ruling(&row, "ERROR", "the interactor");
}

#[test]
fn an_interactor_may_close_its_output_and_go_on_listening() {
    let scratch = sums();
    scratch.write(
        "talk.sh",
        "#!/bin/sh\necho 1; echo 2; exec >&-; read count; test $count = 2\n",
    );
    scratch
        .judge("check data --interactor talk.sh", &["wc", "-l"])
        .exits(0);
}
