//! What wrong programs answer for `knights`.

use super::bound::Perimeter;
use super::{CENTRE, GOAL, Knights, LIMIT, Position};
use crate::puzzle::boards::Model;
use crate::puzzle::distance::Distance;
use crate::search::{self, Space};

pub(super) const MODELS: &[Model<Knights>] = &[
    Model::new("the search stops at 14 moves", |_, right| {
        right.within(LIMIT - 1)
    }),
    Model::new("the search goes on to 16 moves", goes_on),
    Model::family("the bound prunes too much", prunes_too_much),
    Model::MOVES_THERE_AND_BACK,
    Model::KEEPS_STATE,
];

fn goes_on(board: Knights, right: Distance) -> Distance {
    match right {
        Distance::Unsolvable => Distance::of(board.solve_within(LIMIT + 1)),
        Distance::Moves(_) => right,
    }
}

/// Each overestimate in two programs. One prunes against 15 moves throughout. The other deepens
/// its limit move by move, and prints the first limit that lets a solution through.
fn prunes_too_much(board: Knights, right: Distance) -> Vec<Distance> {
    let answers = |overestimate: Overestimate| {
        let Distance::Moves(least) = right else {
            return [right; 2];
        };
        let within = |limit: u32| {
            let space = Pruned {
                overestimate,
                limit,
                perimeter: Perimeter::shared(),
            };
            search::shortest(&space, &[(Position::new(board), 0)], Some(limit))
        };
        let first_limit = (least..=LIMIT).find(|&limit| within(limit).is_some());
        [
            Distance::of(within(LIMIT)),
            first_limit.map_or(Distance::Unsolvable, Distance::Moves),
        ]
    };
    Overestimate::ALL.into_iter().flat_map(answers).collect()
}

/// A count of the cells that differ from the goal. The last move mends two cells at once, so each
/// of these can be one more than the moves that are left.
#[derive(Clone, Copy)]
enum Overestimate {
    AllCells,
    /// The same, in a program that lets the last move through.
    AllCellsAboveTwo,
    /// The bits that differ, in a board that has a bit set for each `1`.
    Ones,
    Zeros,
}

impl Overestimate {
    const ALL: [Self; 4] = [
        Self::AllCells,
        Self::AllCellsAboveTwo,
        Self::Ones,
        Self::Zeros,
    ];

    fn of(self, board: Knights) -> u32 {
        let ones = board.ones() ^ GOAL.ones();
        let blanks: u32 = (1 << board.blank()) ^ (1 << CENTRE);
        let cells = (ones | blanks).count_ones();
        match self {
            Self::AllCellsAboveTwo if cells <= 2 => 0,
            Self::AllCells | Self::AllCellsAboveTwo => cells,
            Self::Ones => ones.count_ones(),
            Self::Zeros => (ones ^ blanks).count_ones(),
        }
    }
}

/// The moves that an overestimate lets through. The true bound only makes the search quicker.
struct Pruned {
    overestimate: Overestimate,
    limit: u32,
    perimeter: &'static Perimeter,
}

impl Space for Pruned {
    /// A position, and the moves that led to it.
    type State = (Position, u32);

    fn successors(&self, (at, moves): Self::State) -> impl Iterator<Item = Self::State> {
        let onward = at.onward().map(move |next| (next, moves + 1));
        onward.filter(move |&(next, moves)| moves + self.overestimate.of(next.board) <= self.limit)
    }

    fn bound(&self, (at, _): Self::State) -> Option<u32> {
        Some(self.perimeter.bound(at.board))
    }

    fn is_goal(&self, (at, _): Self::State) -> bool {
        at.board == GOAL
    }
}
