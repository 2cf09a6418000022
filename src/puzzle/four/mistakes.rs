//! What wrong programs answer, by one plain BFS under changed rules. The search core is no use
//! here, because its bound holds only under the true rules.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{COLUMNS, FALLING_DIAGONAL, Four, LINES, RISING_DIAGONAL, Turn};
use crate::puzzle::boards::Model;
use crate::puzzle::distance::Distance;

macro_rules! models {
    ($($mistake:literal => $change:expr,)+) => {
        &[$(Model::new($mistake, |board, _| $change.answer(board))),+]
    };
}

pub(super) const MODELS: &[Model<Four>] = models! {
    "a blank may swap with the other blank" => Change::BlanksSwap,
    "colours need not alternate" => Change::AnyColourMoves,
    "only black starts" => Change::OnlyStarts(Colour::Black),
    "only white starts" => Change::OnlyStarts(Colour::White),
    "the diagonal from the top left is missed" => Change::Misses(&[FALLING_DIAGONAL]),
    "the diagonal from the top right is missed" => Change::Misses(&[RISING_DIAGONAL]),
    "columns are missed" => Change::Misses(&COLUMNS),
    "only a black line wins" => Change::OnlyWins(Colour::Black),
    "only a white line wins" => Change::OnlyWins(Colour::White),
    "a board solved from the start is not answered 0" => Change::StartIsNotTested,
    "the visited set forgets whose turn it is, black queued first" => Change::ForgetsTurn(Colour::Black),
    "the visited set forgets whose turn it is, white queued first" => Change::ForgetsTurn(Colour::White),
    "moves wrap from one row's end to the next row" => Change::RowsWrap,
    "only the first blank is ever filled" => Change::OnlyFirstBlank,
    "the search stops at 6 moves" => Change::StopsAt(6),
};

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
    ForgetsTurn(Colour),
    RowsWrap,
    OnlyFirstBlank,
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
            Self::ForgetsTurn(Colour::White) => vec![white, black],
            _ => vec![black, white],
        }
    }

    fn remembered(self, turn: Turn) -> Turn {
        match self {
            Self::ForgetsTurn(_) | Self::AnyColourMoves => Four::from(turn).starts()[0],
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
        let used = if self == Self::OnlyFirstBlank { 1 } else { 2 };
        blanks.into_iter().take(used).flat_map(move |blank| {
            let neighbours = [-4, -1, 1, 4].into_iter();
            neighbours.filter_map(move |offset| self.slide(turn, blank, offset))
        })
    }

    /// Fills `blank` from the cell at `offset` from it, if these rules allow that.
    fn slide(self, turn: Turn, blank: u32, offset: i32) -> Option<Turn> {
        let from = blank.checked_add_signed(offset).filter(|&from| from < 16)?;
        let wraps = offset.abs() == 1 && from / 4 != blank / 4;
        let (piece, cells) = (1 << from, 1 << from | 1 << blank);
        match self {
            _ if wraps && self != Self::RowsWrap => None,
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
