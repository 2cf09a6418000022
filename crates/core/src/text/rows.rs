//! The rows of a text, one at a time, so that an oversized file is refused before it is all read.

use std::str::Chars;

use super::lexer::Lexer;
use super::lines::{Kind, Line, Lines, fold};
use super::title::{self, MAX_TITLE_BYTES, MAX_TITLES};
use super::{Alphabet, Gap, Place, ReadError, Row, Skipped, TextError, limit};

pub(crate) struct Rows<'a> {
    /// Whether the text is only the start of a file, so that its last line may go on.
    is_cut: bool,
    lines: Lines<'a>,
    /// What is left of the current line, which may hold several rows.
    rest: Option<(Chars<'a>, Place)>,
    lexer: Lexer,
    alphabet: &'a Alphabet,
    row_letters: &'a str,
    skipped: Skipped<'a>,
    has_seen_row: bool,
}

impl<'a> Rows<'a> {
    /// A line with no letters but those of `alphabet` and `row_letters` is never a title.
    pub(crate) fn new(text: &'a str, alphabet: &'a Alphabet, row_letters: &'a str) -> Self {
        let mut lexer = Lexer::default();
        lexer.keeps_fractions =
            alphabet.flows() && ".+-".chars().any(|c| alphabet.has(c) || alphabet.is_gap(c));
        Self {
            has_seen_row: false,
            is_cut: false,
            lines: Lines::new(text),
            rest: None,
            lexer,
            alphabet,
            row_letters,
            skipped: Skipped::new(alphabet, row_letters),
        }
    }

    /// Takes the text for the start of a file: gives only the rows and the errors that the whole
    /// file would give too.
    pub(crate) fn cut_short(mut self) -> Self {
        self.is_cut = true;
        self
    }

    /// The next row, or `None` after the last. A text with no rows is an error.
    pub(crate) fn next_row(&mut self) -> Result<Option<&Row>, ReadError> {
        self.lexer.start_row();
        while !self.finish_line()? {
            match self.lines.next() {
                Some(line) if self.start_line(line)? => break,
                Some(_) => {}
                None if self.is_cut => return Ok(None),
                None => return self.end().map(|()| None),
            }
        }
        if !std::mem::replace(&mut self.has_seen_row, true) && !self.skipped.titles.is_empty() {
            self.lexer.row.gap = Gap::None; // Spreadsheets put an empty row below a title.
            self.lexer.row.is_below_text = true;
        }
        Ok(Some(&self.lexer.row))
    }

    pub(crate) fn skipped(&self) -> &Skipped<'a> {
        &self.skipped
    }

    fn in_cut_line(&self) -> bool {
        self.is_cut && self.lines.rest().is_none()
    }

    /// Returns whether `line` is a whole row by itself.
    fn start_line(&mut self, mut line: Line<'a>) -> Result<bool, ReadError> {
        // Where `#` is a symbol, it starts no comment.
        if line
            .text
            .starts_with(|c| self.alphabet.has(c) || self.alphabet.is_gap(c))
        {
            line.kind = Kind::Content;
        }
        match line.kind {
            Kind::Blank | Kind::Comment => self.skip(line),
            Kind::Content if self.in_cut_line() => {
                let is_no_title = line.text.len() > MAX_TITLE_BYTES;
                self.rest = is_no_title.then(|| (line.text.chars(), line.place));
            }
            Kind::Content if self.is_title(&line) => self.skip_title(line)?,
            Kind::Content if self.lexer.take_packed(line.text, line.place) => return Ok(true),
            Kind::Content if self.has_seen_row && self.is_sentence(&line) => {
                return Err(line.place.error(TextError::TextAfterRows));
            }
            Kind::Content => self.rest = Some((line.text.chars(), line.place)),
        }
        Ok(false)
    }

    /// Reads on in the current line, and returns whether that completed a row.
    fn finish_line(&mut self) -> Result<bool, ReadError> {
        let Some((characters, next)) = &mut self.rest else {
            return Ok(false);
        };
        for character in characters {
            let place = std::mem::replace(next, next.right(1));
            let is_complete = match fold(character) {
                symbol if self.alphabet.has(symbol) => {
                    self.lexer.symbol(symbol, place).map(|()| false)
                }
                gap if self.alphabet.is_gap(gap) => self.lexer.gap(),
                other => self.lexer.feed(other, place),
            };
            if is_complete? {
                return Ok(true);
            }
        }
        self.rest = None;
        if self.in_cut_line() {
            return Ok(false);
        }
        self.lexer.end_line()
    }

    fn is_title(&self, line: &Line) -> bool {
        !self.has_seen_row
            && self.lexer.is_idle()
            && self.skipped.titles.len() < MAX_TITLES
            && title::is_title(line, self.alphabet, self.row_letters)
    }

    fn is_sentence(&self, line: &Line) -> bool {
        title::is_sentence(line, self.alphabet, self.row_letters)
    }

    /// Skips a blank line, a fence or a comment.
    fn skip(&mut self, line: Line<'a>) {
        let row = &mut self.lexer.row;
        if line.kind == Kind::Comment {
            row.is_below_text = true;
        } else if row.gap == Gap::None {
            row.gap = Gap::Blank;
        }
        if !line.text.is_empty() {
            self.skipped.add(line);
        }
    }

    fn skip_title(&mut self, line: Line<'a>) -> Result<(), ReadError> {
        if limit::is_named(&line) {
            return Err(line.place.error(TextError::LimitInTitle));
        }
        // A declaration such as `int[][] map = {` opens the literal below it.
        if let Some((index, mark @ ('{' | '['))) = line.folded().enumerate().last() {
            self.lexer.open(mark, line.place.right(index))?;
        }
        self.skipped.add(line);
        Ok(())
    }

    fn end(&self) -> Result<(), ReadError> {
        self.lexer.end_text()?;
        let symbols = self.alphabet.symbols();
        let stray = |found| TextError::Stray { found, symbols };
        match self.skipped.titles.first() {
            _ if self.has_seen_row => Ok(()),
            Some(title) if self.is_sentence(title) => Err(title.place.error(TextError::OnlyText)),
            Some(title) => Err(self.skipped.at_stray(title, stray)),
            None => Err(Place::START.error(TextError::Empty)),
        }
    }
}
