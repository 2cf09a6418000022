//! What wrong programs answer for `fifteen`.

use std::array;
use std::sync::LazyLock;

use super::board::{Board, CELLS, NEIGHBOURS, SIDE};
use super::manhattan::{Manhattan, Weights};
use crate::puzzle::Mistake;
use crate::puzzle::distance::Distance;
use crate::search;

/// The wrong searches are slow, so they are run only on boards with at most this answer.
pub(super) const REACH: u32 = 26;

/// A mistake, and what it makes of a board that can be solved in so many moves.
pub(super) struct Model {
    pub(super) mistake: Mistake,
    effect: fn(Board, u32) -> Distance,
}

pub(super) static MODELS: [Model; 5] = [
    Model {
        // That goal has the other parity, so it is out of reach whenever the real one is not.
        mistake: Mistake("the goal is taken to have the blank first"),
        effect: |_, _| Distance::Unsolvable,
    },
    Model {
        mistake: Mistake("the test of parity leaves out the blank's row"),
        effect: |board, moves| match board.inversions() % 2 {
            0 => Distance::Moves(moves),
            _ => Distance::Unsolvable,
        },
    },
    Model {
        mistake: Mistake("moves wrap from one row's end to the next row"),
        effect: |board, moves| searched(&WRAPPING, board, moves),
    },
    Model {
        mistake: Mistake("the bound of IDA* overestimates"),
        effect: |board, moves| searched(&DOUBLED, board, moves),
    },
    Model {
        mistake: Mistake("a board solved from the start is not answered 0"),
        effect: |_, moves| Distance::Moves(if moves == 0 { 2 } else { moves }),
    },
];

static WRAPPING: LazyLock<Manhattan> = LazyLock::new(|| {
    let neighbours: [u16; CELLS] = array::from_fn(|cell| {
        let bit: u16 = 1 << cell;
        (bit << 1) | (bit >> 1) | (bit << SIDE) | (bit >> SIDE)
    });
    Manhattan::new(neighbours, Weights::EXACT)
});

static DOUBLED: LazyLock<Manhattan> =
    LazyLock::new(|| Manhattan::new(NEIGHBOURS, Weights { tile: 2, blank: 0 }));

impl Model {
    /// What a program with this mistake answers. On a board that cannot be solved, it is right or
    /// it never ends, so it gives no wrong answer.
    pub(super) fn answer(&self, board: Board, right: Distance) -> Distance {
        match right {
            Distance::Moves(moves) => (self.effect)(board, moves),
            Distance::Unsolvable => right,
        }
    }
}

/// The number of mistakes that `board` shows.
pub(super) fn caught(board: Board, right: Distance) -> usize {
    let is_caught = |model: &&Model| model.answer(board, right) != right;
    MODELS.iter().filter(is_caught).count()
}

fn searched(space: &Manhattan, board: Board, moves: u32) -> Distance {
    if moves > REACH {
        return Distance::Moves(moves);
    }
    Distance::of(search::shortest(space, &[space.start(board)], None))
}
