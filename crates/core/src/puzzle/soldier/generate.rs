//! Chooses grids that catch mistakes, spread evenly over the lengths of their shortest routes.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::plan::Plan;
use super::plant::{Size, Ties};
use super::routes::{Routes, Step};
use super::{AnswerKind, GridCase, mistakes};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::Key;
use crate::puzzle::spread::spread;
use crate::puzzle::{Mistake, Options, Recipe, RecipeError, Side};
use crate::search;
use crate::sorting::SharedSort;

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
) -> Result<Vec<GridCase>, RecipeError> {
    let answers = Plan { recipe, options }.answers()?;
    let mut chooser = Chooser::new(recipe, options, taken);
    let mut capacities = vec![count; answers.len()];
    let mut chosen = vec![Vec::new(); answers.len()];
    'share_out: loop {
        let shares = spread(count, &capacities);
        for (index, &share) in shares.iter().enumerate() {
            while chosen[index].len() < share {
                let Some(case) = chooser.choose(answers[index])? else {
                    capacities[index] = chosen[index].len();
                    continue 'share_out;
                };
                chosen[index].push(case);
            }
        }
        let kept = chosen
            .into_iter()
            .zip(shares)
            .flat_map(|(all, share)| all.into_iter().take(share));
        return Ok(kept.collect());
    }
}

/// A revealing set, then random grids. Only the first is made at once, so that a recipe whose
/// answers are too large is refused.
pub(super) fn hunt(
    recipe: &Recipe,
    options: Options,
) -> Result<impl Iterator<Item = GridCase> + use<>, RecipeError> {
    const REVEALING: usize = 20;
    let answers = Plan { recipe, options }.answers()?;
    let shares = spread(REVEALING, &vec![REVEALING; answers.len()]);
    let wanted: Vec<Distance> = answers
        .into_iter()
        .zip(shares)
        .flat_map(|(answer, share)| std::iter::repeat_n(answer, share))
        .collect();
    let mut chooser = Chooser::new(recipe, options, FxHashSet::default());
    let mut chosen = wanted
        .into_iter()
        .filter_map(move |answer| chooser.choose(answer).transpose());
    let first = chosen.next().transpose()?;
    let set = first.into_iter().chain(chosen.flatten());
    Ok(then_random(set, recipe.clone(), options))
}

/// The grids of `set`, then others of whatever small sizes `recipe` leaves open, until no new one
/// can be found.
fn then_random(
    set: impl Iterator<Item = GridCase>,
    recipe: Recipe,
    options: Options,
) -> impl Iterator<Item = GridCase> {
    /// Longer answers would test a program's speed, not its logic.
    const MAX_ANSWER_BYTES: usize = 1 << 16;
    const MAX_OPEN_SIDE: usize = 8;
    /// The search for one grid draws about this many cells at most.
    const MAX_CELLS: usize = 1 << 21;
    let longest = |given: Option<Side>| given.map_or(MAX_OPEN_SIDE, |side| side.0);
    let patience = (MAX_CELLS / (longest(recipe.rows) * longest(recipe.cols))).clamp(2, PATIENCE);

    let mut dice = Dice::new(!recipe.seed);
    let mut draw = move |ties: Ties| {
        let mut side = |given: Option<Side>| given.or(Some(Side(1 + dice.below(MAX_OPEN_SIDE))));
        let (rows, cols) = (side(recipe.rows), side(recipe.cols));
        let recipe = &Recipe {
            rows,
            cols,
            ..recipe.clone()
        };
        let plan = Plan { recipe, options };
        let answer = dice.pick(plan.answers().ok()?.into_iter());
        plan.draw(answer, ties, &mut dice)
    };
    let is_modest = |case: &GridCase| {
        !surely_exceeds(case, MAX_ANSWER_BYTES)
            && case
                .solve()
                .is_ok_and(|text| text.len() <= MAX_ANSWER_BYTES)
    };
    let mut set = set.fuse();
    let mut seen = FxHashSet::default();
    std::iter::from_fn(move || {
        let mut is_new = |case: &GridCase| seen.insert((case.grid.key(), case.limit.moves()));
        set.find(&mut is_new).or_else(|| {
            // A large grid has a modest answer only without ties.
            let attempts = [Ties::Kept, Ties::Blocked].into_iter().cycle();
            let drawn = attempts.take(patience).filter_map(&mut draw);
            drawn.filter(&mut is_new).find(is_modest)
        })
    })
}

/// Whether the cells of the routes alone make the answer longer than `bytes`. This is quick even
/// where writing the answer is not.
fn surely_exceeds(case: &GridCase, bytes: usize) -> bool {
    if matches!(case.kind, AnswerKind::Count | AnswerKind::Shortest) {
        return false;
    }
    let mut written = 0;
    let write = |route: &[Step]| {
        written += route.len() * "<0,0> ".len();
        if written > bytes {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let starts: Vec<Step> = case.grid.starts().map(Step::start).collect();
    let routes = Routes::new(&case.grid);
    search::for_each_solution(&routes, &starts, case.limit.moves(), write).is_break()
}

struct Chooser {
    recipe: Recipe,
    options: Options,
    dice: Dice,
    taken: FxHashSet<Key>,
    caught: FxHashSet<Mistake>,
    contests_left: usize,
}

impl Chooser {
    fn new(recipe: &Recipe, options: Options, taken: FxHashSet<Key>) -> Self {
        Self {
            recipe: recipe.clone(),
            options,
            dice: Dice::new(recipe.seed),
            taken,
            caught: FxHashSet::default(),
            contests_left: CONTESTED,
        }
    }

    /// A new grid with this answer, or `None` if there seems to be no other.
    fn choose(&mut self, answer: Distance) -> Result<Option<GridCase>, RecipeError> {
        let (recipe, options) = (&self.recipe, self.options);
        let Size { rows, cols } = Plan { recipe, options }.size(answer);
        let contested = self.contests_left > 0 && rows * cols <= mistakes::MAX_AREA;
        let mut rivals = self.draw_new(answer, if contested { RIVALS } else { 1 })?;
        if contested {
            self.contests_left -= 1;
            rivals.order_by_key(|case| {
                let wrong_answers = mistakes::wrong_answers(case);
                let new = wrong_answers
                    .iter()
                    .filter(|b| !self.caught.contains(&b.mistake));
                Reverse((new.count(), wrong_answers.len()))
            });
            let wrong_answers = rivals
                .first()
                .map(mistakes::wrong_answers)
                .unwrap_or_default();
            self.caught
                .extend(wrong_answers.iter().map(|wrong| wrong.mistake));
        }
        let best = rivals.into_iter().next();
        self.taken.extend(best.as_ref().map(|case| case.grid.key()));
        Ok(best)
    }

    /// Up to `wanted` grids that are not taken, and whose answers are within the limits.
    fn draw_new(&mut self, answer: Distance, wanted: usize) -> Result<Vec<GridCase>, RecipeError> {
        const MAX_OVERSIZED: usize = 4;
        const LONG_ANSWER_BYTES: usize = 1 << 20;
        let (mut fitting, mut oversized) = (Vec::new(), Vec::new());
        let (recipe, options) = (&self.recipe, self.options);
        let plan = Plan { recipe, options };
        let mut ties = Ties::Kept;
        for _ in 0..PATIENCE {
            let drawn = plan.draw(answer, ties, &mut self.dice);
            let Some(case) = drawn.filter(|case| !self.taken.contains(&case.grid.key())) else {
                continue;
            };
            let may_narrow = ties == Ties::Kept && options.depth_limit.is_none();
            if may_narrow && surely_exceeds(&case, LONG_ANSWER_BYTES) {
                ties = Ties::Blocked;
                continue;
            }
            let solved = case.solve();
            let is_short = solved
                .as_ref()
                .is_ok_and(|text| text.len() <= LONG_ANSWER_BYTES);
            match solved {
                // On a large grid the routes multiply. A tight limit and no ties leave just one.
                _ if !is_short && may_narrow => ties = Ties::Blocked,
                Ok(_) => fitting.push(case),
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
