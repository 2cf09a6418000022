//! Chooses the boards of new cases, and of a hunt.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::board::Board;
use super::mistakes;
use super::pool::Pool;
use super::solver::TileSolver;
use crate::parallel;
use crate::puzzle::boards::layers;
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::{Hunt, Key};
use crate::puzzle::spread::spread;
use crate::puzzle::{MoveRange, Recipe, RecipeError};
use crate::sorting::SharedSort;

/// The answers when the recipe names none. A plain IDA\* still gets through them.
const USUAL: MoveRange = MoveRange {
    first: Distance::Moves(0),
    last: Distance::Moves(45),
};

/// The greatest answer that is generated. Boards beyond it are rare, and slow to find.
const DEEPEST: u32 = 64;

/// The answers below this have few enough boards to list them.
const LISTED: usize = 15;

/// How many boards of an answer are tried under every mistake.
const SAMPLE: usize = 48;

/// Up to `count` boards that are not `taken`, spread over the answers, in ascending order of those.
pub(super) fn revealing(
    recipe: &Recipe,
    solver: TileSolver,
    count: usize,
    taken: &FxHashSet<Key>,
) -> Result<Vec<Board>, RecipeError> {
    let pools = pools(recipe, solver)?;
    let is_free = |board: &Board| !taken.contains(&board.key());
    let capacity = |pool: &Pool| match pool.list() {
        Some(boards) => boards.iter().copied().filter(is_free).count(),
        None => count,
    };
    let shares = spread(count, &pools.iter().map(capacity).collect::<Vec<_>>());
    let wanted: Vec<(Pool, usize)> = pools
        .into_iter()
        .zip(shares)
        .filter(|&(_, share)| share > 0)
        .collect();
    let chosen: Vec<Vec<Board>> = parallel::map_owned(wanted, |(pool, share)| {
        let answer = pool.answer;
        best(pool.filter(is_free), answer, share)
    });
    Ok(chosen.concat())
}

/// A board of each answer in turn, the shortest first. Each is made only when it is asked for.
pub(super) fn hunt(recipe: &Recipe, solver: TileSolver) -> Result<Hunt<Board>, RecipeError> {
    let mut turns = VecDeque::from(pools(recipe, solver)?);
    let size = |pool: &Pool| pool.list().map(|boards| boards.len() as u64);
    let total: Option<u64> = turns.iter().map(size).sum();
    let cases = std::iter::from_fn(move || {
        loop {
            let mut pool = turns.pop_front()?;
            if let Some(board) = pool.next() {
                turns.push_back(pool);
                return Some(board);
            }
        }
    });
    let cases = Box::new(cases);
    Ok(Hunt { cases, total })
}

/// One pool for each answer that `recipe` asks for.
fn pools(recipe: &Recipe, solver: TileSolver) -> Result<Vec<Pool>, RecipeError> {
    if recipe.rows.is_some() || recipe.cols.is_some() || recipe.density.is_some() {
        return Err(RecipeError::FixedShape);
    }
    // Each pool has dice of its own, so that the order in which threads draw makes no difference.
    let mut seeds = Dice::new(recipe.seed);
    let mut dice = || Dice::new(seeds.below(u32::MAX as usize) as u64);
    let mut lists = layers(Board::GOAL, Board::moves).take(LISTED);
    let mut pools = vec![Pool::drawn(Distance::Unsolvable, solver, dice())];
    for answer in (0..=DEEPEST).map(Distance::Moves) {
        pools.push(match lists.next() {
            Some(boards) => Pool::listed(answer, boards, dice()),
            None => Pool::drawn(answer, solver, dice()),
        });
    }
    let range = recipe.moves.unwrap_or(USUAL);
    pools.retain(|pool| range.contains(pool.answer));
    if pools.is_empty() {
        return Err(RecipeError::TooDeep(DEEPEST));
    }
    Ok(pools)
}

/// `share` of the `boards`, which have this `answer`. Those that show most mistakes are preferred.
fn best(boards: impl Iterator<Item = Board>, answer: Distance, share: usize) -> Vec<Board> {
    if answer > Distance::Moves(mistakes::REACH) || share >= SAMPLE {
        return boards.take(share).collect();
    }
    let mut sample: Vec<Board> = boards.take(SAMPLE).collect();
    sample.order_by_key(|&board| Reverse(mistakes::caught(board, answer)));
    sample.truncate(share);
    sample
}
