//! What wrong programs answer for `eight`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::a_star::Bound;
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
    Model::family(
        "A* closes a state when it is first queued",
        |board, right| Bound::Manhattan.answers(board, right),
    ),
    Model::family("the bound of A* counts the blank", counts_the_blank),
    Model::family("the bound of A* overestimates", |board, right| {
        Bound::TwiceManhattan.answers(board, right)
    }),
    Model::MOVES_THERE_AND_BACK,
];

fn counts_the_blank(board: Eight, right: Distance) -> Vec<Distance> {
    [Bound::ManhattanWithBlank, Bound::MisplacedWithBlank]
        .map(|bound| bound.answers(board, right))
        .concat()
}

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
