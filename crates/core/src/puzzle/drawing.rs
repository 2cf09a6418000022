//! A solution as pictures, one for each move.

use serde::{Deserialize, Serialize};

/// A shortest solution of one board or grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// Such as `board 2`. Empty if the case has only one.
    pub title: String,
    /// The start, and then the picture after each move.
    pub frames: Vec<Frame>,
    /// Whether the cells are written apart, as a grid's are.
    pub is_spaced: bool,
}

impl Drawing {
    /// Each picture under its caption, one below the other.
    pub fn in_a_column(drawings: &[Self]) -> String {
        drawings
            .iter()
            .map(Self::text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn text(&self) -> String {
        let frame = |frame: &Frame| {
            let lines = frame.lines(self.is_spaced).into_iter();
            format!(
                "{}\n{}",
                frame.caption,
                lines.map(|it| it + "\n").collect::<String>()
            )
        };
        let title = if self.title.is_empty() {
            String::new()
        } else {
            format!("{}\n", self.title)
        };
        title + &self.frames.iter().map(frame).collect::<Vec<_>>().join("\n")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Such as `start` or `move 2 of 5`.
    pub caption: String,
    /// The cells end to end, each as `cell_width` ASCII characters.
    pub rows: Vec<String>,
    pub(crate) cell_width: usize,
    /// Where the piece that has just moved stands, counted row by row.
    pub moved: Option<usize>,
}

impl Frame {
    /// The cells of one of the rows.
    pub fn cells<'a>(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = row.as_bytes().chunks(self.cell_width.max(1));
        cells.map(|cell| str::from_utf8(cell).unwrap_or_default())
    }

    /// The rows as text. Cells of several characters always stand apart.
    pub fn lines(&self, is_spaced: bool) -> Vec<String> {
        let line = |row: &String| match is_spaced || self.cell_width > 1 {
            true => self.cells(row).collect::<Vec<_>>().join(" "),
            false => row.clone(),
        };
        self.rows.iter().map(line).collect()
    }

    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| self.cells(row).count())
    }
}
