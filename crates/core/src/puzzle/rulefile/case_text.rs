//! Reads and writes case files.

use gridjudge_rules::Role;

use super::board::{Board, Symbol, census};
use super::game::Game;
use super::query::Query;
use crate::puzzle::layout::{BoardFile, Count, Layout};
use crate::text::{self, Alphabet, Place, ReadError};

pub(super) fn read<'a>(
    game: &'a Game,
    alphabet: &'a Alphabet,
    text: &str,
) -> Result<(Vec<Query>, BoardFile<'a>), ReadError> {
    let (format, shape) = (&game.format, &game.shape);
    let text = format
        .end
        .as_ref()
        .map_or(Ok(text), |end| without_end(text, end, alphabet))?;
    let spelled = format
        .space
        .map(|space| spell_spaces(game, alphabet, text, space));
    let layout = Layout {
        alphabet,
        area: format.order.len(),
        columns: if shape.is_rectangle() && shape.rows > 1 {
            shape.columns
        } else {
            1
        },
        pieces: &[],
        count: if format.has_count {
            Count::Required
        } else {
            Count::Allowed
        },
        group: format.holds.len(),
        most: format.most,
        expects_runs: false,
    };
    let file = layout.read(spelled.as_deref().unwrap_or(text))?;
    let counted = Layout {
        pieces: game.counts.as_deref().unwrap_or_default(),
        ..layout
    };
    let mut queries = Vec::new();
    let blank = Query {
        start: game.start.clone().unwrap_or_default(),
        goal: None,
    };
    for (index, (written, place)) in file.boards().enumerate() {
        let (role, board) = (
            format.holds[index % layout.group],
            in_reading_order(game, written, place)?,
        );
        if role == Role::Start || game.mechanics.keeps_census {
            counted.check_pieces(&board, place)?;
            check_quota(game, &board, place)?;
        }
        queries.resize_with(index / layout.group + 1, || blank.clone());
        match role {
            Role::Start => queries[index / layout.group].start = board,
            Role::Goal => queries[index / layout.group].goal = Some(board),
        }
    }
    Ok((queries, file))
}

/// For counts that are fixed for only some symbols.
fn check_quota(game: &Game, board: &[Symbol], place: Place) -> Result<(), ReadError> {
    let mut counts = census(board, game.symbols.0.len()).into_iter().enumerate();
    let wrong = counts.find_map(|(symbol, found)| {
        Some((
            symbol,
            found,
            game.quota.of(symbol).filter(|&it| it != found)?,
        ))
    });
    wrong.map_or(Ok(()), |(symbol, found, needed)| {
        let text = game.symbols.text(symbol as Symbol);
        Err(place.error(format!(
            "this board has {found} '{text}', but needs {needed}"
        )))
    })
}

/// The text before the closing mark.
fn without_end<'a>(text: &'a str, end: &str, alphabet: &Alphabet) -> Result<&'a str, ReadError> {
    let before = end.split_whitespace().rev().try_fold(text, |rest, word| {
        text::before_last_word(rest, word, alphabet)
    });
    before.ok_or_else(|| {
        Place::after(text.trim_end())
            .error(format!("the file must end with the closing mark {end}"))
    })
}

/// `text` with `space` for each space in a row, and for those that are cut off at its end. Where a
/// row can be all blank, an empty line within a board is one, and so is a whole row of spaces.
fn spell_spaces(game: &Game, alphabet: &Alphabet, text: &str, space: Symbol) -> String {
    let columns = game.shape.columns;
    let may_be_blank = game
        .counts
        .as_ref()
        .is_none_or(|it| it[usize::from(space)] >= columns);
    let (mut awaits_count, mut rows) = (game.format.has_count, 0usize);
    let spell = |whole: &str| {
        let line = whole.trim_end();
        let is_blank_row = may_be_blank
            && !awaits_count
            && (!rows.is_multiple_of(game.shape.rows) || whole.len() >= columns);
        let is_count =
            line.trim_start().parse::<u64>().is_ok() && std::mem::take(&mut awaits_count);
        let is_text = line.chars().any(|c| c != ' ' && !alphabet.has(c));
        if (line.is_empty() && !is_blank_row) || is_count || is_text {
            return format!("{line}\n");
        }
        rows += 1;
        format!("{line:<columns$}\n").replace(' ', game.symbols.text(space))
    };
    text.lines().map(spell).collect()
}

/// The board whose cells were `written` at `place`, in the rule file's order.
fn in_reading_order(game: &Game, written: &[Symbol], place: Place) -> Result<Board, ReadError> {
    let pairs = || game.format.order.iter().zip(written);
    let mut board = vec![0; game.shape.cells()];
    for (&cell, &symbol) in pairs() {
        board[cell] = symbol;
    }
    match pairs().find(|&(&cell, &symbol)| board[cell] != symbol) {
        None => Ok(board),
        Some((&cell, &symbol)) => {
            let [first, second] = [symbol, board[cell]].map(|it| game.symbols.text(it));
            Err(place.error(format!(
                "a cell of this board is written twice, as '{first}' and as '{second}'"
            )))
        }
    }
}

/// A clean file.
pub(super) fn write(game: &Game, queries: &[Query]) -> String {
    let count = game
        .format
        .has_count
        .then(|| format!("{}\n", queries.len()));
    let end = game.format.end.iter().map(|end| format!("{end}\n"));
    let queries = queries.iter().map(|query| write_query(game, query) + "\n");
    let header: Vec<String> = game
        .format
        .header_for(&game.shape)
        .iter()
        .map(usize::to_string)
        .collect();
    let header = (!header.is_empty()).then(|| header.join(" ") + "\n");
    header
        .into_iter()
        .chain(count)
        .chain(queries)
        .chain(end)
        .collect()
}

pub(super) fn write_query(game: &Game, query: &Query) -> String {
    let boards = game
        .format
        .holds
        .iter()
        .map(|role| match (role, &query.goal) {
            (Role::Goal, Some(goal)) => write_board(game, goal),
            _ => write_board(game, &query.start),
        });
    boards
        .collect::<Vec<_>>()
        .join(game.format.between.as_str())
}

fn write_board(game: &Game, board: &[Symbol]) -> String {
    let format = &game.format;
    let mut text = String::new();
    for (nth, &cell) in format.order.iter().enumerate() {
        if nth > 0 {
            let breaks = !format.one_line && game.shape.rows > 1 && game.shape.ends_row(nth - 1);
            text.push_str(if breaks { "\n" } else { &format.separator });
        }
        text.push_str(match format.space == Some(board[cell]) {
            true => " ",
            false => game.symbols.text(board[cell]),
        });
    }
    text
}
