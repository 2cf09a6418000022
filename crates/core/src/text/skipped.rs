//! The titles and comments that were skipped, and whether that may have lost anything.
//!
//! A skipped line gets a warning unless it is plain words: it has a word that no row could hold (a
//! lone letter is none), no digit, and not a board's worth of cells side by side. A title that
//! spells out a row, the header or a limit is an error.

use super::lexer::is_punctuation;
use super::lines::{Kind, Line};
use super::{Alphabet, ReadError, TextError, limit};

/// A number of one or two digits is common in a title, so it proves nothing about so short a row.
const SHORT_ROW: usize = 2;

/// From here on are the scripts of East Asia, in which one character can be a word.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

pub(crate) struct Skipped<'a> {
    alphabet: &'a Alphabet,
    row_letters: &'a str,
    pub(super) titles: Vec<Line<'a>>,
    /// The first line that has a digit, or no word.
    not_words: Option<Line<'a>>,
    /// The most cells that stand side by side in a line, and that line.
    longest_run: Option<(usize, Line<'a>)>,
}

impl<'a> Skipped<'a> {
    pub(super) fn new(alphabet: &'a Alphabet, row_letters: &'a str) -> Self {
        Self {
            alphabet,
            row_letters,
            titles: Vec::new(),
            not_words: None,
            longest_run: None,
        }
    }

    /// Takes note of a title, a comment or a code fence.
    pub(super) fn add(&mut self, line: Line<'a>) {
        let is_word = |(a, b): (char, char)| {
            a.is_alphabetic()
                && b.is_alphabetic()
                && [a, b].iter().any(|&c| !self.row_letters.contains(c))
        };
        let is_word_by_itself = |c: char| c.is_alphabetic() && c >= FIRST_IDEOGRAPH;
        let has_word = line.kind == Kind::Blank
            || line.folded().any(is_word_by_itself)
            || line.folded().zip(line.folded().skip(1)).any(is_word);
        if !has_word || line.folded().any(char::is_numeric) {
            self.not_words.get_or_insert(line);
        }
        let (mut run, mut longest) = (0, 0);
        for character in line.folded().filter(|&c| !is_punctuation(c)) {
            run = if self.alphabet.has(character) || self.row_letters.contains(character) {
                run + 1
            } else {
                0
            };
            longest = longest.max(run);
        }
        if self.longest_run.is_none_or(|(so_far, _)| longest > so_far) {
            self.longest_run = Some((longest, line));
        }
        if line.kind == Kind::Content {
            self.titles.push(line);
        }
    }

    /// The warning about a skipped line that is not plain words, where a board has `area` cells. A
    /// grid's rows can have any `width`, so an ASCII title of that width with no space could be one too.
    pub(crate) fn warning(&self, area: usize, width: Option<usize>) -> Option<String> {
        let is_as_wide = |title: &&Line| {
            let cells = [title.folded().count(), title.words().len()];
            title.text.trim().bytes().all(|it| it.is_ascii_graphic())
                && width.is_some_and(|width| width > SHORT_ROW && cells.contains(&width))
        };
        let like_a_row = self.titles.iter().find(is_as_wide).copied();
        let like_a_board = self.longest_run.filter(|&(run, _)| run >= area);
        let line = self
            .not_words
            .or(like_a_board.map(|(_, line)| line))
            .or(like_a_row)?;
        let taken_for = match line.kind {
            Kind::Content => "title",
            Kind::Comment => "comment",
            Kind::Blank => "code fence",
        };
        let number = line.place.line;
        Some(format!(
            "line {number} is skipped as a {taken_for}, but could be data or a mistyped row"
        ))
    }

    /// Refuses a title that is a row of `width` cells with one of them mistyped, like `0x00` and
    /// `0,oops,0`, or with text beside it, like `1000// top`.
    pub(crate) fn refuse_row(&self, width: usize) -> Result<(), ReadError> {
        let is_row_but_for_one = |are_cells: Vec<bool>| {
            are_cells.len() == width && are_cells.iter().filter(|&&is_cell| !is_cell).count() <= 1
        };
        let is_row = |title: &&Line| {
            let characters = title.folded().filter(|&c| !is_punctuation(c));
            let are_symbols = title
                .words()
                .into_iter()
                .map(|it| self.alphabet.find(&it).is_some());
            is_row_but_for_one(characters.map(|c| self.alphabet.has(c)).collect())
                || (width > SHORT_ROW
                    && (is_row_but_for_one(are_symbols.collect()) || self.holds_row(title, width)))
        };
        match self.titles.iter().find(is_row) {
            Some(title) => Err(self.at_stray(title, TextError::MistypedRow)),
            None => Ok(()),
        }
    }

    /// Whether neighbouring words make up exactly one row. `case001` and `#001` are single words.
    fn holds_row(&self, title: &Line, width: usize) -> bool {
        let in_word = |c: &char| c.is_ascii_alphanumeric() || "#*+-._".contains(*c);
        let characters: Vec<char> = title.folded().collect();
        let words = characters.chunk_by(|a, b| in_word(a) && in_word(b));
        let words: Vec<&[char]> = words.filter(|word| !is_punctuation(word[0])).collect();
        let mut runs = words.split(|word| !word.iter().all(|&c| self.alphabet.has(c)));
        runs.any(|run| run.concat().len() == width)
    }

    /// Refuses a title that holds `ROWS COLS LIMIT` for a grid of this size.
    pub(crate) fn refuse_header(&self, rows: usize, cols: usize) -> Result<(), ReadError> {
        let size = [rows, cols].map(|side| side.to_string());
        let is_limit =
            |word: &str| word == "none" || word.starts_with(|c: char| c.is_ascii_digit());
        let holds_header = |title: &&Line| {
            title
                .words()
                .windows(3)
                .any(|it| it[..2] == size && is_limit(&it[2]))
        };
        match self.titles.iter().find(holds_header) {
            Some(title) => Err(title.place.error(TextError::TextBesideHeader)),
            None => Ok(()),
        }
    }

    /// Refuses a title that could be meant as a limit on the moves.
    pub(crate) fn refuse_limit(&self) -> Result<(), ReadError> {
        match self.titles.iter().find(|title| limit::is_hinted(title)) {
            Some(title) => Err(title.place.error(TextError::LimitInTitle)),
            None => Ok(()),
        }
    }

    /// The error at the first character of `line` that is neither a cell nor a separator.
    pub(super) fn at_stray(&self, line: &Line, cause: impl Fn(char) -> TextError) -> ReadError {
        let is_stray = |&(_, c): &(usize, char)| !is_punctuation(c) && !self.alphabet.has(c);
        let (index, stray) = line.folded().enumerate().find(is_stray).unwrap_or_default();
        line.place.right(index).error(cause(stray))
    }
}
