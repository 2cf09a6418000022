//! A game and one target, in the packed form that a search works on.

use super::Omission;
use super::move_table::MoveTable;
use super::packed::{Demand, Packed};
use super::target::Target;
use super::travel::Travel;
use crate::puzzle::rulefile::game::{Game, Goal};

pub(super) struct PackedGame<const W: usize> {
    pub(super) game: &'static Game,
    pub(super) target: Target,
    pub(super) moves: MoveTable<W>,
    pub(super) travel: Option<Travel>,
    /// Each goal with its family.
    goals: Vec<(Demand<W>, usize)>,
}

impl<const W: usize> PackedGame<W> {
    pub(super) fn new(game: &'static Game, target: Target, goals: &[Goal]) -> Self {
        let layout = &target.layout;
        let compile = |goal: &Goal| {
            let mut demand = Demand::<W>::NONE;
            for (&field, &wanted) in layout.cells.iter().zip(&goal.pattern.0) {
                if let Some(symbol) = wanted {
                    demand.add(field, layout.ones, symbol.into());
                }
            }
            (demand, goal.family)
        };
        Self {
            game,
            moves: MoveTable::new(&game.mechanics.moves, layout, target.lone_blank()),
            travel: Travel::new(&target),
            goals: goals.iter().map(compile).collect(),
            target,
        }
    }

    #[inline]
    pub(super) fn is_goal(&self, state: Packed<W>, omission: Omission) -> bool {
        let mut goals = self.goals.iter();
        goals.any(|(goal, family)| goal.is_met(state) && omission != Omission::Goals(*family))
    }
}
