//! The CSV and JUnit reports, and users' text in them.

use crate::support::{BOARD, Scratch, open_grid, rows};

const HEADER: &str = "case,puzzle,verdict,expected,actual,time_ms,memory_kb,detail\n";

#[test]
fn the_report_can_go_to_standard_output_and_can_have_a_bom() {
    let scratch = Scratch::passing();
    let ran = scratch
        .run("check --report -")
        .exits(0)
        .complains("ok: 1 case");
    assert!(
        ran.out.starts_with(&format!("{HEADER}1.in,four,AC,5,5,")) && ran.out.ends_with(",,\n")
    );
    assert!(!scratch.has("report.csv"));
    scratch.run("check --bom").exits(0);
    assert!(
        scratch
            .read("report.csv")
            .starts_with(&format!("\u{feff}{HEADER}"))
    );
}

#[test]
fn a_wrong_answer_shows_the_first_line_that_differs_cut_short() {
    let scratch = Scratch::with(&[("cases/1.in", &open_grid(90, 1, "none"))]);
    scratch.run("bless").exits(0);
    scratch.write(
        "expected/1.out",
        scratch.read("expected/1.out").replace("<80,0>", "<80,1>"),
    );
    scratch
        .run("check")
        .exits(1)
        .prints("line 2: expected \"…")
        .prints("<79,0> <80,1>")
        .prints("<79,0> <80,0>");
    let row = &scratch.report()[0];
    assert!(row.expected.starts_with("<0,0> <1,0>"));
    assert_eq!((row.expected.len(), row.actual.len()), (200, 200));
}

#[test]
fn junit_has_a_test_case_for_each_case_and_skips_none() {
    let scratch = Scratch::passing();
    ["cases/2.in", "cases/3.in"]
        .iter()
        .for_each(|name| scratch.write(name, BOARD));
    scratch.write("expected/2.out", "<4>&\n");
    scratch.write("cases/4.in", "");
    scratch.run("check --junit junit.xml").exits(1);
    let xml = scratch.read("junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suite = document.root_element().first_element_child().unwrap();
    let totals =
        ["tests", "failures", "errors", "skipped"].map(|key| suite.attribute(key).unwrap());
    assert_eq!(totals, ["4", "1", "2", "0"]);
    let fault = |case: roxmltree::Node| {
        let fault = case.first_element_child()?;
        Some(format!(
            "{} {} {}",
            case.attribute("name")?,
            fault.tag_name().name(),
            fault.attribute("type")?
        ))
    };
    let faults: Vec<String> = suite.children().filter_map(fault).collect();
    assert_eq!(
        faults,
        ["2.in failure WA", "3.in error MISSING", "4.in error ERROR"]
    );
    assert!(
        document
            .descendants()
            .any(|node| node.text() == Some("line 1: expected \"<4>&\", got \"5\""))
    );
}

#[test]
fn formulas_and_escape_codes_stay_text() {
    let scratch = Scratch::with(&[]);
    for (name, answer) in [
        ("=1+1", "@SUM(A1)"),
        ("a", "\x1b[2J\x07\u{9b}5"),
        ("b", "-1"),
        ("c", "-1+2"),
        ("d", "\u{ffff}"),
    ] {
        scratch.write(format!("cases/{name}.in"), BOARD);
        scratch.write(format!("cases/{name}.out"), answer);
    }
    let ran = scratch
        .run("check --junit junit.xml")
        .exits(1)
        .prints(r"\x1b[2J\x07\u{9b}5");
    let report = scratch.report();
    assert_eq!(report[0].case, "'=1+1.in");
    let expected: Vec<&str> = report.iter().map(|row| row.expected.as_str()).collect();
    assert_eq!(
        expected,
        [
            "'@SUM(A1)",
            r"\x1b[2J\x07\u{9b}5",
            "-1",
            "'-1+2",
            r"\u{ffff}"
        ]
    );
    roxmltree::Document::parse(&scratch.read("junit.xml")).unwrap();
    for text in [
        ran.out,
        scratch.read("report.csv"),
        scratch.read("junit.xml"),
    ] {
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn any_file_name_runs_and_is_well_formed_in_every_report() {
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::with(&[]);
    let names: [&[u8]; 7] = [
        b"\x1b[31m",
        b"\xfe",
        b"\xff",
        b"a b,c",
        b"line\nbreak",
        b"q\"'<&",
        "样例".as_bytes(),
    ];
    for name in names {
        scratch.write(
            std::ffi::OsStr::from_bytes(&[b"cases/", name, b".in"].concat()),
            BOARD,
        );
    }
    let ran = scratch.run("check").exits(1).prints(r"line\nbreak.in");
    assert!(ran.out.lines().count() == 9 && !ran.out.contains('\x1b'));
    assert!(!scratch.run("bless").exits(0).out.contains('\x1b'));

    let ran = scratch.run("check --report - --junit junit.xml").exits(0);
    let cases: Vec<String> = rows(&ran.out).into_iter().map(|row| row.case).collect();
    assert_eq!(
        cases,
        [
            r"\x1b[31m.in",
            r"\xfe.in",
            r"\xff.in",
            "a b,c.in",
            "line\nbreak.in",
            "q\"'<&.in",
            "样例.in"
        ]
    );
    let xml = scratch.read("junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.attribute("name") == Some("q\"'<&.in"))
    );
}
