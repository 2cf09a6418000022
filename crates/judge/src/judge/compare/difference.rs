//! Shows where two answers part.

use std::fmt;

use crate::text::visible;

/// The most characters of an answer that a report's cell holds, and the most bytes that they take.
const CELL: usize = 200;
pub(super) const CELL_BYTES: usize = 4 * CELL;

/// How many bytes of a long line are shown before the difference, and in all.
const LEAD: usize = 20;
pub(super) const WINDOW: usize = 60;

/// What is kept of a line that differs.
pub(super) struct Line {
    pub(super) number: u64,
    /// The token of the line in which the difference lies, from 1.
    pub(super) token: u64,
    pub(super) start: Vec<u8>,
    /// The bytes around the difference, whether others came before them, and its place in them.
    pub(super) near: Vec<u8>,
    pub(super) is_cut: bool,
    pub(super) at: usize,
}

impl Line {
    pub(super) fn whole((number, text): (u64, &[u8])) -> Self {
        let start = text[..text.len().min(CELL_BYTES)].to_vec();
        Self {
            number,
            token: 1,
            near: start.clone(),
            start,
            is_cut: false,
            at: 0,
        }
    }

    fn excerpt(&self) -> String {
        if self.start.is_empty() {
            return "a blank line".to_owned();
        }
        let is_inside_character = |index: &usize| {
            self.near
                .get(*index)
                .is_some_and(|byte| byte & 0xc0 == 0x80)
        };
        let boundary = |index: usize| {
            let index = index.min(self.near.len());
            index + (index..index + 3).take_while(is_inside_character).count()
        };
        let from = if self.at < WINDOW - LEAD {
            0
        } else {
            boundary(self.at - LEAD)
        };
        let end = boundary(from + WINDOW);
        let dots = |cut: bool| if cut { "…" } else { "" };
        let shown = String::from_utf8_lossy(&self.near[from..end]);
        format!(
            "\"{}{}{}\"",
            dots(from > 0 || self.is_cut),
            visible(&shown),
            dots(end < self.near.len())
        )
    }
}

/// The first lines that differ. It displays as `line 1: expected "5", got "4"`.
#[derive(Debug)]
pub struct Difference {
    pub(crate) expected: String,
    pub(crate) actual: String,
    pub(crate) spot: DifferenceSpot,
}

/// Where a difference lies, and the text around it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct DifferenceSpot {
    pub line: u64,
    pub token: u64,
    /// In quotes, or a word such as `nothing`.
    pub wanted: String,
    pub given: String,
    /// Whether lines that differ as text may have been accepted, as under a tolerance.
    pub is_by_tokens: bool,
}

impl Difference {
    /// `None` stands for an answer that has ended.
    pub(super) fn new(expected: Option<Line>, actual: Option<Line>) -> Self {
        let (line, token) = actual
            .as_ref()
            .or(expected.as_ref())
            .map_or((1, 1), |line| (line.number, line.token));
        let [wanted, given] = [&expected, &actual]
            .map(|line| line.as_ref().map_or("nothing".to_owned(), Line::excerpt));
        let [expected, actual] =
            [expected, actual].map(|line| line.map_or(String::new(), |line| cell(&line.start)));
        let spot = DifferenceSpot {
            line,
            token,
            wanted,
            given,
            is_by_tokens: false,
        };
        Self {
            expected,
            actual,
            spot,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DifferenceSpot {
            line,
            wanted,
            given,
            ..
        } = &self.spot;
        write!(f, "line {line}: expected {wanted}, got {given}")
    }
}

/// An answer's first line, as a report's cell.
pub fn first_line(answer: &[u8]) -> String {
    let line = answer
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    cell(line.trim_ascii_end())
}

fn cell(line: &[u8]) -> String {
    let start = String::from_utf8_lossy(&line[..line.len().min(CELL_BYTES)]);
    match visible(&start) {
        short if short.len() <= CELL => short.into_owned(),
        long => long.chars().take(CELL).collect(),
    }
}
