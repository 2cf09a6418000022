//! A case of any puzzle: told from its content, read, and answered.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::rules::{Hunt, Instance, Key, Parsed, ROW_LETTERS, WrongAnswer};
use super::{Drawing, Options, Oversized, Puzzle, Recipe, RecipeError, Rules};
use crate::sorting::SharedSort;
use crate::text::{self, ReadError, Rows};

/// More blank lines and comments than this, in bytes, are not read again for each puzzle.
const LONG_PREAMBLE: usize = 4096;

/// The content of one case file. It displays as a clean file.
pub struct Case {
    puzzle: Puzzle,
    rules: &'static dyn Rules,
    parsed: Parsed,
}

/// What a right program prints for a case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The lines of the answer, each ending in LF.
    pub text: String,
    /// The time that solving took, on all threads together.
    pub time: Duration,
}

impl Case {
    /// Reads `bytes` as the pinned puzzle, or else as the one puzzle that they are valid for.
    /// If they are valid for none, the error is that of the puzzle that they look most like.
    #[doc(hidden)]
    pub fn read(bytes: &[u8], options: Options) -> Result<Self, ReadError> {
        let text = text::decode_strictly(bytes)?;
        let read_as = |puzzle: Puzzle| (puzzle, puzzle.rules_under(options).read(&text, options));
        let (puzzle, parsed) = match options.named_puzzle() {
            Some(puzzle) => read_as(puzzle),
            None => match text::from_first_content(&text)? {
                content if text.len() - content.len() > LONG_PREAMBLE => {
                    read_as(detect(content, options).0)
                }
                _ => detect(&text, options),
            },
        };
        let rules = puzzle.rules_under(options);
        parsed.map(|parsed| Self {
            puzzle,
            rules,
            parsed,
        })
    }

    /// Whether a file that begins with `start` may be a case. If not, no puzzle can read it.
    #[doc(hidden)]
    pub fn may_be_case(start: &[u8]) -> bool {
        let text = text::decode(start).text;
        // The start may end inside a character, or after a final Ctrl-Z.
        let text = text.trim_end_matches(['\u{fffd}', '\x1a', '\r', '\n']);
        !text.contains('\0')
            && Puzzle::ALL
                .iter()
                .any(|puzzle| may_start(puzzle.rules(), text))
    }

    /// The puzzle that this is a case of.
    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    /// The puzzle's name, which for a rule file is the one that it was loaded under.
    #[doc(hidden)]
    pub fn puzzle_name(&self) -> &'static str {
        self.rules.name()
    }

    /// What was read as the file says, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.parsed.warnings
    }

    /// Solves the case. The boards of one case are solved in parallel.
    ///
    /// # Errors
    ///
    /// If the answer is past a limit.
    pub fn answer(&self) -> Result<Answer, Oversized> {
        let (text, time) = self.parsed.instance.answer()?;
        Ok(Answer { text, time })
    }

    /// Draws a shortest solution: the boards move by move, or the route on the grid.
    pub fn drawing(&self) -> String {
        Drawing::in_a_column(&self.drawings())
    }

    #[doc(hidden)]
    pub fn drawings(&self) -> Vec<Drawing> {
        self.parsed.instance.drawings()
    }

    #[doc(hidden)]
    pub fn answers_with_a_list(&self) -> bool {
        self.parsed.instance.answers_with_a_list()
    }

    /// Plays the moves in a program's `output`, and accepts any shortest solution. `None` if the
    /// answer lists no moves, or cannot be found.
    #[doc(hidden)]
    pub fn replay(&self, output: &[u8]) -> Option<Result<(), String>> {
        self.parsed.instance.replay(output)
    }

    /// A case of `any`, with the answer that a program gave.
    #[doc(hidden)]
    pub fn answered(text: String, answer: String) -> Self {
        let instance = Box::new(super::any::Answered { text, answer });
        Puzzle::Any.case(Puzzle::Any.rules(), instance)
    }

    /// Refuses whatever a contestant's `cin` could misread in `bytes`, which this was read from.
    #[doc(hidden)]
    pub fn check_strict(&self, bytes: &[u8]) -> Result<(), ReadError> {
        self.rules.check_strict(bytes, self.parsed.header_line)
    }

    /// The first thing in the file that the puzzle's statement does not allow.
    #[doc(hidden)]
    pub fn off_statement(&self) -> Option<ReadError> {
        let (place, departure) = self.parsed.departure?;
        Some(place.error(departure))
    }

    /// Whether a board has no solution, though the statement promises one.
    #[doc(hidden)]
    pub fn breaks_promise(&self) -> bool {
        self.parsed.instance.breaks_promise()
    }

    #[doc(hidden)]
    pub fn mistakes(&self) -> Vec<super::Mistake> {
        self.rules.mistakes()
    }

    /// Whether dropping comments and indentation from a stored answer takes nothing that belongs to it.
    #[doc(hidden)]
    pub fn has_a_clean_answer(&self) -> bool {
        let is_clean =
            |it: Answer| text::clean_answer(it.text.as_bytes()).is_ok_and(|clean| clean == it.text);
        !self.parsed.instance.has_free_wording() || self.answer().is_ok_and(is_clean)
    }

    #[doc(hidden)]
    pub fn keys(&self) -> Vec<Key> {
        self.parsed.instance.keys()
    }

    #[doc(hidden)]
    pub fn wrong_answers(&self) -> Vec<WrongAnswer> {
        self.parsed.instance.wrong_answers()
    }

    #[doc(hidden)]
    pub fn simpler(&self, recipe: &Recipe, options: Options) -> impl Iterator<Item = Self> {
        let simpler = self.parsed.instance.simpler(recipe, options);
        simpler.map(|instance| self.puzzle.case(self.rules, instance))
    }
}

/// The puzzle that `text` is valid for, or else the one that it looks most like.
fn detect(text: &str, options: Options) -> (Puzzle, Result<Parsed, ReadError>) {
    let mut failures = Vec::new();
    for &puzzle in Puzzle::ALL {
        match puzzle.rules().read(text, options) {
            Ok(parsed) => return (puzzle, Ok(parsed)),
            Err(error) => failures.push((puzzle, error)),
        }
    }
    failures.order_by_key(|(puzzle, error)| {
        let rules = puzzle.rules();
        let fits = |width| rules.fits(width);
        let likeness = rules.alphabet().likeness(text, ROW_LETTERS, fits);
        Reverse((error.tells_puzzle(), likeness))
    });
    let (puzzle, error) = failures.swap_remove(0);
    (puzzle, Err(error))
}

/// Whether each whole row in `start` could be one of this puzzle. The first may be a header.
fn may_start(rules: &dyn Rules, start: &str) -> bool {
    let alphabet = rules.alphabet();
    let mut rows = Rows::new(start, alphabet, ROW_LETTERS).cut_short();
    let mut is_first = true;
    loop {
        match rows.next_row() {
            Ok(None) => return true,
            Ok(Some(_)) if is_first => is_first = false,
            Ok(Some(row))
                if rules.fits(row.width()) && row.values(alphabet).all(|v| v.is_some()) => {}
            Ok(Some(_)) | Err(_) => return false,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parsed.instance.text())
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case({}, {:?})", self.puzzle_name(), self.to_string())
    }
}

impl Puzzle {
    /// Makes exactly `count` distinct cases, none of them `taken`.
    #[doc(hidden)]
    pub fn generate(
        self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Case>, RecipeError> {
        let rules = self.rules_under(options);
        let made = rules.generate(recipe, options, count, taken)?;
        if made.len() < count {
            let (wanted, found) = (count, made.len());
            return Err(RecipeError::TooFew { wanted, found });
        }
        Ok(made
            .into_iter()
            .map(|made| self.case(rules, made))
            .collect())
    }

    #[doc(hidden)]
    pub fn hunt(self, recipe: &Recipe, options: Options) -> Result<Hunt<Case>, RecipeError> {
        let rules = self.rules_under(options);
        let hunt = rules.hunt(recipe, options)?;
        Ok(Hunt {
            cases: Box::new(hunt.cases.map(move |made| self.case(rules, made))),
            total: hunt.total,
        })
    }

    fn case(self, rules: &'static dyn Rules, instance: Box<dyn Instance>) -> Case {
        Case {
            puzzle: self,
            rules,
            parsed: Parsed::clean(instance),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::AnswerKind;

    const FOUR: &str = "BWBO\nWBWB\nBWBW\nWBWO\n";
    const KNIGHTS: &str = "11111\n01111\n00*11\n00001\n00000\n";

    fn read(bytes: &[u8]) -> Case {
        let options = Options {
            puzzle: None,
            rules: None,
            tables: &crate::files::TableCache,
            answer: AnswerKind::Routes,
            depth_limit: None,
        };
        Case::read(bytes, options).unwrap()
    }

    #[test]
    fn what_the_statements_allow_is_not_off_them() {
        for text in [
            FOUR,
            "BWBO WBWB BWBW WBWO",
            "283104765",
            format!("10\n{}", KNIGHTS.repeat(10)).as_str(),
            "2 2 7\n1 0\n0 0",
        ] {
            assert!(read(text.as_bytes()).off_statement().is_none(), "{text:?}");
        }
    }

    #[test]
    fn what_the_statements_rule_out_is_named_with_its_place() {
        for (text, start) in [
            (format!("1\n{FOUR}"), "1:1: the statement has no count"),
            (FOUR.repeat(2), "5:1: the statement allows one board"),
            (FOUR.replace('\n', ""), "1:1: the statement writes each row"),
            (
                FOUR.replace("BWBW", "B W B W"),
                "3:1: the statement writes each row",
            ),
            (
                "283104765\n".repeat(2),
                "2:1: the statement allows one board",
            ),
            (KNIGHTS.to_owned(), "1:1: the statement starts a file with"),
            (
                format!("11\n{}", KNIGHTS.repeat(11)),
                "52:1: the statement allows at most 10",
            ),
            ("2 1 none\n0\n0".to_owned(), "1:5: the statement's limit"),
        ] {
            let departure = read(text.as_bytes()).off_statement().unwrap().to_string();
            assert!(departure.starts_with(start), "{text:?}: {departure}");
        }
    }

    #[test]
    fn every_start_of_a_case_may_be_a_case() {
        let wide = format!("[{}]", ["[1.0e+00, 0.0e+00]"; 40].join(", "));
        for text in [
            format!("样例输入\r\n# remark\r\n```text\r\n{FOUR}```\r\n\x1a\n").as_str(),
            format!("2\n{KNIGHTS}{KNIGHTS}").as_str(),
            "sep=;\n2;2;none\n\"１\";\"0\"\n0;0",
            "int[][] map = {\n{1, 0},\n{0, 0}\n};",
            wide.as_str(),
        ] {
            let marked = format!("\u{feff}{text}");
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let gbk = encoding_rs::GBK.encode(text).0.into_owned();
            for bytes in [text.as_bytes().to_vec(), utf16, gbk] {
                read(&bytes);
                // A start is never so short that it ends inside the BOM.
                for end in 2..=bytes.len() {
                    assert!(Case::may_be_case(&bytes[..end]), "{text:?} up to {end}");
                }
            }
        }
    }

    #[test]
    fn the_data_of_other_problems_is_no_case() {
        for start in [
            format!("100000\n{}", "7 19 250 ".repeat(7000)),
            format!("5 9000\n{}", "12 345\n".repeat(9000)),
            "abracadabra".repeat(5000),
            "some words\n".repeat(5000),
            "\0".repeat(100),
        ] {
            assert!(!Case::may_be_case(start.as_bytes()), "{}", &start[..20]);
        }
    }
}
