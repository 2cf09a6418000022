//! Reads `[board]` and `[start]`.

use std::ops::RangeInclusive;

use gridjudge_rules::{BoardTable, File, Loose, SizeField, StartTable};
use toml::{Spanned, Value};

use super::values::{Checked, Terms, forbid, refuse, words};
use crate::puzzle::rulefile::board::{Board, Quota, Shape, Symbols};
use crate::puzzle::rulefile::set::MOST_MEMBERS;
use crate::sorting::SharedSort;

const LONGEST_SYMBOL: usize = 16;

/// Each shape that a board may have, the smallest first.
pub(super) fn shapes(file: &File) -> Checked<Vec<Shape>> {
    let (at, table) = (&file.board, file.board.get_ref());
    if let Some(picture) = &table.shape {
        forbid(
            &file.case.header,
            "a `shape` has one size, so cases need no header",
        )?;
        return Ok(vec![drawn_shape(table, picture)?]);
    }
    let missing = || refuse(at, "[board] needs `columns`, or a `shape`");
    let (rows, columns) = (
        side(&table.rows)?.unwrap_or(1..=1),
        side(&table.columns)?.ok_or_else(missing)?,
    );
    let has = |field| {
        file.case
            .header
            .as_ref()
            .is_some_and(|it| it.get_ref().contains(&field))
    };
    let is_square = has(SizeField::Side);
    if !is_square
        && [(&rows, SizeField::Rows), (&columns, SizeField::Columns)]
            .iter()
            .any(|(side, field)| side.start() < side.end() && !has(*field))
    {
        forbid(
            &file.case.header,
            "the header has to give each side that may vary",
        )?;
    }
    let sizes = rows.flat_map(|rows| columns.clone().map(move |columns| (rows, columns)));
    let rectangle = |(rows, columns)| Shape {
        rows,
        columns,
        places: (0..rows * columns)
            .map(|cell| (cell / columns, cell % columns))
            .collect(),
    };
    let mut shapes: Vec<Shape> = sizes
        .filter(|(rows, columns)| !is_square || rows == columns)
        .map(rectangle)
        .collect();
    shapes.order_by_key(Shape::cells);
    // If even the smallest is too large, it stays to be refused.
    let fitting = shapes
        .iter()
        .filter(|it| it.cells() <= MOST_MEMBERS)
        .count();
    shapes.truncate(fitting.max(1));
    match shapes.is_empty() {
        true => Err(refuse(
            at,
            "the header gives the side of a square, but none of these sizes is one",
        )),
        false => Ok(shapes),
    }
}

/// A number of rows or columns, or a range of them such as `"3..15"`.
fn side(key: &Option<Loose>) -> Checked<Option<RangeInclusive<usize>>> {
    let Some(at) = key else {
        return Ok(None);
    };
    let ends = match at.get_ref() {
        Value::Integer(only) => usize::try_from(*only).ok().map(|it| (it, it)),
        Value::String(text) => text.split_once("..").and_then(|(least, most)| {
            Some((least.trim().parse().ok()?, most.trim().parse().ok()?))
        }),
        _ => None,
    };
    let range = ends.filter(|&(least, most)| 1 <= least && least <= most && most <= MOST_MEMBERS);
    let form = || {
        refuse(
            at,
            format!("expected a number from 1 to {MOST_MEMBERS}, or a range such as \"3..15\""),
        )
    };
    range
        .map(|(least, most)| Some(least..=most))
        .ok_or_else(form)
}

/// `most_cells` is as in [`Terms`].
pub(super) fn terms(
    table: &Spanned<BoardTable>,
    shape: Shape,
    most_cells: Option<usize>,
) -> Checked<Terms> {
    let cells = shape.cells();
    if !(1..=MOST_MEMBERS).contains(&cells) {
        let cause = format!("the board has {cells} cells, but must have 1 to {MOST_MEMBERS}");
        return Err(refuse(table, cause));
    }
    let symbols = symbols(&table.get_ref().symbols)?;
    Ok(Terms {
        shape,
        symbols,
        most_cells,
    })
}

fn drawn_shape(table: &BoardTable, picture: &Spanned<Vec<String>>) -> Checked<Shape> {
    for side in [&table.rows, &table.columns] {
        forbid(side, "`shape` gives the rows and columns already")?;
    }
    let lines = picture.get_ref();
    let (rows, columns) = (
        lines.len(),
        lines.iter().map(String::len).max().unwrap_or(0),
    );
    if rows.max(columns) > MOST_MEMBERS {
        let cause = format!("a shape has at most {MOST_MEMBERS} rows and columns");
        return Err(refuse(picture, cause));
    }
    let mut places = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        for (column, mark) in line.chars().enumerate() {
            match mark {
                '#' => places.push((row, column)),
                '.' | ' ' => {}
                _ => return Err(refuse(picture, "draw a cell as '#', and a gap as '.'")),
            }
        }
    }
    Ok(Shape {
        rows,
        columns,
        places,
    })
}

fn symbols(at: &Loose) -> Checked<Symbols> {
    let texts = words(at, at.get_ref())?;
    if !(2..=MOST_MEMBERS).contains(&texts.len()) {
        let cause = format!("list 2 to {MOST_MEMBERS} symbols, with spaces between them");
        return Err(refuse(at, cause));
    }
    for (index, text) in texts.iter().enumerate() {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic());
        if !is_plain || !(1..=LONGEST_SYMBOL).contains(&text.len()) {
            let cause = format!("a symbol is 1 to {LONGEST_SYMBOL} visible ASCII characters");
            return Err(refuse(at, cause));
        }
        if texts[..index].contains(text) {
            return Err(refuse(at, format!("'{text}' is listed twice")));
        }
    }
    Ok(Symbols(texts))
}

/// How many of each symbol a board has. `None` where that is left open.
pub(super) fn counts(at: &Loose, terms: &Terms) -> Checked<Quota> {
    let (symbols, cells) = (terms.symbols.0.len(), terms.shape.cells());
    let count = |value: &Value| match value {
        Value::String(open) if open == "?" => Some(None),
        _ => usize::try_from(value.as_integer()?)
            .ok()
            .filter(|&it| it <= MOST_MEMBERS)
            .map(Some),
    };
    let counts: Option<Vec<Option<usize>>> = match at.get_ref() {
        Value::Array(items) => items.iter().map(count).collect(),
        Value::Table(named) => {
            if let Some(unknown) = named.keys().find(|it| terms.symbols.find(it).is_none()) {
                return Err(refuse(at, terms.symbols.unknown(unknown)));
            }
            terms
                .symbols
                .0
                .iter()
                .map(|it| named.get(it).map_or(Some(None), count))
                .collect()
        }
        each => count(each).map(|each| vec![each; symbols]),
    };
    let form = format!(
        "expected one count for all symbols, or a list of {symbols} counts, or a table of some"
    );
    let mut counts = counts
        .filter(|counts| counts.len() == symbols)
        .ok_or_else(|| refuse(at, form))?;
    let sum: usize = counts.iter().flatten().sum();
    let mut open: Vec<_> = counts.iter_mut().filter(|it| it.is_none()).collect();
    if sum > cells || (sum < cells && open.is_empty()) {
        let cause = format!("the counts add up to {sum}, but the board has {cells} cells");
        return Err(refuse(at, cause));
    }
    if let [last] = &mut open[..] {
        **last = Some(cells - sum);
    }
    Ok(Quota(counts))
}

pub(super) fn start(table: &StartTable, terms: &Terms, quota: &Quota) -> Checked<Board> {
    let at = &table.board;
    let pattern = terms.pattern(at, at.get_ref())?;
    if !quota.allows(&pattern) {
        return Err(refuse(at, "this board does not agree with `counts`"));
    }
    let open = || refuse(at, "the start needs a symbol on every cell");
    pattern.board().ok_or_else(open)
}
