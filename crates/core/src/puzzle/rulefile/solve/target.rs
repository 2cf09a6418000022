//! What one set of tables is for: the goals, and the boards that can meet them.

use super::move_table::MoveTable;
use super::packed::Layout;
use super::table::{Builder, Extent, Table};
use crate::puzzle::TableStore;
use crate::puzzle::rulefile::board::{Census, Pattern, Symbol};
use crate::puzzle::rulefile::moves::{Mechanics, Move, Step};
use crate::puzzle::rulefile::set::Set;

/// Tables that may have this many slots are kept from one run to the next.
const STORED_SLOTS: usize = 1 << 19;

/// The same where cases give the goals, so that there may be a table for each.
const STORED_SLOTS_OF_CASES: usize = 1 << 21;

/// A way to look at boards that tells only some cells and symbols apart.
///
/// No move carries a symbol between a kept cell and another, or changes a kept symbol into another
/// or back. So each move of the puzzle is a move between the views of its two boards.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) cells: Set,
    pub(super) symbols: Set,
}

impl View {
    /// What `symbol` looks like. All that are not kept look like the first of them.
    pub(super) fn of(self, symbol: usize) -> usize {
        match self.symbols.has(symbol) {
            true => symbol,
            false => self.symbols.0.trailing_ones() as usize,
        }
    }

    fn of_move(self, it: &Move) -> Move {
        let seen = |step: &Step| {
            let becomes = (0..step.becomes.len()).map(|symbol| match self.symbols.has(symbol) {
                true => step.becomes[symbol],
                false => symbol as Symbol,
            });
            Step {
                from: step.from,
                to: step.to,
                allowed: step.allowed.members().map(|it| self.of(it)).collect(),
                becomes: becomes.collect(),
            }
        };
        let steps = it.steps.iter().filter(|step| self.cells.has(step.from));
        Move {
            steps: steps.map(seen).collect(),
            side: it.side,
            next_side: it.next_side,
        }
    }

    /// A cell that is not kept holds symbol 0.
    fn of_pattern(self, pattern: &Pattern) -> Pattern {
        let seen = |(cell, wanted): (usize, &Option<Symbol>)| match self.cells.has(cell) {
            true => wanted.map(|symbol| self.of(symbol.into()) as Symbol),
            false => Some(0),
        };
        Pattern(pattern.0.iter().enumerate().map(seen).collect())
    }
}

pub(super) struct Target {
    pub(super) mechanics: &'static Mechanics,
    pub(super) layout: Layout,
    pub(super) goals: Vec<Pattern>,
    pub(super) is_from_a_case: bool,
    /// The counts of the start, if the moves keep them.
    pub(super) census: Option<Census>,
}

impl Target {
    pub(super) fn blank(&self) -> Option<usize> {
        self.mechanics.blank(self.census.as_ref()?)
    }

    pub(super) fn lone_blank(&self) -> Option<usize> {
        let census = self.census.as_ref()?;
        self.blank().filter(|&blank| census[blank] == 1)
    }

    pub(super) fn whole_view(&self) -> View {
        View {
            cells: Set::below(self.mechanics.cells),
            symbols: Set::below(self.mechanics.symbols),
        }
    }

    /// The distances to `goals` of the boards as `view` sees them.
    pub(super) fn table<const W: usize>(
        &self,
        view: View,
        goals: &[Pattern],
        extent: Extent,
        tables: &dyn TableStore,
    ) -> Table<W> {
        let stored = match self.is_from_a_case {
            true => STORED_SLOTS_OF_CASES,
            false => STORED_SLOTS,
        };
        if extent.slots < stored {
            return self.build(view, goals, extent, &|_| {});
        }
        let Mechanics {
            cells,
            symbols,
            sides,
            moves,
            ..
        } = self.mechanics;
        let census = &self.census;
        let all = format!("{cells} {symbols} {sides} {moves:?} {census:?} {view:?} {goals:?}");
        let description = format!("rules 1 {W} {extent:?} {}", blake3::hash(all.as_bytes()));
        let bytes = tables.table(&description, &|progress| {
            let table = self.build::<W>(view, goals, extent, progress);
            table.into_bytes()
        });
        Table::from_bytes(bytes).unwrap_or_else(|| self.build(view, goals, extent, &|_| {}))
    }

    fn build<const W: usize>(
        &self,
        view: View,
        goals: &[Pattern],
        extent: Extent,
        progress: &dyn Fn(f64),
    ) -> Table<W> {
        let mechanics = self.mechanics;
        let mut stock = vec![0usize; mechanics.symbols];
        for symbol in 0..mechanics.symbols {
            let counted = self.census.as_ref().map(|census| census[symbol]);
            stock[view.of(symbol)] += counted.unwrap_or(mechanics.cells);
        }
        let mut builder = Builder::<W>::new(extent);
        let mut add = |board: &[Symbol]| {
            (0..mechanics.sides).all(|side| builder.add(self.layout.pack(board, side)))
        };
        for goal in goals {
            if !view.of_pattern(goal).each_board(&stock, &mut add) {
                break;
            }
        }
        let seen = mechanics.moves.iter().map(|it| view.of_move(it));
        let backwards: Vec<Move> = seen.map(|it| it.inverse()).collect();
        let blank = self.lone_blank().filter(|&blank| view.symbols.has(blank));
        builder.spread(&MoveTable::new(&backwards, &self.layout, blank), progress)
    }
}
