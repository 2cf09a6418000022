//! A* as contestants often write it: a state is closed as soon as it is queued.
//!
//! A state that is first reached the long way round then keeps its long way. Whether that spoils
//! the answer depends on the bound, and on the order of moves and of ties. The goal is closed
//! like any state, so it makes no difference whether it is taken when seen or when dequeued.

use rustc_hash::{FxBuildHasher, FxHashSet};

use self::Way::{Down, Left, Right, Up};
use super::heap::Heap;
use super::{Eight, GOAL};
use crate::puzzle::boards::Board;
use crate::puzzle::distance::Distance;

/// Most searches see fewer states than this.
const USUAL_STATES: usize = 512;

/// The variants of each bound. The first fails most often, and most real programs leave their
/// ties to the heap.
const STYLES: [Style; 10] = [
    Style(Ties::Deepest, [Down, Up, Right, Left]),
    Style(Ties::Unbroken, [Down, Up, Right, Left]),
    Style(Ties::Unbroken, [Right, Left, Down, Up]),
    Style(Ties::Unbroken, [Up, Down, Left, Right]),
    Style(Ties::Unbroken, [Up, Right, Down, Left]),
    Style(Ties::Unbroken, [Left, Down, Right, Up]),
    Style(Ties::Unbroken, [Left, Right, Up, Down]),
    Style(Ties::Oldest, [Right, Left, Down, Up]),
    Style(Ties::Newest, [Down, Right, Up, Left]),
    Style(Ties::LeastBoard, [Up, Down, Left, Right]),
];

/// How a program breaks ties, and the order in which it moves the blank.
#[derive(Clone, Copy)]
struct Style(Ties, [Way; 4]);

/// Which of the states with the least estimate is expanded first.
#[derive(Clone, Copy)]
enum Ties {
    Unbroken,
    Deepest,
    Oldest,
    Newest,
    LeastBoard,
}

impl Ties {
    /// A rank of at most 36 bits, for a state that is queued after `earlier` others.
    fn rank(self, node: Node, earlier: usize) -> u64 {
        match self {
            Self::Unbroken => 0,
            Self::Deepest => u64::from(u8::MAX - node.moves),
            Self::Oldest => earlier as u64,
            Self::Newest => u64::from(u32::MAX) - earlier as u64,
            Self::LeastBoard => node.board.0,
        }
    }
}

#[derive(Clone, Copy)]
enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    fn step(self, cell: u8) -> Option<u8> {
        match self {
            Up => cell.checked_sub(3),
            Down => (cell < 6).then_some(cell + 3),
            Left => matches!(cell % 3, 1 | 2).then_some(cell.saturating_sub(1)),
            Right => matches!(cell % 3, 0 | 1).then_some(cell + 1),
        }
    }
}

/// A state in the queue.
#[derive(Clone, Copy)]
struct Node {
    board: Eight,
    moves: u8,
    bound: u8,
    blank: u8,
    previous_blank: u8,
}

/// A program's estimate of the moves that are left.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Manhattan,
    ManhattanWithBlank,
    MisplacedWithBlank,
    TwiceManhattan,
}

impl Bound {
    /// What each variant with this bound answers. To save time, the others are run only where the
    /// first one fails, and none is run beyond the bound's reach.
    pub(super) fn answers(self, board: Eight, right: Distance) -> Vec<Distance> {
        let styles = &STYLES[..self.variants()];
        let mut answers = vec![right; styles.len()];
        if (Distance::Moves(1)..=Distance::Moves(self.reach())).contains(&right) {
            for (number, (answer, &style)) in answers.iter_mut().zip(styles).enumerate() {
                *answer = self.search(board, style);
                if number == 0 && *answer == right {
                    break;
                }
            }
        }
        answers
    }

    /// A bound that fails on every other board needs few variants.
    fn variants(self) -> usize {
        match self {
            Self::TwiceManhattan => 2,
            _ => STYLES.len(),
        }
    }

    /// The greatest answer that is modelled. The weaker the bound, the sooner a search gets slow.
    fn reach(self) -> u32 {
        match self {
            Self::MisplacedWithBlank => 20,
            _ => 24,
        }
    }

    /// What `tile` adds to the bound on each cell.
    fn costs(self, tile: usize) -> [u8; 9] {
        let home = GOAL.cell_of(tile as u8);
        std::array::from_fn(|cell| {
            let steps = ((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)) as u8;
            match self {
                Self::Manhattan | Self::TwiceManhattan if tile == 0 => 0,
                Self::Manhattan | Self::ManhattanWithBlank => steps,
                Self::MisplacedWithBlank => steps.min(1),
                Self::TwiceManhattan => 2 * steps,
            }
        })
    }

    /// The answer for a `start` that is not the goal.
    fn search(self, start: Eight, Style(ties, ways): Style) -> Distance {
        let costs: [[u8; 9]; 9] = std::array::from_fn(|tile| self.costs(tile));
        let cost = |tile: u8, cell: usize| costs[usize::from(tile)][cell];
        let blank = start.cell_of(0) as u8;
        let first = Node {
            board: start,
            moves: 0,
            bound: (0..9).map(|cell| cost(start.cell(cell), cell)).sum(),
            blank,
            previous_blank: blank,
        };
        let mut closed = FxHashSet::with_capacity_and_hasher(USUAL_STATES, FxBuildHasher);
        let mut queue = Heap::with_capacity(USUAL_STATES);
        closed.insert(start);
        queue.push(0, first);
        while let Some(node) = queue.pop() {
            let steps = ways.into_iter().filter_map(|way| way.step(node.blank));
            for blank in steps.filter(|&cell| cell != node.previous_blank) {
                let (from, to) = (usize::from(blank), usize::from(node.blank));
                let (board, tile) = (node.board.swap(from, to), node.board.cell(from));
                if board == GOAL {
                    return Distance::Moves(u32::from(node.moves) + 1);
                }
                if !closed.insert(board) {
                    continue;
                }
                let others = node.bound - cost(tile, from) - cost(0, to);
                let next = Node {
                    board,
                    moves: node.moves + 1,
                    bound: others + cost(tile, to) + cost(0, from),
                    blank,
                    previous_blank: node.blank,
                };
                let estimate = u64::from(next.moves) + u64::from(next.bound);
                queue.push((estimate << 36) | ties.rank(next, closed.len()), next);
            }
        }
        Distance::Unsolvable
    }
}
