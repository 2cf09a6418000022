//! Chooses grids that catch mistakes, spread evenly over the lengths of their shortest routes.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::plant::{Size, Ties, plant};
use super::{DepthLimit, March, mistakes};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::Key;
use crate::puzzle::spread::spread;
use crate::puzzle::{Mistake, Options, Recipe, Side, Unmet};
use crate::text::MAX_SIDE;

const USUAL_SIDE: usize = 6;
const USUAL_DENSITY: f64 = 0.25;

/// Each of the first `CONTESTED` places goes to the best of `RIVALS` grids.
const CONTESTED: usize = 24;
const RIVALS: usize = 24;

/// An answer has run out of grids after this many draws in a row give no new one.
const PATIENCE: usize = 500;

/// Up to `count` distinct grids, in ascending order of their shortest routes.
pub(super) fn revealing(
    recipe: &Recipe,
    options: Options,
    count: usize,
    taken: FxHashSet<Key>,
) -> Result<Vec<March>, Unmet> {
    let plan = Plan { recipe, options };
    let answers = plan.answers()?;
    let mut chooser = Chooser {
        plan,
        dice: Dice::new(recipe.seed),
        taken,
        caught: FxHashSet::default(),
        contests_left: CONTESTED,
    };
    let mut capacities = vec![count; answers.len()];
    let mut chosen = vec![Vec::new(); answers.len()];
    'share_out: loop {
        let shares = spread(count, &capacities);
        for (index, &share) in shares.iter().enumerate() {
            while chosen[index].len() < share {
                let Some(march) = chooser.choose(answers[index])? else {
                    capacities[index] = chosen[index].len();
                    continue 'share_out;
                };
                chosen[index].push(march);
            }
        }
        let kept = chosen
            .into_iter()
            .zip(shares)
            .flat_map(|(all, share)| all.into_iter().take(share));
        return Ok(kept.collect());
    }
}

/// New grids of whatever small sizes `recipe` leaves open, until none can be found.
pub(super) fn endless(recipe: Recipe, options: Options) -> impl Iterator<Item = March> {
    /// Longer answers would test a program's speed, not its logic.
    const MAX_ANSWER_BYTES: usize = 1 << 16;
    let mut dice = Dice::new(!recipe.seed);
    let mut draw = move || {
        let mut side = |given: Option<Side>| given.or(Some(Side(1 + dice.below(8))));
        let (rows, cols) = (side(recipe.rows), side(recipe.cols));
        let recipe = &Recipe {
            rows,
            cols,
            ..recipe.clone()
        };
        let plan = Plan { recipe, options };
        let answer = dice.pick(plan.answers().ok()?.into_iter());
        plan.draw(answer, Ties::Kept, &mut dice)
    };
    let is_modest = |march: &March| {
        march
            .solve()
            .is_ok_and(|text| text.len() <= MAX_ANSWER_BYTES)
    };
    let mut seen = FxHashSet::default();
    std::iter::from_fn(move || {
        let drawn = (0..PATIENCE).filter_map(|_| draw());
        drawn
            .filter(|march| seen.insert((march.grid.key(), march.limit.moves())))
            .find(is_modest)
    })
}

struct Chooser<'a> {
    plan: Plan<'a>,
    dice: Dice,
    taken: FxHashSet<Key>,
    caught: FxHashSet<Mistake>,
    contests_left: usize,
}

impl Chooser<'_> {
    /// A new grid with this answer, or `None` if there seems to be no other.
    fn choose(&mut self, answer: Distance) -> Result<Option<March>, Unmet> {
        let Size { rows, cols } = self.plan.size(answer);
        let contested = self.contests_left > 0 && rows * cols <= mistakes::MAX_AREA;
        let mut rivals = self.draw_new(answer, if contested { RIVALS } else { 1 })?;
        if contested {
            self.contests_left -= 1;
            rivals.sort_by_cached_key(|march| {
                let blunders = mistakes::blunders(march);
                let new = blunders
                    .iter()
                    .filter(|b| !self.caught.contains(&b.mistake));
                Reverse((new.count(), blunders.len()))
            });
            let blunders = rivals.first().map(mistakes::blunders).unwrap_or_default();
            self.caught
                .extend(blunders.iter().map(|blunder| blunder.mistake));
        }
        let best = rivals.into_iter().next();
        self.taken
            .extend(best.as_ref().map(|march| march.grid.key()));
        Ok(best)
    }

    /// Up to `wanted` grids that are not taken, and whose answers are within the limits.
    fn draw_new(&mut self, answer: Distance, wanted: usize) -> Result<Vec<March>, Unmet> {
        const MAX_OVERSIZED: usize = 4;
        const LONG_ANSWER_BYTES: usize = 1 << 20;
        let (mut fitting, mut oversized) = (Vec::new(), Vec::new());
        let mut ties = Ties::Kept;
        for _ in 0..PATIENCE {
            let drawn = self.plan.draw(answer, ties, &mut self.dice);
            let Some(march) = drawn.filter(|march| !self.taken.contains(&march.grid.key())) else {
                continue;
            };
            let solved = march.solve();
            let is_short = solved
                .as_ref()
                .is_ok_and(|text| text.len() <= LONG_ANSWER_BYTES);
            match solved {
                // On a large grid the routes multiply. A tight limit and no ties leave just one.
                _ if !is_short && ties == Ties::Kept && self.plan.options.depth_limit.is_none() => {
                    ties = Ties::Blocked
                }
                Ok(_) => fitting.push(march),
                Err(error) => oversized.push(error),
            }
            if fitting.len() == wanted || oversized.len() == MAX_OVERSIZED {
                break;
            }
        }
        match oversized.first() {
            Some(&error) if fitting.is_empty() => Err(error.into()),
            _ => Ok(fitting),
        }
    }
}

/// A recipe, with the defaults filled in.
#[derive(Clone, Copy)]
struct Plan<'a> {
    recipe: &'a Recipe,
    options: Options,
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
    fn size(self, answer: Distance) -> Size {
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
    fn answers(self) -> Result<Vec<Distance>, Unmet> {
        let (least, most) = if self.recipe.moves.is_some() {
            (
                self.size_or(1, 1).least(),
                self.most(self.size_or(MAX_SIDE, MAX_SIDE)),
            )
        } else {
            let size = self.size_for(self.fixed_limit());
            (
                size.least(),
                self.most(size).min(self.fixed_limit().unwrap_or(u32::MAX)),
            )
        };
        let all = std::iter::once(Distance::Unsolvable).chain((least..=most).map(Distance::Moves));
        let asked =
            |&answer: &Distance| self.recipe.moves.is_none_or(|range| range.contains(answer));
        let answers: Vec<Distance> = all.filter(asked).collect();
        if answers.is_empty() {
            return Err(Unmet::NoSuchAnswer { least, most });
        }
        Ok(answers)
    }

    /// A random grid with this answer, unless it needs an enemy where none is wanted.
    fn draw(self, answer: Distance, ties: Ties, dice: &mut Dice) -> Option<March> {
        let size = self.size(answer);
        let lengths = size.least()..=self.most(size);
        let (shortest, limit) = match answer {
            Distance::Moves(moves) if ties == Ties::Blocked => (answer, moves),
            Distance::Moves(moves) => (answer, moves + dice.below(4) as u32),
            Distance::Unsolvable => {
                let limit = self
                    .fixed_limit()
                    .unwrap_or_else(|| dice.pick(lengths.clone()).saturating_sub(1));
                let just_past = limit.saturating_add(1).max(size.least());
                let limited = self.options.depth_limit != Some(DepthLimit::None);
                let hidden = limited && lengths.contains(&just_past) && dice.chance(0.5);
                (
                    if hidden {
                        Distance::Moves(just_past)
                    } else {
                        answer
                    },
                    limit,
                )
            }
        };
        let ties = if self.density() > 0.0 {
            ties
        } else {
            Ties::Kept
        };
        let grid = plant(size, shortest, self.density(), ties, dice);
        let allowed = self.density() > 0.0 || grid.cells().all(|cell| grid.is_free(cell));
        allowed.then(|| March {
            grid,
            limit: self.options.depth_limit.unwrap_or(DepthLimit::Moves(limit)),
            kind: self.options.answer,
        })
    }
}
