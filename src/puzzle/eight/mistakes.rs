//! What wrong programs answer for `eight`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Eight, GOAL};
use crate::puzzle::boards::{self, Model};
use crate::puzzle::distance::Distance;

pub(super) const MODELS: &[Model<Eight>] = &[
    Model::new("the goal is taken to be 123456780", |board, _| {
        TO_TEXTBOOK_GOAL.get(board)
    }),
    Model::new(
        "moves wrap from one row's end to the next row",
        |board, _| WRAPPING.get(board),
    ),
    Model::new("the search stops at 29 moves", |_, right| right.within(29)),
    Model::new("an unsolvable board is answered 0", |_, right| {
        right.max(Distance::Moves(0))
    }),
    Model::MOVES_THERE_AND_BACK,
];

static TO_TEXTBOOK_GOAL: LazyLock<Answers> =
    LazyLock::new(|| Answers::new(boards::layers(Eight(0x087_654_321), Eight::moves)));

static WRAPPING: LazyLock<Answers> = LazyLock::new(|| {
    Answers::new(boards::layers(GOAL, |board| {
        let blank = board.cell_of(0);
        let sources = (0..9usize).filter(move |from| matches!(from.abs_diff(blank), 1 | 3));
        sources.map(move |from| board.swap(blank, from))
    }))
});

/// Every answer under some changed rules.
struct Answers(FxHashMap<Eight, u32>);

impl Answers {
    fn new(layers: impl Iterator<Item = Vec<Eight>>) -> Self {
        Self(boards::distances(layers))
    }

    fn get(&self, board: Eight) -> Distance {
        self.0
            .get(&board)
            .map_or(Distance::Unsolvable, |&moves| Distance::Moves(moves))
    }
}
