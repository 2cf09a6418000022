//! Fills in what a recipe leaves open: each grid's size, density and limit.

use super::plant::{Size, Ties, plant};
use super::{DepthLimit, GridCase};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;
use crate::puzzle::{Options, Recipe, RecipeError};
use crate::text::MAX_SIDE;

const USUAL_SIDE: usize = 6;
const USUAL_DENSITY: f64 = 0.25;

/// A recipe, with the defaults filled in.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) options: Options,
}

impl Plan<'_> {
    fn density(self) -> f64 {
        self.recipe
            .density
            .map_or(USUAL_DENSITY, |density| density.0)
    }

    fn fixed_limit(self) -> Option<u32> {
        self.options.depth_limit.and_then(DepthLimit::moves)
    }

    /// The recipe's size, with `rows` and `cols` wherever it leaves one open.
    fn size_or(self, rows: usize, cols: usize) -> Size {
        Size {
            rows: self.recipe.rows.map_or(rows, |side| side.0),
            cols: self.recipe.cols.map_or(cols, |side| side.0),
        }
    }

    /// The size for routes of about `moves`: few enough rows to leave them room to turn.
    fn size_for(self, moves: Option<u32>) -> Size {
        let rows = moves.map_or(USUAL_SIDE, |moves| moves as usize / 3 * 2 + 2);
        self.size_or(rows.min(USUAL_SIDE), USUAL_SIDE)
    }

    /// The size of a grid with this answer. With `--moves`, an open side shrinks or grows to fit.
    pub(super) fn size(self, answer: Distance) -> Size {
        let (Some(_), Distance::Moves(moves)) = (self.recipe.moves, answer) else {
            return self.size_for(self.fixed_limit());
        };
        let usual = self.size_for(Some(moves));
        let rows = |more: usize| (usual.rows + more).min(moves as usize + 1).min(MAX_SIDE);
        let grown = |more: usize| self.size_or(rows(more), (usual.cols + more).min(MAX_SIDE));
        let fits = |size: &Size| self.most(*size) >= moves;
        (0..MAX_SIDE).map(grown).find(fits).unwrap_or(usual)
    }

    /// Without enemies, the shortest route goes straight down.
    fn most(self, size: Size) -> u32 {
        if self.density() == 0.0 {
            size.least()
        } else {
            size.most()
        }
    }

    /// The answers that were asked for and that exist, in ascending order.
    pub(super) fn answers(self) -> Result<Vec<Distance>, RecipeError> {
        let usual = self.size_for(self.fixed_limit());
        let (smallest, largest, cap) = match self.recipe.moves {
            Some(_) => (self.size_or(1, 1), self.size_or(MAX_SIDE, MAX_SIDE), None),
            None => (usual, usual, self.fixed_limit()),
        };
        let least = smallest.least();
        let most = self.most(largest).min(cap.unwrap_or(u32::MAX));
        let all = std::iter::once(Distance::Unsolvable).chain((least..=most).map(Distance::Moves));
        let asked =
            |&answer: &Distance| self.recipe.moves.is_none_or(|range| range.contains(answer));
        let answers: Vec<Distance> = all.filter(asked).collect();
        if answers.is_empty() {
            return Err(RecipeError::NoSuchAnswer { least, most });
        }
        Ok(answers)
    }

    /// A random grid with this answer, unless it needs an enemy where none is wanted.
    pub(super) fn draw(self, answer: Distance, ties: Ties, dice: &mut Dice) -> Option<GridCase> {
        let size = self.size(answer);
        let (shortest, limit) = match answer {
            Distance::Moves(moves) if ties == Ties::Blocked => (answer, moves),
            Distance::Moves(moves) => (answer, moves + dice.below(4) as u32),
            Distance::Unsolvable => self.without_route(size, dice),
        };
        let has_enemies = self.density() > 0.0;
        let ties = if has_enemies { ties } else { Ties::Kept };
        let grid = plant(size, shortest, self.density(), ties, dice);
        let allowed = has_enemies || grid.cells().all(|cell| grid.is_free(cell));
        allowed.then(|| GridCase {
            grid,
            limit: self.options.depth_limit.unwrap_or(DepthLimit::Moves(limit)),
            kind: self.options.answer,
        })
    }

    /// A shortest route and a limit that leave no route: none at all, or one just past the limit.
    fn without_route(self, size: Size, dice: &mut Dice) -> (Distance, u32) {
        let lengths = size.least()..=self.most(size);
        let one_short = || dice.pick(lengths.clone()).saturating_sub(1);
        let limit = self.fixed_limit().unwrap_or_else(one_short);
        let just_past = limit.saturating_add(1).max(size.least());
        let limited = self.options.depth_limit != Some(DepthLimit::None);
        if limited && lengths.contains(&just_past) && dice.chance(0.5) {
            (Distance::Moves(just_past), limit)
        } else {
            (Distance::Unsolvable, limit)
        }
    }
}
