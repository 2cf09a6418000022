//! Where a text cannot be read, and why.

use std::error::Error;
use std::fmt;

use super::{MAX_SIDE, visible};

/// A position in a text. Both parts count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place just behind `text`.
    pub fn after(text: &str) -> Self {
        let (line, last) = (1..)
            .zip(super::lines::split(text))
            .last()
            .unwrap_or((1, ""));
        let column = last.chars().count() as u32 + 1;
        Self { line, column }
    }

    /// The same line, `columns` further on.
    pub(crate) fn right(self, columns: usize) -> Self {
        let column = self.column + columns as u32;
        Self { column, ..self }
    }

    /// An error here.
    pub fn error(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> ReadError {
        let cause = cause.into();
        ReadError {
            place: self,
            cause,
            tells_puzzle: false,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A text that cannot be read. It displays as `LINE:COLUMN: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ReadError {
    place: Place,
    cause: Box<dyn Error + Send + Sync>,
    tells_puzzle: bool,
}

impl ReadError {
    /// Marks an error whose reader is sure that the text was meant for it.
    pub(crate) fn telling_puzzle(mut self) -> Self {
        self.tells_puzzle = true;
        self
    }

    pub(crate) fn tells_puzzle(&self) -> bool {
        self.tells_puzzle
    }

    /// The message without the place.
    pub(crate) fn cause(&self) -> String {
        self.cause.to_string()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u32 {
        self.place.line
    }

    /// The character at fault within its line, from 1.
    pub fn column(&self) -> u32 {
        self.place.column
    }
}

/// What can be wrong with the text of any puzzle.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("binary data: a NUL byte (UTF-16 is read only with a BOM)")]
    Nul,
    #[error("binary data: the bytes are not valid {0}")]
    Encoding(&'static str),
    #[error("the file is empty, or holds only comments")]
    Empty,
    #[error("no grid found: this line is text, and no rows follow it")]
    OnlyText,
    #[error("stray character {}; a cell is one of {symbols}", quoted(*.found))]
    Stray { found: char, symbols: &'static str },
    #[error("stray character {}: this line could be a mistyped row, so it is not skipped; if it is a title, start it with #", quoted(*.0))]
    MistypedRow(char),
    #[error(
        "this line seems to set a limit, which only a soldier grid's header `ROWS COLS LIMIT` can do; if it is a remark, start it with #"
    )]
    LimitInTitle,
    #[error("text beside a header; give `ROWS COLS LIMIT` a line of its own")]
    TextBesideHeader,
    #[error("this may be a decimal comma; write whole numbers, or use one kind of separator")]
    DecimalComma,
    #[error("text after the first row; if it is a remark, start it with #")]
    TextAfterRows,
    #[error("'{found}' is no symbol; a cell is one of {symbols}")]
    NoSymbol {
        found: String,
        symbols: &'static str,
    },
    #[error("empty cell")]
    EmptyCell,
    #[error("a row of empty cells")]
    EmptyRow,
    #[error("cells must be all in one run, or all apart")]
    Grouping,
    #[error("a semicolon among other separators; put each row on its own line")]
    MixedSeparators,
    #[error("separators inside a quoted cell")]
    SplitQuote,
    #[error("{} has no partner", quoted(*.0))]
    Unmatched(char),
    #[error("stray character {} in an array literal", quoted(*.0))]
    Misplaced(char),
    #[error("ragged row: its width is {found}, but should be {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("more than {MAX_SIDE} {0}, which is the limit; use a smaller grid")]
    TooMany(&'static str),
    #[error(
        "--strict allows only ASCII white space, {symbols} and a header or count, but found {found}"
    )]
    NotStrict { found: String, symbols: String },
}

pub(super) fn quoted(character: char) -> String {
    format!("'{}'", visible(character.encode_utf8(&mut [0; 4])))
}
