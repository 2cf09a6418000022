//! Judges an output by playing its moves, so that any shortest solution is accepted.
//!
//! Names need not tell moves apart: one may be the start of another, or stand for several. So every
//! way to read the output is followed at once.

use rustc_hash::FxHashSet;

use super::answer_text::move_name;
use super::board::{Pattern, Symbol};
use super::game::Game;
use super::moves::Position;
use super::query::{Query, SearchResult};
use super::wording::Part;
use crate::text::visible;

/// The most ways to read one list of moves.
pub(super) const MOST_READINGS: usize = 100_000;

fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

/// What is left of the output.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a str,
    /// The character that was read last.
    last: char,
    /// Whether the wording has white space here.
    at_gap: bool,
}

impl Cursor<'_> {
    /// Reads `text`. White space may differ, as long as it neither joins nor splits words.
    fn after(mut self, text: &str) -> Option<Self> {
        for (offset, wanted) in text.char_indices() {
            if is_space(wanted) {
                self.at_gap = true;
                continue;
            }
            let trimmed = self.rest.trim_start_matches(is_space);
            let has_gap = trimmed.len() < self.rest.len();
            let joins = self.at_gap && !has_gap;
            let splits = !self.at_gap && has_gap && offset > 0;
            let is_in_words = self.last.is_ascii_alphanumeric() && wanted.is_ascii_alphanumeric();
            if is_in_words && (joins || splits) {
                return None;
            }
            self = Self {
                rest: trimmed.strip_prefix(wanted)?,
                last: wanted,
                at_gap: false,
            };
        }
        Some(self)
    }

    fn lacks(self, wanted: &str) -> String {
        format!(
            "expected \"{}\", but found {}",
            visible(wanted.trim()),
            self.sight()
        )
    }

    /// The start of what is left, for a message.
    fn sight(self) -> String {
        let line = self
            .rest
            .trim_start_matches(is_space)
            .lines()
            .next()
            .unwrap_or_default();
        match line.chars().take(30).collect::<String>().trim_end() {
            "" => "nothing more".to_owned(),
            start => format!("\"{}\"", visible(start)),
        }
    }
}

/// One way to read the output so far, and what it says of the board after the last move.
type Reading<'a> = (Cursor<'a>, Pattern);

/// Accepts `output` if it words a shortest solution of each query.
pub(super) fn replay(
    game: &Game,
    queries: &[Query],
    outcomes: &[SearchResult],
    output: &str,
) -> Result<(), String> {
    let mut cursor = Cursor {
        rest: output,
        last: ' ',
        at_gap: false,
    };
    for (index, (query, outcome)) in queries.iter().zip(outcomes).enumerate() {
        let answer = read_answer(game, index, query, outcome, cursor);
        cursor = answer.map_err(|cause| match queries.len() {
            1 => cause,
            _ => format!("board {}: {cause}", index + 1),
        })?;
        cursor.at_gap = true;
    }
    match cursor.rest.trim_start_matches(is_space) {
        "" => Ok(()),
        _ => Err(format!("{} follows the answer", cursor.sight())),
    }
}

fn read_answer<'a>(
    game: &Game,
    index: usize,
    query: &Query,
    outcome: &SearchResult,
    start: Cursor<'a>,
) -> Result<Cursor<'a>, String> {
    let (template, path) = game.wording.of(outcome);
    let count = path.len();
    let end = match count {
        0 => Pattern::exactly(&query.start),
        _ if template.lists_moves() => Pattern(vec![None; query.start.len()]),
        _ => Pattern::exactly(&game.mechanics.boards_along(&query.start, path)[count]),
    };
    let between = (index > 0).then(|| Part::Text(game.wording.between.clone()));
    let mut readings: Vec<Reading<'a>> = vec![(start, end)];
    for part in between.iter().chain(&template.0) {
        let read = |reading: &Reading<'a>| match *part {
            Part::Moves => read_moves(game, query, count, reading),
            Part::Cell(cell) => read_symbol(game, cell, reading),
            _ => read_words(part, index + 1, count, reading.0)
                .map(|at| vec![(at, reading.1.clone())]),
        };
        let (mut onward, mut fault) = (Vec::new(), None);
        for result in readings.iter().map(read) {
            match result {
                Ok(more) => onward.extend(more),
                Err(cause) => _ = fault.get_or_insert(cause),
            }
        }
        if let Some(cause) = fault
            && onward.is_empty()
        {
            return Err(cause);
        }
        readings = onward;
    }
    let ends = readings.into_iter().map(|(at, _)| at);
    Ok(ends.min_by_key(|at| at.rest.len()).unwrap_or(start))
}

/// Reads a part that is the same for every solution, in the answer to the `number`th board.
fn read_words<'a>(
    part: &Part,
    number: usize,
    count: usize,
    at: Cursor<'a>,
) -> Result<Cursor<'a>, String> {
    let text = match part {
        Part::Text(text) => text.clone(),
        Part::Number => number.to_string(),
        Part::Count => count.to_string(),
        Part::Plural if count != 1 => "s".to_owned(),
        _ => return Ok(at),
    };
    let is_whole = |next: &Cursor| match part {
        Part::Count | Part::Number => !next.rest.starts_with(|c: char| c.is_ascii_digit()),
        Part::Plural => !at.rest.starts_with(is_space),
        _ => true,
    };
    at.after(&text).filter(is_whole).ok_or_else(|| match part {
        Part::Count => format!(
            "the fewest moves are {count}, but the output has {}",
            at.sight()
        ),
        _ => at.lacks(&text),
    })
}

/// The ways, at least one, to read the symbol that ends up on `cell`.
fn read_symbol<'a>(
    game: &Game,
    cell: usize,
    (at, end): &Reading<'a>,
) -> Result<Vec<Reading<'a>>, String> {
    let symbols = (0..game.symbols.0.len() as Symbol)
        .filter(|&it| end.0[cell].is_none_or(|known| known == it));
    let read = |symbol: Symbol| {
        let mut end = end.clone();
        end.0[cell] = Some(symbol);
        Some((at.after(game.symbols.text(symbol))?, end))
    };
    let readings: Vec<Reading<'a>> = symbols.filter_map(read).collect();
    match end.0[cell] {
        _ if !readings.is_empty() => Ok(readings),
        Some(symbol) => Err(at.lacks(game.symbols.text(symbol))),
        None => Err(format!("expected a symbol, but found {}", at.sight())),
    }
}

/// The ways, at least one, to read `count` legal moves that reach the goal.
fn read_moves<'a>(
    game: &Game,
    query: &Query,
    count: usize,
    (start, end): &Reading<'a>,
) -> Result<Vec<Reading<'a>>, String> {
    let moves = &game.mechanics.moves;
    let after_name = |at: Cursor<'a>, nth: usize, id: usize, position: &Position| {
        let at = at.after(game.wording.before_move(nth))?;
        at.after(&move_name(game, id, &position.board))
    };
    let names_a_move = |ways: &[(Cursor<'a>, Position)], nth: usize| {
        ways.iter().any(|(at, position)| {
            (0..moves.len()).any(|id| after_name(*at, nth, id, position).is_some())
        })
    };
    let opening = |&side: &u8| {
        let board = query.start.clone();
        (*start, Position { board, side })
    };
    let mut ways: Vec<_> = game.mechanics.openers.iter().map(opening).collect();
    for nth in 0..count {
        let (mut onward, mut seen) = (Vec::new(), FxHashSet::default());
        for (at, position) in &ways {
            for (id, it) in moves.iter().enumerate() {
                if let Some(next) = it.play(position)
                    && let Some(at) = after_name(*at, nth, id, position)
                    && seen.insert((at.rest.len(), next.clone()))
                {
                    onward.push((at, next));
                }
            }
            if onward.len() > MOST_READINGS {
                return Err("the moves' names can be read in too many ways".to_owned());
            }
        }
        if onward.is_empty() {
            let (number, found) = (nth + 1, ways[0].0.sight());
            return Err(match names_a_move(&ways, nth) {
                true => format!("illegal move {number}, at {found}"),
                false => format!("expected move {number} of {count}, but found {found}"),
            });
        }
        ways = onward;
    }
    if !ways.iter().any(|(_, at)| game.is_goal(query, &at.board)) {
        return Err(match names_a_move(&ways, count) {
            true => format!(
                "the goal is not reached after {count} moves: longer than the shortest solution"
            ),
            false => "the list of moves does not reach the goal".to_owned(),
        });
    }
    ways.retain(|(_, at)| game.is_goal(query, &at.board) && end.matches(&at.board));
    if ways.is_empty() {
        return Err("the moves end on other symbols than the output says".to_owned());
    }
    let reading = |(at, end): &(Cursor<'a>, Position)| (*at, Pattern::exactly(&end.board));
    Ok(ways.iter().map(reading).collect())
}
