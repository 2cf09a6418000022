//! Other people's data: nothing is concluded from a shape alone, and nothing is left out in silence.

use std::io::{Cursor, Read};

use gridjudge::batch::{Batch, DiagnosticKind, MarkOptions, mark};
use gridjudge::{ErrorKind, Flags, Launcher, Verdict};

use crate::support::{BINARY, BOARD, Scratch};
use crate::zips::{renamed, zipped};

const ADD: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
const COPY: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

/// One case of addition in `data`, and a class with a right and a wrong program.
fn addition() -> Scratch {
    Scratch::with(&[
        ("data/1.in", "17 25\n"),
        ("data/1.out", "42\n"),
        ("class/right.c", ADD),
        ("class/wrong.c", &ADD.replace("a + b", "a - b")),
    ])
}

/// `student total` for each row of `scores.csv`.
fn totals(scratch: &Scratch) -> Vec<String> {
    let scores = scratch.read("marks/scores.csv");
    let total = |row: &str| {
        format!(
            "{} {}",
            row.split(',').next().unwrap(),
            row.rsplit(',').next().unwrap()
        )
    };
    scores.lines().skip(1).map(total).collect()
}

#[test]
fn a_matrix_with_other_answers_is_no_soldier_grid() {
    let draws = COPY.replace("putchar(c)", "putchar(c == '1' ? '#' : c == '0' ? '.' : c)");
    let scratch = Scratch::with(&[
        ("data/1.in", "101\n010\n"),
        ("data/1.out", "#.#\n.#.\n"),
        ("class/right.c", &draws),
        (
            "class/last-row.c",
            "#include <stdio.h>\nint main(void) { puts(\".#.\"); }\n",
        ),
    ]);
    let ran = scratch.run("mark data class -v").exits(0);
    ran.complains("any, since most stored answers contradict the built-in solver");
    assert_eq!(totals(&scratch), ["last-row 0", "right 100"]);
}

#[test]
fn no_shape_but_a_distinctive_one_makes_a_puzzle() {
    for (case, puzzle) in [
        ("101\n", "any"),
        ("1 1\n0\n", "any"),
        ("283104765\n", "any"),
        (BOARD, "four"),
    ] {
        let scratch = Scratch::with(&[("data/1.in", case), ("data/1.out", case)]);
        scratch.judge("check data --explain", &["cat"]).exits(0);
        assert_eq!(scratch.report()[0].puzzle, puzzle, "{case:?}");
    }
}

#[test]
fn bless_writes_nothing_where_most_answers_contradict_the_solver() {
    let scratch = Scratch::with(&[
        ("bin/1.in", "101\n"),
        ("bin/1.out", "5\n"),
        ("bin/2.in", "11\n"),
    ]);
    let ran = scratch.run("bless bin").exits(1);
    assert!(!scratch.has("bin/2.out") && !(ran.out + &ran.err).contains("--force"));
    scratch
        .run("gen soldier --out bin")
        .exits(2)
        .complains("another problem");
    scratch.run("bless bin --force").exits(0);
    assert!(scratch.has("bin/2.out"));
}

#[test]
fn export_keeps_the_bytes_of_another_problems_inputs() {
    let input = "2 3\n010\n110\n";
    for settings in [("p/config.yaml", "time: 1s\n"), ("p/gridjudge.toml", "")] {
        let scratch = Scratch::with(&[("p/1.in", input), ("p/1.out", "3\n"), settings]);
        scratch.run("export p --format hydro --out e.zip").exits(0);
        let bytes = std::fs::read(scratch.path("e.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut exported = String::new();
        zip.by_name("1.in")
            .unwrap()
            .read_to_string(&mut exported)
            .unwrap();
        assert_eq!(exported, input);
    }
}

#[test]
fn settings_and_programs_that_are_not_used_are_named() {
    for (name, content) in [
        (
            "init.yml",
            "test_cases:\n- {in: 1.in, out: 1.out, points: 10}\n",
        ),
        ("data.yml", "subtasks:\n- score: 100\n"),
        ("problem.conf", "n_tests 1\n"),
        ("unheard-of.json", "{\"time\": 5}"),
        ("checker.cpp", ADD),
        ("abcchk.cpp", ADD),
        ("validator.py", ""),
        ("grader.cpp", ADD),
        ("gen.py", ""),
        (
            "rcmp6.cpp",
            "int main(int n, char **v) { registerTestlibCmd(n, v); }",
        ),
    ] {
        let scratch = addition();
        scratch.write(format!("data/{name}"), content);
        scratch
            .judge("check data", &["echo", "42"])
            .exits(0)
            .complains(name);
    }
}

#[test]
fn an_unknown_key_does_not_drop_a_judges_settings() {
    let scratch = addition();
    scratch.write("data/config.yaml", "title: Sum\ntime: 5s\nmemroy: 64m\n");
    let ran = scratch.judge("check data -v", &["echo", "42"]).exits(0);
    ran.complains("memroy")
        .complains("5 s, from data/config.yaml");
    scratch.write("data/config.yaml", "time：5s\n");
    scratch
        .judge("check data", &["echo", "42"])
        .complains("config.yaml");
}

#[test]
fn a_checker_of_another_protocol_never_accepts_everything_in_silence() {
    let checker = |right: &str, wrong: &str| {
        format!(
            "#include <stdio.h>\nint main(int n, char **v) {{ int a = 0, b = 1; fscanf(fopen(v[2], \"r\"), \"%d\", &a); \
             fscanf(fopen(v[3], \"r\"), \"%d\", &b); puts(a == b ? \"{right}\" : \"{wrong}\"); }}\n"
        )
    };
    let scratch = addition();
    for (right, wrong) in [("1.0", "0.0"), ("OK", "WRONG")] {
        scratch.write("c.c", checker(right, wrong));
        scratch.run("mark data class --checker c.c").exits(1);
        assert_eq!(totals(&scratch), ["right 100", "wrong "]);
    }
    scratch.write("c.c", checker("1.0", "0.0"));
    scratch
        .run("mark data class --checker c.c --protocol cms")
        .exits(0);
    assert_eq!(totals(&scratch), ["right 100", "wrong 0"]);
    scratch.write("c.c", checker("bien", "mal"));
    scratch
        .run("mark data class --checker c.c")
        .complains("empty output");
    scratch.write("c.c", "#include <stdio.h>\nint main(int n, char **v) { return fgetc(fopen(v[2], \"r\")) == EOF; }\n");
    scratch
        .run("mark data class --checker c.c")
        .complains("every digit and letter changed");
}

#[test]
fn one_name_in_a_zip_never_changes_how_another_is_read() {
    let scratch = addition();
    let zip = zipped(&[("José.c", ADD), ("@@@@.c", ADD)]);
    scratch.write("c.zip", renamed(zip.clone(), "@@@@", b"\xd5\xc5\xc8\xfd"));
    assert!(
        !scratch
            .run("mark data c.zip")
            .exits(0)
            .err
            .contains("misread")
    );
    assert_eq!(totals(&scratch), ["José 100", "张三 100"]);
    scratch.write("c.zip", renamed(zip, "@@@@", b"M\x81ll"));
    scratch
        .run("mark data c.zip")
        .exits(0)
        .complains("may be misread");
    assert_eq!(totals(&scratch)[0], "José 100");
}

#[test]
fn a_few_students_file_names_do_not_decide_the_tasks() {
    let scratch = Scratch::with(&[
        ("data/small/1.in", "1 2\n"),
        ("data/small/1.out", "3\n"),
        ("data/large/1.in", "100 200\n"),
        ("data/large/1.out", "300\n"),
    ]);
    for file in ["1/small.c", "2/small.c", "3/a.c", "4/a.c", "5/a.c"] {
        scratch.write(format!("class/{file}"), ADD);
    }
    let header = || {
        scratch
            .read("marks/scores.csv")
            .lines()
            .next()
            .unwrap()
            .replace('\u{feff}', "")
    };
    scratch.run("mark data class").exits(0);
    assert_eq!(header(), "submission,data,total");
    assert!(totals(&scratch).iter().all(|total| total.ends_with(" 100")));
    scratch.run("mark data class --tasks small,large");
    assert_eq!(header(), "submission,small,large,total");
    scratch
        .run("mark data class --tasks medium")
        .exits(2)
        .complains("medium");
    scratch.write("data/gridjudge.toml", "tasks = [\"small\"]\n");
    scratch.run("mark data class --tasks=").exits(0);
    assert_eq!(header(), "submission,data,total");
}

#[test]
fn settings_past_their_size_limit_are_refused() {
    let scratch = Scratch::passing();
    scratch.write("gridjudge.toml", "# remark\n".repeat(300_000));
    scratch
        .run("check")
        .exits(2)
        .complains("gridjudge.toml")
        .complains("2 MiB");
}

#[test]
fn the_library_shows_each_run_and_each_finding() {
    let scratch = addition();
    let mut flags = Flags::default();
    flags.launcher = Some(Launcher::at(BINARY));
    let mut options = MarkOptions::default();
    options.flags = flags.clone();
    let marked = mark(&scratch.path("data"), &scratch.path("class"), &options, &()).unwrap();
    let runs: Vec<_> = marked
        .runs()
        .map(|run| (run.student, run.case, run.verdict))
        .collect();
    assert_eq!(
        runs,
        [
            ("right", "1.in", Verdict::Accepted),
            ("wrong", "1.in", Verdict::WrongAnswer)
        ]
    );

    scratch.write(
        "data/submissions/accepted/subtracts.c",
        ADD.replace("a + b", "a - b"),
    );
    let batch = Batch::open(&scratch.path("data"), None, flags.clone()).unwrap();
    let verified = batch.verify(None, false, &()).unwrap();
    assert_eq!(verified.solutions[0].groups, [Some(Verdict::WrongAnswer)]);
    let is_unexpected =
        |it: &&gridjudge::batch::Diagnostic| it.kind == DiagnosticKind::UnexpectedResult;
    assert_eq!(
        verified
            .diagnostics
            .iter()
            .find(is_unexpected)
            .unwrap()
            .subject,
        "accepted/subtracts.c"
    );

    let error = Batch::open(&scratch.path("absent"), None, flags)
        .err()
        .unwrap();
    assert_eq!(error.kind(), ErrorKind::Read);
}

#[test]
fn settings_under_not_quite_their_name_get_a_warning() {
    for name in [
        "Gridjudge.toml",
        "gridjuge.toml",
        ".gridjudge.toml",
        "gridjudge.toml.txt",
        "gridjudge.yaml",
    ] {
        let scratch = Scratch::with(&[("p/1.in", "x\n"), ("p/1.out", "x\n")]);
        scratch.write(format!("p/{name}"), "strict = true\n");
        scratch
            .judge("check p", &["cat"])
            .complains(&format!("{name}: it is not read, since settings are in"));
    }
}

#[test]
fn data_and_programs_that_are_passed_over_are_named() {
    for (files, named) in [
        ("test_cases/secret.zip", "secret.zip: an archive"),
        ("test_cases/2.in.gz", "2.in.gz: an archive"),
        (
            "test_cases/secret/I.1 test_cases/secret/O.1",
            "look like test data",
        ),
        (
            "test_cases/1.expected",
            "1.expected: looks like the answer of 1.in",
        ),
        ("checker.cs", "checker.cs: looks like a checker"),
        (
            "limits.ini",
            "limits.ini: it looks like the settings of a judge",
        ),
    ] {
        let scratch = Scratch::with(&[("test_cases/1.in", "x\n"), ("test_cases/1.out", "x\n")]);
        files
            .split(' ')
            .for_each(|name| scratch.write(name, "time_limit = 2\n"));
        scratch
            .judge("check test_cases", &["cat"])
            .exits(0)
            .complains(named);
    }
}

#[test]
fn gen_and_hack_name_what_they_do_not_use_and_spare_another_problems_folder() {
    let scratch = Scratch::with(&[
        ("gen.sh", "#!/bin/sh\necho $1\n"),
        ("right.sh", "#!/bin/sh\ncat\n"),
        ("validator.py", ""),
    ]);
    scratch
        .run("gen any --generator gen.sh --reference right.sh --count 2 --out data")
        .exits(0)
        .complains("validator.py: looks like a validator");
    let scratch = Scratch::with(&[
        ("sums/1.in", "17 25\n"),
        ("sums/1.out", "42\n"),
        ("gridjudge.toml", ""),
    ]);
    scratch
        .run("gen four --out sums")
        .exits(2)
        .complains("another problem");
    scratch
        .judge("hack four", &["true"])
        .complains("gridjudge.toml is not read");
}

#[test]
fn boards_that_may_stand_side_by_side_get_a_warning() {
    let scratch = Scratch::with(&[("1.in", "1111 1010\n0000 0101\n1110 1010\n0010 0101\n")]);
    scratch
        .run("solve 1.in --puzzle toys")
        .complains("side by side");
}

#[test]
fn strict_is_not_dropped_in_silence_for_a_folder_that_is_not_known_as_a_puzzles() {
    let scratch = Scratch::with(&[
        ("data/boards/1.in", BOARD),
        ("data/boards/1.out", BOARD),
        ("data/text/1.in", "hello\n"),
        ("data/text/1.out", "hello\n"),
    ]);
    let warning = "text: `strict` has no effect here";
    let ran = scratch.judge("check data --strict", &["cat"]).exits(0);
    assert!(ran.err.contains(warning), "{}", ran.err);
    scratch.write("data/text/gridjudge.toml", "puzzle = 'any'");
    let ran = scratch.judge("check data --strict", &["cat"]).exits(0);
    assert!(!ran.err.contains("strict"), "{}", ran.err);
}

#[test]
fn a_board_whose_answer_is_a_drawing_is_no_case_of_four() {
    let drawn = "#.#O\n.#.#\n#.#.\n.#.O\n";
    let prints = |text: &str| format!("#include <stdio.h>\nint main(void) {{ printf({text:?}); }}");
    let scratch = Scratch::with(&[
        ("data/1.in", BOARD),
        ("data/1.out", drawn),
        ("class/right.c", &prints(&drawn.replace('\n', " \n"))),
        ("class/two-rows.c", &prints(".#.#\n.#.O\n")),
    ]);
    scratch.run("mark data class").exits(0);
    assert_eq!(totals(&scratch), ["right 100", "two-rows 0"]);
    let ran = scratch.run("export data --format hydro --out p.zip --strict");
    ran.exits(0).complains("`strict` has no effect here");
}
