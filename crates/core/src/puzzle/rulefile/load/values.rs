//! Reads the numbers, symbols and cells that the keys of a rule file hold.

use std::ops::RangeInclusive;

use gridjudge_rules::Loose;
use toml::{Spanned, Value};

use crate::puzzle::rulefile::board::{Pattern, Shape, Symbol, Symbols, cell_texts};
use crate::puzzle::rulefile::set::Set;

/// Stands for any symbol, unless it is one itself.
const ANY: &str = "?";

/// What is wrong with a rule file, and at which byte.
pub(super) struct Refusal {
    pub(super) offset: usize,
    pub(super) cause: String,
}

pub(super) type Checked<T> = Result<T, Refusal>;

pub(super) fn refuse<T>(at: &Spanned<T>, cause: impl Into<String>) -> Refusal {
    Refusal {
        offset: at.span().start,
        cause: cause.into(),
    }
}

/// Refuses `key` if it is there.
pub(super) fn forbid<T>(key: &Option<Spanned<T>>, cause: &str) -> Checked<()> {
    key.as_ref().map_or(Ok(()), |at| Err(refuse(at, cause)))
}

pub(super) fn number(
    key: &Option<Spanned<i64>>,
    range: RangeInclusive<i64>,
) -> Checked<Option<u64>> {
    match key {
        Some(at) if !range.contains(at.get_ref()) => {
            let (least, most) = range.into_inner();
            Err(refuse(
                at,
                format!("expected a number from {least} to {most}"),
            ))
        }
        _ => Ok(key.as_ref().map(|at| at.get_ref().unsigned_abs())),
    }
}

/// The items of a list, or a value that is no list as the only item.
pub(super) fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        _ => std::slice::from_ref(value),
    }
}

/// The lists in a list of lists, or a plain list as the only one.
pub(super) fn lists(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) if items.iter().any(Value::is_array) => items,
        _ => std::slice::from_ref(value),
    }
}

pub(super) fn text(at: &Loose, value: &Value) -> Checked<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err(refuse(at, "expected text or a whole number")),
    }
}

/// The words of a string, or the items of a list.
pub(super) fn words(at: &Loose, value: &Value) -> Checked<Vec<String>> {
    match value {
        Value::String(text) => Ok(text.split_whitespace().map(str::to_owned).collect()),
        _ => items(value).iter().map(|item| text(at, item)).collect(),
    }
}

/// A list of different numbers from 1 to `most`, each less 1.
pub(super) fn indices(at: &Loose, value: &Value, most: usize) -> Checked<Vec<usize>> {
    let mut indices = Vec::new();
    for item in items(value) {
        let number = item.as_integer().and_then(|it| usize::try_from(it).ok());
        let number = number.filter(|it| (1..=most).contains(it));
        let number =
            number.ok_or_else(|| refuse(at, format!("expected numbers from 1 to {most}")))?;
        if indices.contains(&(number - 1)) {
            return Err(refuse(at, format!("{number} is listed twice")));
        }
        indices.push(number - 1);
    }
    match indices.is_empty() {
        true => Err(refuse(at, "this list is empty")),
        false => Ok(indices),
    }
}

/// Each of the numbers from 1 to `count` once, less 1.
pub(super) fn permutation(at: &Loose, count: usize) -> Checked<Vec<usize>> {
    let order = indices(at, at.get_ref(), count)?;
    match order.len() == count {
        true => Ok(order),
        false => Err(refuse(at, format!("list each number from 1 to {count}"))),
    }
}

/// What the rest of a file speaks of.
pub(super) struct Terms {
    pub(super) shape: Shape,
    pub(super) symbols: Symbols,
    /// The cells of the largest board, if `shape` is only one of several sizes.
    pub(super) most_cells: Option<usize>,
}

impl Terms {
    pub(super) fn all_symbols(&self) -> Set {
        Set::below(self.symbols.0.len())
    }

    pub(super) fn cells(&self, at: &Loose, value: &Value) -> Checked<Vec<usize>> {
        indices(at, value, self.shape.cells())
    }

    /// As [`Self::cells`], but `None` for a list that only a larger board has room for.
    pub(super) fn cells_that_fit(&self, at: &Loose, value: &Value) -> Checked<Option<Vec<usize>>> {
        let own = self.shape.cells();
        let cells = indices(at, value, self.most_cells.unwrap_or(own))?;
        Ok(cells.iter().all(|&cell| cell < own).then_some(cells))
    }

    /// Whether the board `text` is meant for another of the sizes.
    pub(super) fn is_of_another_size(&self, text: &str) -> bool {
        let has_slash = self.symbols.0.iter().any(|symbol| symbol.contains('/'));
        let width = |row: &str| {
            row.split_whitespace()
                .flat_map(|word| cell_texts(word, self.symbols.width() == 1))
                .count()
        };
        let widths: Vec<usize> = text
            .split(|c| c == '/' && !has_slash)
            .map(width)
            .filter(|&it| it > 0)
            .collect();
        let fits = widths.iter().sum::<usize>() == self.shape.cells()
            && (widths.len() == 1 || widths.len() == self.shape.rows);
        self.most_cells.is_some() && !fits
    }

    /// `None` for any symbol.
    pub(super) fn symbol<T>(&self, at: &Spanned<T>, text: &str) -> Checked<Option<Symbol>> {
        match self.symbols.find(text) {
            None if text != ANY => Err(refuse(at, self.symbols.unknown(text))),
            found => Ok(found),
        }
    }

    pub(super) fn symbol_set(&self, at: &Loose, value: &Value) -> Checked<Set> {
        let mut set = Set::default();
        for word in words(at, value)? {
            let symbol = self.symbol(at, &word)?;
            set = set.with(symbol.map_or(self.all_symbols(), |it| Set::of(it.into())));
        }
        match set.size() {
            0 => Err(refuse(at, "name at least one symbol")),
            _ => Ok(set),
        }
    }

    /// A board in reading order. A `/` may stand between its rows.
    pub(super) fn pattern<T>(&self, at: &Spanned<T>, text: &str) -> Checked<Pattern> {
        let has_slash = self.symbols.0.iter().any(|symbol| symbol.contains('/'));
        let words = text.split(|c: char| c.is_whitespace() || (c == '/' && !has_slash));
        let in_runs = self.symbols.width() == 1;
        let texts = words.filter(|word| !word.is_empty());
        let texts = texts.flat_map(|word| cell_texts(word, in_runs));
        let cells = texts.map(|text| self.symbol(at, text));
        let cells = cells.collect::<Checked<Vec<_>>>()?;
        let (found, needed) = (cells.len(), self.shape.cells());
        if found != needed {
            let cause = format!("this board has {found} cells, but needs {needed}");
            return Err(refuse(at, cause));
        }
        let mut filled = 0;
        for row in text
            .split('/')
            .filter(|_| !has_slash && self.shape.rows > 1)
        {
            filled += row
                .split_whitespace()
                .flat_map(|word| cell_texts(word, in_runs))
                .count();
            if filled > 0 && !self.shape.ends_row(filled - 1) {
                return Err(refuse(
                    at,
                    format!("a '/' follows cell {filled}, which ends no row"),
                ));
            }
        }
        Ok(Pattern(cells))
    }
}
