//! Shows where two answers part.

use std::fmt;

use super::compare::Piece;
use crate::text::visible;

/// The most characters of an answer that a report's cell holds.
const CELL: usize = 200;

/// How much of two long lines is shown before they part, and in all.
const LEAD: usize = 20;
const WINDOW: usize = 60;

/// The first lines that differ. It displays as `line 1: expected "5", got "4"`.
pub(crate) struct Difference {
    pub(crate) expected: String,
    pub(crate) actual: String,
    summary: String,
}

impl Difference {
    /// `None` stands for an answer that has ended.
    pub(super) fn new(expected: Option<Piece>, actual: Option<Piece>) -> Self {
        let line = actual.or(expected).map_or(1, |(number, _)| number);
        let [expected, actual] = [expected, actual].map(|piece| piece.map(|(_, text)| text));
        let pairs = expected
            .unwrap_or_default()
            .iter()
            .zip(actual.unwrap_or_default());
        let common = pairs.take_while(|(a, b)| a == b).count();
        let from = if common < WINDOW - LEAD {
            0
        } else {
            common - LEAD
        };
        let [wanted, given] = [expected, actual].map(|text| excerpt(text, from));
        Self {
            expected: cell(expected.unwrap_or_default()),
            actual: cell(actual.unwrap_or_default()),
            summary: format!("line {line}: expected {wanted}, got {given}"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

/// An answer's first line, as a report's cell.
pub(crate) fn first_line(answer: &[u8]) -> String {
    let line = answer
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    cell(line.trim_ascii_end())
}

fn cell(line: &[u8]) -> String {
    let start = String::from_utf8_lossy(&line[..line.len().min(4 * CELL)]);
    visible(&start).chars().take(CELL).collect()
}

fn excerpt(line: Option<&[u8]>, from: usize) -> String {
    let line = match line {
        None => return "nothing".to_owned(),
        Some([]) => return "a blank line".to_owned(),
        Some(line) => line,
    };
    let end = line.len().min(from + WINDOW);
    let dots = |cut: bool| if cut { "…" } else { "" };
    let shown = String::from_utf8_lossy(&line[from..end]);
    format!(
        "\"{}{}{}\"",
        dots(from > 0),
        visible(&shown),
        dots(end < line.len())
    )
}
