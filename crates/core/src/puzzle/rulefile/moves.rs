//! Moves, in the one form that every kind of move is brought to.
//!
//! # Pruning
//!
//! The search looks for the first of the shortest solutions, in the order of the moves. That one
//! never has a move followed by its undoing, as it would be shorter without both. Nor has it a move
//! followed by an earlier one that commutes with it, as the two the other way round would come
//! first. So neither pair is tried. Where sides take turns nothing is pruned, as the turn forbids
//! both rewritings.

use super::board::{Board, Symbol};
use super::set::Set;

/// The index of a move in the file's order.
pub(super) type MoveId = u16;

/// What a move does with the symbol on one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The symbols on `from` that allow the move.
    pub(super) allowed: Set,
    /// What each symbol turns into. No two turn into the same.
    pub(super) becomes: Vec<Symbol>,
}

impl Step {
    pub(super) fn image(&self, symbol: usize) -> usize {
        usize::from(self.becomes[symbol])
    }

    fn keeps_symbols(&self) -> bool {
        self.allowed.members().all(|s| self.image(s) == s)
    }

    fn inverse(&self) -> Self {
        let mut becomes = self.becomes.clone();
        for (old, &new) in self.becomes.iter().enumerate() {
            becomes[usize::from(new)] = old as Symbol;
        }
        Self {
            from: self.to,
            to: self.from,
            allowed: self.allowed.members().map(|s| self.image(s)).collect(),
            becomes,
        }
    }
}

/// A board, and the side whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) side: u8,
}

/// One move at one place. Its steps leave from the same cells that they arrive at, each once, so
/// every move can be run backwards, whether or not the rules allow that.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) steps: Vec<Step>,
    pub(super) side: u8,
    pub(super) next_side: u8,
}

impl Move {
    pub(super) fn inverse(&self) -> Self {
        Self {
            steps: self.steps.iter().map(Step::inverse).collect(),
            side: self.next_side,
            next_side: self.side,
        }
    }

    pub(super) fn is_legal(&self, at: &Position) -> bool {
        let allows = |step: &Step| step.allowed.has(at.board[step.from].into());
        at.side == self.side && self.steps.iter().all(allows)
    }

    pub(super) fn board_after(&self, board: &[Symbol]) -> Board {
        let mut next = board.to_vec();
        for step in &self.steps {
            next[step.to] = step.becomes[usize::from(board[step.from])];
        }
        next
    }

    pub(super) fn play(&self, at: &Position) -> Option<Position> {
        self.is_legal(at).then(|| Position {
            board: self.board_after(&at.board),
            side: self.next_side,
        })
    }

    /// Whether both do the same, whatever the order of their cells.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        (self.side, self.steps.len()) == (other.side, other.steps.len())
            && self.steps.iter().all(|step| other.steps.contains(step))
    }

    /// The step that needs `symbol` and no other.
    pub(super) fn step_of(&self, symbol: usize) -> Option<&Step> {
        let mut steps = self.steps.iter();
        steps.find(|step| step.allowed == Set::of(symbol))
    }

    fn step_from(&self, cell: usize) -> Option<&Step> {
        self.steps.iter().find(|step| step.from == cell)
    }

    fn cells(&self) -> Set {
        self.steps.iter().map(|step| step.from).collect()
    }

    /// Whether `next`, which has the same cells, restores the board wherever it can follow.
    fn is_undone_by(&self, next: &Self) -> bool {
        self.steps.iter().all(|step| {
            next.step_from(step.to).is_some_and(|back| {
                let restores = |symbol| back.image(step.image(symbol)) == symbol;
                back.to == step.from && step.allowed.members().all(restores)
            })
        })
    }

    /// Whether both do the same to each cell that they share: change its symbol, whatever it is.
    fn commutes_with(&self, other: &Self) -> bool {
        let is_free =
            |step: &Step| step.from == step.to && step.allowed.size() == step.becomes.len();
        self.steps.iter().all(|ours| {
            other.step_from(ours.from).is_none_or(|theirs| {
                is_free(ours) && is_free(theirs) && ours.becomes == theirs.becomes
            })
        })
    }
}

/// All moves of a puzzle, and what follows from them.
pub(super) struct Mechanics {
    pub(super) cells: usize,
    pub(super) symbols: usize,
    pub(super) sides: u8,
    /// The sides that may make the first move.
    pub(super) openers: Vec<u8>,
    pub(super) moves: Vec<Move>,
    /// Whether symbols only change places, so that their counts stay as they are.
    pub(super) keeps_census: bool,
    /// A row of [`Mechanics::worth_trying`] for each move, and a last one for the start.
    follows: Vec<bool>,
}

impl Mechanics {
    pub(super) fn new(
        cells: usize,
        symbols: usize,
        sides: u8,
        openers: Vec<u8>,
        moves: Vec<Move>,
    ) -> Self {
        let areas: Vec<Set> = moves.iter().map(Move::cells).collect();
        let is_pruned = |last: usize, next: usize| {
            let (ours, theirs) = (&moves[last], &moves[next]);
            let undoes = areas[last] == areas[next] && ours.is_undone_by(theirs);
            let is_apart = !areas[last].meets(areas[next]);
            undoes || (next < last && (is_apart || ours.commutes_with(theirs)))
        };
        let count = moves.len();
        let pairs = (0..=count).flat_map(|last| (0..count).map(move |next| (last, next)));
        let follows = pairs
            .map(|(last, next)| sides > 1 || last == count || !is_pruned(last, next))
            .collect();
        let keeps_census = moves.iter().flat_map(|m| &m.steps).all(Step::keeps_symbols);
        Self {
            cells,
            symbols,
            sides,
            openers,
            moves,
            keeps_census,
            follows,
        }
    }

    /// Stands for the last move where none has been made.
    pub(super) fn no_move(&self) -> MoveId {
        self.moves.len() as MoveId
    }

    /// For each move, whether the search tries it after `last`.
    #[inline]
    pub(super) fn worth_trying(&self, last: MoveId) -> &[bool] {
        let count = self.moves.len();
        &self.follows[usize::from(last) * count..][..count]
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.moves.iter().flat_map(|it| &it.steps)
    }

    /// The rarest of the symbols that every move needs, such as the blank among sliding tiles.
    pub(super) fn blank(&self, census: &[usize]) -> Option<usize> {
        self.needed().min_by_key(|&symbol| census[symbol])
    }

    /// The symbols that every move needs.
    pub(super) fn needed(&self) -> impl Iterator<Item = usize> {
        let is_needed = |&symbol: &usize| self.moves.iter().all(|it| it.step_of(symbol).is_some());
        (0..self.symbols).filter(is_needed)
    }

    /// For each symbol, those that no move tells from it.
    pub(super) fn peers(&self) -> Vec<Set> {
        let is_peer = |a: usize, b: usize| {
            let is_blind = |step: &Step| step.allowed.has(a) == step.allowed.has(b);
            a == b || (self.keeps_census && self.steps().all(is_blind))
        };
        let peers = |a: usize| -> Set { (0..self.symbols).filter(|&b| is_peer(a, b)).collect() };
        (0..self.symbols).map(peers).collect()
    }

    /// The start, and the board after each move.
    pub(super) fn boards_along(&self, start: &[Symbol], path: &[MoveId]) -> Vec<Board> {
        let mut boards = vec![start.to_vec()];
        for (done, &id) in path.iter().enumerate() {
            let next = self.moves[usize::from(id)].board_after(&boards[done]);
            boards.push(next);
        }
        boards
    }
}
