//! Finds the first shortest solution of a query, with a bound that is derived from the rules.
//!
//! # The bound
//!
//! A breadth-first search backwards from the goals gives the exact distance of each position that
//! it meets ([`table`]). Where the space is small it meets them all, and any other position has no
//! solution. Where it stops early, at a *perimeter*, any other position is at least as far as the
//! layer that it stopped in. The bound is then the largest of that number, the pieces' [`travel`]
//! and the [`patterns`]. None of the three overestimates, so neither does their maximum.
//!
//! # No solution
//!
//! That answer is given only with a proof: a whole table or pattern table that lacks the start, an
//! [`invariant`], a search that cut nothing off or passed the limit, or a [`flood`] that ran dry.

mod compiled;
mod flood;
mod invariant;
mod move_table;
mod packed;
mod patterns;
mod solver;
mod space;
mod table;
mod target;
mod travel;

use std::sync::{Arc, Mutex, OnceLock};

use super::board::{Board, Census, Pattern, Symbol, census};
use super::game::{Game, Goal};
use super::moves::MoveId;
use super::query::Query;
use super::set::Set;
use crate::parallel::locked;
use crate::puzzle::{Oversized, TableStore};
use packed::Layout;
use solver::PackedSolver;
use target::Target;

/// The most solvers that are kept for goals and counts that come from cases.
const MOST_KEPT: usize = 64;

/// The first shortest solution, if there is one.
pub(super) type Found = Result<Option<Vec<MoveId>>, Oversized>;

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// A fraction of a second, for a board that another can stand in for.
    Brief,
    /// The rule file's budget.
    Whole,
}

/// What a wrong program leaves out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Omission {
    Nothing,
    /// A family of moves.
    Moves(usize),
    /// A family of goals.
    Goals(usize),
    /// One of the sides that may open, by its index among them.
    Opener(usize),
}

/// A solver, whatever the width of its positions.
pub(super) trait Solve: Send + Sync {
    fn solve(&self, start: &[Symbol], effort: Effort, tables: &dyn TableStore) -> Found;

    /// A very short search for a solution of at most `limit` moves.
    fn solve_without(
        &self,
        start: &[Symbol],
        omission: Omission,
        limit: u32,
        tables: &dyn TableStore,
    ) -> Found;

    fn size_in_bytes(&self) -> usize;
}

/// What a solver depends on besides the rules.
#[derive(Clone, PartialEq, Eq)]
struct Aim {
    goal: Option<Board>,
    census: Option<Census>,
}

type Kept = (Aim, Arc<dyn Solve>);

/// The solvers of one game, which queries share where they can.
#[derive(Default)]
pub(super) struct Solvers {
    /// The solver of every query, if the rules fix its aim.
    only: OnceLock<Arc<dyn Solve>>,
    /// The others, the most recently used last.
    recent: Mutex<Vec<Kept>>,
    peers: OnceLock<Vec<Set>>,
}

impl Solvers {
    /// Calls `work` with the solver of `query`, and its start as that solver knows it.
    pub(super) fn with(
        &self,
        game: &'static Game,
        query: &Query,
        work: impl FnOnce(&dyn Solve, &[Symbol]) -> Found,
    ) -> Found {
        let mechanics = &game.mechanics;
        let aim = |start: &[Symbol], goal: Option<Board>| Aim {
            goal,
            census: mechanics
                .keeps_census
                .then(|| census(start, mechanics.symbols)),
        };
        let Some(goal) = &query.goal else {
            if mechanics.keeps_census && game.counts.is_none() {
                return work(&*self.find(game, aim(&query.start, None)), &query.start);
            }
            let only = self
                .only
                .get_or_init(|| solver(game, aim(&query.start, None)));
            return work(&**only, &query.start);
        };
        let names = renaming(self.peers.get_or_init(|| mechanics.peers()), goal);
        let rename = |board: &[Symbol]| -> Board {
            board.iter().map(|&it| names[usize::from(it)]).collect()
        };
        let start = rename(&query.start);
        work(&*self.find(game, aim(&start, Some(rename(goal)))), &start)
    }

    fn find(&self, game: &'static Game, aim: Aim) -> Arc<dyn Solve> {
        let mut recent = locked(&self.recent);
        let found = match recent.iter().rposition(|(other, _)| *other == aim) {
            Some(index) => recent.remove(index).1,
            None => {
                let mut bytes: usize = recent.iter().map(|(_, it)| it.size_in_bytes()).sum();
                while recent.len() >= MOST_KEPT || bytes as u64 > game.budget.bytes / 4 {
                    recent.remove(0);
                    bytes = recent.iter().map(|(_, it)| it.size_in_bytes()).sum();
                }
                solver(game, aim.clone())
            }
        };
        recent.push((aim, Arc::clone(&found)));
        found
    }
}

/// A new name for each symbol, among its peers, in the order in which `goal` first shows them. The
/// same moves solve the renamed query, and goals that differ only in their names get one solver.
fn renaming(peers: &[Set], goal: &[Symbol]) -> Vec<Symbol> {
    let (mut names, mut named, mut given) = (vec![0; peers.len()], Set(0), Set(0));
    for symbol in goal.iter().map(|&it| usize::from(it)).chain(0..peers.len()) {
        if !named.has(symbol) {
            let name = peers[symbol].members().find(|&it| !given.has(it));
            let name = name.unwrap_or(symbol);
            names[symbol] = name as Symbol;
            (named, given) = (named.with(Set::of(symbol)), given.with(Set::of(name)));
        }
    }
    names
}

fn solver(game: &'static Game, aim: Aim) -> Arc<dyn Solve> {
    let goals = match &aim.goal {
        Some(board) => vec![Goal {
            pattern: Pattern::exactly(board),
            family: 0,
        }],
        None => game.goals.clone(),
    };
    let target = Target {
        mechanics: &game.mechanics,
        layout: Layout::new(&game.mechanics),
        goals: goals.iter().map(|goal| goal.pattern.clone()).collect(),
        is_from_a_case: aim.goal.is_some(),
        census: aim.census,
    };
    match target.layout.words() {
        1 => Arc::new(PackedSolver::<1>::new(game, target, &goals)),
        2 => Arc::new(PackedSolver::<2>::new(game, target, &goals)),
        _ => Arc::new(PackedSolver::<8>::new(game, target, &goals)),
    }
}
