//! The boards of `knights` to generate from.

use super::{CELLS, GOAL, Knights, LIMIT};
use crate::puzzle::boards::{self, Board, Pool};
use crate::puzzle::dice::Dice;
use crate::puzzle::distance::Distance;

/// The limits on how many boards of each kind are drawn for the answer -1.
const LEAST_DRAWS: usize = 1 << 15;
const MOST_DRAWS: usize = 1 << 20;

/// Every solvable board. For -1, some just past the limit, and some from anywhere.
pub(super) fn pools(dice: &mut Dice, wanted: usize) -> Vec<Pool<Knights>> {
    let layers = sorted_layers();
    let hardest = &layers[LIMIT as usize];
    let mut far: Vec<Knights> = Vec::new();
    for _ in 0..wanted.clamp(LEAST_DRAWS, MOST_DRAWS) {
        let at_limit = hardest[dice.below(hardest.len())];
        far.push(dice.pick(at_limit.moves()));
        far.push(random(dice));
    }
    far.sort_unstable();
    far.dedup();
    for layer in &layers {
        far.retain(|board| layer.binary_search(board).is_err());
    }
    let unsolvable = Pool {
        answer: Distance::Unsolvable,
        boards: far,
    };
    std::iter::once(unsolvable)
        .chain(boards::by_layer(layers))
        .collect()
}

/// The boards 0 to `LIMIT` moves from the goal. Each move changes the colour of the blank's
/// square, so it leads to the layer before or the layer after. That lets sorting replace a visited
/// set, which would be several times slower.
fn sorted_layers() -> Vec<Vec<Knights>> {
    let mut layers = vec![vec![GOAL]];
    for moves in 0..LIMIT as usize {
        let mut next: Vec<Knights> = layers[moves].iter().flat_map(|b| b.moves()).collect();
        next.sort_unstable();
        next.dedup();
        let before = &layers[moves.saturating_sub(1)];
        next.retain(|board| before.binary_search(board).is_err());
        layers.push(next);
    }
    layers
}

fn random(dice: &mut Dice) -> Knights {
    let mut cells: [u8; CELLS] = std::array::from_fn(|index| (index / 12) as u8);
    dice.shuffle(&mut cells);
    Knights::from_cells(&cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layers_have_as_many_boards_as_a_plain_search_finds() {
        let plain = boards::layers(GOAL, Knights::moves).take(LIMIT as usize + 1);
        let sizes: Vec<usize> = plain.map(|layer| layer.len()).collect();
        let sorted: Vec<usize> = sorted_layers().iter().map(Vec::len).collect();
        assert_eq!(sorted, sizes);
    }
}
