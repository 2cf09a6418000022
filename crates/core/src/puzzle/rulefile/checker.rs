//! Writes a C++ checker that does for an online judge what [`replay`](super::replay) does here.

use std::fmt::{Display, Write};

use gridjudge_rules::Role;

use super::board::Pattern;
use super::game::Game;
use super::moves::{Move, Step};
use super::replay::MOST_READINGS;
use super::wording::{Part, Template};

/// No shortest solution has more moves than a table can count.
const MOST_MOVES: u32 = u16::MAX as u32;

pub(super) fn source(game: &Game) -> String {
    let (format, wording, mechanics) = (&game.format, &game.wording, &game.mechanics);
    let moves = mechanics.moves.iter().zip(&game.labels);
    let moves: String = moves.map(|(it, label)| one_move(it, &label.name)).collect();
    let holds = format.holds.iter().map(|&role| role == Role::Goal);
    let goals = game.goals.iter().map(|goal| board(&goal.pattern));
    let symbols = game.symbols.0.iter().map(|it| quoted(it));
    let beyond = wording.beyond.as_ref().unwrap_or(&wording.unsolved);
    let tables = [
        ("std::vector<std::string> SYMBOLS", list(symbols)),
        ("bool IN_RUNS", (game.symbols.width() == 1).to_string()),
        ("int SPACE", or_open(format.space)),
        ("int CELLS", game.shape.cells().to_string()),
        ("int COLUMNS", game.shape.columns.to_string()),
        ("std::vector<int> ORDER", list(&format.order)),
        ("std::string CELL_SEPARATOR", quoted(&format.separator)),
        ("bool HAS_COUNT", format.has_count.to_string()),
        ("std::vector<bool> HOLDS_A_GOAL", list(holds)),
        ("Board START", list(game.start.iter().flatten())),
        ("std::vector<Board> GOALS", list(goals)),
        ("std::vector<int> OPENERS", list(&mechanics.openers)),
        ("std::vector<Move> ALL_MOVES", format!("{{\n{moves}}}")),
        ("Template SOLVED", template(&wording.solved)),
        ("Template ALREADY", template(&wording.already)),
        ("Template UNSOLVED", template(&wording.unsolved)),
        ("Template BEYOND", template(beyond)),
        ("std::string MOVE_SEPARATOR", quoted(&wording.separator)),
        ("std::string BETWEEN", quoted(&wording.between)),
        (
            "int WRAP",
            wording.wrap.unwrap_or(MOST_MOVES as usize).to_string(),
        ),
        (
            "int MOST_MOVES",
            wording.limit.unwrap_or(MOST_MOVES).to_string(),
        ),
        ("size_t MOST_READINGS", MOST_READINGS.to_string()),
    ];
    let tables = tables.map(|(name, value)| format!("const {name} = {value};\n"));
    include_str!("checker.cpp").replacen("// TABLES\n", &tables.concat(), 1)
}

fn one_move(it: &Move, name: &Template) -> String {
    let step = |step: &Step| {
        let becomes = step.becomes.iter().enumerate();
        let becomes = becomes.map(|(old, new)| or_open(step.allowed.has(old).then_some(new)));
        format!("{{{}, {}, {}}}", step.from, step.to, list(becomes))
    };
    let (name, steps) = (template(name), list(it.steps.iter().map(step)));
    format!("    {{{}, {}, {name}, {steps}}},\n", it.side, it.next_side)
}

fn template(template: &Template) -> String {
    list(template.0.iter().map(|part| {
        let (kind, text, cell) = match part {
            Part::Text(text) => ("TEXT", text.as_str(), 0),
            Part::Number => ("NUMBER", "", 0),
            Part::Count => ("COUNT", "", 0),
            Part::Plural => ("PLURAL", "", 0),
            Part::Moves => ("MOVES", "", 0),
            Part::Cell(cell) => ("CELL", "", *cell),
        };
        format!("{{{kind}, {}, {cell}}}", quoted(text))
    }))
}

fn board(pattern: &Pattern) -> String {
    list(pattern.0.iter().copied().map(or_open))
}

fn or_open(symbol: Option<impl Display>) -> String {
    symbol.map_or("OPEN".to_owned(), |symbol| symbol.to_string())
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|it| it.to_string()).collect();
    format!("{{{}}}", items.join(", "))
}

/// A string in which only plain characters stand for themselves, so that none can end it.
fn quoted(text: &str) -> String {
    let mut literal = String::new();
    for byte in text.bytes() {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => literal.push(byte.into()),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    format!("std::string(\"{literal}\", {})", text.len())
}
