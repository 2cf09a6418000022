//! The words of an answer.

use super::moves::MoveId;
use super::query::SearchResult;

/// A piece of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Text(String),
    /// The board's number in its file, from 1.
    Number,
    Count,
    /// An `s`, unless the count is 1.
    Plural,
    Moves,
    /// The symbol on a cell: in an answer after the last move, in a move's name before that move.
    Cell(usize),
}

/// Text with fields in braces.
#[derive(Clone, Debug)]
pub(super) struct Template(pub(super) Vec<Part>);

impl Template {
    /// `field` says what a name in braces stands for, and `known` lists those names for people.
    pub(super) fn parse(
        mut text: &str,
        known: &str,
        field: impl Fn(&str) -> Option<Part>,
    ) -> Result<Self, String> {
        let mut parts = Vec::new();
        while let Some(brace) = text.find(['{', '}']) {
            let (plain, rest) = text.split_at(brace);
            parts.push(Part::Text(plain.to_owned()));
            if rest.starts_with("{{") || rest.starts_with("}}") {
                parts.push(Part::Text(rest[..1].to_owned()));
                text = &rest[2..];
                continue;
            }
            let inner = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
            let (name, after) = inner.ok_or("a brace has no partner; double it to print it")?;
            let unknown = || format!("{{{name}}} cannot stand here; the fields are {known}");
            parts.push(field(name).ok_or_else(unknown)?);
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self(parts))
    }

    pub(super) fn lists_moves(&self) -> bool {
        self.0.contains(&Part::Moves)
    }

    /// Whether it can differ between two solutions of one length.
    pub(super) fn shows_the_way(&self) -> bool {
        let mut parts = self.0.iter();
        parts.any(|part| matches!(part, Part::Moves | Part::Cell(_)))
    }
}

/// How a puzzle's answers are written.
pub(super) struct Wording {
    pub(super) solved: Template,
    /// For a start that is a goal.
    pub(super) already: Template,
    pub(super) unsolved: Template,
    /// For a solution past the limit, if that is told from having none.
    pub(super) beyond: Option<Template>,
    /// Whether the statement has neither a limit nor words for a board without a solution.
    pub(super) promises_a_solution: bool,
    pub(super) accepts_any_shortest: bool,
    pub(super) limit: Option<u32>,
    /// What stands between two moves.
    pub(super) separator: String,
    /// The most moves on a line.
    pub(super) wrap: Option<usize>,
    /// What stands between the answers of two boards.
    pub(super) between: String,
}

impl Wording {
    /// The depth past which nothing changes the answer.
    pub(super) fn search_limit(&self) -> Option<u32> {
        self.limit.filter(|_| self.beyond.is_none())
    }

    /// The template for `outcome`, and the moves to fill it with.
    pub(super) fn of<'a>(&'a self, outcome: &'a SearchResult) -> (&'a Template, &'a [MoveId]) {
        match outcome {
            SearchResult::Solved(path) if path.is_empty() => (&self.already, &[]),
            SearchResult::Solved(path) => (&self.solved, path.as_slice()),
            SearchResult::Beyond => (self.beyond.as_ref().unwrap_or(&self.unsolved), &[]),
            SearchResult::Unsolved => (&self.unsolved, &[]),
        }
    }

    /// What stands before the move at `index` in a list.
    pub(super) fn before_move(&self, index: usize) -> &str {
        match self.wrap.map(|wrap| index % wrap) {
            _ if index == 0 => "",
            Some(0) => "\n",
            _ => &self.separator,
        }
    }
}
