//! Reads one grid, and its header if it has one.

use super::grid::Grid;
use super::{ALPHABET, DepthLimit};
use crate::puzzle::rules::ROW_LETTERS;
use crate::text::{Gap, MAX_SIDE, Place, ReadError, Row, Rows, Skipped, TextError, Word};

/// A grid's rows have digits. The only board without any is that of `four`, with this many cells.
const FOUR_CELLS: usize = 16;

pub(super) struct GridFile {
    pub(super) grid: Grid,
    pub(super) header: Option<Header>,
    pub(super) warnings: Vec<String>,
}

/// `ROWS COLS [LIMIT]`.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) place: Place,
    pub(super) limit: Option<DepthLimit>,
    /// Where the last word is, which is the limit if there is one.
    pub(super) last_word: Place,
    rows: u64,
    cols: u64,
    words: usize,
    /// How many of the words are not a single 0 or 1.
    non_cells: usize,
}

#[derive(Debug, thiserror::Error)]
enum GridError {
    #[error("the header says {}×{} (rows × columns), but the grid is {rows}×{cols}", .stated.0, .stated.1)]
    HeaderDisagrees {
        stated: (u64, u64),
        rows: usize,
        cols: usize,
    },
    #[error("a header is `ROWS COLS [LIMIT]`, with a whole number or none as the limit")]
    BadHeader,
    #[error(
        "this may be a second grid, and a file holds one; if it is not, join the rows or add a header `ROWS COLS`"
    )]
    SecondGrid,
    #[error("the size is on two lines; a header is `ROWS COLS [LIMIT]` on one line")]
    SizeOnTwoLines,
}

pub(super) fn read(text: &str) -> Result<GridFile, ReadError> {
    read_grid(text).map_err(|error| size_on_two_lines(text).unwrap_or(error))
}

/// The error for a text that starts with a line for the rows, one for the columns and perhaps one
/// for the limit, above a row of that many columns.
fn size_on_two_lines(text: &str) -> Option<ReadError> {
    let side = |row: &Row| row.lone_number().filter(|&side| side <= MAX_SIDE as u64);
    let mut rows = Rows::new(text, ALPHABET, ROW_LETTERS);
    let first = rows.next_row().ok()??;
    let (place, height) = (first.place(), side(first)?);
    let width = side(rows.next_row().ok()??)?;
    if height.max(width) <= 1 {
        return None; // These are the cells of a single column.
    }
    for _ in 0..2 {
        if rows.next_row().ok()??.width() as u64 == width {
            return Some(place.error(GridError::SizeOnTwoLines).telling_puzzle());
        }
    }
    None
}

fn read_grid(text: &str) -> Result<GridFile, ReadError> {
    let mut rows = Rows::new(text, ALPHABET, ROW_LETTERS);
    let mut body = Body::default();
    let mut header = None;
    if let Some(first) = rows.next_row()? {
        header = Header::parse(first)?;
        if header.is_none_or(|header| header.non_cells == 0) {
            body.add(first)?;
        }
    }
    // A first line of only 0s and 1s is a row, unless the row after it has another width.
    let second = rows.next_row()?;
    match (header, second) {
        (Some(h), Some(row)) if h.non_cells == 0 && h.words != row.width() => {
            body = Body::default()
        }
        (Some(h), _) if h.non_cells == 0 => header = None,
        _ => {}
    }
    if let Some(row) = second {
        body.add(row)?;
        while let Some(row) = rows.next_row()? {
            body.add(row)?;
        }
    }

    let doubt = match header {
        Some(header) => header.check(&body)?,
        None => body.check_without_header(rows.skipped())?,
    };
    rows.skipped().refuse_limit()?;
    let grid = Grid::new(body.cols, body.values);
    Ok(GridFile {
        grid,
        header,
        warnings: rows
            .skipped()
            .warning(FOUR_CELLS, Some(body.cols))
            .or(doubt)
            .into_iter()
            .collect(),
    })
}

impl Header {
    /// The header that `row` would be, if it is two or three numbers.
    fn parse(row: &Row) -> Result<Option<Self>, ReadError> {
        let words: Vec<Word> = row.words().take(4).collect();
        let ([rows, cols] | [rows, cols, _]) = words[..] else {
            return Ok(None);
        };
        let (Some(rows), Some(cols)) = (rows.number(), cols.number()) else {
            return Ok(None);
        };
        let limit = |word: &Word| {
            word.number()
                .map(DepthLimit::at_most)
                .or(word.text().parse().ok())
        };
        let limit = match words.get(2).map(|word| limit(word).ok_or(word.place())) {
            Some(Err(_)) if rows <= 1 && cols <= 1 => return Ok(None),
            Some(Err(place)) => return Err(place.error(GridError::BadHeader)),
            parsed => parsed.and_then(Result::ok),
        };
        let is_cell = |word: &&Word| matches!(word.text().as_str(), "0" | "1");
        Ok(Some(Self {
            place: row.place(),
            limit,
            last_word: words[words.len() - 1].place(),
            rows,
            cols,
            words: words.len(),
            non_cells: words.len() - words.iter().filter(is_cell).count(),
        }))
    }

    /// Refuses a header that disagrees with the grid, and warns of one that may not be a header.
    fn check(&self, body: &Body) -> Result<Option<String>, ReadError> {
        let (stated, rows, cols) = ((self.rows, self.cols), body.rows, body.cols);
        if stated != (rows as u64, cols as u64) || rows == 0 {
            return Err(self
                .place
                .error(GridError::HeaderDisagrees { stated, rows, cols }));
        }
        let line = self.place.line;
        let doubtful = self.words == cols && self.non_cells == 1;
        Ok(doubtful
            .then(|| format!("line {line} is read as a header, but could be a mistyped row")))
    }
}

/// The rows read so far, and how they were laid out.
#[derive(Default)]
struct Body {
    values: Vec<u8>,
    rows: usize,
    cols: usize,
    between_blank_lines: Blocks,
    between_comments: Blocks,
    /// Whether a title or a comment stands above the first row.
    has_heading: bool,
    /// The first comma that may be a decimal one, as long as every row has such a comma.
    decimal_comma: Option<Place>,
    second_literal: Option<Place>,
    padding: Option<Place>,
}

impl Body {
    fn add(&mut self, row: &Row) -> Result<(), ReadError> {
        row.read_into(&mut self.values, ALPHABET, 1)?;
        match row.gap {
            Gap::EmptyRow(place) => return Err(place.error(TextError::EmptyRow)),
            _ if self.rows == 0 => {
                self.cols = row.width();
                self.has_heading = row.is_below_text;
                self.decimal_comma = row.decimal_comma;
            }
            _ if self.rows == MAX_SIDE => {
                return Err(row.place().error(TextError::TooMany("rows")));
            }
            _ if row.width() != self.cols => return Err(row.ragged(self.cols)),
            Gap::LiteralEnd => _ = self.second_literal.get_or_insert(row.place()),
            Gap::Blank | Gap::None => {}
        }
        self.between_blank_lines.add(row, row.gap == Gap::Blank);
        self.between_comments.add(row, row.is_below_text);
        self.decimal_comma = row.decimal_comma.and(self.decimal_comma);
        self.padding = self.padding.or(row.padding);
        self.rows += 1;
        Ok(())
    }

    /// Refuses what only a header could show to be harmless, and warns of what is less likely.
    fn check_without_header(&self, skipped: &Skipped) -> Result<Option<String>, ReadError> {
        skipped.refuse_row(self.cols)?;
        skipped.refuse_header(self.rows, self.cols)?;

        let under_headings = self.between_comments.second_grid();
        let second_grid = self
            .second_literal
            .or(self.between_blank_lines.second_grid())
            .or(under_headings.filter(|_| self.has_heading));
        if let Some(place) = second_grid {
            return Err(place.error(GridError::SecondGrid));
        }
        if let Some(place) = self.padding {
            return Err(place.error(TextError::EmptyCell));
        }
        if let Some(place) = self.decimal_comma {
            return Err(place.error(TextError::DecimalComma));
        }
        Ok(self.between_comments.second.map(|Place { line, .. }| {
            format!(
                "line {line} is joined to the rows above the comment, but could start a second grid"
            )
        }))
    }
}

/// The blocks that one kind of line cuts the rows into.
#[derive(Default)]
struct Blocks {
    /// Where the second block starts.
    second: Option<Place>,
    rows_in_last: usize,
    an_earlier_has_one_row: bool,
}

impl Blocks {
    fn add(&mut self, row: &Row, is_cut_off: bool) {
        if is_cut_off && self.rows_in_last > 0 {
            self.second.get_or_insert(row.place());
            self.an_earlier_has_one_row |= std::mem::take(&mut self.rows_in_last) == 1;
        }
        self.rows_in_last += 1;
    }

    /// Where the second block starts, if each has the two rows that make it look like a grid.
    fn second_grid(&self) -> Option<Place> {
        self.second
            .filter(|_| !self.an_earlier_has_one_row && self.rows_in_last > 1)
    }
}
