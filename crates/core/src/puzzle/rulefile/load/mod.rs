//! Reads a rule file, and refuses a bad one with its line and cause.

mod action;
mod board;
mod goals;
mod moves;
mod places;
mod runs;
mod texts;
mod values;

use gridjudge_rules::{BudgetTable, File};

use super::board::{Quota, Shape};
use super::game::{Budget, Game};
use super::mistakes::{self, Modelled};
use super::moves::Mechanics;

use crate::text::{self, Place, ReadError};
use goals::Goals;
use moves::{Moves, Sides};
use values::{Checked, Refusal, Terms, number, refuse};

const VERSION: i64 = 1;

/// About a minute.
const DEFAULT_NODES: u64 = 400_000_000;
const DEFAULT_MEBIBYTES: u64 = 1024;

/// A game for each size of board, the smallest first.
pub(super) fn load(name: &str, content: &str) -> Result<Vec<(Game, Vec<Modelled>)>, ReadError> {
    let games = parse(content).and_then(|file| check_each_size(name.to_owned().leak(), &file));
    games.map_err(|refusal| {
        let before = content.get(..refusal.offset).unwrap_or_default();
        Place::after(before).error(text::visible(&refusal.cause).into_owned())
    })
}

fn parse(content: &str) -> Checked<File> {
    let refusal = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let cause = match content.get(offset..) {
            Some(rest) if rest.starts_with("[move]") => {
                "a move's table is written [[move]]".to_owned()
            }
            _ => error.message().trim_end().replace('\n', "; "),
        };
        Refusal { offset, cause }
    };
    match gridjudge_rules::version_of(content).map_err(refusal)? {
        Some(at) if *at.get_ref() == VERSION => gridjudge_rules::parse(content).map_err(refusal),
        Some(at) => Err(refuse(
            &at,
            format!("this gridjudge reads only version {VERSION}"),
        )),
        None => Err(Refusal {
            offset: 0,
            cause: format!("a rule file starts with `version = {VERSION}`"),
        }),
    }
}

fn check_each_size(name: &'static str, file: &File) -> Checked<Vec<(Game, Vec<Modelled>)>> {
    let (shapes, case) = (board::shapes(file)?, &file.case);
    let most_cells = shapes.last().map(Shape::cells).filter(|_| shapes.len() > 1);
    let has_several = case.count || case.end.is_some() || case.most_boards.is_some();
    if (most_cells.is_some() || case.header.is_some()) && (has_several || case.space.is_some()) {
        return Err(refuse(
            &file.board,
            "where the case gives the size, a file holds one board, so `count`, `end`, `most-boards` and `space` do not apply",
        ));
    }
    let terms = shapes
        .into_iter()
        .map(|shape| board::terms(&file.board, shape, most_cells));
    let terms: Vec<Terms> = terms.collect::<Checked<_>>()?;
    if let Some(table) = &file.goal {
        goals::ensure_each_board_has_a_size(table.get_ref(), &terms)?;
    }
    let check_size = |terms: Terms| {
        let shape = &terms.shape;
        let size =
            most_cells.map(|_| format!(", with {} rows and {} columns", shape.rows, shape.columns));
        check(name, file, terms).map_err(|it| Refusal {
            cause: it.cause + &size.unwrap_or_default(),
            ..it
        })
    };
    let games: Vec<_> = terms.into_iter().map(check_size).collect::<Checked<_>>()?;
    let shares_lines = |(Game { format, shape, .. }, _): &(Game, _)| {
        (format.one_line && shape.rows > 1)
            || (format.holds.len() > 1 && !format.between.contains('\n'))
    };
    if most_cells.is_some() && case.header.is_none() && games.iter().any(shares_lines) {
        let cause = "a case shows its size only if each row is on a line of its own; add a `header` under [case]";
        return Err(refuse(&file.board, cause));
    }
    Ok(games)
}

fn check(name: &'static str, file: &File, terms: Terms) -> Checked<(Game, Vec<Modelled>)> {
    let quota = file.board.get_ref().counts.as_ref();
    let quota = quota
        .map(|at| board::counts(at, &terms))
        .transpose()?
        .unwrap_or_default();
    let start = |table| board::start(table, &terms, &quota);
    let start = file.start.as_ref().map(start).transpose()?;

    let sides = Sides::read(file.turns.as_ref())?;
    let mut moves = Moves::default();
    for (index, table) in file.moves.iter().enumerate() {
        moves.add(index + 1, table, &terms, &sides)?;
    }
    if moves.all.is_empty() {
        return Err(refuse(
            &file.board,
            "the puzzle needs at least one [[move]]",
        ));
    }
    moves.join_twins();
    let openers = sides
        .openers
        .iter()
        .map(|&side| &sides.names[usize::from(side)]);
    let openers: Vec<String> = openers.map(|it| text::visible(it).into_owned()).collect();
    let mechanics = Mechanics::new(
        terms.shape.cells(),
        terms.symbols.0.len(),
        sides.names.len() as u8,
        sides.openers,
        moves.all,
    );

    let any = Quota::default();
    let kept = if mechanics.keeps_census { &quota } else { &any };
    let goals = match &file.goal {
        Some(table) => goals::read(table, &terms, kept)?,
        None => Goals::default(),
    };
    let format = texts::format(file, &terms)?;
    let wording = texts::wording(&file.answer, &terms, &moves.labels)?;
    let budget = budget(&file.budget)?;
    let mistakes = mistakes::derive(&moves.families, &goals.families, &openers, &wording);
    let game = Game {
        name,
        shape: terms.shape,
        symbols: terms.symbols,
        counts: quota.census(),
        quota,
        mechanics,
        labels: moves.labels,
        start,
        goals: goals.all,
        format,
        wording,
        budget,
    };
    Ok((game, mistakes))
}

fn budget(table: &BudgetTable) -> Checked<Budget> {
    Ok(Budget {
        nodes: number(&table.nodes, 1..=1_000_000_000_000)?.unwrap_or(DEFAULT_NODES),
        bytes: number(&table.memory, 1..=65_536)?.unwrap_or(DEFAULT_MEBIBYTES) << 20,
    })
}

#[cfg(test)]
mod tests {
    use super::load;
    use crate::puzzle::dice::Dice;

    const EXAMPLES: [&str; 9] = [
        include_str!("../../../../../../rules/gap.toml"),
        include_str!("../../../../../../rules/clocks.toml"),
        include_str!("../../../../../../rules/eight.toml"),
        include_str!("../../../../../../rules/flip.toml"),
        include_str!("../../../../../../rules/four.toml"),
        include_str!("../../../../../../rules/knights.toml"),
        include_str!("../../../../../../rules/magic.toml"),
        include_str!("../../../../../../rules/rotation.toml"),
        include_str!("../../../../../../rules/toys.toml"),
    ];

    #[test]
    fn every_example_is_read() {
        for example in EXAMPLES {
            let error = load("example", example).err();
            assert!(error.is_none(), "{error:?} in\n{example}");
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines() {
        let lines: Vec<&str> = EXAMPLES.iter().flat_map(|it| it.lines()).collect();
        let scraps = [
            "0",
            "-1",
            "65",
            "9999999999",
            "[]",
            "[",
            "\"",
            "{",
            "}",
            "?",
            "é",
            " ",
        ];
        let mut dice = Dice::new(12);
        for _ in 0..4000 {
            let example = EXAMPLES[dice.below(EXAMPLES.len())];
            let mut damaged: Vec<String> = example.lines().map(str::to_owned).collect();
            for _ in 0..=dice.below(3) {
                let index = dice.below(damaged.len());
                let (line, scrap) = (&mut damaged[index], scraps[dice.below(scraps.len())]);
                let at = dice.below(line.len() + 1);
                match dice.below(4) {
                    0 => line.clear(),
                    1 => *line = format!("{line}\n{}", lines[dice.below(lines.len())]),
                    2 => *line = format!("{}= {scrap}", line.split('=').next().unwrap()),
                    _ if line.get(at..=at).is_some() => line.replace_range(at..=at, scrap),
                    _ => {}
                }
            }
            let text = damaged.join("\n");
            if let Err(error) = load("damaged", &text) {
                assert!(error.line() as usize <= text.split('\n').count(), "{error}");
            }
        }
    }
}
