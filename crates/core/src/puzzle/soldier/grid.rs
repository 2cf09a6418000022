//! A grid of free cells and enemies.

use std::ops::Range;

use super::ALPHABET;
use crate::puzzle::rules::Key;

const FREE: u8 = 0;
const ENEMY: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    row: u16,
    col: u16,
}

impl Cell {
    pub(super) fn new(row: usize, col: usize) -> Self {
        Self {
            row: row as u16,
            col: col as u16,
        }
    }

    pub(super) fn row(self) -> usize {
        self.row.into()
    }

    pub(super) fn col(self) -> usize {
        self.col.into()
    }

    /// The cell one move on, which may be off the grid.
    pub(super) fn step(self, direction: Direction) -> Self {
        let (down, right) = match direction {
            Direction::Right => (0, 1),
            Direction::Left => (0, -1),
            Direction::Down => (1, 0),
            Direction::Up => (-1, 0),
        };
        Self {
            row: self.row.wrapping_add_signed(down),
            col: self.col.wrapping_add_signed(right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Right,
    Left,
    Down,
    /// Only wrong programs move up.
    Up,
}

impl Direction {
    /// The soldier's moves, in the order in which they are tried.
    pub(super) const LEGAL: [Self; 3] = [Self::Right, Self::Left, Self::Down];

    pub(super) fn arrow(self) -> u8 {
        b"><v^"[self as usize]
    }
}

/// At least one row and one column.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    rows: usize,
    cols: usize,
    values: Vec<u8>,
}

impl Grid {
    /// A grid of the alphabet's `values`, row by row.
    pub(super) fn new(cols: usize, values: Vec<u8>) -> Self {
        let rows = values.len() / cols;
        Self { rows, cols, values }
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn cols(&self) -> usize {
        self.cols
    }

    pub(super) fn area(&self) -> usize {
        self.values.len()
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.values[self.index(cell)] == FREE
    }

    pub(super) fn is_bottom(&self, cell: Cell) -> bool {
        cell.row() + 1 == self.rows
    }

    /// Whether each cell of `row` is free.
    pub(super) fn free_in(
        &self,
        row: usize,
    ) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator {
        self.values[row * self.cols..][..self.cols]
            .iter()
            .map(|&value| value == FREE)
    }

    /// The columns of each stretch of free cells in `row`, from left to right.
    pub(super) fn stretches(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        let runs = self.values[row * self.cols..][..self.cols].chunk_by(|a, b| a == b);
        let mut end = 0;
        runs.filter_map(move |run| {
            let start = end;
            end += run.len();
            (run[0] == FREE).then_some(start..end)
        })
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = Cell> {
        self.cells()
            .take(self.cols)
            .filter(|&cell| self.is_free(cell))
    }

    /// The cell one move from `cell`, free or not, if it is on the grid.
    #[inline]
    pub(super) fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(cell.step(direction)).filter(|next| next.row() < self.rows && next.col() < self.cols)
    }

    pub(super) fn set_free(&mut self, cell: Cell, free: bool) {
        let index = self.index(cell);
        self.values[index] = if free { FREE } else { ENEMY };
    }

    pub(super) fn freeing(&self, cell: Cell) -> Self {
        let mut grid = self.clone();
        grid.set_free(cell, true);
        grid
    }

    pub(super) fn without_row(&self, row: usize) -> Self {
        self.keeping(self.cols, |cell| cell.row() != row)
    }

    pub(super) fn without_col(&self, col: usize) -> Self {
        self.keeping(self.cols - 1, |cell| cell.col() != col)
    }

    fn keeping(&self, cols: usize, keep: impl Fn(Cell) -> bool) -> Self {
        let kept = self
            .cells()
            .zip(&self.values)
            .filter(|&(cell, _)| keep(cell));
        Self::new(cols, kept.map(|(_, &value)| value).collect())
    }

    pub(super) fn key(&self) -> Key {
        Key(self.picture().text("\n"))
    }

    pub(super) fn picture(&self) -> Picture {
        let marks = self
            .values
            .iter()
            .map(|&value| ALPHABET.symbol(value) as u8);
        Picture {
            cols: self.cols,
            marks: marks.collect(),
        }
    }
}

/// A grid's symbols, some of which may be drawn over.
pub(super) struct Picture {
    cols: usize,
    marks: Vec<u8>,
}

impl Picture {
    pub(super) fn mark(&mut self, cell: Cell, mark: u8) {
        self.marks[cell.row() * self.cols + cell.col()] = mark;
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let rows = self.marks.chunks(self.cols);
        rows.map(|row| String::from_utf8_lossy(row).into_owned())
            .collect()
    }

    /// The rows, with their cells one space apart, each followed by `row_end`.
    pub(super) fn text(&self, row_end: &str) -> String {
        let mut text = String::with_capacity(2 * self.marks.len());
        for row in self.marks.chunks(self.cols) {
            text.extend(row.iter().flat_map(|&mark| [char::from(mark), ' ']));
            text.pop();
            text.push_str(row_end);
        }
        text
    }
}
