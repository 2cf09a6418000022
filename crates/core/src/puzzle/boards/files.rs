//! Puts boards into files, and the files into the order in which they are written or tried.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::choose::{self, Answered};
use super::{Board, Pool};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::Key;
use crate::puzzle::{Recipe, RecipeError};
use crate::sorting::SharedSort;

/// The fewest files in the revealing set that a hunt begins with.
const REVEALING: usize = 20;

/// The pools that `recipe` asks for, each in an order that its seed decides. `wanted` is as for
/// [`Board::pools`].
pub(super) fn shuffled_pools<B: Board>(
    recipe: &Recipe,
    wanted: usize,
) -> Result<Vec<Pool<B>>, RecipeError> {
    if recipe.rows.is_some() || recipe.cols.is_some() || recipe.density.is_some() {
        return Err(RecipeError::FixedShape);
    }
    let mut dice = Dice::new(recipe.seed);
    let mut pools = B::pools(&mut dice, wanted);
    let solvable = pools.iter().filter(|p| p.answer != Distance::Unsolvable);
    let most = solvable.count() as u32 - 1;
    pools.retain(|pool| match recipe.moves {
        Some(range) => range.contains(pool.answer),
        None => pool.answer != Distance::Unsolvable || !B::PROMISES_A_SOLUTION,
    });
    if pools.is_empty() {
        return Err(RecipeError::NoSuchAnswer { least: 0, most });
    }
    for pool in &mut pools {
        dice.shuffle(&mut pool.boards);
    }
    Ok(pools)
}

/// Up to `count` files of the most revealing boards, each as full as the pools allow. The boards
/// are dealt out in turn, so that the answers in a file differ.
pub(super) fn revealing<B: Board>(
    pools: &[Pool<B>],
    count: usize,
    sample: usize,
    taken: &FxHashSet<Key>,
) -> Vec<Vec<B>> {
    let wanted = count.saturating_mul(B::FORMAT.most_boards);
    let boards = choose::revealing(pools, wanted, sample, taken);
    let files = count.min(boards.len());
    let hand = |first: usize| -> Vec<Answered<B>> {
        boards[first..].iter().step_by(files).copied().collect()
    };
    (0..files).map(hand).map(arranged).collect()
}

/// Every board once: a revealing set first, then a board of each answer in turn.
pub(super) fn hunting_order<B: Board>(mut pools: Vec<Pool<B>>) -> impl Iterator<Item = Vec<B>> {
    let count = pools.len().max(REVEALING);
    let first = revealing(&pools, count, B::HUNT_SAMPLE, &FxHashSet::default());
    let tried: FxHashSet<B> = first.iter().flatten().copied().collect();
    for pool in &mut pools {
        pool.boards.retain(|board| !tried.contains(board));
    }
    let mut rest = interleaved(pools);
    first.into_iter().chain(std::iter::from_fn(move || {
        let boards: Vec<Answered<B>> = rest.by_ref().take(B::FORMAT.most_boards).collect();
        (!boards.is_empty()).then(|| arranged(boards))
    }))
}

fn interleaved<B>(pools: Vec<Pool<B>>) -> impl Iterator<Item = Answered<B>> {
    let mut turns = VecDeque::from(pools);
    std::iter::from_fn(move || {
        loop {
            let mut pool = turns.pop_front()?;
            if let Some(board) = pool.boards.pop() {
                let answer = pool.answer;
                turns.push_back(pool);
                return Some((board, answer));
            }
        }
    })
}

/// Orders a file so that left-over state shows: easy and hard boards alternate, and in a longer
/// file the easiest and the hardest have boards both before and after them.
fn arranged<B: Copy>(mut boards: Vec<Answered<B>>) -> Vec<B> {
    boards.order_by_key(|&(_, answer)| (answer == Distance::Unsolvable, answer));
    let count = boards.len();
    let rank = |place: usize| match place % 2 {
        0 => place / 2,
        _ => count - 1 - place / 2,
    };
    let mut file: Vec<B> = (0..count).map(|place| boards[rank(place)].0).collect();
    file.rotate_right(usize::from(count > 3));
    file
}
