//! Which files are cases, and where their answers lie.

use crate::support::{BOARD, Ran, Scratch, rows};

/// A case's name, and the name that a new answer to it gets.
const LAYOUTS: [(&str, &str); 9] = [
    ("07", "07.a"),
    ("a.in", "a.out"),
    ("b.TXT", "b.out"),
    ("c.csv", "c.out"),
    ("d.1.tsv", "d.1.out"),
    ("input/input7.txt", "output/output7.txt"),
    ("input.txt", "input.out"),
    ("input7.txt", "output7.txt"),
    ("sub/deep/e.In", "sub/deep/e.out"),
];

#[test]
fn every_layout_is_blessed_and_checked_wherever_its_answers_lie() {
    for (cases, flag, answers) in [
        ("data", "", "data"),
        ("cases", "", "expected"),
        ("data", "--expected key", "key"),
    ] {
        let scratch = Scratch::with(&[]);
        LAYOUTS
            .iter()
            .for_each(|(case, _)| scratch.write(format!("{cases}/{case}"), BOARD));
        scratch.run(&format!("bless {cases} {flag}")).exits(0);
        for (_, answer) in LAYOUTS {
            assert_eq!(scratch.read(format!("{answers}/{answer}")), "5\n");
        }
        assert_eq!(
            scratch.run(&format!("check {cases} {flag}")).exits(0).err,
            ""
        );
        assert_eq!(
            scratch.verdicts(),
            LAYOUTS.map(|(case, _)| format!("{case} AC"))
        );
    }
}

#[test]
fn answers_have_other_names_too() {
    let scratch = Scratch::with(&[]);
    for (case, answer) in [
        ("1.in", "1.ANS"),
        ("2", "2.A"),
        ("input3.txt", "input3.out"),
        ("input.txt", "output.txt"),
    ] {
        scratch.write(format!("data/{case}"), BOARD);
        scratch.write(format!("data/{answer}"), "5\n");
    }
    scratch.run("check data").exits(0).prints("4 cases: 4 AC\n");
}

#[test]
fn a_case_has_the_same_answer_wherever_the_run_starts() {
    let scratch = Scratch::with(&[
        ("p/cases/x/input/input1.txt", BOARD),
        ("p/expected/x/output/output1.txt", "4\n"),
    ]);
    for (folder, cases, name) in [
        ("", ".", "p/cases/x/input/input1.txt"),
        ("p", "cases/", "x/input/input1.txt"),
        ("p/cases/x", ".", "input/input1.txt"),
        ("p/cases/x/input", "..", "input/input1.txt"),
        ("p/expected", "../cases/x/input", "input1.txt"),
        ("p/cases/x/input", "input1.txt", "input1.txt"),
    ] {
        let mut command = scratch.command(&format!("check {cases} --report -"));
        let ran = Ran::from(command.current_dir(scratch.path(folder)).output().unwrap()).exits(1);
        let found: Vec<_> = rows(&ran.out)
            .into_iter()
            .map(|row| (row.case, row.verdict))
            .collect();
        assert_eq!(
            found,
            [(name.to_owned(), "WA".to_owned())],
            "{cases} from {folder}"
        );
    }
}

#[test]
fn without_an_expected_folder_a_part_of_cases_keeps_its_answers_beside_it() {
    let scratch = Scratch::with(&[("cases/x/1.in", BOARD), ("cases/2.in", BOARD)]);
    scratch.run("bless cases/x").exits(0);
    scratch.run("bless").exits(0);
    assert_eq!(scratch.list("cases/x"), ["1.in", "1.out"]);
    assert_eq!(scratch.list("expected"), ["2.out"]);
    scratch.run("check").exits(0);
}

#[test]
fn clutter_is_passed_over_and_other_extensions_are_counted() {
    let scratch = Scratch::passing();
    let clutter = [
        "__MACOSX/._1.in",
        "__MACOSX/2.in",
        ".git/3.in",
        ".4.in",
        "README.txt",
        "license.TXT",
        "a.out",
    ];
    for name in clutter
        .into_iter()
        .chain(["README.md", "1.in.bak", "std.cpp"])
    {
        scratch.write(format!("cases/{name}"), "junk");
    }
    for _ in 0..2 {
        let ran = scratch.run("check --report cases/old.csv --bom").exits(0);
        assert_eq!(
            (&*ran.out, &*ran.err),
            ("ok: 1 case: 1 AC; 3 other files passed over\n", "")
        );
    }
}

#[test]
fn a_folder_named_like_a_case_is_an_error_unless_it_holds_cases() {
    let scratch = Scratch::with(&[
        ("data/set.in/1.in", BOARD),
        ("data/set.in/1.out", "5"),
        ("data/2.in/notes.md", ""),
        ("data/2026/notes.md", ""),
    ]);
    scratch
        .run("check data")
        .exits(1)
        .prints("not a regular file");
    assert_eq!(scratch.verdicts(), ["2.in ERROR", "set.in/1.in AC"]);
}

#[test]
fn one_named_file_is_a_case_whatever_its_extension() {
    let scratch = Scratch::with(&[
        ("board.dat", BOARD),
        ("board.out", "5\n"),
        ("lost.out", "5\n"),
    ]);
    assert_eq!(scratch.run("check board.dat").exits(0).err, "");
}

#[test]
fn an_answer_without_a_case_is_a_lost_test() {
    let scratch = Scratch::with(&[
        ("cases/x/1.in", BOARD),
        ("expected/x/1.out", "5\n"),
        ("expected/y/7.out", "5\n"),
    ]);
    scratch
        .run("check")
        .exits(1)
        .prints("expected/y/7.out: an answer with no case");
    assert_eq!(scratch.verdicts(), ["x/1.in AC", "y/7.out ERROR"]);
    scratch.run("check .").exits(1);
    scratch.run("bless --force").exits(1);
    assert!(scratch.has("expected/y/7.out"));

    scratch.write("cases/x/8.out", "5\n");
    scratch
        .run("check cases/x")
        .exits(0)
        .complains("warning: cases/x/8.out: an answer with no case");
}

#[test]
fn an_output_folder_is_a_separate_answers_folder() {
    let files = [
        ("input/input1.txt", BOARD),
        ("output/output1.txt", "5"),
        ("output/output2.txt", "5"),
    ];
    let scratch = Scratch::with(&files);
    for arguments in ["check .", "check input", "check input --expected output"] {
        scratch.run(arguments).exits(1).prints("1 AC, 1 ERROR");
    }
}

#[test]
fn two_answer_files_must_agree() {
    let scratch = Scratch::passing();
    scratch.write("cases/1.ans", "5\r\n");
    scratch.run("check").exits(0);
    scratch.write("cases/1.ans", "6\n");
    scratch
        .run("check")
        .exits(1)
        .prints("ERROR")
        .prints("expected/1.out: disagrees with cases/1.ans");
}

#[test]
fn two_cases_may_not_share_an_answer_file() {
    let scratch = Scratch::with(&[("cases/1.in", BOARD), ("cases/1.txt", BOARD)]);
    scratch
        .run("bless")
        .exits(1)
        .prints("shares the answer file expected/1.out with 1.txt");
    assert!(!scratch.has("expected"));
    scratch.write("expected/1.out", "5\n");
    scratch.run("check").exits(1);
    assert_eq!(scratch.verdicts(), ["1.in ERROR", "1.txt ERROR"]);
    scratch.run("check cases/1.in").exits(1);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_odd_files_neither_hang_nor_stop_the_run() {
    let scratch = Scratch::with(&[
        ("data/1.in", BOARD),
        ("data/6.in", BOARD),
        ("more/2.in", BOARD),
        ("more/2.out", "5"),
    ]);
    let script = "cd data && echo 5 > 1.out && ln -s ../more linked && ln -s .. up && ln -s ../data ../more/back \
                  && mkfifo 3.in 6.out && ln -s gone 4.in && ln -s 5.in 5.in && ln -s gone lost";
    scratch.shell(script).exits(0);
    let ran = scratch
        .run("check data")
        .exits(1)
        .complains("data/lost: a dangling link");
    ran.prints("3.in: not a regular file")
        .prints("4.in: a dangling link");
    assert_eq!(
        scratch.verdicts(),
        [
            "1.in AC",
            "3.in ERROR",
            "4.in ERROR",
            "5.in ERROR",
            "6.in ERROR",
            "linked/2.in AC"
        ]
    );
    scratch.run("bless data --force").exits(1);
}

#[cfg(unix)]
#[test]
fn cases_may_be_a_link_and_may_be_reached_through_one() {
    let scratch = Scratch::with(&[
        ("data/1.in", BOARD),
        ("expected/1.out", "5\n"),
        ("p/cases/x/1.in", BOARD),
        ("p/expected/x/1.out", "5\n"),
    ]);
    scratch
        .shell(
            "ln -s data cases && gridjudge check && ln -s p/cases/x short && gridjudge check short",
        )
        .exits(0);
}

#[cfg(unix)]
#[test]
fn a_subfolder_that_cannot_be_read_is_an_error() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let scratch = Scratch::passing();
    scratch
        .shell("cp \"$(command -v gridjudge)\" . && chmod -R a+rX . && mkdir -m 0 cases/shut")
        .exits(0);
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", "./gridjudge check --report -"])
        .current_dir(scratch.path(""));
    if scratch.path("").metadata().unwrap().uid() == 0 {
        command.uid(65_534); // Root can read any folder.
    }
    Ran::from(command.output().unwrap())
        .exits(1)
        .prints("shut,,ERROR")
        .prints("1.in,four,AC");
}
