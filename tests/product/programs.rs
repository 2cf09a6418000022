//! Judging outside programs, the well-behaved and the deliberately bad.

use std::hint::black_box;
use std::path::Path;
use std::process::Stdio;

use gridjudge::batch::Batch;
use gridjudge::{Launcher, Program, Settings};

use crate::support::{BINARY, BOARD, CONTESTANT, Row, Scratch, eventually, open_grid};

/// Time enough for any program that ends, on any machine.
const AT_LEISURE: &str = "check --time-limit 60";

/// The report's row for `program` on the published sample.
#[track_caller]
fn judged(arguments: &str, program: &[&str]) -> Row {
    judged_in(&Scratch::passing(), arguments, program)
}

#[track_caller]
fn judged_in(scratch: &Scratch, arguments: &str, program: &[&str]) -> Row {
    let ran = scratch.judge(arguments, program);
    let row = scratch.report().remove(0);
    ran.exits(i32::from(row.verdict != "AC"));
    row
}

#[track_caller]
fn assert_verdict(row: &Row, verdict: &str, detail: &str) {
    assert!(
        row.verdict == verdict && row.detail.contains(detail),
        "{row:?}"
    );
}

/// Whether all processes whose ids a script wrote to `pids` are gone.
fn all_gone(scratch: &Scratch) -> bool {
    let pids = scratch.read("pids");
    assert!(!pids.trim().is_empty());
    pids.split_whitespace()
        .all(|pid| !Path::new("/proc").join(pid).exists())
}

#[test]
fn output_is_compared_as_judges_do_and_differences_are_visible() {
    assert_verdict(&judged(AT_LEISURE, &["printf", r"5 \r\n\n"]), "AC", "");
    assert_verdict(
        &judged(AT_LEISURE, &["printf", r"\n5\n"]),
        "WA",
        "expected \"5\", got a blank line",
    );
    assert_verdict(
        &judged(AT_LEISURE, &["printf", r"\357\273\2775"]),
        "WA",
        r#"got "\u{feff}5""#,
    );
    assert_verdict(&judged(AT_LEISURE, &["true"]), "WA", "got nothing");
}

#[test]
fn silence_does_not_match_an_empty_answer_file() {
    let scratch = Scratch::with(&[("cases/1.in", BOARD), ("cases/1.out", "")]);
    assert_verdict(
        &judged_in(&scratch, AT_LEISURE, &["true"]),
        "ERROR",
        "is empty",
    );
}

#[test]
fn the_program_gets_the_cases_own_bytes_and_a_misreading_is_explained() {
    let saved = format!("\u{feff}{}", BOARD.replace('\n', "\r\n"));
    let scratch = Scratch::with(&[("cases/1.in", &saved), ("cases/1.out", "5")]);
    let row = judged_in(&scratch, AT_LEISURE, &["sh", "-c", "cat > seen; echo 3"]);
    assert_verdict(&row, "WA", "cases/1.in:1:1: --strict");
    assert_eq!(scratch.read("seen"), saved);
}

#[test]
fn a_right_answer_and_then_a_failure_is_re_in_every_report() {
    for (ending, detail) in [
        ("exit 3", "exit code 3"),
        ("kill -SEGV $$", "signal 11 (SIGSEGV)"),
    ] {
        let scratch = Scratch::passing();
        let script = format!("echo 5; echo last words >&2; {ending}");
        let detail = format!("{detail}; standard error ends: last words");
        scratch
            .judge("check --junit junit.xml", &["sh", "-c", &script])
            .exits(1)
            .prints("RE ")
            .prints(&detail);
        assert_verdict(&scratch.report()[0], "RE", &detail);
        let xml = scratch.read("junit.xml");
        assert!(xml.contains("<failure type=\"RE\"") && xml.contains(&detail));
    }
}

#[test]
fn a_program_that_does_not_end_is_tle_and_gone() {
    for (script, clock) in [
        ("while :; do :; done", "CPU time passed the limit of 0.1 s"),
        ("trap '' TERM INT; while :; do :; done", "CPU time"),
        ("while :; do :; done & echo $! >> pids; wait", "CPU time"),
        (
            "exec sleep 600 >&- 2>&-",
            "wall time passed the limit of 1.2 s",
        ),
    ] {
        let scratch = Scratch::passing();
        scratch.write("cases/gridjudge.toml", "time-limit = 0.1");
        let row = judged_in(
            &scratch,
            "check",
            &["sh", "-c", &format!("echo $$ > pids; {script}")],
        );
        assert_verdict(&row, "TLE", clock);
        assert!(all_gone(&scratch));
    }
}

#[test]
fn children_left_behind_neither_hold_up_the_case_nor_outlive_it() {
    let scratch = Scratch::passing();
    let script = "sleep 6000 & echo $! > pids; setsid sleep 6000 & echo $! >> pids; echo 5";
    assert_verdict(
        &judged_in(&scratch, "check --time-limit 6000", &["sh", "-c", script]),
        "AC",
        "",
    );
    assert!(all_gone(&scratch));
}

#[test]
fn floods_of_output_end_well() {
    assert_verdict(
        &judged(AT_LEISURE, &[&CONTESTANT, "flood"]),
        "OLE",
        "limit of 64 MiB",
    );
    assert_verdict(
        &judged(
            "check --output-limit 1",
            &["head", "-c", "1048577", "/dev/zero"],
        ),
        "OLE",
        "1 MiB",
    );
    assert_verdict(
        &judged(
            "check --output-limit 1",
            &["head", "-c", "1048576", "/dev/zero"],
        ),
        "WA",
        "",
    );

    // The runner may not use as much memory as the program writes.
    let script = "ulimit -d 150000; gridjudge check -j 1 --time-limit 60 -- sh -c 'head -c 400000000 /dev/zero >&2; echo 5'";
    Scratch::passing().shell(script).exits(0);
}

#[test]
fn inputs_and_answers_may_be_larger_than_a_pipe() {
    let scratch = Scratch::with(&[("cases/1.in", &open_grid(6, 6, "none"))]);
    scratch.run("bless").exits(0);
    assert_verdict(
        &judged_in(&scratch, AT_LEISURE, &[&CONTESTANT, "soldier"]),
        "AC",
        "",
    );

    let scratch = Scratch::with(&[
        ("cases/1.in", &open_grid(2000, 2000, "5")),
        ("cases/1.out", "0"),
    ]);
    assert_verdict(&judged_in(&scratch, AT_LEISURE, &["echo", "0"]), "AC", "");
}

#[test]
fn only_resident_memory_counts_and_all_of_the_groups_does() {
    let row = judged(AT_LEISURE, &[&CONTESTANT, "leak"]);
    assert_verdict(&row, "MLE", "limit of 256 MiB");
    assert!(row.memory_kb < Some(1 << 20), "{row:?}");

    let row = judged(AT_LEISURE, &[&CONTESTANT, "hold", "100"]);
    assert!(
        row.verdict == "AC" && (100 << 10..110 << 10).contains(&row.memory_kb.unwrap()),
        "{row:?}"
    );
    let small = "check --time-limit 60 --memory-limit 64";
    assert_verdict(&judged(small, &[&CONTESTANT, "reserve", "1000"]), "AC", "");
    let two = "\"$0\" hold 40 > /dev/null & \"$0\" hold 40; wait";
    assert_verdict(&judged(small, &["sh", "-c", two, &CONTESTANT]), "MLE", "");
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    assert_verdict(
        &judged(AT_LEISURE, &[&CONTESTANT, "recurse", "100"]),
        "AC",
        "",
    );
    assert_verdict(
        &judged(AT_LEISURE, &[&CONTESTANT, "recurse", "400"]),
        "MLE",
        "",
    );
}

#[test]
fn a_tiny_program_has_its_own_memory_figure_under_a_large_runner() {
    let ballast = black_box(vec![1u8; 400 << 20]);
    let scratch = Scratch::passing();
    let program = Program::new(Launcher::at(BINARY), "echo", ["5".into()]);
    let batch = Batch::find(&scratch.path("cases"), None, Settings::default()).unwrap();
    let outcome = batch.check(Some(&program), &()).unwrap().outcomes.remove(0);
    assert!(
        outcome.passed() && (100..10_000).contains(&outcome.memory_kb.unwrap()),
        "{outcome:?}"
    );
    black_box(ballast);
}

#[test]
fn parallel_programs_do_not_share_their_figures() {
    let scratch = Scratch::passing();
    for number in 2..=6 {
        scratch.write(format!("cases/{number}.in"), "283104765");
        scratch.write(format!("cases/{number}.out"), "5");
    }
    let script = "if grep -q B; then exec \"$0\" hold 100; else echo 5; fi";
    scratch
        .judge(
            "check -j 2 --time-limit 60",
            &["sh", "-c", script, &CONTESTANT],
        )
        .exits(0);
    let large: Vec<bool> = scratch
        .report()
        .iter()
        .map(|row| row.memory_kb > Some(20_000))
        .collect();
    assert_eq!(large, [true, false, false, false, false, false]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_jvm_runs_under_the_default_memory_limit() {
    let scratch = Scratch::passing();
    scratch.write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.println(5); } }",
    );
    scratch.shell("javac Main.java").exits(0);
    let row = judged_in(&scratch, AT_LEISURE, &["java", "Main"]);
    assert!(
        row.verdict == "AC" && row.memory_kb > Some(10_000),
        "{row:?}"
    );
}

#[test]
fn no_shell_comes_between_the_command_line_and_the_program() {
    let scratch = Scratch::passing();
    scratch.write(
        "my dir/my solver",
        "#!/bin/sh\n[ \"$1\" = 'a b; $(c) *' ] && echo 5\n",
    );
    scratch.shell("chmod +x my*/*").exits(0);
    scratch
        .judge(AT_LEISURE, &["my dir/my solver", "a b; $(c) *"])
        .exits(0);
}

#[test]
fn a_program_that_cannot_start_exits_2_and_is_said_once() {
    let scratch = Scratch::with(&[("plain", "echo 5"), ("no-shebang", "echo 5")]);
    (1..=9).for_each(|number| scratch.write(format!("cases/{number}.in"), BOARD));
    scratch
        .shell("chmod +x no-shebang && gridjudge bless")
        .exits(0);
    for program in ["no-such-program", "./nowhere", "./plain", "./no-shebang"] {
        let ran = scratch
            .judge("check", &[program])
            .exits(2)
            .complains(&format!("cannot start {program}"));
        assert_eq!((ran.err.lines().count(), ran.out.len()), (1, 0));
        assert!(!scratch.has("report.csv"));
    }
}

#[test]
fn no_process_outlives_the_run_however_it_ends() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(143)), ("KILL", None)] {
        let scratch = Scratch::passing();
        let mut command = scratch.command("check --time-limit 6000 -- sh -c");
        command.arg("trap '' INT TERM; sleep 6000 & echo $$ $! > new; mv new pids; wait");
        let mut check = command.stdout(Stdio::null()).spawn().unwrap();
        eventually(|| scratch.has("pids"));
        scratch
            .shell(&format!("kill -{signal} {}", check.id()))
            .exits(0);
        assert_eq!(check.wait().unwrap().code(), code);
        assert!(signal == "KILL" || all_gone(&scratch));
        eventually(|| all_gone(&scratch));
        assert!(!scratch.has("report.csv"));
    }
}

#[test]
fn no_process_outlives_a_killed_launcher() {
    let scratch = Scratch::passing();
    let mut command = scratch.command("check --time-limit 6000 -- sh -c");
    command.arg("sleep 100 & echo $$ $! > pids; echo $PPID > new; mv new launcher; wait");
    let check = command.stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| scratch.has("launcher"));
    scratch.shell("kill -KILL $(cat launcher)").exits(0);
    let ended = check.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("launcher process was killed"));
    eventually(|| all_gone(&scratch));
    assert!(!scratch.has("report.csv"));
}
