//! The one reader of boards: of the built-in puzzles, of `fifteen` and of every rule file.

use super::rules::{Departure, Instance, Parsed, ROW_LETTERS};
use crate::text::{Alphabet, Gap, Place, ReadError, Row, Rows, TextError};

/// How the boards of a puzzle are written.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub(super) alphabet: &'a Alphabet,
    /// The cells that are written for one board.
    pub(super) area: usize,
    /// The cells in a row, or 1 if a board has no rows of one length.
    pub(super) columns: usize,
    /// How many cells of every board hold each symbol. Empty if that is not fixed.
    pub(super) pieces: &'a [usize],
    pub(super) count: Count,
    /// How many boards count as one: two where each start comes with its goal.
    pub(super) group: usize,
    /// The most groups that the statement allows in a file.
    pub(super) most: Option<usize>,
    /// Whether the statement writes each row as one run of cells.
    pub(super) expects_runs: bool,
}

/// Whether a file starts with the number of its boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Never,
    Allowed,
    /// Allowed, and written in generated files.
    Usual,
    Required,
}

#[derive(Debug, thiserror::Error)]
enum BoardError {
    #[error("this board has {found}, but needs {needed}")]
    Pieces { found: String, needed: String },
    #[error("missing row: this board has {found} of its {rows} rows")]
    MissingRow { found: usize, rows: usize },
    #[error("this board has {found} of its {area} cells")]
    MissingCell { found: usize, area: usize },
    #[error("one cell too many: a board has {0}")]
    ExtraCell(usize),
    #[error("this is the last board, but each start needs its goal")]
    Unpaired,
    #[error("the file must start with the number of its boards")]
    NoCount,
    #[error("the count says {stated}, but the number of boards is {found}")]
    Count { stated: u64, found: usize },
    #[error(
        "this row is one cell short, and its board has no '{0}'; write the blank as '{0}', not as a space"
    )]
    SpaceForBlank(char),
}

/// The boards of a file, as far as it has been read.
pub(super) struct BoardFile<'a> {
    layout: Layout<'a>,
    /// The values of all cells, board after board.
    cells: Vec<u8>,
    /// Where each board starts, and so does one that is not complete yet.
    starts: Vec<Place>,
    count_line: Option<u32>,
    warning: Option<String>,
    departure: Option<(Place, Departure)>,
}

impl<'a> Layout<'a> {
    pub(super) fn read(self, text: &str) -> Result<BoardFile<'a>, ReadError> {
        let mut could_be_cells = false;
        let as_cells = self.read_rows(text, |row| {
            could_be_cells = self.count != Count::Required && self.holds_cells(row);
            !could_be_cells
        });
        // `10000` is a row of knights too, and is the count only if the file makes sense that way.
        let as_count = |error| match could_be_cells {
            true => self.read_rows(text, |_| true).map_err(|_| error),
            false => Err(error),
        };
        as_cells
            .or_else(as_count)
            .map_err(|error| self.space_for_blank(text).unwrap_or(error))
    }

    /// Whether a line of this many cells is a row or a whole board.
    pub(super) fn fits(&self, width: usize) -> bool {
        width == self.columns || width == self.area
    }

    fn holds_cells(&self, row: &Row) -> bool {
        BoardFile::new(*self).add(row).is_ok()
    }

    /// Reads all boards. `is_count` decides about a first row that is a lone number.
    fn read_rows(
        self,
        text: &str,
        mut is_count: impl FnMut(&Row) -> bool,
    ) -> Result<BoardFile<'a>, ReadError> {
        let mut rows = Rows::new(text, self.alphabet, ROW_LETTERS);
        let mut file = BoardFile::new(self);
        let mut count = None;
        if let Some(first) = rows.next_row()? {
            let place = first.place();
            let number = match self.count {
                Count::Never => None,
                Count::Required => Some(
                    first
                        .first_number()
                        .ok_or_else(|| place.error(BoardError::NoCount))?,
                ),
                Count::Allowed | Count::Usual => first
                    .lone_number()
                    .filter(|&it| it < u64::MAX && is_count(first)),
            };
            count = number.map(|stated| (stated, place));
            file.departure = match (self.count, count) {
                (Count::Allowed, Some(_)) => Some((place, Departure::Count)),
                (Count::Usual, None) => Some((place, Departure::NoCount)),
                _ => None,
            };
            let added = match count {
                Some(_) => file.add_words(first, 1),
                None => file.add(first),
            };
            rows.skipped().refuse_row(self.columns)?;
            rows.skipped().refuse_row(self.area)?;
            added?;
        }
        while let Some(row) = rows.next_row()? {
            file.add(row)?;
        }
        file.expect_no_open_board()?;
        if let Some(last) = file
            .starts
            .last()
            .filter(|_| !file.starts.len().is_multiple_of(self.group))
        {
            return Err(last.error(BoardError::Unpaired));
        }
        let found = file.starts.len() / self.group;
        match count {
            Some((stated, place)) if stated != found as u64 => {
                Err(place.error(BoardError::Count { stated, found }))
            }
            Some((_, place)) if found == 0 => Err(place.error(TextError::Empty)),
            _ => Ok(BoardFile {
                count_line: count.map(|(_, place)| place.line),
                warning: file
                    .warning
                    .take()
                    .or(rows.skipped().warning(self.area, None)),
                ..file
            }),
        }
    }

    /// The error for a text whose first faulty board lacks nothing but its blank. Only a blank that
    /// is neither a letter nor a digit gets left out like that.
    fn space_for_blank(&self, text: &str) -> Option<ReadError> {
        let alphabet = Some(self.alphabet).filter(|alphabet| !alphabet.flows())?;
        let blank = alphabet.symbols().chars().find(|c| !c.is_alphanumeric())?;
        let mut rows = Rows::new(text, alphabet, ROW_LETTERS);
        let (mut cells, mut short_row, mut is_first) = (Vec::new(), None, true);
        while let Some(row) = rows.next_row().ok()? {
            let may_be_count = std::mem::take(&mut is_first) && row.lone_number().is_some();
            if self.fits(row.width() + 1) {
                short_row = Some(row.place());
                cells.push(alphabet.value(blank)?);
            } else if !self.fits(row.width()) {
                may_be_count.then_some(())?;
                continue;
            }
            for value in row.values(alphabet) {
                cells.push(value?);
            }
            if cells.len() >= self.area {
                self.check_pieces(&cells, Place::START).ok()?;
                if let Some(place) = short_row {
                    return Some(
                        place
                            .error(BoardError::SpaceForBlank(blank))
                            .telling_puzzle(),
                    );
                }
                cells.clear();
            }
        }
        None
    }

    /// Refuses the board at `start` unless it has the right number of each piece.
    #[inline]
    pub(super) fn check_pieces(&self, cells: &[u8], start: Place) -> Result<(), ReadError> {
        let found = |value: usize| {
            cells
                .iter()
                .filter(|&&cell| usize::from(cell) == value)
                .count()
        };
        let needed = |value: usize| self.pieces[value];
        let values = 0..self.pieces.len();
        if values.clone().all(|value| found(value) == needed(value)) {
            return Ok(());
        }
        let list = |count: &dyn Fn(usize) -> usize| {
            let named = values
                .clone()
                .filter(|&v| values.len() <= 3 || found(v) != needed(v));
            let pieces = named.map(|v| format!("{} '{}'", count(v), self.alphabet.text(v as u8)));
            pieces.collect::<Vec<_>>().join(", ")
        };
        let (found, needed) = (list(&found), list(&needed));
        Err(start.error(BoardError::Pieces { found, needed }))
    }
}

impl<'a> BoardFile<'a> {
    fn new(layout: Layout<'a>) -> Self {
        Self {
            layout,
            cells: Vec::new(),
            starts: Vec::new(),
            count_line: None,
            warning: None,
            departure: None,
        }
    }

    /// The values of each board's cells, as they are written, and where it starts.
    pub(super) fn boards(&self) -> impl Iterator<Item = (&[u8], Place)> {
        self.cells
            .chunks(self.layout.area)
            .zip(self.starts.iter().copied())
    }

    /// The case, given the `instance` that was made of [`Self::boards`].
    pub(super) fn into_parsed(self, instance: Box<dyn Instance>) -> Parsed {
        Parsed {
            instance,
            header_line: self.count_line,
            warnings: self.warning.into_iter().collect(),
            departure: self.departure,
        }
    }

    /// The cells of the board that is not complete yet.
    fn filled(&self) -> usize {
        self.cells.len() % self.layout.area
    }

    fn add(&mut self, row: &Row) -> Result<(), ReadError> {
        match row.gap {
            Gap::EmptyRow(place) if self.filled() > 0 => Err(place.error(TextError::EmptyRow)),
            _ if self.layout.alphabet.flows() => self.add_words(row, 0),
            _ => self.add_line(row),
        }
    }

    /// Adds a line that has to be one row or one whole board.
    fn add_line(&mut self, row: &Row) -> Result<(), ReadError> {
        let Layout {
            alphabet,
            area,
            columns,
            ..
        } = self.layout;
        if row.width() == area {
            self.expect_no_open_board()?;
        }
        let starts_board = self.start_board_at(row.place());
        row.read_into(&mut self.cells, alphabet, columns)?;
        if !self.layout.fits(row.width()) {
            let one_line = starts_board && row.width() > (columns + area) / 2;
            return Err(row.ragged(if one_line { area } else { columns }));
        }
        // A program that reads a word for each row does not mind where the lines end.
        if self.layout.expects_runs && !row.is_in_runs_of(columns) {
            self.departure
                .get_or_insert((row.place(), Departure::NotInRuns(columns)));
        }
        self.check_if_complete()
    }

    /// Adds all but the first `skipped` words of a line, which may end anywhere in a board.
    fn add_words(&mut self, row: &Row, skipped: usize) -> Result<(), ReadError> {
        let Layout {
            alphabet,
            area,
            columns,
            ..
        } = self.layout;
        let earlier = self.cells.len();
        for word in row.words().skip(skipped) {
            let (place, before) = (word.place(), self.filled());
            self.start_board_at(place);
            let found = word.read_into(&mut self.cells, alphabet)?;
            if before + found > area {
                return Err(place
                    .right(area - before)
                    .error(BoardError::ExtraCell(area)));
            }
            if found > 1 && !before.is_multiple_of(columns) {
                return Err(place.error(TextError::Grouping));
            }
            if found > 1 && !found.is_multiple_of(columns) {
                return Err(place.error(TextError::Ragged {
                    found,
                    expected: columns,
                }));
            }
            self.check_if_complete()?;
        }
        let width = self.cells.len() - earlier;
        if columns > 1 && width > columns && width < area && width.is_multiple_of(columns) {
            self.warning.get_or_insert_with(|| format!(
                "line {} is read as several rows of one board; if boards stand side by side, put them one below the other",
                row.place().line
            ));
        }
        Ok(())
    }

    /// Notes that a board starts here, unless one is open. Tells whether it does.
    fn start_board_at(&mut self, place: Place) -> bool {
        if self.filled() > 0 {
            return false;
        }
        if let Some(most) = self
            .layout
            .most
            .filter(|most| most * self.layout.group == self.starts.len())
        {
            self.departure
                .get_or_insert((place, Departure::more_than(most)));
        }
        self.starts.push(place);
        true
    }

    fn check_if_complete(&self) -> Result<(), ReadError> {
        match self.starts.last() {
            Some(&start) if self.filled() == 0 => self
                .layout
                .check_pieces(&self.cells[self.cells.len() - self.layout.area..], start),
            _ => Ok(()),
        }
    }

    fn expect_no_open_board(&self) -> Result<(), ReadError> {
        let Layout {
            alphabet,
            area,
            columns,
            ..
        } = self.layout;
        match (self.filled(), self.starts.last()) {
            (0, _) | (_, None) => Ok(()),
            (found, Some(start)) if alphabet.flows() => {
                Err(start.error(BoardError::MissingCell { found, area }))
            }
            (cells, Some(start)) => Err(start.error(BoardError::MissingRow {
                found: cells / columns,
                rows: area / columns,
            })),
        }
    }
}
