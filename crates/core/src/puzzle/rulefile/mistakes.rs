//! The mistakes that follow from a puzzle's rules.

use super::game::Game;
use super::moves::MoveId;
use super::query::{Query, SearchResult};
use super::solve::{Omission, Solvers};
use super::wording::Wording;
use crate::puzzle::{Mistake, TableStore};

/// The most moves, goals or sides whose omission is modelled, of each kind.
const MOST_OF_A_KIND: usize = 16;

/// A program that leaves something out is taken to give up this far past the right answer.
const DETOUR: u32 = 8;

#[derive(Clone, Copy)]
enum Effect {
    Omits(Omission),
    NeverZero,
    NeverUnsolved,
    LimitTooLow,
    LimitTooHigh,
}

/// A mistake, and what it does to an answer.
pub(super) struct Modelled {
    pub(super) mistake: Mistake,
    effect: Effect,
}

/// The mistakes of a puzzle whose families of moves and goals, and opening sides, are so described.
pub(super) fn derive(
    moves: &[String],
    goals: &[String],
    openers: &[String],
    wording: &Wording,
) -> Vec<Modelled> {
    let fixed = |text: &'static str, effect: Effect| Modelled {
        mistake: Mistake(text),
        effect,
    };
    let mut all = vec![fixed(
        "a board solved from the start is not answered as such",
        Effect::NeverZero,
    )];
    if !wording.promises_a_solution {
        all.push(fixed(
            "a board with no solution is taken as solved",
            Effect::NeverUnsolved,
        ));
    }
    if wording.limit.is_some() {
        all.push(fixed("the limit is one too low", Effect::LimitTooLow));
        all.push(fixed("the limit is one too high", Effect::LimitTooHigh));
    }
    let mut omit = |kind: &[String], words: &str, omission: fn(usize) -> Omission| {
        let modelled = if kind.len() > 1 { MOST_OF_A_KIND } else { 0 };
        for (index, what) in kind.iter().enumerate().take(modelled) {
            let text: &'static str = format!("{what} {words}").leak();
            all.push(fixed(text, Effect::Omits(omission(index))));
        }
    };
    omit(moves, "is left out", Omission::Moves);
    omit(goals, "is left out", Omission::Goals);
    omit(openers, "never moves first", Omission::Opener);
    all
}

impl Modelled {
    /// What a program with this mistake finds, if it is known not to be `right`.
    pub(super) fn outcome(
        &self,
        game: &'static Game,
        solvers: &Solvers,
        query: &Query,
        right: &SearchResult,
        tables: &dyn TableStore,
    ) -> Option<SearchResult> {
        let search = |omission: Omission, limit: u32| {
            solvers.with(game, query, |solver, start| {
                solver.solve_without(start, omission, limit, tables)
            })
        };
        let limit = game.wording.limit;
        let SearchResult::Solved(path) = right else {
            if matches!(self.effect, Effect::NeverUnsolved) {
                return (*right == SearchResult::Unsolved)
                    .then(|| SearchResult::Solved(Vec::new()));
            }
            let limit = limit.filter(|_| matches!(self.effect, Effect::LimitTooHigh))?;
            return search(Omission::Nothing, limit + 1)
                .ok()?
                .map(SearchResult::Solved);
        };
        let moves = path.len() as u32;
        match self.effect {
            Effect::NeverZero => (moves == 0).then_some(SearchResult::Unsolved),
            Effect::LimitTooLow => (limit == Some(moves)).then_some(SearchResult::Beyond),
            Effect::Omits(omission) if relies_on(game, query, path, omission) => {
                if let Some(other) = search(omission, moves).ok()? {
                    let shows = other != *path && game.wording.solved.lists_moves();
                    return shows.then_some(SearchResult::Solved(other));
                }
                let longer = search(omission, limit.unwrap_or(u32::MAX).min(moves + DETOUR));
                Some(
                    longer
                        .ok()
                        .flatten()
                        .map_or(SearchResult::Unsolved, SearchResult::Solved),
                )
            }
            Effect::Omits(_) | Effect::LimitTooHigh | Effect::NeverUnsolved => None,
        }
    }
}

/// Whether the solution `path` uses what is left out.
fn relies_on(game: &Game, query: &Query, path: &[MoveId], omission: Omission) -> bool {
    let mechanics = &game.mechanics;
    let mut ids = path.iter().map(|&id| usize::from(id));
    match omission {
        Omission::Nothing => false,
        Omission::Moves(family) => ids.any(|id| game.labels[id].family == family),
        Omission::Opener(index) => ids
            .next()
            .is_some_and(|id| mechanics.moves[id].side == mechanics.openers[index]),
        Omission::Goals(family) => {
            let boards = mechanics.boards_along(&query.start, path);
            let mut others = game.goals.iter().filter(|goal| goal.family != family);
            !others.any(|goal| goal.pattern.matches(&boards[path.len()]))
        }
    }
}
