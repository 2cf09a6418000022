//! Pattern tables: the distances in views of the board that are small enough to search whole.
//!
//! A solution is also a solution in every [`View`], so no view's distance exceeds the true one. The
//! bound for one goal is the largest over its views, and that for several is the least of theirs.

use super::packed::{Layout, Packed};
use super::table::{Extent, Table, capacity};
use super::target::{Target, View};
use crate::puzzle::TableStore;
use crate::puzzle::rulefile::board::{Pattern, arrangements};
use crate::puzzle::rulefile::set::Set;

/// The most tables of one target.
pub(super) const MOST_TABLES: usize = 6;

/// Up to this many goals get tables of their own.
const FEW_GOALS: usize = 3;

/// Turns a position into a view of it, several cells at a time.
struct Lens<const W: usize> {
    /// The view of each value that `span` bits can have.
    seen: Vec<u16>,
    span: usize,
    cells: Packed<W>,
    turn: Packed<W>,
}

impl<const W: usize> Lens<W> {
    fn new(view: View, layout: &Layout) -> Self {
        let bits = layout.bits as usize;
        let span = 12 / bits * bits;
        let seen = |fields: usize| {
            let field = |shift: usize| view.of((fields >> shift) & layout.ones as usize) << shift;
            (0..span).step_by(bits).map(field).sum::<usize>() as u16
        };
        let (mut cells, mut turn) = (Packed::ZERO, Packed::ZERO);
        for cell in view.cells.members() {
            cells.flip(layout.cells[cell], layout.ones);
        }
        if let Some(field) = layout.turn {
            turn.flip(field, layout.ones);
        }
        Self {
            seen: (0..1usize << span).map(seen).collect(),
            span,
            cells,
            turn,
        }
    }

    #[inline]
    fn look(&self, state: Packed<W>) -> Packed<W> {
        let word = |word: u64| {
            (0..64usize).step_by(self.span).fold(0u64, |seen, shift| {
                let fields = (word >> shift) as usize & (self.seen.len() - 1);
                seen | (u64::from(self.seen[fields]) << shift)
            })
        };
        let board = Packed(state.0.map(word)).masked(self.cells);
        board.xor(state.masked(self.turn))
    }
}

type Viewed<const W: usize> = (Lens<W>, Table<W>);

/// The tables of each group of goals.
pub(super) struct Patterns<const W: usize>(Vec<Vec<Viewed<W>>>);

impl<const W: usize> Patterns<W> {
    pub(super) fn new(target: &Target, extent: Extent, tables: &dyn TableStore) -> Self {
        let goals = target.goals.len();
        let groups = target
            .goals
            .chunks(if goals > FEW_GOALS { goals } else { 1 });
        let each = MOST_TABLES / groups.len().max(1);
        let room = (capacity(extent.slots) / usize::from(target.mechanics.sides)) as u64;
        let group = |goals: &[Pattern]| -> Vec<Viewed<W>> {
            let viewed = |view: View| {
                let table = target.table(view, goals, extent, tables);
                (Lens::new(view, &target.layout), table)
            };
            let views = views(target, goals, room).into_iter();
            views.take(each).map(viewed).collect()
        };
        Self(groups.map(group).collect())
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        let tables = self.0.iter().flatten();
        tables.map(|(_, table)| table.size_in_bytes()).sum()
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub(super) fn bound(&self, state: Packed<W>) -> Option<u32> {
        let of_group = |group: &Vec<Viewed<W>>| {
            group.iter().try_fold(0u32, |most, (lens, table)| {
                Some(most.max(table.distance(lens.look(state)).or(table.beyond)?))
            })
        };
        self.0.iter().filter_map(of_group).min()
    }
}

/// Views that between them see all that `goals` ask for, each with about `room` boards at most.
fn views(target: &Target, goals: &[Pattern], room: u64) -> Vec<View> {
    let (mechanics, whole) = (target.mechanics, target.whole_view());
    let asked = || {
        let cells = goals.iter().flat_map(|goal| goal.0.iter().enumerate());
        cells.filter_map(|(cell, wanted)| Some((cell, usize::from((*wanted)?))))
    };
    let changes = mechanics.steps().flat_map(|step| {
        let symbols = 0..step.becomes.len();
        symbols.map(move |symbol| (symbol, step.image(symbol)))
    });
    let kinds = orbits(mechanics.symbols, changes);
    if kinds.len() > 1 {
        let boards = |kept: Set| match &target.census {
            Some(census) => {
                let counts = || kept.members().map(|symbol| census[symbol]);
                arrangements(counts().chain([mechanics.cells - counts().sum::<usize>()]))
            }
            // This takes each kind to be one piece, which has as many faces as the kind has symbols.
            None => {
                let kinds = kinds.iter().filter(|kind| kind.meets(kept));
                let ways = kinds.map(|kind| (kind.size() * mechanics.cells) as u64);
                ways.fold(1, u64::saturating_mul)
            }
        };
        let blank = target.blank().map(Set::of).unwrap_or_default();
        let wanted: Set = asked().map(|(_, symbol)| symbol).collect();
        let parts = kinds.iter().copied();
        let parts = parts.filter(|kind| kind.meets(wanted) && !kind.meets(blank));
        let bundles = bundles(parts, blank, |kept| boards(kept) <= room).into_iter();
        let merging = bundles.filter(|kept| kept.size() + 1 < mechanics.symbols);
        return merging.map(|symbols| View { symbols, ..whole }).collect();
    }
    // A view of some cells would not know how many of each symbol they hold.
    if target.census.is_some() {
        return Vec::new();
    }
    let carries = mechanics.steps().map(|step| (step.from, step.to));
    let wanted: Set = asked().map(|(cell, _)| cell).collect();
    let parts = orbits(mechanics.cells, carries).into_iter();
    let fits = |kept: Set| (mechanics.symbols as u64).saturating_pow(kept.size() as u32) <= room;
    let bundles = bundles(parts.filter(|it| it.meets(wanted)), Set::default(), fits);
    let partial = bundles.into_iter().filter(|&kept| kept != whole.cells);
    partial.map(|cells| View { cells, ..whole }).collect()
}

/// Splits the numbers below `count` into the smallest sets that no link leaves.
fn orbits(count: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<Set> {
    let mut orbit_of: Vec<Set> = (0..count).map(Set::of).collect();
    for (a, b) in links {
        if !orbit_of[a].has(b) {
            let joined = orbit_of[a].with(orbit_of[b]);
            joined.members().for_each(|it| orbit_of[it] = joined);
        }
    }
    let firsts = (0..count).filter(|&it| orbit_of[it].members().next() == Some(it));
    firsts.map(|first| orbit_of[first]).collect()
}

/// Joins neighbouring `parts` for as long as they fit. Each bundle also holds `base`.
fn bundles(parts: impl Iterator<Item = Set>, base: Set, fits: impl Fn(Set) -> bool) -> Vec<Set> {
    let mut bundles: Vec<Set> = Vec::new();
    for part in parts {
        match bundles.last_mut() {
            Some(last) if fits(last.with(part)) => *last = last.with(part),
            _ => bundles.push(base.with(part)),
        }
    }
    bundles
}
