//! Files as people save them: what reads as the clean file, and what is refused where.

use gridjudge::{Puzzle, Settings};

use crate::support::{BOARD, GRID, Scratch, answer};

/// The case as it was understood. In these tests `/` stands for a line end.
#[track_caller]
fn clean(text: &str) -> String {
    let read = Settings::default().read_case(text.replace('/', "\n").as_bytes());
    read.unwrap_or_else(|error| panic!("{text:?}: {error}"))
        .to_string()
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, message) in cases {
        match Settings::default().read_case(text.replace('/', "\n").as_bytes()) {
            Ok(case) => panic!("{text:?} was read as {case:?}"),
            Err(error) => assert!(error.to_string().starts_with(message), "{text:?}: {error}"),
        }
    }
}

fn warnings(text: &str) -> Vec<String> {
    let case = Settings::default().read_case(text.replace('/', "\n").as_bytes());
    case.unwrap().warnings().to_vec()
}

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    for text in [
        "\u{feff}BWBO\r\nWBWB\rBWBW\nWBWO\x1a",
        "//  bwb0  /\twbwb//bwbw/wbw.//",
        "ＢＷＢＯ/Ｗ\u{3000}Ｂ\u{a0}Ｗ Ｂ/ｂ，ｗ，ｂ，ｗ/WBW０",
        "BWBOWBWBBWBWWBWO",
        "BWBO WBWB BWBW WBWO",
        "1/BWBO/WBWB/BWBW/WBWO",
        "1.0,,,/B,W,B,O/W,B,W,B/B,W,B,W/W,B,W,0.0/,,,",
        "sep=;/\"B\";\"W\";\"B\";\"O\";/W;B;W;B;/B;W;B;W;/W;B;W;O;/;;;;",
        "[\"BWBO\", \"WBWB\", \"BWBW\", \"WBWO\"]",
        "{'B','W','B','O'},/{'W','B','W','B'},/{'B','W','B','W'},/{'W','B','W','O'}",
        "样例输入 Sample Input/# a remark/```text/BWBO/WBWB/# another/BWBW/WBWO/```",
        "CODE[VS] 1004 四子连棋/Win in 5 moves/BWBO/WBWB/BWBW/WBWO",
    ] {
        assert_eq!(clean(text), BOARD, "{text:?}");
    }
}

#[test]
fn a_grid_reads_the_same_however_it_is_typed() {
    for text in [
        "4 4/1000/0010/0100/1000",
        "4,4,5,/1,0,0,0/0,0,1,0/0,1,0,0/1,0,0,0",
        "4.0 4.0 5.0/1.0 0.0 0.0 0.0/0010/0100/1.000000000000000000e+00 0E+00 0 0",
        "4 4/1000/0010//0100/1000",
        "1000//0010//0100//1000",
        "1000//0010/0100/1000",
        "[[1,0,0,0],[0,0,1,0],[0,1,0,0],[1,0,0,0]]",
        "[[1. 0./  0. 0.]/ [0. 0. 1. 0.]/ [0. 1. 0. 0.]/ [1. 0. 0. 0.]]",
        "[/[/1,/0,/0,/0/],/[0,0,1,0],/[0,1,0,0],/[1,0,0,0]/]",
        "private int[][] map = {/{1, 0, 0, 0},/{0, 0, 1, 0},/{0, 1, 0, 0},/{1, 0, 0, 0}/};",
        "{/1,0,0,0,/0,0,1,0,/0,1,0,0,/1,0,0,0/}",
        "\"1 0 0 0\"/\"0 0 1 0\"/\"0100\"/1\t0\t0\t0\t\t",
        "Level 3,,,/,,,/1,0,0,0/0,0,1,0/0,1,0,0/1,0,0,0",
        "第1关/１、０、０、０/0010/0100/1000",
        "Case #1:/4x4 grid/1000/0010/0100/1000",
    ] {
        assert_eq!(clean(text), clean(GRID), "{text:?}");
    }
}

#[test]
fn eight_and_knights_are_told_apart_from_grids() {
    let puzzle = |text: &str| {
        Settings::default()
            .read_case(text.as_bytes())
            .unwrap()
            .puzzle()
    };
    assert_eq!(puzzle("2 8 3\n1 0 4\n7 6 5"), Puzzle::Eight);
    assert_eq!(puzzle("2 3 4\n1 0 1\n1 0 0"), Puzzle::Soldier);
    assert_eq!(puzzle("11111\n01111\n00*11\n00001\n00000"), Puzzle::Knights);
    assert_eq!(puzzle("11111\n01111\n00011\n00001\n00000"), Puzzle::Soldier);
    assert_eq!(
        answer("样例输入\n２８３\n1,0,4\n[7 6 5]\n\n123804765"),
        "4\n0\n"
    );
}

#[test]
fn a_count_that_looks_like_a_row_of_knights_is_still_a_count() {
    let boards = "11111\n01111\n00*11\n00001\n00000\n".repeat(10_000);
    assert_eq!(answer(format!("10000\n{boards}")), "0\n".repeat(10_000));
}

#[test]
fn two_or_three_numbers_are_a_header_unless_they_fit_as_a_row() {
    assert_eq!(clean("1 1/0"), "1 1 5\n0\n");
    assert_eq!(clean("1 1 0/0"), "1 1 0\n0\n");
    assert_eq!(clean("1 1/0 0"), "2 2 5\n1 1\n0 0\n");
    assert_eq!(clean("1 1 0"), "1 3 5\n1 1 0\n");
    assert_eq!(clean("2 1 NONE/0/0"), "2 1 none\n0\n0\n");
    assert_eq!(clean("2,1,7/0,,/0,,"), "2 1 7\n0\n0\n");
}

#[test]
fn a_header_or_a_comment_that_could_part_the_rows_gets_a_warning() {
    assert_eq!(
        warnings("1 3 0/0 0 0"),
        ["line 1 is read as a header, but could be a mistyped row"]
    );
    assert_eq!(
        warnings("100/010/# next/000/001"),
        ["line 4 is joined to the rows above the comment, but could start a second grid"]
    );
    assert!(warnings("3 3 5/000/000/000").is_empty());
    assert!(warnings("2 3/000/# next/000").is_empty());
}

#[test]
fn a_skipped_line_that_is_not_plain_words_gets_a_warning() {
    for (text, line, taken_for) in [
        ("000/#00/000", 2, "comment"),
        ("#WERT!;0/0;0", 1, "comment"),
        ("2 3/000/# 000/000", 3, "comment"),
        ("row100/000", 1, "title"),
        ("S..#/0000/0000", 1, "title"),
        ("# x . x/000", 1, "comment"),
        ("xx../0000/0000", 1, "title"),
        ("yes,no,no/000/000", 1, "title"),
        ("Row: 1/0/0", 1, "title"),
        ("```text100/000", 1, "code fence"),
        ("# 2 3 7/100/000", 1, "comment"),
        ("Size: 5 3/100/000", 1, "title"),
        ("r 4 7/0000/0000", 1, "title"),
        ("within 7/2 2/10/00", 1, "title"),
        ("不超过７/10/00", 1, "title"),
        ("11111/01111/#00*11/00001/00000", 3, "comment"),
        ("1/# BWBOWBWBBWBWWBWO", 2, "comment"),
        ("Input: BWBOWBWBBWBWWBWO-/BWBOWBWBBWBWWBWO", 1, "title"),
        ("283104765/# 123804765", 2, "comment"),
        ("#..#/##../100/000", 1, "comment"),
        ("10/#####/#S..#/#####", 2, "comment"),
    ] {
        let warning =
            format!("line {line} is skipped as a {taken_for}, but could be data or a mistyped row");
        assert_eq!(warnings(text), [warning], "{text:?}");
    }
}

#[test]
fn titles_and_comments_in_plain_words_get_no_warning() {
    for above in [
        "Sample Input",
        "样例输入",
        "例：",
        "# remark/```text",
        "# two boxes below",
    ] {
        for case in [GRID, BOARD, "283104765"] {
            let text = format!("{above}/{case}");
            assert_eq!(clean(&text), clean(case), "{text:?}");
            assert!(warnings(&text).is_empty(), "{text:?}");
        }
    }
}

#[test]
fn data_that_looks_like_a_title_or_a_comment_is_refused() {
    assert_refused(&[
        ("Input: 1000/0010/0100/1000", "1:1: stray character 'I'"),
        ("1000<top>/0010/0100/1000", "1:5: stray character '<'"),
        (
            "Input: 4 4 7/1000/0010/0100/1000",
            "1:1: text beside a header",
        ),
        (
            "# case 1/100/010/# case 2/000/001",
            "5:1: this may be a second grid",
        ),
    ]);
    let glued = Settings::default().read_case(b"1000// top\n0010\n0100\n1000\n");
    assert!(
        glued
            .unwrap_err()
            .to_string()
            .starts_with("1:5: stray character '/'")
    );
}

#[test]
fn decimal_commas_do_not_double_the_width() {
    assert_refused(&[
        ("1,0\t0,0/0,0\t0,0", "1:2: this may be a decimal comma"),
        ("1,0 0,0/0,0 0,0", "1:2: this may be a decimal comma"),
    ]);
    assert_eq!(clean("1,0 0 0/0 0 1 0/0100/1000"), clean(GRID));
    assert_eq!(clean("B,W,B,0 W,B,W,B B,W,B,W W,B,W,0"), BOARD);
}

#[test]
fn any_run_of_returns_before_a_line_feed_is_one_line_end() {
    assert_refused(&[
        ("10\r\r\n00\r\r\r\n0x", "3:2: stray character 'x'"),
        ("10\r\r\r0x", "4:2: stray character 'x'"),
    ]);
    let [case, routes] = [GRID.to_owned(), answer(GRID)].map(|text| text.replace('\n', "\r\r\n"));
    let scratch = Scratch::with(&[
        ("cases/1.in", case.as_str()),
        ("cases/1.out", routes.as_str()),
    ]);
    scratch.run("check").exits(0);
}

#[test]
fn a_size_on_two_lines_is_named() {
    assert_refused(&[
        ("4/4/1000/0010/0100/1000", "1:1: the size is on two lines"),
        ("2/3/7/1 0 0/0 0 0", "1:1: the size is on two lines"),
        ("1/2/00", "1:1: the size is on two lines"),
    ]);
}

#[test]
fn a_space_for_the_blank_of_knights_is_named() {
    let cause = "this row is one cell short, and its board has no '*'";
    assert_refused(&[
        ("11111/01111/00 11/00001/00000", &format!("3:1: {cause}")),
        ("1/1111 /01111/00111/00001/00000", &format!("2:1: {cause}")),
        (
            "2/111110111100*110000100000/111110111100 110000100000",
            &format!("3:1: {cause}"),
        ),
    ]);
}

#[test]
fn a_malformed_board_is_refused_with_its_place_and_cause() {
    assert_refused(&[
        ("BWBO/WBXB/BWBW/WBWO", "2:3: stray character 'X'"),
        (
            "BWBO/WBW/BWBW/WBWO",
            "2:4: ragged row: its width is 3, but should be 4",
        ),
        (
            "BWBO/WBWB/BWBW",
            "1:1: missing row: this board has 3 of its 4",
        ),
        ("BWBO/WBWB/BWBWWBWOBWBOWBWB", "1:1: missing row"),
        (
            "BWBO/WBWB/BWBW/WBBO",
            "1:1: this board has 8 'B', 6 'W', 2 'O', but needs 7 'B', 7 'W', 2 'O'",
        ),
        (
            "2/BWBO/WBWB/BWBW/WBWO",
            "1:1: the count says 2, but the number of boards is 1",
        ),
        (
            "BWBO/WBWB/BWBW/WBWO/样例输出",
            "5:1: text after the first row",
        ),
        ("BWBO/WBWB/BWBW/WBWO/5", "5:1: stray character '5'"),
        ("B,W,,O/WBWB/BWBW/WBWO", "1:5: empty cell"),
        ("283104766", "1:1: this board has 0 '5', 2 '6'"),
        (
            "2,8,3/1,0,4/7,6,x",
            "3:5: stray character 'x'; a cell is one of 012345678",
        ),
        (
            "28310476",
            "1:9: ragged row: its width is 8, but should be 9",
        ),
        (
            "11111/01111/00*11/00001/00001",
            "1:1: this board has 11 '0', 13 '1', 1 '*'",
        ),
    ]);
}

#[test]
fn a_malformed_grid_is_refused_with_its_place_and_cause() {
    assert_refused(&[
        ("", "1:1: the file is empty"),
        ("# nothing/ /", "1:1: the file is empty"),
        ("Only some words", "1:1: no grid found"),
        ("10/0\0", "2:2: binary data"),
        ("1000/00*0", "2:3: stray character '*'"),
        ("#REF!,0/0,0", "1:1: stray character '#'"),
        (
            "0.0,0.0/0.0,0.0/0.0",
            "3:2: ragged row: its width is 1, but should be 2",
        ),
        ("1000/0020", "2:3: stray character '2'"),
        ("1000/0\u{200b}010", "2:2: stray character '\\u{200b}'"),
        ("0 0\u{2028}0 0", "1:4: stray character"),
        (
            "1000/  00100",
            "2:7: ragged row: its width is 5, but should be 4",
        ),
        ("1,,0/0,,0", "1:3: empty cell"),
        (",1,0/,0,0", "1:1: empty cell"),
        ("1,0,,/0,0,,", "1:5: empty cell"),
        ("1\t\t0/0\t\t0", "1:3: empty cell"),
        ("\"1\" \"\" \"0\"", "1:5: empty cell"),
        ("1,0/,/0,0", "2:1: a row of empty cells"),
        (",/1,0", "1:1: a row of empty cells"),
        ("1000/00 10", "2:1: cells must be all in one run"),
        ("[1 0; 0 0]", "1:7: a semicolon among other separators"),
        ("\"1,0\",\"0,0\"", "1:1: separators inside a quoted cell"),
        ("[[1,0],[0,0]", "1:1: '[' has no partner"),
        ("[[1,0],[],[0,0]]", "1:8: a row of empty cells"),
        (
            "3 4/1000/0010",
            "1:1: the header says 3×4 (rows × columns), but the grid is 2×4",
        ),
        ("2 2 -1/10/00", "1:5: a header is `ROWS COLS [LIMIT]`"),
        ("2 2 nome/10/00", "1:5: a header is"),
        ("10/00//00/01", "4:1: this may be a second grid"),
        (
            "[[1,0],[0,0]]/[[1,0],[0,0]]",
            "2:3: this may be a second grid",
        ),
        ("10/00/The end", "3:1: text after the first row"),
    ]);
}

#[test]
fn a_line_that_could_be_a_row_is_never_taken_for_a_title() {
    assert_refused(&[
        ("BWBX/BWBO/WBWB/BWBW/WBWO", "1:4: stray character 'X'"),
        ("BWBO/WBWB/BWBW/0000", "1:1: this board has"),
        ("l 0 0 0/0 0 0 0", "1:1: stray character 'l'"),
        ("OOOO/0000/0000", "1:1: stray character 'O'"),
        ("0x00/0000", "1:2: stray character 'x'"),
        ("x/0/0", "1:1: stray character 'x'"),
        ("零 0/0 0", "1:1: stray character '零'"),
        ("NaN,0/0,0", "1:1: stray character 'N'"),
        ("0,oops,0/0,0,0", "1:3: stray character 'o'"),
        ("输入：1 0 0/0 0 0", "1:1: stray character '输'"),
        ("输入100/000", "1:1: stray character '输'"),
        ("map = [[1,0],/[0,0]]", "2:6: ']' has no partner"),
        ("```1000/0000/```", "1:1: stray character '`'"),
    ]);
}

#[test]
fn a_line_that_tries_to_set_the_limit_is_never_taken_for_a_title() {
    for title in [
        "limit 7",
        "深度限制 7",
        "LIMIT: none",
        "depth=7",
        "max 7 moves",
        "最多７步",
        "k = 7",
    ] {
        assert_refused(&[(
            &format!("{title}/{GRID}"),
            "1:1: this line seems to set a limit",
        )]);
    }
}

#[test]
fn bytes_of_no_known_encoding_are_binary_data() {
    for bytes in [
        &b"10\n\xff\xff"[..],
        b"1\x000\x00",
        b"\xff\xfe1\x000",
        b"\xef\xbb\xbf10\n\xa3\xb0",
    ] {
        let error = Settings::default().read_case(bytes).unwrap_err();
        assert!(
            error.to_string().contains("binary data"),
            "{bytes:?}: {error}"
        );
    }
}
