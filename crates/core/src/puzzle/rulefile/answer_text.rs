//! Writes answers.

use super::board::Symbol;
use super::game::Game;
use super::query::{Query, SearchResult};
use super::wording::Part;

/// The name of a move that is made on `board`.
pub(super) fn move_name(game: &Game, id: usize, board: &[Symbol]) -> String {
    let mut name = String::new();
    for part in &game.labels[id].name.0 {
        match part {
            Part::Text(text) => name.push_str(text),
            Part::Cell(cell) => name.push_str(game.symbols.text(board[*cell])),
            _ => {}
        }
    }
    name
}

/// Appends the answer to the query at `index` in its file.
pub(super) fn write(
    game: &Game,
    index: usize,
    query: &Query,
    outcome: &SearchResult,
    text: &mut String,
) {
    let wording = &game.wording;
    let (template, path) = wording.of(outcome);
    let boards = || game.mechanics.boards_along(&query.start, path);
    if index > 0 {
        text.push_str(&wording.between);
    }
    for part in &template.0 {
        match part {
            Part::Text(words) => text.push_str(words),
            Part::Number => text.push_str(itoa::Buffer::new().format(index + 1)),
            Part::Count => text.push_str(itoa::Buffer::new().format(path.len())),
            Part::Plural => text.extend((path.len() != 1).then_some('s')),
            Part::Cell(cell) => text.push_str(game.symbols.text(boards()[path.len()][*cell])),
            Part::Moves => {
                for (nth, (&id, board)) in path.iter().zip(boards()).enumerate() {
                    text.push_str(wording.before_move(nth));
                    text.push_str(&move_name(game, id.into(), &board));
                }
            }
        }
    }
    text.push('\n');
}
