//! The symbols that a puzzle's cells are written in.

use super::lines::{self, Line};
use super::title;

/// A puzzle's symbols. A cell's *value* is the index of its symbol.
#[derive(Debug)]
pub struct Alphabet {
    /// All symbols, as a message lists them.
    symbols: &'static str,
    values: [Option<u8>; 128],
    /// Each symbol, if some have several characters. `values` then only tells which ones occur.
    words: &'static [&'static str],
    /// If a line may end anywhere in a board, the characters that count as white space.
    gaps: Option<&'static str>,
}

impl Alphabet {
    /// An alphabet of ASCII `symbols`. A letter is read in either case, unless both are symbols.
    pub(crate) const fn new(symbols: &'static str) -> Self {
        let mut values = [None; 128];
        let mut value = 0;
        while value < symbols.len() {
            let symbol = symbols.as_bytes()[value];
            values[symbol as usize] = Some(value as u8);
            let other_case = (symbol ^ 0x20) as usize;
            if symbol.is_ascii_alphabetic() && values[other_case].is_none() {
                values[other_case] = Some(value as u8);
            }
            value += 1;
        }
        Self {
            symbols,
            values,
            words: &[],
            gaps: None,
        }
    }

    /// An alphabet for boards in which a line may end anywhere, and `gaps` count as white space.
    /// It is made once for a puzzle, and lives as long as the process.
    pub(crate) fn flowing(symbols: Vec<&'static str>, gaps: &'static str) -> Self {
        let mut alphabet = Self::new(symbols.concat().leak());
        if symbols.iter().any(|symbol| symbol.len() > 1) {
            alphabet.symbols = symbols.join(" ").leak();
            alphabet.words = symbols.leak();
        }
        Self {
            gaps: Some(gaps),
            ..alphabet
        }
    }

    /// Also reads `alias` as `symbol`.
    pub(crate) const fn alias(mut self, alias: char, symbol: char) -> Self {
        self.values[alias as usize] = self.values[symbol as usize];
        self
    }

    pub(crate) fn symbols(&self) -> &'static str {
        self.symbols
    }

    pub(crate) fn symbol(&self, value: u8) -> char {
        char::from(self.symbols.as_bytes()[usize::from(value)])
    }

    pub(crate) fn text(&self, value: u8) -> &'static str {
        let index = usize::from(value);
        self.words
            .get(index)
            .copied()
            .unwrap_or_else(|| &self.symbols[index..=index])
    }

    pub(crate) fn value(&self, character: char) -> Option<u8> {
        *self.values.get(character as usize)?
    }

    /// The value of the symbol that is all of `word`.
    pub(super) fn find(&self, word: &str) -> Option<u8> {
        if !self.has_words() {
            return self.value(word.parse().ok()?);
        }
        let exact = self.words.iter().position(|&symbol| symbol == word);
        let alike = || {
            self.words
                .iter()
                .position(|symbol| symbol.eq_ignore_ascii_case(word))
        };
        exact.or_else(alike).map(|index| index as u8)
    }

    pub(super) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether a line may end anywhere in a board.
    pub(crate) fn flows(&self) -> bool {
        self.gaps.is_some()
    }

    pub(crate) fn is_gap(&self, character: char) -> bool {
        self.gaps.is_some_and(|gaps| {
            character.is_whitespace() || character == '\u{feff}' || gaps.contains(character)
        })
    }

    pub(crate) fn has(&self, character: char) -> bool {
        self.value(character).is_some()
    }

    /// How much the start of `text` looks like this alphabet: up for each character that is in it,
    /// and down for each symbol that is never used, or if no line has a width that `fits`.
    pub(crate) fn likeness(
        &self,
        text: &str,
        row_letters: &str,
        fits: impl Fn(usize) -> bool,
    ) -> i64 {
        const START_BYTES: usize = 256 << 10;
        let start = (0..=START_BYTES.min(text.len()))
            .rev()
            .find_map(|end| text.get(..end));
        let rows = lines::content(start.unwrap_or_default())
            .take(12)
            .filter(|line| !title::is_sentence(line, self, row_letters));
        let own_value = |c: char| self.symbols.find(c.to_ascii_uppercase());
        let values = |line: Line| line.folded().take(256).filter_map(own_value).collect();
        let mut rows: Vec<Vec<usize>> = rows.map(values).collect();
        if rows.len() > 1 {
            rows.remove(0); // It may be a header or a count.
        }
        let cells = rows.concat();
        let unused = (0..self.symbols.len()).filter(|value| !cells.contains(value));
        let misfit = if rows.iter().any(|row| fits(row.len())) {
            0
        } else {
            3
        };
        2 * cells.len() as i64 - unused.count() as i64 - misfit
    }
}
