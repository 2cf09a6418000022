//! Properties of a board that no move changes. A start that shares its value with no goal has no
//! solution, however large the space is.

use super::target::Target;
use crate::puzzle::rulefile::board::{Board, Pattern, Symbol};
use crate::puzzle::rulefile::moves::Mechanics;

enum Property {
    /// All symbols differ. The parity of their order changes just when the blank, if there is one,
    /// moves to a cell of the other colour.
    Parity {
        blank: Option<usize>,
        colours: Vec<bool>,
    },
    /// There are two symbols, and each move toggles fixed cells. What is left of a board once these
    /// independent sums of moves are taken out of it stays the same.
    Toggles(Vec<u64>),
}

impl Property {
    fn parity(target: &Target) -> Option<Self> {
        let mechanics = target.mechanics;
        if target.census.as_ref()?.iter().any(|&count| count > 1) {
            return None;
        }
        let blank = target.blank();
        let sorted: Board = (0..mechanics.cells as Symbol).collect();
        let mut links: Vec<(usize, usize, bool)> = Vec::new();
        for it in &mechanics.moves {
            let mut moved = sorted.clone();
            for step in &it.steps {
                moved[step.to] = sorted[step.from];
            }
            let step = blank.and_then(|blank| it.step_of(blank));
            let (from, to) = step.map_or((0, 0), |step| (step.from, step.to));
            links.extend([(from, to, is_odd(&moved)), (to, from, is_odd(&moved))]);
        }
        let mut colours: Vec<Option<bool>> = vec![None; mechanics.cells];
        while let Some(first) = colours.iter().position(Option::is_none) {
            let mut open = vec![(first, false)];
            while let Some((cell, colour)) = open.pop() {
                match colours[cell].replace(colour) {
                    Some(earlier) if earlier != colour => return None,
                    Some(_) => {}
                    None => {
                        let onward = links.iter().filter(|link| link.0 == cell);
                        open.extend(onward.map(|&(_, to, flips)| (to, colour ^ flips)));
                    }
                }
            }
        }
        let colours = colours.into_iter().flatten().collect();
        Some(Self::Parity { blank, colours })
    }

    fn toggles(mechanics: &Mechanics) -> Option<Self> {
        if mechanics.symbols != 2 || mechanics.steps().any(|step| step.from != step.to) {
            return None;
        }
        let mut basis: Vec<u64> = Vec::new();
        for it in &mechanics.moves {
            let toggled = bits(&it.board_after(&vec![0; mechanics.cells]));
            let rest = reduced(toggled, &basis);
            basis.extend((rest != 0).then_some(rest));
        }
        Some(Self::Toggles(basis))
    }

    fn of(&self, board: &[Symbol]) -> u64 {
        match self {
            Self::Parity { blank, colours } => {
                let cell = board.iter().position(|&it| Some(usize::from(it)) == *blank);
                u64::from(is_odd(board) ^ cell.is_some_and(|cell| colours[cell]))
            }
            Self::Toggles(basis) => reduced(bits(board), basis),
        }
    }
}

/// Whether an odd number of pairs are out of order.
fn is_odd(board: &[Symbol]) -> bool {
    let (mut seen, mut pairs) = (0u64, 0u32);
    for &symbol in board {
        pairs += (seen >> symbol).count_ones();
        seen |= 1 << symbol;
    }
    pairs % 2 == 1
}

fn bits(board: &[Symbol]) -> u64 {
    board
        .iter()
        .fold(0u64, |bits, &it| (bits << 1) | u64::from(it))
}

/// Clears the highest bit of each member of `basis`, which no later member has.
fn reduced(bits: u64, basis: &[u64]) -> u64 {
    basis.iter().fold(bits, |bits, sum| bits.min(bits ^ sum))
}

pub(super) struct Invariant {
    property: Property,
    of_goals: Vec<u64>,
}

impl Invariant {
    pub(super) fn find(target: &Target) -> Option<Self> {
        let goals: Option<Vec<Board>> = target.goals.iter().map(Pattern::board).collect();
        let property = Property::parity(target).or_else(|| Property::toggles(target.mechanics))?;
        let of_goals = goals?.iter().map(|goal| property.of(goal)).collect();
        Some(Self { property, of_goals })
    }

    pub(super) fn rules_out(&self, start: &[Symbol]) -> bool {
        !self.of_goals.contains(&self.property.of(start))
    }
}
