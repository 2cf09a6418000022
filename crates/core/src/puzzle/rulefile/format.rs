//! What a rule file says about its case files.

use gridjudge_rules::{Role, SizeField};

use super::board::{Shape, Symbol};

/// The boards in a generated file, if the rule file allows many and does not say how many.
const USUAL_BOARDS: usize = 10;

/// How a puzzle's cases are written.
pub(super) struct Format {
    /// Empty if the size is fixed, or is told from the board itself.
    pub(super) header: Vec<SizeField>,
    pub(super) holds: Vec<Role>,
    /// The cells in the order in which they are written. Some may come twice.
    pub(super) order: Vec<usize>,
    pub(super) has_count: bool,
    pub(super) end: Option<String>,
    /// The most queries that the statement allows in a file.
    pub(super) most: Option<usize>,
    pub(super) one_line: bool,
    /// What stands between the cells of a line.
    pub(super) separator: String,
    /// The symbol that is written as a space.
    pub(super) space: Option<Symbol>,
    /// What stands between a query's two boards.
    pub(super) between: String,
}

impl Format {
    /// The numbers in the header of a case whose board has `shape`.
    pub(super) fn header_for(&self, shape: &Shape) -> Vec<usize> {
        let number = |field: &SizeField| match field {
            SizeField::Rows => shape.rows,
            SizeField::Columns | SizeField::Side => shape.columns,
        };
        self.header.iter().map(number).collect()
    }

    pub(super) fn queries_per_file(&self) -> usize {
        self.most.unwrap_or(USUAL_BOARDS).min(USUAL_BOARDS)
    }
}
