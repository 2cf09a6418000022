//! One row of characters with their places, grouped into words by the separators between them.

use super::{Alphabet, Place, ReadError, TextError, visible};

/// What lies between a row and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gap {
    #[default]
    None,
    /// Blank lines or a code fence.
    Blank,
    /// A line of bare separators, as a spreadsheet saves an empty row.
    EmptyRow(Place),
    /// The end of an array literal that held several rows.
    LiteralEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub(super) character: char,
    pub(super) place: Place,
    pub(super) starts_word: bool,
}

/// A row, a header or a count. It is never empty.
#[derive(Debug, Default)]
pub(crate) struct Row {
    pub(super) glyphs: Vec<Glyph>,
    pub(crate) gap: Gap,
    /// The second of several trailing separators: a spreadsheet's padding, or an empty cell.
    pub(crate) padding: Option<Place>,
    /// The first comma, if white space parts some cells and every comma stands before a `0`.
    pub(crate) decimal_comma: Option<Place>,
    /// Whether a comment or a title lies between this row and the one before it.
    pub(crate) is_below_text: bool,
}

impl Row {
    pub(crate) fn place(&self) -> Place {
        self.glyphs[0].place
    }

    /// The number of cells.
    pub(crate) fn width(&self) -> usize {
        self.glyphs.len()
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = Word<'_>> {
        self.glyphs.chunk_by(|_, next| !next.starts_word).map(Word)
    }

    /// The number that the row consists of. One with leading zeros is a row that went wrong.
    pub(crate) fn lone_number(&self) -> Option<u64> {
        let mut words = self.words();
        let word = words.next().filter(|_| words.next().is_none())?;
        word.number()
            .filter(|_| self.width() == 1 || self.glyphs[0].character != '0')
    }

    pub(crate) fn first_number(&self) -> Option<u64> {
        let word = self.words().next()?;
        word.number().or_else(|| word.text().parse().ok())
    }

    /// Whether every word has `length` cells.
    pub(crate) fn is_in_runs_of(&self, length: usize) -> bool {
        self.words().all(|word| word.0.len() == length)
    }

    /// The value of each character, or `None` for a stray one, however they are grouped.
    pub(crate) fn values(&self, alphabet: &Alphabet) -> impl Iterator<Item = Option<u8>> {
        self.glyphs
            .iter()
            .map(move |glyph| alphabet.value(glyph.character))
    }

    /// Appends the cells' values. They must be all in one run, all apart, or in runs of `group`.
    pub(crate) fn read_into(
        &self,
        values: &mut Vec<u8>,
        alphabet: &Alphabet,
        group: usize,
    ) -> Result<(), ReadError> {
        let mut words = 0;
        for glyph in &self.glyphs {
            let Some(value) = alphabet.value(glyph.character) else {
                let (found, symbols) = (glyph.character, alphabet.symbols());
                return Err(glyph.place.error(TextError::Stray { found, symbols }));
            };
            values.push(value);
            words += usize::from(glyph.starts_word);
        }
        if words == 1 || words == self.width() || self.is_in_runs_of(group) {
            return Ok(());
        }
        let run = self.words().find(|word| word.0.len() > 1);
        Err(run
            .map_or(self.place(), Word::place)
            .error(TextError::Grouping))
    }

    /// The error for a row that should have had `expected` cells.
    pub(crate) fn ragged(&self, expected: usize) -> ReadError {
        let found = self.width();
        let place = match self.glyphs.get(expected) {
            Some(extra) => extra.place,
            None => self.glyphs[found - 1].place.right(1),
        };
        place.error(TextError::Ragged { found, expected })
    }
}

/// A run of characters between separators.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a>(pub(super) &'a [Glyph]);

impl Word<'_> {
    pub(crate) fn place(self) -> Place {
        self.0[0].place
    }

    pub(crate) fn text(self) -> String {
        self.0.iter().map(|glyph| glyph.character).collect()
    }

    /// Appends the value of the symbol that this is, or of each in a run, and tells how many.
    pub(crate) fn read_into(
        self,
        values: &mut Vec<u8>,
        alphabet: &Alphabet,
    ) -> Result<usize, ReadError> {
        let symbols = alphabet.symbols();
        let mut strays = self.0.iter().filter(|glyph| !alphabet.has(glyph.character));
        if let Some(stray) = strays
            .next()
            .filter(|_| !alphabet.has_words() || self.number().is_none())
        {
            return Err(stray.place.error(TextError::Stray {
                found: stray.character,
                symbols,
            }));
        }
        if alphabet.has_words() {
            let text = self.text();
            let value = alphabet
                .find(&text)
                .or_else(|| alphabet.find(&self.number()?.to_string()));
            values.push(value.ok_or_else(|| {
                let found = visible(&text.chars().take(20).collect::<String>()).into_owned();
                self.place().error(TextError::NoSymbol { found, symbols })
            })?);
            return Ok(1);
        }
        values.extend(
            self.0
                .iter()
                .filter_map(|glyph| alphabet.value(glyph.character)),
        );
        Ok(self.0.len())
    }

    /// The whole number that this spells, or `u64::MAX` if it is larger.
    pub(crate) fn number(self) -> Option<u64> {
        let digits = &self.0[..self.whole_digits()?];
        digits.iter().try_fold(0u64, |number, glyph| {
            let digit = glyph.character.to_digit(10)?;
            Some(number.saturating_mul(10).saturating_add(digit.into()))
        })
    }

    /// The digits before the point of a whole number: `12`, `12.0`, `12.` or `1.0e+00`.
    pub(super) fn whole_digits(self) -> Option<usize> {
        let mut rest = self.0.iter().map(|glyph| glyph.character).peekable();
        let mut skip = |wanted: fn(&char) -> bool, most: usize| {
            std::iter::from_fn(|| rest.next_if(wanted))
                .take(most)
                .count()
        };
        let digits = skip(char::is_ascii_digit, usize::MAX);
        let zero = |c: &char| *c == '0';
        if skip(|c| *c == '.', 1) == 1 {
            skip(zero, usize::MAX);
        }
        let exponent_is_zero = skip(|c| matches!(c, 'e' | 'E'), 1) == 0
            || (skip(|c| matches!(c, '+' | '-'), 1) == 1 && skip(zero, usize::MAX) > 0);
        (digits > 0 && exponent_is_zero && rest.next().is_none()).then_some(digits)
    }
}
