//! Pictures of a solution.

use super::answer_text::move_name;
use super::board::Symbol;
use super::game::Game;
use super::query::{Query, SearchResult};
use crate::puzzle::{Frame, Oversized};

/// The start and the board after each move.
pub(super) fn frames(
    game: &Game,
    query: &Query,
    outcome: Result<SearchResult, Oversized>,
) -> Vec<Frame> {
    let frame = |caption: &str, board: &[Symbol], moved: Option<usize>| Frame {
        caption: caption.to_owned(),
        rows: rows(game, board),
        cell_width: game.symbols.width(),
        moved: moved.map(|cell| {
            let (row, column) = game.shape.places[cell];
            row * game.shape.columns + column
        }),
    };
    let alone = |caption: &str| vec![frame(caption, &query.start, None)];
    let path = match outcome {
        Ok(SearchResult::Solved(path)) if path.is_empty() => return alone("solved from the start"),
        Ok(SearchResult::Solved(path)) => path,
        Ok(_) if game.wording.limit.is_some() => return alone("no solution within the limit"),
        Ok(_) => return alone("no solution"),
        Err(_) => return alone("not solved within the budget"),
    };
    let boards = game.mechanics.boards_along(&query.start, &path);
    let needed: Vec<usize> = game.mechanics.needed().collect();
    let blank = needed.first().copied().filter(|_| needed.len() == 1);
    let mut frames = alone("start");
    for (done, (&id, pair)) in path.iter().zip(boards.windows(2)).enumerate() {
        let mut caption = format!("move {} of {}", done + 1, path.len());
        if game.wording.solved.lists_moves() {
            let name = move_name(game, id.into(), &pair[0]);
            caption = format!("{caption}: {}", crate::text::visible(&name));
        }
        let steps = &game.mechanics.moves[usize::from(id)].steps;
        let changed = steps
            .iter()
            .filter(|step| pair[0][step.to] != pair[1][step.to]);
        let pieces = changed.filter(|step| blank != Some(usize::from(pair[1][step.to])));
        // A move is about what stands on its first cell.
        let moved = pieces
            .min_by_key(|step| step.from != steps[0].to)
            .map(|step| step.to);
        frames.push(frame(&caption, &pair[1], moved));
    }
    frames
}

/// Rows of one length, in which shorter symbols and the gaps of the shape are padded.
fn rows(game: &Game, board: &[Symbol]) -> Vec<String> {
    let width = game.symbols.width();
    let text = |row: usize, column: usize| {
        let cell = game.shape.cell_at(row, column);
        let symbol = cell.map_or("", |cell| game.symbols.text(board[cell]));
        format!("{symbol:>width$}")
    };
    let row = |row: usize| (0..game.shape.columns).map(|it| text(row, it)).collect();
    (0..game.shape.rows).map(row).collect()
}
