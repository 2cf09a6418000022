//! Mistakes, and what the programs that make them answer.

use crate::puzzle::Mistake;
use crate::puzzle::distance::Distance;

/// A mistake, with the programs that stand for it. Each such program is a *variant*.
pub(in crate::puzzle) struct Model<B> {
    pub(super) mistake: Mistake,
    effect: Effect<B>,
}

enum Effect<B> {
    Single(fn(B, Distance) -> Distance),
    Family(fn(B, Distance) -> Vec<Distance>),
    LeftOver,
}

impl<B> Model<B> {
    /// A mistake with one variant, whose `answer` follows from a board and its right answer.
    pub(in crate::puzzle) const fn new(
        mistake: &'static str,
        answer: fn(B, Distance) -> Distance,
    ) -> Self {
        Self {
            mistake: Mistake(mistake),
            effect: Effect::Single(answer),
        }
    }

    /// A mistake that shows on different boards in different programs. `answers` gives what each
    /// variant answers, as many and in the same order for every board.
    pub(in crate::puzzle) const fn family(
        mistake: &'static str,
        answers: fn(B, Distance) -> Vec<Distance>,
    ) -> Self {
        Self {
            mistake: Mistake(mistake),
            effect: Effect::Family(answers),
        }
    }

    /// The goal is tested only after a move, in a puzzle where a move can be taken back.
    pub(in crate::puzzle) const MOVES_THERE_AND_BACK: Self = Self::new(
        "a board solved from the start is not answered 0",
        |_, right| match right {
            Distance::Moves(0) => Distance::Moves(2),
            _ => right,
        },
    );

    /// Something is not reset between the boards of a file.
    pub(in crate::puzzle) const KEEPS_STATE: Self = Self {
        mistake: Mistake("state is left over from an earlier board of the file"),
        effect: Effect::LeftOver,
    };
}

impl<B: Copy> Model<B> {
    pub(super) fn is_family(&self) -> bool {
        matches!(self.effect, Effect::Family(_))
    }

    /// For each variant, what it answers for a file of `boards` with these `right` answers.
    pub(super) fn answers(&self, boards: &[B], right: &[Distance]) -> Vec<Vec<Distance>> {
        let pairs = boards.iter().zip(right);
        match self.effect {
            Effect::Single(answer) => vec![pairs.map(|(&b, &right)| answer(b, right)).collect()],
            Effect::Family(answers) => {
                let by_board: Vec<Vec<Distance>> =
                    pairs.map(|(&b, &right)| answers(b, right)).collect();
                let variants = 0..by_board.first().map_or(0, Vec::len);
                variants
                    .map(|variant| by_board.iter().map(|all| all[variant]).collect())
                    .collect()
            }
            Effect::LeftOver => LeftOver::ALL.map(|kept| kept.answers(right)).into(),
        }
    }
}

/// What a program keeps once it has solved a board.
#[derive(Clone, Copy)]
enum LeftOver {
    BestAnswer,
    /// The deepening stops at the first limit that it tries.
    FoundFlag {
        first_limit: u32,
    },
    /// The goal counts as visited, so it is never reached again.
    VisitedSet,
}

impl LeftOver {
    const ALL: [Self; 4] = [
        Self::BestAnswer,
        Self::FoundFlag { first_limit: 0 },
        Self::FoundFlag { first_limit: 1 },
        Self::VisitedSet,
    ];

    fn answers(self, right: &[Distance]) -> Vec<Distance> {
        let mut best: Option<u32> = None;
        let answer = |&right: &Distance| {
            let earlier = best;
            if let Distance::Moves(moves) = right {
                best = Some(earlier.map_or(moves, |earlier| earlier.min(moves)));
            }
            match (self, earlier) {
                (_, None) => right,
                (Self::BestAnswer, _) => best.map_or(right, Distance::Moves),
                (Self::FoundFlag { first_limit }, _) => Distance::Moves(first_limit),
                (Self::VisitedSet, _) => Distance::Unsolvable,
            }
        };
        right.iter().map(answer).collect()
    }
}
