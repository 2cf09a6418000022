//! What wrong programs answer, by one plain BFS under changed rules. The search core is no use
//! here, because its bound holds only under the true rules.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{COLUMNS, FALLING_DIAGONAL, Four, LINES, RISING_DIAGONAL, Turn};
use crate::puzzle::boards::Model;
use crate::puzzle::distance::Distance;

/// A mistake with one variant, or after `in` with a list of them.
macro_rules! model {
    ($mistake:literal in $changes:expr) => {
        Model::family($mistake, |board, _| {
            $changes.into_iter().map(|it| it.answer(board)).collect()
        })
    };
    ($mistake:literal => $change:expr) => {
        Model::new($mistake, |board, _| $change.answer(board))
    };
}

pub(super) const MODELS: &[Model<Four>] = &[
    model!("a blank may swap with the other blank" => Change::BlanksSwap),
    model!("colours need not alternate" => Change::AnyColourMoves),
    model!("only black starts" => Change::OnlyStarts(Colour::Black)),
    model!("only white starts" => Change::OnlyStarts(Colour::White)),
    model!("the diagonal from the top left is missed" => Change::Misses(&[FALLING_DIAGONAL])),
    model!("the diagonal from the top right is missed" => Change::Misses(&[RISING_DIAGONAL])),
    model!("columns are missed" in [&COLUMNS[..], &[COLUMNS[0]], &[COLUMNS[3]]].map(Change::Misses)),
    model!("only a black line wins" => Change::OnlyWins(Colour::Black)),
    model!("only a white line wins" => Change::OnlyWins(Colour::White)),
    model!("a board solved from the start is not answered 0" => Change::StartIsNotTested),
    model!("the visited set forgets whose turn it is, black queued first" in forgetting(Colour::Black)),
    model!("the visited set forgets whose turn it is, white queued first" in forgetting(Colour::White)),
    model!("moves wrap from one row's end to the next row" in [&[-1, 1][..], &[-1], &[1]].map(Change::RowsWrap)),
    model!("only the first blank is ever filled" in [0, 1].map(Change::OnlyBlank)),
    model!("the search stops at 6 moves" => Change::StopsAt(6)),
];

/// Which of two turns reaches a board first depends on the order in which moves are tried.
fn forgetting(first: Colour) -> impl Iterator<Item = Change> {
    let orders = [
        [-4, -1, 1, 4],
        [4, 1, -1, -4],
        [1, -4, -1, 4],
        [-1, 4, 1, -4],
    ]
    .into_iter();
    let loops = [OuterLoop::Blanks, OuterLoop::Directions, OuterLoop::Pieces];
    orders.flat_map(move |offsets| {
        loops.map(|outer| Change::ForgetsTurn(first, MoveOrder { offsets, outer }))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct MoveOrder {
    /// From a blank to the piece that fills it.
    offsets: [i32; 4],
    outer: OuterLoop,
}

/// What a program goes through first as it lists the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OuterLoop {
    Blanks,
    Directions,
    Pieces,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Colour {
    Black,
    White,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    BlanksSwap,
    AnyColourMoves,
    OnlyStarts(Colour),
    Misses(&'static [u16]),
    OnlyWins(Colour),
    StartIsNotTested,
    /// With the colour whose start is queued first.
    ForgetsTurn(Colour, MoveOrder),
    /// With the offsets that do.
    RowsWrap(&'static [i32]),
    /// The one that comes first in reading order, or last.
    OnlyBlank(usize),
    StopsAt(u32),
}

impl Change {
    fn answer(self, board: Four) -> Distance {
        let starts = self.starts(board);
        let mut seen: FxHashSet<Turn> = starts.iter().map(|&turn| self.remembered(turn)).collect();
        let mut queue: VecDeque<(Turn, u32)> = starts.into_iter().map(|turn| (turn, 0)).collect();
        if self != Self::StartIsNotTested && self.is_won(board) {
            return Distance::Moves(0);
        }
        while let Some((turn, moves)) = queue.pop_front() {
            if self == Self::StopsAt(moves) {
                break;
            }
            for next in self.successors(turn) {
                if self.is_won(next.into()) {
                    return Distance::Moves(moves + 1);
                }
                if seen.insert(self.remembered(next)) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
        Distance::Unsolvable
    }

    fn starts(self, board: Four) -> Vec<Turn> {
        let [black, white] = board.starts();
        match self {
            Self::OnlyStarts(Colour::Black) => vec![black],
            Self::OnlyStarts(Colour::White) => vec![white],
            Self::ForgetsTurn(Colour::White, _) => vec![white, black],
            _ => vec![black, white],
        }
    }

    fn remembered(self, turn: Turn) -> Turn {
        match self {
            Self::ForgetsTurn(..) | Self::AnyColourMoves => Four::from(turn).starts()[0],
            _ => turn,
        }
    }

    fn is_won(self, board: Four) -> bool {
        let is_seen = |line| !matches!(self, Self::Misses(missed) if missed.contains(line));
        let fills = |pieces: u16| {
            LINES
                .iter()
                .any(|line| line & !pieces == 0 && is_seen(line))
        };
        (self != Self::OnlyWins(Colour::White) && fills(board.black))
            || (self != Self::OnlyWins(Colour::Black) && fills(board.white))
    }

    fn successors(self, turn: Turn) -> impl Iterator<Item = Turn> {
        let blanks = [turn.blanks().trailing_zeros(), turn.blanks().ilog2()];
        let MoveOrder { offsets, outer } = match self {
            Self::ForgetsTurn(_, order) => order,
            _ => MoveOrder {
                offsets: [-4, -1, 1, 4],
                outer: OuterLoop::Blanks,
            },
        };
        let mut moves: [(usize, usize); 8] = std::array::from_fn(|nth| match outer {
            OuterLoop::Directions => (nth % 2, nth / 2),
            OuterLoop::Blanks | OuterLoop::Pieces => (nth / 4, nth % 4),
        });
        if outer == OuterLoop::Pieces {
            moves.sort_unstable_by_key(|&(blank, way)| (blanks[blank] as i32 + offsets[way], way));
        }
        let allowed = moves
            .into_iter()
            .filter(move |&(blank, _)| self != Self::OnlyBlank(1 - blank));
        allowed.filter_map(move |(blank, way)| self.slide(turn, blanks[blank], offsets[way]))
    }

    /// Fills `blank` from the cell at `offset` from it, if these rules allow that.
    fn slide(self, turn: Turn, blank: u32, offset: i32) -> Option<Turn> {
        let from = blank.checked_add_signed(offset).filter(|&from| from < 16)?;
        let wraps = offset.abs() == 1 && from / 4 != blank / 4;
        let (piece, cells) = (1 << from, 1 << from | 1 << blank);
        match self {
            _ if wraps && !matches!(self, Self::RowsWrap(offsets) if offsets.contains(&offset)) => {
                None
            }
            _ if turn.mover & piece != 0 => Some(turn.slide(cells)),
            Self::AnyColourMoves if turn.waiter & piece != 0 => Some(turn.pass().slide(cells)),
            Self::BlanksSwap if turn.blanks() & piece != 0 => Some(turn.pass()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::puzzle::boards::Board;

    fn boards_changed_by(change: Change) -> usize {
        let all: Vec<Four> = Four::all().collect();
        all.par_iter()
            .filter(|b| change.answer(**b) != b.distance())
            .count()
    }

    #[test]
    fn a_change_that_never_applies_changes_no_answer() {
        assert_eq!(boards_changed_by(Change::StopsAt(7)), 0);
    }

    #[test]
    fn swapping_blanks_changes_184_answers() {
        assert_eq!(boards_changed_by(Change::BlanksSwap), 184);
    }
}
