//! Writes routes out as an answer, within the limits on its size.

use std::fmt::Write;
use std::ops::ControlFlow;

use super::AnswerKind;
use super::grid::{Cell, Grid};
use crate::puzzle::Oversized;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::MAX_ROUTES;
use crate::text::MAX_BYTES;

pub(super) struct RouteList<'a> {
    grid: &'a Grid,
    kind: AnswerKind,
    text: String,
    routes: u32,
    fewest_cells: Option<usize>,
}

impl<'a> RouteList<'a> {
    pub(super) fn new(grid: &'a Grid, kind: AnswerKind) -> Self {
        Self {
            grid,
            kind,
            text: String::new(),
            routes: 0,
            fewest_cells: None,
        }
    }

    /// The routes that follow begin at `cell`.
    pub(super) fn start(&mut self, cell: Cell) {
        if self.kind == AnswerKind::Transcript {
            let (rule, col) = ("-".repeat(15), cell.col());
            let _ = writeln!(self.text, "{rule}起点为[0,{col}]{rule}");
        }
    }

    pub(super) fn route(
        &mut self,
        cells: impl ExactSizeIterator<Item = Cell> + Clone,
    ) -> ControlFlow<Oversized> {
        self.routes += 1;
        if self.routes > MAX_ROUTES {
            return ControlFlow::Break(Oversized::Routes);
        }
        if cells.len() > MAX_BYTES / "<0,0> ".len() {
            return ControlFlow::Break(Oversized::Listing);
        }
        self.fewest_cells = Some(cells.len().min(self.fewest_cells.unwrap_or(usize::MAX)));
        match self.kind {
            AnswerKind::Routes => {
                self.write_cells(cells)?;
                self.text.pop();
                self.text.push('\n');
            }
            AnswerKind::Transcript => {
                let mut picture = self.grid.picture();
                cells.clone().for_each(|cell| picture.mark(cell, b'2'));
                let (number, picture) = (self.routes, picture.text(" \n"));
                let _ = write!(self.text, "result:{number}\n{picture}路径为：");
                self.write_cells(cells)?;
                self.text.push_str("\n\n");
            }
            AnswerKind::Count | AnswerKind::Shortest => {}
        }
        ControlFlow::Continue(())
    }

    /// Writes each cell, and a space after it.
    fn write_cells(&mut self, cells: impl Iterator<Item = Cell>) -> ControlFlow<Oversized> {
        let mut digits = itoa::Buffer::new();
        for cell in cells {
            for (before, number) in [('<', cell.row()), (',', cell.col())] {
                self.text.push(before);
                self.text.push_str(digits.format(number));
            }
            self.text.push_str("> ");
            if self.text.len() > MAX_BYTES {
                return ControlFlow::Break(Oversized::Listing);
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn finish(mut self) -> Result<String, Oversized> {
        let moves = |cells: usize| Distance::Moves(cells as u32 - 1);
        let first_line = match self.kind {
            AnswerKind::Routes | AnswerKind::Count => format!("{}\n", self.routes),
            AnswerKind::Shortest => self.fewest_cells.map_or(Distance::Unsolvable, moves).line(),
            AnswerKind::Transcript => String::new(),
        };
        self.text.insert_str(0, &first_line);
        if self.text.len() > MAX_BYTES {
            return Err(Oversized::Listing);
        }
        Ok(self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_routes_are_listed_and_one_more_is_not() {
        let grid = Grid::new(1, vec![0]);
        let mut listing = RouteList::new(&grid, AnswerKind::Routes);
        let mut add = || listing.route(std::iter::once(Cell::new(0, 0)));
        assert!((0..1_000_000).all(|_| add().is_continue()));
        assert_eq!(add(), ControlFlow::Break(Oversized::Routes));
    }
}
