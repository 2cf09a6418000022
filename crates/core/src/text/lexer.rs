//! From characters to rows: separators, quotes and the brackets of array literals.
//!
//! A row ends with its line, or with its closing bracket. Inside a nested literal it ends only
//! with the bracket, because printers wrap long rows and JSON indenters give each cell a line.

use super::row::{Gap, Glyph, Row, Word};
use super::{MAX_SIDE, Place, ReadError, TextError};

const MAX_NESTING: usize = 8;

/// Room for the widest row, and for a last cell spelled `1.000000000000000000e+00`.
const MAX_GLYPHS: usize = MAX_SIDE + 32;

/// Whether `character` divides or groups cells, and so can never be one.
pub(super) fn is_punctuation(character: char) -> bool {
    " \t,;\"'[]{}()".contains(character)
}

/// An opening bracket or quote.
#[derive(Clone, Copy)]
struct Opener {
    mark: char,
    place: Place,
    /// For a bracket, the rows before it. For a quote, the glyphs before it in its row.
    before: usize,
}

impl Opener {
    fn unmatched(self) -> ReadError {
        self.place.error(TextError::Unmatched(self.mark))
    }
}

/// The separators seen since the last word.
#[derive(Default)]
struct Separators {
    first: Option<Place>,
    second: Option<Place>,
    tab: bool,
    /// An empty cell that is harmless at the end of a row: a second tab, or `""`.
    hollow: Option<Place>,
    semicolon: bool,
}

/// What is known of the row being built.
#[derive(Default)]
struct Building {
    /// Where the current word starts among the glyphs.
    word: Option<usize>,
    separators: Separators,
    /// Whether this row's cells are apart by semicolons, once there are two cells.
    by_semicolons: Option<bool>,
    /// A quoted string held the whole row, so no cell may follow.
    sealed: Option<Place>,
    /// The first comma that stands before a `0`, as a decimal comma would.
    comma_before_zero: Option<Place>,
    /// Whether a comma or a semicolon parts two cells that cannot be one number.
    has_true_separator: bool,
    /// Whether only white space parts two cells.
    has_bare_gap: bool,
}

#[derive(Default)]
pub(super) struct Lexer {
    pub(super) row: Row,
    building: Building,
    brackets: Vec<Opener>,
    quote: Option<Opener>,
    rows: usize,
    /// A row or a bracket closed on this line, so separators here stand between rows.
    after_row: bool,
    /// The last row's bracket also closed a literal of several rows.
    literal_ended: bool,
    /// Whether the marks of a number are symbols here, so that `1.0` is three cells.
    pub(super) keeps_fractions: bool,
}

/// Whether a row is complete.
type Step = Result<bool, ReadError>;

impl Lexer {
    /// Forgets the last row.
    pub(super) fn start_row(&mut self) {
        self.row.glyphs.clear();
        let literal_ended = std::mem::take(&mut self.literal_ended);
        self.row.gap = if literal_ended {
            Gap::LiteralEnd
        } else {
            Gap::None
        };
        self.row.padding = None;
        self.row.decimal_comma = None;
        self.row.is_below_text = false;
        self.building = Building::default();
    }

    /// Whether a line that starts now starts a row, outside any array literal.
    pub(super) fn is_idle(&self) -> bool {
        self.brackets.is_empty()
    }

    /// The fast path: takes a line that is one plain run of symbols, as in a clean file.
    pub(super) fn take_packed(&mut self, line: &str, place: Place) -> bool {
        let plain = |b: u8| b.is_ascii_digit() || matches!(b, b'A'..=b'D' | b'F'..=b'Z' | b'*');
        if !self.is_idle() || line.len() > MAX_SIDE || !line.bytes().all(plain) {
            return false; // `E` and `.` may be part of a number, which takes a closer look.
        }
        let glyphs = line.bytes().enumerate().map(|(index, byte)| Glyph {
            character: char::from(byte),
            place: place.right(index),
            starts_word: index == 0,
        });
        self.row.glyphs.extend(glyphs);
        self.rows += 1;
        true
    }

    #[inline]
    pub(super) fn feed(&mut self, character: char, place: Place) -> Step {
        match character {
            ' ' => self.end_word(),
            '\t' | ',' | ';' => self.separator(character, place),
            '"' | '\'' => return self.quote(character, place),
            '[' | '{' | '(' => self.open(character, place)?,
            ']' | '}' | ')' => return self.close(character, place),
            _ => self.symbol(character, place)?,
        }
        Ok(false)
    }

    /// White space where a line may end anywhere. A long line is handed over in pieces.
    pub(super) fn gap(&mut self) -> Step {
        if self.row.width() >= MAX_SIDE / 2 && self.quote.is_none() {
            return self.end_row();
        }
        self.end_word();
        Ok(false)
    }

    pub(super) fn end_line(&mut self) -> Step {
        if let Some(quote) = self.quote {
            return Err(quote.unmatched());
        }
        self.end_word();
        self.after_row = false;
        if self.row.glyphs.is_empty() {
            if let Some(place) = self.building.separators.first.take() {
                self.row.gap = Gap::EmptyRow(place);
            }
            self.building = Building::default();
            return Ok(false);
        }
        if self.brackets.len() >= 2 {
            return Ok(false);
        }
        self.end_row()
    }

    pub(super) fn end_text(&self) -> Result<(), ReadError> {
        self.brackets
            .last()
            .map_or(Ok(()), |open| Err(open.unmatched()))
    }

    fn end_row(&mut self) -> Step {
        self.end_word();
        if let Some(extra) = self.row.glyphs.get(MAX_SIDE) {
            return Err(extra.place.error(TextError::TooMany("columns")));
        }
        let building = &self.building;
        self.row.padding = building.separators.second;
        self.row.decimal_comma = building
            .comma_before_zero
            .filter(|_| building.has_bare_gap && !building.has_true_separator);
        self.rows += 1;
        Ok(true)
    }

    #[inline]
    pub(super) fn symbol(&mut self, character: char, place: Place) -> Result<(), ReadError> {
        let starts_word = self.building.word.is_none();
        if starts_word {
            self.start_word(character, place)?;
        }
        self.row.glyphs.push(Glyph {
            character,
            place,
            starts_word,
        });
        if self.row.width() > MAX_GLYPHS {
            self.end_row()?;
        }
        Ok(())
    }

    #[inline]
    fn start_word(&mut self, character: char, place: Place) -> Result<(), ReadError> {
        let building = &mut self.building;
        let separators = std::mem::take(&mut building.separators);
        let first_word = self.row.glyphs.is_empty();
        let empty_cell = if first_word {
            separators.first
        } else {
            separators.second.or(separators.hollow)
        };
        if let Some(place) = empty_cell {
            return Err(place.error(TextError::EmptyCell));
        }
        if let Some(place) = building.sealed {
            return Err(place.error(TextError::SplitQuote));
        }
        if self.after_row && self.quote.is_none() {
            return Err(place.error(TextError::Misplaced(character)));
        }
        // `1 0; 0 0` is two rows to MATLAB, and `1,0;0,0` two cells in German.
        let semicolon = separators.semicolon;
        if !first_word && *building.by_semicolons.get_or_insert(semicolon) != semicolon {
            return Err(place.error(TextError::MixedSeparators));
        }
        match separators.first {
            None => building.has_bare_gap |= !first_word,
            Some(comma) if character == '0' && !semicolon => {
                building.comma_before_zero.get_or_insert(comma);
            }
            Some(_) => building.has_true_separator = true,
        }
        building.word = Some(self.row.width());
        Ok(())
    }

    /// Ends the current word, shortening `1.0` to `1`.
    #[inline]
    fn end_word(&mut self) {
        let Some(start) = self.building.word.take() else {
            return;
        };
        let word = Word(&self.row.glyphs[start..]);
        // Only NumPy's arrays print `1.`; elsewhere it is more likely a mistyped `10`.
        let shortest = if self.is_idle() { "1.0" } else { "1." };
        if !self.keeps_fractions && word.0.len() >= shortest.len() && word.whole_digits() == Some(1)
        {
            self.row.glyphs.truncate(start + 1);
        }
    }

    #[inline]
    fn separator(&mut self, character: char, place: Place) {
        self.end_word();
        let seen = &mut self.building.separators;
        if self.after_row && self.row.glyphs.is_empty() {
            return;
        }
        if character == '\t' {
            if seen.tab {
                seen.hollow.get_or_insert(place);
            }
            seen.tab = true;
        } else if seen.first.is_none() {
            seen.first = Some(place);
            seen.semicolon = character == ';';
        } else {
            seen.second.get_or_insert(place);
        }
    }

    fn quote(&mut self, mark: char, place: Place) -> Step {
        self.end_word();
        let Some(open) = self.quote.take() else {
            let before = self.row.width();
            self.quote = Some(Opener {
                mark,
                place,
                before,
            });
            return Ok(false);
        };
        if open.mark != mark {
            return Err(open.unmatched());
        }
        let quoted = &self.row.glyphs[open.before..];
        let split = quoted.iter().skip(1).any(|glyph| glyph.starts_word);
        match (quoted.len(), open.before) {
            (0, 0) => _ = self.building.separators.first.get_or_insert(open.place),
            (0, _) => _ = self.building.separators.hollow.get_or_insert(open.place),
            (2.., 0) if !self.is_idle() => {
                self.after_row = true;
                return self.end_row(); // One of `["BWBO", "WBWB", …]`.
            }
            (_, 0) if split => self.building.sealed = Some(open.place),
            _ if split => return Err(open.place.error(TextError::SplitQuote)),
            _ => {}
        }
        self.after_row = false;
        Ok(false)
    }

    pub(super) fn open(&mut self, mark: char, place: Place) -> Result<(), ReadError> {
        if !self.row.glyphs.is_empty() || self.quote.is_some() || self.brackets.len() == MAX_NESTING
        {
            return Err(place.error(TextError::Misplaced(mark)));
        }
        let before = self.rows;
        self.brackets.push(Opener {
            mark,
            place,
            before,
        });
        self.building = Building::default();
        self.after_row = false;
        Ok(())
    }

    fn close(&mut self, mark: char, place: Place) -> Step {
        if let Some(quote) = self.quote {
            return Err(quote.unmatched());
        }
        let completes_row = !self.row.glyphs.is_empty() && self.end_row()?;
        let open = self.brackets.pop();
        let pair =
            |open: &Opener| matches!((open.mark, mark), ('[', ']') | ('{', '}') | ('(', ')'));
        let Some(open) = open.filter(pair) else {
            return Err(place.error(TextError::Unmatched(mark)));
        };
        match self.rows - open.before {
            0 => return Err(open.place.error(TextError::EmptyRow)),
            1 if completes_row => {}
            _ if completes_row => self.literal_ended = true,
            _ => self.row.gap = Gap::LiteralEnd,
        }
        self.after_row = true;
        Ok(completes_row)
    }
}
