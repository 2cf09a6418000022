//! Boards: their shape, their symbols, and the ways to fill them.

/// The index of a symbol in the rule file's list.
pub(super) type Symbol = u8;

/// The symbol on each cell, in reading order.
pub(super) type Board = Vec<Symbol>;

/// How many cells hold each symbol.
pub(super) type Census = Vec<usize>;

/// How many cells have to hold each symbol, or `None` for any number. If it is empty, none is fixed.
#[derive(Default)]
pub(super) struct Quota(pub(super) Vec<Option<usize>>);

impl Quota {
    /// The census of every board, if the quota leaves no choice.
    pub(super) fn census(&self) -> Option<Census> {
        self.0
            .iter()
            .copied()
            .collect::<Option<Census>>()
            .filter(|it| !it.is_empty())
    }

    pub(super) fn of(&self, symbol: usize) -> Option<usize> {
        self.0.get(symbol).copied().flatten()
    }

    /// The symbols that the open cells of `pattern` have to hold. `None` if no board can match it.
    pub(super) fn lacking(&self, pattern: &Pattern) -> Option<Vec<Symbol>> {
        let held = |wanted: Option<Symbol>| pattern.0.iter().filter(|&&it| it == wanted).count();
        let mut lacking = Vec::new();
        for (symbol, count) in (0..)
            .zip(&self.0)
            .filter_map(|(symbol, count)| Some((symbol, (*count)?)))
        {
            lacking.extend(std::iter::repeat_n(
                symbol,
                count.checked_sub(held(Some(symbol)))?,
            ));
        }
        (lacking.len() <= held(None)).then_some(lacking)
    }

    pub(super) fn allows(&self, pattern: &Pattern) -> bool {
        self.lacking(pattern).is_some()
    }

    /// Each census of so many `cells` and `symbols` that meets the quota, unless there are over `most`.
    pub(super) fn censuses(
        &self,
        cells: usize,
        symbols: usize,
        most: usize,
    ) -> Option<Vec<Census>> {
        let spare = cells - self.0.iter().flatten().sum::<usize>();
        let last_open = (0..symbols).rfind(|&it| self.of(it).is_none());
        let mut all = vec![(Census::new(), spare)];
        for symbol in 0..symbols {
            let longer = all.iter().flat_map(|(census, spare)| {
                let taken = match self.of(symbol) {
                    Some(_) => 0..=0,
                    None if last_open == Some(symbol) => *spare..=*spare,
                    None => 0..=*spare,
                };
                taken.map(move |taken| {
                    (
                        [census, &[self.of(symbol).unwrap_or(taken)][..]].concat(),
                        spare - taken,
                    )
                })
            });
            all = Some(longer.take(most + 1).collect::<Vec<_>>()).filter(|it| it.len() <= most)?;
        }
        Some(all.into_iter().map(|(census, _)| census).collect())
    }
}

/// Where the cells lie in a rectangle.
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The row and the column of each cell, from 0, in reading order.
    pub(super) places: Vec<(usize, usize)>,
}

impl Shape {
    pub(super) fn cells(&self) -> usize {
        self.places.len()
    }

    pub(super) fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        self.places.binary_search(&(row, column)).ok()
    }

    pub(super) fn is_rectangle(&self) -> bool {
        self.cells() == self.rows * self.columns
    }

    pub(super) fn ends_row(&self, cell: usize) -> bool {
        let next = self.places.get(cell + 1);
        next.is_none_or(|next| next.0 != self.places[cell].0)
    }
}

/// The text of each symbol, in ASCII.
pub(super) struct Symbols(pub(super) Vec<String>);

impl Symbols {
    pub(super) fn find(&self, text: &str) -> Option<Symbol> {
        let index = self.0.iter().position(|symbol| symbol == text)?;
        Some(index as Symbol)
    }

    pub(super) fn text(&self, symbol: Symbol) -> &str {
        &self.0[usize::from(symbol)]
    }

    /// The length of the longest.
    pub(super) fn width(&self) -> usize {
        self.0.iter().map(String::len).max().unwrap_or(1)
    }

    /// Why `text` is refused.
    pub(super) fn unknown(&self, text: &str) -> String {
        let start: String = text.chars().take(20).collect();
        let (found, known) = (crate::text::visible(&start), self.0.join(" "));
        format!("'{found}' is no symbol; a cell is one of {known}")
    }
}

/// The cells that `word` stands for: each character if the cells may be written in runs, and
/// otherwise the whole word.
pub(super) fn cell_texts(word: &str, in_runs: bool) -> impl Iterator<Item = &str> {
    word.split_inclusive(move |_: char| in_runs)
}

pub(super) fn census(board: &[Symbol], symbols: usize) -> Census {
    let mut census = vec![0usize; symbols];
    for &symbol in board {
        census[usize::from(symbol)] += 1;
    }
    census
}

/// The number of boards that have these counts, or `u64::MAX` if that is less.
pub(super) fn arrangements(counts: impl IntoIterator<Item = usize>) -> u64 {
    let (mut ways, mut placed) = (1u128, 0u128);
    for count in counts {
        for nth in 1..=count as u128 {
            placed += 1;
            ways = ways * placed / nth;
            if ways > u128::from(u64::MAX) {
                return u64::MAX;
            }
        }
    }
    ways as u64
}

/// A board that may leave cells open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern(pub(super) Vec<Option<Symbol>>);

impl Pattern {
    pub(super) fn exactly(board: &[Symbol]) -> Self {
        Self(board.iter().copied().map(Some).collect())
    }

    /// The board, if no cell is open.
    pub(super) fn board(&self) -> Option<Board> {
        self.0.iter().copied().collect()
    }

    pub(super) fn matches(&self, board: &[Symbol]) -> bool {
        let mut pairs = self.0.iter().zip(board);
        pairs.all(|(wanted, &found)| wanted.is_none_or(|wanted| wanted == found))
    }

    /// What is left of `stock` for the open cells, if it is enough for the others.
    pub(super) fn rest_of(&self, stock: &[usize]) -> Option<Census> {
        let mut rest = stock.to_vec();
        for &symbol in self.0.iter().flatten() {
            let left = &mut rest[usize::from(symbol)];
            *left = left.checked_sub(1)?;
        }
        Some(rest)
    }

    /// Visits each matching board that `stock` is enough for, until `visit` returns false. Tells
    /// whether all were visited. The stock must have a symbol for every cell.
    pub(super) fn each_board(
        &self,
        stock: &[usize],
        visit: &mut dyn FnMut(&[Symbol]) -> bool,
    ) -> bool {
        let rest = self.rest_of(stock);
        rest.is_none_or(|mut rest| self.fill(&mut Vec::new(), &mut rest, visit))
    }

    fn fill(
        &self,
        board: &mut Board,
        rest: &mut [usize],
        visit: &mut dyn FnMut(&[Symbol]) -> bool,
    ) -> bool {
        let Some(&wanted) = self.0.get(board.len()) else {
            return visit(board);
        };
        let (choices, taken) = match wanted.map(usize::from) {
            Some(symbol) => (symbol..symbol + 1, 0),
            None => (0..rest.len(), 1),
        };
        for symbol in choices {
            if rest[symbol] < taken {
                continue;
            }
            rest[symbol] -= taken;
            board.push(symbol as Symbol);
            let goes_on = self.fill(board, rest, visit);
            board.pop();
            rest[symbol] += taken;
            if !goes_on {
                return false;
            }
        }
        true
    }
}
