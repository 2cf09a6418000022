//! Solves boards for one target, with tables that grow as the work calls for them.
//!
//! The tables come in tiers. A tier is left for the next once its searches have cost about as much
//! as building that one, so an easy board never waits for a large table. Each tier's bound is at
//! least that of the one before, and so is its allowance. So a board is solved just if the last
//! tier would solve it, whatever was solved before it, on any machine.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::compiled::PackedGame;
use super::flood::flood;
use super::invariant::Invariant;
use super::packed::Packed;
use super::patterns::{MOST_TABLES, Patterns};
use super::space::Search;
use super::table::{Extent, FEWEST_SLOTS, Table};
use super::target::Target;
use super::{Effort, Found, Omission, Solve};
use crate::puzzle::TableStore;
use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::game::{Game, Goal};
use crate::puzzle::rulefile::moves::MoveId;

/// The slots of each tier's perimeter, and the nodes that one search there may take. The budget
/// lowers both.
const TIERS: [(usize, u64); 5] = [
    (FEWEST_SLOTS, 1 << 14),
    (1 << 15, 1 << 19),
    (1 << 19, 1 << 21),
    (1 << 21, 1 << 25),
    (1 << 30, u64::MAX),
];

/// The first tier with pattern tables, and the last for a brief effort.
const PATTERN_TIER: usize = 3;

/// The nodes of a brief effort. No tier before [`PATTERN_TIER`] allows more.
const BRIEF_NODES: u64 = 1 << 21;

/// The nodes of a search that leaves something out.
const OMISSION_NODES: u64 = 1 << 14;

pub(super) struct PackedSolver<const W: usize> {
    packed: PackedGame<W>,
    invariant: Option<Invariant>,
    perimeters: [OnceLock<Table<W>>; TIERS.len()],
    patterns: OnceLock<Patterns<W>>,
    /// The tier that searches begin at.
    tier: AtomicUsize,
    /// The nodes that have been searched at each tier.
    spent: [AtomicU64; TIERS.len()],
}

impl<const W: usize> PackedSolver<W> {
    pub(super) fn new(game: &'static Game, target: Target, goals: &[Goal]) -> Self {
        Self {
            invariant: Invariant::find(&target),
            packed: PackedGame::new(game, target, goals),
            perimeters: Default::default(),
            patterns: OnceLock::new(),
            tier: AtomicUsize::new(0),
            spent: Default::default(),
        }
    }

    /// The extent of a tier's table that may take one of `shares` parts of the memory.
    fn extent(&self, tier: usize, shares: u64) -> Extent {
        let budget = self.packed.game.budget;
        let affordable = budget.bytes / shares / Table::<W>::SLOT_BYTES as u64;
        let slots = affordable.min(budget.nodes).min(TIERS[tier].0 as u64);
        Extent {
            slots: 1 << slots.max(FEWEST_SLOTS as u64).ilog2(),
            radius: self.packed.game.wording.search_limit(),
            nodes: budget.nodes,
        }
    }

    /// A perimeter may take a quarter of the memory. As much again goes to its growth or to a flood,
    /// a quarter to the earlier tiers, and a quarter to the pattern tables.
    fn perimeter_extent(&self, tier: usize) -> Extent {
        self.extent(tier, 4)
    }

    fn perimeter(&self, tier: usize, tables: &dyn TableStore) -> &Table<W> {
        self.perimeters[tier].get_or_init(|| {
            let (target, extent) = (&self.packed.target, self.perimeter_extent(tier));
            target.table(target.whole_view(), &target.goals, extent, tables)
        })
    }

    /// Whether `perimeter` holds every position whose distance bears on an answer.
    fn settles_all(&self, perimeter: &Table<W>) -> bool {
        let limit = self.packed.game.wording.search_limit();
        let is_past_limit = |beyond: u32| limit.is_some_and(|limit| beyond > limit);
        perimeter.beyond.is_none_or(is_past_limit)
    }

    fn search(&self, tier: usize, nodes: u64, tables: &dyn TableStore) -> Search<'_, W> {
        let perimeter = self.perimeter(tier, tables);
        let patterns = (tier >= PATTERN_TIER && !self.settles_all(perimeter)).then(|| {
            self.patterns.get_or_init(|| {
                let extent = self.extent(PATTERN_TIER, 4 * MOST_TABLES as u64);
                Patterns::new(&self.packed.target, extent, tables)
            })
        });
        Search {
            packed: &self.packed,
            perimeter,
            patterns,
            omission: Omission::Nothing,
            fuel: Cell::new(nodes),
        }
    }

    fn flood(&self, start: &[Symbol], tier: usize) -> Found {
        let mut paths: Vec<Vec<MoveId>> = Vec::new();
        for &side in &self.packed.game.mechanics.openers {
            let start = self.packed.target.layout.pack(start, side);
            let is_goal = |state: Packed<W>| self.packed.is_goal(state, Omission::Nothing);
            paths.extend(flood(
                &self.packed.moves,
                start,
                is_goal,
                self.perimeter_extent(tier),
            )?);
        }
        Ok(paths.into_iter().min_by_key(|it| (it.len(), it.clone())))
    }
}

impl<const W: usize> Solve for PackedSolver<W> {
    fn solve(&self, start: &[Symbol], effort: Effort, tables: &dyn TableStore) -> Found {
        if self
            .invariant
            .as_ref()
            .is_some_and(|it| it.rules_out(start))
        {
            return Ok(None);
        }
        let (last, most) = match effort {
            Effort::Brief => (PATTERN_TIER, self.packed.game.budget.nodes.min(BRIEF_NODES)),
            Effort::Whole => (TIERS.len() - 1, self.packed.game.budget.nodes),
        };
        let mut tier = self.tier.load(Relaxed).min(last);
        loop {
            let nodes = TIERS[tier].1.min(most);
            let search = self.search(tier, nodes, tables);
            let found = search.run(start, self.packed.game.wording.search_limit());
            if found.is_ok() && self.settles_all(search.perimeter) {
                return found;
            }
            let used = nodes - search.fuel.get();
            if tier < last && self.spent[tier].fetch_add(used, Relaxed) + used >= TIERS[tier].1 {
                self.tier.fetch_max(tier + 1, Relaxed);
            }
            let found = found.or_else(|_| self.flood(start, tier));
            if found.is_ok() || tier == last {
                return found;
            }
            tier += 1;
        }
    }

    /// Leaving something out brings no goal nearer, so the bounds of the whole puzzle still hold.
    fn solve_without(
        &self,
        start: &[Symbol],
        omission: Omission,
        limit: u32,
        tables: &dyn TableStore,
    ) -> Found {
        // The tier is chosen by the rules alone, so that the result does not depend on earlier work.
        // A goal from a case serves few searches, which do not repay large tables.
        let last = if self.packed.target.is_from_a_case {
            1
        } else {
            PATTERN_TIER
        };
        let settled = (0..last).find(|&it| self.settles_all(self.perimeter(it, tables)));
        let mut search = self.search(settled.unwrap_or(last), OMISSION_NODES, tables);
        search.omission = omission;
        search.run(start, Some(limit))
    }

    fn size_in_bytes(&self) -> usize {
        let perimeters = self.perimeters.iter().filter_map(OnceLock::get);
        let patterns = self.patterns.get().map_or(0, Patterns::size_in_bytes);
        perimeters.map(Table::size_in_bytes).sum::<usize>() + patterns
    }
}
